#include "base/grid.h"

#include "base/numbers.h"
#include "base/vectors.h"

#include <string.h>

bool gwi_valid_size(int height, int width)
{
    return height >= 1 && height <= GW_MAX_SIDE && width >= 1 && width <= GW_MAX_SIDE &&
           (int64_t)height * width <= GW_MAX_CELLS;
}

gw_grid *gwi_grid_new(gwi_run *run, int height, int width)
{
    ptrdiff_t stride = width / 64 + 1;
    size_t words = (size_t)((height + 2) * stride + 2);
    gw_grid *grid = gwi_alloc_zeroed(run, 1, sizeof *grid + words * sizeof(uint64_t));
    if (grid)
        *grid = (gw_grid){height, width, stride, grid->storage + stride + 1};
    return grid;
}

gw_grid *gwi_grid_like(gwi_run *run, const gw_grid *model)
{
    return gwi_grid_new(run, model->height, model->width);
}

gw_grid *gwi_grid_copy(gwi_run *run, const gw_grid *source)
{
    gw_grid *copy = gwi_grid_like(run, source);
    if (copy)
        memcpy(copy->words, source->words, (size_t)word_count(source) * sizeof(uint64_t));
    return copy;
}

void gwi_grid_clear(gw_grid *grid)
{
    memset(grid->words, 0, (size_t)word_count(grid) * sizeof(uint64_t));
}

bool gwi_grid_within(const gw_grid *part, const gw_grid *whole)
{
    uint64_t outside = 0;
    for (ptrdiff_t i = 0; i < word_count(part); i++)
        outside |= part->words[i] & ~whole->words[i];
    return !outside;
}

gw_grid *gwi_grid_masked(gwi_run *run, const gw_grid *source, const gw_grid *mask)
{
    gw_grid *copy = gwi_grid_copy(run, source);
    for (ptrdiff_t i = 0; copy && mask && i < word_count(copy); i++)
        copy->words[i] &= mask->words[i];
    return copy;
}

int64_t gwi_grid_total(const gw_grid *grid, const uint32_t *amounts)
{
    if (!amounts)
        return gw_grid_count(grid);
    int64_t total = 0;
    for (int row = 0; row < grid->height; row++, amounts += grid->width)
        for (int j = 0; j < grid->stride; j++)
            for (uint64_t bits = row_words(grid, row)[j]; bits; bits &= bits - 1)
                total += amounts[j * 64 + lowest_bit(bits)];
    return total;
}

gw_status gw_grid_new(int height, int width, const gw_hooks *hooks, gw_grid **grid)
{
    *grid = NULL;
    if (!gwi_valid_size(height, width))
        return GW_INVALID;
    gwi_run run;
    gwi_begin(&run, hooks);
    *grid = gwi_keep(gwi_grid_new(&run, height, width));
    return gwi_end(&run);
}

void gw_grid_free(gw_grid *grid)
{
    gwi_free(grid);
}

int gw_grid_height(const gw_grid *grid)
{
    return grid->height;
}

int gw_grid_width(const gw_grid *grid)
{
    return grid->width;
}

VECTOR_TARGET static int64_t count_by_instruction(const gw_grid *grid)
{
    int64_t count = 0;
#pragma GCC unroll 4
    for (ptrdiff_t i = 0, words = word_count(grid); i < words; i++)
        count += __builtin_popcountll(grid->words[i]);
    return count;
}

int64_t gw_grid_count(const gw_grid *grid)
{
    if (gw_vectors())
        return count_by_instruction(grid);
    uint64_t count = 0;
    for (ptrdiff_t i = 0; i < word_count(grid); i++)
        count += count_bits(grid->words[i]);
    return (int64_t)count;
}

static bool inside(const gw_grid *grid, int row, int column)
{
    return row >= 0 && row < grid->height && column >= 0 && column < grid->width;
}

bool gw_grid_get(const gw_grid *grid, int row, int column)
{
    return inside(grid, row, column) && bit_at(grid, row, column);
}

void gw_grid_set(gw_grid *grid, int row, int column, bool value)
{
    if (!inside(grid, row, column))
        return;
    if (value)
        set_bit(grid, row, column);
    else
        clear_bit(grid, row, column);
}

const uint64_t *gw_grid_row(const gw_grid *grid, int row)
{
    return row_words(grid, row);
}

uint64_t *gw_grid_edit_row(gw_grid *grid, int row)
{
    return row_words(grid, row);
}
