/* Totals of weights and demand, from which the simplest bounds follow. */
#include "guardians/cover/cover.h"

#include <stdlib.h>
#include <string.h>

int64_t gwi_set_total(const cover *cover, const mask *set, const uint32_t *amounts)
{
    if (!amounts)
        return gwi_set_size(&cover->frame, set);
    int64_t total = 0;
    for (cursor at = {0}; next_in_set(&cover->frame, set, &at) && gwi_tick(cover->run, 1);)
        total += amount_at(amounts, cover, &cover->frame, at.cell);
    return total;
}

int64_t gwi_largest_amount(const cover *cover, const mask *set, const uint32_t *amounts)
{
    int64_t largest = 1;
    for (cursor at = {0};
         amounts && next_in_set(&cover->frame, set, &at) && gwi_tick(cover->run, 1);)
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
        for (cursor at = {0}; next_in_set(&cover->frame, set, &at) && gwi_tick(cover->run, 1);) {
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

/* The running sums of the targets' demand along a row, from `margin` columns before its first. */
static void sum_along(const cover *cover, int row, int margin, int64_t *sums)
{
    for (int i = 0, width = cover->cells->width; i < width + margin; i++) {
        int cell = cell_at(&cover->frame, row, i);
        sums[margin + i + 1] =
            sums[margin + i] +
            (has_cell(cover->targets, cell) ? target_demand(cover, &cover->frame, cell) : 0);
    }
}

/* A range is a run of cells in each row, so it needs the sums of only the rows that it spans. */
int64_t gwi_most_in_range(const cover *cover)
{
    const reach *reach = &cover->defence;
    int height = cover->cells->height, width = cover->cells->width, margin = reach->extent.column;
    int reached = reach->extent.row, span = 2 * reached + 1, length = width + 2 * margin + 1,
        row = -reached;
    int64_t *sums = gwi_alloc_zeroed(cover->run, (size_t)(span + 1) * (size_t)length, sizeof *sums),
            most = 0;
    for (; row < height && gwi_tick(cover->run, (size_t)(width * (span + 8) / 8)) &&
           !is_hurried(cover);
         row++) {
        int64_t *in_range = memset(sums + span * length, 0, (size_t)width * sizeof *sums);
        if (row + reached < height)
            sum_along(cover, row + reached, margin, sums + (row + reached) % span * length);
        for (int other = MAX(row - reached, 0); other <= MIN(row + reached, height - 1); other++) {
            const int64_t *before = sums + other % span * length + margin;
            for (int i = 0, half = reach->half_width[abs(other - row)]; i < width; i++)
                in_range[i] += before[i + half + 1] - before[i - half];
        }
        for (int i = 0; i < width; i++)
            most = MAX(most, in_range[i]);
    }
    gwi_free(sums);
    return row == height ? most : -1;
}
