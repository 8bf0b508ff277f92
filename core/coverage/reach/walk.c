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

/* An opening of more than half a turn is an outer corner. Its first arm adds it, so just once. */
static void add_corner(layout *layout, const double_list *arms, segment arm, point_list *corners)
{
    double own = gwi_angle_of(minus(arm.b, arm.a));
    for (size_t i = 0; i < arms->count; i++) {
        double from = arms->items[i];
        double to = i + 1 < arms->count ? arms->items[i + 1] : arms->items[0] + 2 * PI;
        gw_point corner = moved(arm.a, gwi_unit_vector((from + to) / 2), CLEARANCE);
        if (from == own && to - from > PI + 1e-9)
            PUSH(layout->run, corners, corner);
    }
}

static bool find_corners(reach *reach)
{
    layout *layout = reach->layout;
    point_list corners = {0};
    double_list arms = {0};
    nearby nearby = {0};
    for (size_t i = 0; i < 2 * reach->obstacles.lines.count && layout->run->status == GW_OK; i++) {
        segment line = reach->obstacles.lines.items[i / 2];
        segment arm = i % 2 ? line : (segment){line.b, line.a};
        find_arms(layout, &reach->obstacles, &nearby, arm.a, &arms);
        add_corner(layout, &arms, arm, &corners);
    }
    return gwi_make_audience(reach, corners.items, corners.count, sizeof(gw_point),
                             &reach->corners) != NULL;
}

static int by_distance(const void *a, const void *b)
{
    const hit *first = a, *second = b;
    return first->distance != second->distance ? ORDER(first->distance, second->distance)
                                               : ORDER(first->index, second->index);
}

static void look_from_corner(void *context, probe *probe, size_t corner)
{
    audience *audience = context;
    const reach *reach = probe->reach;
    beam beam = {reach->corners.cloud.points[corner], reach->range, FAR, .fov = 360};
    hit_list scratch = probe->hits;
    probe->hits = (hit_list){0};
    gwi_find_straight(probe, &beam, &audience->cloud);
    if (gwi_tick(probe->run, 24 * probe->hits.count))
        SORT(&probe->hits, by_distance);
    audience->from_corners[corner] = probe->hits;
    probe->hits = scratch;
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

/* Sets the probe's corners. Few are in range, so a scan finds the nearest as fast as a heap. */
static void walk_to_corners(probe *probe, const beam *beam)
{
    const audience *corners = &probe->reach->corners;
    hit_list *open = &probe->hits;
    if (!set_out(probe, beam, &corners->cloud))
        return;
    const double *walked = probe->walked.items;
    for (size_t done = 0; done < open->count && gwi_tick(probe->run, open->count / 4); done++) {
        size_t nearest = done;
        for (size_t i = done; i < open->count; i++)
            nearest =
                walked[open->items[i].index] < walked[open->items[nearest].index] ? i : nearest;
        hit corner = open->items[nearest];
        open->items[nearest] = open->items[done];
        open->items[done] = corner;
        walk_on(probe, &corners->from_corners[corner.index], walked[corner.index], beam->range,
                open);
    }
    collect_distances(probe);
    hit_list found = probe->hits;
    probe->hits = probe->corners;
    probe->corners = found;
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

static void fill(probe *probe, const beam *beam, spans *out)
{
    walk_to_corners(probe, beam);
    gwi_fill_star(probe, beam, out);
    for (size_t i = 0; i < probe->corners.count && probe->run->status == GW_OK; i++) {
        hit corner = probe->corners.items[i];
        struct beam onward = {probe->reach->corners.cloud.points[corner.index],
                              beam->range - corner.distance, FAR, .fov = 360};
        gwi_fill_star(probe, &onward, out);
    }
    gwi_unite(probe->run, out);
}

const model gwi_walk_model = {find_corners, link_corners, find, fill};
