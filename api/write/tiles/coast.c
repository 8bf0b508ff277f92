/* The layer of height bands. An edge or a corner has the colour of the lowest cell at it. */
#include "write/tiles/tiles.h"

static uint8_t band_of(int height)
{
    uint8_t band = BAND_COUNT - 1;
    while (height < bands[band].from)
        band--;
    return band;
}

/* The margin's band is no land's, so that it raises no water and lowers no land. */
static bool touches_land(const plane *plane, const uint8_t *cell)
{
    bool touches = false;
    for (int way = 0; way < 8; way++)
        touches |=
            cell[step_to(plane, way)] >= BEACH_BAND && cell[step_to(plane, way)] < BAND_COUNT;
    return touches;
}

/* A tile joins only two bands in a row, so no cell may be two above a neighbour. */
static void lower_steps(const plane *plane, int direction)
{
    for (int i = 0; i < plane->height && scope_tick(plane->memory.scope, 4 * (size_t)plane->width);
         i++) {
        uint8_t *cell = plane->cells + (direction > 0 ? i * plane->stride
                                                      : (plane->height - 1 - i) * plane->stride +
                                                            plane->width - 1);
        for (int left = plane->width; left--; cell += direction)
            for (int way = 6; way < 10; way++)
                if (*cell > cell[direction * step_to(plane, way % 8)] + 1)
                    *cell = cell[direction * step_to(plane, way % 8)] + 1;
    }
}

static void assign_bands(const plane *plane, const island_map *map)
{
    scope *scope = plane->memory.scope;
    memset(plane->memory.data, BAND_COUNT, plane->memory.length);
    const int16_t *height = map->heights;
    for (int row = 0; row < map->height && scope_tick(scope, 4 * (size_t)map->width); row++)
        for (int column = 0; column < map->width; column++)
            plane->cells[row * plane->stride + column] = band_of(*height++);
    for (int row = 0; row < map->height && scope_tick(scope, 4 * (size_t)map->width); row++)
        for (uint8_t *cell = plane->cells + row * plane->stride, *end = cell + map->width;
             cell < end; cell++)
            if (*cell == DEEP_BAND && touches_land(plane, cell))
                *cell = SHALLOW_BAND;
    lower_steps(plane, 1);
    lower_steps(plane, -1);
}

static int band_tile_of(const plane *plane, const uint8_t *cell)
{
    int rank = rank_at(plane, cell, *cell);
    if (*cell == DEEP_BAND || (*cell == SHALLOW_BAND && rank == 1))
        return 0;
    if (rank == SHAPE_COUNT && takes_second_look(plane, cell) && *cell + 1 < BAND_COUNT)
        return *cell * TILES_PER_BAND;
    return (*cell - 1) * TILES_PER_BAND + rank;
}

const tile_layer coast_layer = {"coast", 2, assign_bands, band_tile_of};
