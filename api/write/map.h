/* The writers of a map of islands. */
#ifndef API_WRITE_MAP_H
#define API_WRITE_MAP_H

#include "write/write.h"

/* The answer to a request for a map. It owns nothing. */
typedef struct island_map {
    int height, width;
    int64_t islands, max_islands;
    const char *style;
    int64_t seed;
    const gw_grid *land; /* NULL if no such map exists */
    int64_t lakes;       /* negative where the style does not count them */
    unsigned included;   /* what a JSON reply adds */
    int scale;           /* of a picture; 0 suits the size */
    /* Each is there only where the reply needs it. */
    const int16_t *heights;
    const gw_world *world; /* all zero but the land, except in terrain */
    const gw_labels *labels;
    const gw_outlines *outlines;
} island_map;

enum {
    INCLUDE_ISLANDS = 1,
    INCLUDE_LABELS = 2,
    INCLUDE_HEIGHTS = 4,
    INCLUDE_BIOMES = 8,
    INCLUDE_RIVERS = 16,
    INCLUDE_STARTS = 32 /* asks for nothing: a map that has starts always shows them */
};

enum { BIOME_COUNT = GW_SNOW + 1 };

typedef struct biome {
    const char *name;
    uint32_t colour;
    char letter;
    bool is_wooded;
} biome;

extern const biome biomes[BIOME_COUNT];

bool write_map_text(buffer *out, const island_map *map);
bool write_map_json(buffer *out, const island_map *map);

/* An object with the id, cells, box and centre of an island. */
bool write_island(buffer *out, const gw_labels *labels, int64_t id);

/* An array with the flow at each point of a river. */
bool write_flows(buffer *out, const gw_world *world, const gw_river *river);

/* The members of a JSON reply for starts, biomes and rivers. */
void write_world_members(buffer *out, const island_map *map);

/* A lower bound on the SVG of any map with so many islands. */
int64_t least_map_svg_bytes(int height, int width, int64_t islands, bool is_terrain);

/* The rest need a map that exists.  */
bool write_map_png(buffer *out, const island_map *map);
bool write_map_svg(buffer *out, const island_map *map);

bool write_geojson(buffer *out, const island_map *map);

/* A Tiled map, and the tile set that it names. */
bool write_tiled(buffer *out, const island_map *map);
bool write_tile_set(buffer *out);

json_t *describe_tiled_image(const char *image, int rows, int columns);

/* Writes any Tiled map up to its second layer. The first is sea (1) and land (2). */
bool begin_tiled_map(buffer *out, const island_map *map, json_t *tile_set, int layer_count,
                     int objects);

/* Opens a layer, up to the key of its tiles. */
bool begin_tile_layer(buffer *out, const island_map *map, int id, const char *name);

/* The glyphs of a map without heights. Each value is also a place in the released tile set. */
enum { DEEP_SEA = 0, LAND = 1, SHALLOW_SEA = 2, BEACH = 3, GROUND_COUNT = 4 };
enum { TILE_PIXELS = 16 };

/* An SVG of smaller terrain is sampled between its cells, to have about so many a side. */
enum { LEAST_SVG_SAMPLES = 512 };

extern const uint32_t terrain_colours[GROUND_COUNT];

scene ground_scene(const island_map *map);

#endif
