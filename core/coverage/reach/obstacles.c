#include "coverage/reach/reach.h"

/* A wall that ends this near another was meant to meet it. */
#define JOINT_TOLERANCE 0.01

/* Each obstacle grows by this much at both ends, so that rounding opens no joint. */
#define OVERLAP 1e-6

static double passes_through(const gw_feature *feature, gw_model model)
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

/* Joins the end of an obstacle to the nearest one that it just misses. */
static void close_joint(gwi_run *run, obstacles *obstacles, nearby *nearby, gw_point end,
                        size_t own)
{
    segment joint = {end, moved(end, (gw_point){1, 0}, JOINT_TOLERANCE)};
    double passes = 1;
    gwi_find_segments(run, &obstacles->index, box_around((segment){end, end}, JOINT_TOLERANCE),
                      nearby);
    for (size_t i = 0; i < nearby->found.count && gwi_tick(run, 4); i++) {
        int other = nearby->found.items[i];
        gw_point foot = nearest_on(obstacles->lines.items[other], end);
        if (distance(end, foot) > OVERLAP / 2 && distance(end, foot) < distance(end, joint.b)) {
            joint.b = foot;
            passes = MAX(obstacles->passes.items[own], obstacles->passes.items[other]);
        }
    }
    if (passes < 1)
        add_obstacle(run, obstacles, joint, passes);
}

bool gwi_find_obstacles(layout *layout, obstacles *obstacles)
{
    gwi_run *run = layout->run;
    for (size_t i = 0; i < layout->lines.count && gwi_tick(run, 16); i++) {
        double passes = passes_through(layout->borders.items[i].feature, layout->options->model);
        if (passes < 1)
            add_obstacle(run, obstacles, layout->lines.items[i], passes);
    }
    if (layout->options->model == GW_BY_WALK)
        add_voids(layout, obstacles);
    if (!gwi_index_segments(run, &obstacles->lines, &obstacles->index))
        return false;
    nearby nearby = {0};
    for (size_t i = 0; i < obstacles->index.count && run->status == GW_OK; i++) {
        close_joint(run, obstacles, &nearby, obstacles->lines.items[i].a, i);
        close_joint(run, obstacles, &nearby, obstacles->lines.items[i].b, i);
    }
    for (size_t i = 0; i < obstacles->lines.count; i++) {
        segment *line = &obstacles->lines.items[i];
        gw_point direction = direction_of(*line);
        *line = (segment){moved(line->a, direction, -OVERLAP), moved(line->b, direction, OVERLAP)};
    }
    return gwi_index_segments(run, &obstacles->lines, &obstacles->index);
}
