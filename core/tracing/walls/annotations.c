/* Long strokes that are no walls: dimension lines, and the edges of what stands free in a room. */
#include "tracing/walls/walls.h"

enum { PROBES = 9 };

static const double FARTHEST_DIMENSION = 4, LEAST_FREE_WALL = 4, TOUCH = 0.4;

static bool is_heavy_wall(const stroke *wall)
{
    return wall->heavy && wall->role == WALL;
}

/* How far the nearest heavy wall is to each side of a point of a thin one. */
static void look_aside(const network *network, const line *axis, double along, double nearest[2])
{
    line ray = {point_by(axis, along, 0), {-axis->way.y, axis->way.x}};
    nearest[0] = nearest[1] = INT32_MAX;
    for (const stroke *wall = network->walls; wall < network->walls + network->count; wall++) {
        if (!is_heavy_wall(wall) ||
            (aside_line(&ray, wall->axis.from) < 0) == (aside_line(&ray, end_of(&wall->axis)) < 0))
            continue;
        double away = meeting(&ray, &wall->axis);
        nearest[away > 0] = MIN(nearest[away > 0], magnitude(away));
    }
}

/* A thin outer wall also has nothing to one side, but it has rooms to the other. */
static bool is_outdoors(const network *network, const line *axis)
{
    int outdoors = 0;
    for (int probe = 0; probe < PROBES; probe++) {
        double nearest[2];
        look_aside(network, axis, axis->length * (probe + 0.5) / PROBES, nearest);
        double near = MIN(nearest[0], nearest[1]), far = MAX(nearest[0], nearest[1]);
        outdoors += far == INT32_MAX && (near == INT32_MAX || near < FARTHEST_DIMENSION);
    }
    return 3 * outdoors >= 2 * PROBES;
}

static bool touches(const line *a, const line *b)
{
    bool crosses = (aside_line(a, b->from) < 0) != (aside_line(a, end_of(b)) < 0) &&
                   (aside_line(b, a->from) < 0) != (aside_line(b, end_of(a)) < 0);
    return crosses || distance_to(a, b->from) < TOUCH || distance_to(a, end_of(b)) < TOUCH ||
           distance_to(b, a->from) < TOUCH || distance_to(b, end_of(a)) < TOUCH;
}

static bool stands_free(network *network, const stroke *wall)
{
    size_t near = gwi_walls_near(network, &wall->axis, TOUCH);
    for (size_t i = 0; i < near; i++)
        if (found_wall(network, i) != wall && touches(&wall->axis, &found_wall(network, i)->axis))
            return false;
    return true;
}

bool gwi_drop_annotations(network *network)
{
    gwi_run *run = network->drawing->run;
    for (size_t i = 0; i < network->count && !network->drawing->floor; i++) {
        stroke *wall = &network->walls[i];
        if (!wall->heavy && gwi_tick(run, PROBES * network->count) &&
            is_outdoors(network, &wall->axis))
            wall->role = DROPPED;
    }
    for (size_t i = 0; i < network->count; i++) {
        stroke *wall = &network->walls[i];
        if (wall->role == WALL && (!wall->heavy || wall->axis.length < LEAST_FREE_WALL) &&
            stands_free(network, wall))
            wall->role = DROPPED;
    }
    return run->status == GW_OK;
}
