/*
 * The optimum that an answer is judged by. The solver is not trusted: its placement and its
 * dominoes count only once the core's checkers have passed them.
 */
#include "guardians/guardians.h"

bool inspect_placement(const task *task, const gw_grid *guardians, gw_report *report)
{
    gw_hooks hooks = scope_hooks(task->request->scope);
    return scope_accepts(task->request->scope, gw_check(task->problem, guardians, &hooks, report));
}

/* Takes the solver's value and bound, if its placement and its dominoes pass the checkers. */
static bool take_witness(placement_check *check, const gw_solution *witness)
{
    const task *task = &check->task;
    scope *scope = task->request->scope;
    gw_hooks hooks = scope_hooks(scope);
    gw_board board = {task->board.cells, task->board.pins};
    const gw_grid *across = gw_solution_across(witness), *down = gw_solution_down(witness);
    int64_t bound = gw_solution_bound(witness), pieces = bound;
    gw_report report;
    if (!inspect_placement(task, gw_solution_guardians(witness), &report) ||
        (across &&
         !scope_accepts(scope, gw_check_certificate(&board, across, down, &hooks, &pieces))))
        return false;
    check->has_bound = true;
    check->best = report.value;
    check->bound = bound;
    return (!report.fault.kind && pieces == bound) ||
           fail(scope->error, INTERNAL_ERROR, "the solver's own answer did not pass the checks");
}

static bool is_unproven(const placement_check *check)
{
    return check->ruling.valid && check->ruling.score != check->bound && !is_beaten(check);
}

/* Where the method's reach, the time or the memory ends first, the answer just stays unproven. */
static bool try_method(placement_check *check, gw_method method)
{
    task *task = &check->task;
    error ignored = {0};
    scope trial = *task->request->scope;
    trial.error = &ignored;
    trial.watch.deadline = watch_latest_stop(&trial.watch, 0);
    gw_hooks hooks = scope_hooks(&trial);
    gw_solution *exact;
    gw_problem_set_method(task->problem, method);
    if (gw_solve(task->problem, 1, &hooks, &exact, NULL) == GW_OK)
        take_witness(check, exact);
    gw_solution_free(exact);
    return !task->request->scope->error->code;
}

/* An exact method that `auto` found too costly may still give a proof. */
static bool try_exact_methods(placement_check *check)
{
    for (gw_method method = 0; gw_method_name(method) && is_unproven(check); method++)
        if (method != GW_AUTO && method != GW_SEARCH && !try_method(check, method))
            return false;
    return true;
}

static bool is_without_placement(gw_status status)
{
    return status == GW_UNREACHABLE || status == GW_NONE_EXISTS || status == GW_NONE_FOUND;
}

bool find_optimum(placement_check *check)
{
    static const int64_t no_score = -1;
    task *task = &check->task;
    bool valid = check->ruling.valid;
    gw_solution *witness;
    gw_cause cause;
    gw_problem_set_start(task->problem, valid ? check->guardians : NULL);
    task->limit.to_beat = valid ? &check->ruling.score : &no_score;
    gw_status status = task_solve(task, &witness, &cause);
    /* The answer has its verdict already, and there is no bound to add. */
    if (!valid && is_without_placement(status))
        return true;
    bool found = task_accepts(task, status, &cause) && take_witness(check, witness);
    gw_solution_free(witness);
    /* Here the board is the jury's, so pins that attack each other make it a bad one. */
    if (status == GW_PINS_ATTACK)
        task->request->scope->error->code = INVALID_BOARD;
    return found && try_exact_methods(check);
}
