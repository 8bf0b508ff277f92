/* The kernels' one body, which portable.c and vector.c each compile. See lanes.h. */
#include "guardians/windows/kernels.h"
#include "guardians/windows/lanes.h"

/* Records that some undefended cells of a block, at least one, are now defended. */
KERNEL void note_defended(coverage *coverage, int block, unsigned cells)
{
    coverage->unmet -= demand_of(coverage, block, cells);
    coverage->undefended[block] ^= (mask)cells;
    if (!coverage->undefended[block]) {
        int last = coverage->open_blocks[--coverage->open_count];
        coverage->open_blocks[coverage->position[block]] = last;
        coverage->position[last] = coverage->position[block];
    }
}

/* Adds the chosen cells' weights, times `sign`, to their owners' losses, an owner at a time. */
LANES void charge_owners(const coverage *coverage, int first, shorts chosen, int sign)
{
    shorts owners = *(shorts *)(coverage->owner + first);
    shorts weights = *(shorts *)(coverage->weight + first);
    for (unsigned rest = bits_of(chosen); rest;) {
        uint16_t owner = coverage->owner[first + lowest_bit(rest)];
        shorts owned = chosen & (shorts)(owners == owner);
        coverage->loss[owner] += sign * (int32_t)total_of(widened(weights & owned));
        rest &= ~bits_of(owned);
    }
}

TARGET static void add_guardian(coverage *coverage, window window, int id)
{
    longs alone = {0};
    for (int i = 0; i < window.count; i++) {
        int block = block_of(window, i);
        unsigned cells = piece_in(window, i, coverage->targets);
        for (int lane = 0, first = block * BLOCK_CELLS; lane < BLOCK_CELLS;
             lane += SHORTS, first += SHORTS) {
            shorts chosen = chosen_shorts(cells, lane),
                   *count = (shorts *)(coverage->count + first);
            shorts before = *count;
            alone +=
                widened(*(shorts *)(coverage->weight + first) & chosen & (shorts)(before == 0));
            charge_owners(coverage, first, chosen & (shorts)(before == 1), -1);
            *count = before - chosen;
            *(shorts *)(coverage->owner + first) ^= chosen & (uint16_t)id;
        }
        if (cells & coverage->undefended[block])
            note_defended(coverage, block, cells & coverage->undefended[block]);
    }
    coverage->loss[id] = (int32_t)total_of(alone);
}

TARGET static void remove_guardian(coverage *coverage, window window, int id)
{
    for (int i = 0; i < window.count; i++) {
        int block = block_of(window, i);
        unsigned cells = piece_in(window, i, coverage->targets), bare = 0;
        for (int lane = 0, first = block * BLOCK_CELLS; lane < BLOCK_CELLS;
             lane += SHORTS, first += SHORTS) {
            shorts chosen = chosen_shorts(cells, lane),
                   *count = (shorts *)(coverage->count + first);
            shorts after = *count + chosen;
            *count = after;
            *(shorts *)(coverage->owner + first) ^= chosen & (uint16_t)id;
            bare |= bits_of(chosen & (shorts)(after == 0)) << lane;
            charge_owners(coverage, first, chosen & (shorts)(after == 1), 1);
        }
        if (bare)
            note_undefended(coverage, block, bare);
    }
}

TARGET static void change_counts(uint16_t *counts, mask *zero, window window, int change)
{
    for (int i = 0; i < window.count; i++) {
        int block = block_of(window, i);
        unsigned cells = window.pieces[i].cells, none = 0;
        for (int lane = 0; lane < BLOCK_CELLS; lane += SHORTS) {
            shorts *count = (shorts *)(counts + block * BLOCK_CELLS + lane);
            shorts after = *count + (chosen_shorts(cells, lane) & (uint16_t)change);
            *count = after;
            none |= bits_of((shorts)(after == 0)) << lane;
        }
        zero[block] = (mask)((zero[block] & ~cells) | (none & cells));
    }
}

TARGET static unsigned counts_up_to(const uint16_t *block, uint16_t limit)
{
    unsigned cells = 0;
    for (int lane = 0; lane < BLOCK_CELLS; lane += SHORTS)
        cells |= bits_of((shorts)(*(const shorts *)(block + lane) <= limit)) << lane;
    return cells;
}

TARGET static void add_gain(uint16_t *gains, window window, uint16_t gain)
{
    gains += window.base * BLOCK_CELLS;
    for (const piece *at = window.pieces, *end = at + window.count; at < end; at++) {
        uint16_t *block = gains + (ptrdiff_t)at->offset * BLOCK_CELLS;
        unsigned cells = at->cells;
        for (int lane = 0; lane < BLOCK_CELLS; lane += SHORTS)
            *(shorts *)(block + lane) += chosen_shorts(cells, lane) & gain;
    }
}

LANES shorts gains_among(const uint16_t *gains, window window, int piece, const mask *among,
                         int lane)
{
    return *(const shorts *)(gains + block_of(window, piece) * BLOCK_CELLS + lane) &
           chosen_shorts(piece_in(window, piece, among), lane);
}

TARGET static int greatest_gains(const uint16_t *gains, window window, const mask *among,
                                 int *cells)
{
    shorts largest = {0};
    for (int i = 0; i < window.count; i++)
        for (int lane = 0; lane < BLOCK_CELLS; lane += SHORTS)
            largest = larger(largest, gains_among(gains, window, i, among, lane));
    uint16_t greatest = 0;
    for (int lane = 0; lane < SHORTS; lane++)
        greatest = MAX(greatest, largest[lane]);
    int count = 0;
    for (int i = 0; i < window.count && greatest; i++) {
        unsigned found = 0;
        for (int lane = 0; lane < BLOCK_CELLS; lane += SHORTS)
            found |= bits_of((shorts)(gains_among(gains, window, i, among, lane) == greatest))
                     << lane;
        for (; found; found &= found - 1)
            cells[count++] = block_of(window, i) * BLOCK_CELLS + lowest_bit(found);
    }
    return count;
}

TARGET static int32_t least_loss(const int32_t *losses, const int32_t *ranks, int count)
{
    int32_t loss = INT32_MAX, rank = INT32_MAX;
    for (int i = 0; i < count; i++)
        loss = MIN(loss, losses[i]);
    for (int i = 0; i < count; i++) {
        int32_t own = ranks[i] | (losses[i] == loss ? 0 : INT32_MAX);
        rank = MIN(rank, own);
    }
    return rank;
}

TARGET static uint32_t sum(const uint32_t *plane, window window)
{
    longs total = {0};
    for (int i = 0; i < window.count; i++) {
        const uint32_t *block = plane + block_of(window, i) * BLOCK_CELLS;
        for (int lane = 0; lane < BLOCK_CELLS; lane += LONGS)
            total += *(const longs *)(block + lane) & chosen_longs(window.pieces[i].cells, lane);
    }
    return total_of(total);
}

TARGET static void spread(uint32_t *plane, window window, uint32_t amount)
{
    for (int i = 0; i < window.count; i++) {
        uint32_t *block = plane + block_of(window, i) * BLOCK_CELLS;
        unsigned cells = window.pieces[i].cells;
        for (int lane = 0; lane < BLOCK_CELLS; lane += LONGS)
            *(longs *)(block + lane) += chosen_longs(cells, lane) & amount;
    }
}

TARGET static int32_t least(const int32_t *plane, window window)
{
    signed_longs smallest = (signed_longs){0} + INT32_MAX;
    for (int i = 0; i < window.count; i++) {
        const int32_t *block = plane + block_of(window, i) * BLOCK_CELLS;
        for (int lane = 0; lane < BLOCK_CELLS; lane += LONGS) {
            signed_longs values = *(const signed_longs *)(block + lane);
            smallest ^= (smallest ^ values) & (values < smallest) &
                        (signed_longs)chosen_longs(window.pieces[i].cells, lane);
        }
    }
    int32_t found = INT32_MAX;
    for (int lane = 0; lane < LONGS; lane++)
        found = MIN(found, smallest[lane]);
    return found;
}

KERNEL void move_block_of_shares(const columns *columns, int first)
{
    float *restrict share = columns->share + first;
    const float *restrict anchor = columns->anchor + first;
    const float *restrict step = columns->step + first, *restrict cost = columns->cost + first;
    uint32_t *restrict load = columns->load + first, *restrict out = columns->reflected + first;
    float unit = columns->load_unit, blend = columns->blend;
    for (int i = 0; i < BLOCK_CELLS; i++) {
        float moved = share[i] + step[i] * ((float)(int32_t)load[i] * unit - cost[i]);
        moved = MAX(moved, 0.0F);
        moved = MIN(moved, 1.0F);
        float reflected = 2 * moved - share[i];
        out[i] = (uint32_t)(int32_t)(reflected * (float)SHARE_UNIT);
        share[i] = anchor[i] + blend * (reflected - anchor[i]);
        load[i] = 0;
    }
}

TARGET static void move_shares(const columns *columns, const int *blocks, int count)
{
    for (int i = 0; i < count; i++)
        move_block_of_shares(columns, blocks[i] * BLOCK_CELLS);
}

#define KERNELS                                                                                    \
    {                                                                                              \
        add_guardian, remove_guardian, change_counts, counts_up_to, add_gain, greatest_gains,      \
            least_loss, sum, spread, least, move_shares                                            \
    }
