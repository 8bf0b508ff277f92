/* GW_FEWEST: the lightest placement that defends every target. */
#include "guardians/cover/goals.h"

/* A start is dense if it has so many guardians for each window's worth of targets. */
enum { DENSE_START = 16 };

/* A trial gets TRIAL_WORK, and more while TRIAL_PASSES like its last one would reach its aim. */
enum { TRIAL_WORK = 60 * WORK_PER_EFFORT, TRIAL_PASSES = 8 };

static bool complete(cover *cover)
{
    return gwi_defend_in_order(cover, cover->sites) && gwi_lift_redundant(cover);
}

/* A dense start only narrows the choice of sites, since weighing all of it would take long. */
static bool place_start(cover *cover, const gw_grid *start)
{
    int64_t windows = gwi_set_size(&cover->frame, cover->targets) / cover->window.cells + 1;
    if (!start || gw_grid_count(start) <= DENSE_START * windows)
        return gwi_place_what_fits(cover, start);
    mask *sites = gwi_set_of_grid(cover->run, &cover->frame, start);
    for (size_t i = 0; sites && i < frame_blocks(&cover->frame); i++)
        sites[i] &= cover->sites[i];
    bool placed = sites && gwi_defend_in_order(cover, sites);
    gwi_free(sites);
    return placed;
}

static bool start(cover *cover)
{
    return place_start(cover, cover->task->problem->start) && complete(cover) &&
           gwi_try_lattices(cover, &cover->defence, complete);
}

/* The lightest sites whose windows could hold as many cells as there are targets. */
static int64_t count_bound(cover *cover)
{
    int64_t area = cover->defence.area, targets = gwi_set_size(&cover->frame, cover->targets);
    int64_t unused = gwi_set_size(&cover->frame, cover->sites) - (targets + area - 1) / area;
    return cover->settled + gwi_set_total(cover, cover->sites, cover->weights) -
           gwi_total_of_largest(cover, cover->sites, cover->weights, unused);
}

/* With walls, the first steps of a visit also pay for making its windows, so there are more. */
static const local_search open_search = {gwi_cheapen_tile, COVER_SCRATCH, 24, 2, 200, 8},
                          walled_search = {gwi_cheapen_tile, COVER_SCRATCH, 12, 12, 200, 8},
                          repair_search = {gwi_repair_tile, COVER_SCRATCH, 4, 8, 200, 8};

static bool begin_cheapening(improver *improver, cover *cover)
{
    bool open = cover->defence.rule.walls == GW_IGNORE;
    return gwi_improver_begin(improver, cover, open ? &open_search : &walled_search);
}

/* Makes passes until one of the cover's totals is down to `wanted`, or falls too slowly. */
static void try_lowering(improver *improver, const _Atomic int64_t *total, int64_t wanted)
{
    gwi_run *run = improver->pool.cover->run;
    for (int64_t limit = run->work + TRIAL_WORK; *total > wanted && gwi_may_search(run);) {
        int64_t before = *total;
        gwi_improver_pass(improver);
        if (run->work > limit && (before - *total) * TRIAL_PASSES < *total - wanted)
            return;
    }
}

static void try_repair(improver *improver, cover *cover)
{
    if (!is_valid(cover) && gwi_may_search(cover->run) &&
        gwi_improver_begin(improver, cover, &repair_search))
        try_lowering(improver, &cover->unmet, 0);
}

bool gwi_try_full_cover(improver *improver, cover *cover, int64_t guardians)
{
    if (start(cover))
        try_repair(improver, cover);
    /* The search has not been seen to save more than about a third. */
    if (is_valid(cover) && cover->placed > guardians && 2 * cover->placed <= 3 * guardians &&
        gwi_may_search(cover->run) && begin_cheapening(improver, cover))
        try_lowering(improver, &cover->placed, guardians);
    return cover->run->status == GW_OK;
}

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

/*
 * Weights do not change what is valid, so the first valid placement comes from the very steps that
 * are taken without them. The one that was made with them is then repaired too, as it is lighter.
 */
static bool repair_with_weights(improver *improver, cover *cover)
{
    gwi_run *run = cover->run;
    int64_t before = run->work;
    placement other;
    cover->on_trial = true;
    cover->weights = NULL;
    if (!gwi_set_aside(cover, &other) || !start(cover))
        return false;
    /* As without weights, the first placement does not count against the effort. */
    run->work_limit += run->work_limit < INT64_MAX ? run->work - before : 0;
    if (!is_valid(cover) && !repair(improver, cover))
        return false;
    cover->weights = cover->task->weights;
    cover->on_trial = false;
    if (!gwi_recount(cover))
        return false;
    gwi_publish(cover, whole_board(cover));
    cover->on_trial = true;
    gwi_swap_placement(cover, &other);
    try_repair(improver, cover);
    cover->on_trial = false;
    return gwi_keep_better(cover, &other);
}

static bool begin_search(improver *improver, cover *cover)
{
    return (is_valid(cover) || (cover->weights ? repair_with_weights : repair)(improver, cover)) &&
           begin_cheapening(improver, cover);
}

static bool begin_dual(dual *dual, cover *cover)
{
    /* Capping the weights keeps the bound true, and leaves more bits for those that matter. */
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
