/* What the three tracers share: their result, masks, and the simplifying of rings. */
#ifndef GRIDWARD_TRACING_H
#define GRIDWARD_TRACING_H

#include "base/grid.h"
#include "tracing/lines.h"

/* ---- draft.c: a result in the making ---- */

/* Returns the array, which has grown only through this, with room for one more, or NULL. */
void *gwi_room_for_one(gwi_run *run, void *array, size_t count, size_t size);

typedef struct draft {
    gwi_run *run;
    gw_frame frame; /* from the points that are added to metres */
    gw_tracing made;
    size_t ring_count, point_count;
} draft;

/* A feature is followed by its paths: a floor by its rings, and any other by one line. */
bool gwi_draft_feature(draft *draft, gw_feature_kind kind);
bool gwi_draft_path(draft *draft, const gw_point *points, size_t count);

/* Ends the run, and hands over the result if it did not fail. */
gw_status gwi_end_draft(draft *draft, gw_tracing *tracing);

/* Whether the picture has an area, and lies where a plan may. */
bool gwi_valid_frame(const gw_frame *frame, const gw_grid *picture);

/* Whether the plan's arrays are there, and its points are numbers of a sane size. */
bool gwi_traceable_plan(const gw_plan *plan);

/* A feature's rings, or else its line. */
static inline gw_polygon paths_of(const gw_feature *feature)
{
    return feature->polygon.count ? feature->polygon : (gw_polygon){&feature->line, 1};
}

/* ---- masks.c ---- */

static inline bool lies_on(const gw_grid *mask, gw_point at)
{
    return at.x >= 0 && at.y >= 0 && at.x < mask->width && at.y < mask->height;
}

/* The point may lie anywhere. */
static inline bool set_at(const gw_grid *mask, gw_point at)
{
    return lies_on(mask, at) &&
           row_words(mask, (int)at.y)[(unsigned)at.x / 64] >> (unsigned)at.x % 64 & 1;
}

/* The cells whose centres are within `radius` of a set cell's. */
gw_grid *gwi_mask_dilated(gwi_run *run, const gw_grid *mask, double radius);
void gwi_mask_invert(gw_grid *mask);

/* Sets the cells whose centres are in the polygon, which is in metres. */
bool gwi_mask_fill(gwi_run *run, gw_grid *mask, const gw_frame *frame, gw_polygon polygon);

/* ---- rings.c ---- */

/* Calls gw_label_islands for a run. The parts are to be freed with gw_labels_free. */
bool gwi_mask_parts(gwi_run *run, const gw_grid *mask, gw_labels *parts);

/* Says where to split the stretch between two points of a path, or 0 to make it straight. */
typedef size_t split_rule(const void *context, const gw_point *points, size_t first, size_t last);

/* The point between those two that is farthest from their chord, if it is past `tolerance`. */
size_t gwi_farthest_from_chord(const gw_point *points, size_t first, size_t last, double tolerance);

/* Thins out a ring in place, by Douglas and Peucker's recursion. It needs room for one more. */
size_t gwi_simplify_ring(gwi_run *run, gw_point *points, size_t count, split_rule *split,
                         const void *context);

/* Moves and drops the points of a ring, which has the mask on its right. Returns their number. */
typedef size_t ring_editor(const void *context, gw_point *points, size_t count);

/* Adds a floor for each part of the mask. `edit` is given every cell's corner along a ring. */
bool gwi_draft_floors(draft *draft, const gw_grid *mask, bool with_holes, ring_editor *edit,
                      const void *context);

#endif
