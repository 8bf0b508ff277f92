/* The shapes of rivers and starts in both kinds of picture, in cells. */
#include "write/terrain.h"

#include <math.h>

const uint32_t player_colours[GW_MAX_STARTS] = {
    0xd62828, 0x1d4ed8, 0x7e22ce, 0xe8700a, 0x111827, 0xdb2777, 0x0e7490, 0x7c4a1e,
    0x7f1d1d, 0x1e2a78, 0x4d5d10, 0xa16207, 0x57606f, 0x9d174d, 0x065f46, 0x6d5bd0};

float start_radius(const island_map *map)
{
    return fmaxf(1.2F, sqrtf((float)map->height * (float)map->width) / 48);
}

/* Each cell's point is a little off its middle, so that a straight reach winds. */
static river_point point_of(const island_map *map, const gw_river *river, int64_t i)
{
    const gw_river_point *point = map->world->river_points + river->first + i;
    uint32_t bits = scatter(point->column, point->row);
    uint32_t flow = point[river->is_tributary && i == river->count - 1 ? -1 : 0].flow;
    float growth = i < 4 ? 0.4F + 0.15F * (float)i : 1;
    return (river_point){(float)point->column + 0.3F + (float)(bits >> 24) / 640,
                         (float)point->row + 0.3F + (float)(bits >> 16 & 255) / 640,
                         0.07F * cbrtf((float)flow) * growth};
}

/* Well inside the water at the side of a river's last cell. */
static river_point mouth_of(const island_map *map, const gw_river *river)
{
    const gw_river_point *last = map->world->river_points + river->first + river->count - 1;
    river_point point = point_of(map, river, river->count - 1);
    int side = side_with_water(map, last);
    return (river_point){point.x + (float)sides[side].right, point.y + (float)sides[side].down,
                         1.4F * point.radius};
}

static river_point midway(river_point one, river_point other)
{
    return (river_point){(one.x + other.x) / 2, (one.y + other.y) / 2,
                         (one.radius + other.radius) / 2};
}

bend bend_of(const island_map *map, const gw_river *river, int64_t i)
{
    river_point own = point_of(map, river, i);
    river_point to = i + 1 < river->count  ? midway(own, point_of(map, river, i + 1))
                     : river->is_tributary ? own
                                           : mouth_of(map, river);
    return (bend){i ? midway(point_of(map, river, i - 1), own) : own, own, to};
}

const offset sides[4] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

static bool is_water(const island_map *map, int row, int column)
{
    return row >= 0 && row < map->height && column >= 0 && column < map->width &&
           !gw_grid_get(map->land, row, column);
}

/* Straight on if it can. */
int side_with_water(const island_map *map, const gw_river_point *last)
{
    int best = 0, most = -2;
    for (int side = 0; side < 4; side++) {
        int ahead = sides[side].down * (last->row - last[-1].row) +
                    sides[side].right * (last->column - last[-1].column);
        if (ahead > most &&
            is_water(map, last->row + sides[side].down, last->column + sides[side].right))
            best = side, most = ahead;
    }
    return best;
}
