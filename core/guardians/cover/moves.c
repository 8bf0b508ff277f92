/* The state that the searches for a cover share, and the changes that they make to it. */
#include "guardians/cover/moves.h"

#include <string.h>

static int64_t cost_of(const moves *moves, int site)
{
    return site_weight(moves->tile->cover, &moves->tile->frame, site);
}

static void change_rivals(moves *moves, int site, int change)
{
    if (moves->rivals.count)
        moves->kernels->change_counts(moves->rivals.count, moves->rivals.none,
                                      window_of(&moves->tile->of_rival, site), change);
}

int gwi_add_guardian(moves *moves, int site)
{
    assert(has_cell(moves->sites, site) && !has_cell(moves->chosen, site));
    int id = moves->spare_count ? moves->spare_ids[--moves->spare_count] : moves->id_count++;
    window window = window_of(&moves->tile->of_site, site);
    moves->kernels->add_guardian(&moves->coverage, window, id);
    change_rivals(moves, site, 1);
    add_cell(moves->chosen, site);
    moves->site[id] = site;
    assert(moves->step < INT32_MAX / MOST_IDS);
    moves->rank[id] = moves->step * MOST_IDS + id;
    moves->cost += cost_of(moves, site);
    moves->placed++;
    moves->tile->run->work += 3 * window.count + 4;
    return id;
}

void gwi_remove_guardian(moves *moves, int id)
{
    int site = moves->site[id];
    window window = window_of(&moves->tile->of_site, site);
    moves->kernels->remove_guardian(&moves->coverage, window, id);
    change_rivals(moves, site, -1);
    drop_cell(moves->chosen, site);
    moves->site[id] = NO_SITE;
    moves->coverage.loss[id] = INT32_MAX;
    moves->spare_ids[moves->spare_count++] = id;
    moves->cost -= cost_of(moves, site);
    moves->placed--;
    moves->last_removed = site;
    moves->tile->run->work += 3 * window.count + 4;
}

void gwi_make_room(moves *moves, int target)
{
    int count = 0;
    window window = window_of(&moves->tile->of_target, target);
    for (cursor at = {0}; next_in_window(window, moves->sites, &at);)
        moves->cells[count++] = at.cell;
    moves->tile->run->work += count / 2;
    if (!count)
        return;
    int site = moves->cells[random_between(&moves->tile->random, 0, count - 1)];
    for (int trial = 0; trial < 3; trial++) {
        int other = moves->cells[random_between(&moves->tile->random, 0, count - 1)];
        site = moves->rivals.count[other] < moves->rivals.count[site] ? other : site;
    }
    while (moves->rivals.count[site]) {
        int rival = first_in_window(window_of(&moves->tile->of_rival, site), moves->chosen), id = 0;
        while (moves->site[id] != rival)
            id++;
        moves->tile->run->work += id / 4;
        gwi_remove_guardian(moves, id);
    }
}

void gwi_note_if_best(moves *moves)
{
    int64_t unmet = moves->coverage.unmet;
    if (unmet > moves->best_unmet || (unmet == moves->best_unmet && moves->cost > moves->best_cost))
        return;
    size_t blocks = frame_blocks(&moves->tile->frame);
    moves->best_unmet = unmet;
    moves->best_cost = moves->cost;
    memcpy(moves->best, moves->chosen, blocks * sizeof(mask));
    moves->tile->run->work += (int64_t)blocks / 64;
}

int gwi_random_undefended(moves *moves)
{
    const coverage *coverage = &moves->coverage;
    int block =
        coverage->open_blocks[random_between(&moves->tile->random, 0, coverage->open_count - 1)];
    return random_cell(block, coverage->undefended[block], random_next(&moves->tile->random));
}

/* The guardians of the core, or if they are too many, MOST_MOVED consecutive ones. */
static mask *choose_movable(tile *tile)
{
    mask *movable = gwi_tile_core(tile, gwi_tile_load(tile, tile->cover->chosen, sizeof(mask)));
    int count = (int)gwi_set_size(&tile->frame, movable), passed = 0;
    if (count <= MOST_MOVED)
        return movable;
    int first = random_between(&tile->random, 0, count - 1);
    for (cursor at = {0}; next_in_set(&tile->frame, movable, &at);)
        if ((passed++ + first) % count >= MOST_MOVED)
            drop_cell(movable, at.cell);
    return movable;
}

static void allocate(moves *moves)
{
    tile *tile = moves->tile;
    coverage *coverage = &moves->coverage;
    size_t blocks = frame_blocks(&tile->frame), cells = frame_cells(&tile->frame);
    coverage->undefended = gwi_tile_take(tile, blocks, sizeof(mask));
    coverage->owner = gwi_tile_take(tile, cells, sizeof(uint16_t));
    coverage->loss = gwi_tile_take(tile, MOST_IDS, sizeof(int32_t));
    coverage->open_blocks = gwi_tile_take(tile, blocks, sizeof(int));
    coverage->position = gwi_tile_take(tile, blocks, sizeof(int));
    moves->chosen = gwi_tile_take(tile, blocks, sizeof(mask));
    moves->best = gwi_tile_take(tile, blocks, sizeof(mask));
    moves->site = gwi_tile_take(tile, MOST_IDS, sizeof(int));
    moves->rank = gwi_tile_take(tile, MOST_IDS, sizeof(int32_t));
    moves->spare_ids = gwi_tile_take(tile, MOST_IDS, sizeof(int));
    moves->gain = gwi_tile_take(tile, cells, sizeof(uint16_t));
    moves->allowed = gwi_tile_take(tile, blocks, sizeof(mask));
    moves->cells = gwi_tile_take(tile, MIN(4 * (size_t)tile->of_site.most_pieces, blocks),
                                 sizeof(int[BLOCK_CELLS]));
    for (int id = 0; id < MOST_IDS; id++)
        coverage->loss[id] = INT32_MAX;
}

static void load_amounts(moves *moves)
{
    tile *tile = moves->tile;
    if (tile->cover->weights) {
        moves->site_cost = gwi_tile_take(tile, frame_cells(&tile->frame), sizeof(float));
        /* A free site counts as very cheap, so that ratios stay finite. */
        for (cursor at = {0}; next_in_set(&tile->frame, moves->sites, &at); tile->run->work += 2)
            moves->site_cost[at.cell] = (float)cost_of(moves, at.cell) + 0x1p-20F;
    }
    if (tile->cover->demand) {
        uint32_t *demand = gwi_tile_take(tile, frame_cells(&tile->frame), sizeof(uint32_t));
        for (cursor at = {0}; next_in_set(&tile->frame, moves->coverage.targets, &at);
             tile->run->work += 2)
            demand[at.cell] = (uint32_t)target_demand(tile->cover, &tile->frame, at.cell);
        moves->coverage.demand = demand;
    }
}

void gwi_moves_begin(moves *moves, tile *tile)
{
    const cover *cover = tile->cover;
    *moves = (struct moves){tile, cover->kernels, .last_removed = NO_SITE};
    moves->before = choose_movable(tile);
    moves->sites = gwi_tile_core(tile, tile->sites);
    reached defenders = gwi_tile_reached(tile, &cover->defenders);
    if (cover->clashes)
        moves->rivals = gwi_tile_reached(tile, &cover->rivals);
    for (cursor at = {0};
         next_in_set(&tile->frame, moves->before, &at) && gwi_tick(tile->run, 1);) {
        moves->kernels->change_counts(defenders.count, defenders.none,
                                      window_of(&tile->of_site, at.cell), -1);
        change_rivals(moves, at.cell, -1);
    }
    allocate(moves);
    moves->coverage.targets = defenders.none;
    moves->coverage.count = defenders.count;
    for (size_t i = 0; i < frame_blocks(&tile->frame); i++) {
        defenders.none[i] &= tile->targets[i];
        moves->sites[i] &= cover->clashes ? moves->rivals.none[i] : UINT16_MAX;
    }
    load_amounts(moves);
}

void gwi_moves_restore(moves *moves)
{
    const tile *tile = moves->tile;
    coverage *coverage = &moves->coverage;
    for (int block = 0; block < (int)frame_blocks(&tile->frame); block++)
        if (coverage->targets[block])
            note_undefended(coverage, block, coverage->targets[block]);
    tile->run->work += (int64_t)frame_blocks(&tile->frame);
    for (cursor at = {0}; next_in_set(&tile->frame, moves->before, &at) && gwi_tick(tile->run, 1);)
        gwi_add_guardian(moves, at.cell);
    moves->best_cost = moves->cost_before = moves->cost;
    moves->best_unmet = moves->unmet_before = coverage->unmet;
    gwi_note_if_best(moves);
}

void gwi_moves_commit(moves *moves)
{
    cover *cover = moves->tile->cover;
    if (moves->tile->run->status != GW_OK)
        return;
    int64_t unmet = moves->best_unmet - moves->unmet_before,
            weight = moves->best_cost - moves->cost_before;
    gwi_tile_commit(moves->tile, moves->before, moves->best);
    cover->unmet += unmet;
    cover->cost += cover->goal->per_unmet * unmet + cover->goal->per_weight * weight;
}
