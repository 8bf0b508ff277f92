#include "call.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static bool parse(call *call)
{
    const operation *operation = call->request.operation;
    call->given_count = call->request.arguments.count;
    call->given_text_used = call->request.arguments.text_used;
    call->state = calloc(1, operation->state_size);
    if (!call->state)
        return fail_on_malloc(&call->error);
    call->is_parsed = operation->parse(call->state, &call->request) && !call->error.code;
    if (!call_can_start_over(call))
        request_free_inputs(&call->request);
    return call->is_parsed;
}

static bool solve(call *call)
{
    return call->request.operation->solve(call->state);
}

static bool render(call *call)
{
    return call->request.operation->render(call->state, &call->reply);
}

static const struct {
    bool (*run)(call *call);
    stage next;
} stages[STAGE_COUNT] = {
    [STAGE_PARSE] = {parse, STAGE_SOLVE},
    [STAGE_SOLVE] = {solve, STAGE_RENDER},
    [STAGE_RENDER] = {render, STAGE_DONE},
};

void calls_prepare(void)
{
    documents_prepare();
}

void call_begin(call *call, const limits *limits)
{
    *call = (struct call){.stage = STAGE_PARSE, .reply.scope = &call->scope};
    call->began = clock_now();
    call->scope = scope_within(limits, call->began, &call->error);
    request_begin(&call->request, &call->scope);
}

double call_estimate(const call *call)
{
    const request *request = &call->request;
    if (call->stage != STAGE_PARSE)
        return request->operation->estimate(call->state);
    if (request->operation->parses_slowly)
        return INFINITY;
    double seconds = reading_seconds(buffer_span(&request->body));
    for (size_t i = 0; i < request->part_count; i++)
        seconds += reading_seconds(buffer_span(&request->parts[i].bytes));
    return seconds;
}

/* A cell takes at least a byte, but a picture of any length may hold the largest board. */
static size_t parsing_memory(const request *request)
{
    size_t bytes = request->body.length;
    for (size_t i = 0; i < request->part_count; i++)
        bytes += request->parts[i].bytes.length;
    int64_t most = request->scope->max_cells;
    bool may_be_largest = (int64_t)bytes > most || holds_picture(buffer_span(&request->body));
    return reading_memory(bytes, may_be_largest ? most : (int64_t)bytes);
}

size_t call_memory(const call *call)
{
    const operation *operation = call->request.operation;
    if (call->stage == STAGE_PARSE)
        return parsing_memory(&call->request);
    return operation->memory ? operation->memory(call->state) : 0;
}

static void run_stage(call *call)
{
    if (!stages[call->stage].run(call))
        fail(&call->error, INTERNAL_ERROR, "a stage failed and gave no reason");
    double now = clock_now();
    call->seconds[call->stage] = now - call->stage_began;
    call->stage_began = now;
    call->stage = stages[call->stage].next;
}

void call_step(call *call)
{
    call->stage_began = clock_now();
    if (scope_check(&call->scope))
        run_stage(call);
    if (call->stage == STAGE_RENDER && !call->error.code)
        run_stage(call);
}

bool call_run(call *call, double most_seconds)
{
    while (!call_is_finished(call) && call_estimate(call) <= most_seconds)
        call_step(call);
    return call_is_finished(call);
}

static void release_state(call *call)
{
    if (call->state)
        call->request.operation->release(call->state);
    free(call->state);
    call->state = NULL;
}

void call_start_over(call *call)
{
    assert(call_can_start_over(call));
    if (call->state) {
        call->request.arguments.count = call->given_count;
        call->request.arguments.text_used = call->given_text_used;
    }
    release_state(call);
    buffer_free(&call->reply);
    withdraw(&call->error);
    call->stage = STAGE_PARSE;
    call->is_parsed = false;
}

void call_release_work(call *call)
{
    request_free_inputs(&call->request);
    if (call->error.code)
        buffer_free(&call->reply);
    release_state(call);
    account_set_waiting(&call->scope.account, 0);
    account_drop_claim(&call->scope.account);
}

void call_end(call *call)
{
    call_release_work(call);
    buffer_free(&call->reply);
}
