/*
 * A Tiled JSON map, with the members that both Tiled and Phaser insist on. The layer "terrain" is
 * just sea (1) and land (2), for a game's logic. "coast" lays shallows (3) and beach (4) over it.
 */
#include "write/writers.h"

/* A tile's number is its terrain plus one, and 0 is no tile. */
static const struct layer {
    const char *name;
    char tiles[TERRAIN_COUNT];
} layers[] = {
    {"terrain", {[DEEP_SEA] = '1', [SHALLOW_SEA] = '1', [LAND] = '2', [BEACH] = '2'}},
    {"coast", {[DEEP_SEA] = '0', [SHALLOW_SEA] = '3', [LAND] = '0', [BEACH] = '4'}},
};

static bool write_tiles(buffer *out, const scene *scene, const struct layer *layer)
{
    size_t width = (size_t)scene->width;
    if (!buffer_reserve(out, out->length + 2 * width * (size_t)scene->height + CHUNK))
        return false;
    for (int row = 0; row < scene->height && meter_tick(out->meter, 4 * width); row++) {
        char *text = out->data + out->length;
        paint_row(scene, row, text);
        for (size_t column = width; column--;) {
            text[2 * column] = layer->tiles[(int)text[column]];
            text[2 * column + 1] = ',';
        }
        out->length += 2 * width;
    }
    out->length--;
    return !out->meter->problem->code;
}

static bool write_layer(buffer *out, const scene *scene, size_t index)
{
    return buffer_printf(out,
                         "%s{\"type\":\"tilelayer\",\"id\":%zu,\"name\":\"%s\",\"x\":0,\"y\":0,"
                         "\"width\":%d,\"height\":%d,\"opacity\":1,\"visible\":true,\"data\":[",
                         index ? "," : "", index + 1, layers[index].name, scene->width,
                         scene->height) &&
           write_tiles(out, scene, &layers[index]) && buffer_puts(out, "]}");
}

bool write_tiled(call *call)
{
    buffer *out = &call->reply;
    scene scene = terrain_scene(call);
    buffer_printf(out,
                  "{\"type\":\"map\",\"version\":\"1.8\",\"orientation\":\"orthogonal\","
                  "\"renderorder\":\"right-down\",\"infinite\":false,\"width\":%d,\"height\":%d,"
                  "\"tilewidth\":%d,\"tileheight\":%d,\"nextlayerid\":%zu,\"nextobjectid\":1,",
                  scene.width, scene.height, TILE_PIXELS, TILE_PIXELS, COUNT_OF(layers) + 1);
    buffer_printf(out,
                  "\"tilesets\":[{\"firstgid\":1,\"name\":\"terrain\",\"image\":\"tiles.png\","
                  "\"imagewidth\":%d,\"imageheight\":%d,\"tilewidth\":%d,\"tileheight\":%d,"
                  "\"tilecount\":%d,\"columns\":%d,\"margin\":0,\"spacing\":0}],\"layers\":[",
                  TERRAIN_COUNT * TILE_PIXELS, TILE_PIXELS, TILE_PIXELS, TILE_PIXELS, TERRAIN_COUNT,
                  TERRAIN_COUNT);
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        write_layer(out, &scene, i);
    return buffer_puts(out, "]}\n");
}
