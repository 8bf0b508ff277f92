/* What a Tiled map says of its tile set: types, collision shapes, and a Wang set to paint with. */
#include "write/tiles/tiles.h"

/* Tiled numbers colours from 1, and lists a tile's clockwise from its top edge. */
static json_t *describe_wang_tile(int index)
{
    tile tile = tile_at(index);
    json_t *colours = json_array();
    for (int way = 0; way < 8; way++)
        json_array_append_new(colours, json_integer(tile.band + (int)(tile.shape >> way & 1)));
    return json_pack("{si so}", "tileid", index, "wangid", colours);
}

/* A lone cell is left out: all its edges are of the band below, and the brush would strew it there.
 */
static json_t *describe_wang_set(void)
{
    json_t *colours = json_array(), *tiles = json_array();
    for (int band = 0; band < BAND_COUNT; band++)
        json_array_append_new(colours,
                              json_pack("{ss so si si}", "name", bands[band].name, "color",
                                        json_sprintf("#%06x", bands[band].colour), "probability", 1,
                                        "tile", band ? band * TILES_PER_BAND - 1 : 0));
    for (int index = 0; index < FIRST_BIOME_TILE; index++)
        if (tile_at(index).shape)
            json_array_append_new(tiles, describe_wang_tile(index));
    return json_pack("{ss ss si so so}", "name", "coasts and heights", "type", "mixed", "tile", -1,
                     "colors", colours, "wangtiles", tiles);
}

/* ---- Collision shapes, which cover the water ---- */

static json_t *add_shape(json_t *shapes, int x, int y, int width, int height)
{
    json_t *shape = json_pack(
        "{si ss ss si si si si si sb}", "id", (int)json_array_size(shapes) + 1, "name", "", "type",
        "water", "x", x, "y", y, "width", width, "height", height, "rotation", 0, "visible", true);
    return json_array_append_new(shapes, shape) ? NULL : shape;
}

/* A strip along each side with water, a square at a corner of water, a triangle on a round one. */
static void add_shore(json_t *shapes, unsigned shape, int side)
{
    enum { FAR_EDGE = TILE_PIXELS - BAND_INSET };
    bool open = !(shape >> 2 * side & 1), next_open = !(shape >> (2 * side + 2) % 8 & 1);
    bool right = side < 2, below = side == 1 || side == 2; /* the corner clockwise of the side */
    int leg = corner_radius(shape) == TILE_PIXELS ? 13 : 9;
    if (open)
        add_shape(shapes, side == 1 ? FAR_EDGE : 0, side == 2 ? FAR_EDGE : 0,
                  side % 2 ? BAND_INSET : TILE_PIXELS, side % 2 ? TILE_PIXELS : BAND_INSET);
    if (open && next_open)
        json_object_set_new(add_shape(shapes, right * TILE_PIXELS, below * TILE_PIXELS, 0, 0),
                            "polygon",
                            json_pack("[{si si}{si si}{si si}]", "x", 0, "y", 0, "x",
                                      right ? -leg : leg, "y", 0, "x", 0, "y", below ? -leg : leg));
    if (!open && !next_open && !(shape >> (2 * side + 1) & 1))
        add_shape(shapes, right * FAR_EDGE, below * FAR_EDGE, BAND_INSET, BAND_INSET);
}

static json_t *describe_collisions(tile tile)
{
    json_t *shapes = json_array();
    if (tile.band < BEACH_BAND)
        add_shape(shapes, 0, 0, TILE_PIXELS, TILE_PIXELS);
    for (int side = 0; tile.band == BEACH_BAND && side < 4; side++)
        add_shore(shapes, tile.shape, side);
    return json_pack("{ss ss ss si si si sb so}", "type", "objectgroup", "name", "", "draworder",
                     "index", "x", 0, "y", 0, "opacity", 1, "visible", true, "objects", shapes);
}

/* ---- Tiles ---- */

static json_t *describe_band_tile(int index)
{
    tile tile = tile_at(index);
    json_t *description =
        json_pack("{si ss s[{ss ss sb}]}", "id", index, "type", bands[tile.band].name, "properties",
                  "name", "land", "type", "bool", "value", tile.band >= BEACH_BAND);
    if (tile.band < BEACH_BAND || (tile.band == BEACH_BAND && tile.shape != FULL_SHAPE))
        json_object_set_new(description, "objectgroup", describe_collisions(tile));
    return description;
}

static json_t *describe_tile(int index)
{
    if (index < FIRST_BIOME_TILE)
        return describe_band_tile(index);
    return json_pack("{si ss}", "id", index, "type",
                     index < FIRST_RIVER_TILE ? biomes[biome_of_tile(index)].name : "river");
}

json_t *describe_terrain_tile_set(void)
{
    json_t *tiles = json_array();
    for (int index = 0; index < TILE_COUNT; index++)
        json_array_append_new(tiles, describe_tile(index));
    json_t *set = describe_tiled_image("terrain.png", TILE_ROWS, TILE_COLUMNS);
    json_object_set_new(set, "tiles", tiles);
    json_object_set_new(set, "wangsets", json_pack("[o]", describe_wang_set()));
    return set;
}
