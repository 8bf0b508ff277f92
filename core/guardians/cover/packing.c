/*
 * Local search for GW_MOST. A guardian is put on a random site, its rivals leave, and the sites
 * that they free are filled. Most such moves swap one for one. One that loses weight is taken only
 * rarely, as in simulated annealing.
 */
#include "guardians/cover/improver.h"

#include <string.h>

enum { MOST_RIVALS = 24, TRIES_PER_STEP = 8, TRIES_PER_TICK = 64 };

typedef struct packing {
    tile *tile;
    reached rivals;
    mask *sites, *chosen, *best;
    uint32_t *weights; /* by cell; NULL for 1 */
    int *blocks;       /* those that hold sites */
    int block_count;
    int64_t weight, best_weight;
} packing;

static int64_t weight_of(const packing *packing, int site)
{
    return packing->weights ? packing->weights[site] : 1;
}

/* `change` is 1 to place a guardian, and -1 to lift one. */
static void change(packing *packing, int site, int change)
{
    tile *tile = packing->tile;
    tile->cover->kernels->change_counts(packing->rivals.count, packing->rivals.none,
                                        window_of(&tile->of_rival, site), change);
    packing->chosen[site >> 4] ^= (mask)(1U << (site & 15));
    packing->weight += change * weight_of(packing, site);
    tile->run->work += 5;
}

/* A free site among a cell's rivals, or -1. */
static int free_site_near(packing *packing, int cell)
{
    window window = window_of(&packing->tile->of_rival, cell);
    for (int i = 0; i < window.count; i++) {
        int block = block_of(window, i);
        unsigned free = piece_in(window, i, packing->sites) & packing->rivals.none[block];
        if (free)
            return block * BLOCK_CELLS + lowest_bit(free);
    }
    return -1;
}

static void note_if_best(packing *packing)
{
    if (packing->weight < packing->best_weight)
        return;
    size_t blocks = frame_blocks(&packing->tile->frame);
    packing->best_weight = packing->weight;
    memcpy(packing->best, packing->chosen, blocks * sizeof(mask));
    packing->tile->run->work += (int64_t)blocks / 64;
}

/* Moves a guardian to a site unless its rivals outweigh it by more than the tolerance. */
static void try_site(packing *packing, int site, int64_t tolerance)
{
    int rivals[MOST_RIVALS], count = 0;
    int64_t loss = -weight_of(packing, site);
    window window = window_of(&packing->tile->of_rival, site);
    for (cursor at = {0};
         count < packing->rivals.count[site] && next_in_window(window, packing->chosen, &at);) {
        rivals[count++] = at.cell;
        loss += weight_of(packing, at.cell);
    }
    packing->tile->run->work += 6;
    if (loss > tolerance)
        return;
    if (loss > 0)
        note_if_best(packing);
    for (int i = 0; i < count; i++)
        change(packing, rivals[i], -1);
    change(packing, site, 1);
    for (int i = 0; i < count; i++)
        for (int free; (free = free_site_near(packing, rivals[i])) >= 0;)
            change(packing, free, 1);
}

static void make_tries(packing *packing, float temperature)
{
    const kernels *kernels = packing->tile->cover->kernels;
    for (int i = 0; i < TRIES_PER_TICK; i++) {
        uint64_t random = random_next(&packing->tile->random);
        int block = packing->blocks[(random >> 8 & 0xffff) * (uint64_t)packing->block_count >> 16];
        int64_t tolerance = tolerance_at(temperature, random);
        uint16_t most_rivals =
            (uint16_t)(packing->weights ? MOST_RIVALS : MIN(1 + tolerance, MOST_RIVALS));
        unsigned sites =
            packing->sites[block] & ~(unsigned)packing->chosen[block] &
            kernels->counts_up_to(packing->rivals.count + block * BLOCK_CELLS, most_rivals);
        if (sites)
            try_site(packing, random_cell(block, sites, random), tolerance);
    }
    packing->tile->run->work += 2 * TRIES_PER_TICK;
}

/* Keeps the sites that no guardian outside the core rules out. Returns the core's guardians. */
static mask *load(packing *packing)
{
    tile *tile = packing->tile;
    const frame *frame = &tile->frame;
    mask *before = gwi_tile_core(tile, gwi_tile_load(tile, tile->cover->chosen, sizeof(mask)));
    packing->rivals = gwi_tile_reached(tile, &tile->cover->rivals);
    packing->sites = gwi_tile_core(tile, tile->sites);
    packing->chosen = gwi_tile_core(tile, before);
    packing->best = gwi_tile_core(tile, before);
    packing->blocks = gwi_tile_take(tile, frame_blocks(frame), sizeof(int));
    if (tile->cover->weights)
        packing->weights = gwi_tile_take(tile, frame_cells(frame), sizeof(uint32_t));
    for (cursor at = {0}; next_in_set(frame, before, &at);)
        change(packing, at.cell, -1);
    for (int block = 0; block < (int)frame_blocks(frame); block++) {
        packing->sites[block] &= packing->rivals.none[block];
        if (packing->sites[block])
            packing->blocks[packing->block_count++] = block;
    }
    for (cursor at = {0}; packing->weights && next_in_set(frame, packing->sites, &at);
         tile->run->work++)
        packing->weights[at.cell] = (uint32_t)site_weight(tile->cover, frame, at.cell);
    packing->weight = 0;
    for (cursor at = {0}; next_in_set(frame, before, &at);)
        change(packing, at.cell, 1);
    return before;
}

void gwi_pack_tile(tile *tile, void *context)
{
    const improver *improver = context;
    packing packing = {tile};
    mask *before = load(&packing);
    int64_t weight = packing.best_weight = packing.weight,
            count = gwi_set_size(&tile->frame, before);
    float typical = (float)weight / (float)MAX(count, 1);
    cooling cooling =
        cooling_for(tile, improver, improver->steps * count * TRIES_PER_STEP / TRIES_PER_TICK + 1);
    while (packing.block_count && keeps_cooling(&cooling))
        make_tries(&packing, typical * cooling.temperature);
    note_if_best(&packing);
    gwi_tile_commit(tile, before, packing.best);
    tile->cover->cost += weight - packing.best_weight;
}
