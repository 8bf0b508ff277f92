/* From a mask to polygons of few corners. */
#include "tracing/tracing.h"

/* The recursion can be quadratic, so it starts from stretches of at most so many points. */
enum { LONGEST_STRETCH = 1 << 14 };

size_t gwi_farthest_from_chord(const gw_point *points, size_t first, size_t last, double tolerance)
{
    line chord = line_through(points[first], points[last]);
    size_t farthest = 0;
    for (size_t i = first + 1; i < last; i++) {
        double away = distance_to(&chord, points[i]);
        if (away > tolerance)
            tolerance = away, farthest = i;
    }
    return farthest;
}

size_t gwi_simplify_ring(gwi_run *run, gw_point *points, size_t count, split_rule *split,
                         const void *context)
{
    size_t *ends = gwi_alloc(run, count + 1, sizeof *ends), pending = 0, kept = 0;
    if (!ends || !count)
        return 0;
    points[count] = points[0];
    for (size_t first = 0; first < count;) {
        if (!pending)
            ends[pending++] = MIN(count, first + LONGEST_STRETCH);
        size_t last = ends[pending - 1], middle = split(context, points, first, last);
        if (!gwi_tick(run, 4 * (last - first)))
            return 0;
        if (middle) {
            ends[pending++] = middle;
            continue;
        }
        points[kept++] = points[first];
        first = ends[--pending];
    }
    gwi_free(ends);
    return kept;
}

bool gwi_mask_parts(gwi_run *run, const gw_grid *mask, gw_labels *parts)
{
    *parts = (gw_labels){0};
    if (run->status != GW_OK)
        return false;
    gw_status status = gw_label_islands(mask, &run->hooks, parts);
    return status == GW_OK || gwi_fail(run, status);
}

/* Every corner of a cell along a ring, with room for one more. */
static gw_point *steps_of(gwi_run *run, const gw_corner *corners, int64_t corner_count,
                          size_t *count)
{
    gw_point *points = NULL;
    *count = 0;
    for (int64_t i = 0; i < corner_count; i++) {
        gw_corner at = corners[i], to = corners[(i + 1) % corner_count];
        while (at.x != to.x || at.y != to.y) {
            if (!(points = gwi_room_for_one(run, points, *count, sizeof *points)))
                return NULL;
            points[(*count)++] = (gw_point){at.x, at.y};
            at.x += (at.x < to.x) - (at.x > to.x);
            at.y += (at.y < to.y) - (at.y > to.y);
        }
    }
    return gwi_room_for_one(run, points, *count, sizeof *points);
}

bool gwi_draft_floors(draft *draft, const gw_grid *mask, bool with_holes, ring_editor *edit,
                      const void *context)
{
    gwi_run *run = draft->run;
    gw_labels parts;
    gw_outlines outlines;
    if (!gwi_mask_parts(run, mask, &parts))
        return false;
    gwi_fail(run, gw_trace_outlines(&parts, &run->hooks, &outlines));
    gw_labels_free(&parts);
    for (int64_t i = 0, drafted = 0; i < outlines.count && run->status == GW_OK; i++) {
        const gw_ring *ring = &outlines.rings[i];
        bool outer = !i || ring->id != ring[-1].id;
        if (!outer && !(with_holes && drafted == ring->id))
            continue;
        size_t count;
        gw_point *points = steps_of(run, outlines.corners + ring->first, ring->count, &count);
        count = points ? edit(context, points, count) : 0;
        if (count >= 3 && (!outer || gwi_draft_feature(draft, GW_FLOOR)) &&
            gwi_draft_path(draft, points, count))
            drafted = ring->id;
        gwi_free(points);
    }
    gw_outlines_free(&outlines);
    return run->status == GW_OK;
}
