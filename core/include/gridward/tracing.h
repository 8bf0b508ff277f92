/* Part of gridward.h: floors and walls for a plan, from pictures and from bare walls. */
#ifndef GRIDWARD_PUBLIC_TRACING_H
#define GRIDWARD_PUBLIC_TRACING_H

#include "coverage.h"

/* Where a picture lies on a plan, in metres. */
typedef struct gw_frame {
    gw_point corner;       /* the outer corner of the pixel in row 0 and column 0 */
    gw_point across, down; /* the steps to the next column and to the next row */
} gw_frame;

/* Features to add to a plan. There may be none. */
typedef struct gw_tracing {
    gw_feature *features;
    size_t count;
    gw_path *rings;   /* private */
    gw_point *points; /* private */
} gw_tracing;

/*
 * The floors that a plan's walls and doors enclose, once gaps up to `close` metres wide are closed.
 * Their edges lie on the outermost walls, and run straight across the gaps.
 */
gw_status gw_enclose_floor(const gw_plan *plan, double close, const gw_hooks *hooks,
                           gw_tracing *floors);

/*
 * The walls and doors of a drawing, each a line of two points with no loss. `within` is optional.
 * If it has floors, only walls inside them are traced, and they are joined to the floors' edges.
 * Ink that begins anew in every tenth pixel of a row, as noise does, is GW_TOO_LARGE.
 */
gw_status gw_trace_walls(const gw_grid *ink, const gw_frame *frame, const gw_plan *within,
                         const gw_hooks *hooks, gw_tracing *walls);

/* Floors that hold only set pixels, and whose edges are within 1.5 pixels of the others. */
gw_status gw_trace_space(const gw_grid *cells, const gw_frame *frame, const gw_hooks *hooks,
                         gw_tracing *floors);

void gw_tracing_free(gw_tracing *tracing);

#endif
