/* The table of engines. The choice of method, the refusals and the estimates all come from it. */
#include "guardians/engine.h"

#include "base/numbers.h"

#include <math.h>

/* GW_AUTO takes the first that applies. */
static const engine *const engines[] = {
    &gwi_matching_engine, &gwi_mincut_engine, &gwi_dp_engine,
    &gwi_strips_engine,   &gwi_cover_engine,  NULL,
};

const char *gw_method_name(gw_method method)
{
    static const char *const names[] = {[GW_AUTO] = "auto",
                                        [GW_MATCHING] = "matching",
                                        [GW_MINCUT] = "mincut",
                                        [GW_DP] = "dp",
                                        [GW_SEARCH] = "search"};
    return (size_t)method < sizeof names / sizeof *names ? names[method] : NULL;
}

/* A certificate cuts up the whole board, so it says nothing where only some cells are sites. */
static bool certifies(const task *task, const engine *engine)
{
    return engine->certifies && holds_every_cell(task->problem, task->problem->sites);
}

static bool allows(const task *task, const engine *engine)
{
    const gw_problem *problem = task->problem;
    /* With both a certificate and ways, one engine counts and another places. */
    bool counts = problem->certificate || (engine->count_ways && !task->weights);
    return (problem->method == GW_AUTO || problem->method == engine->method) &&
           (!problem->certificate || certifies(task, engine)) && (!problem->ways || counts) &&
           engine->applies(task);
}

const engine *gwi_next_engine(const task *task, const engine *previous)
{
    const engine *const *row = engines;
    while (previous && *row++ != previous)
        continue;
    while (*row && !allows(task, *row))
        row++;
    return *row;
}

bool gwi_may_share(const task *task, const engine *engine)
{
    return engine->solve_cheap_parts && task->problem->method == GW_AUTO && !task->problem->ways;
}

/* The first engine for the problem, were it to ask for a certificate and the ways as given here. */
static const engine *engine_for(const gw_problem *problem, bool certificate, bool ways)
{
    gw_problem changed = *problem;
    changed.certificate = certificate;
    changed.ways = ways;
    task task = gwi_task_of(&changed);
    return gwi_next_engine(&task, NULL);
}

const engine *gwi_counting_engine(const gw_problem *problem)
{
    return engine_for(problem, false, true);
}

conflict gwi_engine_conflict(const gw_problem *problem)
{
    if (!engine_for(problem, false, false))
        return (conflict){GW_METHOD_UNFIT, "the method does not apply to these rules and layers"};
    if (problem->certificate && !engine_for(problem, true, false))
        return (conflict){GW_CANNOT_CERTIFY, "a certificate needs GW_MATCHING, and no sites"};
    if (problem->ways && !gwi_counting_engine(problem))
        return (conflict){GW_CANNOT_COUNT, "counting the ways needs GW_DP, and no weights"};
    return (conflict){GW_NO_CONFLICT};
}

static conflict conflict_in(const gw_problem *problem)
{
    conflict stated = gwi_stated_conflict(problem);
    return stated.kind ? stated : gwi_engine_conflict(problem);
}

const char *gw_problem_conflict(const gw_problem *problem)
{
    return conflict_in(problem).text;
}

gw_conflict_kind gw_problem_conflict_kind(const gw_problem *problem)
{
    return conflict_in(problem).kind;
}

bool gw_problem_can_certify(const gw_problem *problem)
{
    return engine_for(problem, true, false) != NULL;
}

/* Engines run one after another, and each frees what it held before the next one starts. */
static void include_engine(estimate *total, const task *task, const engine *engine)
{
    estimate own = engine->estimate(task);
    total->work += own.work;
    total->bytes = MAX(total->bytes, own.bytes);
}

static estimate estimate_of(const gw_problem *problem)
{
    task task = gwi_task_of(problem);
    estimate total = {0, 0};
    if (problem->certificate && problem->ways)
        include_engine(&total, &task, gwi_counting_engine(problem));
    for (const engine *engine = NULL; (engine = gwi_next_engine(&task, engine));) {
        include_engine(&total, &task, engine);
        if (!gwi_may_share(&task, engine) || isfinite(total.work))
            break;
    }
    /* The solution itself holds a few grids. */
    total.bytes += 4096 + (problem->cells->height + 4.0) * (problem->cells->width + 128.0);
    return total;
}

double gw_problem_work(const gw_problem *problem)
{
    return estimate_of(problem).work;
}

size_t gw_problem_memory(const gw_problem *problem)
{
    return (size_t)MIN(estimate_of(problem).bytes, (double)(SIZE_MAX / 2));
}
