/*
 * How far each cell is from the nearest guardian, for shading alone: which cells are defended is
 * the solver's word. Each cell takes over a neighbour's offset to a guardian, in one sweep down and
 * one up (Danielsson, "Euclidean distance mapping", 1980), so the time is linear at any radius.
 */
#include "write/board_picture.h"

#include <math.h>

/* Rows and columns to the nearest guardian, without their signs. */
typedef struct offset {
    uint8_t rows, columns;
} offset;

enum { FAR = GW_MAX_RADIUS + 1 };

typedef struct distance_map {
    const placement *placement;
    int width;
    offset *offsets;
} distance_map;

static int squared(int rows, int columns)
{
    return rows * rows + columns * columns;
}

static void relax(offset *own, offset other, int rows, int columns)
{
    rows += other.rows;
    columns += other.columns;
    if (squared(rows, columns) < squared(own->rows, own->columns))
        *own = (offset){(uint8_t)rows, (uint8_t)columns};
}

static bool is_set(const uint64_t *words, int column)
{
    return words[column / CHUNK] >> column % CHUNK & 1;
}

/* `previous` is the row that the sweep comes from, or -1. A cell that is not open stays far. */
static void sweep_row(const distance_map *map, int row, int previous)
{
    const placement *placement = map->placement;
    const uint64_t *guardians = gw_grid_row(placement->guardians, row);
    const uint64_t *covered = gw_grid_row(placement->coverage, row);
    offset *line = map->offsets + (ptrdiff_t)row * map->width;
    for (int column = 0; column < map->width; column++) {
        if (is_set(guardians, column))
            line[column] = (offset){0, 0};
        if (!placement->passes_walls && !is_set(covered, column))
            continue;
        if (previous >= 0)
            relax(&line[column], map->offsets[(ptrdiff_t)previous * map->width + column], 1, 0);
        if (column > 0)
            relax(&line[column], line[column - 1], 0, 1);
    }
    for (int column = map->width - 2; column >= 0; column--)
        if (placement->passes_walls || is_set(covered, column))
            relax(&line[column], line[column + 1], 0, 1);
}

static char shade_of(offset offset, double radius)
{
    double share = sqrt(squared(offset.rows, offset.columns)) / (radius + 0.5);
    return (char)fmin(share * (double)SHADES, SHADES - 1);
}

bool find_shades(const placement *placement, buffer *shades)
{
    int height = gw_grid_height(placement->cells), width = gw_grid_width(placement->cells);
    size_t cells = (size_t)height * (size_t)width, work = 8 * (size_t)width;
    if (!buffer_reserve(shades, cells * sizeof(offset)))
        return false;
    distance_map map = {placement, width, memset(shades->data, FAR, cells * sizeof(offset))};
    for (int row = 0; row < height && scope_tick(shades->scope, work); row++)
        sweep_row(&map, row, row - 1);
    for (int row = height - 2; row >= 0 && scope_tick(shades->scope, work); row--)
        sweep_row(&map, row, row + 1);
    /* Each shade overwrites only offsets that have been read. */
    for (size_t i = 0; i < cells && (i % (size_t)width || scope_tick(shades->scope, work)); i++)
        shades->data[i] = shade_of(map.offsets[i], placement->radius);
    return !shades->scope->error->code;
}
