/* Strokes that were chosen but are no walls: dimension lines, grids, and what stands free. */
#include "tracing/walls/walls.h"

enum { PROBES = 9, ROUNDS = 3 };

static const double FARTHEST_DIMENSION = 4, LEAST_GROUP = 3, TOUCH = 0.4, DOORWAY = 1.6;
static const double OVERSHOOT = 0.6;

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

/* It may stand out a little past a heavy wall, as a partition does. */
static bool is_crossed(network *network, const line *thin)
{
    for (size_t i = 0, near = gwi_walls_near(network, thin, 0); i < near; i++) {
        const stroke *other = found_wall(network, i);
        line inner = other->heavy ? part_of(thin, OVERSHOOT, thin->length - OVERSHOOT) : *thin;
        if (other->role == WALL && crosses(&inner, &other->axis, TOUCH))
            return true;
    }
    return false;
}

static bool meets_other_wall(network *network, const stroke *wall)
{
    for (size_t i = 0, near = gwi_walls_near(network, &wall->axis, TOUCH); i < near; i++) {
        const stroke *other = found_wall(network, i);
        if (other->heavy && (!other->faint || !nearly_parallel(&other->axis, &wall->axis)) &&
            touches(&wall->axis, &other->axis))
            return true;
    }
    return false;
}

/* How far the nearest heavy wall is to each side of a point of another. */
static void look_aside(const network *network, const stroke *from, double along, double nearest[2])
{
    line ray = {point_by(&from->axis, along, 0), {-from->axis.way.y, from->axis.way.x}};
    nearest[0] = nearest[1] = INT32_MAX;
    for (const stroke *wall = network->walls; wall < network->walls + network->count; wall++) {
        if (wall == from || wall->thickness < network->drawing->least_heavy || wall->role != WALL ||
            (aside_line(&ray, wall->axis.from) < 0) == (aside_line(&ray, end_of(&wall->axis)) < 0))
            continue;
        double away = meeting(&ray, &wall->axis);
        nearest[away > 0] = MIN(nearest[away > 0], magnitude(away));
    }
}

/* Whether it has no heavy wall to one side, and to the other none or one within `reach`. */
static bool is_outdoors(const network *network, const stroke *wall, double reach)
{
    int outdoors = 0;
    if (network->drawing->floor || !gwi_tick(network->drawing->run, PROBES * network->count))
        return false;
    for (int probe = 0; probe < PROBES; probe++) {
        double nearest[2];
        look_aside(network, wall, wall->axis.length * (probe + 0.5) / (double)PROBES, nearest);
        double near = MIN(nearest[0], nearest[1]), far = MAX(nearest[0], nearest[1]);
        outdoors += far == INT32_MAX && (near == INT32_MAX || near < reach);
    }
    return 2 * outdoors > PROBES;
}

/*
 * Thin lines that cross a wall are a grid, or mark a shaft. A dimension line runs along the
 * building, whereas a thin outer wall has a room behind it. Two rows of dimensions pass for a
 * double line, but no other heavy wall meets them.
 */
static bool is_annotation(network *network, const stroke *wall)
{
    if (!wall->heavy)
        return is_crossed(network, &wall->axis) || is_outdoors(network, wall, FARTHEST_DIMENSION);
    return wall->faint && !meets_other_wall(network, wall) && is_outdoors(network, wall, INT32_MAX);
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

static bool has_wall_ahead(network *network, const stroke *wall, size_t end, double reach)
{
    line axis = towards_end(wall, end),
         ahead = part_of(&axis, axis.length - MIN(OVERSHOOT, axis.length / 5), axis.length + reach);
    for (size_t i = 0, near = gwi_walls_near(network, &ahead, TOUCH); i < near; i++)
        if (found_wall(network, i) != wall && touches(&ahead, &found_wall(network, i)->axis))
            return true;
    return false;
}

/* Whether it has a wall at one end, and another at most a doorway past the other. */
static bool is_held(network *network, const stroke *wall)
{
    for (size_t end = 0; end < 2; end++)
        if (has_wall_ahead(network, wall, end, 0) && has_wall_ahead(network, wall, !end, DOORWAY))
            return true;
    return false;
}

/* Lists the walls that are linked with group[0], if only across doorways. */
static size_t gather(network *network, uint32_t *group, bool *gathered)
{
    size_t count = 1;
    gathered[group[0]] = true;
    for (size_t next = 0; next < count; next++) {
        const line *axis = &network->walls[group[next]].axis;
        line longer = part_of(axis, -DOORWAY / 2, axis->length + DOORWAY / 2);
        for (size_t i = 0, near = gwi_walls_near(network, &longer, DOORWAY); i < near; i++) {
            const line *other = &found_wall(network, i)->axis;
            line other_longer = part_of(other, -DOORWAY / 2, other->length + DOORWAY / 2);
            if (!gathered[network->found[i]] && touches(&longer, &other_longer))
                gathered[group[count++] = network->found[i]] = true;
        }
    }
    return count;
}

static bool drop_small_groups(network *network)
{
    uint32_t *group = gwi_alloc(network->drawing->run, network->count, sizeof *group);
    bool *gathered = gwi_alloc_zeroed(network->drawing->run, network->count, sizeof *gathered);
    for (uint32_t first = 0; group && gathered && first < network->count; first++) {
        if (gathered[first] || network->walls[first].role == DROPPED)
            continue;
        group[0] = first;
        size_t count = gather(network, group, gathered);
        double length = 0;
        for (size_t i = 0; i < count; i++)
            length += network->walls[group[i]].axis.length;
        for (size_t i = 0; i < count && length < LEAST_GROUP; i++)
            network->walls[group[i]].role = DROPPED;
    }
    return network->drawing->run->status == GW_OK;
}

bool gwi_drop_strays(network *network)
{
    for (size_t i = 0; i < ROUNDS * network->count; i++) {
        stroke *wall = &network->walls[i % network->count];
        if (wall->role == WALL && !wall->heavy && !is_held(network, wall))
            wall->role = DROPPED;
    }
    return drop_small_groups(network);
}
