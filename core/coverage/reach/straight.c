/*
 * Sight and signals. Loss only grows along a ray, so both reach a star-shaped region. Sight is a
 * signal of endless strength, which a wall either stops or lets by.
 */
#include "coverage/reach/reach.h"

/* Rays pass this far, in radians, on each side of the end of a wall. */
#define GRAZING 1e-7

/* A chord may miss the outline by this share of its distance. */
#define OUTLINE_TOLERANCE 4e-4

void gwi_find_straight(probe *probe, const beam *beam, const cloud *cloud)
{
    const cells *cells = &cloud->cells;
    gw_point ahead = gwi_unit_vector(angle_of_heading(beam->heading));
    double least = beam->fov < 360 ? gwi_unit_vector(beam->fov * PI / 360).x - 1e-12 : -2;
    box around = box_around((segment){beam->origin, beam->origin}, beam->range);

    bool has_looked = false;
    for (int row = row_at(cells, around.low.y); row <= row_at(cells, around.high.y); row++) {
        point_range near = points_in_row(cloud, row, around);
        for (int i = near.first; i < near.end; i++) {
            gw_point offset = minus(cloud->points[i], beam->origin);
            double squared = dot(offset, offset), along = dot(offset, ahead);
            if (squared > beam->range * beam->range ||
                along * magnitude(along) < least * magnitude(least) * squared)
                continue;
            if (!has_looked && !gwi_view_from(&probe->view, beam->origin, beam->range))
                return;
            has_looked = true;
            double length = real_root(squared);
            double passes = gwi_passes_to(&probe->view, offset, MAX(length, 1) / beam->free_range);
            if (passes > 0)
                PUSH(probe->run, &probe->hits, (hit){i, length, passes});
        }
        if (!gwi_tick(probe->run, 2 + (size_t)(near.end - near.first)))
            return;
    }
}

typedef struct ray {
    double angle;
    gw_point end; /* relative to the origin */
} ray;

static ray cast(probe *probe, const beam *beam, double angle)
{
    gw_point direction = gwi_unit_vector(angle);
    double length = gwi_reach_along(&probe->view, direction, beam->range, beam->free_range);
    return (ray){angle, moved((gw_point){0, 0}, direction, length)};
}

/* Adds the outline between two rays. It bends there where walls cross, or the range ends. */
static void add_between(probe *probe, const beam *beam, ray first, ray last)
{
    enum { DEEPEST = 12 };
    ray pending[DEEPEST + 1] = {last};
    for (int depth = 0; depth >= 0;) {
        last = pending[depth];
        if (depth < DEEPEST && last.angle - first.angle > 1e-4) {
            ray middle = cast(probe, beam, (first.angle + last.angle) / 2);
            gw_point chord = minus(last.end, first.end);
            double aside = magnitude(cross(chord, minus(middle.end, first.end)));
            if (aside > OUTLINE_TOLERANCE * magnitude(cross(middle.end, chord)) + 1e-12) {
                pending[++depth] = middle;
                continue;
            }
        }
        PUSH(probe->run, &probe->polygon, moved(beam->origin, last.end, 1));
        first = pending[depth--];
    }
}

/* Angles count from `start`, and are kept if they are inside the `sweep`. */
static void add_grazing(probe *probe, double_list *angles, gw_point end, double start, double sweep)
{
    double turns = (gwi_angle_of(end) - start) / (2 * PI);
    double angle = (turns - (double)round_down(turns)) * 2 * PI;
    for (int side = -1; side <= 1; side += 2)
        if (angle + side * GRAZING > 0 && angle + side * GRAZING < sweep)
            PUSH(probe->run, angles, angle + side * GRAZING);
}

void gwi_star(probe *probe, const beam *beam)
{
    double sweep = beam->fov * PI / 180, start = angle_of_heading(beam->heading) - sweep / 2;
    double_list angles = {0};
    probe->polygon.count = 0;
    if (!gwi_view_from(&probe->view, beam->origin, beam->range))
        return;
    int steps = (int)round_up(beam->fov * (double)SECTORS / 360);
    for (int i = 1; i <= steps; i++)
        PUSH(probe->run, &angles, sweep * i / steps);
    for (size_t i = 0; i < probe->view.faces.count; i++) {
        add_grazing(probe, &angles, probe->view.faces.items[i].line.a, start, sweep);
        add_grazing(probe, &angles, probe->view.faces.items[i].line.b, start, sweep);
    }
    SORT(&angles, compare_doubles);
    ray before = cast(probe, beam, start);
    if (beam->fov < 360)
        PUSH(probe->run, &probe->polygon, beam->origin);
    PUSH(probe->run, &probe->polygon, moved(beam->origin, before.end, 1));
    for (size_t i = 0; i < angles.count && gwi_tick(probe->run, 24); i++) {
        ray next = cast(probe, beam, start + angles.items[i]);
        add_between(probe, beam, before, next);
        before = next;
    }
    gwi_free(angles.items);
}

void gwi_fill_star(probe *probe, const beam *beam, spans *out)
{
    gwi_star(probe, beam);
    gw_path ring = {probe->polygon.items, probe->polygon.count};
    gwi_fill_polygon(probe->run, &probe->reach->layout->scan, (gw_polygon){&ring, 1}, 0, out);
}

static void find(probe *probe, const beam *beam, const audience *audience)
{
    probe->hits.count = 0;
    gwi_find_straight(probe, beam, &audience->cloud);
}

const model gwi_straight_model = {.find = find, .fill = gwi_fill_star, .is_star = true};
