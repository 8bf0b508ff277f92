/*
 * A first tiling, 64 cells at a time. Each row first takes the cells that the row above left over,
 * then pairs its runs from the left. An odd run leaves one cell, over a cell below if it can.
 * Open areas and corridors come out perfect, so such boards never need a per-cell array.
 */
#include "guardians/matching/tiling.h"

static void take_leftovers_from_above(const tiling *tiling, int row)
{
    ptrdiff_t stride = tiling->open->stride;
    const uint64_t *restrict open = row_words(tiling->open, row);
    uint64_t *restrict down = row_words(tiling->down, row - 1);
    uint64_t *restrict above = row_words(tiling->spare, row - 1);
    uint64_t *restrict spare = row_words(tiling->spare, row);
    for (ptrdiff_t j = 0; j < stride; j++) {
        uint64_t taken = above[j] & open[j];
        down[j] |= taken;
        above[j] ^= taken;
        spare[j] = open[j] ^ taken;
    }
}

/* Returns whether some cell is left over with no cell below it. */
static bool pair_runs(const tiling *tiling, int row)
{
    ptrdiff_t stride = tiling->open->stride;
    const uint64_t *restrict below = row_words(tiling->open, row + 1);
    uint64_t *restrict across = row_words(tiling->across, row);
    uint64_t *restrict spare = row_words(tiling->spare, row);
    uint64_t overhang = 0;
    uint64_t stranded = 0;
    for (ptrdiff_t j = 0; j < stride; j++) {
        uint64_t runs = spare[j] & ~overhang;
        /* Adding a run's first bit clears the run: this keeps those that start on an odd bit. */
        uint64_t odd_runs = runs & (runs + (runs & ~(runs << 1) & EVEN_BITS));
        uint64_t heads = runs & (odd_runs ^ EVEN_BITS) & right_of(spare + j);
        across[j] |= heads;
        overhang = heads >> 63;
        spare[j] = runs & ~(heads | heads << 1);
        stranded |= spare[j] & ~below[j];
    }
    return stranded != 0;
}

/* The nearest column left of a leftover that it can slide to and that has a cell below, or -1. */
static int find_landing(const tiling *tiling, int row, int column)
{
    const uint64_t *open = row_words(tiling->open, row);
    const uint64_t *below = row_words(tiling->open, row + 1);
    const uint64_t *across = row_words(tiling->across, row);
    uint64_t parity = EVEN_BITS << (column & 1);
    uint64_t range = parity & ((UINT64_C(1) << column % 64) - 1);
    for (int j = column / 64; j >= 0; j--, range = parity) {
        uint64_t heads = across[j] & open[j] & range;
        uint64_t landings = heads & below[j];
        uint64_t stops = range & ~heads;
        if (landings | stops)
            return landings > stops ? j * 64 + highest_bit(landings) : -1;
    }
    return -1;
}

/* Flips the bits from `first` up to but not including `end`. */
static void flip_range(uint64_t *words, int first, int end)
{
    words[first / 64] ^= (UINT64_C(1) << first % 64) - 1;
    for (int j = first / 64; j < end / 64; j++)
        words[j] = ~words[j];
    words[end / 64] ^= (UINT64_C(1) << end % 64) - 1;
}

static void slide_stranded_leftovers(const tiling *tiling, int row)
{
    const uint64_t *below = row_words(tiling->open, row + 1);
    const uint64_t *spare = row_words(tiling->spare, row);
    for (int j = 0; j < tiling->open->stride; j++) {
        for (uint64_t bits = spare[j] & ~below[j]; bits; bits &= bits - 1) {
            int column = j * 64 + lowest_bit(bits);
            int landing = find_landing(tiling, row, column);
            if (landing < 0)
                continue;
            flip_range(row_words(tiling->across, row), landing, column);
            clear_bit(tiling->spare, row, column);
            set_bit(tiling->spare, row, landing);
        }
    }
}

void gwi_tile_greedily(const tiling *tiling)
{
    for (int row = 0; row < tiling->open->height; row++) {
        take_leftovers_from_above(tiling, row);
        if (pair_runs(tiling, row))
            slide_stranded_leftovers(tiling, row);
    }
}
