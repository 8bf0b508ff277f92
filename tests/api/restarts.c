/* A call that is stopped anywhere can start over, and then gives the reply that it would have. */
#include "suites.h"

#include "support/calls.h"

static const struct {
    const operation *operation;
    const char *query, *body;
} requests[] = {
    {GUARDIANS, "format=png",
     "{\"grid\": [\"....\", \".#..\"], \"goal\": \"fewest\", \"radius\": 2, \"note\": \"kept\"}"},
    {GUARDIANS, "goal=fewest&ways=1", "....\n.#..\n"},
    {CHECK_GUARDIANS, "goal=fewest", "{\"grid\": [\"...\"], \"answer\": [[0, 0], [0, 2]]}"},
    {ISLANDS, "h=20&w=20&k=2&include=islands,labels", ""},
    {CHECK_ISLANDS, "h=1&w=3&k=2", "#.#\n"},
    {&coverage_operation, "format=geojson&effort=1&step=1",
     "{\"type\": \"Polygon\", \"coordinates\": [[[0, 0], [2, 0], [0, 2]]], \"units\": \"m\", "
     "\"types\": [{\"name\": \"eye\", \"range\": 5}]}"},
    {&plan_operation, "units=m",
     "{\"type\": \"Polygon\", \"coordinates\": [[[0, 0], [4, 0], [0, 3]]]}"},
};

static gw_order stop_at_zero(void *context, const gw_progress *progress)
{
    (void)progress;
    call *call = context;
    if (call->scope.watch.timeout-- != 0)
        return GW_GO_ON;
    fail(&call->error, QUEUE_FULL, "stopped");
    return GW_ABORT;
}

/* Returns whether the call had to start over. */
static bool finish_after_stop(call *call, const struct call *plain)
{
    call->keeps_inputs = true;
    call_run(call, INFINITY);
    bool stopped = call->error.code;
    call->scope.watch.supervise = NULL;
    call->scope.account.most = 0;
    if (stopped)
        call_start_over(call);
    ck_assert_str_eq(finished(call)->error.detail, "");
    ck_assert_uint_eq(call->reply.length, plain->reply.length);
    ck_assert_mem_eq(call->reply.data, plain->reply.data, plain->reply.length);
    free_call(call);
    return stopped;
}

static call *begin(int row)
{
    return new_call(requests[row].operation, requests[row].query, span_of(requests[row].body));
}

START_TEST(a_call_starts_over_after_any_poll)
{
    call *plain = finished(begin(_i));
    int polls = 0;
    for (bool stopped = true; stopped; polls++) {
        call *call = begin(_i);
        call->scope.watch = (watch){.timeout = polls, .supervise = stop_at_zero, .context = call};
        stopped = finish_after_stop(call, plain);
    }
    ck_assert_int_gt(polls, 2);
    free_call(plain);
}
END_TEST

START_TEST(a_call_starts_over_after_any_shortage)
{
    call *plain = finished(begin(_i));
    size_t most = 1;
    for (bool stopped = true; stopped; most += most / 4 + 1) {
        call *call = begin(_i);
        call->scope.account.most = most;
        stopped = finish_after_stop(call, plain);
    }
    ck_assert_uint_gt(most, 100);
    free_call(plain);
}
END_TEST

void add_restarts_tests(TCase *tests)
{
    ADD_TABLE(tests, a_call_starts_over_after_any_poll, requests);
    ADD_TABLE(tests, a_call_starts_over_after_any_shortage, requests);
}
