/* Walks over the connected parts of a board, which can be solved one by one. */
#ifndef GRIDWARD_PARTS_H
#define GRIDWARD_PARTS_H

#include "guardians/dp/strip.h"

typedef struct parts {
    const task *task;
    gw_grid *unvisited;
    ptrdiff_t next_word;
    /* The current part: its cells, each as row << 16 | column, and the box around them. */
    uint32_t *cells;
    size_t count;
    spot low, high;
} parts;

/* An estimate of what the DP would need for a strip. */
typedef struct workload {
    double states; /* at the widest line */
    double work;   /* states times cells */
} workload;

bool gwi_parts_begin(parts *parts, const task *task);
void gwi_parts_end(parts *parts);

/* Moves to the next part. Returns false after the last one, or if the run has failed. */
bool gwi_parts_next(parts *parts);

/* Lays the strip along the part's longer side. Returns false if it is too wide, or on failure. */
bool gwi_part_to_strip(const parts *parts, strip *strip);

void gwi_part_mark(const parts *parts, gw_grid *grid);

workload gwi_strip_workload(const task *task, const strip *strip);

#endif
