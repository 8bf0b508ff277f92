/*
 * The most worth within a budget, and the cheapest share. Both anneal under a budget, which for a
 * share is just below the best cost. Between two runs of annealing the relaxation renews the core.
 *
 * The relaxation has no row for the budget. It is that of a cover in which a row may be left unmet
 * for its worth divided by a rate, and the rate is moved until just the budget is spent.
 */
#include "sets/solver.h"

#include "base/numbers.h"

enum {
    BREADTH = 1,
    SEARCH_CREDIT = 2,
    RATE_CHANGES = 6,  /* between two cores */
    FIRST_ROUNDS = 10, /* at one rate. At first, new cores help more than exact prices */
    MOST_ROUNDS = 40,
    LEAST_WORK = 20000
};

/* A set whose load is this near to its cost is in the core. */
#define ENOUGH_MERIT 0.995

typedef struct worth_search {
    solver *solver;
    part part;
    bool for_share;
    int64_t budget;
    int64_t allowed;     /* the worth that may be missing once the goal is reached */
    double excess, gain; /* the relaxation's last overspending, and how strongly the rate follows */
} worth_search;

static bool can_be_met(const solver *solver, int row)
{
    const sets *sets = solver->sets;
    int lack = sets->rows[row].need, last = -1;
    for (const set_interval *at = intervals_of(sets, row); at < intervals_end(sets, row); at++) {
        for (int set = at->first; set < at->end; set++, solver->run->work++) {
            if (solver->costs[set] > solver->budget || sets->groups[set] == last)
                continue;
            if (--lack == 0)
                return true;
            last = sets->groups[set];
        }
    }
    return false;
}

static bool list_rows(solver *solver, part *part)
{
    for (int row = 0; row < solver->sets->row_count && gwi_tick(solver->run, 4); row++) {
        int64_t worth = solver->sets->rows[row].worth;
        if (worth && can_be_met(solver, row) && gwi_part_add_row(solver, part, row)) {
            solver->rows[row].weight = worth;
            solver->total_worth += worth;
        }
    }
    return solver->run->status == GW_OK;
}

static bool goes_on(const worth_search *search)
{
    const sets_answer *answer = search->solver->answer;
    return gwi_may_search(search->solver->run) &&
           answer->bound != (search->for_share ? answer->cost : answer->worth);
}

/* Drops what is useless and spends what that frees, with no credit for rows that stay unmet. */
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
    gwi_set_credit(choice, SEARCH_CREDIT);
}

/* Makes the choice the answer, if it is the first or a better one. */
static void offer(worth_search *search, bool is_first)
{
    solver *solver = search->solver;
    const choice *choice = &search->part.choice;
    tidy(search);
    int64_t worth = solver->total_worth - choice->missing;
    bool better =
        search->for_share ? choice->missing <= search->allowed : worth > solver->answer->worth;
    if (solver->run->status != GW_OK || !(better || is_first))
        return;
    gwi_list_chosen(&search->part, solver->answer->chosen);
    gwi_finish_answer(solver, choice->chosen_count, worth);
    search->budget = search->for_share ? choice->cost - 1 : search->budget;
    gwi_announce(solver);
}

static void anneal(worth_search *search, int64_t work)
{
    gwi_run *run = search->solver->run;
    cooling cooling = {run->work, run->work + work, search->solver->rate};
    while (run->work < cooling.end && goes_on(search)) {
        gwi_anneal_choice(&search->part.choice, search->budget, search->allowed, cooling);
        offer(search, false);
    }
}

/* Any choice's cost, plus the worth that it misses, is at least the dual bound in their units. */
static dual_bound raise_bound(worth_search *search)
{
    solver *solver = search->solver;
    dual_bound dual = gwi_dual_bound(solver, &search->part);
    int64_t *bound = &solver->answer->bound;
    if (search->for_share) {
        int64_t cost = divide_up(dual.value - search->allowed * dual.per_worth, dual.per_cost);
        *bound = MAX(*bound, MAX(cost, 0) * solver->grain);
    } else if (dual.value / dual.per_cost >= search->budget) {
        int64_t missing = divide_up(dual.value - search->budget * dual.per_cost, dual.per_worth);
        *bound = MIN(*bound, solver->total_worth - missing);
    }
    return dual;
}

static bool build_core(worth_search *search)
{
    if (!gwi_build_core(search->solver, &search->part))
        return false;
    gwi_set_credit(&search->part.choice, SEARCH_CREDIT);
    return true;
}

static void try_proof(worth_search *search, dual_bound dual, int64_t work)
{
    solver *solver = search->solver;
    sets_answer *answer = solver->answer;
    worth_aim aim = {search->budget,
                     search->for_share ? search->allowed : solver->total_worth - answer->worth - 1};
    if (goes_on(search) && gwi_prove_worth(solver, &search->part, dual, aim, work))
        answer->bound = search->for_share ? answer->cost : answer->worth;
}

static bool renew_core(worth_search *search, int64_t work)
{
    solver *solver = search->solver;
    int64_t before = solver->answer->bound;
    gwi_drop_core(solver, &search->part);
    gwi_pick_sets(solver, &search->part, BREADTH, ENOUGH_MERIT);
    dual_bound dual = raise_bound(search);
    try_proof(search, dual, work / 2);
    if (solver->answer->bound != before)
        gwi_announce(solver);
    return goes_on(search) && build_core(search);
}

/* The rate follows the excess more strongly for as long as that keeps its sign. */
static void relax(worth_search *search, int rounds)
{
    solver *solver = search->solver;
    int64_t bound = solver->answer->bound / solver->grain;
    int64_t budget =
        search->for_share ? MAX(bound, search->budget - search->budget / 10) : search->budget;
    for (int i = 0; i < RATE_CHANGES && gwi_may_search(solver->run); i++) {
        double excess = gwi_relax_core(solver, &search->part, rounds) / (double)MAX(budget, 1) - 1;
        search->gain =
            excess * search->excess > 0 ? MIN(search->gain * 1.4, 8) : MAX(search->gain / 2, 0.25);
        search->excess = excess;
        double factor = MIN(MAX(1 + search->gain * excess, 0.7), 1.4);
        solver->rate = MAX(solver->rate * factor, 1e-12);
    }
}

static void price_at_worth(solver *solver, const part *part, double rate)
{
    solver->rate = rate;
    for (int i = 0; i < part->row_count; i++)
        solver->rows[part->rows[i]].price = gwi_price_cap(solver, part->rows[i]);
}

/* The first bound is by counting: no unit of cost buys more worth than in the best set. */
static bool find_first_answer(worth_search *search)
{
    solver *solver = search->solver;
    part *part = &search->part;
    gwi_list_sets(solver, part);
    price_at_worth(solver, part, (double)solver->total_worth);
    price_at_worth(solver, part, solver->rate * gwi_pick_sets(solver, part, BREADTH, ENOUGH_MERIT));
    if (solver->run->status != GW_OK)
        return false;
    raise_bound(search);
    if (!build_core(search))
        return false;
    gwi_fit_budget(&part->choice, search->budget);
    gwi_fill_choice(&part->choice, search->budget, search->allowed);
    offer(search, true);
    if (solver->run->status == GW_OK && part->choice.chosen_count)
        price_at_worth(solver, part,
                       score_per_cost(&part->choice, gwi_weakest_column(&part->choice, INT64_MAX)));
    return solver->run->status == GW_OK;
}

/* The first run of annealing costs less than a new core, and each later one half as much again. */
static void improve_answer(worth_search *search)
{
    int64_t work = search->solver->sets->entry_count / 8 + LEAST_WORK;
    for (int rounds = FIRST_ROUNDS; goes_on(search); rounds = MIN(rounds + 1, MOST_ROUNDS)) {
        relax(search, rounds);
        if (goes_on(search) && renew_core(search, work))
            anneal(search, work);
        work = MIN(work + work / 2, INT64_C(1) << 40);
    }
}

void gwi_solve_worth(solver *solver)
{
    int64_t amount = MAX(solver->request->amount, 0);
    worth_search search = {solver, .for_share = solver->request->goal == CHEAPEST_SHARE};
    search.budget = search.for_share ? INT64_MAX : amount / solver->grain;
    solver->budget = MIN(solver->budget, search.budget);
    if (!list_rows(solver, &search.part))
        return;
    search.allowed = search.for_share ? solver->total_worth - amount : 0;
    solver->answer->bound =
        search.for_share ? (amount > 0) * solver->cheapest * solver->grain : solver->total_worth;
    if (search.allowed < 0) {
        solver->answer->worth = solver->total_worth;
        gwi_fail(solver->run, GW_SHARE_UNMET);
    } else if (!solver->total_worth) {
        gwi_announce(solver);
    } else if (find_first_answer(&search)) {
        improve_answer(&search);
    }
    gwi_part_end(&search.part);
}
