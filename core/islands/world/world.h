/*
 * What makes terrain a world: rivers, starts and biomes, each derived from the finished heights.
 *
 * Saved requests depend on every constant and on the order of every random draw in this folder.
 */
#ifndef GRIDWARD_WORLD_H
#define GRIDWARD_WORLD_H

#include "islands/terrain/terrain.h"

/* A request, with no zero defaults. */
typedef struct world_order {
    int64_t islands;
    gw_islands_options options;
    gw_terrain_options terrain;
    gw_world_options world;
} world_order;

static inline bool derives_from_heights(const gw_world_options *options)
{
    return options->starts || options->rivers || options->biomes;
}

/* Fills in a world that has its empty grid. */
bool gwi_draw_world(gwi_run *run, world_order order, gw_world *world);

/* The heights inside a margin of one cell: above 0 on land, below 0 in water, and 0 off the map. */
typedef struct ground {
    gwi_run *run;
    const gw_grid *land;
    int64_t land_cells;
    ptrdiff_t stride, size;
    int16_t *heights;
    ptrdiff_t steps[8]; /* to the neighbours, the sides first; way ^ 1 is the opposite way */
    uint64_t seed;
    int16_t *unpadded; /* the world's own heights */
} ground;

enum { SIDES = 4, NEIGHBOURS = 8, HEIGHT_COUNT = INT16_MAX + 1 };

static inline ptrdiff_t cell_on(const ground *ground, spot at)
{
    return (at.row + 1) * ground->stride + at.column + 1;
}

static inline spot spot_on(const ground *ground, ptrdiff_t cell)
{
    uint32_t stride = (uint32_t)ground->stride;
    return (spot){(int)((uint32_t)cell / stride) - 1, (int)((uint32_t)cell % stride) - 1};
}

/* Changes a cell in the ground, and in the world's own heights. */
static inline void set_height(const ground *ground, spot at, int64_t height)
{
    ground->heights[cell_on(ground, at)] = (int16_t)height;
    ground->unpadded[(ptrdiff_t)at.row * ground->land->width + at.column] = (int16_t)height;
}

static inline int64_t river_point_count(const gw_world *world)
{
    const gw_river *last = world->river_count ? &world->rivers[world->river_count - 1] : NULL;
    return last ? last->first + last->count : 0;
}

/* ---- drainage.c, rivers.c ---- */

enum { INTO_WATER = NEIGHBOURS };

typedef struct drainage {
    uint8_t
        *outflow;    /* the way to the next cell, INTO_WATER, or more where a cell does not drain */
    uint32_t *flows; /* the cells that drain through each */
} drainage;

/* Nothing drains through a start. In a world with starts, this also fills the pits in its heights.
 */
bool gwi_drain(const ground *ground, const gw_world *world, drainage *drainage);

bool gwi_trace_rivers(const ground *ground, gw_world *world);

/* ---- weather.c, biomes.c ---- */

/* Both are around 0, mostly within ONE of it, and at sea level. */
typedef struct air {
    int16_t warmth, moisture;
} air;

/* What varies slowly, at nodes 1 << shift cells apart. */
typedef struct weather {
    int shift, rows, columns;
    air *nodes;
    int64_t scale; /* about the width of a region of one biome, in cells */
} weather;

bool gwi_make_weather(const ground *ground, weather *weather);

static inline air air_at(const weather *weather, spot at)
{
    int shift = weather->shift, side = 1 << shift;
    int down = at.row & (side - 1), right = at.column & (side - 1);
    const air *above = weather->nodes + (at.row >> shift) * weather->columns + (at.column >> shift);
    const air *corners[4] = {above, above + 1, above + weather->columns,
                             above + weather->columns + 1};
    int32_t warmth = 0, moisture = 0;
    for (int i = 0; i < 4; i++) {
        int32_t weight = (i / 2 ? down : side - down) * (i % 2 ? right : side - right);
        warmth += corners[i]->warmth * weight;
        moisture += corners[i]->moisture * weight;
    }
    return (air){(int16_t)(warmth >> 2 * shift), (int16_t)(moisture >> 2 * shift)};
}

/* Needs the world's rivers and starts. */
bool gwi_assign_biomes(const ground *ground, gw_climate climate, gw_world *world);

/* ---- districts.c, shares.c, terraces.c, starts.c ---- */

/* The part of an island that is connected inside one block of a square lattice. */
typedef struct district {
    uint32_t cells;
    uint32_t first_link; /* its links end where those of the next district begin */
} district;

/* A cell where a start may be. */
typedef struct site {
    spot at;
    uint16_t district;
    bool measured;
} site;

/* The most steps that are stored for one home. */
enum { MOST_STORED_STEPS = 1 << 23, SITES_PER_START = 160 };

/* A home as a small graph, on which shares are quick to estimate. */
typedef struct territory {
    int block;  /* cells a side; at 1 the estimates are exact */
    int median; /* of its heights */
    int district_count, site_count;
    uint32_t *cells; /* row << 16 | column, district by district */
    size_t cell_count;
    district *districts;
    uint16_t *links, *queue;
    site *sites;
    uint16_t *steps; /* for each site that is measured, to each district */
} territory;

static inline spot unpacked(uint32_t cell)
{
    return (spot){(int)(cell >> 16), (int)(cell & 0xffff)};
}

/* There may turn out to be no site. */
bool gwi_open_territory(const ground *ground, const home *home, territory *territory);
void gwi_close_territory(territory *territory);

const uint16_t *gwi_steps_from(gwi_run *run, territory *territory, int site);

/* Sets the exact shares of the starts of one home. */
bool gwi_measure_shares(const ground *ground, const home *home, gw_start *starts);

static inline int64_t terrace_radius(gw_start start)
{
    return 4 + square_root(start.share) / 8;
}

/* Lowers a start to the median. */
void gwi_level_ground(const ground *ground, const territory *territory, gw_start start);

/* Also levels the ground at each. False, with the run still well, if it finds no fair starts. */
bool gwi_place_starts(const ground *ground, const homes *homes, gw_world *world);

#endif
