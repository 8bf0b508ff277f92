/* The relaxation seldom proves an answer within a budget. Where few choices are left, all are
 * tried. */
#include "sets/solver.h"

enum { FEW_SETS = 60, MOST_SETS = 4000, MOST_DEPTH = 5 };

static bool prove(solver *solver, const part *all, dual_bound dual, worth_aim aim, int64_t work)
{
    int count =
        gwi_pick_promising(solver, dual, aim.budget * dual.per_cost + aim.allowed * dual.per_worth);
    bool is_small =
        count <= FEW_SETS || (count <= MOST_SETS && aim.budget / solver->cheapest <= MOST_DEPTH);
    part few = {all->rows, all->row_count};
    if (!is_small || !gwi_build_core(solver, &few))
        return false;
    bool proven = gwi_rule_out(&few.choice, aim.budget, aim.allowed, solver->run->work + work);
    if (few.choice.missing <= aim.allowed)
        gwi_drop_core(solver, &few);
    few.rows = NULL;
    gwi_part_end(&few);
    return proven;
}

/* The sets that are picked for the next core stay so. */
bool gwi_prove_worth(solver *solver, const part *all, dual_bound dual, worth_aim aim, int64_t work)
{
    bool *picked = solver->picked;
    solver->picked = gwi_alloc(solver->run, (size_t)solver->sets->set_count, sizeof(bool));
    bool proven = solver->picked && aim.budget <= INT64_MAX / 4 / dual.per_cost &&
                  prove(solver, all, dual, aim, work);
    gwi_free(solver->picked);
    solver->picked = picked;
    return proven;
}
