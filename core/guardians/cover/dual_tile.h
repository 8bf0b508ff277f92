/* The rows and sites of one tile while their prices are improved. */
#ifndef GRIDWARD_DUAL_TILE_H
#define GRIDWARD_DUAL_TILE_H

#include "guardians/cover/dual.h"

typedef struct row {
    int cell;
    int32_t price, ceiling; /* the ceiling is the most that the price may be */
    float value, anchor;    /* the price while primal_dual.c iterates, and where it began */
    float step;
    int next_round; /* the next in which it is moved */
} row;

typedef struct dual_tile {
    tile *tile;
    dual *dual;
    const kernels *kernels;
    reach *reach;
    row *rows;
    int row_count;
    int *blocks; /* those that hold sites */
    int block_count;
    int32_t *price;
    int32_t *other_load;    /* by site: the load from the rows of other tiles */
    int32_t *room;          /* by site: its weight less the other load */
    int32_t *degree, *load; /* by site: the number of its rows here, and their load */
    int32_t *spare;         /* a plane for intermediate results */
} dual_tile;

static inline void *take_plane(const dual_tile *local)
{
    return gwi_tile_take(local->tile, frame_cells(&local->tile->frame), sizeof(int32_t));
}

/* Whether a walk over the rows goes on: it stops at their end, or if the run fails. */
static inline bool has_row(const dual_tile *local, const row *row)
{
    return row < local->rows + local->row_count && gwi_tick(local->tile->run, 1);
}

/* Gives the rows better prices, which may overload some sites. It overwrites `load`. */
void gwi_run_primal_dual(const dual_tile *local);

#endif
