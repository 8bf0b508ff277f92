/* The border of a sheet, which would make floor of all the paper around the building. */
#include "tracing/walls/walls.h"

enum { PROBES = 16, MOST_TOUCHING = 4 };

/* As shares of the picture's sides. */
static const double LEAST_SPAN = 0.7, WIDEST_MARGIN = 0.12;
static const double TOUCH = 0.3;

static bool runs_along_edge(const drawing *drawing, const line *axis)
{
    gw_point middle = point_by(axis, axis->length / 2, 0);
    double width = drawing->ink->width * drawing->pixel;
    double height = drawing->ink->height * drawing->pixel;
    bool is_level = magnitude(axis->way.y) < 0.05, is_upright = magnitude(axis->way.x) < 0.05;
    double place = is_level ? middle.y / height : middle.x / width;
    return (is_level || is_upright) && axis->length >= LEAST_SPAN * (is_level ? width : height) &&
           MIN(place, 1 - place) <= WIDEST_MARGIN;
}

/* A light outer wall, such as one of glass, is drawn with several lines. */
static bool is_one_line(const drawing *drawing, const stroke *stroke)
{
    int inked = 0;
    for (int i = 0; i < PROBES; i++)
        inked += holds(drawing, drawing->ink,
                       point_by(&stroke->axis, stroke->axis.length * (i + 0.5) / (double)PROBES,
                                stroke->thickness / (i % 2 ? 5 : -5)));
    return !stroke->heavy || 4 * inked >= 3 * PROBES;
}

/* Partitions end on an outer wall. Only its own corners and a title block meet a border. */
static bool stands_apart(const strokes *candidates, const stroke *side)
{
    int touching = 0;
    for (const stroke *at = candidates->all; at < candidates->all + candidates->count; at++) {
        if (!at->heavy || !is_main(at) || nearly_parallel(&at->axis, &side->axis) ||
            MIN(distance_to(&side->axis, at->axis.from),
                distance_to(&side->axis, end_of(&at->axis))) > TOUCH)
            continue;
        if (++touching > MOST_TOUCHING || at->thickness > 1.5 * side->thickness)
            return false;
    }
    return true;
}

void gwi_drop_border(const drawing *drawing, strokes *candidates)
{
    stroke *end = candidates->all + candidates->count;
    double thickest = 0;
    for (const stroke *at = candidates->all; at < end; at++)
        if (at->role == WALL && is_bold(at) && is_main(at))
            thickest = MAX(thickest, at->thickness);
    for (stroke *at = candidates->all; at < end && !drawing->floor; at++)
        if (2 * at->thickness < thickest && runs_along_edge(drawing, &at->axis) &&
            is_one_line(drawing, at) && gwi_tick(drawing->run, candidates->count) &&
            stands_apart(candidates, at))
            at->role = DROPPED;
}
