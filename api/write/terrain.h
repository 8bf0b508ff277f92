/* The writers of a map that has heights. */
#ifndef API_WRITE_TERRAIN_H
#define API_WRITE_TERRAIN_H

#include "write/map.h"
#include "write/raster.h"

bool write_terrain_png(buffer *out, const island_map *map);
bool write_terrain_svg(buffer *out, const island_map *map);

/* A 16-bit grey PNG, a pixel for each cell, with sea level at 32768. */
bool write_heightmap(buffer *out, const island_map *map);

/* The same samples in rows with no header, each with its low byte first. */
bool write_raw_heights(buffer *out, const island_map *map);

enum { SEA_LEVEL = 32768 };

/* A Tiled map, which needs the labels, and the tile set that it names. */
bool write_terrain_tiled(buffer *out, const island_map *map);
bool write_terrain_tile_set(buffer *out);

/* ---- Colours ---- */

/* The colour of the heights from `from` up to the next tint's. */
typedef struct tint {
    int from;
    uint32_t colour;
} tint;

enum { TINT_COUNT = 8 };
enum { COAST_COLOUR = 0x4d6a5e, SHADOW_COLOUR = 0x14203c, SUNLIGHT_COLOUR = 0xfff8d8 };
enum { RIVER_COLOUR = 0x58a9d4, WHITE = 0xffffff };

/* Of water, from the deepest. */
extern const tint tints[TINT_COUNT];

static inline float limited(float value, float least, float most)
{
    return value < least ? least : value > most ? most : value;
}

static inline int within(int index, int count)
{
    return index < 0 ? 0 : index < count ? index : count - 1;
}

/* The colour that is `part` of the way from one to the other. */
static inline uint32_t blend(uint32_t from, uint32_t to, float part)
{
    uint32_t weight = (uint32_t)(part * 256), rest = 256 - weight;
    return (((from & 0xff00ff) * rest + (to & 0xff00ff) * weight) >> 8 & 0xff00ff) |
           (((from & 0x00ff00) * rest + (to & 0x00ff00) * weight) >> 8 & 0x00ff00);
}

/* Random bits for a place, to vary its looks. */
static inline uint32_t scatter(int x, int y)
{
    uint32_t key = (uint32_t)x * UINT32_C(0x9e3779b1) + (uint32_t)y * UINT32_C(0x85ebca77);
    return (key ^ key >> 15) * UINT32_C(0x2c1b3c6d);
}

/* ---- The map between its cells ---- */

typedef struct sample {
    float land;   /* from -1 to 1, and above 0 on land. The middle of a cell is always right. */
    float height; /* near the coast its sign may not be the land's */
    float light;  /* from -1 in the shadow to 1 in the sun, which is at the top left */
} sample;

enum { TAPS = 4 };

typedef struct sampler {
    const island_map *map;
    int scale;
    float exposure;   /* turns slopes into light */
    int cached[TAPS]; /* the row that is in each line of `cells` */
    struct taps *taps;
    sample *cells, *between, *samples;
    buffer memory;
} sampler;

/* Takes `scale` samples along each side of a cell. Free `memory` whatever this returns. */
bool sampler_open(sampler *sampler, scope *scope, const island_map *map, int scale);

/* The samples of one row, until the next call. It is quickest for rows in order. */
const sample *sample_row(sampler *sampler, int y);

/* The biome at a sample, and at an edge the next one with its part, up to a half. */
typedef struct biome_mix {
    gw_biome first, second;
    float part;
} biome_mix;

biome_mix biomes_at(const island_map *map, int scale, int x, int y);

/* With the texture of woods, but before the light. */
uint32_t biome_colour_at(const island_map *map, int scale, int x, int y);

/* ---- Rivers and starts ---- */

typedef struct river_point {
    float x, y, radius; /* in cells */
} river_point;

/* A river's way through one of its cells, as a quadratic Bezier curve. */
typedef struct bend {
    river_point from, control, to;
} bend;

bend bend_of(const island_map *map, const gw_river *river, int64_t i);

typedef struct offset {
    int down, right;
} offset;

/* Clockwise from above. */
extern const offset sides[4];

/* Where a river that is no tributary leaves its last cell. */
int side_with_water(const island_map *map, const gw_river_point *last);

extern const uint32_t player_colours[GW_MAX_STARTS];

/* Of a start's marker, in cells. */
float start_radius(const island_map *map);

/* Sets a byte for each pixel, from 0 to 255, to how much of it is river. */
bool cover_rivers(buffer *cover, const island_map *map, int scale);

/* Draws the markers over one row of pixels. */
void draw_starts(const island_map *map, int scale, int y, uint32_t *colours);

#endif
