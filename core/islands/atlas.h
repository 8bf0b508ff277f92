/*
 * The natural style. The map is cut into one plot for each island, the plots are bent, and a
 * channel is dug between them. Each island then grows inside its own plot, so the count and the gap
 * hold by construction, and the room for land is known before any is drawn.
 *
 * Saved requests depend on every constant and on the order of every random draw in this folder.
 * A better generator is a new style.
 */
#ifndef GRIDWARD_ATLAS_H
#define GRIDWARD_ATLAS_H

#include "base/grid.h"

#define NO_OWNER UINT32_MAX

/* The depth of a cell that touches a channel or the map's edge by a side. */
enum { DEPTH_UNIT = 5 };

/* How irregular the plots are. The numbers are percentages. */
typedef struct plan {
    int variety;   /* of their areas */
    int bend;      /* of their outlines */
    int narrowest; /* side, against that of the largest equal squares that would fit */
    bool in_rows;  /* of equal plots instead, which packs tightest */
} plan;

typedef struct plot {
    uint32_t peak;  /* its deepest cell, where the island starts */
    uint32_t room;  /* cells connected to the peak */
    uint32_t quota; /* cells that the island gets */
} plot;

/* The arrays cover the map inside its border, and a margin of one cell that has no owner. */
typedef struct atlas {
    gwi_run *run;
    int height, width, gap;
    ptrdiff_t stride;
    uint32_t count;
    uint64_t random;
    uint32_t *owner;
    uint32_t *scratch;
    uint16_t *depth; /* the distance to the nearest cell with no owner */
    plot *plots;
} atlas;

static inline ptrdiff_t cell_index(const atlas *atlas, int row, int column)
{
    return (row + 1) * atlas->stride + column + 1;
}

/* Gives every cell an owner. Each plot is a rectangle that keeps a cell once channels are dug. */
bool gwi_cut_plots(atlas *atlas, const plan *plan);

/* Bends the plots, by a percentage of the full amount. This may pinch one off. */
bool gwi_bend_plots(atlas *atlas, int percent);

/* Disowns cells until those of different plots are more than `gap` apart. */
bool gwi_dig_channels(atlas *atlas);

/* Sets the depths, and each plot's peak and room. It uses up the owners. */
bool gwi_survey_plots(atlas *atlas);

/* Grows each island to its quota, and draws it `border` cells from the corner of `land`. */
bool gwi_grow_islands(atlas *atlas, int border, gw_grid *land);

/* The whole style, for at least one island and no more than fit. `options` has no zero defaults. */
bool gwi_draw_natural(gwi_run *run, int64_t islands, const gw_islands_options *options,
                      gw_map *map);

#endif
