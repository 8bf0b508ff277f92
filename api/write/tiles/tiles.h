/* The tile set terrain.png, and the layers of a Tiled map that use it. */
#ifndef API_WRITE_TILES_H
#define API_WRITE_TILES_H

#include "write/terrain.h"

/*
 * A tile is a cell of some band, drawn over the band below wherever a neighbour is lower. Each band
 * but the first has the 47 shapes of a blob tile set. The values count up from the deepest.
 */
enum { DEEP_BAND = 0, SHALLOW_BAND = 1, BEACH_BAND = 2, GRASS_BAND = 3, BAND_COUNT = 7 };
enum { SHAPE_COUNT = 47, TILES_PER_BAND = SHAPE_COUNT + 1, TILE_COLUMNS = 24 };

/*
 * The bands' tiles are followed by transparent ones: the same shapes for each biome on land, then
 * for each width of river the 16 sets of sides that it may cross.
 */
enum { RIVER_WIDTHS = 3, RIVER_SHAPES = 16 };
enum {
    FIRST_BIOME_TILE = (BAND_COUNT - 1) * TILES_PER_BAND,
    FIRST_RIVER_TILE = FIRST_BIOME_TILE + (BIOME_COUNT - 1) * TILES_PER_BAND,
    TILE_COUNT = FIRST_RIVER_TILE + RIVER_WIDTHS * RIVER_SHAPES,
    TILE_ROWS = TILE_COUNT / TILE_COLUMNS
};

/* The pixels of a tile that are left to what lies below it, along a side with a lower neighbour. */
enum { BAND_INSET = 3 };

typedef struct band {
    const char *name;
    int from; /* its least height */
    uint32_t colour, edge_colour;
} band;

extern const band bands[BAND_COUNT];

/* Bit i of a shape is the neighbour i eighths of a turn clockwise from above: set unless lower. */
enum { FULL_SHAPE = 0xff };

typedef struct tile {
    int band;
    unsigned shape;
} tile;

/* A corner counts only between two sides, so each tile has one shape in this form. */
static inline unsigned plain_shape(unsigned shape)
{
    return shape & (0x55 | (shape << 1 & (shape >> 1 | shape << 7)));
}

/*
 * The tiles rise by band, and the first of every 48 is a full tile of the band before. But tile 1
 * is grass, in place of a lone shallow cell, so that the first two are sea and land as in
 * tiles.png.
 */
tile tile_at(int index);

static inline gw_biome biome_of_tile(int index)
{
    return (gw_biome)(GW_BEACH + (index - FIRST_BIOME_TILE) / TILES_PER_BAND);
}

/* The shape with this rank, from 1 to SHAPE_COUNT. Rank 0 is a second full tile. */
unsigned shape_of_rank(int rank);

/* The inverse, for every shape, plain or not. */
void rank_shapes(uint8_t ranks[256]);

/* The radius of the corner between two sides that have lower neighbours. */
static inline int corner_radius(unsigned shape)
{
    return __builtin_popcount(shape & 0x55) == 2 ? TILE_PIXELS : TILE_PIXELS / 2;
}

json_t *describe_terrain_tile_set(void);

/* A byte for each cell, inside a margin of one cell. */
typedef struct plane {
    int height, width;
    ptrdiff_t stride;
    buffer memory;
    uint8_t *cells;
    uint8_t ranks[256]; /* see rank_shapes */
} plane;

static inline ptrdiff_t step_to(const plane *plane, int way)
{
    static const int down[8] = {-1, -1, 0, 1, 1, 1, 0, -1}, right[8] = {0, 1, 1, 1, 0, -1, -1, -1};
    return down[way] * plane->stride + right[way];
}

/* The rank of the shape whose neighbours are those with at least this value. */
static inline int rank_at(const plane *plane, const uint8_t *cell, int least)
{
    unsigned shape = 0;
    for (int way = 0; way < 8; way++)
        shape |= (unsigned)(cell[step_to(plane, way)] >= least) << way;
    return plane->ranks[shape];
}

/* Full tiles take their second look at random, so that the ground shows no pattern. */
static inline bool takes_second_look(const plane *plane, const uint8_t *cell)
{
    return scatter((int)(cell - plane->cells), 0) < UINT32_MAX / 3;
}

enum { NO_TILE = -1 };

/* A layer first sets the whole plane, margin included, and then gives each cell a tile. */
typedef struct tile_layer {
    const char *name;
    int id;
    void (*fill)(const plane *plane, const island_map *map);
    int (*tile_of)(const plane *plane, const uint8_t *cell);
} tile_layer;

extern const tile_layer coast_layer, biome_edge_layer, biome_layer, river_layer;

#endif
