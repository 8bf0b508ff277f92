/* Points, segments and boxes in the plane. */
#ifndef GRIDWARD_COVERAGE_GEOMETRY_H
#define GRIDWARD_COVERAGE_GEOMETRY_H

#include "base/numbers.h"
#include "base/real.h"
#include "coverage/geometry/list.h"

/* Longer than any plan, and small enough to square. */
#define FAR 1e12

typedef struct segment {
    gw_point a, b;
} segment;

typedef struct box {
    gw_point low, high;
} box;

/* Empty unless `from` is below `to`. */
typedef struct interval {
    double from, to;
} interval;

typedef LIST_OF(gw_point) point_list;
typedef LIST_OF(segment) segment_list;
typedef LIST_OF(interval) interval_list;

static inline gw_point minus(gw_point a, gw_point b)
{
    return (gw_point){a.x - b.x, a.y - b.y};
}

static inline gw_point moved(gw_point from, gw_point direction, double times)
{
    return (gw_point){from.x + direction.x * times, from.y + direction.y * times};
}

static inline double dot(gw_point a, gw_point b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double cross(gw_point a, gw_point b)
{
    return a.x * b.y - a.y * b.x;
}

static inline gw_point turned_left(gw_point vector)
{
    return (gw_point){-vector.y, vector.x};
}

static inline double distance(gw_point a, gw_point b)
{
    return real_root(dot(minus(a, b), minus(a, b)));
}

/* A unit vector. The segment has a length. */
static inline gw_point direction_of(segment line)
{
    return moved((gw_point){0, 0}, minus(line.b, line.a), 1 / distance(line.a, line.b));
}

static inline gw_point nearest_on(segment line, gw_point point)
{
    gw_point side = minus(line.b, line.a);
    double along = dot(minus(point, line.a), side), whole = dot(side, side);
    return along <= 0 ? line.a : along >= whole ? line.b : moved(line.a, side, along / whole);
}

/* The edge that starts at a point of a path. The last one closes it. */
static inline segment edge_of(gw_path path, size_t i)
{
    return (segment){path.points[i], path.points[i + 1 < path.count ? i + 1 : 0]};
}

static inline box empty_box(void)
{
    return (box){{FAR, FAR}, {-FAR, -FAR}};
}

static inline box box_with(box old, gw_point point)
{
    return (box){{MIN(old.low.x, point.x), MIN(old.low.y, point.y)},
                 {MAX(old.high.x, point.x), MAX(old.high.y, point.y)}};
}

static inline box box_around(segment line, double margin)
{
    box tight = box_with((box){line.a, line.a}, line.b);
    gw_point diagonal = {1, 1};
    return (box){moved(tight.low, diagonal, -margin), moved(tight.high, diagonal, margin)};
}

static inline gw_point size_of(box box)
{
    return (gw_point){MAX(box.high.x - box.low.x, 0), MAX(box.high.y - box.low.y, 0)};
}

/* Headings are in degrees, clockwise from north. */
static inline double heading_of(gw_point vector)
{
    return 90 - gwi_angle_of(vector) * (180 / PI);
}

static inline double angle_of_heading(double heading)
{
    return (90 - heading) * (PI / 180);
}

/* The nearest multiple of 1 / `parts`. */
static inline double rounded(double value, double parts)
{
    return (double)round_down(value * parts + 0.5) / parts;
}

/* Whether two segments meet in one point, and if so at what fraction of the first. */
bool gwi_crossing(segment first, segment second, double *fraction);

/* The distances along a unit direction at which a line is within `radius` of a segment. */
interval gwi_stretch_near(gw_point origin, gw_point direction, segment other, double radius);

/* ---- Square cells over a box. Points outside it belong to the cells at its rim. ---- */

typedef struct cells {
    gw_point origin;
    double per_metre;
    int columns, rows;
} cells;

/* Cells of at least that side, and not many more than `most` of them. */
cells gwi_cells_over(box box, double side, size_t most);

static inline size_t cell_count(const cells *cells)
{
    return (size_t)cells->rows * (size_t)cells->columns;
}

static inline int column_at(const cells *cells, double x)
{
    double column = (x - cells->origin.x) * cells->per_metre;
    return column <= 0 ? 0 : (int)MIN(column, cells->columns - 1);
}

static inline int row_at(const cells *cells, double y)
{
    double row = (y - cells->origin.y) * cells->per_metre;
    return row <= 0 ? 0 : (int)MIN(row, cells->rows - 1);
}

static inline int cell_at(const cells *cells, gw_point point)
{
    return row_at(cells, point.y) * cells->columns + column_at(cells, point.x);
}

/* ---- Items grouped by a small key, which is a counting sort ---- */

typedef struct keyed {
    int key, item;
} keyed;

typedef LIST_OF(keyed) keyed_list;

typedef struct groups {
    int *starts; /* by key, and one more */
    int *items;  /* within a key, in the order in which they were listed */
} groups;

/* It frees the list. */
bool gwi_group(gwi_run *run, keyed_list *list, size_t keys, groups *groups);

#endif
