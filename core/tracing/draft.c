/* Checks what the tracers are given, and collects what they find. */
#include "tracing/tracing.h"

enum { FIRST_CAPACITY = 16 };

/* Far beyond any map's coordinates, and small enough for differences to keep millimetres. */
static const double FARTHEST = 1e10;

void *gwi_room_for_one(gwi_run *run, void *array, size_t count, size_t size)
{
    bool full = !count || (count >= FIRST_CAPACITY && !(count & (count - 1)));
    return full ? gwi_resize(run, array, MAX(2 * count, FIRST_CAPACITY), size) : array;
}

bool gwi_draft_feature(draft *draft, gw_feature_kind kind)
{
    gw_tracing *made = &draft->made;
    made->features = gwi_room_for_one(draft->run, made->features, made->count, sizeof(gw_feature));
    if (made->features)
        made->features[made->count++] = (gw_feature){kind};
    return made->features != NULL;
}

bool gwi_draft_path(draft *draft, const gw_point *points, size_t count)
{
    gwi_run *run = draft->run;
    gw_tracing *made = &draft->made;
    if (draft->point_count + count > GW_MAX_VERTICES)
        return gwi_fail(run, GW_TOO_LARGE);
    made->rings = gwi_room_for_one(run, made->rings, draft->ring_count, sizeof(gw_path));
    if (!made->rings)
        return false;
    made->rings[draft->ring_count++] = (gw_path){NULL, count};
    made->features[made->count - 1].polygon.count++;
    for (size_t i = 0; i < count; i++) {
        made->points = gwi_room_for_one(run, made->points, draft->point_count, sizeof(gw_point));
        if (!made->points)
            return false;
        made->points[draft->point_count++] = out_of_frame(&draft->frame, points[i]);
    }
    return true;
}

/* The arrays have stopped moving, so the counts can become pointers. */
static void link_up(const draft *draft)
{
    const gw_point *points = draft->made.points;
    gw_path *rings = draft->made.rings;
    for (size_t i = 0; i < draft->ring_count; points += rings[i++].count)
        rings[i].points = points;
    for (size_t i = 0; i < draft->made.count; i++) {
        gw_feature *feature = &draft->made.features[i];
        size_t count = feature->polygon.count;
        if (feature->kind == GW_FLOOR)
            feature->polygon.rings = rings;
        else
            *feature = (gw_feature){feature->kind, .line = *rings};
        rings += count;
    }
}

gw_status gwi_end_draft(draft *draft, gw_tracing *tracing)
{
    const gw_tracing *made = &draft->made;
    if (draft->run->status == GW_OK) {
        link_up(draft);
        *tracing = (gw_tracing){gwi_keep(made->features), made->count, gwi_keep(made->rings),
                                gwi_keep(made->points)};
    }
    return gwi_end(draft->run);
}

void gw_tracing_free(gw_tracing *tracing)
{
    gwi_free(tracing->features);
    gwi_free(tracing->rings);
    gwi_free(tracing->points);
    *tracing = (gw_tracing){0};
}

static bool is_sane(gw_point point)
{
    return magnitude(point.x) < FARTHEST && magnitude(point.y) < FARTHEST;
}

bool gwi_valid_frame(const gw_frame *frame, const gw_grid *picture)
{
    return frame && picture && is_sane(frame->corner) &&
           is_sane(out_of_frame(frame, (gw_point){picture->width, 0})) &&
           is_sane(out_of_frame(frame, (gw_point){0, picture->height})) &&
           magnitude(cross(frame->across, frame->down)) > 1e-12;
}

static bool is_sane_path(gw_path path)
{
    for (size_t i = 0; i < path.count; i++)
        if (!path.points || !is_sane(path.points[i]))
            return false;
    return true;
}

bool gwi_traceable_plan(const gw_plan *plan)
{
    if (!plan || (plan->feature_count && !plan->features))
        return false;
    for (size_t i = 0; i < plan->feature_count; i++) {
        gw_polygon paths = paths_of(&plan->features[i]);
        for (size_t k = 0; k < paths.count; k++)
            if (!paths.rings || !is_sane_path(paths.rings[k]))
                return false;
    }
    return true;
}
