/*
 * A Tiled JSON map, with the members that both Tiled and Phaser insist on. The layer "terrain" is
 * just sea (1) and land (2), for a game's logic. "coast" lays shallows (3) and beach (4) over it.
 */
#include "write/map.h"

/* A tile's number is its glyph plus one, and 0 is no tile. */
static const struct layer {
    const char *name;
    char tiles[GROUND_COUNT];
} layers[] = {
    {"terrain", {[DEEP_SEA] = '1', [SHALLOW_SEA] = '1', [LAND] = '2', [BEACH] = '2'}},
    {"coast", {[DEEP_SEA] = '0', [SHALLOW_SEA] = '3', [LAND] = '0', [BEACH] = '4'}},
};

static bool write_tiles(buffer *out, const scene *scene, const struct layer *layer)
{
    size_t width = (size_t)scene->width;
    if (!buffer_reserve(out, out->length + 2 * width * (size_t)scene->height + CHUNK))
        return false;
    for (int row = 0; row < scene->height && scope_tick(out->scope, 4 * width); row++) {
        char *text = out->data + out->length;
        paint_row(scene, row, text);
        for (size_t column = width; column--;) {
            text[2 * column] = layer->tiles[(int)text[column]];
            text[2 * column + 1] = ',';
        }
        out->length += 2 * width;
    }
    out->length--;
    return !out->scope->error->code;
}

json_t *describe_tiled_image(const char *image, int rows, int columns)
{
    return json_pack("{si ss ss si si si si si si si si}", "firstgid", 1, "name", "terrain",
                     "image", image, "imagewidth", columns * TILE_PIXELS, "imageheight",
                     rows * TILE_PIXELS, "tilewidth", TILE_PIXELS, "tileheight", TILE_PIXELS,
                     "tilecount", rows * columns, "columns", columns, "margin", 0, "spacing", 0);
}

bool begin_tile_layer(buffer *out, const island_map *map, int id, const char *name)
{
    json_t *head = json_pack("{ss si ss si si si si si sb}", "type", "tilelayer", "id", id, "name",
                             name, "x", 0, "y", 0, "width", map->width, "height", map->height,
                             "opacity", 1, "visible", true);
    return begin_object(out, head) && write_key(out, "data");
}

static bool write_layer(buffer *out, const island_map *map, int index)
{
    scene scene = ground_scene(map);
    return begin_tile_layer(out, map, index + 1, layers[index].name) && buffer_puts(out, "[") &&
           write_tiles(out, &scene, &layers[index]) && buffer_puts(out, "]") && end_object(out);
}

bool begin_tiled_map(buffer *out, const island_map *map, json_t *tile_set, int layer_count,
                     int objects)
{
    json_t *head =
        json_pack("{ss ss ss ss ss sb si si si si si si s[o]}", "type", "map", "version", "1.8",
                  "tiledversion", "1.8.2", "orientation", "orthogonal", "renderorder", "right-down",
                  "infinite", false, "width", map->width, "height", map->height, "tilewidth",
                  TILE_PIXELS, "tileheight", TILE_PIXELS, "nextlayerid", layer_count + 1,
                  "nextobjectid", objects + 1, "tilesets", tile_set);
    return begin_object(out, head) && write_key(out, "layers") && buffer_puts(out, "[") &&
           write_layer(out, map, 0) && buffer_puts(out, ",");
}

bool write_tiled(buffer *out, const island_map *map)
{
    return begin_tiled_map(out, map, describe_tiled_image("tiles.png", 1, GROUND_COUNT),
                           COUNT_OF(layers), 0) &&
           write_layer(out, map, 1) && buffer_puts(out, "]") && end_reply(out);
}
