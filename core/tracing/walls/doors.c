/* A door goes on from a wall's end, where a quarter circle shows the swing of its leaf. */
#include "tracing/walls/walls.h"

enum { ARC_PROBES = 14 };

static const double NARROWEST = 0.6, WIDEST = 1.25, FRAME = 0.15, CLEAR = 0.12;

typedef struct swing {
    line shut; /* the leaf, from its hinge */
    int side;
} swing;

/* How many probes along the arc find no ink at that radius. It gives up past `enough`. */
static int misses_on(const drawing *drawing, const gw_point *arc, const swing *swing, double radius,
                     int enough)
{
    int misses = 0;
    for (int i = 0; i < ARC_PROBES && misses <= enough; i++) {
        bool inked = false;
        for (int k = -1; k <= 1 && !inked; k++) {
            double at = radius + k * 0.8 * drawing->pixel;
            inked = holds(drawing, drawing->ink,
                          point_by(&swing->shut, at * arc[i].x, swing->side * at * arc[i].y));
        }
        misses += !inked;
    }
    return misses;
}

static bool is_drawn(const drawing *drawing, const gw_point *arc, const swing *swing)
{
    double radius = swing->shut.length;
    return misses_on(drawing, arc, swing, radius, 1) <= 1 &&
           misses_on(drawing, arc, swing, radius - CLEAR, ARC_PROBES) > ARC_PROBES / 2 &&
           misses_on(drawing, arc, swing, radius + CLEAR, ARC_PROBES) > ARC_PROBES / 2;
}

/* The hinge may be on either jamb, and on either face of the wall. */
static bool swings_across(const drawing *drawing, const gw_point *arc, const line *opening,
                          double thickness)
{
    for (int i = 0; i < 4; i++) {
        line shut = i / 2 ? reversed(opening) : *opening;
        int side = i % 2 ? 1 : -1;
        for (int step = -1; (step - 1) * 2 * drawing->pixel <= thickness / 2; step++) {
            swing swing = {shut, side};
            swing.shut.from = point_by(&shut, 0, side * step * 2 * drawing->pixel);
            if (is_drawn(drawing, arc, &swing))
                return true;
        }
    }
    return false;
}

/* How far a door reaches past the end of the line, or 0. */
static double door_past(const drawing *drawing, const gw_point *arc, const line *axis,
                        double thickness)
{
    int frames = (int)(FRAME / 2 / drawing->pixel),
        widths = (int)((WIDEST - NARROWEST) / drawing->pixel);
    for (int i = 0; i <= 2 * frames; i++) {
        int steps = i % 2 ? (i + 1) / 2 : -(i / 2);
        double start = axis->length + steps * 2 * drawing->pixel;
        for (int k = 0; k <= widths; k++) {
            line opening = part_of(axis, start, start + NARROWEST + k * drawing->pixel);
            if (swings_across(drawing, arc, &opening, thickness))
                return start + opening.length - axis->length;
        }
    }
    return 0;
}

/* Whether a wall or a door is at that point already. */
static bool is_taken(network *network, gw_point at)
{
    for (size_t i = 0, near = gwi_walls_near(network, &(line){at, {1, 0}}, 0); i < near; i++)
        if (distance_to(&found_wall(network, i)->axis, at) < NARROWEST / 3)
            return true;
    return false;
}

bool gwi_find_doors(network *network)
{
    const drawing *drawing = network->drawing;
    gw_point arc[ARC_PROBES];
    for (int i = 0; i < ARC_PROBES; i++)
        arc[i] = gwi_unit_vector(PI / 2 * (i + 2) / (ARC_PROBES + 3));
    if (3 * drawing->pixel > 2 * CLEAR)
        return true;
    for (size_t i = 0, ends = 2 * network->count; i < ends; i++) {
        stroke *wall = &network->walls[i / 2];
        line axis = towards_end(wall, i % 2);
        if (wall->role != WALL ||
            is_taken(network, point_by(&axis, axis.length + NARROWEST / 2, 0)) ||
            !gwi_tick(drawing->run, 1 << 14))
            continue;
        double jamb = axis.length, first = door_past(drawing, arc, &axis, wall->thickness);
        axis.length += first;
        double second = first > 0 ? door_past(drawing, arc, &axis, wall->thickness) : 0;
        if (magnitude(second - first) > FRAME ||
            is_taken(network, point_by(&axis, axis.length + second / 2, 0)))
            second = 0;
        line opening = part_of(&axis, jamb, axis.length + second);
        if (first == 0 || is_taken(network, point_by(&axis, jamb + first / 2, 0)))
            continue;
        wall->joined[i % 2] = true;
        if (!gwi_add_wall(network, (stroke){opening, .role = DOOR, .joined = {true, false}}))
            return false;
    }
    if (!gwi_join_walls(network))
        return false;
    /* With no second jamb, the arc was something else, or the wall was the door's own leaf. */
    for (stroke *door = network->walls; door < network->walls + network->count; door++)
        if (door->role == DOOR && !door->joined[1])
            door->role = DROPPED;
    return true;
}
