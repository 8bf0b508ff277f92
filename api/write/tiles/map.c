/* A Tiled JSON map of terrain. Released layers keep their ids and places, and new ones follow. */
#include "write/tiles/tiles.h"

#include "base/text.h"

enum { ISLANDS_LAYER_ID = 3, STARTS_LAYER_ID = 7 };

static bool open_plane(plane *plane, scope *scope, const island_map *map)
{
    *plane = (struct plane){map->height, map->width, map->width + 2, {.scope = scope}};
    size_t size = (size_t)((map->height + 2) * plane->stride);
    if (!buffer_reserve(&plane->memory, size))
        return false;
    plane->memory.length = size;
    plane->cells = (uint8_t *)plane->memory.data + plane->stride + 1;
    rank_shapes(plane->ranks);
    return true;
}

static bool write_layer(buffer *out, const island_map *map, const plane *plane,
                        const tile_layer *layer)
{
    size_t longest = sizeof "912" * (size_t)map->width;
    layer->fill(plane, map);
    begin_tile_layer(out, map, layer->id, layer->name);
    for (int row = 0; row < map->height && scope_tick(out->scope, 4 * longest); row++) {
        char *end = buffer_room(out, longest);
        for (int column = 0; end && column < map->width; column++) {
            *end++ = row || column ? ',' : '[';
            int number = layer->tile_of(plane, plane->cells + row * plane->stride + column) + 1;
            end = put_decimal(end, (uint64_t)number);
            out->length = (size_t)(end - out->data);
        }
    }
    return buffer_puts(out, "]},");
}

static void begin_points(buffer *out, int id, const char *name)
{
    begin_object(out, json_pack("{ss si ss ss si si si sb}", "type", "objectgroup", "id", id,
                                "name", name, "draworder", "topdown", "x", 0, "y", 0, "opacity", 1,
                                "visible", true));
    write_key(out, "objects");
    buffer_puts(out, "[");
}

typedef struct point {
    const char *type, *property;
    int number; /* in its layer, from 1 */
    int row, column;
    int64_t value;
} point;

/* There may be millions, so they are streamed. */
static void write_point(buffer *out, int id, point point)
{
    buffer_printf(out,
                  "%s{\"id\":%d,\"name\":\"%s %d\",\"type\":\"%s\",\"point\":true,\"x\":%d,"
                  "\"y\":%d,\"width\":0,\"height\":0,\"rotation\":0,\"visible\":true,"
                  "\"properties\":[{\"name\":\"%s\",\"type\":\"int\",\"value\":%d}]}",
                  point.number > 1 ? "," : "", id, point.type, point.number, point.type,
                  point.column * TILE_PIXELS + TILE_PIXELS / 2,
                  point.row * TILE_PIXELS + TILE_PIXELS / 2, point.property, (int)point.value);
}

static bool write_islands(buffer *out, const gw_labels *labels)
{
    begin_points(out, ISLANDS_LAYER_ID, "islands");
    for (int id = 1; id <= labels->count && scope_tick(out->scope, 1024); id++) {
        const gw_island *island = &labels->islands[id - 1];
        write_point(out, id,
                    (point){"island", "cells", id, island->centre_row, island->centre_column,
                            island->cells});
    }
    return buffer_puts(out, "]},");
}

static bool write_starts(buffer *out, const gw_world *world, int first_id)
{
    begin_points(out, STARTS_LAYER_ID, "starts");
    for (int i = 0; i < world->start_count; i++) {
        gw_start start = world->starts[i];
        write_point(out, first_id + i,
                    (point){"start", "share", i + 1, start.row, start.column, start.share});
    }
    return buffer_puts(out, "]}");
}

bool write_terrain_tiled(buffer *out, const island_map *map)
{
    plane plane;
    int islands = (int)map->labels->count;
    bool written = open_plane(&plane, out->scope, map) &&
                   begin_tiled_map(out, map, describe_terrain_tile_set(), STARTS_LAYER_ID,
                                   islands + map->world->start_count) &&
                   write_layer(out, map, &plane, &coast_layer) && write_islands(out, map->labels) &&
                   write_layer(out, map, &plane, &biome_edge_layer) &&
                   write_layer(out, map, &plane, &biome_layer) &&
                   write_layer(out, map, &plane, &river_layer) &&
                   write_starts(out, map->world, islands + 1) && buffer_puts(out, "]") &&
                   end_reply(out);
    buffer_free(&plane.memory);
    return written;
}
