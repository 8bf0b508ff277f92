/*
 * The flow network, implicit in the grid. Flow runs along the edges between neighbours, and the
 * flow at a cell never exceeds its weight. What is left of the weight is the cell's slack. An
 * augmenting path joins slack of one colour to slack of the other: it raises the flow on its first
 * edge, lowers it on the second, and so on.
 *
 * In each phase the cells of one colour are senders, and those of the other receivers. A receiver
 * with slack is a sink. Cells are numbered along rows of an odd stride, with a margin all round, so
 * a cell's colour is its number's parity.
 */
#ifndef GRIDWARD_NETWORK_H
#define GRIDWARD_NETWORK_H

#include "guardians/task.h"

/*
 * A label grows with the length of the path to a sink. UNREACHED: the cell has no such path.
 * GUARDED for a sender, and UNGUARDED for a receiver: that was so in an earlier phase. Where there
 * is no cell, it is UNGUARDED too. No flow joins any of these to a cell with a lower label.
 */
#define UNREACHED (UINT32_MAX - 2)
#define GUARDED (UINT32_MAX - 1)
#define UNGUARDED UINT32_MAX

/* A node holds the edges to the cells on its right and below it. */
enum { BESIDE, BELOW };

/* No amount exceeds one cell's weight, so all fit in 32 bits. */
typedef struct node {
    uint32_t label;
    uint32_t slack;
    uint32_t flow[2];
} node;

typedef struct cell_list {
    uint32_t *cells;
    size_t count;
} cell_list;

typedef struct network {
    gwi_run *run;
    ptrdiff_t stride;
    node *nodes;
    uint32_t trickle;    /* a flow up to this amount is small, and paths avoid it if they can */
    cell_list undecided; /* in reading order */
    cell_list sinks;
    cell_list senders; /* those that reach a sink, by rising label */
    cell_list scratch[2];
} network;

enum { UP, LEFT, RIGHT, DOWN, WAYS };

/* Both find `way` in tables, since a branch on it could not be predicted. */
static inline ptrdiff_t step(ptrdiff_t stride, unsigned way)
{
    static const ptrdiff_t rows[WAYS] = {[UP] = -1, [DOWN] = 1};
    static const ptrdiff_t columns[WAYS] = {[LEFT] = -1, [RIGHT] = 1};
    return rows[way] * stride + columns[way];
}

static inline uint32_t *flow_at(node *cell, ptrdiff_t stride, unsigned way)
{
    static const ptrdiff_t rows[WAYS] = {[UP] = -1}, columns[WAYS] = {[LEFT] = -1};
    static const unsigned edges[WAYS] = {
        [UP] = BELOW, [LEFT] = BESIDE, [RIGHT] = BESIDE, [DOWN] = BELOW};
    return &cell[rows[way] * stride + columns[way]].flow[edges[way]];
}

/* Raises the flow on the edge between two cells as far as their slack allows. */
static inline void saturate(node *first, node *second, uint32_t *flow)
{
    uint32_t amount = first->slack < second->slack ? first->slack : second->slack;
    *flow += amount;
    first->slack -= amount;
    second->slack -= amount;
}

/* Appends a cell if it is wanted, with no branch. So a list has room for one more than it holds. */
static inline void append_if(cell_list *list, ptrdiff_t cell, bool wanted)
{
    list->cells[list->count] = (uint32_t)cell;
    list->count += wanted;
}

static inline ptrdiff_t cell_at(const network *network, int row, int column)
{
    return (row + 2) * network->stride + column;
}

/* How far ahead in a list a loop asks for the nodes that it will need. */
enum { PREFETCH_DISTANCE = 8 };

static inline void prefetch_around(const node *cell, ptrdiff_t stride)
{
    __builtin_prefetch(cell - stride);
    __builtin_prefetch(cell);
    __builtin_prefetch(cell + stride);
}

/* Allocates the network of a task, with a first flow. */
bool gwi_build_network(network *network, const task *task);

/* Labels every UNREACHED cell that has a path to a sink, and lists the senders among them. */
bool gwi_label_distances(network *network);

/* Moves slack towards the sinks, so that the flow grows. */
void gwi_push_slack(network *network);

#endif
