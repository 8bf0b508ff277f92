/*
 * A first pairing, 64 cells at a time. Each row first takes the cells that the row above left over,
 * then pairs its runs from the left. An odd run leaves one cell, over a cell below if it can.
 * Open areas and corridors come out perfect, so such boards never need a per-cell array.
 */
#include "guardians/matching/steps.h"

/* The words that one row works on. */
typedef struct line {
    ptrdiff_t stride;
    const uint64_t *open, *below;
    uint64_t *across, *unmatched;
    uint64_t *down_from_above, *unmatched_above;
} line;

/* Cells of a row, with all its words folded into one. */
typedef struct leftovers {
    uint64_t above;    /* in the row above, unmatched for good */
    uint64_t here;     /* unmatched so far */
    uint64_t stranded; /* those of them with no cell below */
} leftovers;

/* `overhang` is 1 while a domino lies across the end of the last word. */
KERNEL void pair_word(const line *line, ptrdiff_t j, uint64_t *overhang, leftovers *left)
{
    uint64_t open = line->open[j], above = line->unmatched_above[j];
    uint64_t runs = open & ~above & ~*overhang;
    /* The last bit of a row is never set, so the next row's first word does no harm here. */
    uint64_t followed = runs >> 1 | (line->open[j + 1] & ~line->unmatched_above[j + 1]) << 63;
    /* Adding a run's first bit clears the run: this keeps those that start on an odd bit. */
    uint64_t odd_runs = runs & (runs + (runs & ~(runs << 1) & EVEN_BITS));
    uint64_t heads = runs & (odd_runs ^ EVEN_BITS) & followed;
    uint64_t unmatched = runs & ~(heads | heads << 1);
    line->down_from_above[j] |= above & open;
    line->unmatched_above[j] = above & ~open;
    line->across[j] = (line->across[j] & ~open) | heads;
    line->unmatched[j] = unmatched;
    *overhang = heads >> 63;
    left->above |= above & ~open;
    left->here |= unmatched;
    left->stranded |= unmatched & ~line->below[j];
}

/* In rows of so many words, a dry run skips the arithmetic on words of all cells or all holes. */
enum { WIDE_STRIDE = 8 };

KERNEL leftovers pair_row(line line, bool skips)
{
    leftovers left = {0};
    uint64_t overhang = 0;
    for (ptrdiff_t j = 0; j < line.stride; j++) {
        uint64_t open = line.open[j];
        bool plain = skips && (!open || !~open) && !line.unmatched_above[j] &&
                     (!overhang || line.open[j + 1] & ~line.unmatched_above[j + 1] & 1);
        if (plain) {
            line.across[j] = open & EVEN_BITS << overhang;
            line.unmatched[j] = 0;
        } else {
            pair_word(&line, j, &overhang, &left);
        }
    }
    return left;
}

/* Whether all the runs of the row start and end in columns of one parity, and so are even. */
KERNEL bool pairs_off(const line *line)
{
    uint64_t edges = 0;
    for (ptrdiff_t j = 0; j < line->stride; j++)
        edges |= line->open[j] ^ left_of(line->open + j);
    return !(edges & EVEN_BITS) || !(edges & ~EVEN_BITS);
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
        uint64_t stranded = line->unmatched[j] & ~line->below[j];
        if (!stranded)
            continue;
        uint64_t after_domino = line->across[j] << 2 | (j ? line->across[j - 1] >> 62 : 0);
        for (uint64_t bits = stranded & after_domino; bits; bits &= bits - 1) {
            int column = j * 64 + lowest_bit(bits);
            int landing = find_landing(line, column);
            if (landing < 0)
                continue;
            flip_range(line->across, (unsigned)landing, (unsigned)column);
            line->unmatched[j] ^= bits & -bits;
            line->unmatched[landing / 64] |= UINT64_C(1) << landing % 64;
        }
    }
}

/* In a dry run the pairing's own grids are two rows high, and are used in turn. */
KERNEL unsigned pair_rows(const pairing *pairing, bool dry)
{
    const gw_grid *open = pairing->open;
    int row_mask = dry ? 1 : -1;
    unsigned colours = 0;
    bool waiting = false; /* whether the last two rows have any unmatched cell */
    for (int row = 0; row <= open->height && !(dry && colours == BOTH_COLOURS); row++) {
        line line = {open->stride,
                     row_words(open, row),
                     row_words(open, row + (row < open->height)),
                     row_words(pairing->across, row & row_mask),
                     row_words(pairing->unmatched, row & row_mask),
                     row_words(pairing->down, (row - 1) & row_mask),
                     row_words(pairing->unmatched, (row - 1) & row_mask)};
        if (dry && !waiting && pairs_off(&line))
            continue;
        leftovers left =
            dry && line.stride >= WIDE_STRIDE ? pair_row(line, true) : pair_row(line, false);
        waiting = left.here | left.above;
        for (int colour = 0; colour < 2; colour++)
            colours |= (unsigned)((left.above & colour_mask(row + 1, colour)) != 0) << colour;
        if (left.stranded)
            slide_stranded_leftovers(&line);
    }
    return colours;
}

unsigned gwi_pair_greedily(const pairing *pairing)
{
    return pair_rows(pairing, false);
}

VECTOR_TARGET static unsigned dry_run_with_vectors(const pairing *two_rows)
{
    return pair_rows(two_rows, true);
}

unsigned gwi_greedy_dry_run(const task *task)
{
    pairing two_rows = {task->cells};
    if (!allocate_pairing(&two_rows, task->run, 2))
        return BOTH_COLOURS;
    bool vectors = task->cells->stride >= WIDE_STRIDE && uses_vectors(task->problem);
    return vectors ? dry_run_with_vectors(&two_rows) : pair_rows(&two_rows, true);
}
