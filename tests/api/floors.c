/* Range, walls, budgets and layers, from a request to its reply and back through the checker. */
#include "suites.h"

#include "support/calls.h"
#include "support/families.h"
#include "support/grids.h"

#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *query, *body, *reply;
} answers[] = {
    {"goal=fewest&radius=2", ".....\n",
     "\"guardians\":1,\"targets\":5,\"defended\":5,\"optimal\":true"},
    {"goal=fewest&radius=1.999999", ".....\n", "\"guardians\":2,"},
    {"goal=fewest&radius=2", "..#..\n", "\"guardians\":2,"},
    {"goal=fewest&radius=3", "..#..\n", "\"guardians\":1,"},
    {"goal=fewest&radius=3&walls=sight", "..#..\n", "\"guardians\":2,"},
    {"goal=fewest&radius=9&walls=sight", ".#.\n...\n", "\"guardians\":1,"},
    {"goal=fewest&radius=9&walls=sight", ".#.\n.#.\n...\n", "\"guardians\":2,"},
    {"goal=fewest&radius=3&walls=walk&format=text", ".#.\n.#.\n...\n", "1\n.#.\n.#.\n.G.\n"},
    {"goal=fewest&shape=square&format=text", "...\n...\n...\n", "1\n...\n.G.\n...\n"},
    {"goal=cover&budget=1&radius=3&shape=diamond", ".....\n.....\n.....\n.....\n.....\n",
     "\"defended\":21,"},
    {"goal=cover&budget=1&radius=3", ".....\n.....\n.....\n.....\n.....\n", "\"defended\":25,"},
    {"spacing=0", "...\n", "\"guardians\":3,\"optimal\":true,"},
    {"spacing=3&include=positions", ".......\n", "\"positions\":[[0,0],[0,3],[0,6]]}"},
    {"include=positions", "#\n", "\"positions\":[]}"},
    {"goal=cover&budget=1&format=csv", "G.#...\n", "row,column,pinned\n0,0,1\n0,4,0\n"},
    {"goal=cover&budget=0&radius=0&spacing=0", "GG.\n",
     "\"pinned\":2,\"targets\":3,\"defended\":2,"},
    {"goal=cover&budget=0&radius=2&walls=sight&include=coverage", "G...\n#...\n....\n",
     "\"coverage\":[\"+++.\",\"#+..\",\"....\"]}"},
    {"goal=fewest&include=coverage,positions", "...#\n",
     "\"positions\":[[0,1]],\"coverage\":[\"+++#\"]}"},
    {"goal=fewest", "...\n",
     "\"targets\":3,\"defended\":3,\"optimal\":true,\"bound\":1,\"method\":\"dp\""},
    {"cell=4&spacing=0&format=csv", "P1 5 3 00000 00000 00000\n",
     "row,column,pinned,x,y\n0,0,0,2,1\n0,1,0,4,1\n"},
    {"note=1 cell = 0.5 m", ".\n", "\"guardians\":1,\"optimal\""},
};

START_TEST(a_rule_changes_the_answer)
{
    call *call = run_call(GUARDIANS, answers[_i].query, answers[_i].body);
    ck_assert_str_eq(call->error.detail, "");
    assert_contains(call->reply.data, answers[_i].reply);
    free_call(call);
}
END_TEST

static const struct {
    const char *query, *row, *name, *layer, *reply;
} layers[] = {
    {"goal=fewest", "...", "sites", "[\".#.\"]", "\"grid\":[\"G.G\"]"},
    {"goal=fewest", "#....", "targets", "[[1, 1, 0, 1, 0]]",
     "\"targets\":2,\"defended\":2,\"optimal\":true,\"bound\":1,"},
    {"goal=fewest&radius=2", "...", "weights", "[[5, 9, 2]]", "\"guardians\":1,\"weight\":2,"},
    {"goal=cover&budget=1", ".....", "demand", "[[7, 1, 1, 1, 1]]",
     "\"weight\":9,\"targets\":5,\"defended\":3,"},
    {"goal=most", "G.....", "pins", "[[0, 3]]", "\"guardians\":3,\"pinned\":2,"},
    {"goal=cover&budget=0", "...", "pins", "[\"..G\"]", "\"grid\":[\"..G\"]"},
    {"goal=fewest", "...", "start", "[[0, 0], [0, 1], [9, 9]]", "\"guardians\":1,\"targets\""},
};

START_TEST(a_layer_is_a_member_or_a_part)
{
    char body[128];
    snprintf(body, sizeof body, "{\"grid\": [\"%s\"], \"%s\": %s}", layers[_i].row, layers[_i].name,
             layers[_i].layer);
    call *member = run_call(GUARDIANS, layers[_i].query, body);
    call *part = new_call(GUARDIANS, layers[_i].query, span_of(layers[_i].row));
    buffer_puts(request_add_part(&part->request, layers[_i].name), layers[_i].layer);
    ck_assert_str_eq(member->error.detail, "");
    assert_contains(member->reply.data, layers[_i].reply);
    ck_assert_str_eq(finished(part)->reply.data, member->reply.data);
    free_call(member);
    free_call(part);
}
END_TEST

static const struct {
    error_code code;
    const char *query, *body, *detail;
} refusals[] = {
    {CONFLICTING_PARAMETERS, "radius=2", ".", "use spacing"},
    {CONFLICTING_PARAMETERS, "goal=cover", ".", "needs a budget"},
    {CONFLICTING_PARAMETERS, "budget=0", ".", "need goal=cover"},
    {CONFLICTING_PARAMETERS, "walls=walk&shape=circle", ".", "no shape"},
    {CONFLICTING_PARAMETERS, "include=positions&format=png", ".", "include needs"},
    {CONFLICTING_PARAMETERS, "certificate=1&format=csv", ".", "certificate needs"},
    {INVALID_PARAMETER, "spacing=64.1", ".", "from 0 to 64"},
    {INVALID_PARAMETER, "threads=2", ".", "at most 1,"},
    {PINS_ATTACK, "spacing=3", "G.G", "row 1, column 3 are closer than spacing"},
    {PINS_ATTACK, "goal=fewest&radius=2", "GG.", "spacing=0"},
    {UNREACHABLE, "goal=fewest", "{\"grid\": [\"...\"], \"sites\": [\".##\"]}",
     "1 target is out of reach of every site, at row 1, column 3."},
    {UNREACHABLE, "goal=fewest", "{\"grid\": [\"#...\"], \"sites\": [\"####\"]}",
     "3 targets are out of reach of every site, the first at row 1, column 2."},
    {NO_PLACEMENT, "goal=fewest&spacing=4", "....", "none exists"},
    {NO_PLACEMENT, "goal=fewest&radius=0", "..", "Use spacing=0"},
};

START_TEST(a_refusal_says_why_and_what_would_work)
{
    call *call = run_call(GUARDIANS, refusals[_i].query, refusals[_i].body);
    assert_contains(call->error.detail, refusals[_i].detail);
    ck_assert_int_eq(call->error.code, refusals[_i].code);
    free_call(call);
}
END_TEST

START_TEST(a_search_that_finds_nothing_claims_no_proof)
{
    char *board = family_king_in("full", 40, 0);
    call *call = run_call(GUARDIANS,
                          _i ? "goal=fewest&radius=4&spacing=7.5&effort=1"
                             : "goal=fewest&radius=4&spacing=7.5&time_limit=0",
                          board);
    ck_assert_int_eq(call->error.code, NO_PLACEMENT);
    assert_contains(call->error.detail, "none was found in time");
    assert_contains(call->error.detail, _i ? "a larger effort" : "a larger time_limit");
    free_call(call);
    free(board);
}
END_TEST

static const struct {
    const char *query;
    int side;
    error_code code;
    size_t budget;
} excesses[] = {
    {"format=png&scale=64", 200, PICTURE_TOO_LARGE, 1 << 30},
    {"format=svg", 1700, PICTURE_TOO_LARGE, 1 << 30},
    {"goal=fewest&radius=9", 400, TOO_MUCH_MEMORY, 1 << 20},
};

START_TEST(what_cannot_fit_is_refused_before_solving)
{
    char *board = family_king_in("full", excesses[_i].side, 0);
    call *call = new_call(GUARDIANS, excesses[_i].query, span_of(board));
    call->scope.account.budget->limit = excesses[_i].budget;
    ck_assert_int_eq(finished(call)->error.code, excesses[_i].code);
    ck_assert(!call_has_solved(call));
    free_call(call);
    free(board);
}
END_TEST

/* The DP and the covering search each allow tens of megabytes for the worst board of this size. */
START_TEST(a_small_board_is_not_refused_for_its_estimate)
{
    char *board = family_king_in("holes15", 40, 0);
    call *call = new_call(GUARDIANS, _i ? "spacing=2&effort=1" : "goal=fewest&radius=2&effort=1",
                          span_of(board));
    call->scope.account.budget->limit = 16 << 20;
    ck_assert_str_eq(finished(call)->error.detail, "");
    free_call(call);
    free(board);
}
END_TEST

static int64_t value_of(const call *call)
{
    ck_assert_str_eq(call->error.detail, "");
    return gw_solution_value(placing_of(call)->solution);
}

START_TEST(a_reply_is_a_start_as_a_board_or_as_a_layer)
{
    static const char hasty[] = "goal=fewest&radius=3&spacing=0&walls=sight&time_limit=0";
    char *board = family_king_in("holes5", 40, 1);
    call *patient =
        run_call(GUARDIANS, "goal=fewest&radius=3&spacing=0&walls=sight&effort=40", board);
    call *cold = run_call(GUARDIANS, hasty, board);
    call *warm = new_call(GUARDIANS, hasty, span_of(_i ? board : patient->reply.data));
    if (_i)
        buffer_puts(request_add_part(&warm->request, "start"), patient->reply.data);
    ck_assert_int_gt(value_of(cold), value_of(patient));
    ck_assert_int_le(value_of(finished(warm)), value_of(patient));
    ck_assert_ptr_null(strstr(warm->reply.data, "pinned"));
    free_call(patient);
    free_call(cold);
    free_call(warm);
    free(board);
}
END_TEST

START_TEST(the_checker_accepts_every_form_of_a_proven_reply)
{
    static const char *const goals[] = {"spacing=2.5", "goal=fewest&radius=2&spacing=0",
                                        "goal=cover&budget=2&radius=1.5"};
    static const char *const walls[] = {"ignore", "sight", "walk"};
    static const char *const formats[] = {"json", "text", "csv"};
    uint64_t random = (uint64_t)_i;
    gw_grid *cells = sprinkled_board(5, 6, 25, &random);
    char *board = king_in(cells), rules[96], query[128];
    snprintf(rules, sizeof rules, "%s&walls=%s", goals[_i % 3], walls[_i / 3]);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        snprintf(query, sizeof query, "%s&format=%s", rules, formats[i]);
        call *solved = run_call(GUARDIANS, query, board);
        call *check =
            finished(new_check(CHECK_GUARDIANS, rules, board, buffer_span(&solved->reply)));
        ck_assert_str_eq(check->error.detail, "");
        assert_contains(ruling_of(check)->reason, "valid and optimal");
        ck_assert_int_eq(ruling_of(check)->score, value_of(solved));
        free_call(solved);
        free_call(check);
    }
    free(board);
    gw_grid_free(cells);
}
END_TEST

void add_floors_tests(TCase *tests)
{
    ADD_TABLE(tests, a_rule_changes_the_answer, answers);
    ADD_TABLE(tests, a_layer_is_a_member_or_a_part, layers);
    ADD_TABLE(tests, a_refusal_says_why_and_what_would_work, refusals);
    tcase_add_loop_test(tests, a_search_that_finds_nothing_claims_no_proof, 0, 2);
    ADD_TABLE(tests, what_cannot_fit_is_refused_before_solving, excesses);
    tcase_add_loop_test(tests, a_small_board_is_not_refused_for_its_estimate, 0, 2);
    tcase_add_loop_test(tests, a_reply_is_a_start_as_a_board_or_as_a_layer, 0, 2);
    tcase_add_loop_test(tests, the_checker_accepts_every_form_of_a_proven_reply, 0, 9);
}
