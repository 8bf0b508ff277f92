/*
 * The parts of a grid: its sets of cells that connect by edges. They are found by union-find over
 * the runs of cells in each row, which are numbered from 0 in reading order.
 */
#ifndef GRIDWARD_PARTS_H
#define GRIDWARD_PARTS_H

#include "base/grid.h"

/* The cells of a row from `start` to before `end`. Past the last run, `start` is the width. */
typedef struct cell_run {
    const uint64_t *words;
    int row, width, start, end;
    int32_t number;
} cell_run;

/* The first column from `from` on whose bit is `wanted`, or else the width. */
static inline int seek_bit(const cell_run *run, int from, bool wanted)
{
    for (; from < run->width; from = (from | 63) + 1) {
        uint64_t bits = (wanted ? run->words[from / 64] : ~run->words[from / 64]) >> from % 64;
        if (bits)
            return from + lowest_bit(bits);
    }
    return run->width;
}

static inline bool is_run(const cell_run *run)
{
    return run->start < run->width;
}

static inline void next_run(cell_run *run)
{
    run->start = seek_bit(run, run->end, true);
    run->end = seek_bit(run, run->start, false);
    run->number++;
}

/* `number` is that of the run past the last one in the row above, or 0 for the top row. */
static inline cell_run first_run(const gw_grid *grid, int row, int32_t number)
{
    cell_run first = {row_words(grid, row), row, grid->width, .number = number - 1};
    next_run(&first);
    return first;
}

typedef struct parts {
    size_t count;
    /* One for each run. A part's first run has its size, negated; the others have that run's
     * number. */
    int32_t *links;
} parts;

bool gwi_link_runs(gwi_run *run, const gw_grid *grid, parts *parts);

static inline int32_t first_of_part(const int32_t *links, int32_t number)
{
    return links[number] < 0 ? number : links[number];
}

#endif
