/* The board as it was read, and replies that do not depend on how a search is limited. */
#include "suites.h"

#include "support/calls.h"

static const struct {
    const char *query, *body, *reply;
} readings[] = {
    {"", "2 3 1 1 0 1 1 1", "{\"grid\":[\"..#\",\"...\"]}\n"},
    {"format=text", "GG#\n...\n", "GG#\n...\n"},
    {"cell=2&invert=1", "P1 4 2 1110 1111\n", "{\"grid\":[\".#\"]}\n"},
    {"", "{\"guardians\": 1, \"grid\": [\".G#\"]}", "{\"grid\":[\"..#\"],\"start\":[\".G#\"]}\n"},
    {"",
     "{\"grid\": \"..\\n..\\n\", \"pins\": [[1, 0]], \"sites\": [[1, 0], [0, 1]], "
     "\"targets\": [\"#.\", \"..\"], \"weights\": \"1,2\\n3,1000000000\\n\", "
     "\"demand\": [[0, 0], [0, 7]]}",
     "{\"grid\":[\"..\",\"G.\"],\"sites\":[\".#\",\"#.\"],\"targets\":[\"#.\",\"..\"],"
     "\"weights\":[[1,2],[3,1000000000]],\"demand\":[[0,0],[0,7]]}\n"},
};

START_TEST(a_board_comes_back_as_it_was_read_and_reads_the_same_again)
{
    call *first = run_call(&board_operation, readings[_i].query, readings[_i].body);
    ck_assert_str_eq(first->error.detail, "");
    ck_assert_str_eq(first->reply.data, readings[_i].reply);
    const char *query = first->reply.data[0] == '{' ? "" : "format=text";
    call *second = run_call(&board_operation, query, first->reply.data);
    ck_assert_str_eq(second->reply.data, readings[_i].reply);
    free_call(first);
    free_call(second);
}
END_TEST

START_TEST(limits_and_threads_change_nothing_in_an_exact_reply)
{
    static const char *const queries[][2] = {
        {"goal=fewest", "goal=fewest&effort=5"},
        {"goal=fewest", "goal=fewest&threads=1"},
        {"goal=fewest&format=png", "goal=fewest&format=png&effort=5"},
        {"goal=fewest&format=svg", "goal=fewest&format=svg&radius=1"}};
    call *plain = run_call(GUARDIANS, queries[_i][0], "....\n.#..\n");
    call *limited = run_call(GUARDIANS, queries[_i][1], "....\n.#..\n");
    ck_assert_uint_gt(plain->reply.length, 0);
    ck_assert_uint_eq(plain->reply.length, limited->reply.length);
    ck_assert_mem_eq(plain->reply.data, limited->reply.data, plain->reply.length);
    free_call(plain);
    free_call(limited);
}
END_TEST

void add_boards_tests(TCase *tests)
{
    ADD_TABLE(tests, a_board_comes_back_as_it_was_read_and_reads_the_same_again, readings);
    tcase_add_loop_test(tests, limits_and_threads_change_nothing_in_an_exact_reply, 0, 4);
}
