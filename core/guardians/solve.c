/* From a problem to a solution: runs the engines that the table chooses, and totals the result. */
#include "guardians/engine.h"

static bool run_engines(task *task)
{
    if (gwi_has_neighbor_rule(task) && !gwi_remove_pins(task))
        return false;
    if (task->problem->ways &&
        !gwi_counting_engine(task->problem)->count_ways(task, &task->solution->ways))
        return false;
    for (const engine *engine = NULL;;) {
        engine = gwi_next_engine(task, engine);
        task->solution->method = engine->method;
        if (!gwi_may_share(task, engine))
            return engine->solve(task);
        gw_grid *rest = gwi_grid_like(task->run, task->cells);
        if (!rest || !engine->solve_cheap_parts(task, rest))
            return false;
        if (!gw_grid_count(rest))
            return true;
        task->cells = rest;
    }
}

/* Counts the defended targets. An engine that gives no coverage has defended every cell. */
static bool total_defence(gwi_run *run, const gw_problem *problem, gw_solution *solution)
{
    gw_grid **coverage = &solution->coverage;
    if (!*coverage)
        *coverage = gwi_grid_copy(run, problem->cells);
    gw_grid *targets = gwi_grid_masked(run, problem->cells, problem->targets);
    gw_grid *defended = targets ? gwi_grid_masked(run, targets, *coverage) : NULL;
    if (!defended)
        return false;
    solution->targets = gw_grid_count(targets);
    solution->defended = gw_grid_count(defended);
    if (problem->goal == GW_COVER)
        solution->value = gwi_grid_total(defended, problem->demand);
    return true;
}

static bool total(const task *task, gw_solution *solution)
{
    solution->count = gw_grid_count(solution->guardians);
    solution->value =
        task->weights ? gwi_grid_total(solution->guardians, task->weights) : solution->count;
    if (task->goal != GW_MOST && !total_defence(task->run, task->problem, solution))
        return false;
    assert(solution->gap >= 0);
    solution->bound = solution->value - cost_sign(task) * solution->gap;
    return true;
}

/* A debug build lets no answer out that the checkers have not passed. */
static bool pass_checkers(gwi_run *run, const gw_problem *problem, const gw_solution *solution)
{
#ifdef NDEBUG
    (void)problem;
    (void)solution;
#else
    gw_report report;
    int64_t pieces = solution->bound;
    gw_status status = gw_check(problem, solution->guardians, &run->hooks, &report);
    if (status == GW_OK && solution->across)
        status = gw_check_certificate(&(gw_board){problem->cells, problem->pins}, solution->across,
                                      solution->down, &run->hooks, &pieces);
    assert(status != GW_INVALID);
    if (status != GW_OK)
        return gwi_fail(run, status);
    assert(report.fault.kind == GW_NO_FAULT && pieces == solution->bound);
    assert(report.value == solution->value && report.defended == solution->defended);
#endif
    return run->status == GW_OK;
}

static gw_solution *keep(gw_solution *solution)
{
    gwi_keep(solution->guardians);
    gwi_keep(solution->across);
    gwi_keep(solution->down);
    gwi_keep(solution->ways);
    gwi_keep(solution->coverage);
    return gwi_keep(solution);
}

static bool is_limit(int64_t effort, const gw_hooks *hooks)
{
    return effort == GW_UNTIL_TOLD ? hooks && hooks->poll : effort >= 1 && effort <= GW_MAX_EFFORT;
}

gw_status gw_solve(const gw_problem *problem, int64_t effort, const gw_hooks *hooks,
                   gw_solution **solution, gw_cause *cause)
{
    *solution = NULL;
    if (cause)
        *cause = (gw_cause){0};
    if (!problem || !is_limit(effort, hooks) || gw_problem_conflict(problem))
        return GW_INVALID;
    gwi_run run;
    gwi_begin(&run, hooks);
    gw_solution *made = gwi_alloc_zeroed(&run, 1, sizeof *made);
    if (!made)
        return gwi_end(&run);
    task task = gwi_task_of(problem);
    task.run = &run;
    task.effort = effort;
    task.solution = made;
    task.guardians = made->guardians = gwi_grid_like(&run, problem->cells);
    if (task.guardians && gwi_poll(&run) && run_engines(&task) && total(&task, made) &&
        pass_checkers(&run, problem, made))
        *solution = keep(made);
    else if (cause)
        *cause = made->cause;
    assert(*solution || run.status != GW_OK);
    return gwi_end(&run);
}
