#include "sets/solver.h"

#include "base/numbers.h"

static int64_t common_divisor(int64_t a, int64_t b)
{
    while (b && a != b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* In units of their common divisor, a bound on the costs rounds up as far as it can. */
static void scale_costs(solver *solver)
{
    const sets *sets = solver->sets;
    for (int set = 0; set < sets->set_count; set++)
        solver->grain = common_divisor(sets->costs[set], solver->grain);
    solver->grain = MAX(solver->grain, 1);
    for (int set = 0; set < sets->set_count; set++) {
        int64_t cost = solver->costs[set] = sets->costs[set] / solver->grain;
        solver->dearest = MAX(solver->dearest, cost);
        solver->cheapest = MIN(solver->cheapest, cost);
    }
}

static bool begin_solver(solver *solver)
{
    gwi_run *run = solver->run;
    size_t count = (size_t)solver->sets->set_count + 1;
    solver->answer->chosen = gwi_alloc(run, count, sizeof(int));
    solver->costs = gwi_alloc(run, count, sizeof *solver->costs);
    solver->held = gwi_alloc_zeroed(run, count, sizeof *solver->held);
    solver->shares = gwi_alloc_zeroed(run, count, sizeof *solver->shares);
    solver->listed = gwi_alloc(run, count, sizeof *solver->listed);
    solver->marks = gwi_alloc_zeroed(run, count / 64 + 1, sizeof *solver->marks);
    solver->loads = gwi_alloc(run, count, sizeof *solver->loads);
    solver->merits = gwi_alloc(run, count, sizeof *solver->merits);
    solver->picked = gwi_alloc(run, count, sizeof *solver->picked);
    solver->ranks = gwi_alloc(run, count, sizeof *solver->ranks);
    return gwi_tick(run, 2 * count);
}

static void end_solver(solver *solver)
{
    void *arrays[] = {solver->costs, solver->held,   solver->shares, solver->listed, solver->marks,
                      solver->loads, solver->merits, solver->picked, solver->ranks,  solver->rows};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        gwi_free(arrays[i]);
}

bool gwi_sets_solve(sets *sets, const sets_request *request, sets_answer *answer)
{
    *answer = (sets_answer){0};
    solver solver = {sets->run,
                     sets,
                     request,
                     answer,
                     .dearest = 1,
                     .cheapest = MOST_SET_COST,
                     .budget = MOST_SET_COST,
                     .random = request->seed};
    if (begin_solver(&solver)) {
        scale_costs(&solver);
        for (int i = 0; i < request->start_count; i++)
            solver.held[request->start[i]] = true;
        if (request->goal == CHEAPEST_COVER)
            gwi_solve_cover(&solver);
        else
            gwi_solve_worth(&solver);
    }
    end_solver(&solver);
    return sets->run->status == GW_OK;
}
