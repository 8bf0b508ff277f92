/* Points and straight lines. */
#ifndef GRIDWARD_TRACING_LINES_H
#define GRIDWARD_TRACING_LINES_H

#include "base/numbers.h"
#include "base/real.h"

static inline gw_point moved(gw_point from, gw_point way, double times)
{
    return (gw_point){from.x + way.x * times, from.y + way.y * times};
}

static inline gw_point between(gw_point from, gw_point to)
{
    return moved(to, from, -1);
}

static inline double dot(gw_point a, gw_point b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double cross(gw_point a, gw_point b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double norm(gw_point vector)
{
    return real_root(dot(vector, vector));
}

static inline double distance(gw_point a, gw_point b)
{
    return norm(between(a, b));
}

typedef struct line {
    gw_point from, way; /* `way` is a unit vector */
    double length;
} line;

static inline line line_through(gw_point from, gw_point to)
{
    double length = distance(from, to);
    gw_point way = {1, 0};
    if (length > 0)
        way = (gw_point){(to.x - from.x) / length, (to.y - from.y) / length};
    return (line){from, way, length};
}

/* A line's own coordinates: `along` it from its start, and `aside`, to the right where y is down.
 */
static inline gw_point point_by(const line *line, double along, double aside)
{
    return moved(moved(line->from, line->way, along), (gw_point){-line->way.y, line->way.x}, aside);
}

static inline double along_line(const line *line, gw_point point)
{
    return dot(line->way, between(line->from, point));
}

static inline double aside_line(const line *line, gw_point point)
{
    return cross(line->way, between(line->from, point));
}

static inline gw_point end_of(const line *line)
{
    return point_by(line, line->length, 0);
}

static inline line part_of(const line *whole, double from, double to)
{
    return (line){point_by(whole, from, 0), whole->way, to - from};
}

static inline line reversed(const line *forward)
{
    return (line){end_of(forward), {-forward->way.x, -forward->way.y}, forward->length};
}

static inline gw_point nearest_on(const line *line, gw_point point)
{
    double along = along_line(line, point);
    return point_by(line, along < 0 ? 0 : MIN(along, line->length), 0);
}

static inline double distance_to(const line *line, gw_point point)
{
    return distance(point, nearest_on(line, point));
}

/* How far along `a` it meets `b`, if both went on without end. They are not parallel. */
static inline double meeting(const line *a, const line *b)
{
    return cross(between(a->from, b->from), b->way) / cross(a->way, b->way);
}

/* ---- Frames: x is a column and y a row ---- */

static inline gw_point out_of_frame(const gw_frame *frame, gw_point pixel)
{
    return moved(moved(frame->corner, frame->across, pixel.x), frame->down, pixel.y);
}

static inline gw_point into_frame(const gw_frame *frame, gw_point point)
{
    gw_point offset = between(frame->corner, point);
    double area = cross(frame->across, frame->down);
    return (gw_point){cross(offset, frame->down) / area, cross(frame->across, offset) / area};
}

#endif
