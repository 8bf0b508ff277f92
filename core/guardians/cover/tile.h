/* Tiles: rectangles of the board that a thread copies, works on and writes back. */
#ifndef GRIDWARD_TILE_H
#define GRIDWARD_TILE_H

#include "guardians/cover/cover.h"

enum { MOST_THREADS = 16 };

typedef struct tile {
    cover *cover;
    gwi_run *run;
    frame frame;
    box core;              /* where a visit may change guardians */
    box ring;              /* the core and all that it reaches; a visit touches nothing else */
    int64_t spare_budget;  /* the guardians that it may add, under a budget */
    mask *sites, *targets; /* the open ones of the ring */
    /* Cached windows: a site's targets, a target's sites, and a site's rivals. */
    reach of_site, of_target, of_rival;
    uint64_t random;
    int64_t work_limit;
    char *scratch;
    size_t scratch_used, scratch_size;
} tile;

/* One tile for each thread, which it moves from place to place. */
typedef struct tile_pool {
    cover *cover;
    spot side;
    int threads;
    tile *tiles[MOST_THREADS];
} tile_pool;

typedef void tile_visit(tile *tile, void *context);

/* ---- tile_pool.c. `side` is approximate, and `scratch` is in bytes for each cell. ---- */

/* The most memory that a pool takes. */
double gwi_pool_bytes(const task *task, int side, size_t scratch);

bool gwi_pool_begin(tile_pool *pool, cover *cover, int side, size_t scratch);
void gwi_pool_end(tile_pool *pool);

/* Visits the whole board once, in tiles at a random offset, with at most so much work for each. */
void gwi_visit_tiles(tile_pool *pool, int64_t work, tile_visit *visit, void *context);

/* ---- tile.c ---- */

/* Zeroed scratch memory, until the visit ends. */
void *gwi_tile_take(tile *tile, size_t count, size_t size);

/* Scratch with the ring's part of a plane or a set, which has `size` bytes for each block. */
void *gwi_tile_load(tile *tile, const void *plane, size_t size);
void gwi_tile_store(const tile *tile, void *plane, const void *local, size_t size);

/* Scratch with the cells of a set of the tile that lie in its core. */
mask *gwi_tile_core(tile *tile, const mask *set);

/* Scratch with a copy of the ring's counts. */
reached gwi_tile_reached(tile *tile, const reached *whole);

/* Replaces the guardians `before` by those `after` on the whole board, counts included. */
void gwi_tile_commit(tile *tile, const mask *before, const mask *after);

static inline bool tile_goes_on(const tile *tile)
{
    return gwi_tick(tile->run, 0) && !tile->run->wrap_up && tile->run->work < tile->work_limit;
}

static inline bool is_one_tile(const tile_pool *pool)
{
    const gw_grid *cells = pool->cover->cells;
    return pool->side.row >= cells->height && pool->side.column >= cells->width;
}

#endif
