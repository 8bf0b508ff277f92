/*
 * Shortest walks. One bends only at outer corners of obstacles, so Dijkstra's algorithm on the
 * corners that see each other gives the distance to each, and the last leg is a straight line.
 */
#include "coverage/reach/reach.h"

/* A walk passes a corner at this distance. */
#define CLEARANCE 0.003

/* The directions in which obstacles leave a point, in rising order. */
static void find_arms(layout *layout, const obstacles *obstacles, nearby *nearby, gw_point point,
                      double_list *arms)
{
    const double touching = 1e-5;
    arms->count = 0;
    gwi_find_segments(layout->run, &obstacles->index, box_around((segment){point, point}, touching),
                      nearby);
    for (size_t i = 0; i < nearby->found.count && gwi_tick(layout->run, 8); i++) {
        segment line = obstacles->lines.items[nearby->found.items[i]];
        if (distance(nearest_on(line, point), point) > touching)
            continue;
        if (distance(line.a, point) > touching)
            PUSH(layout->run, arms, gwi_angle_of(minus(line.a, line.b)));
        if (distance(line.b, point) > touching)
            PUSH(layout->run, arms, gwi_angle_of(minus(line.b, line.a)));
    }
    SORT(arms, compare_doubles);
}

typedef LIST_OF(corner) corner_list;

/*
 * An opening of more than half a turn is an outer corner. Its first arm adds it, so just once. The
 * free end of a wall gets one on each side, so that a walk along the wall keeps clear of it.
 */
static void add_corner(gwi_run *run, const double_list *arms, segment arm, corner_list *corners)
{
    double own = gwi_angle_of(minus(arm.b, arm.a));
    for (size_t i = 0; i < arms->count; i++) {
        double from = arms->items[i];
        double to = i + 1 < arms->count ? arms->items[i + 1] : arms->items[0] + 2 * PI;
        if (from != own || to - from <= PI + 1e-9)
            continue;
        int sides = to - from > 1.75 * PI;
        for (int side = -sides; side <= sides; side += 2) {
            gw_point outward = gwi_unit_vector((from + to) / 2 + side * PI / 4);
            PUSH(run, corners,
                 (corner){moved(arm.a, outward, CLEARANCE),
                          {from, to},
                          {gwi_unit_vector(from + PI / 2), gwi_unit_vector(to - PI / 2)}});
        }
    }
}

/* No shortest walk bends at a corner toward a point that is in front of both its arms. */
static bool is_tangent(const corner *corner, gw_point point)
{
    gw_point offset = minus(point, corner->at);
    return dot(offset, corner->normals[0]) <= CLEARANCE ||
           dot(offset, corner->normals[1]) <= CLEARANCE;
}

static bool find_corners(reach *reach)
{
    layout *layout = reach->layout;
    corner_list corners = {0};
    double_list arms = {0};
    nearby nearby = {0};
    for (size_t i = 0; i < 2 * reach->obstacles.lines.count && layout->run->status == GW_OK; i++) {
        segment line = reach->obstacles.lines.items[i / 2];
        segment arm = i % 2 ? line : (segment){line.b, line.a};
        find_arms(layout, &reach->obstacles, &nearby, arm.a, &arms);
        add_corner(layout->run, &arms, arm, &corners);
    }
    reach->corner_items = gwi_make_cloud(layout->run, corners.items, corners.count, sizeof(corner),
                                         &reach->corners.cloud);
    return reach->corner_items && reach->model->prepare_audience(reach, &reach->corners);
}

static int by_distance(const void *a, const void *b)
{
    const hit *first = a, *second = b;
    return first->distance != second->distance ? ORDER(first->distance, second->distance)
                                               : ORDER(first->index, second->index);
}

static void look_from_corner(void *context, probe *probe, size_t index)
{
    audience *audience = context;
    const reach *reach = probe->reach;
    const corner *from = &reach->corner_items[index];
    hit_list kept = {0};
    probe->hits.count = 0;
    gwi_find_straight(probe, &(beam){from->at, reach->range, FAR, .fov = 360}, &audience->cloud);
    for (size_t i = 0; i < probe->hits.count; i++) {
        hit seen = probe->hits.items[i];
        if (is_tangent(from, audience->cloud.points[seen.index]) &&
            (audience != &reach->corners || is_tangent(&reach->corner_items[seen.index], from->at)))
            PUSH(probe->run, &kept, seen);
    }
    if (gwi_tick(probe->run, 24 * kept.count))
        SORT(&kept, by_distance);
    audience->from_corners[index] = kept;
}

static bool link_corners(reach *reach, audience *audience)
{
    size_t count = reach->corners.cloud.count;
    audience->from_corners = gwi_alloc(reach->layout->run, count, sizeof(hit_list));
    return audience->from_corners && gwi_for_each(reach, count, look_from_corner, audience);
}

static bool prepare_distances(probe *probe, size_t count)
{
    if (!RESERVE(probe->run, &probe->walked, count))
        return false;
    while (probe->walked.count < count)
        probe->walked.items[probe->walked.count++] = FAR;
    return true;
}

/* Shortens the walks to what a corner sees. Points that are newly in range join the list. */
static void walk_on(probe *probe, const hit_list *seen, double so_far, double range,
                    hit_list *reached)
{
    size_t i = 0;
    for (; i < seen->count && so_far + seen->items[i].distance <= range; i++) {
        double *walked = &probe->walked.items[seen->items[i].index];
        if (*walked == FAR)
            PUSH(probe->run, reached, (hit){seen->items[i].index, 0, 1});
        *walked = MIN(*walked, so_far + seen->items[i].distance);
    }
    gwi_tick(probe->run, 4 + i / 2);
}

/* Starts the walks with the straight lines from the origin, which become the probe's hits. */
static bool set_out(probe *probe, const beam *beam, const cloud *cloud)
{
    probe->hits.count = 0;
    if (!prepare_distances(probe, cloud->count))
        return false;
    gwi_find_straight(probe, beam, cloud);
    for (size_t i = 0; i < probe->hits.count; i++)
        probe->walked.items[probe->hits.items[i].index] = probe->hits.items[i].distance;
    return true;
}

static void collect_distances(probe *probe)
{
    for (size_t i = 0; i < probe->hits.count; i++) {
        hit *hit = &probe->hits.items[i];
        hit->distance = probe->walked.items[hit->index];
        probe->walked.items[hit->index] = FAR;
    }
}

/* A binary heap, with the shortest walk first. */
static void enqueue(gwi_run *run, hit_list *heap, hit item)
{
    if (!RESERVE(run, heap, heap->count + 1))
        return;
    size_t at = heap->count++;
    for (; at && heap->items[(at - 1) / 2].distance > item.distance; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = item;
}

static hit dequeue(hit_list *heap)
{
    hit *items = heap->items, first = items[0], last = items[--heap->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && items[child + 1].distance < items[child].distance;
        if (items[child].distance >= last.distance)
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return first;
}

static void offer_walk(probe *probe, int corner, double length)
{
    if (length < probe->walked.items[corner]) {
        probe->walked.items[corner] = length;
        enqueue(probe->run, &probe->queue, (hit){corner, length});
    }
}

/* Sets the probe's corners to those at which a walk within the range may bend. */
static void walk_to_corners(probe *probe, const beam *beam)
{
    const reach *reach = probe->reach;
    probe->hits.count = probe->corners.count = probe->queue.count = 0;
    if (!prepare_distances(probe, reach->corners.cloud.count))
        return;
    gwi_find_straight(probe, beam, &reach->corners.cloud);
    for (const hit *seen = probe->hits.items; seen && seen < probe->hits.items + probe->hits.count;
         seen++)
        if (is_tangent(&reach->corner_items[seen->index], beam->origin))
            offer_walk(probe, seen->index, seen->distance);
    while (probe->queue.count && gwi_tick(probe->run, 12)) {
        hit next = dequeue(&probe->queue);
        if (next.distance > probe->walked.items[next.index])
            continue;
        PUSH(probe->run, &probe->corners, next);
        const hit_list *onward = &reach->corners.from_corners[next.index];
        for (size_t i = 0;
             i < onward->count && next.distance + onward->items[i].distance <= beam->range; i++)
            offer_walk(probe, onward->items[i].index, next.distance + onward->items[i].distance);
    }
    for (size_t i = 0; i < probe->corners.count; i++)
        probe->walked.items[probe->corners.items[i].index] = FAR;
}

static int by_index(const void *a, const void *b)
{
    return ORDER(((const hit *)a)->index, ((const hit *)b)->index);
}

static void find(probe *probe, const beam *beam, const audience *audience)
{
    walk_to_corners(probe, beam);
    if (!set_out(probe, beam, &audience->cloud))
        return;
    for (size_t i = 0; i < probe->corners.count; i++) {
        hit corner = probe->corners.items[i];
        walk_on(probe, &audience->from_corners[corner.index], corner.distance, beam->range,
                &probe->hits);
    }
    collect_distances(probe);
    if (gwi_tick(probe->run, 16 * probe->hits.count))
        SORT(&probe->hits, by_index);
}

/* Around a blunt corner, only a narrow wedge beside each arm is new. */
static void fill_from_corner(probe *probe, const corner *corner, double range, spans *out)
{
    const double slack = 0.03;
    double wedge = corner->opening.to - corner->opening.from - PI;
    if (wedge > PI / 3) {
        gwi_fill_star(probe, &(beam){corner->at, range, FAR, .fov = 360}, out);
        return;
    }
    double middles[] = {corner->opening.from + wedge / 2, corner->opening.to - wedge / 2};
    for (int i = 0; i < 2; i++)
        gwi_fill_star(probe,
                      &(beam){corner->at, range, FAR, 90 - middles[i] * 180 / PI,
                              (wedge + 2 * slack) * 180 / PI},
                      out);
}

static void fill(probe *probe, const beam *beam, spans *out)
{
    walk_to_corners(probe, beam);
    gwi_fill_star(probe, beam, out);
    for (size_t i = 0, united = 0; i < probe->corners.count && probe->run->status == GW_OK; i++) {
        hit reached = probe->corners.items[i];
        fill_from_corner(probe, &probe->reach->corner_items[reached.index],
                         beam->range - reached.distance, out);
        if (out->count > 2 * united + 8 * (size_t)probe->reach->layout->scan.lines) {
            gwi_unite(probe->run, out);
            united = out->count;
        }
    }
    gwi_unite(probe->run, out);
}

const model gwi_walk_model = {find_corners, link_corners, find, fill};
