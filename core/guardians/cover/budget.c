/* GW_COVER: the most demand that a budget of guardians can defend. */
#include "guardians/cover/goals.h"

/* A full cover is sought if the greedy leaves at most one part in so many of the demand. */
enum { NEARLY_FULL = 5 };

/* Where a hurry ends the pass over the targets, the free sites are far fewer, and so go next. */
static bool spend_in_order(cover *cover)
{
    return gwi_defend_in_order(cover, cover->sites) &&
           (!is_hurried(cover) || !is_spread_out(cover) ||
            gwi_place_what_fits(cover, cover->cells));
}

/* Afterwards every guardian adds something, and budget is left only if no other would. */
static bool use_budget(cover *cover)
{
    for (int64_t lifted = -1; spend_in_order(cover) && cover->placed != lifted;) {
        if (!gwi_lift_redundant(cover) || !cover->unmet || !spare_budget(cover))
            break;
        lifted = cover->placed;
    }
    return cover->run->status == GW_OK;
}

static bool start(cover *cover)
{
    return gwi_place_what_fits(cover, cover->task->problem->start) &&
           gwi_spend_greedily(cover, cover->sites) && use_budget(cover);
}

/*
 * Guardians defend at most as many targets as their windows have cells, and each at most as much
 * demand as is in range of the best cell.
 */
static int64_t count_bound(cover *cover)
{
    int64_t demand = gwi_set_total(cover, cover->targets, cover->demand);
    int64_t most = gwi_total_of_largest(cover, cover->targets, cover->demand,
                                        cover->budget * cover->defence.area);
    int64_t each = cover->unmet && most ? gwi_most_in_range(cover) : -1;
    if (each > 0 && cover->budget <= most / each)
        most = cover->budget * each;
    return cover->settled + demand - most;
}

/* A typical loss is one row of a window, which is what moving a guardian by a cell changes. */
static float typical_loss(const cover *cover, int64_t demand)
{
    double mean_demand = (double)demand / (double)gwi_set_size(&cover->frame, cover->targets);
    int64_t defended = (int64_t)((double)(demand - cover->unmet) / mean_demand);
    return (float)(mean_demand * (double)square_root(1 + defended / (cover->placed + 1)));
}

/*
 * The search for a budget hardly moves guardians between tiles, and tries no lattice. So a budget
 * that may be enough for every target is first tried as GW_FEWEST. Of a cover that is still too
 * large, the most useful guardians are kept.
 */
static bool try_full_cover(improver *improver, cover *cover)
{
    const goal *own = cover->goal;
    int64_t budget = cover->budget;
    placement greedy, full;
    cover->on_trial = true;
    cover->goal = &gwi_fewest_goal;
    cover->demand = NULL;
    cover->budget = NO_BUDGET;
    if (!gwi_set_aside(cover, &greedy) || !gwi_try_full_cover(improver, cover, budget))
        return false;
    cover->on_trial = false;
    cover->goal = own;
    cover->demand = cover->task->problem->demand;
    cover->budget = budget;
    cover->hurry_after = cover->run->work + UNHURRIED_WORK;
    if (spare_budget(cover) < 0) {
        if (!gwi_set_aside(cover, &full) || !gwi_spend_greedily(cover, full.chosen))
            return false;
        gwi_free_placement(&full);
    }
    return use_budget(cover) && gwi_keep_better(cover, &greedy);
}

static bool begin_search(improver *improver, cover *cover)
{
    static const local_search search = {gwi_anneal_tile, COVER_SCRATCH, 8, 8, 1000, 20, 0.2F,
                                        0.025F};
    int64_t demand = gwi_set_total(cover, cover->targets, cover->demand);
    bool may_suffice = cover->bound == cover->settled &&
                       (cover->unmet <= demand / NEARLY_FULL || spare_budget(cover));
    if (may_suffice && !try_full_cover(improver, cover))
        return false;
    improver->typical_loss = typical_loss(cover, demand);
    return gwi_improver_begin(improver, cover, &search);
}

/* Scales demand so that `unit`, the limit on a site's load, stands for `worth` of it. */
static void set_worth(dual *dual, double worth)
{
    const cover *cover = dual->cover;
    int64_t heaviest = gwi_largest_amount(cover, cover->targets, cover->demand);
    dual->worth = MAX(worth, 0.5);
    dual->heaviest = MIN(heaviest, (int64_t)dual->worth + 1);
    dual->scale = MAX((int64_t)(dual->unit * (double)dual->heaviest / dual->worth), 1);
}

static bool begin_dual(dual *dual, cover *cover)
{
    if (!gwi_dual_begin(dual, cover, gwi_target_rows(cover)))
        return false;
    int64_t defended = gwi_set_total(cover, cover->targets, cover->demand) - cover->unmet;
    set_worth(dual, 0.7 * (double)defended / (double)(cover->placed + 1));
    dual->worth_step = 1.2;
    return true;
}

/* Seeks the worth at which the shares add up to the budget. The step halves when it reverses. */
static void adjust_worth(dual *dual)
{
    bool rise = dual->shares / WHOLE_SHARE >= dual->cover->budget;
    double step = dual->worth_step, size = step > 1 ? step : 1 / step;
    size = rise == (step > 1) ? 1 + (size - 1) * 1.2 : 1 + (size - 1) / 2;
    size = MIN(MAX(size, 1.002), 1.5);
    dual->worth_step = rise ? size : 1 / size;
    set_worth(dual, MIN(dual->worth * dual->worth_step, 1e13));
}

static void dual_pass(dual *dual)
{
    if (dual->has_shares)
        adjust_worth(dual);
    dual->total = -dual->cover->budget * dual->unit;
    gwi_dual_pass(dual);
}

const goal gwi_budget_goal = {
    .per_unmet = 1,
    .start = start,
    .count_bound = count_bound,
    .begin_search = begin_search,
    .begin_dual = begin_dual,
    .dual_pass = dual_pass,
    .finish = use_budget,
};
