#include "call.h"

#include "operations/operations.h"
#include "read/document.h"
#include "write/writers.h"

#include <inttypes.h>

enum { TINY_BODY = 1 << 12, BRIEF_BODY = 1 << 20 };

const operation operations[OPERATION_COUNT] = {
    [GUARDIANS] = {"guardians",
                   "POST",
                   "/guardians",
                   {parse_guardians, solve_guardians, render_guardians},
                   guardians_effort},
    [ISLANDS] = {"islands",
                 "GET",
                 "/islands",
                 {parse_islands, solve_islands, render_islands},
                 islands_effort},
    [CHECK_GUARDIANS] = {"check guardians",
                         "POST",
                         "/guardians/check",
                         {parse_placement, judge_placement, render_placement_ruling},
                         guardians_effort},
    [CHECK_ISLANDS] = {"check islands",
                       "POST",
                       "/islands/check",
                       {parse_map, judge_map, render_map_ruling},
                       map_check_effort},
};

void calls_prepare(void)
{
    documents_prepare();
}

void call_begin(call *call, const limits *limits)
{
    *call = (struct call){
        .max_cells = limits->max_cells,
        .meter = {.problem = &call->problem, .budget = limits->budget, .timeout = limits->timeout},
    };
    call->began = clock_now();
    call->meter.deadline = limits->timeout > 0 ? call->began + limits->timeout : 0;
    call->body = call->answer = call->weights = call->reply = (buffer){.meter = &call->meter};
}

void call_choose(call *call, operation_id operation)
{
    call->operation = &operations[operation];
    arguments_begin(&call->arguments, operation);
}

bool call_tile_set(call *call)
{
    return write_tile_set(&call->reply);
}

bool call_set(call *call, span name, span value)
{
    return set_argument(&call->arguments, name, value, &call->problem);
}

format call_format(const call *call)
{
    return is_given(call, ARG_FORMAT) ? (format)argument(call, ARG_FORMAT) : call->usual_format;
}

effort call_effort(const call *call)
{
    if (call->stage != STAGE_PARSE)
        return call->operation->effort(call);
    if (call->body.length <= TINY_BODY)
        return EFFORT_TINY;
    return call->body.length <= BRIEF_BODY ? EFFORT_BRIEF : EFFORT_ANY;
}

bool call_run(call *call, effort allowed)
{
    meter_check(&call->meter);
    double start = clock_now();
    for (; call->stage != STAGE_DONE && !call->problem.code; call->stage++) {
        if (call_effort(call) > allowed)
            return false;
        if (!call->operation->stages[call->stage](call))
            fail(&call->problem, INTERNAL_ERROR, "a stage failed and gave no reason");
        buffer_free(&call->body);
        buffer_free(&call->answer);
        double end = clock_now();
        call->seconds[call->stage] = end - start;
        start = end;
    }
    return true;
}

void call_shed(call *call)
{
    buffer_free(&call->body);
    buffer_free(&call->answer);
    buffer_free(&call->weights);
    if (call->problem.code)
        buffer_free(&call->reply);
    gw_grid_free(call->cells);
    gw_grid_free(call->pins);
    gw_grid_free(call->ruling.marked);
    call->cells = call->pins = call->ruling.marked = NULL;
    gw_census_free(&call->ruling.census);
    gw_placement_free(&call->placement);
    gw_map_free(&call->map);
}

void call_end(call *call)
{
    call_shed(call);
    buffer_free(&call->reply);
}

bool call_admits(call *call, int64_t height, int64_t width)
{
    if (height > GW_MAX_SIDE || width > GW_MAX_SIDE)
        return fail(&call->problem, TOO_MANY_CELLS, "the %s is past the limit of %d cells a side",
                    height > GW_MAX_SIDE ? "height" : "width", GW_MAX_SIDE);
    if (height * width > call->max_cells)
        return fail(&call->problem, TOO_MANY_CELLS,
                    "%" PRId64 " x %" PRId64 " is past the limit of %" PRId64 " cells", height,
                    width, call->max_cells);
    return true;
}

bool call_new_grid(call *call, int64_t height, int64_t width, gw_grid **grid)
{
    gw_hooks hooks = meter_hooks(&call->meter);
    return call_admits(call, height, width) &&
           meter_accepts(&call->meter, gw_grid_new((int)height, (int)width, &hooks, grid));
}
