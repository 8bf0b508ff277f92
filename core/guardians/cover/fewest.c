/* GW_FEWEST: the lightest placement that defends every target. */
#include "guardians/cover/goals.h"
#include "guardians/cover/moves.h"

static bool complete(cover *cover)
{
    return gwi_defend_in_order(cover) && gwi_lift_redundant(cover);
}

static bool start(cover *cover)
{
    return gwi_place_what_fits(cover, cover->task->problem->start) && complete(cover) &&
           gwi_try_lattices(cover, &cover->defence, complete);
}

static int64_t count_bound(cover *cover)
{
    int64_t area = cover->defence.area, targets = gwi_set_size(&cover->frame, cover->targets);
    return cover->settled + (cover->weights ? 0 : (targets + area - 1) / area);
}

static void cheapen_tile(tile *tile, void *improver)
{
    moves moves;
    gwi_moves_begin(&moves, tile);
    gwi_weigh_for_cost(&moves, improver);
    gwi_moves_commit(&moves);
}

static bool has_gap(tile *tile)
{
    const mask *undefended = gwi_tile_load(tile, tile->cover->defenders.none, sizeof(mask));
    unsigned gaps = 0;
    for (size_t i = 0; i < frame_blocks(&tile->frame); i++)
        gaps |= undefended[i] & tile->targets[i];
    return gaps;
}

static void repair_tile(tile *tile, void *improver)
{
    if (!has_gap(tile))
        return;
    moves moves;
    gwi_moves_begin(&moves, tile);
    gwi_weigh_for_demand(&moves, improver, INT64_MAX);
    gwi_moves_commit(&moves);
}

/* With walls, the first steps of a visit also pay for making its windows, so there are more. */
static const local_search open_search = {cheapen_tile, COVER_SCRATCH, 24, 2, 200, 8},
                          walled_search = {cheapen_tile, COVER_SCRATCH, 12, 12, 200, 8},
                          repair_search = {repair_tile, COVER_SCRATCH, 4, 8, 200, 8};

static int any_undefended(cover *cover)
{
    int64_t skipped = (int64_t)(random_next(&cover->random) % (uint64_t)cover->unmet);
    cursor at = {0};
    while (next_in_set(&cover->frame, cover->targets, &at) &&
           (!has_cell(cover->defenders.none, at.cell) || skipped--))
        at.rest &= cover->defenders.none[at.block];
    return at.cell;
}

/* Searches for a valid placement. In turns with that, it tries to prove that none exists. */
static bool repair(improver *improver, cover *cover)
{
    gwi_run *run = cover->run;
    if (!gwi_improver_begin(improver, cover, &repair_search))
        return false;
    int64_t first = run->work, proving = 0;
    for (int turn = 0; !is_valid(cover) && gwi_may_search(run); turn++) {
        gwi_improver_pass(improver);
        int64_t before = run->work, searching = before - first - proving;
        if (!is_valid(cover) && proving <= searching)
            gwi_solve_around(cover, any_undefended(cover), 1 << turn % 7,
                             WORK_PER_EFFORT + searching / 4);
        proving += run->work - before;
    }
    return is_valid(cover) ? gwi_lift_redundant(cover)
                           : gwi_fail_at(cover, GW_NONE_FOUND, any_undefended(cover));
}

static bool begin_search(improver *improver, cover *cover)
{
    bool open = cover->defence.rule.walls == GW_IGNORE;
    return (is_valid(cover) || repair(improver, cover)) &&
           gwi_improver_begin(improver, cover, open ? &open_search : &walled_search);
}

static bool begin_dual(dual *dual, cover *cover)
{
    /* Lowering a weight keeps the bound true. A cap near those in use leaves more digits for them.
     */
    int64_t heaviest = gwi_largest_amount(cover, cover->sites, cover->weights);
    int64_t in_use = gwi_largest_amount(cover, cover->chosen, cover->weights);
    dual->heaviest = MIN(heaviest, 4 * in_use);
    return gwi_dual_begin(dual, cover, gwi_target_rows(cover));
}

const goal gwi_fewest_goal = {
    .per_weight = 1,
    .start = start,
    .count_bound = count_bound,
    .begin_search = begin_search,
    .begin_dual = begin_dual,
    .dual_pass = gwi_dual_pass,
    .finish = gwi_lift_redundant,
};
