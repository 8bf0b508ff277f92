/* A partial cover of the board by dominoes, as the word-parallel stages see it. */
#ifndef GRIDWARD_TILING_H
#define GRIDWARD_TILING_H

#include "guardians/task.h"

typedef struct tiling {
    const gw_grid *open; /* cells whose fate is still to be decided */
    gw_grid *across;     /* left cells of horizontal dominoes */
    gw_grid *down;       /* top cells of vertical dominoes */
    gw_grid *spare;      /* open cells under no domino */
} tiling;

/* Makes the three grids of a tiling that has only `open` yet. */
static inline bool allocate_tiling(tiling *tiling, gwi_run *run, int height)
{
    tiling->across = gwi_grid_new(run, height, tiling->open->width);
    tiling->down = gwi_grid_new(run, height, tiling->open->width);
    tiling->spare = gwi_grid_new(run, height, tiling->open->width);
    return tiling->across && tiling->down && tiling->spare;
}

enum { BOTH_COLOURS = 3 };

/* Lays dominoes on the open cells, and sets `spare`. Returns a bit for each colour with spare
 * cells. */
unsigned gwi_tile_greedily(const tiling *tiling);

/* Returns the same without keeping the dominoes, and as soon as it is BOTH_COLOURS. */
unsigned gwi_try_greed(gwi_run *run, const gw_grid *open);

/* Settles the cells that have at most one open neighbour, until none is left, and closes them. */
bool gwi_peel_leaves(const task *task, tiling *tiling);

/*
 * Improves the tiling from the `spare_cells` spare cells of this colour. If that is cheap enough to
 * finish, it adds the guardians and returns true. It is false too once the run has failed.
 */
bool gwi_settle_by_paths(const task *task, const tiling *tiling, int colour, int64_t spare_cells);

/*
 * Makes the tiling maximum by moving the spare cells of colour `pushers`, and adds the guardians.
 * The new dominoes are written back only if `write_back` is set.
 */
bool gwi_complete_tiling(const task *task, const tiling *tiling, int pushers, bool write_back);

#endif
