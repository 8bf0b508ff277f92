/* A robot's free space as floor. An edge is straightened only by giving up floor. */
#include "tracing/tracing.h"

static const double TOLERANCE = 1.5, ROUNDING = 1e-9; /* in pixels */

typedef struct space {
    gwi_run *run;
    const gw_grid *cells;
} space;

/* Whether the opposite edge is so far off that it cannot cross this chord when it moves too. */
static bool has_room(const gw_grid *cells, const line *chord, double depth)
{
    for (int step = 1; step < 2 * chord->length; step++) {
        double along = step / 2.0, to_end = MIN(along, chord->length - along);
        for (int half = 0; half <= 2 * MIN(depth, to_end); half++)
            if (!set_at(cells, point_by(chord, along, half / 2.0 + ROUNDING)))
                return false;
    }
    return true;
}

static size_t split_space(const void *cells, const gw_point *points, size_t first, size_t last)
{
    line chord = line_through(points[first], points[last]);
    size_t split = gwi_farthest_from_chord(points, first, last, TOLERANCE);
    if (split || chord.length > (double)(last - first) - ROUNDING)
        return split;
    double deepest = ROUNDING;
    for (size_t i = first + 1; i < last; i++)
        if (aside_line(&chord, points[i]) > deepest)
            deepest = aside_line(&chord, points[split = i]);
    if (split || (chord.length > 0 && has_room(cells, &chord, TOLERANCE)))
        return split;
    return gwi_farthest_from_chord(points, first, last, 0);
}

static size_t straighten(const void *context, gw_point *points, size_t count)
{
    const space *space = context;
    return gwi_simplify_ring(space->run, points, count, split_space, space->cells);
}

gw_status gw_trace_space(const gw_grid *cells, const gw_frame *frame, const gw_hooks *hooks,
                         gw_tracing *floors)
{
    *floors = (gw_tracing){0};
    if (!gwi_valid_frame(frame, cells))
        return GW_INVALID;
    gwi_run run;
    gwi_begin(&run, hooks);
    draft draft = {&run, *frame};
    gwi_draft_floors(&draft, cells, true, straighten, &(space){&run, cells});
    return gwi_end_draft(&draft, floors);
}
