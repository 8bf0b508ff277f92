/* GW_COVER: the most demand that a budget of guardians can defend. */
#include "guardians/cover/goals.h"
#include "guardians/cover/moves.h"

/* A full cover is sought if the greedy leaves at most one part in so many of the demand. */
enum { NEARLY_FULL = 5 };

/* Afterwards every guardian adds something, and budget is left only if no other would. */
static bool use_budget(cover *cover)
{
    for (int64_t lifted = -1;
         gwi_defend_in_order(cover, cover->sites) && cover->placed != lifted;) {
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

/* The budget defends no more than its windows' worth of the best targets, or of the best window. */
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
static void measure_gaps(improver *improver)
{
    const cover *cover = improver->pool.cover;
    double mean_demand = (double)improver->demand / (double)improver->targets;
    int64_t gaps = (int64_t)((double)cover->unmet / mean_demand);
    int64_t row = square_root(1 + MAX(improver->targets - gaps, 0) / (cover->placed + 1));
    improver->few_gaps = gaps < 2 * cover->placed;
    improver->typical_loss = (float)(mean_demand * (double)row);
}

static void improve_tile(tile *tile, void *context)
{
    improver *improver = context;
    moves moves;
    gwi_moves_begin(&moves, tile);
    int64_t most = gwi_set_size(&tile->frame, moves.before) + MIN(tile->spare_budget, MOST_MOVED);
    /* Weighting closes the last gaps, but does not choose well which of many to leave. */
    if (!improver->few_gaps || random_next(&tile->random) & 1)
        gwi_anneal(&moves, improver, most);
    else
        gwi_weigh_for_demand(&moves, improver, most);
    gwi_moves_commit(&moves);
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
    cover->patience = cover->run->work + PATIENCE;
    if (spare_budget(cover) < 0) {
        if (!gwi_set_aside(cover, &full) || !gwi_spend_greedily(cover, full.chosen))
            return false;
        gwi_free_placement(&full);
    }
    return use_budget(cover) && gwi_keep_better(cover, &greedy);
}

static bool begin_search(improver *improver, cover *cover)
{
    static const local_search search = {improve_tile,
                                        COVER_SCRATCH,
                                        8,
                                        8,
                                        1000,
                                        20,
                                        .hot = 0.2F,
                                        .cold = 0.025F,
                                        .before_pass = measure_gaps};
    int64_t demand = gwi_set_total(cover, cover->targets, cover->demand);
    bool may_suffice = cover->bound == cover->settled &&
                       (cover->unmet <= demand / NEARLY_FULL || spare_budget(cover));
    return (!may_suffice || try_full_cover(improver, cover)) &&
           gwi_improver_begin(improver, cover, &search);
}

/* The dual's unit is one guardian's worth. */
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

/* At the right worth, the shares add up to the budget. The step halves when it reverses. */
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
