/*
 * Global relabelling: a breadth-first search back from the unmatched white cells, a block of 256
 * at a time. Whatever it does not reach is dead. It queues the blocks that the frontier can reach
 * in four levels, advances them all four times, and then records what it found.
 */
#include "guardians/matching/planes.h"

#include <string.h>

enum { WORK_PER_BLOCK = 16 };

/* The block that lies so many lanes to the right of this one. */
#define SHIFTED(block, count) (*(const lanes *)((const uint32_t *)(block) + (count)))
#define CHOOSE(mask, set, clear) ((clear) ^ ((mask) & ((set) ^ (clear))))

typedef struct queue {
    uint32_t *first, *end;
} queue;

/*
 * Finds the frontier of a level in the queued blocks: the unseen cells whose mates lie beside the
 * frontier before it. A white cell's diagonal neighbours are in its own lane and in one beside it:
 * the next lane where the row's white cells are in odd columns, and else the lane before.
 */
KERNEL void advance(const planes *planes, queue queue, int level)
{
    const lanes *frontier = planes->frontier[(level + LEVELS_AT_ONCE - 1) % LEVELS_AT_ONCE];
    const lanes *low = digit_plane(planes, WAY_LOW), *high = digit_plane(planes, WAY_HIGH);
    lanes *next = planes->frontier[level], *unseen = planes->unseen;
    const ptrdiff_t pitch = planes->pitch, top_side = first_white(planes->graph, 0) ? 1 : -1;
    const uint32_t odd = (uint32_t)EVEN_BITS << (top_side < 0);
    for (const uint32_t *entry = queue.first; entry < queue.end; entry++) {
        size_t block = *entry;
        const lanes *here = frontier + block, *above = here - pitch, *below = here + pitch;
        lanes left = SHIFTED(here, -1), right = SHIFTED(here, 1), beside = CHOOSE(odd, left, right);
        lanes up = *here << 1 | *above >> 31, down = *here >> 1 | *below << 31;
        lanes up_beside = beside << 1 | SHIFTED(above, top_side) >> 31;
        lanes down_beside = beside >> 1 | SHIFTED(below, -top_side) << 31;
        lanes mate_above = up | up_beside | *here << 2 | *above >> 30;
        lanes mate_below = down | down_beside | *here >> 2 | *below << 30;
        lanes mate_on_left = left | CHOOSE(odd, up | down, up_beside | down_beside);
        lanes mate_on_right = right | CHOOSE(odd, up_beside | down_beside, up | down);
        lanes found =
            unseen[block] & CHOOSE(high[block], CHOOSE(low[block], mate_above, mate_on_left),
                                   CHOOSE(low[block], mate_on_right, mate_below));
        unseen[block] ^= found;
        next[block] = found;
    }
}

/* The rows that have a cell in one half of a block's lanes. */
static inline uint32_t rows_in_half(const lanes *block, int half)
{
    uint64_t pairs[2];
    memcpy(pairs, (const char *)block + (size_t)half * sizeof pairs, sizeof pairs);
    return (uint32_t)((pairs[0] | pairs[1]) >> 32 | pairs[0] | pairs[1]);
}

/* Adds the labels of the cells found in the last four levels, the first of which is at `depth`. */
KERNEL void record(planes *planes, queue queue, uint32_t depth)
{
    while (planes->digit_count < LOW_DIGITS || depth * LABEL_UNIT >> planes->digit_count)
        memset(digit_plane(planes, planes->digit_count++), 0, planes->blocks * sizeof(lanes));
    const struct planes at = *planes;
    for (const uint32_t *entry = queue.first; entry < queue.end; entry++) {
        size_t block = *entry;
        lanes odd = at.frontier[1][block] | at.frontier[3][block];
        lanes late = at.frontier[2][block] | at.frontier[3][block];
        lanes all = at.frontier[0][block] | odd | late;
        digit_plane(&at, LEVEL_LOW)[block] |= odd;
        digit_plane(&at, LEVEL_HIGH)[block] |= late;
        for (uint32_t digits = depth * LABEL_UNIT; digits; digits &= digits - 1)
            digit_plane(&at, lowest_bit(digits))[block] |= all;
        at.barred[block] =
            !(rows_in_half(&at.unseen[block], 0) | rows_in_half(&at.unseen[block], 1));
    }
}

static inline uint32_t *enqueue_if(uint32_t *end, uint8_t *barred, ptrdiff_t block, bool wanted)
{
    uint8_t was_barred = barred[block];
    barred[block] = was_barred | wanted;
    *end = (uint32_t)block;
    return end + (wanted > was_barred);
}

/* Four levels move at most 4 lanes or 8 rows. Returns the new end of the queue. */
KERNEL uint32_t *enqueue_around(uint32_t *end, const planes *planes, const lanes *frontier,
                                ptrdiff_t block)
{
    uint32_t left = rows_in_half(&frontier[block], 0), right = rows_in_half(&frontier[block], 1);
    if (!(left | right))
        return end;
    const uint32_t rows[3] = {left, left | right, right};
    const uint32_t near[3] = {0x000000ff, 0xffffffff, 0xff000000};
    for (int down = 0; down < 3; down++)
        for (int across = 0; across < 3; across++)
            end = enqueue_if(end, planes->barred, block + (down - 1) * planes->pitch + across - 1,
                             rows[across] & near[down]);
    return end;
}

KERNEL void search(planes *planes)
{
    const struct planes at = *planes;
    queue now = {at.queue[0], at.queue[0]};
    for (ptrdiff_t block = first_block(&at, 0); block < first_block(&at, at.bands) - 1; block++)
        now.end = enqueue_around(now.end, &at, at.frontier[0], block);
    for (uint32_t depth = 0; now.end > now.first; depth += LEVELS_AT_ONCE) {
        if (!gwi_tick(at.graph->run, (size_t)(now.end - now.first) * WORK_PER_BLOCK))
            return;
        for (int level = !depth; level < LEVELS_AT_ONCE; level++)
            advance(planes, now, level);
        record(planes, now, depth);
        uint32_t *other = at.queue[now.first == at.queue[0]];
        queue next = {other, other};
        for (const uint32_t *entry = now.first; entry < now.end; entry++)
            next.end = enqueue_around(next.end, &at, at.frontier[LEVELS_AT_ONCE - 1], *entry);
        now = next;
    }
}

VECTOR_TARGET static void search_with_vectors(planes *planes)
{
    search(planes);
}

size_t gwi_relabel(planes *planes)
{
    gwi_run *run = planes->graph->run;
    int64_t work_before = run->work;
    gwi_read_labels(planes);
    if (run->status == GW_OK)
        planes->vectors ? search_with_vectors(planes) : search(planes);
    gwi_write_labels(planes);
    return (size_t)(run->work - work_before);
}
