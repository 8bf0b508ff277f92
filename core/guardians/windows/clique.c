/*
 * Windows whose cells all reach each other, for the bound on a packing. One shape serves every
 * anchor. With walls it is cut to a rectangle of open cells, inside which walls change nothing.
 */
#include "guardians/windows/windows.h"

#include <stdlib.h>

static bool reaches(const reach *reach, int rows, int columns)
{
    return abs(rows) <= reach->extent.row && abs(columns) <= reach->half_width[abs(rows)];
}

static bool fits(const reach *reach, const clique *clique, int row, int column)
{
    bool fits = abs(row) <= CLIQUE_EXTENT && abs(column) < CLIQUE_EXTENT;
    for (int other = clique->top; other <= clique->bottom && fits; other++) {
        column_range columns = clique->rows[other + CLIQUE_EXTENT];
        fits = reaches(reach, row - other, column - columns.first) &&
               reaches(reach, row - other, column - columns.last);
    }
    reach->run->work += clique->bottom - clique->top;
    return fits;
}

/* A measure that grows with a cell's distance from a centre, which is given in half cells. */
static int distance_from(spot centre, gw_shape shape, int row, int column)
{
    int down = abs(2 * row - centre.row), across = abs(2 * column - centre.column);
    if (shape == GW_CIRCLE)
        return down * down + across * across;
    return shape == GW_DIAMOND ? down + across : MAX(down, across);
}

/* Adds the cell beside the clique that is nearest to the centre and fits, if there is one. */
static bool grow(const reach *reach, clique *clique, spot centre)
{
    spot nearest = {0, 0};
    int least = INT32_MAX;
    for (int row = clique->top - 1; row <= clique->bottom + 1; row++) {
        bool is_new = row < clique->top || row > clique->bottom;
        column_range held = is_new ? (column_range){1, -1} : clique->rows[row + CLIQUE_EXTENT];
        for (int side = 0; side < 2; side++) {
            int column = side ? held.last + 1 : held.first - 1;
            int distance = distance_from(centre, reach->rule.shape, row, column);
            if (distance < least && fits(reach, clique, row, column)) {
                nearest = (spot){row, column};
                least = distance;
            }
        }
    }
    if (least == INT32_MAX)
        return false;
    column_range *held = &clique->rows[nearest.row + CLIQUE_EXTENT];
    *held = (column_range){MIN(held->first, nearest.column), MAX(held->last, nearest.column)};
    clique->top = MIN(clique->top, nearest.row);
    clique->bottom = MAX(clique->bottom, nearest.row);
    clique->size++;
    return true;
}

/* The centres tried are the anchor's middle, the middle of its edge, and its corner. */
clique gwi_large_clique(const reach *reach)
{
    static const spot centres[] = {{0, 0}, {0, 1}, {1, 1}};
    clique largest = {.size = 0};
    for (int i = 0; i < 3; i++) {
        clique grown = {.size = 1};
        while (grow(reach, &grown, centres[i]) && gwi_tick(reach->run, 8))
            continue;
        largest = grown.size > largest.size ? grown : largest;
    }
    return largest;
}

/* The columns from `left` to `right`, counted from the anchor, as bits of open_around. */
static uint64_t column_bits(int left, int right)
{
    return UINT64_MAX << (left + CLIQUE_EXTENT) & UINT64_MAX >> (CLIQUE_EXTENT - 1 - right);
}

static uint64_t open_around(const reach *reach, spot anchor, int row)
{
    return bits_from(reach->cells, anchor.row + row, anchor.column - CLIQUE_EXTENT);
}

/* Pushes out each side in turn while the rectangle stays open. Its ends are included. */
static box open_rectangle(const reach *reach, spot anchor)
{
    const clique *clique = reach->clique;
    column_range widest = clique->rows[CLIQUE_EXTENT];
    uint64_t open = open_around(reach, anchor, 0);
    box now = {0, 0, 0, 0}, before;
    do {
        before = now;
        now.right += now.right < widest.last && !(column_bits(0, now.right + 1) & ~open);
        if (now.bottom < clique->bottom &&
            !(column_bits(now.left, now.right) & ~open_around(reach, anchor, now.bottom + 1)))
            open &= open_around(reach, anchor, ++now.bottom);
        now.left -= now.left > widest.first && !(column_bits(now.left - 1, 0) & ~open);
        if (now.top > clique->top &&
            !(column_bits(now.left, now.right) & ~open_around(reach, anchor, now.top - 1)))
            open &= open_around(reach, anchor, --now.top);
        reach->run->work += 3;
    } while (now.right - now.left + now.bottom - now.top >
             before.right - before.left + before.bottom - before.top);
    return now;
}

void gwi_mark_clique(reach *reach, spot anchor)
{
    const clique *clique = reach->clique;
    box limits = {clique->top, -CLIQUE_EXTENT, clique->bottom, CLIQUE_EXTENT};
    if (reach->rule.walls != GW_IGNORE)
        limits = open_rectangle(reach, anchor);
    for (int row = limits.top; row <= limits.bottom; row++) {
        column_range columns = clique->rows[row + CLIQUE_EXTENT];
        mark_run(reach, anchor.row + row, anchor.column + MAX(columns.first, limits.left),
                 anchor.column + MIN(columns.last, limits.right));
    }
    reach->first_row = anchor.row + limits.top;
    reach->last_row = anchor.row + limits.bottom;
}
