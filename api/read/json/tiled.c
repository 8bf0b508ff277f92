/* A Tiled JSON map: the first tile layer, whose `data` has a tile's number for each cell. */
#include "read/reader.h"

/* The four bits above a tile's number say how it is flipped and turned. */
enum { TILE_BITS = (1 << 28) - 1, DEEPEST_GROUP = 8 };

static span text_of(node object, const char *name)
{
    return json_span(member_of(object, name).json);
}

static bool read_tiles(reader *reader, node layer)
{
    json_int_t height = json_integer_value(member_of(layer, "height").json);
    json_int_t width = json_integer_value(member_of(layer, "width").json);
    items tiles = items_of(member_of(layer, "data"));
    node tile;
    if (!begin_cells(reader, NUMBERS, height, width))
        return false;
    if (tiles.count != (size_t)(height * width))
        return REFUSE(reader, "the tile layer declares %d rows of %d, but has %zu tiles",
                      (int)height, (int)width, tiles.count);
    bool read = true;
    for (int i = 0; read && take_item(&tiles, &tile); i++) {
        place place = {i / (int)width, i % (int)width};
        json_int_t number = json_is_integer(tile.json) ? json_integer_value(tile.json) : -1;
        read = number >= 0 && number <= UINT32_MAX
                   ? put_number(reader, place, (double)(number & TILE_BITS))
                   : fail_in(reader, place, "this is not the number of a tile");
    }
    return items_close(&tiles) && end_numbers(reader);
}

static bool read_tile_layer(reader *reader, node layer)
{
    if (json_is_string(member_of(layer, "data").json))
        return REFUSE(reader, "this Tiled layer is encoded or compressed; in the map's properties, "
                              "set Tile Layer Format to CSV");
    if (member_of(layer, "chunks").json)
        return REFUSE(reader, "this Tiled map is infinite; turn that off in the map's properties");
    return read_tiles(reader, layer);
}

/* Returns whether it found one. Tiled's editor also lists a group's layers in the group's place. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool read_first_tile_layer(reader *reader, node group, int depth)
{
    items layers = items_of(member_of(group, "layers"));
    bool found = false;
    if (depth > DEEPEST_GROUP)
        REFUSE(reader, "this Tiled map has groups nested more than %d deep", DEEPEST_GROUP);
    for (node layer; !found && !reader->scope->error->code && take_item(&layers, &layer);)
        found = span_is(text_of(layer, "type"), "tilelayer")
                    ? read_tile_layer(reader, layer)
                    : read_first_tile_layer(reader, layer, depth + 1);
    items_close(&layers);
    return found;
}

bool read_tiled_map(reader *reader, node map)
{
    span orientation = text_of(map, "orientation");
    if (span_is(orientation, "hexagonal") || span_is(orientation, "staggered"))
        return REFUSE(reader,
                      "this Tiled map is %s, so its tiles have other neighbours than a "
                      "board's cells",
                      quote(orientation).text);
    return read_first_tile_layer(reader, map, 0) ||
           REFUSE(reader, "this Tiled map has no tile layer");
}
