#include "coverage/reach/reach.h"

/* A door lies on a wall if both its ends are this near the wall's line. */
#define DOOR_TOLERANCE 0.05

enum { MOST_JOINTS = 8 };

/* Each obstacle grows by this much at both ends, so that rounding opens no joint. */
#define OVERLAP 1e-6

double gwi_passes_through(const gw_feature *feature, gw_model model)
{
    if (!feature)
        return 0;
    if (model == GW_BY_SIGNAL)
        return gwi_power_of_ten(-feature->loss / 20);
    return model == GW_BY_WALK ? feature->kind == GW_DOOR : feature->transparent;
}

static void add_obstacle(gwi_run *run, obstacles *obstacles, segment line, double passes)
{
    PUSH(run, &obstacles->lines, line);
    PUSH(run, &obstacles->passes, passes);
}

static void add_voids(const layout *layout, obstacles *obstacles)
{
    for (size_t i = 0; i < layout->plan->feature_count; i++)
        if (layout->plan->features[i].kind == GW_VOID)
            gwi_list_edges(layout->run, &layout->plan->features[i], &obstacles->lines);
    for (size_t i = obstacles->passes.count; i < obstacles->lines.count; i++)
        PUSH(layout->run, &obstacles->passes, 0.0);
}

/* Joins the end of an obstacle to the few that it just misses. */
static void close_joints(gwi_run *run, obstacles *obstacles, nearby *nearby, gw_point end,
                         size_t own)
{
    gwi_find_segments(run, &obstacles->index, box_around((segment){end, end}, JOINT_TOLERANCE),
                      nearby);
    for (size_t i = 0, joints = 0;
         i < nearby->found.count && joints < MOST_JOINTS && gwi_tick(run, 4); i++) {
        int other = nearby->found.items[i];
        gw_point foot = nearest_on(obstacles->lines.items[other], end);
        if (distance(end, foot) > OVERLAP / 2 && distance(end, foot) < JOINT_TOLERANCE) {
            add_obstacle(run, obstacles, (segment){end, foot},
                         MAX(obstacles->passes.items[own], obstacles->passes.items[other]));
            joints++;
        }
    }
}

static int by_start(const void *a, const void *b)
{
    return ORDER(((const interval *)a)->from, ((const interval *)b)->from);
}

/* For walkers, a door that is drawn over a wall is a way through it. */
static void add_between_doors(layout *layout, obstacles *obstacles, segment wall)
{
    gw_point along = direction_of(wall);
    double length = distance(wall.a, wall.b), from = 0;
    interval_list doorways = {0};
    gwi_find_segments(layout->run, &layout->index, box_around(wall, DOOR_TOLERANCE),
                      &layout->nearby);
    for (size_t i = 0; i < layout->nearby.found.count; i++) {
        size_t border = (size_t)layout->nearby.found.items[i];
        gw_point a = minus(layout->lines.items[border].a, wall.a),
                 b = minus(layout->lines.items[border].b, wall.a);
        if (is_door(layout, border) &&
            MAX(magnitude(cross(along, a)), magnitude(cross(along, b))) <= DOOR_TOLERANCE)
            PUSH(layout->run, &doorways,
                 (interval){MIN(dot(along, a), dot(along, b)), MAX(dot(along, a), dot(along, b))});
    }
    PUSH(layout->run, &doorways, (interval){length, FAR});
    SORT(&doorways, by_start);
    for (size_t i = 0; i < doorways.count; i++) {
        if (doorways.items[i].from > from + OVERLAP)
            add_obstacle(
                layout->run, obstacles,
                (segment){moved(wall.a, along, from), moved(wall.a, along, doorways.items[i].from)},
                0);
        from = MAX(from, doorways.items[i].to);
    }
    gwi_free(doorways.items);
}

bool gwi_find_obstacles(layout *layout, obstacles *obstacles)
{
    gwi_run *run = layout->run;
    for (size_t i = 0; i < layout->lines.count && gwi_tick(run, 16); i++) {
        double passes =
            gwi_passes_through(layout->borders.items[i].feature, layout->options->model);
        if (passes < 1 && layout->options->model == GW_BY_WALK && layout->borders.items[i].feature)
            add_between_doors(layout, obstacles, layout->lines.items[i]);
        else if (passes < 1)
            add_obstacle(run, obstacles, layout->lines.items[i], passes);
    }
    if (layout->options->model == GW_BY_WALK)
        add_voids(layout, obstacles);
    if (!gwi_index_segments(run, &obstacles->lines, &obstacles->index))
        return false;
    nearby nearby = {0};
    for (size_t i = 0; i < obstacles->index.count && run->status == GW_OK; i++) {
        close_joints(run, obstacles, &nearby, obstacles->lines.items[i].a, i);
        close_joints(run, obstacles, &nearby, obstacles->lines.items[i].b, i);
    }
    for (size_t i = 0; i < obstacles->lines.count; i++) {
        segment *line = &obstacles->lines.items[i];
        gw_point direction = direction_of(*line);
        *line = (segment){moved(line->a, direction, -OVERLAP), moved(line->b, direction, OVERLAP)};
    }
    return gwi_index_segments(run, &obstacles->lines, &obstacles->index);
}
