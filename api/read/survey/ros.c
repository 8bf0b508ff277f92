/* A ROS map, as nav2_map_server's map_io.cpp reads it. */
#include "base/text.h"
#include "read/survey/reading.h"

#include <math.h>
#include <yaml.h>

/* map_saver's grey for unknown space. Its own default free_thresh, 0.25, would make that free. */
enum { UNKNOWN_GREY = 205 };

typedef struct yaml_file {
    scope *scope;
    yaml_document_t document;
} yaml_file;

bool is_ros_yaml(span text)
{
    static const char *const keys[] = {"image", "resolution", "origin", "free_thresh"};
    text = span_from(text.start,
                     span_length(text) < MOST_FRAME_BYTES ? span_length(text) : MOST_FRAME_BYTES);
    int found = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        for (const char *at = text.start;
             (at = span_search((span){at, text.end}, span_of(keys[i])));) {
            at += strlen(keys[i]);
            found += span_starts(span_skip((span){at, text.end}, " "), ":");
        }
    }
    return found >= 2 && !holds_picture(text) && !span_starts(span_skip(text, "{ \t\r\n"), "\"");
}

/* If this succeeds, the document is to be deleted. */
static bool load(yaml_file *file, span text)
{
    error *error = file->scope->error;
    yaml_parser_t parser;
    if (span_length(text) > MOST_FRAME_BYTES)
        return fail(error, PLAN_TOO_LARGE, "the map's YAML is past the limit of %d bytes",
                    MOST_FRAME_BYTES);
    if (!yaml_parser_initialize(&parser))
        return fail_on_malloc(error);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.start, span_length(text));
    bool loaded = yaml_parser_load(&parser, &file->document);
    if (!loaded && !parser.problem)
        fail_on_malloc(error);
    else if (!loaded)
        REFUSE_SURVEY(file->scope, "the map's YAML is broken in line %zu: %s",
                      parser.problem_mark.line + 1, parser.problem);
    yaml_parser_delete(&parser);
    return loaded;
}

static span text_of(const yaml_node_t *node)
{
    if (!node || node->type != YAML_SCALAR_NODE)
        return span_of("");
    return span_from((const char *)node->data.scalar.value, node->data.scalar.length);
}

static const yaml_node_t *value_of(yaml_file *file, const char *key)
{
    const yaml_node_t *root = yaml_document_get_root_node(&file->document);
    if (!root || root->type != YAML_MAPPING_NODE)
        return NULL;
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++)
        if (span_is(text_of(yaml_document_get_node(&file->document, pair->key)), key))
            return yaml_document_get_node(&file->document, pair->value);
    return NULL;
}

static bool read_number(yaml_file *file, const yaml_node_t *node, const char *key, double *number)
{
    if (!node)
        return REFUSE_SURVEY(file->scope, "the map's YAML has no %s", key);
    return (read_signed(text_of(node), number) && isfinite(*number)) ||
           REFUSE_SURVEY(file->scope, "the map's YAML has %s for %s, which is not a number",
                         quote(text_of(node)).text, key);
}

static bool read_key(yaml_file *file, const char *key, double *number)
{
    return read_number(file, value_of(file, key), key, number);
}

static bool read_origin(yaml_file *file, ros_map *map)
{
    const yaml_node_t *origin = value_of(file, "origin");
    double *numbers[] = {&map->x, &map->y, &map->yaw};
    if (!origin || origin->type != YAML_SEQUENCE_NODE ||
        origin->data.sequence.items.top - origin->data.sequence.items.start != COUNT_OF(numbers))
        return REFUSE_SURVEY(file->scope, "the map's YAML needs an origin of [x, y, yaw]");
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        read_number(file,
                    yaml_document_get_node(&file->document, origin->data.sequence.items.start[i]),
                    "a part of its origin", numbers[i]);
    return !file->scope->error->code;
}

static bool read_mode(yaml_file *file, ros_map *map)
{
    static const char *const names[ROS_MODE_COUNT] = {"trinary", "scale", "raw"};
    const yaml_node_t *mode = value_of(file, "mode");
    for (map->mode = TRINARY; map->mode < ROS_MODE_COUNT; map->mode++)
        if (!mode || span_is_any_case(text_of(mode), names[map->mode]))
            return true;
    return REFUSE_SURVEY(file->scope, "the map's mode is %s; it must be trinary, scale or raw",
                         quote(text_of(mode)).text);
}

static bool read_negate(yaml_file *file, ros_map *map)
{
    static const char *const words[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
    const yaml_node_t *negate = value_of(file, "negate");
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        map->negate = i % 2;
        if (!negate || span_is_any_case(text_of(negate), words[i]))
            return true;
    }
    return REFUSE_SURVEY(file->scope, "the map's negate is %s; it must be 0 or 1",
                         quote(text_of(negate)).text);
}

bool read_ros_yaml(scope *scope, span yaml, ros_map *map)
{
    yaml_file file = {scope};
    if (!load(&file, yaml))
        return false;
    bool read = read_key(&file, "resolution", &map->resolution) && read_origin(&file, map) &&
                read_key(&file, "occupied_thresh", &map->occupied_above) &&
                read_key(&file, "free_thresh", &map->free_below) && read_mode(&file, map) &&
                read_negate(&file, map);
    yaml_document_delete(&file.document);
    return read &&
           (map->resolution > 0 || REFUSE_SURVEY(scope, "the map's resolution must be above 0"));
}

bool ros_image_name(span yaml, buffer *name)
{
    yaml_file file = {name->scope};
    if (!load(&file, yaml))
        return false;
    span image = text_of(value_of(&file, "image"));
    bool named = !span_empty(image) && !span_find(image, '\0')
                     ? buffer_append(name, image) && buffer_append(name, span_from("", 1))
                     : REFUSE_SURVEY(file.scope, "the map's YAML names no image");
    yaml_document_delete(&file.document);
    return named;
}

bool is_free_space(const ros_map *map, int grey, int alpha)
{
    if (map->mode == RAW)
        return grey == 0;
    if (map->mode == TRINARY ? grey == UNKNOWN_GREY : alpha >= 0 && alpha < UINT8_MAX)
        return false;
    double shade =
        (map->mode == TRINARY && alpha >= 0 ? (3 * grey + alpha) / 4.0 : grey) / UINT8_MAX;
    double occupancy = map->negate ? shade : 1 - shade;
    if (occupancy > map->occupied_above || occupancy < map->free_below)
        return occupancy <= map->occupied_above;
    return map->mode == SCALE &&
           rint(100 * (occupancy - map->free_below) / (map->occupied_above - map->free_below)) == 0;
}
