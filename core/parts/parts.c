#include "parts/parts.h"

#include "base/numbers.h"

static size_t count_runs(const gw_grid *grid)
{
    size_t count = 0;
    for (const uint64_t *word = grid->words; word < grid->words + word_count(grid); word++)
        count += count_bits(*word & ~left_of(word));
    return count;
}

/* Until the end, a link may be any earlier run of the part. This halves the path to the first. */
static int32_t find_first(int32_t *links, int32_t number)
{
    for (; links[number] >= 0; number = links[number])
        if (links[links[number]] >= 0)
            links[number] = links[links[number]];
    return number;
}

static void join(int32_t *links, int32_t a, int32_t b)
{
    a = find_first(links, a);
    b = find_first(links, b);
    if (a == b)
        return;
    links[MIN(a, b)] += links[MAX(a, b)];
    links[MAX(a, b)] = MIN(a, b);
}

/* Moves `above` on, up to the first run that may also touch the next one below. */
static void join_upwards(int32_t *links, const cell_run *below, cell_run *above)
{
    for (; above->start < below->end; next_run(above)) {
        if (above->end > below->start)
            join(links, above->number, below->number);
        if (above->end > below->end)
            return;
    }
}

bool gwi_link_runs(gwi_run *run, const gw_grid *grid, parts *parts)
{
    int32_t *links = gwi_alloc(run, count_runs(grid), sizeof *links);
    cell_run above = {.start = grid->width}, below = {0};
    for (int row = 0; links && row < grid->height && gwi_tick(run, (size_t)grid->width); row++) {
        cell_run first = first_run(grid, row, below.number);
        for (below = first; is_run(&below); next_run(&below)) {
            links[below.number] = below.start - below.end;
            join_upwards(links, &below, &above);
        }
        above = first;
    }
    if (!links || run->status != GW_OK)
        return false;
    *parts = (struct parts){.links = links};
    for (int32_t i = 0; i < below.number; i++)
        if (links[i] >= 0)
            links[i] = first_of_part(links, links[i]);
        else
            parts->count++;
    return true;
}

/* ---- Removing parts ---- */

/* In place of a size. No part has as many cells. */
enum { OUTSIDE = -GW_MAX_CELLS - 1 };

static void mark_outside(gwi_run *run, const gw_grid *cells, int32_t *links)
{
    cell_run at = {0};
    for (int row = 0; row < cells->height && gwi_tick(run, (size_t)cells->width); row++)
        for (at = first_run(cells, row, at.number); is_run(&at); next_run(&at))
            if (row == 0 || row == cells->height - 1 || at.start == 0 || at.end == cells->width)
                links[first_of_part(links, at.number)] = OUTSIDE;
}

static void clear_parts(gwi_run *run, gw_grid *cells, const int32_t *links, int64_t least)
{
    cell_run at = {0};
    for (int row = 0; row < cells->height && gwi_tick(run, (size_t)cells->width); row++)
        for (at = first_run(cells, row, at.number); is_run(&at); next_run(&at)) {
            int32_t link = links[first_of_part(links, at.number)];
            if (link == OUTSIDE || -link < least)
                for (int column = at.start; column < at.end; column++)
                    clear_bit(cells, row, column);
        }
}

gw_status gw_remove_parts(gw_grid *cells, const gw_part_options *options, const gw_hooks *hooks)
{
    gw_part_options chosen = options ? *options : (gw_part_options){0};
    if (!cells || chosen.min_part < 0)
        return GW_INVALID;
    if (!chosen.outside && chosen.min_part <= 1)
        return GW_OK;
    gwi_run run;
    gwi_begin(&run, hooks);
    parts parts;
    if (gwi_link_runs(&run, cells, &parts)) {
        if (chosen.outside)
            mark_outside(&run, cells, parts.links);
        clear_parts(&run, cells, parts.links, chosen.min_part);
    }
    return gwi_end(&run);
}
