/* Tries plans from the wildest to the most tightly packed, and takes the first that has room. */
#include "islands/atlas.h"

#include "base/numbers.h"

enum { USUAL_LAND_PERCENT = 30, USUAL_FILL_PERCENT = 60, WHIM = 1024 };

/* The plans with no bend always leave every plot a cell, so no count that fits can fail. */
static const plan plans[] = {
    {.variety = 100, .bend = 100, .narrowest = 52}, {.variety = 70, .bend = 60, .narrowest = 65},
    {.variety = 30, .bend = 30, .narrowest = 75},   {.variety = 50, .bend = 0, .narrowest = 50},
    {.variety = 0, .bend = 0, .narrowest = 0},      {.in_rows = true},
};

typedef struct room {
    int64_t smallest;
    int64_t total; /* with equal sizes, the smallest times the count */
} room;

static bool open_atlas(atlas *atlas, const gw_grid *land, const gw_islands_options *options)
{
    atlas->height = land->height - 2 * options->border;
    atlas->width = land->width - 2 * options->border;
    atlas->gap = MIN(options->gap, MAX(atlas->height, atlas->width));
    atlas->stride = atlas->width + 2;
    size_t size = (size_t)(atlas->height + 2) * (size_t)atlas->stride;
    atlas->random = options->seed;
    atlas->random = random_next(&atlas->random);
    atlas->owner = gwi_alloc(atlas->run, size, sizeof *atlas->owner);
    atlas->scratch = gwi_alloc(atlas->run, size, sizeof *atlas->scratch);
    atlas->depth = gwi_alloc_zeroed(atlas->run, size, sizeof *atlas->depth);
    atlas->plots = gwi_alloc(atlas->run, atlas->count, sizeof *atlas->plots);
    return atlas->run->status == GW_OK;
}

static bool lay_out(atlas *atlas, plan plan, bool equal_sizes, room *room)
{
    plan.variety = equal_sizes ? 0 : plan.variety;
    if (!gwi_cut_plots(atlas, &plan) || !gwi_bend_plots(atlas, plan.bend) ||
        !gwi_dig_channels(atlas) || !gwi_survey_plots(atlas))
        return false;
    *room = (struct room){INT64_MAX, 0};
    for (uint32_t i = 0; i < atlas->count; i++) {
        room->smallest = MIN(room->smallest, atlas->plots[i].room);
        room->total += atlas->plots[i].room;
    }
    if (equal_sizes)
        room->total = room->smallest * atlas->count;
    return true;
}

static void share_equally(const atlas *atlas, int64_t land)
{
    for (uint32_t i = 0; i < atlas->count; i++)
        atlas->plots[i].quota = (uint32_t)(land / atlas->count + (i < land % atlas->count));
}

/* Sets each quota to the plot's spare room times a whim, which fades as the map fills up. */
static int64_t draw_claims(atlas *atlas, int64_t land, int64_t room, int64_t min_size)
{
    int spread = room ? (int)(WHIM * 3 / 4 * (room - land) / room) : 0;
    int64_t total = 0;
    for (uint32_t i = 0; i < atlas->count; i++) {
        int64_t whim = WHIM + random_between(&atlas->random, -spread, spread / 2);
        atlas->plots[i].quota = (uint32_t)((atlas->plots[i].room - min_size) * whim * 8 / WHIM);
        total += atlas->plots[i].quota;
    }
    return total;
}

/* Invariant: the land that is left fits in the room that is left. */
static void share_by_room(atlas *atlas, int64_t land, int64_t room, int64_t min_size)
{
    land -= min_size * atlas->count;
    room -= min_size * atlas->count;
    int64_t claims = draw_claims(atlas, land, room, min_size);
    for (uint32_t i = 0; i < atlas->count; i++) {
        plot *plot = &atlas->plots[i];
        int64_t spare = plot->room - min_size;
        int64_t rounding = claims * random_between(&atlas->random, 0, WHIM - 1) / WHIM;
        int64_t fair = claims ? (land * plot->quota + rounding) / claims : 0;
        int64_t extra = clamp(fair, MAX(land - (room - spare), 0), MIN(spare, land));
        claims -= plot->quota;
        land -= extra;
        room -= spare;
        plot->quota = (uint32_t)(min_size + extra);
    }
}

static int64_t land_for(const gw_islands_options *options, const gw_map *map, room room)
{
    if (options->exact_land)
        return options->land;
    int64_t usual = (int64_t)map->land->height * map->land->width * USUAL_LAND_PERCENT / 100;
    return MAX(MIN(usual, room.total * USUAL_FILL_PERCENT / 100), map->least_land);
}

bool gwi_draw_natural(gwi_run *run, int64_t islands, const gw_islands_options *options, gw_map *map)
{
    atlas atlas = {.run = run, .count = (uint32_t)islands};
    if (!open_atlas(&atlas, map->land, options))
        return false;
    map->least_land = islands * options->min_size;
    for (size_t i = 0; i < sizeof plans / sizeof *plans; i++) {
        room room;
        if (!lay_out(&atlas, plans[i], options->equal_sizes, &room))
            return false;
        map->most_min_size = MAX(map->most_min_size, room.smallest);
        if (room.smallest < options->min_size)
            continue;
        map->most_land = MAX(map->most_land, room.total);
        int64_t land = land_for(options, map, room);
        if (land < map->least_land || land > room.total)
            continue;
        if (options->equal_sizes)
            share_equally(&atlas, land);
        else
            share_by_room(&atlas, land, room.total, options->min_size);
        return gwi_grow_islands(&atlas, options->border, map->land);
    }
    return gwi_fail(run, GW_WISH_UNMET);
}
