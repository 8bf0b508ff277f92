/* The JSON forms of a board. An object is told by its members. */
#include "read/reader.h"

#include <inttypes.h>

/* ---- gridward's own replies ---- */

/* A type, in json_unpack's letters, tells a member from the parameter or layer of its name. */
typedef struct reply_member {
    const char *name, *type;
} reply_member;

static const reply_member guardians_members[] = {{"h", "I"},
                                                 {"w", "I"},
                                                 {"guardians", "I"},
                                                 {"weight", "I"},
                                                 {"optimal", "b"},
                                                 {"bound", "I"},
                                                 {"method", "s"},
                                                 {"ways", "s"},
                                                 {"pinned", "I"},
                                                 {"targets", "I"},
                                                 {"defended", "I"},
                                                 {"positions", "[]"},
                                                 {"certificate", "[]"},
                                                 {"coverage", "[]"},
                                                 {0}};

static const reply_member islands_members[] = {
    {"h", "I"},        {"w", "I"},           {"k", "I"},
    {"possible", "b"}, {"max_islands", "I"}, {"style", "s"},
    {"seed", "I"},     {"land_cells", "I"},  {"lakes", "I"},
    {"layout", "s"},   {"roughness", "F"},   {"islands", "[]"},
    {"labels", "[]"},  {"heights", "[]"},    {"starts", "[]"},
    {"shares", "[]"},  {"biomes", "[]"},     {"legend", "{}"},
    {"rivers", "[]"},  {"flows", "[]"},      {0}};

static bool is_guardians_reply(const json_t *json)
{
    return json_is_integer(json_object_get(json, "guardians"));
}

static bool is_islands_reply(const json_t *json)
{
    return json_is_boolean(json_object_get(json, "possible"));
}

bool is_reply_member(const json_t *body, const char *name)
{
    const reply_member *member = is_guardians_reply(body) ? guardians_members
                                 : is_islands_reply(body) ? islands_members
                                                          : NULL;
    while (member && member->name && strcmp(member->name, name) != 0)
        member++;
    return member && member->name &&
           !json_unpack_ex(json_object_get(body, name), NULL, JSON_VALIDATE_ONLY, member->type);
}

static bool match_side(const reader *reader, node reply, const char *name, int found)
{
    const json_t *side = member_of(reply, name).json;
    return !side || json_integer_value(side) == found ||
           REFUSE(reader, "this reply's %s is %" JSON_INTEGER_FORMAT ", but its grid's is %d", name,
                  json_integer_value(side), found);
}

static bool read_reply_grid(reader *reader, node reply)
{
    return read_json_rows(reader, member_of(reply, "grid")) &&
           match_side(reader, reply, "h", (int)reader->header.height) &&
           match_side(reader, reply, "w", (int)reader->header.width);
}

static bool read_guardians_reply(reader *reader, node reply)
{
    bool read = read_reply_grid(reader, reply);
    reader->board.start = reader->board.pins;
    reader->board.pins = NULL;
    return read;
}

static bool read_islands_reply(reader *reader, node reply)
{
    if (json_is_false(member_of(reply, "possible").json))
        return REFUSE(reader, "this reply of /islands says that its map is impossible");
    if (span_empty(reader->hints.open))
        reader->hints.open = span_of("#");
    return read_reply_grid(reader, reply);
}

/* ---- Other programs' documents ---- */

static bool is_geojson(const json_t *json)
{
    return span_starts(json_span(json_object_get(json, "type")), "Feature");
}

static bool refuse_geojson(reader *reader, node json)
{
    (void)json;
    return REFUSE(
        reader,
        "this is GeoJSON, which has no cells; send a plan to /coverage, turn it into a grid with "
        "gdal_rasterize, or ask /islands for format=json");
}

/* rosbridge sends it as the `msg` of its own object. */
static bool is_occupancy_grid(const json_t *json)
{
    const json_t *message = json_object_get(json, "msg") ? json_object_get(json, "msg") : json;
    return json_object_get(message, "data") &&
           json_object_get(json_object_get(message, "info"), "width");
}

static bool refuse_occupancy_grid(reader *reader, node json)
{
    (void)json;
    return REFUSE(reader, "this is " OCCUPANCY_GRID);
}

static bool is_tiled_map(const json_t *json)
{
    return json_is_array(json_object_get(json, "layers")) &&
           (span_is(json_span(json_object_get(json, "type")), "map") ||
            json_object_get(json, "tilewidth"));
}

bool is_foreign_document(const json_t *body)
{
    return is_tiled_map(body) || is_geojson(body) || is_occupancy_grid(body);
}

/* ---- Any of them ---- */

static bool is_string(const json_t *json)
{
    return json_is_string(json);
}

static bool read_string(reader *reader, node string)
{
    buffer copy = {.scope = reader->scope};
    span text = json_span(string.json);
    bool read = normalise(&text, &copy) && read_text(reader, text);
    buffer_free(&copy);
    return read;
}

static const struct json_form {
    bool (*recognises)(const json_t *json);
    bool (*read)(reader *reader, node json);
} json_forms[] = {
    {is_string, read_string},
    {is_guardians_reply, read_guardians_reply},
    {is_islands_reply, read_islands_reply},
    {is_tiled_map, read_tiled_map},
    {is_geojson, refuse_geojson},
    {is_occupancy_grid, refuse_occupancy_grid},
};

bool read_json(reader *reader, node json)
{
    for (; json.json; json = member_of(json, "grid")) {
        for (size_t i = 0; i < COUNT_OF(json_forms); i++)
            if (json_forms[i].recognises(json.json))
                return json_forms[i].read(reader, json);
        if (!json_is_object(json.json))
            return read_json_rows(reader, json);
    }
    return REFUSE(reader, "the JSON object has no member grid");
}

/* ---- Positions ---- */

bool is_position_list(node json)
{
    return json_is_array(json.json) && !begins_with_string(json);
}

static bool read_index(const json_t *value, int64_t *index)
{
    double number = json_number_value(value);
    bool fits = json_is_number(value) && number > -1e15 && number < 1e15;
    *index = fits ? (int64_t)number : 0;
    return fits && (double)*index == number;
}

bool read_position(const json_t *pair, int64_t *row, int64_t *column)
{
    return json_array_size(pair) == 2 && read_index(json_array_get(pair, 0), row) &&
           read_index(json_array_get(pair, 1), column);
}
