/*
 * Push-relabel's labels, as a word for each white cell, and as planes with a bit for each. Pushes
 * use the words, and global relabelling the planes.
 *
 * A block is one vector of a plane: its lanes are 8 white cells along a row, and a lane's bits are
 * 32 rows. Blocks lie in bands across the board, with a margin of empty ones all round.
 */
#ifndef GRIDWARD_PLANES_H
#define GRIDWARD_PLANES_H

#include "guardians/matching/steps.h"

/*
 * A word is the label times LABEL_UNIT, plus the way that its mate faces. A label is a lower bound
 * on the dominoes that must move to free the cell. The word is 0 if the cell is unmatched, and DEAD
 * plus the way if it can never be freed.
 *
 * Invariant: the label of a white cell is at most one more than that of any other beside its mate.
 */
enum { LABEL_UNIT = 4, DEAD_BIT = 30, DEAD = 1 << DEAD_BIT };

typedef uint32_t lanes __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

enum { BLOCK_ROWS = 32, LEVELS_AT_ONCE = 4 };

/* The lowest digits of a label's word: the way, then the level among those searched at once. */
enum { WAY_LOW, WAY_HIGH, LEVEL_LOW, LEVEL_HIGH, LOW_DIGITS };

typedef struct planes {
    const graph *graph;
    uint32_t *labels;
    bool vectors;
    int bands;
    ptrdiff_t pitch; /* the blocks of a band, and one of margin */
    size_t blocks;   /* in a plane */
    lanes *dead, *unseen;
    lanes *frontier[LEVELS_AT_ONCE]; /* used in turn; cells left from older levels do no harm */
    lanes *digits;                   /* a plane for each binary digit of the labels' words */
    int digit_count;
    uint32_t *queue[2]; /* of blocks */
    uint8_t *barred;    /* by block: it is in the margin, queued already, or has no unseen cell */
} planes;

static inline lanes *digit_plane(const planes *planes, int digit)
{
    return planes->digits + (size_t)digit * planes->blocks;
}

static inline ptrdiff_t first_block(const planes *planes, int band)
{
    return (band + 1) * planes->pitch + 1;
}

/* The memory that the planes of a graph need. */
size_t gwi_planes_bytes(const graph *graph);

planes gwi_planes_in(void *memory, const graph *graph, uint32_t *labels, bool vectors);

/* Makes every label exact. Returns the work that took. */
size_t gwi_relabel(planes *planes);

/* Makes the planes from the labels, with the unmatched cells as the frontier of level 0. */
void gwi_read_labels(planes *planes);

/* Makes the labels from the digits. The cells still unseen are dead. */
void gwi_write_labels(const planes *planes);

#endif
