/* Three ways to find things by position: segments, points and polygons. */
#ifndef GRIDWARD_COVERAGE_INDEX_H
#define GRIDWARD_COVERAGE_INDEX_H

#include "coverage/geometry/geometry.h"

/* ---- The segments near a box ---- */

typedef struct segment_index {
    size_t count; /* of segments */
    cells cells;
    groups by_cell;
} segment_index;

/* The result of a query. Each thread has its own for each index, which begins as zeros. */
typedef struct nearby {
    int_list found;
    bool *listed; /* by segment; all false between queries */
} nearby;

bool gwi_index_segments(gwi_run *run, const segment_list *segments, segment_index *index);

/* Finds, once each, all the segments that meet the box, and some others. */
void gwi_find_segments(gwi_run *run, const segment_index *index, box box, nearby *nearby);

/* ---- The points near a box ---- */

/* Points in the order of their cells, so that those in a row of cells are consecutive. */
typedef struct cloud {
    size_t count;
    gw_point *points;
    cells cells;
    int *starts; /* by cell, and one more */
} cloud;

typedef struct point_range {
    int first, end;
} point_range;

/* The points in those cells of a row that a box's sides enclose. */
static inline point_range points_in_row(const cloud *cloud, int row, box box)
{
    const int *starts = cloud->starts + row * cloud->cells.columns;
    return (point_range){starts[column_at(&cloud->cells, box.low.x)],
                         starts[column_at(&cloud->cells, box.high.x) + 1]};
}

/*
 * Makes a cloud of items that begin with a gw_point, and returns the items in the cloud's order.
 * The old array is freed. The order within a cell is kept. NULL on failure.
 */
void *gwi_make_cloud(gwi_run *run, void *items, size_t count, size_t size, cloud *cloud);

/* ---- The polygon that holds a point ---- */

typedef struct ring_edge {
    segment line;
    int feature, ring;
} ring_edge;

typedef struct locator {
    LIST_OF(ring_edge) edges;
    cells slabs; /* only its rows are used */
    groups by_slab;
} locator;

bool gwi_make_locator(gwi_run *run, const gw_plan *plan, gw_feature_kind kind, locator *locator);

/* The last feature of the locator's kind that holds the point, or -1. */
int gwi_locate(gwi_run *run, const locator *locator, gw_point point);

#endif
