/*
 * A first tiling, 64 cells at a time. Each row first takes the cells that the row above left over,
 * then pairs its runs from the left. An odd run leaves one cell, over a cell below if it can.
 * Open areas and corridors come out perfect, so such boards never need a per-cell array.
 */
#include "guardians/matching/tiling.h"

/* The words that one row works on. */
typedef struct line {
    ptrdiff_t stride;
    const uint64_t *open, *below;
    uint64_t *across, *spare;
    uint64_t *down_from_above, *spare_above;
} line;

/* Cells of a row, with all its words folded into one. */
typedef struct leftovers {
    uint64_t above;    /* spare for good */
    uint64_t stranded; /* in this row, with no cell below */
} leftovers;

static leftovers tile_row(const line *line)
{
    const uint64_t *restrict open = line->open, *restrict below = line->below;
    uint64_t *restrict across = line->across, *restrict down = line->down_from_above;
    uint64_t *restrict spare = line->spare, *restrict above = line->spare_above;
    leftovers left = {0, 0};
    uint64_t overhang = 0;
    for (ptrdiff_t j = 0, stride = line->stride; j < stride; j++) {
        down[j] |= above[j] & open[j];
        uint64_t runs = open[j] & ~above[j] & ~overhang;
        /* The last bit of a row is never set, so the next row's first word does no harm here. */
        uint64_t followed = runs >> 1 | (open[j + 1] & ~above[j + 1]) << 63;
        above[j] &= ~open[j];
        /* Adding a run's first bit clears the run: this keeps those that start on an odd bit. */
        uint64_t odd_runs = runs & (runs + (runs & ~(runs << 1) & EVEN_BITS));
        uint64_t heads = runs & (odd_runs ^ EVEN_BITS) & followed;
        across[j] = (across[j] & ~open[j]) | heads;
        overhang = heads >> 63;
        spare[j] = runs & ~(heads | heads << 1);
        left.above |= above[j];
        left.stranded |= spare[j] & ~below[j];
    }
    return left;
}

/* The nearest column left of a leftover that it can slide to and that has a cell below, or -1. */
static int find_landing(const line *line, int column)
{
    uint64_t parity = EVEN_BITS << (column & 1);
    uint64_t range = parity & ((UINT64_C(1) << column % 64) - 1);
    for (int j = column / 64; j >= 0; j--, range = parity) {
        uint64_t heads = line->across[j] & line->open[j] & range;
        uint64_t landings = heads & line->below[j];
        uint64_t stops = range & ~heads;
        if (landings | stops)
            return landings > stops ? j * 64 + highest_bit(landings) : -1;
    }
    return -1;
}

/* Flips the bits from `first` up to but not including `end`. */
static void flip_range(uint64_t *words, unsigned first, unsigned end)
{
    words[first / 64] ^= (UINT64_C(1) << first % 64) - 1;
    for (unsigned j = first / 64; j < end / 64; j++)
        words[j] = ~words[j];
    words[end / 64] ^= (UINT64_C(1) << end % 64) - 1;
}

static void slide_stranded_leftovers(const line *line)
{
    for (int j = 0; j < line->stride; j++) {
        uint64_t after_domino = line->across[j] << 2 | (j ? line->across[j - 1] >> 62 : 0);
        for (uint64_t bits = line->spare[j] & ~line->below[j] & after_domino; bits;
             bits &= bits - 1) {
            int column = j * 64 + lowest_bit(bits);
            int landing = find_landing(line, column);
            if (landing < 0)
                continue;
            flip_range(line->across, (unsigned)landing, (unsigned)column);
            line->spare[j] ^= bits & -bits;
            line->spare[landing / 64] |= UINT64_C(1) << landing % 64;
        }
    }
}

/* In a trial the tiling's own grids are two rows high, and are used in turn. */
static inline unsigned tile(const tiling *tiling, bool trial)
{
    const gw_grid *open = tiling->open;
    int row_mask = trial ? 1 : -1;
    unsigned colours = 0;
    for (int row = 0; row <= open->height && !(trial && colours == BOTH_COLOURS); row++) {
        line line = {open->stride,
                     row_words(open, row),
                     row_words(open, row + (row < open->height)),
                     row_words(tiling->across, row & row_mask),
                     row_words(tiling->spare, row & row_mask),
                     row_words(tiling->down, (row - 1) & row_mask),
                     row_words(tiling->spare, (row - 1) & row_mask)};
        leftovers left = tile_row(&line);
        for (int colour = 0; colour < 2; colour++)
            colours |= (unsigned)((left.above & colour_mask(row + 1, colour)) != 0) << colour;
        if (left.stranded)
            slide_stranded_leftovers(&line);
    }
    return colours;
}

unsigned gwi_tile_greedily(const tiling *tiling)
{
    return tile(tiling, false);
}

unsigned gwi_try_greed(gwi_run *run, const gw_grid *open)
{
    tiling trial = {open};
    return allocate_tiling(&trial, run, 2) ? tile(&trial, true) : BOTH_COLOURS;
}
