/* Totals of weights and demand, from which the simplest bounds follow. */
#include "guardians/cover/cover.h"

#include <stdlib.h>
#include <string.h>

int64_t gwi_set_total(const cover *cover, const mask *set, const uint32_t *amounts)
{
    if (!amounts)
        return gwi_set_size(&cover->frame, set);
    int64_t total = 0;
    for (cursor at = {0}; next_cell(cover, set, &at);)
        total += amount_at(amounts, cover, &cover->frame, at.cell);
    return total;
}

int64_t gwi_largest_amount(const cover *cover, const mask *set, const uint32_t *amounts)
{
    int64_t largest = 1;
    for (cursor at = {0}; amounts && next_cell(cover, set, &at);)
        largest = MAX(largest, amount_at(amounts, cover, &cover->frame, at.cell));
    return largest;
}

/* Radix selection of the smallest amount that counts, from its leading digit down. */
int64_t gwi_total_of_largest(const cover *cover, const mask *set, const uint32_t *amounts,
                             int64_t count)
{
    enum { BITS = 10, DIGITS = 1 << BITS };
    if (!amounts)
        return clamp(gwi_set_size(&cover->frame, set), 0, count);
    int64_t total = 0, least = 0;
    for (int shift = highest_bit((uint64_t)gwi_largest_amount(cover, set, amounts)) / BITS * BITS;
         shift >= 0; shift -= BITS) {
        int64_t counts[DIGITS] = {0}, sums[DIGITS] = {0}, digit = DIGITS - 1;
        for (cursor at = {0}; next_cell(cover, set, &at);) {
            int64_t amount = amount_at(amounts, cover, &cover->frame, at.cell);
            bool undecided = amount >> shift >> BITS == least;
            counts[(amount >> shift) % DIGITS] += undecided;
            sums[(amount >> shift) % DIGITS] += undecided * amount;
        }
        for (; digit && counts[digit] < count; digit--) {
            count -= counts[digit];
            total += sums[digit];
        }
        least = least << BITS | digit;
    }
    return total + count * least;
}

/* sums[i] becomes the demand of a row's first i cells, up to as far as a window reaches. */
static void sum_along(const cover *cover, int row, int64_t *sums)
{
    for (int i = 0; i < cover->cells->width + cover->defence.extent.column; i++) {
        int cell = cell_at(&cover->frame, row, i);
        bool counts = has_cell(cover->targets, cell);
        sums[i + 1] = sums[i] + (counts ? target_demand(cover, &cover->frame, cell) : 0);
    }
}

/* A range is a run of cells in each row. The sums of the rows that it spans are kept in a ring. */
int64_t gwi_most_in_range(const cover *cover)
{
    int width = cover->cells->width, height = cover->cells->height, last = 0;
    spot extent = cover->defence.extent;
    int span = 2 * extent.row + 1, length = width + 2 * extent.column + 1;
    int64_t *ring = gwi_alloc_zeroed(cover->run, (size_t)span + 1, (size_t)length * sizeof *ring);
    int64_t most = 0;
    for (; last < height + extent.row && !is_hurried(cover); last++) {
        if (!gwi_tick(cover->run, (size_t)(width * (span + 8) / 8)))
            return -1;
        int64_t *in_range = memset(ring + span * length, 0, (size_t)width * sizeof *ring);
        if (last < height)
            sum_along(cover, last, ring + last % span * length + extent.column);
        for (int row = MAX(last - span + 1, 0); row <= MIN(last, height - 1); row++) {
            const int64_t *sums = ring + row % span * length + extent.column;
            int half = cover->defence.half_width[abs(last - extent.row - row)];
            for (int i = 0; i < width; i++)
                in_range[i] += sums[i + half + 1] - sums[i - half];
        }
        for (int i = 0; i < width; i++)
            most = MAX(most, in_range[i]);
    }
    gwi_free(ring);
    return last == height + extent.row ? most : -1;
}
