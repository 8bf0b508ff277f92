/* The cheapest cover: a greedy first answer, and then turns of the components and the caller. */
#include "sets/components.h"

#include "base/numbers.h"

#include <string.h>

enum { LEAST_TURN = WORK_PER_EFFORT };

typedef struct cover_search {
    solver *solver;
    components components;
    int *trial, trial_count;
    int64_t checking; /* the work of the caller's last check */
} cover_search;

static bool is_accepted(cover_search *search)
{
    solver *solver = search->solver;
    const sets_request *request = solver->request;
    int64_t before = solver->run->work;
    gwi_sort_sets(search->trial, search->trial_count);
    bool accepted = gwi_tick(solver->run, 8 * (size_t)search->trial_count) &&
                    (!request->accepts ||
                     request->accepts(request->context, search->trial, search->trial_count));
    search->checking = solver->run->work - before;
    return accepted && solver->run->status == GW_OK;
}

/* Adds the new rows to a part of all rows, whose core has all their sets. */
static bool take_new_rows(solver *solver, part *all)
{
    int old = all->row_count;
    for (int row = 0; row < solver->sets->row_count; row++) {
        if (row >= old && !gwi_part_add_row(solver, all, row))
            return false;
        solver->rows[row].price = 1;
    }
    gwi_list_sets(solver, all);
    gwi_pick_sets(solver, all, 0, 0);
    return gwi_build_core(solver, all);
}

static void hold(const solver *solver, const int *sets, int count, bool held)
{
    for (int i = 0; i < count; i++)
        solver->held[sets[i]] = held;
}

/*
 * Every trial is made from the whole start, so a valid one only loses sets, and another gains what
 * it lacks. Each set of the answer is needed for some row.
 */
static bool find_first_answer(cover_search *search)
{
    solver *solver = search->solver;
    const sets_request *request = solver->request;
    part all = {0};
    do {
        hold(solver, request->start, request->start_count, true);
        if (!take_new_rows(solver, &all))
            return false;
        gwi_fill_choice(&all.choice, INT64_MAX, 0);
        gwi_prune_choice(&all.choice, 0);
        search->trial_count = all.choice.chosen_count;
        gwi_list_chosen(&all, search->trial);
        gwi_drop_core(solver, &all);
    } while (!is_accepted(search));
    dual_bound dual = gwi_dual_bound(solver, &all);
    solver->answer->bound = MAX(divide_up(dual.value, dual.per_cost), 0) * solver->grain;
    gwi_part_end(&all);
    hold(solver, request->start, request->start_count, false);
    hold(solver, search->trial, search->trial_count, true);
    for (int row = 0; row < solver->row_count; row++)
        solver->rows[row].price = solver->rows[row].fitted;
    return true;
}

static void take_trial(cover_search *search)
{
    solver *solver = search->solver;
    memcpy(solver->answer->chosen, search->trial, (size_t)search->trial_count * sizeof(int));
    gwi_finish_answer(solver, search->trial_count, 0);
    for (component *at = search->components.first; at; at = at->next) {
        at->refused &= !at->has_found;
        at->has_found = false;
        at->cost = 0;
    }
    for (int i = 0; i < search->trial_count; i++)
        gwi_component_of(&search->components, search->trial[i])->cost +=
            solver->costs[search->trial[i]];
}

/* The answer, but for the components that have found something cheaper. Returns whether any has. */
static bool compose_trial(cover_search *search)
{
    const sets_answer *answer = search->solver->answer;
    search->trial_count = 0;
    for (component *at = search->components.first; at; at = at->next)
        for (int i = 0; at->has_found && i < at->found_count; i++)
            search->trial[search->trial_count++] = at->found[i];
    if (!search->trial_count)
        return false;
    for (int i = 0; i < answer->count; i++)
        if (!gwi_component_of(&search->components, answer->chosen[i])->has_found)
            search->trial[search->trial_count++] = answer->chosen[i];
    return true;
}

/* Shares out a turn's work among the open components, by their rows. */
static void take_turn(cover_search *search)
{
    solver *solver = search->solver;
    int64_t rows = 1, work = MAX(LEAST_TURN, 2 * search->checking);
    for (component *at = search->components.first; at; at = at->next, solver->run->work += 8)
        rows += at->bound < at->cost ? at->part.row_count : 0;
    work = MAX(work, 16 * rows);
    for (component *at = search->components.first; at; at = at->next) {
        at->allowance += at->bound < at->cost ? work / rows * at->part.row_count : 0;
        gwi_improve_component(solver, at);
        if (at->bound >= at->cost && at->part.core_sets)
            gwi_drop_core(solver, &at->part);
    }
}

static int64_t total_bound(const cover_search *search)
{
    int64_t bound = 0;
    for (const component *at = search->components.first; at; at = at->next)
        bound += MIN(at->bound, at->cost);
    const sets_answer *answer = search->solver->answer;
    return MIN(MAX(bound * search->solver->grain, answer->bound), answer->cost);
}

static void improve_answer(cover_search *search)
{
    solver *solver = search->solver;
    sets_answer *answer = solver->answer;
    while (answer->bound < answer->cost && gwi_may_search(solver->run)) {
        int64_t gap = answer->cost - answer->bound;
        take_turn(search);
        while (solver->run->status == GW_OK && compose_trial(search)) {
            if (is_accepted(search))
                take_trial(search);
            gwi_join_rows(&search->components);
        }
        answer->bound = total_bound(search);
        if (answer->cost - answer->bound < gap)
            gwi_announce(solver);
    }
}

void gwi_solve_cover(solver *solver)
{
    cover_search search = {solver};
    search.trial = gwi_alloc(solver->run, (size_t)solver->sets->set_count, sizeof(int));
    if (!search.trial || !find_first_answer(&search) ||
        !gwi_components_begin(&search.components, solver) || !gwi_join_rows(&search.components))
        return;
    take_trial(&search);
    /* Any component needs a set. */
    for (component *at = search.components.first; at; at = at->next) {
        at->bound = solver->cheapest;
        at->target = at->cost;
    }
    solver->answer->bound = total_bound(&search);
    gwi_announce(solver);
    improve_answer(&search);
    gwi_components_end(&search.components);
    gwi_free(search.trial);
}
