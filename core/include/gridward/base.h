/* Part of gridward.h: what every call shares. Statuses, hooks, threads and grids. */
#ifndef GRIDWARD_PUBLIC_BASE_H
#define GRIDWARD_PUBLIC_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GW_MAX_SIDE 65536
#define GW_MAX_CELLS 268435456
#define GW_MAX_EFFORT 1000000
#define GW_MAX_THREADS 1024

typedef enum gw_status {
    GW_OK,
    GW_INVALID,     /* an argument is out of range, or the options do not go together */
    GW_NO_MEMORY,   /* malloc or the reserve hook refused */
    GW_ABORTED,     /* the poll hook said GW_ABORT */
    GW_PINS_ATTACK, /* two pinned guardians attack each other */
    GW_TOO_WIDE,    /* the board is past the reach of the exact DP */
    GW_IMPOSSIBLE,  /* no map has that many islands */
    GW_WISH_UNMET,  /* the islands fit, but not with that land, min_size or equal_sizes */
    GW_UNREACHABLE, /* no site reaches some target */
    GW_NONE_EXISTS, /* proven: no placement that keeps the spacing defends every target */
    GW_NONE_FOUND,  /* the search ended with neither such a placement nor that proof */
    GW_NO_FLOOR,    /* the plan has no floor to cover */
    GW_TOO_LARGE,   /* the plan is past a limit of vertices, area or samples */
    GW_SHARE_UNMET  /* no choice of devices covers that share */
} gw_status;

/* A static sentence that describes the status. */
const char *gw_status_text(gw_status status);

/* ---- Hooks: how a caller stops long work and bounds its memory ---- */

typedef enum gw_order {
    GW_GO_ON,
    GW_WRAP_UP, /* a search returns its best placement; exact methods go on */
    GW_ABORT    /* the call fails with GW_ABORTED */
} gw_order;

typedef struct gw_progress {
    bool searching; /* a search holds a valid placement; only then are the next three set */
    int64_t value;
    int64_t bound;
    /* That placement, until the hook returns. NULL at the polls where it is being changed. */
    const struct gw_grid *guardians;
    /* A search has no valid placement yet: GW_WRAP_UP hurries one, or gives GW_NONE_FOUND. */
    bool repairing;
    /* gw_cover_plan sets this in place of the three values, until the hook returns. */
    const struct gw_coverage *coverage;
} gw_progress;

/*
 * Any member may be NULL. `context` must outlive whatever was allocated through the hooks. A call
 * never runs two hooks at once, but one that was lent threads may run a hook on any of them.
 */
typedef struct gw_hooks {
    void *context;
    /* Called by work done, about once a millisecond or more often. */
    gw_order (*poll)(void *context, const gw_progress *progress);
    /* Asked before any memory is taken, and told when it is given back. */
    bool (*reserve)(void *context, size_t bytes);
    void (*release)(void *context, size_t bytes);
} gw_hooks;

/* In place of an effort: search until the poll hook, which must be set, says GW_WRAP_UP. */
#define GW_UNTIL_TOLD (-1)

/*
 * Lends threads to a search. It must call work(argument, 0). At the same time it may call work on
 * other threads, once for each of 1 to threads - 1 or for only some. It returns when all the calls
 * that it made have returned, which takes some tens of milliseconds.
 */
typedef void gw_parallel(void *context, void (*work)(void *argument, int thread), void *argument,
                         int threads);

/* ---- Grids: one bit for each cell ---- */

typedef struct gw_grid gw_grid;

/* Makes a grid of clear bits, to be freed with gw_grid_free. Both sides are at least 1. */
gw_status gw_grid_new(int height, int width, const gw_hooks *hooks, gw_grid **grid);
void gw_grid_free(gw_grid *grid);

int gw_grid_height(const gw_grid *grid);
int gw_grid_width(const gw_grid *grid);
int64_t gw_grid_count(const gw_grid *grid);

/* Outside the grid, gw_grid_get is false and gw_grid_set does nothing. */
bool gw_grid_get(const gw_grid *grid, int row, int column);
void gw_grid_set(gw_grid *grid, int row, int column, bool value);

/* A row inside the grid: column c is bit c % 64 of word c / 64. Bits past the width stay clear. */
const uint64_t *gw_grid_row(const gw_grid *grid, int row);
uint64_t *gw_grid_edit_row(gw_grid *grid, int row);

#endif
