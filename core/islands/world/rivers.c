/* A river is a line of cells that each drain enough land. Its main stream is the largest inflow. */
#include "islands/world/world.h"

enum { SHORTEST_RIVER = 4, LEAST_FLOW = 6 };

typedef struct basins {
    const ground *ground;
    drainage drainage;
    uint32_t mouth_flow; /* the least at the water. A tributary needs half, and a source a fifth. */
    gw_world *world;
    size_t river_capacity, point_capacity;
} basins;

/* What the neighbour in that way brings to a cell. */
static uint32_t inflow(const basins *basins, ptrdiff_t cell, int way)
{
    ptrdiff_t from = cell + basins->ground->steps[way];
    return basins->drainage.outflow[from] == (way ^ 1) ? basins->drainage.flows[from] : 0;
}

/* The next cell up the main stream, or 0 at its source. */
static ptrdiff_t upstream_of(const basins *basins, ptrdiff_t cell)
{
    int main = 0;
    for (int way = 1; way < NEIGHBOURS; way++)
        main = inflow(basins, cell, way) > inflow(basins, cell, main) ? way : main;
    return inflow(basins, cell, main) >= basins->mouth_flow / 5 ? cell + basins->ground->steps[main]
                                                                : 0;
}

static bool make_room(basins *basins, size_t points)
{
    gwi_run *run = basins->ground->run;
    gw_world *world = basins->world;
    if ((size_t)world->river_count == basins->river_capacity) {
        basins->river_capacity = basins->river_capacity * 3 / 2 + 16;
        world->rivers = gwi_resize(run, world->rivers, basins->river_capacity, sizeof(gw_river));
    }
    if (points > basins->point_capacity) {
        basins->point_capacity = points * 3 / 2;
        world->river_points =
            gwi_resize(run, world->river_points, basins->point_capacity, sizeof(gw_river_point));
    }
    return gwi_tick(run, 64);
}

/* Adds the river whose last cell of its own is `end`, unless it is too short. */
static bool add_river(basins *basins, ptrdiff_t end)
{
    const ground *ground = basins->ground;
    gw_world *world = basins->world;
    gw_river river = {river_point_count(world), 1, basins->drainage.outflow[end] != INTO_WATER};
    ptrdiff_t cell = end;
    for (ptrdiff_t above; (above = upstream_of(basins, cell)); cell = above)
        river.count++;
    if (river.count < SHORTEST_RIVER)
        return true;
    river.count += river.is_tributary;
    if (!make_room(basins, (size_t)(river.first + river.count)))
        return false;
    world->rivers[world->river_count++] = river;
    for (int64_t i = 0; i < river.count; i++) {
        spot at = spot_on(ground, cell);
        world->river_points[river.first + i] =
            (gw_river_point){at.row, at.column, basins->drainage.flows[cell]};
        cell += ground->steps[basins->drainage.outflow[cell] % NEIGHBOURS];
    }
    return gwi_tick(ground->run, 16 * (size_t)river.count);
}

static bool add_tributaries(basins *basins, gw_river river)
{
    for (int64_t i = 0; i < river.count - river.is_tributary; i++) {
        gw_river_point point = basins->world->river_points[river.first + i];
        ptrdiff_t cell = cell_on(basins->ground, (spot){point.row, point.column});
        for (int way = 0; way < NEIGHBOURS; way++) {
            ptrdiff_t from = cell + basins->ground->steps[way];
            if (inflow(basins, cell, way) >= basins->mouth_flow / 2 &&
                from != upstream_of(basins, cell) && !add_river(basins, from))
                return false;
        }
    }
    return true;
}

bool gwi_trace_rivers(const ground *ground, gw_world *world)
{
    uint32_t flow = (uint32_t)(LEAST_FLOW + square_root(ground->land_cells) / 2);
    basins basins = {ground, .mouth_flow = flow, .world = world};
    bool traced = gwi_drain(ground, world, &basins.drainage);
    for (ptrdiff_t cell = 0; traced && cell < ground->size; cell++)
        if (basins.drainage.outflow[cell] == INTO_WATER && basins.drainage.flows[cell] >= flow)
            traced = add_river(&basins, cell);
    for (int64_t i = 0; traced && i < world->river_count; i++)
        traced = add_tributaries(&basins, world->rivers[i]);
    gwi_free(basins.drainage.outflow);
    gwi_free(basins.drainage.flows);
    return traced;
}
