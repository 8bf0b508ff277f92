/*
 * Work on one component. Its search is broken off now and then for a renewal: the relaxation, a
 * bound and a new core from its prices, and branch and bound. The periods between renewals grow.
 */
#include "sets/components.h"

#include "base/numbers.h"
#include "sets/room.h"

enum {
    BREADTH = 4,
    /* In work for each entry of the core: */
    FIRST_PERIOD = 10, /* of search between two renewals */
    LEAST_PROOF = 20,  /* that branch and bound needs to get past its root */
    PATIENCE = 2,      /* of the search for one cover */
    /* Of the relaxation at a renewal: */
    FEWEST_ROUNDS = 60,
    MOST_ROUNDS = 300
};

static bool is_open(const component *component)
{
    return component->bound < component->cost && !component->has_found;
}

static dual_bound renew_core(solver *solver, component *component)
{
    part *part = &component->part;
    gwi_drop_core(solver, part);
    gwi_list_sets(solver, part);
    /* The wider the gap, the further the best cover's sets may be from the relaxation's. */
    double gap = 1 - (double)component->bound / (double)component->cost;
    gwi_pick_sets(solver, part, BREADTH, 0.9 - 1.5 * gap);
    dual_bound dual = gwi_dual_bound(solver, part);
    component->bound = MAX(component->bound, divide_up(dual.value, dual.per_cost));
    if (is_open(component)) {
        gwi_unpick_dominated(solver, part);
        gwi_build_core(solver, part);
    }
    return dual;
}

/* The search goes on from a cover, and so checks its groups, which branch and bound ignores. */
static void hold_cover(solver *solver, part *part, const program *program, const int *columns,
                       const bool *chosen)
{
    gwi_drop_core(solver, part);
    for (int i = 0; i < solver->listed_count; i++)
        solver->held[solver->listed[i]] = false;
    for (int column = 0; column < program->column_count; column++)
        solver->held[columns[column]] = chosen[column];
}

/* Looks for a cover that costs less than the bound and one more set. Returns whether there is none.
 */
static bool raise_bound(solver *solver, component *component, dual_bound dual, int64_t work)
{
    int64_t cutoff = MIN(component->cost, component->bound + solver->cheapest);
    verdict verdict = {cutoff};
    program program;
    int *columns;
    gwi_pick_promising(solver, dual, (cutoff - 1) * dual.per_cost);
    gwi_unpick_dominated(solver, &component->part);
    if (gwi_program_of_picked(solver, &component->part, &program, &columns) &&
        (verdict.chosen = gwi_alloc(solver->run, (size_t)program.column_count, sizeof(bool))) &&
        gwi_branch_and_bound(&program, work, &verdict)) {
        component->bound = MAX(component->bound, verdict.bound);
        if (verdict.cost < cutoff)
            hold_cover(solver, &component->part, &program, columns, verdict.chosen);
    }
    gwi_free(verdict.chosen);
    gwi_free(columns);
    gwi_program_end(&program);
    return component->bound == cutoff;
}

static void renew(solver *solver, component *component)
{
    gwi_run *run = solver->run;
    part *part = &component->part;
    int64_t period = MAX(component->searched / 2, (int64_t)FIRST_PERIOD * part->core.entry_count);
    int64_t entries = part->core.entry_count, rounds = period / 2 / entries;
    gwi_relax_core(solver, part, (int)clamp(rounds, FEWEST_ROUNDS, MOST_ROUNDS));
    component->renewal = component->searched + period;
    if (!gwi_may_search(run))
        return;
    dual_bound dual = renew_core(solver, component);
    /* Branch and bound closes only a gap of a few sets. */
    int64_t gap = divide_up(component->cost - component->bound, solver->dearest);
    int64_t end = run->work + period / MAX(gap, 1);
    while (is_open(component) && gwi_may_search(run) && end - run->work > LEAST_PROOF * entries &&
           raise_bound(solver, component, dual, end - run->work))
        continue;
}

static void keep_found(solver *solver, component *component)
{
    const choice *choice = &component->part.choice;
    if (!MAKE_ROOM(solver->run, component->found, component->found_capacity, choice->chosen_count))
        return;
    gwi_list_chosen(&component->part, component->found);
    component->found_count = choice->chosen_count;
    component->target = choice->cost;
    component->has_found = true;
}

/*
 * While cheaper covers come quickly, only the last is shown to the caller. Once that is refused,
 * the search stays at its cost, which it raises by and by, and each cover is shown.
 */
static void search(solver *solver, component *component)
{
    gwi_run *run = solver->run;
    choice *choice = &component->part.choice;
    int64_t start = run->work,
            patience = (int64_t)PATIENCE * component->part.core.entry_count + 2000;
    int64_t budget = clamp(component->target, component->bound, component->cost - 1);
    while (budget >= component->bound && gwi_seek_cover(choice, budget, run->work + patience)) {
        keep_found(solver, component);
        budget = component->refused ? -1 : choice->cost - 1;
    }
    if (!component->has_found)
        component->target = budget + (component->cost - budget) / 4 + 1;
    component->searched += run->work - start;
}

void gwi_improve_component(solver *solver, component *component)
{
    gwi_run *run = solver->run;
    while (component->allowance > 0 && is_open(component) && gwi_may_search(run)) {
        int64_t before = run->work;
        if (!component->part.core_sets)
            renew_core(solver, component);
        else if (component->searched >= component->renewal)
            renew(solver, component);
        else
            search(solver, component);
        component->allowance -= run->work - before + 1;
    }
}
