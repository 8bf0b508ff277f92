/* A Tiled JSON map: one of its tile layers, whose `data` has a tile's number for each cell. */
#include "read/json/tiled.h"

enum { DEEPEST_GROUP = 8, MOST_NAMES = 4, OWN_LAND_TILE = 2 };

/* One pass over a map's tile layers, in the order in which they are listed, groups included. */
typedef struct walk {
    reader *reader;
    bool (*visit)(struct walk *walk, node layer);
    span name;
    size_t count, named; /* all the layers so far, and those of that name */
    bool begins_as_own;  /* the first is named as in gridward's own maps */
    int land_tile;
    buffer names;
} walk;

// NOLINTNEXTLINE(misc-no-recursion)
static bool visit_layers(walk *walk, node group, int depth)
{
    items layers = items_of(member_of(group, "layers"));
    bool going =
        depth <= DEEPEST_GROUP ||
        REFUSE(walk->reader, "this Tiled map has groups nested more than %d deep", DEEPEST_GROUP);
    for (node layer; going && take_item(&layers, &layer);)
        going = span_is(text_member(layer, "type"), "tilelayer")
                    ? walk->visit(walk, layer)
                    : visit_layers(walk, layer, depth + 1);
    return items_close(&layers) && going;
}

static bool has_name(node layer, span name)
{
    span own = text_member(layer, "name");
    return !span_empty(name) && span_length(own) == span_length(name) && span_search(own, name);
}

static bool count_layer(walk *walk, node layer)
{
    span name = text_member(layer, "name");
    walk->begins_as_own |= !walk->count && span_is(name, "terrain");
    walk->named += has_name(layer, walk->name);
    if (++walk->count <= MOST_NAMES)
        return buffer_printf(&walk->names, "%s%s", walk->count > 1 ? ", " : "", quote(name).text);
    return walk->count > MOST_NAMES + 1 || buffer_puts(&walk->names, ", ...");
}

/* With no name to look for, it is the first. */
static bool read_if_chosen(walk *walk, node layer)
{
    if (walk->named && !has_name(layer, walk->name))
        return true;
    read_tile_layer(walk->reader, layer,
                    span_is(text_member(layer, "name"), "terrain") ? walk->land_tile : 0);
    return false;
}

static bool has_own_tiles(node map)
{
    items sets = items_of(member_of(map, "tilesets"));
    node set;
    bool is_own = take_item(&sets, &set) && span_is(text_member(set, "name"), "terrain") &&
                  (span_is(text_member(set, "image"), "tiles.png") ||
                   span_is(text_member(set, "image"), "terrain.png"));
    return items_close(&sets) && is_own;
}

/* A layer of the request looks for its own name, but takes the only tile layer whatever its name.
 */
static bool check_choice(const walk *walk)
{
    const reader *reader = walk->reader;
    bool is_asked_for = !span_empty(walk->name) && !is_layer(reader);
    int length = (int)walk->names.length;
    if (!walk->count)
        return REFUSE(reader, "this Tiled map has no tile layer");
    if (walk->named > 1)
        return REFUSE(reader, "this Tiled map has %zu tile layers named %s; rename all but one",
                      walk->named, quote(walk->name).text);
    if (is_asked_for && !walk->named)
        return fail(reader->scope->error, INVALID_PARAMETER,
                    "layer is %s, but this Tiled map's tile layers are %.*s",
                    quote(walk->name).text, length, walk->names.data);
    return walk->named || walk->count == 1 || walk->land_tile ||
           REFUSE(reader, "this Tiled map has the tile layers %.*s; %s%s", length, walk->names.data,
                  is_layer(reader) ? "name the one to read " : "choose one with layer=",
                  is_layer(reader) ? quote(walk->name).text : "");
}

bool read_tiled_map(reader *reader, node map)
{
    span orientation = text_member(map, "orientation");
    if (span_is(orientation, "hexagonal") || span_is(orientation, "staggered"))
        return REFUSE(reader,
                      "this Tiled map is %s, so its tiles have other neighbours than a "
                      "board's cells",
                      quote(orientation).text);
    walk walk = {reader, count_layer, reader->hints.layer, .names.scope = reader->scope};
    bool counted = visit_layers(&walk, map, 0);
    walk.land_tile = walk.begins_as_own && has_own_tiles(map) ? OWN_LAND_TILE : 0;
    walk.visit = read_if_chosen;
    if (counted && check_choice(&walk))
        visit_layers(&walk, map, 0);
    buffer_free(&walk.names);
    return !reader->scope->error->code;
}
