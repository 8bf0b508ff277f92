/* The layers of biomes and of rivers, whose tiles lie over those of the coast. */
#include "write/tiles/tiles.h"

/* A biome is drawn over those before it in gw_biome. The margin comes after them all. */
static void copy_biomes(const plane *plane, const island_map *map)
{
    memset(plane->memory.data, BIOME_COUNT, plane->memory.length);
    for (int row = 0; row < map->height; row++)
        memcpy(plane->cells + row * plane->stride,
               map->world->biomes + (size_t)row * (size_t)map->width, (size_t)map->width);
}

static int tile_of_biome(const plane *plane, const uint8_t *cell, int biome)
{
    int rank = rank_at(plane, cell, biome);
    rank = rank == SHAPE_COUNT && takes_second_look(plane, cell) ? 0 : rank;
    return FIRST_BIOME_TILE + (biome - GW_BEACH) * TILES_PER_BAND + rank;
}

static int biome_tile_of(const plane *plane, const uint8_t *cell)
{
    return *cell == GW_WATER ? NO_TILE : tile_of_biome(plane, cell, *cell);
}

/* What shows where a biome's tile is cut: the lowest biome beside it, at a side if there is one. */
static int edge_tile_of(const plane *plane, const uint8_t *cell)
{
    int lowest = *cell;
    for (int first = 0; *cell && first < 2 && lowest == *cell; first++)
        for (int way = first; way < 8; way += 2)
            if (cell[step_to(plane, way)] != GW_WATER && cell[step_to(plane, way)] < lowest)
                lowest = cell[step_to(plane, way)];
    return lowest == *cell ? NO_TILE
                           : FIRST_BIOME_TILE + (lowest - GW_BEACH) * TILES_PER_BAND +
                                 rank_at(plane, cell, GW_BEACH);
}

const tile_layer biome_edge_layer = {"biome edges", 4, copy_biomes, edge_tile_of};
const tile_layer biome_layer = {"biomes", 5, copy_biomes, biome_tile_of};

/* A cell's byte is its tile among the rivers': its width, and a bit for each side crossed. */
static void open_side(uint8_t *cell, int side, uint32_t flow)
{
    int width = (flow >= 60) + (flow >= 400), before = *cell / RIVER_SHAPES;
    *cell = (uint8_t)((width > before ? width : before) * RIVER_SHAPES | *cell % RIVER_SHAPES |
                      1 << side);
}

static uint8_t *cross_side(const plane *plane, uint8_t *cell, int side, uint32_t flow)
{
    uint8_t *next = cell + step_to(plane, 2 * side);
    open_side(cell, side, flow);
    open_side(next, (side + 2) % 4, flow);
    return next;
}

/* Tiles join only at their sides, so a diagonal step goes through the lower cell beside it. */
static void add_step(const plane *plane, const island_map *map, const gw_river_point *from)
{
    const gw_river_point *to = from + 1;
    uint8_t *cell = plane->cells + from->row * plane->stride + from->column;
    int vertical = to->row < from->row ? 0 : 2, level = to->column > from->column ? 1 : 3;
    bool is_level_first = map->heights[(ptrdiff_t)from->row * map->width + to->column] <
                          map->heights[(ptrdiff_t)to->row * map->width + from->column];
    if (to->column != from->column && is_level_first)
        cell = cross_side(plane, cell, level, from->flow);
    if (to->row != from->row)
        cell = cross_side(plane, cell, vertical, from->flow);
    if (to->column != from->column && !is_level_first)
        cross_side(plane, cell, level, from->flow);
}

static void lay_rivers(const plane *plane, const island_map *map)
{
    memset(plane->memory.data, 0, plane->memory.length);
    for (int64_t i = 0; i < map->world->river_count; i++) {
        const gw_river *river = &map->world->rivers[i];
        const gw_river_point *point = map->world->river_points + river->first;
        for (int64_t left = river->count - 1; left-- && scope_tick(plane->memory.scope, 32);)
            add_step(plane, map, point++);
        if (!river->is_tributary)
            open_side(plane->cells + point->row * plane->stride + point->column,
                      side_with_water(map, point), point->flow);
    }
}

static int river_tile_of(const plane *plane, const uint8_t *cell)
{
    (void)plane;
    return *cell ? FIRST_RIVER_TILE + *cell : NO_TILE;
}

const tile_layer river_layer = {"rivers", 6, lay_rivers, river_tile_of};
