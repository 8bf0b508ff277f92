/* The steps of the matching, and the two forms in which they hold it. */
#ifndef GRIDWARD_STEPS_H
#define GRIDWARD_STEPS_H

#include "base/vectors.h"
#include "guardians/task.h"

/* A matching as dominoes on rows of bits, for the steps that work 64 cells at a time. */
typedef struct pairing {
    const gw_grid *open; /* cells not yet known to hold a guardian or to be attacked */
    gw_grid *across;     /* left cells of horizontal dominoes */
    gw_grid *down;       /* top cells of vertical dominoes */
    gw_grid *unmatched;  /* open cells under no domino */
    bool keeps_dominoes; /* whether those of decided cells are wanted too */
} pairing;

/* Makes the three grids of a pairing that has only `open` yet. */
static inline bool allocate_pairing(pairing *pairing, gwi_run *run, int height)
{
    pairing->across = gwi_grid_new(run, height, pairing->open->width);
    pairing->down = gwi_grid_new(run, height, pairing->open->width);
    pairing->unmatched = gwi_grid_new(run, height, pairing->open->width);
    return pairing->across && pairing->down && pairing->unmatched;
}

enum { BOTH_COLOURS = 3 };

/* Lays dominoes on the open cells. Returns a bit for each colour that has unmatched cells. */
unsigned gwi_pair_greedily(const pairing *pairing);

/* Returns the same for the task's cells, with no dominoes, and as soon as it is BOTH_COLOURS. */
unsigned gwi_greedy_dry_run(const task *task);

/* Decides the cells that have at most one open neighbour, until none is left, and closes them. */
bool gwi_peel_leaves(const task *task, pairing *pairing);

/* The way from a black cell to its neighbour. */
enum { FACING_UP = 0, FACING_LEFT = 1, FACING_RIGHT = 2, FACING_DOWN = 3, FACING_MASK = 3 };

/*
 * A white cell's byte. It is LIVE unless it is known to have no alternating path to an unmatched
 * white cell. From FACING_SHIFT up, it holds the way that its mate faces.
 */
enum { LIVE = 1, UNMATCHED = 2, FACING_SHIFT = 2 };

/* A row has room for a whole number of vectors of so many vertices. */
enum { LANES = 8 };

/*
 * The board as a bipartite graph, for the steps that work a cell at a time. It has no lists of
 * neighbours, and only the white cells hold any state. Either colour may be the one called black.
 *
 * Cells are numbered along rows of an odd stride, so a cell's colour is its number's parity, and
 * half the number is its vertex among those of that colour. Black vertex v then lies beside the
 * white vertices v + step[0..3]. Two rows of margin lie above and below.
 */
typedef struct graph {
    gwi_run *run;
    const pairing *pairing;
    int black; /* the parity of row + column at a black cell */
    size_t stride;
    size_t size; /* the vertices of one colour, margins included */
    ptrdiff_t step[4];
    uint8_t *whites;
} graph;

static inline size_t vertex_at(const graph *graph, int row, int column)
{
    return ((size_t)(row + 2) * graph->stride + (size_t)(column + 2 + graph->black)) / 2;
}

/* The column of the first white cell in a row. */
static inline int first_white(const graph *graph, int row)
{
    return (row + graph->black + 1) & 1;
}

/* Makes the graph of a pairing's open cells, matched by its dominoes. */
bool gwi_build_graph(graph *graph, gwi_run *run, const pairing *pairing, int black);

/*
 * Guards the live white cells, then the black cells that those leave free. That is a largest
 * placement once no unmatched black cell has a live neighbour.
 */
void gwi_guard_live_cells(const graph *graph, const task *task);

/* Replaces the dominoes on the pairing's open cells by the graph's. */
void gwi_write_dominoes(const graph *graph);

/*
 * Searches for augmenting paths from the `unmatched` black cells, and clears each that it is done
 * with in pairing->unmatched. Returns false if it gave up because that grew too costly.
 */
bool gwi_augment_short_paths(const graph *graph, int64_t unmatched);

/* Makes the matching maximum, from at most so many unmatched black cells. */
bool gwi_push_relabel(const graph *graph, int64_t unmatched, bool vectors);

#endif
