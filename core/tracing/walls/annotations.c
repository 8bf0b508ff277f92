/* Long strokes that are no walls: dimension lines, and the edges of what stands free in a room. */
#include "tracing/walls/walls.h"

enum { PROBES = 9, ROUNDS = 3 };

static const double FARTHEST_DIMENSION = 4, LEAST_FREE_WALL = 4, TOUCH = 0.4, DOORWAY = 1.6;

static bool is_heavy_wall(const stroke *wall)
{
    return wall->heavy && wall->role == WALL;
}

/* How far the nearest heavy wall is to each side of a point of another. */
static void look_aside(const network *network, const stroke *from, double along, double nearest[2])
{
    const line *axis = &from->axis;
    line ray = {point_by(axis, along, 0), {-axis->way.y, axis->way.x}};
    nearest[0] = nearest[1] = INT32_MAX;
    for (const stroke *wall = network->walls; wall < network->walls + network->count; wall++) {
        if (wall == from || !is_heavy_wall(wall) ||
            (aside_line(&ray, wall->axis.from) < 0) == (aside_line(&ray, end_of(&wall->axis)) < 0))
            continue;
        double away = meeting(&ray, &wall->axis);
        nearest[away > 0] = MIN(nearest[away > 0], magnitude(away));
    }
}

/* A thin outer wall also has nothing to one side, but it has rooms to the other. */
static bool is_outdoors(const network *network, const stroke *wall)
{
    int outdoors = 0;
    for (int probe = 0; probe < PROBES; probe++) {
        double nearest[2];
        look_aside(network, wall, wall->axis.length * (probe + 0.5) / PROBES, nearest);
        double near = MIN(nearest[0], nearest[1]), far = MAX(nearest[0], nearest[1]);
        outdoors += far == INT32_MAX && (near == INT32_MAX || near < FARTHEST_DIMENSION);
    }
    return 3 * outdoors >= 2 * PROBES;
}

/* Whether they cross, at least `margin` from the ends of both. */
static bool crosses(const line *a, const line *b, double margin)
{
    if (nearly_parallel(a, b))
        return false;
    double on_a = meeting(a, b), on_b = meeting(b, a);
    return MIN(on_a, a->length - on_a) > margin && MIN(on_b, b->length - on_b) > margin;
}

static bool touches(const line *a, const line *b)
{
    return crosses(a, b, 0) || distance_to(a, b->from) < TOUCH ||
           distance_to(a, end_of(b)) < TOUCH || distance_to(b, a->from) < TOUCH ||
           distance_to(b, end_of(a)) < TOUCH;
}

/* Thin lines that cross are a grid, or mark a shaft. */
static bool is_crossed(network *network, const line *thin)
{
    for (size_t i = 0, near = gwi_walls_near(network, thin, 0); i < near; i++)
        if (found_wall(network, i)->role == WALL &&
            crosses(thin, &found_wall(network, i)->axis, TOUCH))
            return true;
    return false;
}

static bool touches_heavy_wall(network *network, const stroke *wall)
{
    for (size_t i = 0, near = gwi_walls_near(network, &wall->axis, TOUCH); i < near; i++) {
        const stroke *other = found_wall(network, i);
        if (other != wall && other->heavy && touches(&wall->axis, &other->axis))
            return true;
    }
    return false;
}

static bool has_wall_ahead(network *network, const stroke *wall, int end, double reach)
{
    line axis = towards_end(wall, end), ahead = part_of(&axis, axis.length, axis.length + reach);
    for (size_t i = 0, near = gwi_walls_near(network, &ahead, TOUCH); i < near; i++)
        if (found_wall(network, i) != wall && touches(&ahead, &found_wall(network, i)->axis))
            return true;
    return false;
}

/* Whether it has a wall at one end, and another at most a doorway past the other. */
static bool is_held(network *network, const stroke *wall)
{
    for (int end = 0; end < 2; end++)
        if (has_wall_ahead(network, wall, end, 0) && has_wall_ahead(network, wall, !end, DOORWAY))
            return true;
    return false;
}

static bool looks_outdoors(const network *network, const stroke *wall)
{
    return !network->drawing->floor && gwi_tick(network->drawing->run, PROBES * network->count) &&
           is_outdoors(network, wall);
}

/* Whether two fine lines make it, which lie far apart. */
static bool is_faint(const drawing *drawing, const stroke *wall)
{
    int inked = 0, count = 0;
    for (int probe = 0; probe < PROBES; probe++)
        for (int step = 0; step * drawing->pixel < wall->thickness; step++, count++)
            inked += holds(drawing, drawing->ink,
                           point_by(&wall->axis, wall->axis.length * (probe + 0.5) / PROBES,
                                    (step + 0.5) * drawing->pixel - wall->thickness / 2));
    return 3 * inked < count;
}

static bool ends_at_corner(network *network, const stroke *wall)
{
    for (size_t i = 0, near = gwi_walls_near(network, &wall->axis, TOUCH); i < near; i++) {
        const line *other = &found_wall(network, i)->axis;
        if (!nearly_parallel(other, &wall->axis) &&
            MIN(distance_to(other, wall->axis.from), distance_to(other, end_of(&wall->axis))) <
                TOUCH)
            return true;
    }
    return false;
}

/* Rows of dimensions can pass for a double line, but they turn no corner. */
static bool is_annotation(network *network, const stroke *wall)
{
    if (!wall->heavy)
        return is_crossed(network, &wall->axis) || looks_outdoors(network, wall);
    if (is_faint(network->drawing, wall) && !ends_at_corner(network, wall) &&
        looks_outdoors(network, wall))
        return true;
    return wall->axis.length < LEAST_FREE_WALL && !touches_heavy_wall(network, wall) &&
           !is_held(network, wall);
}

bool gwi_drop_annotations(network *network, bool heavy)
{
    bool *dropped = gwi_alloc(network->drawing->run, network->count, sizeof *dropped);
    for (size_t i = 0; dropped && i < network->count; i++) {
        const stroke *wall = &network->walls[i];
        dropped[i] = wall->role == WALL && wall->heavy == heavy && is_annotation(network, wall);
    }
    for (size_t i = 0; dropped && i < network->count; i++)
        if (dropped[i])
            network->walls[i].role = DROPPED;
    gwi_free(dropped);
    return network->drawing->run->status == GW_OK;
}

bool gwi_drop_stray_lines(network *network)
{
    for (size_t i = 0; i < ROUNDS * network->count; i++) {
        stroke *wall = &network->walls[i % network->count];
        if (wall->role == WALL && !wall->heavy && !is_held(network, wall))
            wall->role = DROPPED;
    }
    return network->drawing->run->status == GW_OK;
}
