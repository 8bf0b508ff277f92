/* Draws terrain.png. Saved Tiled maps depend on the place of every tile in it. */
#include "write/tiles/tiles.h"

#include <math.h>

const band bands[BAND_COUNT] = {{"deep water", INT16_MIN, 0x255d8c, 0x255d8c},
                                {"shallows", -8000, 0x4a9dbf, 0x377fa8},
                                {"beach", 1, 0xeadca9, 0xcdb982},
                                {"grass", 800, 0x8db763, 0x719c50},
                                {"forest", 6000, 0x4f8a4b, 0x3a6b3e},
                                {"rock", 13500, 0x9a8d78, 0x6f6558},
                                {"snow", 22000, 0xf3f4f4, 0xc3ccd6}};

enum { FOAM_COLOUR = 0xd5f0ec, MOTIF_SIDE = 5 };

static const float tile_side = (float)TILE_PIXELS;

/* A small figure, by rows: '-' is darker than the ground, and '+' lighter. */
typedef char motif[MOTIF_SIDE * MOTIF_SIDE + 1];

// clang-format off
static const motif wave    = "....." ".++.." "+..++" "....." ".....",
                   grains  = "-...." "...+." "....." ".-..." "....-",
                   tuft    = "....." "-.-.." "-.-.-" ".-.-." ".....",
                   tree    = "..+.." ".++-." "++---" "+----" "..-..",
                   crown   = ".++.." "+++-." "++---" ".---." "..-..",
                   boulder = "....." "..+.." ".++-." "++---" ".....",
                   drift   = "....." ".--.." "...--" "....." ".....",
                   reeds   = ".-.-." ".-.-." "-----" "....." ".+++.";
// clang-format on

static const char *const band_motifs[BAND_COUNT] = {wave, wave, grains, tuft, tree, boulder, drift};

static const char *const biome_motifs[BIOME_COUNT] = {
    [GW_BEACH] = grains,  [GW_DESERT] = drift,     [GW_SAVANNA] = tuft, [GW_STEPPE] = tuft,
    [GW_TUNDRA] = grains, [GW_GRASSLAND] = tuft,   [GW_MARSH] = reeds,  [GW_FOREST] = crown,
    [GW_TAIGA] = tree,    [GW_RAINFOREST] = crown, [GW_ROCK] = boulder, [GW_SNOW] = drift};

unsigned shape_of_rank(int rank)
{
    unsigned shape = rank ? 0 : FULL_SHAPE;
    while (rank && (plain_shape(shape) != shape || --rank))
        shape++;
    return shape;
}

void rank_shapes(uint8_t ranks[256])
{
    uint8_t rank = 0;
    for (unsigned shape = 0; shape <= FULL_SHAPE; shape++)
        ranks[shape] = plain_shape(shape) == shape ? ++rank : ranks[plain_shape(shape)];
}

tile tile_at(int index)
{
    int rank = index % TILES_PER_BAND;
    return index == 1 ? (tile){GRASS_BAND, FULL_SHAPE}
                      : (tile){index / TILES_PER_BAND + (rank > 0), shape_of_rank(rank)};
}

/*
 * The distance from a point of the tile to its lower neighbours. Along a side of the tile it
 * depends only on the cells that touch that side, which is why tiles join.
 */
static float distance_inside(unsigned shape, float x, float y)
{
    const float from_side[4] = {y, tile_side - x, tile_side - y, x};
    float radius = (float)corner_radius(shape);
    float distance = tile_side;
    for (int side = 0; side < 4; side++) {
        float one = from_side[side], other = from_side[(side + 1) % 4];
        bool open = !(shape >> 2 * side & 1), next_open = !(shape >> (2 * side + 2) % 8 & 1);
        if (open)
            distance = fminf(distance, one);
        if (!(shape >> (2 * side + 1) & 1))
            distance = fminf(distance, hypotf(one, other));
        if (open && next_open && one < radius && other < radius)
            distance = fminf(distance, radius - hypotf(radius - one, radius - other));
    }
    return distance;
}

/* It repeats with each tile, so that an edge wavers and still meets the next tile's. */
static float waver(float x, float y)
{
    const float turn = 6.2831853F / tile_side;
    return 0.55F * sinf(turn * (x + y) + 1) + 0.45F * sinf(turn * (2 * x - y)) * cosf(turn * y);
}

/* How far a pixel is inside the wavering edge of a shape. */
static float depth_in(unsigned shape, float inset, int x, int y)
{
    float middle_x = (float)x + 0.5F, middle_y = (float)y + 0.5F;
    return distance_inside(shape, middle_x, middle_y) - inset + waver(middle_x, middle_y);
}

typedef struct texture {
    uint32_t colour;
    const char *motif;
    int count; /* of motifs, up to two */
    float strength;
} texture;

/* The two full tiles of a kind have their motifs in different places. */
static uint32_t ground_colour(texture texture, int x, int y, bool second)
{
    static const struct {
        int x, y;
    } places[2][2] = {{{2, 2}, {9, 9}}, {{8, 1}, {3, 10}}};
    for (int i = 0; i < texture.count; i++) {
        int column = x - places[second][i].x, row = y - places[second][i].y;
        if (column < 0 || column >= MOTIF_SIDE || row < 0 || row >= MOTIF_SIDE)
            continue;
        char mark = texture.motif[row * MOTIF_SIDE + column];
        if (mark != '.')
            return blend(texture.colour, mark == '+' ? SUNLIGHT_COLOUR : SHADOW_COLOUR,
                         texture.strength);
    }
    return texture.colour;
}

#define TRANSPARENT UINT32_MAX

static uint32_t band_colour(tile tile, bool second, int x, int y)
{
    float inside = depth_in(tile.shape, BAND_INSET, x, y);
    texture texture = {bands[tile.band].colour, band_motifs[tile.band],
                       tile.band > GRASS_BAND ? 2 : second, tile.band < BEACH_BAND ? 0.1F : 0.2F};
    if (inside >= 1.2F)
        return ground_colour(texture, x, y, second);
    if (inside >= 0)
        return bands[tile.band].edge_colour;
    uint32_t below = bands[tile.band - 1].colour;
    return tile.band == BEACH_BAND && inside >= -1.3F ? blend(below, FOAM_COLOUR, 0.75F) : below;
}

/* It is cut a little farther in than a band, so that a rim of the coast's sand shows. */
static uint32_t biome_colour(gw_biome biome, unsigned shape, bool second, int x, int y)
{
    bool is_dense = biomes[biome].is_wooded || biome == GW_ROCK || biome == GW_MARSH;
    texture texture = {biomes[biome].colour, biome_motifs[biome], is_dense ? 2 : second,
                       is_dense ? 0.26F : 0.16F};
    return depth_in(shape, (float)BAND_INSET + 1.5F, x, y) < 0
               ? TRANSPARENT
               : ground_colour(texture, x, y, second);
}

/* A bend is a quarter circle. Otherwise an arm runs from the middle to each side that is crossed.
 */
static float distance_to_river(unsigned crossed, float x, float y)
{
    float half = tile_side / 2, distance = tile_side;
    x -= half, y -= half;
    for (int side = 0; side < 4; side++) {
        offset way = sides[side], next = sides[(side + 1) % 4];
        float along = fmaxf(x * (float)way.right + y * (float)way.down, 0);
        if (crossed == (1U << side | 1U << (side + 1) % 4))
            return fabsf(half - hypotf(x - half * (float)(way.right + next.right),
                                       y - half * (float)(way.down + next.down)));
        if (crossed >> side & 1)
            distance =
                fminf(distance, hypotf(x - along * (float)way.right, y - along * (float)way.down));
    }
    return distance;
}

static uint32_t river_colour(int index, int x, int y)
{
    int width = index / RIVER_SHAPES;
    float inside = (float)(2 + width) - distance_to_river((unsigned)index % RIVER_SHAPES,
                                                          (float)x + 0.5F, (float)y + 0.5F);
    return inside < 0      ? TRANSPARENT
           : inside < 0.9F ? bands[SHALLOW_BAND].edge_colour
                           : bands[SHALLOW_BAND].colour;
}

static const uint8_t *tile_set_row(void *pixels, int row)
{
    uint8_t *pixel = pixels;
    for (int column = 0, y = row % TILE_PIXELS; column < TILE_COLUMNS; column++) {
        int index = row / TILE_PIXELS * TILE_COLUMNS + column;
        tile tile = tile_at(index);
        bool second = index % TILES_PER_BAND == 0 && index > 0;
        for (int x = 0; x < TILE_PIXELS; x++, pixel += 4) {
            uint32_t colour = index < FIRST_BIOME_TILE ? band_colour(tile, second, x, y)
                              : index < FIRST_RIVER_TILE
                                  ? biome_colour(biome_of_tile(index), tile.shape, second, x, y)
                                  : river_colour(index - FIRST_RIVER_TILE, x, y);
            put_rgb(pixel, colour == TRANSPARENT ? bands[GRASS_BAND].colour : colour);
            pixel[3] = colour == TRANSPARENT ? 0 : UINT8_MAX;
        }
    }
    return pixels;
}

bool write_terrain_tile_set(buffer *out)
{
    uint8_t pixels[4 * TILE_COLUMNS * TILE_PIXELS];
    return write_raster(out, &(raster){TILE_ROWS * TILE_PIXELS, TILE_COLUMNS * TILE_PIXELS,
                                       RGBA_PIXELS, pixels, tile_set_row});
}
