/*
 * The terrain style. Islands are placed one at a time, largest first, in the sea that the earlier
 * ones have left. Each grows to its exact size over a relief of its own, and keeps its distance
 * from the others. Heights are then derived from the finished coasts.
 *
 * Saved requests depend on every constant and on the order of every random draw in this folder.
 * A better generator is a new style.
 */
#ifndef GRIDWARD_TERRAIN_H
#define GRIDWARD_TERRAIN_H

#include "islands/terrain/noise.h"

/* ---- relief.c ---- */

/* The ground that an island rises from, or a lake sinks into: noise on a bent, oval dome. */
typedef struct relief {
    spot centre;
    heading along, across; /* radii for each cell, times ONE * ONE */
    heading waves;         /* wavelengths for each cell, likewise */
    uint32_t seed;
    int64_t bend;
    heading gulf, cape; /* from the centre, in the dome's radii */
    int octaves, roughness;
} relief;

relief gwi_relief_new(uint64_t *random, spot centre, heading axis, int stretch, int64_t cells,
                      int roughness);

/* The dome falls by ONE at the island's radius. `swell` gets another noise, around ONE / 2. */
int64_t gwi_relief_at(const relief *relief, spot at, int64_t *swell);

/* From 0 to ONE: where the sea would cut a fjord. */
int64_t gwi_trough_at(const relief *relief, spot at);

static inline int64_t radius_of(int64_t cells)
{
    return square_root(cells * 7 / 22);
}

/* ---- heap.c, island.c, hollows.c, shore.c ---- */

/* The marks of a cell. All are clear between one island and the next. */
enum {
    LAND = 1,
    OFFERED = 2, /* its square has entered the coast's heap */
    EXPOSED = 4, /* it is in the water's heap */
    OPEN_SEA = 8,
    LAKE = 16
};

typedef struct heap {
    uint64_t *entries; /* rank << 32 | cell, highest first */
    size_t count, capacity;
} heap;

/* An island with starts. It is drawn at a size in proportion to their number. */
typedef struct home {
    spot cell; /* any one of its cells, on the whole map */
    int64_t cells;
    int starts;
} home;

typedef struct homes {
    int starts; /* what is asked, which may be 0; the rest is what has been drawn */
    int count;
    home list[GW_MAX_STARTS];
    int64_t largest_other; /* the cells of the largest island without a start */
} homes;

/* Whether islands of one size can give every start the same share. */
static inline bool suits_equal_sizes(int64_t islands, int starts)
{
    return islands >= starts || starts % islands == 0;
}

/* The square of the least distance between two starts, rounded up. */
static inline int64_t squared_spacing(const gw_grid *land, int starts)
{
    return ((int64_t)land->height * land->width + 4 * starts - 1) / (4 * starts);
}

/* The arrays cover the map inside its border and a margin of one cell, where spots count from. */
typedef struct chart {
    gwi_run *run;
    gw_grid *land;
    int height, width, border;
    ptrdiff_t stride;
    uint64_t random;
    int roughness;
    uint16_t *clearance; /* the chamfer distance to what an island must keep away from */
    int64_t too_close;   /* no land lies at this clearance or less */
    uint8_t *marks;
    heap coast, water;     /* where the island may grow next, and where water may rise */
    int64_t probes, grown; /* the places looked at and squares raised so far, to limit the search */
    int64_t land_left, lakes_left, lakes; /* `lakes_left` is negative where no number is wished */
    homes *homes;
} chart;

typedef struct island {
    /* What is asked. */
    spot centre;
    heading axis;
    int stretch; /* percent: its length along the axis, against that of a round island */
    int64_t least, quota;
    int64_t margin; /* the clearance that its coast would like */
    bool packed;    /* it must be able to use every cell, however narrow the place */
    int starts;
    /* What has been drawn. */
    relief relief;
    box box;
    int64_t radius, cells;
    int64_t sea_level; /* the lowest ground that it has grown over */
    spot pass;         /* where that is */
} island;

static inline ptrdiff_t cell_at(const chart *chart, spot at)
{
    return at.row * chart->stride + at.column;
}

static inline spot spot_of(const chart *chart, ptrdiff_t cell)
{
    uint32_t stride = (uint32_t)chart->stride;
    return (spot){(int)((uint32_t)cell / stride), (int)((uint32_t)cell % stride)};
}

void gwi_heap_push(gwi_run *run, heap *heap, int64_t rank, ptrdiff_t cell);
ptrdiff_t gwi_heap_pop(heap *heap);

static inline int64_t top_rank(const heap *heap)
{
    return (int64_t)(heap->entries[0] >> 32) + INT32_MIN;
}

/* The height of the island's relief, lowered near other land. */
int64_t gwi_ground_at(const chart *chart, const island *island, spot at);

/*
 * Adds an island of `least` to `quota` cells to the land, with its share of the lakes. If there is
 * no room for that at its centre, it returns false and adds nothing.
 */
bool gwi_draw_island(chart *chart, island *island);

/* Turns enclosed water into land. False if some of it is too close to another island. */
bool gwi_fill_hollows(chart *chart, island *island);

/* Cuts up to `count` lakes, of up to `cells` cells together, and returns how many. */
int64_t gwi_cut_lakes(chart *chart, island *island, int64_t count, int64_t cells);

/* Takes the lowest shore away until the island is down to `cells`. False if it cannot. */
bool gwi_trim_island(chart *chart, island *island, int64_t cells);

enum { SMALLEST_LAKE = 4 };

/* ---- layout.c ---- */

enum { MOST_CLUSTERS = 9, CHAIN_POINTS = 4 };

typedef struct layout {
    chart *chart;
    gw_layout kind;
    bool crowded; /* islands pack from one side, to leave the free sea in one piece */
    uint32_t seed;
    int64_t islands, placed;
    spot *centres;               /* of the islands placed so far */
    spot anchors[MOST_CLUSTERS]; /* the clusters' centres, or the control points of the chain */
    int anchor_count;
} layout;

bool gwi_open_layout(layout *layout, chart *chart, gw_layout kind, int64_t islands, bool crowded);

/* Sets the centre and axis of the next island. False if no free cell was found. */
bool gwi_find_site(layout *layout, island *island, bool ignore_layout);

/* ---- archipelago.c ---- */

/* Places the islands freely. False, with the run still well, where the map is too full for that. */
bool gwi_place_freely(chart *chart, int64_t islands, const gw_islands_options *options,
                      const gw_terrain_options *terrain);

/* Clears the land, to begin with this much of it left to draw. */
void gwi_reset_chart(chart *chart, int64_t land, const gw_terrain_options *terrain);

/* ---- terrain.c, heights.c, valleys.c ---- */

/*
 * The whole style, for no more islands than fit. The options have no zero defaults. False, with the
 * run still well, where the homes found no room.
 */
bool gwi_draw_terrain(gwi_run *run, int64_t islands, const gw_islands_options *options,
                      const gw_terrain_options *terrain, homes *homes, gw_terrain *result);

/* The arrays cover the whole map and a margin of one cell. */
typedef struct surface {
    gwi_run *run;
    const gw_grid *land;
    ptrdiff_t stride;
    uint32_t seed;
    int roughness;
    int64_t scale; /* the greatest distance from water, in cells, which sizes every feature */
    /* At first the distance from the coast. In the end, the depth of water or height of land. */
    uint16_t *levels;
    uint8_t *steepness;  /* of the land, from 1; 0 off the land */
    uint8_t *resistance; /* of the land to rivers, from 1 to MOST_RESISTANCE; 0 off the land */
} surface;

enum { MOST_RESISTANCE = 170 };

static inline ptrdiff_t row_start(const surface *surface, int row)
{
    return (row + 1) * surface->stride + 1;
}

/* Turns the land's distances into heights, from `lowest` to `highest`. Uses up the resistances. */
bool gwi_carve_valleys(const surface *surface, int lowest, int highest);

/* A height for each cell of `land`, by rows. */
int16_t *gwi_derive_heights(gwi_run *run, const gw_grid *land, uint64_t seed, int roughness);

#endif
