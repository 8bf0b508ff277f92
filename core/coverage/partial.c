/*
 * A budget or a share. The search sees only weighted samples, and favours choices that happen to
 * hit them, so each answer is measured on the plan before it is believed. The time that is left is
 * not known: the first round has samples that are quick to make, and later ones have more.
 */
#include "coverage/weighted.h"

enum { FIRST_ROWS_EFFORT = 400, FIRST_SEARCH_EFFORT = 1500, GROWTH = 2 };

/* What a share that fell short is first asked to pass its aim by. */
#define MARGIN 0.0002

typedef struct partial_cover {
    planner *planner;
    weighted_rows rows;
    choice *best;    /* its estimate is a measurement */
    choice latest;   /* where the search goes on from */
    bool has_answer; /* `best` does the job */
    bool is_stale;   /* `best` and its bound are from an earlier round, with fewer places */
} partial_cover;

/* Searches from the latest choice for at most that effort, and replaces it. */
static bool search(partial_cover *cover, sets_request request, int64_t effort, sets_answer *answer)
{
    gwi_run *run = cover->planner->run;
    int64_t limit = run->work_limit;
    request.start = cover->latest.sets.items;
    request.start_count = (int)cover->latest.sets.count;
    request.seed = cover->planner->options->seed + (uint64_t)run->work;
    request.context = cover;
    run->work_limit = MIN(limit, run->work + effort * WORK_PER_EFFORT);
    bool solved = gwi_sets_solve(&cover->rows.sets, &request, answer);
    run->work_limit = limit;
    if (!solved)
        return false;
    gwi_set_choice(cover->planner, &cover->latest, answer->chosen, (size_t)answer->count);
    gwi_free(answer->chosen);
    return run->status == GW_OK;
}

static void keep_latest(partial_cover *cover)
{
    gwi_set_choice(cover->planner, cover->best, cover->latest.sets.items, cover->latest.sets.count);
    cover->best->estimate = cover->latest.estimate;
    cover->has_answer = true;
    cover->is_stale = false;
}

/* A round that was cut short has a weak bound. If it found nothing, its places count as untried. */
static bool takes_new_bound(const partial_cover *cover)
{
    return !cover->is_stale || gwi_may_search(cover->planner->run);
}

typedef bool round_of_search(partial_cover *cover, int64_t effort);

/* Later rounds also try finer places around the devices, which gives the sets new numbers. */
static bool make_rows(partial_cover *cover, int64_t effort, bool is_first)
{
    const gwi_run *run = cover->planner->run;
    int_list *const lists[] = {&cover->latest.sets, &cover->best->sets, NULL};
    if (is_first) /* most of a small effort is left for the search */
        effort = MIN(effort, (run->work_limit - run->work) / WORK_PER_EFFORT / 3);
    if (!is_first) {
        cover->is_stale = true;
        gwi_sets_end(&cover->rows.sets);
        if (!gwi_refine_places(cover->planner, &cover->latest.sets, lists))
            return false;
    }
    return gwi_weigh_floor(cover->planner, effort, !is_first, &cover->rows);
}

/* A round returns whether a longer one on the same rows could do better. */
static bool run_rounds(partial_cover *cover, round_of_search *round)
{
    gwi_run *run = cover->planner->run;
    int64_t scale = 1;
    for (bool is_first = true, goes_on = true; goes_on; is_first = false) {
        if (!make_rows(cover, scale * FIRST_ROWS_EFFORT, is_first))
            break;
        goes_on = round(cover, scale * FIRST_SEARCH_EFFORT) || is_first || !cover->rows.is_finest;
        goes_on &= cover->has_answer && gwi_may_search(run);
        scale = MIN(scale * GROWTH, GW_MAX_EFFORT);
    }
    return run->status == GW_OK;
}

/* ---- A budget ---- */

static int64_t budget_in_units(const planner *planner)
{
    return (int64_t)(MIN(planner->options->budget, 1e12) * 1e6 + 0.5) /
           planner->millionths_per_unit;
}

static bool has_money_left(const planner *planner, const int_list *sets)
{
    int64_t left = budget_in_units(planner) - gwi_cost_in_units(planner, sets);
    for (int type = 0; type < planner->options->type_count; type++)
        if (planner->costs[type] <= left)
            return true;
    return false;
}

static void show_worth(void *context, const sets_answer *answer)
{
    partial_cover *cover = context;
    choice shown = {{answer->chosen, (size_t)answer->count},
                    share_of(&cover->rows, answer->bound),
                    .estimate = share_of(&cover->rows, answer->worth)};
    if (!cover->has_answer || shown.estimate > cover->best->estimate)
        gwi_show_progress(cover->planner, &shown);
}

/* Money is left because every row is met, so the fine samples between them are added as rows. */
static void spend_the_rest(partial_cover *cover, sets_request request, sets_answer *answer)
{
    lazy_rows *lazy = gwi_lazy_rows(cover->planner, 0);
    const int_list *sets = &cover->latest.sets;
    request.improved = NULL;
    while (lazy && has_money_left(cover->planner, sets) &&
           gwi_add_missed_rows(lazy, &cover->rows.sets, sets->items, (int)sets->count, 1) &&
           search(cover, request, 0, answer))
        cover->rows.is_finest = true;
}

static bool search_within_budget(partial_cover *cover, int64_t effort)
{
    planner *planner = cover->planner;
    sets_request request = {MOST_WORTH, budget_in_units(planner), .improved = show_worth};
    sets_answer answer;
    if (!search(cover, request, effort, &answer))
        return false;
    if (has_money_left(planner, &cover->latest.sets) && answer.worth >= cover->rows.reachable)
        spend_the_rest(cover, request, &answer);
    cover->latest.estimate = gwi_covered_by(planner, &cover->latest.sets);
    if (!cover->has_answer || cover->latest.estimate > cover->best->estimate)
        keep_latest(cover);
    if (takes_new_bound(cover)) {
        cover->best->optimal = answer.worth >= answer.bound;
        cover->best->bound = MIN(share_of(&cover->rows, answer.bound), 1);
    }
    gwi_show_progress(planner, cover->best);
    return !cover->best->optimal;
}

bool gwi_spend_budget(planner *planner, choice *choice)
{
    partial_cover cover = {planner, .best = choice};
    if (!has_money_left(planner, &(int_list){0})) {
        *choice = (struct choice){.optimal = true};
        return true;
    }
    gwi_set_choice(planner, &cover.latest, choice->sets.items, choice->sets.count);
    cover.has_answer =
        choice->sets.count && gwi_cost_in_units(planner, &choice->sets) <= budget_in_units(planner);
    choice->estimate = cover.has_answer ? gwi_covered_by(planner, &choice->sets) : 0;
    return run_rounds(&cover, search_within_budget);
}

/* ---- A share ---- */

static int64_t worth_of_share(const weighted_rows *rows, double share)
{
    return MAX(round_up(share * (double)rows->total) - rows->given, 0);
}

/* Measures the latest choice, and keeps it if it does the job for less. */
static void judge_share(partial_cover *cover)
{
    planner *planner = cover->planner;
    int64_t cost = gwi_cost_in_units(planner, &cover->latest.sets);
    cover->latest.estimate = gwi_covered_by(planner, &cover->latest.sets);
    if (cover->latest.estimate >= planner->options->share &&
        (!cover->has_answer || cost < gwi_cost_in_units(planner, &cover->best->sets)))
        keep_latest(cover);
}

static bool is_cheaper_but_short(const partial_cover *cover)
{
    planner *planner = cover->planner;
    return cover->latest.estimate < planner->options->share &&
           (!cover->has_answer || gwi_cost_in_units(planner, &cover->latest.sets) <
                                      gwi_cost_in_units(planner, &cover->best->sets));
}

/* Adds devices greedily, asking the samples for the share plus what they overstated. */
static bool make_up_share(partial_cover *cover, sets_answer *answer)
{
    const weighted_rows *rows = &cover->rows;
    for (int doublings = 0; is_cheaper_but_short(cover); doublings++) {
        double overstated = share_of(rows, answer->worth) - cover->latest.estimate;
        double asked = cover->planner->options->share + overstated + MARGIN * (1 << doublings);
        sets_request request = {CHEAPEST_SHARE, worth_of_share(rows, asked)};
        if (request.amount > rows->reachable || !search(cover, request, 0, answer))
            return false;
        judge_share(cover);
    }
    return true;
}

static void settle_bound(partial_cover *cover, int64_t bound)
{
    choice *best = cover->best;
    double cost = cost_of_units(cover->planner, gwi_cost_in_units(cover->planner, &best->sets));
    if (takes_new_bound(cover))
        best->bound = cost_of_units(cover->planner, bound);
    if (!cover->has_answer)
        return;
    best->bound = MIN(best->bound, cost);
    best->optimal = best->bound == cost;
    gwi_show_progress(cover->planner, best);
}

/*
 * Finds the cheapest choice for the share of the samples, and with it the bound. The rest of the
 * effort goes to covering the most for less, or for as much if that choice falls short on the plan.
 */
static bool try_share(partial_cover *cover, int64_t effort)
{
    planner *planner = cover->planner;
    sets_request request = {CHEAPEST_SHARE, worth_of_share(&cover->rows, planner->options->share)};
    sets_answer answer;
    if (request.amount > cover->rows.reachable || !search(cover, request, effort / 2, &answer))
        return false;
    int64_t bound = answer.bound;
    judge_share(cover);
    int64_t budget = answer.cost - !is_cheaper_but_short(cover);
    if (effort && budget >= bound && gwi_may_search(planner->run)) {
        if (!search(cover, (sets_request){MOST_WORTH, budget}, effort / 2, &answer))
            return false;
        judge_share(cover);
    }
    bool made_up = make_up_share(cover, &answer);
    settle_bound(cover, bound);
    return made_up && !cover->best->optimal;
}

/* A greedy answer comes first, to be shown. */
static bool search_for_share(partial_cover *cover, int64_t effort)
{
    if (!cover->has_answer && !(try_share(cover, 0) && gwi_may_search(cover->planner->run)))
        return false;
    return try_share(cover, effort);
}

bool gwi_cover_share(planner *planner, choice *choice)
{
    partial_cover cover = {planner, .best = choice};
    double share = planner->options->share;
    gwi_set_choice(planner, &cover.latest, choice->sets.items, choice->sets.count);
    judge_share(&cover);
    if (share < 1 - SLIVERS && !run_rounds(&cover, search_for_share))
        return false;
    if (cover.has_answer && share < 1 - SLIVERS)
        return true;
    /* The share is about all that can be covered, or more, and only a full cover can tell. */
    double bound = choice->bound;
    if (!gwi_cover_all(planner, choice))
        return false;
    choice->estimate = gwi_covered_by(planner, &choice->sets);
    if (choice->estimate > share + SLIVERS) {
        choice->optimal &= bound >= choice->bound;
        choice->bound = MIN(bound, choice->bound);
    }
    return choice->estimate >= share - SLIVERS || gwi_fail(planner->run, GW_SHARE_UNMET);
}
