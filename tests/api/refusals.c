/* A call may be refused memory, or be stopped, at any point. It then fails cleanly or is right. */
#include "suites.h"

#include "support/calls.h"
#include "support/grids.h"

#include <stdio.h>
#include <stdlib.h>

static const struct {
    const operation *operation;
    const char *query, *body;
} requests[] = {
    {GUARDIANS, "certificate=1&format=png&scale=6", "G..\r\n.#.\r\n"},
    {GUARDIANS, "format=svg", "a,b\n1,0\n1,1\n"},
    {GUARDIANS, "",
     "{\"grid\": \"1 2\\r1 1\", \"weights\": [[123456789, 5]], \"seed\": 1234567890123456}"},
    {GUARDIANS, "goal=fewest&format=svg&effort=1",
     "{\"grid\": [\"G...\"], \"pins\": [[0, 2]], \"start\": [], \"targets\": [\"....\"]}"},
    {CHECK_GUARDIANS, "", "{\"grid\": [\"G..\"], \"answer\": [\"G.G\"], \"sites\": [\".#.\"]}"},
    {ISLANDS, "h=9&w=9&k=3&format=tiled", NULL},
    {CHECK_GUARDIANS, "", "{\"grid\": [\"G..\"], \"answer\": \"2\\nG.G\"}"},
    {CHECK_ISLANDS, "h=1&w=3&k=2", "#.#\n"},
};

static call *new_request(int index)
{
    return new_call(requests[index].operation, requests[index].query,
                    span_of(requests[index].body));
}

static bool same_reply(const call *a, const call *b)
{
    return a->reply.length == b->reply.length &&
           !memcmp(a->reply.data, b->reply.data, a->reply.length);
}

START_TEST(any_budget_gives_the_right_reply_or_a_413)
{
    call *right = finished(new_request(_i));
    for (size_t spare = 0, done = false; !done; spare += 8) {
        call *call = new_request(_i);
        call->scope.account.budget->limit = call->scope.account.held + spare;
        call_run(call, INFINITY);
        done = !call->error.code;
        ck_assert(done ? spare > 0 && same_reply(call, right)
                       : call->error.code == TOO_MUCH_MEMORY);
        free_call(call);
    }
    free_call(right);
}
END_TEST

typedef struct countdown {
    call *call;
    int polls;
} countdown;

static gw_order stop_at_zero(void *context, const gw_progress *progress)
{
    (void)progress;
    countdown *countdown = context;
    if (countdown->polls-- > 0)
        return GW_GO_ON;
    fail(&countdown->call->error, CANCELLED, "stopped");
    return GW_ABORT;
}

static char *nested_arrays(int side)
{
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    for (int i = 0; i < side * side; i++)
        fprintf(out, "%s%d", i % side ? "," : i ? "],[" : "[[", i % 7 != 0);
    fputs("]]", out);
    fclose(out);
    return text;
}

START_TEST(any_poll_may_stop_a_call)
{
    static const char *const queries[] = {"format=png&scale=3", "format=svg", "certificate=1"};
    char *body = nested_arrays(120);
    int polls = 0;
    for (bool done = false; !done; polls++) {
        call *call = new_call(GUARDIANS, queries[_i], span_of(body));
        countdown countdown = {call, polls};
        call->scope.watch.supervise = stop_at_zero;
        call->scope.watch.context = &countdown;
        call_run(call, INFINITY);
        done = !call->error.code;
        ck_assert(done || call->error.code == CANCELLED);
        free_call(call);
    }
    ck_assert_int_gt(polls, 6);
    free(body);
}
END_TEST

/* jansson itself crashes on this if its allocator returns NULL. */
START_TEST(a_long_json_string_past_the_budget_is_refused)
{
    enum { LENGTH = 1 << 20 };
    char *body = malloc(LENGTH);
    memset(body, '.', LENGTH);
    body[0] = '[';
    body[1] = body[LENGTH - 2] = '"';
    body[LENGTH - 1] = ']';
    for (size_t spare = LENGTH / 4; spare <= (size_t)2 * LENGTH; spare += LENGTH / 4) {
        call *call = new_call(GUARDIANS, "", span_from(body, LENGTH));
        call->scope.account.budget->limit = call->scope.account.held + spare;
        assert_contains(finished(call)->error.detail, "row strings");
        free_call(call);
    }
    free(body);
}
END_TEST

START_TEST(nested_arrays_work_at_2000_by_2000)
{
    char *body = nested_arrays(2000);
    call *call = run_call(GUARDIANS, "", body);
    ck_assert_str_eq(call->error.detail, "");
    ck_assert_int_eq(gw_grid_count(board_of(call)->cells), 4000000 - 571429);
    free_call(call);
    free(body);
}
END_TEST

START_TEST(a_budget_that_others_hold_is_a_503)
{
    call *call = new_call(ISLANDS, "h=100&w=100&k=1", span_of(NULL));
    budget *budget = call->scope.account.budget;
    budget->used = budget->limit - 1000;
    ck_assert_int_eq(finished(call)->error.code, MEMORY_FULL);
    budget->used -= budget->limit - 1000;
    free_call(call);
}
END_TEST

START_TEST(a_wide_board_is_past_the_dp)
{
    char *board = family_king_in("full", 40, 0);
    call *call = run_call(GUARDIANS, _i ? "ways=true" : "method=dp", board);
    ck_assert_int_eq(call->error.code, TOO_WIDE);
    assert_contains(call->error.detail, _i ? "Leave out ways" : "method=auto");
    free_call(call);
    free(board);
}
END_TEST

void add_refusals_tests(TCase *tests)
{
    ADD_TABLE(tests, any_budget_gives_the_right_reply_or_a_413, requests);
    tcase_add_loop_test(tests, any_poll_may_stop_a_call, 0, 3);
    tcase_add_test(tests, a_long_json_string_past_the_budget_is_refused);
    tcase_add_test(tests, nested_arrays_work_at_2000_by_2000);
    tcase_add_test(tests, a_budget_that_others_hold_is_a_503);
    tcase_add_loop_test(tests, a_wide_board_is_past_the_dp, 0, 2);
}
