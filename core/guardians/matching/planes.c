/* Converts between the labels' words and planes of bits. */
#include "guardians/matching/planes.h"

#include "base/numbers.h"

#include <string.h>

/* A band has more rows than the hardware prefetcher can track, so the code prefetches them. */
enum { WORK_PER_BLOCK = 32, PREFETCH_DISTANCE = 4 };

/* Finds the labels of a band's rows, and returns how many rows it has. */
static inline int find_rows(const planes *planes, int band, lanes *rows[BLOCK_ROWS])
{
    const graph *graph = planes->graph;
    int top = band * BLOCK_ROWS, count = MIN(BLOCK_ROWS, graph->pairing->open->height - top);
    for (int row = top; row < top + count; row++)
        rows[row - top] =
            (lanes *)(planes->labels + vertex_at(graph, row, first_white(graph, row)));
    return count;
}

KERNEL void read_band(const planes *planes, int band)
{
    lanes *rows[BLOCK_ROWS];
    int row_count = find_rows(planes, band, rows);
    for (ptrdiff_t i = 0, block = first_block(planes, band); i < planes->pitch - 1; i++, block++) {
        lanes low = {0}, high = {0}, unmatched = {0}, dead = ~low;
        for (int row = row_count - 1; row >= 0; row--) {
            __builtin_prefetch(&rows[row][i + PREFETCH_DISTANCE]);
            lanes word = rows[row][i];
            low = low << 1 | (word & 1);
            high = high << 1 | (word & 2) >> 1;
            unmatched = unmatched << 1 | (word - 1) >> 31;
            dead = dead << 1 | word >> DEAD_BIT;
        }
        digit_plane(planes, WAY_LOW)[block] = low;
        digit_plane(planes, WAY_HIGH)[block] = high;
        planes->dead[block] = dead;
        planes->unseen[block] = ~(dead | unmatched);
        planes->frontier[0][block] = unmatched;
        for (int level = 1; level < LEVELS_AT_ONCE; level++)
            planes->frontier[level][block] = (lanes){0};
        planes->barred[block] = false;
    }
}

/* Sets `bytes[r]` to eight digits of the rows r, r + 8, r + 16 and r + 24, a byte for each. */
KERNEL void transpose_digits(const planes *planes, ptrdiff_t block, int first, lanes bytes[8])
{
    static const uint32_t masks[] = {[1] = 0x55555555, [2] = 0x33333333, [4] = 0x0f0f0f0f};
    for (int i = 0; i < 8; i++)
        bytes[i] =
            first + i < planes->digit_count ? digit_plane(planes, first + i)[block] : (lanes){0};
#pragma GCC unroll 3
    for (int gap = 1; gap < 8; gap *= 2) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            if (i & gap)
                continue;
            lanes swapped = (bytes[i] >> gap ^ bytes[i + gap]) & masks[gap];
            bytes[i + gap] ^= swapped;
            bytes[i] ^= swapped << gap;
        }
    }
}

KERNEL void write_band(const planes *planes, int band)
{
    lanes *rows[BLOCK_ROWS];
    int row_count = find_rows(planes, band, rows);
    for (ptrdiff_t i = 0, block = first_block(planes, band); i < planes->pitch - 1; i++, block++) {
        lanes dead = planes->dead[block] | planes->unseen[block], words[BLOCK_ROWS], bytes[8];
#pragma GCC unroll 32
        for (int row = 0; row < BLOCK_ROWS; row++)
            words[row] = (dead >> row & 1) << DEAD_BIT;
        for (int first = 0; first < planes->digit_count; first += 8) {
            transpose_digits(planes, block, first, bytes);
#pragma GCC unroll 32
            for (int row = 0; row < BLOCK_ROWS; row++)
                words[row] |= (bytes[row % 8] >> row / 8 * 8 & 255) << first;
        }
        for (int row = 0; row < row_count; row++) {
            __builtin_prefetch(&rows[row][i + PREFETCH_DISTANCE], 1);
            rows[row][i] = words[row];
        }
    }
}

static bool pay_for_band(const planes *planes)
{
    return gwi_tick(planes->graph->run, (size_t)planes->pitch * WORK_PER_BLOCK);
}

VECTOR_TARGET static void read_band_with_vectors(const planes *planes, int band)
{
    read_band(planes, band);
}

void gwi_read_labels(planes *planes)
{
    for (int band = 0; band < planes->bands && pay_for_band(planes); band++)
        planes->vectors ? read_band_with_vectors(planes, band) : read_band(planes, band);
    planes->digit_count = WAY_HIGH + 1;
}

VECTOR_TARGET static void write_band_with_vectors(const planes *planes, int band)
{
    write_band(planes, band);
}

void gwi_write_labels(const planes *planes)
{
    for (int band = 0; band < planes->bands && pay_for_band(planes); band++)
        planes->vectors ? write_band_with_vectors(planes, band) : write_band(planes, band);
}

static planes planes_for(const graph *graph)
{
    int bands = (graph->pairing->open->height + BLOCK_ROWS - 1) / BLOCK_ROWS;
    ptrdiff_t pitch = graph->step[FACING_DOWN] / LANES + 1;
    return (planes){graph, .bands = bands, .pitch = pitch,
                    .blocks = (size_t)((bands + 2) * pitch + 2)};
}

static int most_digits(const graph *graph)
{
    return highest_bit(graph->size * LABEL_UNIT) + 1;
}

size_t gwi_planes_bytes(const graph *graph)
{
    size_t plane_count = LEVELS_AT_ONCE + 2 + (size_t)most_digits(graph);
    size_t block_bytes = plane_count * sizeof(lanes) + 2 * sizeof(uint32_t) + 1;
    return planes_for(graph).blocks * block_bytes + sizeof(lanes); /* with room to align them */
}

planes gwi_planes_in(void *memory, const graph *graph, uint32_t *labels, bool vectors)
{
    planes made = planes_for(graph);
    made.labels = labels;
    made.vectors = vectors;
    lanes *next = (lanes *)((char *)memory + -(uintptr_t)memory % sizeof(lanes));
    for (int level = 0; level < LEVELS_AT_ONCE; level++, next += made.blocks)
        made.frontier[level] = memset(next, 0, made.blocks * sizeof(lanes));
    made.dead = next;
    made.unseen = made.dead + made.blocks;
    made.digits = made.unseen + made.blocks;
    made.queue[0] = (uint32_t *)digit_plane(&made, most_digits(graph));
    made.queue[1] = made.queue[0] + made.blocks;
    made.barred = memset(made.queue[1] + made.blocks, true, made.blocks);
    return made;
}
