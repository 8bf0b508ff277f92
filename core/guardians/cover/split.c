/*
 * Finds the small parts: sites and targets that windows link to each other and to nothing else.
 * A flood that grows too large, or meets the cells of one that did, stops and marks its cells as
 * large. So a large part is ruled out after making the windows of only a few of its cells.
 */
#include "guardians/cover/parts.h"

#include <stdlib.h>
#include <string.h>

/* Sites, or targets. */
typedef struct side {
    const mask *open;
    mask *unseen, *large;
    int *cells;          /* of the current flood */
    int count, expanded; /* all of them, and those whose windows were taken */
} side;

typedef struct splitter {
    parts *parts;
    side sites, targets;
    int64_t pairs;
    bool too_large;
    size_t capacity;
    int64_t listed; /* the cells of all parts */
} splitter;

static bool begin_side(const cover *cover, side *side, const mask *open)
{
    size_t room = PART_CELLS + 2 * (size_t)(cover->defence.area + cover->clash.area);
    *side = (struct side){open, gwi_set_new(cover->run, &cover->frame),
                          gwi_set_new(cover->run, &cover->frame),
                          gwi_alloc(cover->run, room, sizeof(int))};
    if (cover->run->status != GW_OK)
        return false;
    memcpy(side->unseen, open, frame_blocks(&cover->frame) * sizeof(mask));
    return true;
}

static void end_side(side *side)
{
    gwi_free(side->unseen);
    gwi_free(side->large);
    gwi_free(side->cells);
}

static void take_cell(side *side, int cell)
{
    drop_cell(side->unseen, cell);
    side->cells[side->count++] = cell;
}

static void take_window(splitter *splitter, side *side, window window)
{
    splitter->pairs += count_in_window(window, side->open);
    for (cursor at = {0}; next_in_window(window, side->unseen, &at);)
        take_cell(side, at.cell);
    splitter->too_large |= side->count > PART_CELLS || splitter->pairs > 2 * PART_PAIRS ||
                           first_in_window(window, side->large) >= 0;
    gwi_tick(splitter->parts->cover->run, (size_t)window.count);
}

static void search_from(splitter *splitter, int site)
{
    cover *cover = splitter->parts->cover;
    side *sites = &splitter->sites, *targets = &splitter->targets;
    sites->count = sites->expanded = targets->count = targets->expanded = 0;
    splitter->pairs = 0;
    splitter->too_large = false;
    take_cell(sites, site);
    while (!splitter->too_large && cover->run->status == GW_OK &&
           (sites->expanded < sites->count || targets->expanded < targets->count)) {
        site = sites->expanded < sites->count ? sites->cells[sites->expanded++] : -1;
        if (site >= 0 && cover->defends)
            take_window(splitter, targets, window_of(&cover->defence, site));
        if (site >= 0 && cover->clashes)
            take_window(splitter, sites, window_of(&cover->clash, site));
        if (targets->expanded < targets->count)
            take_window(splitter, sites,
                        window_of(&cover->defence, targets->cells[targets->expanded++]));
    }
}

static void mark_large(const splitter *splitter, const side *side)
{
    for (int i = 0; i < side->count; i++)
        add_cell(side->large, side->cells[i]);
    splitter->parts->cover->run->work += side->count / 2;
}

static bool list_part(splitter *splitter)
{
    parts *parts = splitter->parts;
    gwi_run *run = parts->cover->run;
    size_t sites = (size_t)splitter->sites.count, targets = (size_t)splitter->targets.count;
    if (parts->count == splitter->capacity) {
        splitter->capacity = 2 * splitter->capacity + 16;
        parts->open = gwi_resize(run, parts->open, splitter->capacity, sizeof(part));
    }
    int *cells = gwi_alloc(run, sites + targets, sizeof(int));
    if (!cells) {
        parts->count = 0;
        return false;
    }
    qsort(memcpy(cells, splitter->sites.cells, sites * sizeof(int)), sites, sizeof(int),
          compare_ints);
    memcpy(cells + sites, splitter->targets.cells, targets * sizeof(int));
    parts->open[parts->count++] = (part){cells, cells + sites, (int)sites, (int)targets, INT64_MIN};
    parts->sites += (int64_t)sites;
    splitter->listed += (int64_t)(sites + targets) + PART_OVERHEAD;
    return gwi_tick(run, 16 * sites + 16);
}

static void list_connected_parts(splitter *splitter)
{
    cover *cover = splitter->parts->cover;
    for (cursor at = {0}; next_in_set(&cover->frame, splitter->sites.unseen, &at);) {
        if (!gwi_may_search(cover->run) || splitter->listed > LISTED_CELLS)
            return;
        search_from(splitter, at.cell);
        at.rest &= splitter->sites.unseen[at.block];
        if (splitter->too_large) {
            mark_large(splitter, &splitter->sites);
            mark_large(splitter, &splitter->targets);
        } else if (!list_part(splitter)) {
            return;
        }
    }
}

static void list_whole_board(splitter *splitter)
{
    const cover *cover = splitter->parts->cover;
    if (gwi_set_size(&cover->frame, cover->sites) > PART_CELLS ||
        gwi_set_size(&cover->frame, cover->targets) > PART_CELLS)
        return;
    for (cursor at = {0}; next_in_set(&cover->frame, cover->sites, &at);)
        take_cell(&splitter->sites, at.cell);
    for (cursor at = {0}; next_in_set(&cover->frame, cover->targets, &at);)
        take_cell(&splitter->targets, at.cell);
    list_part(splitter);
}

void gwi_find_parts(parts *parts)
{
    const cover *cover = parts->cover;
    splitter splitter = {parts};
    parts->found = true;
    if (!begin_side(cover, &splitter.sites, cover->sites) ||
        !begin_side(cover, &splitter.targets, cover->targets))
        return;
    (has_budget(cover) ? list_whole_board : list_connected_parts)(&splitter);
    end_side(&splitter.sites);
    end_side(&splitter.targets);
}
