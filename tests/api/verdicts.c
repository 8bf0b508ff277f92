#include "suites.h"

#include "support/calls.h"
#include "support/families.h"
#include "support/grids.h"

#include <stdio.h>
#include <stdlib.h>

#define BOARD "3 5\n1 1 1 0 0\n1 0 0 0 1\n1 1 0 1 1\n"
#define ROWS "G.G##\n.###G\nG.#G.\n"
#define LAKE "#.#####\n..#...#\n#.#.#.#\n#.#...#\n#..####\n.#..###\n"

static call *judge(const operation *operation, const char *query, const char *input, span answer)
{
    call *call = new_check(operation, query, input, answer);
    ck_assert_str_eq(finished(call)->error.detail, "");
    return call;
}

static const struct {
    const operation *operation;
    verdict verdict;
    const char *input, *answer, *reason, *query;
} cases[] = {
    {CHECK_GUARDIANS, ACCEPTED, BOARD, "5\n" ROWS, "optimal"},
    {CHECK_GUARDIANS, ACCEPTED, BOARD, "\xef\xbb\xbf 5 \r\n\r\nG.G##\r\n .###G\t\r\nG.#G.",
     "optimal"},
    {CHECK_GUARDIANS, ACCEPTED, "#\n", "0\n#\n", "optimal"},
    {CHECK_GUARDIANS, ACCEPTED, "...\n", "1\n.G.\n", "optimal", "goal=fewest"},
    {CHECK_GUARDIANS, ACCEPTED, "..\n..\n", "1\n..\n.G\n", "optimal", "neighbors=8"},
    {CHECK_GUARDIANS, WRONG, "...\n", "1\n.G.\n", "it has 1, and 2 is possible"},
    {CHECK_GUARDIANS, WRONG, "...\n", "2\nG.G\n", "it has 2, and 1 is possible", "goal=fewest"},
    {CHECK_GUARDIANS, WRONG, "...\n", "3\nGGG\n",
     "row 1, column 1 attacks the one at row 1, column 2"},
    {CHECK_GUARDIANS, WRONG, "...\n", "1\nG..\n", "row 1, column 3 is not defended"},
    {CHECK_GUARDIANS, WRONG, "...\n", "2\nG#G\n", "changed at row 1, column 2"},
    {CHECK_GUARDIANS, WRONG, ".G.\n", "2\nG.G\n", "pinned guardian at row 1, column 2"},
    {CHECK_GUARDIANS, WRONG, BOARD, "4\n" ROWS, "the count is '4', but the grid holds 5"},
    {CHECK_GUARDIANS, WRONG, BOARD, "18446744073709551621\n" ROWS, "the count"},
    {CHECK_GUARDIANS, MALFORMED, BOARD, " \n", "empty"},
    {CHECK_GUARDIANS, MALFORMED, BOARD, "05\n" ROWS, "'05'"},
    {CHECK_GUARDIANS, MALFORMED, BOARD, "+5\n" ROWS, "'+5'"},
    {CHECK_GUARDIANS, MALFORMED, BOARD, ROWS, "not with the number"},
    {CHECK_GUARDIANS, MALFORMED, BOARD, "5\n", "no grid"},
    {CHECK_GUARDIANS, MALFORMED, BOARD, "5\n" ROWS "done\n", "'done' follows"},
    {CHECK_GUARDIANS, MALFORMED, BOARD, "5\nG.G##\n.###G\n", "2 rows, not 3"},
    {CHECK_GUARDIANS, MALFORMED, BOARD, "5\nG.G##\n.##G\nG.#G.\n", "row 2 has fewer than 5"},
    {CHECK_GUARDIANS, MALFORMED, BOARD, "5\nG.g##\n.###G\nG.#G.\n", "row 1, column 3 has 'g'"},
    {CHECK_GUARDIANS, ACCEPTED, "...\n", "[[0, 2], [0, 0]]", "2 guardians: valid"},
    {CHECK_GUARDIANS, ACCEPTED, "...\n", "[\"G.G\"]", "optimal"},
    {CHECK_GUARDIANS, ACCEPTED, "...\n", "[]", "0 targets defended", "goal=cover&budget=0"},
    {CHECK_GUARDIANS, WRONG, "...\n", "[\"G#G\"]", "changed at row 1, column 2"},
    {CHECK_GUARDIANS, WRONG, "...\n", "[\"G.G\"]", "is closer than spacing", "spacing=3"},
    {CHECK_GUARDIANS, WRONG, "....\n", "[\"G...\"]", "column 4 has room for another", "spacing=3"},
    {CHECK_GUARDIANS, WRONG, "...\n", "[\"G.G\"]", "column 3 is one more than the budget",
     "goal=cover&budget=1"},
    {CHECK_GUARDIANS, WRONG, "..#.\n", "[\".G#.\"]", "column 4 is not defended",
     "goal=fewest&radius=2&walls=sight"},
    {CHECK_GUARDIANS, WRONG, "....\n", "[\".G..\"]", "column 4 is not defended",
     "goal=fewest&spacing=4"},
    {CHECK_GUARDIANS, MALFORMED, "...\n", "[[0, 0]", ""},
    {CHECK_GUARDIANS, MALFORMED, "...\n", "row,column\n0,x\n", "line 2"},
    {CHECK_ISLANDS, ACCEPTED, "6 7 4", LAKE, "4 islands"},
    {CHECK_ISLANDS, ACCEPTED, "2 4 3", "IMPOSSIBLE\r\n", "at most 2"},
    {CHECK_ISLANDS, WRONG, "6 7 3", LAKE, "4 islands, not 3"},
    {CHECK_ISLANDS, WRONG, "2 4 2", "IMPOSSIBLE\n", "up to 2"},
    {CHECK_ISLANDS, WRONG, "2 4 3", "#.#.\n....\n", "2 islands, not 3"},
    {CHECK_ISLANDS, MALFORMED, "2 4 3", "impossible\n", "'i'"},
    {CHECK_ISLANDS, MALFORMED, "2 4 3", "IMPOSSIBLE IMPOSSIBLE\n", "follows"},
    {CHECK_ISLANDS, MALFORMED, "7 6 4", LAKE, "row 1 has more than 6"},
};

START_TEST(an_answer_gets_its_verdict)
{
    call *call =
        judge(cases[_i].operation, cases[_i].query, cases[_i].input, span_of(cases[_i].answer));
    assert_contains(ruling_of(call)->reason, cases[_i].reason);
    ck_assert_int_eq(ruling_of(call)->verdict, cases[_i].verdict);
    free_call(call);
}
END_TEST

START_TEST(no_single_change_to_a_placement_is_accepted)
{
    static const char *const queries[] = {"format=text", "format=text&goal=fewest",
                                          "format=text&neighbors=8"};
    uint64_t random = (uint64_t)_i;
    gw_grid *cells = sprinkled_board(5, 6, 20, &random);
    char *board = king_in(cells);
    call *solved = run_call(GUARDIANS, queries[_i % 3], board);
    for (char *c = solved->reply.data; *c; c++) {
        char right = *c;
        for (size_t i = 0; i < sizeof "G.#07x"; i++) {
            *c = "G.#07x"[i];
            call *call =
                judge(CHECK_GUARDIANS, queries[_i % 3], board, buffer_span(&solved->reply));
            verdict verdict = ruling_of(call)->verdict;
            ck_assert(*c == right ? verdict == ACCEPTED : verdict == WRONG || verdict == MALFORMED);
            free_call(call);
        }
        *c = right;
    }
    free_call(solved);
    free(board);
    gw_grid_free(cells);
}
END_TEST

/* A changed map may well still be right, so its islands are counted here another way. */
static int count_by_relabelling(const char *map)
{
    int labels[8][9] = {{0}}, islands = 0;
    for (int round = 0; round < 42 * 42; round++) {
        int cell = round % 42, row = cell / 7 + 1, column = cell % 7 + 1;
        for (int i = 0; i < 9 && map[cell / 7 * 8 + cell % 7] == '#'; i++) {
            int other = i == 4 ? cell + 1 : labels[row + i / 3 - 1][column + i % 3 - 1];
            labels[row][column] = other > labels[row][column] ? other : labels[row][column];
        }
        islands += round >= 41 * 42 && labels[row][column] == cell + 1;
    }
    return islands;
}

START_TEST(a_single_change_to_a_map_is_judged_by_its_count)
{
    char map[] = LAKE;
    for (char *c = map; *c; c++) {
        if (*c == '\n')
            continue;
        *c ^= '#' ^ '.';
        call *call = judge(CHECK_ISLANDS, "", "6 7 4", span_of(map));
        ck_assert_int_eq(ruling_of(call)->verdict,
                         count_by_relabelling(map) == 4 ? ACCEPTED : WRONG);
        free_call(call);
        *c ^= '#' ^ '.';
    }
}
END_TEST

START_TEST(a_wide_board_may_stay_unproven)
{
    char *board = family_king_in("holes5", 60, 1);
    call *solved = run_call(GUARDIANS, "goal=fewest&time_limit=0&format=text", board);
    call *hasty =
        judge(CHECK_GUARDIANS, "goal=fewest&time_limit=0", board, buffer_span(&solved->reply));
    ck_assert_int_eq(ruling_of(hasty)->verdict, UNPROVEN);
    call *patient =
        judge(CHECK_GUARDIANS, "goal=fewest&time_limit=1000", board, buffer_span(&solved->reply));
    ck_assert_int_eq(ruling_of(patient)->verdict, WRONG);
    free_call(solved);
    free_call(hasty);
    free_call(patient);
    free(board);
}
END_TEST

/* The board is too wide for `auto` but not for the DP, which needs more memory than the search. */
START_TEST(the_dp_settles_what_the_search_left_open_if_it_can)
{
    char *board = family_king_in("full", 19, 1);
    call *solved = run_call(GUARDIANS, "goal=fewest&method=dp&format=text", board);
    call *call =
        new_check(CHECK_GUARDIANS, "goal=fewest&time_limit=0", board, buffer_span(&solved->reply));
    call->scope.account.budget->limit = _i ? 1 << 22 : 1 << 30;
    ck_assert_int_eq(ruling_of(finished(call))->verdict, _i ? UNPROVEN : ACCEPTED);
    free_call(call);
    free_call(solved);
    free(board);
}
END_TEST

static const char *const bodies[][2] = {
    {"5\n" ROWS, "{\"verdict\":\"accepted\""},
    {"1\n.G.\n", "\"guardians\":1,\"bound\":2}"},
    {"{\"grid\": [[1]], \"answer\": \"1\\nG\\u0000\"}", "{\"verdict\":\"malformed\""},
    {"{\"grid\": \"1 3 1 1 1\", \"answer\": \"1 .G.\", \"goal\": \"fewest\"}",
     "{\"verdict\":\"accepted\""},
    {"{\"h\": 1, \"w\": 3, \"guardians\": 2, \"optimal\": true, \"bound\": 2, \"method\": \"dp\", "
     "\"grid\": [\"G.G\"]}",
     "{\"verdict\":\"accepted\""},
    {"{\"grid\": [\"...\"], \"answer\": [[0, 0], [0, 2]], \"weights\": [[1, 5, 2]]}",
     "it has 3 in weight, and 5 is possible\",\"guardians\":2,\"weight\":3,\"bound\":5}"},
    {"{\"grid\": [\"...\"], \"answer\": [[0, 0]], \"goal\": \"cover\", \"budget\": 1, \"demand\": "
     "[[1, 5, 0]]}",
     "6 of the demand: valid and "
     "optimal\",\"guardians\":1,\"weight\":6,\"targets\":3,\"defended\":2,\"bound\":6}"},
    {"{\"grid\": [\"...\"], \"answer\": [\".G.\"], \"goal\": \"fewest\", \"sites\": [\".##\"]}",
     "column 2 stands where there is no site\",\"guardians\":1,\"targets\":3,\"defended\":3}"},
    {"{\"grid\": [\"...\"], \"answer\": [\"G.G\"], \"pins\": [[0, 1]]}",
     "pinned guardian at row 1, column 2"},
    {"{\"grid\": [\"...\"], \"answer\": [\"G..\"], \"goal\": \"fewest\", \"targets\": [\".##\"]}",
     "{\"verdict\":\"accepted\""},
    {"", "{\"verdict\":\"malformed\",\"reason\":\"the answer is empty\"}"},
};

START_TEST(a_body_holds_the_answer_with_or_without_its_board)
{
    call *call = run_call(CHECK_GUARDIANS, "", bodies[_i][0]);
    assert_contains(call->reply.data, bodies[_i][1]);
    free_call(call);
}
END_TEST

START_TEST(json_is_read_in_utf_16_too)
{
    static const char json[] = "{\"grid\": [\"...\"], \"answer\": \"2\\nG.G\"}";
    char body[2 * sizeof json] = {0};
    body[_i] = '\xff';
    body[!_i] = '\xfe';
    for (size_t i = 0; json[i]; i++)
        body[2 * i + 2 + (size_t)_i] = json[i];
    call *call = finished(new_call(CHECK_GUARDIANS, "", span_from(body, sizeof body)));
    ck_assert_int_eq(ruling_of(call)->verdict, ACCEPTED);
    free_call(call);
}
END_TEST

void add_verdicts_tests(TCase *tests)
{
    ADD_TABLE(tests, an_answer_gets_its_verdict, cases);
    tcase_add_loop_test(tests, no_single_change_to_a_placement_is_accepted, 0, 6);
    tcase_add_test(tests, a_single_change_to_a_map_is_judged_by_its_count);
    tcase_add_test(tests, a_wide_board_may_stay_unproven);
    tcase_add_loop_test(tests, the_dp_settles_what_the_search_left_open_if_it_can, 0, 2);
    ADD_TABLE(tests, a_body_holds_the_answer_with_or_without_its_board, bodies);
    tcase_add_loop_test(tests, json_is_read_in_utf_16_too, 0, 2);
}
