/* A door goes on from a wall's end, where a quarter circle shows the swing of its leaf. */
#include "tracing/walls/walls.h"

enum { ARC_PROBES = 14, WORK_PER_END = 1 << 15 };

static const double NARROWEST = 0.6, WIDEST = 1.25, FRAME = 0.15, CLEAR = 0.12, WIDEST_LEAF = 0.1;
static const double HINGE_STEP = 1.5; /* in pixels */

typedef struct arcs {
    const drawing *drawing;
    const gw_grid *near_ink; /* within a pixel of it */
    gw_point probes[ARC_PROBES];
} arcs;

/* In pixels, from here to door_past. */
typedef struct swing {
    line shut; /* the leaf, from its hinge */
    int side;
} swing;

/* Counts the probes along an arc that are off the mask. It stops once that is past `enough`. */
static inline int misses_on(const arcs *arcs, const gw_grid *mask, const swing *swing, double wider,
                            int enough)
{
    double radius = swing->shut.length + wider;
    int misses = 0;
    for (const gw_point *at = arcs->probes; at < arcs->probes + ARC_PROBES && misses <= enough;
         at++)
        misses +=
            !set_at(mask, point_by(&swing->shut, radius * at->x, swing->side * radius * at->y));
    return misses;
}

/* How well the ink shows this swing, with bare paper inside and outside it; 0 if it does not. */
static int fit_of(const arcs *arcs, const swing *swing)
{
    if (misses_on(arcs, arcs->near_ink, swing, 0, 1) > 1)
        return 0;
    double clear = CLEAR / arcs->drawing->pixel;
    int bare = misses_on(arcs, arcs->near_ink, swing, -clear, ARC_PROBES) +
               misses_on(arcs, arcs->near_ink, swing, clear, ARC_PROBES);
    int fit = ARC_PROBES - misses_on(arcs, arcs->drawing->ink, swing, 0, ARC_PROBES);
    return 2 * fit > ARC_PROBES && 2 * bare > 3 * ARC_PROBES ? fit : 0;
}

/* The hinge may be on either jamb, and up to `aside` from the wall's axis. */
static int best_fit_across(const arcs *arcs, const line *opening, double aside)
{
    int best = 0;
    for (int i = 0; i < 4; i++) {
        line shut = i / 2 ? reversed(opening) : *opening;
        int side = i % 2 ? 1 : -1;
        for (int step = -2; step * HINGE_STEP <= aside; step++) {
            swing swing = {shut, side};
            swing.shut.from = point_by(&shut, 0, side * step * HINGE_STEP);
            int fit = fit_of(arcs, &swing);
            best = MAX(best, fit);
        }
    }
    return best;
}

/* How far a door reaches past the end of the line, or 0. */
static double door_past(const arcs *arcs, const line *axis, double thickness)
{
    double scale = 1 / arcs->drawing->pixel, reach = 0;
    line ahead = {moved((gw_point){0}, end_of(axis), scale), axis->way};
    int best = 0;
    for (int i = 0; i * HINGE_STEP <= (2 * FRAME + thickness) * scale; i++) {
        double start = i * HINGE_STEP - FRAME * scale;
        for (int width = (int)(NARROWEST * scale); width <= WIDEST * scale; width++) {
            line opening = part_of(&ahead, start, start + width);
            int fit = best_fit_across(arcs, &opening, (thickness / 2 + FRAME) * scale);
            if (fit > best)
                best = fit, reach = (start + width) / scale;
        }
    }
    return gwi_tick(arcs->drawing->run, WORK_PER_END) ? reach : 0;
}

/* Whether a wall or a door is there already, so far past the end of the line. */
static bool is_taken(network *network, const line *axis, double past)
{
    gw_point at = point_by(axis, axis->length + past, 0);
    for (size_t i = 0, near = gwi_walls_near(network, &(line){at, {1, 0}}, 0); i < near; i++)
        if (distance_to(&found_wall(network, i)->axis, at) < NARROWEST / 3)
            return true;
    return false;
}

/* The width of one leaf, or of two that are alike, or 0. */
static double doorway_past(network *network, const arcs *arcs, line axis, double thickness)
{
    double first = is_taken(network, &axis, NARROWEST / 2) ? 0 : door_past(arcs, &axis, thickness);
    if (first == 0 || is_taken(network, &axis, first / 2))
        return 0;
    axis.length += first;
    double second = door_past(arcs, &axis, thickness);
    bool is_pair = magnitude(second - first) < 2 * FRAME && !is_taken(network, &axis, second / 2);
    return is_pair ? first + second : first;
}

/* Where walls are single lines too, the leaf and the arc have passed for short ones. */
static void drop_swing(network *network, const line *door)
{
    for (size_t i = 0, near = gwi_walls_near(network, door, door->length); i < near; i++) {
        stroke *wall = found_wall(network, i);
        gw_point from = wall->axis.from, to = end_of(&wall->axis);
        gw_point middle = point_by(&wall->axis, wall->axis.length / 2, 0);
        bool within =
            MAX(distance_to(door, from), distance_to(door, to)) <
                MIN(door->length, WIDEST) + 2 * FRAME &&
            magnitude(along_line(door, middle) - door->length / 2) < door->length / 2 + FRAME;
        if (wall->role == WALL && wall->thickness < WIDEST_LEAF && within &&
            magnitude(aside_line(door, middle)) > FRAME)
            wall->role = DROPPED;
    }
}

bool gwi_find_doors(network *network)
{
    const drawing *drawing = network->drawing;
    if (2 * drawing->pixel > CLEAR)
        return true;
    arcs arcs = {drawing, gwi_mask_dilated(drawing->run, drawing->ink, 1)};
    for (int i = 0; i < ARC_PROBES; i++)
        arcs.probes[i] = gwi_unit_vector(PI / 2 * (i + 2) / (ARC_PROBES + 3));
    for (size_t i = 0, ends = 2 * network->count; i < ends && drawing->run->status == GW_OK; i++) {
        stroke *wall = &network->walls[i / 2];
        line axis = towards_end(wall, i % 2);
        double width = wall->role == WALL ? doorway_past(network, &arcs, axis, wall->thickness) : 0;
        if (width == 0)
            continue;
        line door = part_of(&axis, axis.length, axis.length + width);
        drop_swing(network, &door);
        gwi_add_wall(network, (stroke){door, .role = DOOR});
    }
    if (!gwi_straighten_walls(network) || !gwi_join_walls(network))
        return false;
    /* With no second jamb, the arc was something else, or the wall was the door's own leaf. */
    for (size_t i = 0; i < network->count; i++)
        if (network->walls[i].role == DOOR &&
            !(network->walls[i].joined[0] && network->walls[i].joined[1]))
            network->walls[i].role = DROPPED;
    return true;
}
