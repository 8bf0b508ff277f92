/* Part of gridward.h: maps with an exact number of islands, and the checkers of a map. */
#ifndef GRIDWARD_PUBLIC_ISLANDS_H
#define GRIDWARD_PUBLIC_ISLANDS_H

#include "base.h"

/* ---- Islands ---- */

typedef enum gw_style { GW_NATURAL, GW_LATTICE, GW_TERRAIN } gw_style;

typedef struct gw_islands_options {
    gw_style style;
    uint64_t seed;
    int gap;    /* the least sea between two islands; the default is 1 */
    int border; /* a frame of sea */
    /* Wishes, which GW_LATTICE does not take. */
    bool exact_land; /* whether `land` is set */
    int64_t land;    /* land cells */
    int64_t min_size;
    bool equal_sizes;
} gw_islands_options;

typedef struct gw_map {
    gw_grid *land;
    /* After GW_WISH_UNMET, what can be reached with the other wishes kept: */
    int64_t least_land;
    int64_t most_land; /* 0 if no amount of land meets them */
    int64_t most_min_size;
} gw_map;

int64_t gw_max_islands(int height, int width, const gw_islands_options *options);

/* Draws exactly `islands` islands. The same arguments give the same map in every release. */
gw_status gw_draw_islands(int height, int width, int64_t islands, const gw_islands_options *options,
                          const gw_hooks *hooks, gw_map *map);
void gw_map_free(gw_map *map);

/* ---- Terrain: the style GW_TERRAIN with its own options, and its heights ---- */

#define GW_MAX_ROUGHNESS 1000000

typedef enum gw_layout { GW_SCATTERED, GW_CLUSTERS, GW_CHAIN } gw_layout;

typedef struct gw_terrain_options {
    gw_layout layout;
    bool exact_roughness; /* whether `roughness` is set; the default is half the most */
    int roughness;        /* from 0 for smooth shores to GW_MAX_ROUGHNESS for fjords */
    bool heights;         /* also derive the heights, which does not change the land */
    bool exact_lakes;     /* whether `lakes` is set; the default suits the islands */
    int64_t lakes;
} gw_terrain_options;

typedef struct gw_terrain {
    gw_map map;
    int16_t *heights; /* if asked for: height * width values, by rows, above 0 exactly on land */
    int64_t lakes;    /* waters that do not reach the rim; each has at least 4 cells */
    bool lakes_unmet; /* after GW_WISH_UNMET: it was the lakes that did not fit */
} gw_terrain;

/* Like gw_draw_islands with GW_TERRAIN, whatever style the options name. */
gw_status gw_draw_terrain(int height, int width, int64_t islands, const gw_islands_options *options,
                          const gw_terrain_options *terrain_options, const gw_hooks *hooks,
                          gw_terrain *terrain);
void gw_terrain_free(gw_terrain *terrain);

/* ---- Worlds: terrain with fair starts, rivers and biomes ---- */

#define GW_MAX_STARTS 16

typedef enum gw_climate { GW_TEMPERATE, GW_TROPICAL, GW_ARID, GW_POLAR } gw_climate;

typedef enum gw_biome {
    GW_WATER,
    GW_BEACH,
    GW_DESERT,
    GW_SAVANNA,
    GW_STEPPE,
    GW_TUNDRA,
    GW_GRASSLAND,
    GW_MARSH,
    GW_FOREST,
    GW_RAINFOREST,
    GW_TAIGA,
    GW_ROCK,
    GW_SNOW
} gw_biome;

typedef struct gw_world_options {
    int starts;         /* 0, or 2 to GW_MAX_STARTS. Only this changes the land and the heights. */
    bool rivers;        /* also trace the rivers */
    bool biomes;        /* also assign the biomes */
    gw_climate climate; /* changes only the biomes */
} gw_world_options;

/* A start's share is the land that is fewer steps from it, by edges over land, than from others. */
typedef struct gw_start {
    int row, column;
    int64_t share;
} gw_start;

typedef struct gw_river_point {
    int32_t row, column;
    uint32_t flow; /* the cells that drain through this one */
} gw_river_point;

/* Each step is to one of the eight neighbours, and never uphill. */
typedef struct gw_river {
    int64_t first, count; /* among the world's river points, source first */
    bool is_tributary; /* it ends on an earlier river; otherwise with water at a side of its end */
} gw_river;

typedef struct gw_world {
    gw_terrain terrain; /* has its heights if they or anything below were asked for */
    int start_count;
    gw_start starts[GW_MAX_STARTS];
    bool starts_unmet; /* after GW_WISH_UNMET: it was the starts that did not fit */
    int64_t river_count;
    gw_river *rivers;
    gw_river_point *river_points;
    uint8_t *biomes; /* height * width values of gw_biome, by rows */
} gw_world;

/*
 * Like gw_draw_terrain. The largest share is at most 1.1 times the smallest, as is every island
 * without a start. Each start is no higher than its island's median, with land in the 5 x 5 cells
 * around it, and any two are at least sqrt(height * width / starts) / 2 cells apart.
 */
gw_status gw_draw_world(int height, int width, int64_t islands, const gw_islands_options *options,
                        const gw_terrain_options *terrain_options,
                        const gw_world_options *world_options, const gw_hooks *hooks,
                        gw_world *world);
void gw_world_free(gw_world *world);

/* ---- The islands of any map ---- */

typedef struct gw_island {
    int64_t cells;
    int top, left, bottom, right;  /* inclusive */
    int centre_row, centre_column; /* its cell that is farthest from water and from the rim */
} gw_island;

typedef struct gw_labels {
    int height, width;
    int64_t count;
    gw_island *islands; /* largest first, and among equals in reading order */
    uint32_t *ids;      /* height * width values, by rows: 0 for water, or i + 1 on islands[i] */
} gw_labels;

/* Lists the islands. Here land is one island only where it is connected by edges. */
gw_status gw_label_islands(const gw_grid *land, const gw_hooks *hooks, gw_labels *labels);
void gw_labels_free(gw_labels *labels);

/* The top left corner of the cell in column x and row y. */
typedef struct gw_corner {
    int32_t x, y;
} gw_corner;

/* A closed line that never touches itself. Its last corner joins its first. */
typedef struct gw_ring {
    int64_t first, count; /* among the outlines' corners */
    uint32_t id;          /* of its island */
} gw_ring;

typedef struct gw_outlines {
    int64_t count;
    gw_ring *rings; /* by island: first its coast, of positive area, then its lakes, of negative */
    gw_corner *corners;
} gw_outlines;

/* Traces each island as a valid polygon, whose area is its number of cells. */
gw_status gw_trace_outlines(const gw_labels *labels, const gw_hooks *hooks, gw_outlines *outlines);
void gw_outlines_free(gw_outlines *outlines);

/* ---- Memory, estimated from above ---- */

typedef struct gw_footprint {
    size_t peak; /* the most bytes that a call holds at once */
    size_t kept; /* those that its result still holds */
} gw_footprint;

/* Of gw_draw_islands, or for GW_TERRAIN of gw_draw_terrain and gw_draw_world. */
gw_footprint gw_map_footprint(int height, int width, int64_t islands,
                              const gw_islands_options *options,
                              const gw_terrain_options *terrain_options,
                              const gw_world_options *world_options);

/* Of gw_label_islands, on a map with so many islands. */
gw_footprint gw_labels_footprint(int height, int width, int64_t islands);

/* ---- Checkers ---- */

typedef struct gw_census {
    int64_t islands;
    uint32_t *sizes; /* largest first */
} gw_census;

/* Counts the islands of a map. Land that touches by an edge or a corner is one island. */
gw_status gw_count_islands(const gw_grid *land, const gw_hooks *hooks, gw_census *census);
void gw_census_free(gw_census *census);

typedef enum gw_map_fault_kind {
    GW_NO_MAP_FAULT,
    GW_IN_BORDER,
    GW_TOO_CLOSE /* this land has less than the gap between it and the other, of another island */
} gw_map_fault_kind;

typedef struct gw_map_fault {
    gw_map_fault_kind kind;
    int row, column;
    int other_row, other_column;
} gw_map_fault;

/* Finds the first land in reading order that is in the border, or too close to land before it. */
gw_status gw_check_sea(const gw_grid *land, int gap, int border, const gw_hooks *hooks,
                       gw_map_fault *fault);

#endif
