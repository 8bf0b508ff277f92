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
