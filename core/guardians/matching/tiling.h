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

/* Lays dominoes on the open cells, which have none yet, and sets `spare`. */
void gwi_tile_greedily(const tiling *tiling);

/* Settles the cells that have at most one open neighbour, until none is left, and closes them. */
bool gwi_peel_leaves(const task *task, tiling *tiling);

/*
 * Makes the tiling maximum by moving the spare cells of colour `pushers`, and adds the guardians.
 * The new dominoes are written back only if `write_back` is set.
 */
bool gwi_complete_tiling(const task *task, const tiling *tiling, int pushers, bool write_back);

#endif
