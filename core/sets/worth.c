/*
 * The most worth within a budget, and the cheapest share. Both anneal under a budget, which for a
 * share is just below the best cost. Between two runs of annealing the relaxation renews the core.
 */
#include "sets/solver.h"

#include "base/numbers.h"
#include "base/real.h"

typedef struct worth_search {
    solver *solver;
    part part;
    bool for_share;
    int64_t budget;
    int64_t allowed;    /* the worth that may be missing once the goal is reached */
    double error, gain; /* of the last change of the rate: the excess spending, and the response */
    int *best, best_count; /* columns, then sets */
} worth_search;

/* The number of a row's groups that have a set within the budget, up to its need. */
static int groups_within_budget(const solver *solver, int row)
{
    const sets *sets = solver->sets;
    int count = 0, last = -1, need = sets->rows[row].need;
    for (const set_interval *at = intervals_of(sets, row);
         at < intervals_end(sets, row) && count < need; at++) {
        for (int set = at->first; set < at->end && count < need; set++, solver->run->work++) {
            bool counts = solver->costs[set] <= solver->budget && sets->groups[set] != last;
            count += counts;
            last = counts ? sets->groups[set] : last;
        }
    }
    return count;
}

static bool list_rows(solver *solver, part *part)
{
    for (int row = 0; row < solver->sets->row_count && gwi_tick(solver->run, 4); row++) {
        const set_row *own = solver->sets->rows + row;
        if (!own->worth || groups_within_budget(solver, row) < own->need)
            continue;
        if (!gwi_part_add_row(solver, part, row))
            return false;
        solver->rows[row].weight = own->worth;
        solver->total_worth += own->worth;
    }
    return solver->run->status == GW_OK;
}

static bool is_proven(const worth_search *search)
{
    const sets_answer *answer = search->solver->answer;
    return answer->bound == (search->for_share ? answer->cost : answer->worth);
}

/* Drops what is useless and spends what that frees, by the true scores. */
static void tidy(worth_search *search)
{
    choice *choice = &search->part.choice;
    gwi_set_credit(choice, 0);
    int64_t missing;
    do {
        missing = choice->missing;
        gwi_prune_choice(choice, search->allowed);
        gwi_fill_choice(choice, search->budget, search->allowed);
    } while (choice->missing < missing);
    gwi_set_credit(choice, 2);
}

/* Makes the choice the answer, if it is the first or a better one. */
static void offer(worth_search *search, bool first)
{
    solver *solver = search->solver;
    const choice *choice = &search->part.choice;
    tidy(search);
    int64_t worth = solver->total_worth - choice->missing;
    bool better = search->for_share
                      ? choice->missing <= search->allowed && choice->cost <= search->budget
                      : worth > solver->answer->worth;
    if (solver->run->status != GW_OK || !(better || first))
        return;
    for (int i = 0; i < choice->chosen_count; i++)
        search->best[i] = search->part.core_sets[choice->chosen[i]];
    gwi_take_answer(solver, search->best, choice->chosen_count, worth);
    search->budget = search->for_share ? choice->cost - 1 : search->budget;
    gwi_announce(solver);
}

static void remember(worth_search *search)
{
    const choice *choice = &search->part.choice;
    search->best_count = choice->chosen_count;
    for (int i = 0; i < choice->chosen_count; i++)
        search->best[i] = choice->chosen[i];
    search->solver->run->work += choice->chosen_count / 8;
}

static void recall(worth_search *search)
{
    choice *choice = &search->part.choice;
    gwi_sort_sets(search->best, search->best_count);
    for (int column = 0, i = 0; column < search->part.core.column_count; column++) {
        bool wanted = i < search->best_count && search->best[i] == column;
        i += wanted;
        if (wanted != is_chosen(choice, column))
            gwi_flip(choice, column);
    }
}

/* Cools from one temperature to another in so much work, and ends on the best choice that it saw.
 */
static void anneal(worth_search *search, int64_t work)
{
    gwi_run *run = search->solver->run;
    choice *choice = &search->part.choice;
    int64_t least = INT64_MAX, start = run->work;
    while (run->work < start + work && gwi_may_search(run) && !is_proven(search)) {
        gwi_fit_budget(choice, search->budget);
        if (choice->missing < least) {
            least = choice->missing;
            remember(search);
        }
        if (least <= search->allowed) {
            offer(search, false);
            least = INT64_MAX;
            continue;
        }
        double left = 1 - (double)(run->work - start) / (double)work;
        double typical = search->solver->rate * (double)choice->cost / MAX(choice->chosen_count, 1);
        gwi_anneal_step(choice, search->budget, typical * (0.4 * left * left + 0.001));
    }
    if (least < choice->missing)
        recall(search);
    offer(search, false);
}

static void take_bound(worth_search *search, dual_bound dual)
{
    solver *solver = search->solver;
    sets_answer *answer = solver->answer;
    int64_t before = answer->bound;
    if (search->for_share) {
        int64_t rest = dual.value - search->allowed * dual.per_worth;
        answer->bound = MAX(before, (rest + dual.per_cost - 1) / dual.per_cost * solver->grain);
    } else if (dual.value / dual.per_cost >= search->budget) {
        int64_t rest = dual.value - search->budget * dual.per_cost;
        answer->bound =
            MIN(before, solver->total_worth - (rest + dual.per_worth - 1) / dual.per_worth);
    }
    if (answer->bound != before)
        gwi_announce(solver);
}

static bool renew_core(worth_search *search, bool bounding)
{
    solver *solver = search->solver;
    gwi_drop_core(solver, &search->part);
    gwi_pick_sets(solver, &search->part, 1, 0.995);
    if (bounding)
        take_bound(search, gwi_dual_bound(solver, &search->part));
    if (!gwi_build_core(solver, &search->part))
        return false;
    gwi_set_credit(&search->part.choice, 2);
    return true;
}

/* Moves the rate toward the one at which the relaxation spends just the budget. */
static void relax(worth_search *search, int rounds)
{
    solver *solver = search->solver;
    int64_t bound = solver->answer->bound / solver->grain;
    double budget =
        (double)(search->for_share ? MAX(bound, search->budget * 9 / 10) : search->budget);
    for (; rounds > 0 && gwi_may_search(solver->run); rounds -= 20) {
        double excess = gwi_relax_core(solver, &search->part, 20) / MAX(budget, 1);
        double error = MIN(excess, 2) - 1;
        search->gain =
            error * search->error > 0 ? MIN(search->gain * 1.4, 8) : MAX(search->gain / 2, 0.25);
        search->error = error;
        double factor = MIN(MAX(1 + search->gain * error, 0.7), 1.4);
        solver->rate = MAX(solver->rate * factor, 1e-12);
    }
}

static void set_rate(solver *solver, const part *part, double rate)
{
    solver->rate = rate;
    for (int i = 0; i < part->row_count; i++)
        solver->rows[part->rows[i]].price = gwi_price_cap(solver, part->rows[i]);
}

static bool find_first_answer(worth_search *search)
{
    solver *solver = search->solver;
    choice *choice = &search->part.choice;
    gwi_list_sets(solver, &search->part);
    set_rate(solver, &search->part, (double)solver->total_worth);
    if (!renew_core(search, false))
        return false;
    gwi_fit_budget(choice, search->budget);
    gwi_fill_choice(choice, search->budget, search->allowed);
    offer(search, true);
    double rate = (double)solver->total_worth / (double)solver->dearest;
    if (choice->chosen_count)
        rate = score_per_cost(choice, gwi_weakest_column(choice, INT64_MAX));
    set_rate(solver, &search->part, rate);
    return solver->run->status == GW_OK;
}

void gwi_solve_worth(solver *solver)
{
    gwi_run *run = solver->run;
    int64_t amount = solver->request->amount;
    worth_search search = {solver, .for_share = solver->request->goal == CHEAPEST_SHARE};
    search.budget = search.for_share ? INT64_MAX : amount / solver->grain;
    solver->budget = MIN(solver->budget, search.budget);
    if (!list_rows(solver, &search.part))
        return;
    if (search.for_share && amount > solver->total_worth) {
        solver->answer->worth = solver->total_worth;
        gwi_fail(run, GW_SHARE_UNMET);
        return;
    }
    search.allowed = search.for_share ? solver->total_worth - MAX(amount, 0) : 0;
    solver->answer->bound = !search.for_share ? solver->total_worth
                            : amount > 0      ? solver->cheapest * solver->grain
                                              : 0;
    search.best = gwi_alloc(run, (size_t)solver->sets->set_count, sizeof(int));
    if (!solver->total_worth)
        gwi_announce(solver);
    else if (search.best && find_first_answer(&search))
        for (int64_t work = (int64_t)(0.6 * solver->sets->entry_count) + 20000;
             gwi_may_search(run) && !is_proven(&search); work += (int64_t)(work * 0.3)) {
            relax(&search, 120);
            if (gwi_may_search(run) && renew_core(&search, true))
                anneal(&search, work);
            work = MIN(work, INT64_C(1) << 40);
        }
    gwi_part_end(&search.part);
    gwi_free(search.best);
}
