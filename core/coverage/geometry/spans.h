/*
 * Areas as intervals on parallel scan lines. The ends of an interval are exact, so unions,
 * differences and areas need no polygon clipping, and no input is too degenerate for them.
 */
#ifndef GRIDWARD_COVERAGE_SPANS_H
#define GRIDWARD_COVERAGE_SPANS_H

#include "coverage/geometry/geometry.h"

/* Line i runs along `direction`, (i + 0.5) * `gap` to the left of the origin. */
typedef struct scan {
    gw_point origin, direction;
    double gap;
    double pitch; /* the points of its lattice are (j + 0.5) * pitch along each line */
    int lines;    /* nothing is kept outside lines 0 to lines - 1 */
} scan;

typedef struct line_span {
    int line;
    int tag; /* the meaning is the list's own */
    double from, to;
} line_span;

/* A list is "tidy" if it is sorted by line and position, and no two spans overlap. */
typedef LIST_OF(line_span) spans;

static inline gw_point scan_point(const scan *scan, double along, double line)
{
    gw_point start = moved(scan->origin, turned_left(scan->direction), (line + 0.5) * scan->gap);
    return moved(start, scan->direction, along);
}

/* The inverse: x is the distance along the lines, and y the line's number with its fraction. */
static inline gw_point scan_position(const scan *scan, gw_point point)
{
    gw_point offset = minus(point, scan->origin);
    return (gw_point){dot(scan->direction, offset),
                      cross(scan->direction, offset) / scan->gap - 0.5};
}

static inline double span_area(const scan *scan, line_span span)
{
    return (span.to - span.from) * scan->gap;
}

static inline gw_point span_middle(const scan *scan, line_span span)
{
    return scan_point(scan, (span.from + span.to) / 2, span.line);
}

/* ---- fill.c: shapes become spans, which are appended ---- */

void gwi_fill_polygon(gwi_run *run, const scan *scan, gw_polygon polygon, int tag, spans *out);

/* The points within `radius` of the segment. */
void gwi_fill_near(gwi_run *run, const scan *scan, segment line, double radius, spans *out);

/* ---- spans.c ---- */

double gwi_area_of(const scan *scan, const spans *list);
void gwi_sort_spans(gwi_run *run, spans *list);

/* Makes any list tidy, by joining spans that touch. */
void gwi_unite(gwi_run *run, spans *list);

typedef enum overlap_rule { SUM_OF_TAGS, HIGHEST_TAG } overlap_rule;

/* Makes any list tidy, by cutting spans where they overlap. The rule gives each piece its tag. */
void gwi_overlay(gwi_run *run, spans *list, overlap_rule rule);

/* The first span of a tidy list that ends after this position, or its count. */
size_t gwi_span_after(const spans *tidy, int line, double along);

/* Append the parts of `list` that lie inside or outside a tidy list. They keep order and tags. */
void gwi_add_inside(gwi_run *run, const spans *list, const spans *tidy, spans *out);
void gwi_add_outside(gwi_run *run, const spans *list, const spans *tidy, spans *out);

/* Takes `other` away from `list`, and frees it. */
void gwi_subtract(gwi_run *run, spans *list, spans *other);

/* Tags each span of a tidy list with its connected part, from 0. Returns how many there are. */
int gwi_tag_parts(gwi_run *run, spans *tidy);

/* ---- outline.c ---- */

/* Rings that are being collected for a region. */
typedef struct ring_list {
    point_list points;
    LIST_OF(struct ring_start {
        size_t first; /* among the points */
        int polygon;  /* its first ring is the outer one */
    })
    starts;
} ring_list;

/* Traces a united list whose spans are tagged by gwi_tag_parts. A part becomes that polygon. */
void gwi_trace_spans(gwi_run *run, const scan *scan, const spans *parts, ring_list *out);

/* Drops the points of the last ring that lie within `tolerance` of a line through the others. */
void gwi_straighten_ring(ring_list *rings, double tolerance);

/* Copies the polygons into one block, to which `polygons` points, and frees the list. */
gw_region gwi_pack_region(gwi_run *run, ring_list *rings);

#endif
