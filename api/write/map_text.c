/* A map in characters: the judge's text, and JSON. */
#include "write/map.h"

#include "base/text.h"

#include <stdlib.h>

static void paint_land(const void *land, int row, int chunk, char glyphs[CHUNK])
{
    memset(glyphs, '.', CHUNK);
    put(glyphs, gw_grid_row(land, row)[chunk], '#');
}

bool write_map_text(buffer *out, const island_map *map)
{
    return map->land ? write_text_rows(out, scene_like(map->land, map->land, paint_land))
                     : buffer_puts(out, "IMPOSSIBLE\n");
}

bool write_island(buffer *out, const gw_labels *labels, int64_t id)
{
    const gw_island *island = &labels->islands[id - 1];
    buffer_number(out, "{\"id\":", id);
    buffer_number(out, ",\"cells\":", island->cells);
    buffer_number(out, ",\"box\":[", island->top);
    buffer_number(out, ",", island->left);
    buffer_number(out, ",", island->bottom);
    buffer_number(out, ",", island->right);
    buffer_number(out, "],\"centre\":[", island->centre_row);
    buffer_number(out, ",", island->centre_column);
    return buffer_puts(out, "]}");
}

/* There may be millions, so they are streamed. */
static bool write_islands(buffer *out, const gw_labels *labels)
{
    buffer_puts(out, "[");
    for (int64_t id = 1;
         id <= labels->count && buffer_puts(out, id > 1 ? "," : "") && scope_tick(out->scope, 128);
         id++)
        write_island(out, labels, id);
    return buffer_puts(out, "]");
}

static int32_t label_at(const island_map *map, size_t cell)
{
    return (int32_t)map->labels->ids[cell];
}

static int32_t height_at(const island_map *map, size_t cell)
{
    return map->heights[cell];
}

static bool write_numbers(buffer *out, const island_map *map,
                          int32_t (*number_at)(const island_map *, size_t))
{
    size_t width = (size_t)map->width, longest = sizeof ",[]" + sizeof "-2147483648" * width;
    for (size_t row = 0; row < (size_t)map->height && scope_tick(out->scope, longest); row++) {
        char *end = buffer_room(out, longest);
        if (!end)
            return false;
        *end++ = row ? ',' : '[';
        for (size_t column = 0; column < width; column++) {
            int32_t number = number_at(map, row * width + column);
            *end++ = column ? ',' : '[';
            *end = '-';
            end = put_decimal(end + (number < 0), (uint64_t)abs(number));
        }
        *end++ = ']';
        out->length = (size_t)(end - out->data);
    }
    return buffer_puts(out, "]");
}

static void write_included(buffer *out, const island_map *map)
{
    if (map->included & INCLUDE_ISLANDS && write_key(out, "islands"))
        write_islands(out, map->labels);
    if (map->included & INCLUDE_LABELS && write_key(out, "labels"))
        write_numbers(out, map, label_at);
    if (map->included & INCLUDE_HEIGHTS && write_key(out, "heights"))
        write_numbers(out, map, height_at);
    write_world_members(out, map);
}

bool write_map_json(buffer *out, const island_map *map)
{
    begin_reply(out);
    write_count(out, "h", map->height);
    write_count(out, "w", map->width);
    write_count(out, "k", map->islands);
    write_flag(out, "possible", map->land != NULL);
    write_count(out, "max_islands", map->max_islands);
    if (map->land) {
        write_word(out, "style", map->style);
        write_count(out, "seed", map->seed);
        write_count(out, "land_cells", gw_grid_count(map->land));
        if (map->lakes >= 0)
            write_count(out, "lakes", map->lakes);
        write_key(out, "grid");
        write_json_rows(out, scene_like(map->land, map->land, paint_land));
        write_included(out, map);
    }
    return end_reply(out);
}
