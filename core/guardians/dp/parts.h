/* Walks over the connected parts of a board, which can be solved one by one. */
#ifndef GRIDWARD_DP_PARTS_H
#define GRIDWARD_DP_PARTS_H

#include "guardians/dp/sweep.h"
#include "guardians/engine.h"

typedef struct parts {
    const task *task;
    gw_grid *unvisited;
    ptrdiff_t next_word;
    /* The current part: its cells, each as row << 16 | column, and the box around them. */
    uint32_t *cells;   /* breadth first */
    uint8_t *children; /* how many cells each was the first to reach */
    size_t count, longest_queue;
    spot low, high;
    bool is_tree;
} parts;

static inline spot part_cell(const parts *parts, size_t i)
{
    return (spot){(int)(parts->cells[i] >> 16), (int)(parts->cells[i] & 0xffff)};
}

bool gwi_parts_begin(parts *parts, const task *task);
void gwi_parts_end(parts *parts);

/* Moves to the next part. Returns false after the last one, or if the run has failed. */
bool gwi_parts_next(parts *parts);

/* Lays the sweeper's strip along the part's longer side. False if it is too wide, or on failure. */
bool gwi_part_to_strip(const parts *parts, sweeper *sweeper);

/* Adds an optimal placement for a part that is a tree to the task's guardians. */
bool gwi_solve_tree(const parts *parts);

void gwi_part_mark(const parts *parts, gw_grid *grid);

/* ---- What the parts would cost ---- */

typedef struct workload {
    double states; /* at the widest line */
    double work;   /* states times cells */
} workload;

/* The most that is swept under the task's method: the states of any part, and the work of all. */
workload gwi_dp_reach(const task *task);

/* Lays the strip over the current part, and estimates its sweep. INFINITY if it is too wide. */
workload gwi_part_workload(const parts *parts, sweeper *sweeper);

/* These go by the board's size alone. The first is the memory that the automata may take. */
double gwi_automata_bytes(const task *task);
estimate gwi_dp_estimate(const task *task);

#endif
