/* When a search is told to stop, and what the program lends to it and hears of it. */
#include "suites.h"

#include "support/calls.h"
#include "support/grids.h"

#include <stdlib.h>

static gw_order poll_with(const gw_hooks *hooks, gw_progress progress)
{
    return hooks->poll(hooks->context, &progress);
}

START_TEST(the_time_limit_counts_from_the_first_placement)
{
    call *call = new_call(GUARDIANS, _i ? "effort=5" : "time_limit=1000", span_of("."));
    search_limit limit;
    ck_assert(read_search_limit(&call->request, &limit));
    gw_hooks hooks = start_search(&limit);
    ck_assert_int_eq(poll_with(&hooks, (gw_progress){.searching = true}), GW_GO_ON);
    /* With no time at all before the first placement, the search still gets the whole limit. */
    limit.seconds = 0;
    hooks = start_search(&limit);
    ck_assert_int_eq(poll_with(&hooks, (gw_progress){0}), GW_GO_ON);
    limit.seconds = 1000;
    ck_assert_int_eq(poll_with(&hooks, (gw_progress){.searching = true}), GW_GO_ON);
    limit.seconds = 0;
    hooks = start_search(&limit);
    gw_order late = _i ? GW_GO_ON : GW_WRAP_UP;
    ck_assert_int_eq(poll_with(&hooks, (gw_progress){0}), GW_GO_ON);
    ck_assert_int_eq(poll_with(&hooks, (gw_progress){.repairing = true}), late);
    ck_assert_int_eq(poll_with(&hooks, (gw_progress){.searching = true}), late);
    free_call(call);
}
END_TEST

typedef struct witness {
    int reports, threads;
    bool wants_guardians;
    double seconds;
} witness;

static void observe(void *context, const standing *standing)
{
    witness *witness = context;
    ck_assert(!witness->reports++ || standing->seconds >= witness->seconds + 0.2);
    witness->seconds = standing->seconds;
    ck_assert_int_le(standing->bound, standing->value);
    ck_assert_int_eq(standing->guardians ? gw_grid_count(standing->guardians) : -1,
                     witness->wants_guardians ? standing->value : -1);
}

START_TEST(an_observer_hears_at_most_five_times_a_second)
{
    char *board = family_king_in("holes5", 60, 1);
    witness witness = {.wants_guardians = _i};
    call *call = new_call(GUARDIANS,
                          _i ? "goal=fewest&radius=3&time_limit=0.3&include=positions"
                             : "goal=fewest&radius=3&time_limit=0.3",
                          span_of(board));
    call->request.host = (host){&witness, .observe = observe};
    ck_assert_str_eq(finished(call)->error.detail, "");
    ck_assert_int_ge(witness.reports, 1);
    free_call(call);
    free(board);
}
END_TEST

START_TEST(a_standing_is_one_line_of_json)
{
    call *call = run_call(GUARDIANS, "goal=cover&budget=1&include=positions,coverage", "...#.\n");
    buffer line = {.scope = &call->scope};
    ck_assert(guardians_operation.write_progress(
        call->state, &(standing){3, 4, 0.25, guardians_of(call)}, &line));
    ck_assert(span_is(buffer_span(&line), "{\"value\":3,\"bound\":4,\"seconds\":0.250,"
                                          "\"positions\":[[0,1]],\"coverage\":[\"+++#.\"]}\n"));
    buffer_free(&line);
    free_call(call);
}
END_TEST

static void lend_none(void *context, void (*work)(void *, int), void *argument, int threads)
{
    witness *witness = context;
    witness->threads = threads > witness->threads ? threads : witness->threads;
    work(argument, 0);
}

START_TEST(threads_are_the_programs_default_or_the_requests)
{
    char *board = family_king_in("holes5", 150, 1);
    witness witness = {0};
    call *call =
        new_call(GUARDIANS,
                 _i ? "goal=fewest&radius=2&effort=20&threads=1" : "goal=fewest&radius=2&effort=20",
                 span_of(board));
    call->request.host = (host){&witness, lend_none, .most_threads = 4, .usual_threads = 2};
    ck_assert_str_eq(finished(call)->error.detail, "");
    ck_assert_int_eq(witness.threads, _i ? 0 : 2);
    free_call(call);
    free(board);
}
END_TEST

START_TEST(more_threads_never_turn_an_answer_into_a_refusal)
{
    const char *query = _i ? "goal=fewest&radius=6&walls=sight&effort=10"
                           : "goal=fewest&radius=1&method=search&effort=3";
    char *board = family_king_in("rooms", 150, 1);
    witness witness = {0};
    call *alone = finished(new_call(GUARDIANS, query, span_of(board)));
    call *shared = new_call(GUARDIANS, query, span_of(board));
    shared->request.host = (host){&witness, lend_none, 1024, 1024};
    shared->scope.account.budget->limit = call_memory(alone) + shared->scope.account.held;
    ck_assert_str_eq(finished(shared)->error.detail, "");
    ck_assert_str_eq(shared->reply.data, alone->reply.data);
    free_call(alone);
    free_call(shared);
    free(board);
}
END_TEST

void add_search_limits_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_time_limit_counts_from_the_first_placement, 0, 2);
    tcase_add_loop_test(tests, an_observer_hears_at_most_five_times_a_second, 0, 2);
    tcase_add_test(tests, a_standing_is_one_line_of_json);
    tcase_add_loop_test(tests, more_threads_never_turn_an_answer_into_a_refusal, 0, 2);
    tcase_add_loop_test(tests, threads_are_the_programs_default_or_the_requests, 0, 2);
}
