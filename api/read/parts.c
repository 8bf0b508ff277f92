/*
 * Removes the outside of a building, and parts that are too small. Parts are found by union-find
 * over the runs of cells in each row, which are numbered in reading order.
 */
#include "read/reader.h"

enum { OUTSIDE = 0, FIRST_RUN = 1 };

/* The cells from `start` to before `end`. */
typedef struct run {
    const uint64_t *words;
    int width, start, end;
    int32_t number;
} run;

/* The first column from `from` on whose bit is `wanted`, or else the width. */
static int seek(const run *run, int from, bool wanted)
{
    for (; from < run->width; from = (from | 63) + 1) {
        uint64_t bits = (wanted ? run->words[from / 64] : ~run->words[from / 64]) >> from % 64;
        if (bits)
            return from + __builtin_ctzll(bits);
    }
    return run->width;
}

static bool is_run(const run *run)
{
    return run->start < run->width;
}

static void next_run(run *run)
{
    run->start = seek(run, run->end, true);
    run->end = seek(run, run->start, false);
    run->number++;
}

static run first_run(const gw_grid *cells, int row, int32_t number)
{
    run first = {gw_grid_row(cells, row), gw_grid_width(cells), .number = number - 1};
    next_run(&first);
    return first;
}

/* The number that follows the last run. */
static int32_t count_runs(const gw_grid *cells)
{
    run run = {.number = FIRST_RUN};
    for (int row = 0; row < gw_grid_height(cells); row++)
        for (run = first_run(cells, row, run.number); is_run(&run);)
            next_run(&run);
    return run.number;
}

/* A link is a run's parent, or for a root the size of its part, negated. */
static int32_t root_of(int32_t *links, int32_t run)
{
    for (; links[run] >= 0; run = links[run])
        if (links[links[run]] >= 0)
            links[run] = links[links[run]];
    return run;
}

static void join(int32_t *links, int32_t a, int32_t b)
{
    a = root_of(links, a);
    b = root_of(links, b);
    if (a == b)
        return;
    int32_t larger = links[a] < links[b] ? a : b, smaller = a + b - larger;
    links[larger] += links[smaller];
    links[smaller] = larger;
}

/* Moves `above` on, up to the first run that may also touch the next one below. */
static void join_upwards(int32_t *links, const run *below, run *above)
{
    for (; above->start < below->end; next_run(above)) {
        if (above->end > below->start)
            join(links, above->number, below->number);
        if (above->end > below->end)
            return;
    }
}

static bool link_runs(const reader *reader, int32_t *links)
{
    const gw_grid *cells = reader->board->cells;
    int height = gw_grid_height(cells), width = gw_grid_width(cells);
    run above = {.start = width}, below = {.number = FIRST_RUN};
    links[OUTSIDE] = -1;
    for (int row = 0; row < height && scope_tick(reader->scope, (size_t)width); row++) {
        run first = first_run(cells, row, below.number);
        for (below = first; is_run(&below); next_run(&below)) {
            links[below.number] = below.start - below.end;
            join_upwards(links, &below, &above);
            bool on_rim = row == 0 || row == height - 1 || below.start == 0 || below.end == width;
            if (on_rim && reader->options.remove_outside)
                join(links, OUTSIDE, below.number);
        }
        above = first;
    }
    return !reader->scope->error->code;
}

static bool clear_runs(const reader *reader, int32_t *links)
{
    gw_grid *cells = reader->board->cells;
    int32_t outside = root_of(links, OUTSIDE);
    run run = {.number = FIRST_RUN};
    for (int row = 0; row < gw_grid_height(cells) && scope_tick(reader->scope, (size_t)run.width);
         row++)
        for (run = first_run(cells, row, run.number); is_run(&run); next_run(&run)) {
            int32_t root = root_of(links, run.number);
            if (root == outside || -links[root] < reader->options.min_part)
                for (int column = run.start; column < run.end; column++)
                    gw_grid_set(cells, row, column, false);
        }
    return !reader->scope->error->code;
}

bool remove_unwanted_parts(const reader *reader)
{
    const board *board = reader->board;
    if (!reader->options.remove_outside && reader->options.min_part <= 1)
        return true;
    buffer links = {.scope = reader->scope};
    bool removed = buffer_reserve(&links, (size_t)count_runs(board->cells) * sizeof(int32_t)) &&
                   link_runs(reader, (void *)links.data) && clear_runs(reader, (void *)links.data);
    buffer_free(&links);
    if (board->start)
        keep_on_board(board->start, board->cells);
    place pin;
    if (board->pins && find_off_board(board->pins, board->cells, &pin))
        return fail_in(reader, pin, "outside or min_part removes the cell of this pinned guardian");
    return removed;
}
