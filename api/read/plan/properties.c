/*
 * What a feature's properties mean. Attribute tables change the case of names, turn numbers into
 * text, and give every feature every column, so an empty value is one left out.
 */
#include "read/plan/reading.h"

#include "base/text.h"

#include <math.h>

#define MOST_LOSS 1000
#define MOST_WORTH 1e6

static const char *const kind_names[] = {
    [GW_FLOOR] = "floor", [GW_WALL] = "wall", [GW_DOOR] = "door",       [GW_VOID] = "void",
    [GW_ZONE] = "zone",   [GW_SITE] = "site", [KIND_DEVICE] = "device", [KIND_PLACED] = "placed"};

const char *kind_name(int kind)
{
    return kind_names[kind];
}

const char *feature_kind_name(gw_feature_kind kind)
{
    return kind_names[kind];
}

bool find_kind(span name, int *kind)
{
    for (int i = 0; i < KIND_IGNORED; i++) {
        if (span_is_any_case(name, kind_names[i])) {
            *kind = i;
            return true;
        }
    }
    return false;
}

bool find_material(span name, material *found)
{
    for (material i = 0; i < MATERIAL_COUNT; i++) {
        if (span_is_any_case(name, materials[i].name)) {
            *found = i;
            return true;
        }
    }
    return false;
}

/* NULL if it is left out. The name as it is spelled here comes before any other case of it. */
static const json_t *property(const json_t *properties, const char *name)
{
    const json_t *found = json_object_get(properties, name);
    for (void *at = json_object_iter((json_t *)properties); at && !found;
         at = json_object_iter_next((json_t *)properties, at))
        if (!strcasecmp(json_object_iter_key(at), name))
            found = json_object_iter_value(at);
    bool is_blank = json_is_string(found) && span_empty(span_trim(json_span(found)));
    return is_blank || json_is_null(found) ? NULL : found;
}

/* Empty if it is left out. */
static span text_of(const json_t *properties, const char *name, char room[SCALAR_SIZE])
{
    const json_t *value = property(properties, name);
    return value ? span_trim(json_as_text(value, room)) : span_of("");
}

/* Returns whether it is given and right. */
static bool read_number(const plan_reader *reader, const json_t *properties, const char *name,
                        double least, double most, double *number)
{
    char room[SCALAR_SIZE];
    span text = text_of(properties, name, room);
    return !span_empty(text) &&
           ((read_signed(text, number) && *number >= least && *number <= most) ||
            refuse_feature(reader, "%s must be a number from %.0f to %.0f, not %s", name, least,
                           most, quote(text).text));
}

/* Returns 1 or 0, or -1 if the text is neither. */
static int read_flag(span text)
{
    if (span_is_any_case(text, "true") || span_is_any_case(text, "yes"))
        return 1;
    return span_is_any_case(text, "false") || span_is_any_case(text, "no") ? 0 : read_boolean(text);
}

bool read_material(plan_reader *reader)
{
    meaning *meaning = &reader->meaning;
    const json_t *properties = meaning->properties;
    material *material = &meaning->note.material;
    char room[SCALAR_SIZE];
    span name = text_of(properties, "material", room);
    if (!span_empty(name) && !find_material(name, material))
        refuse_feature(reader,
                       "material must be glass, drywall, wood, brick, concrete or metal, not %s; "
                       "for another, give a loss in dB in its place",
                       quote(name).text);
    if (*material == MATERIAL_COUNT)
        *material = meaning->kind == GW_DOOR ? WOOD : DRYWALL;
    meaning->feature = barrier_of(GW_WALL, *material);
    read_number(reader, properties, "loss", 0, MOST_LOSS, &meaning->feature.loss);
    return !reader->error->code;
}

static void read_zone(plan_reader *reader, const json_t *properties)
{
    gw_feature *zone = &reader->meaning.feature;
    char room[SCALAR_SIZE];
    double need = 0;
    zone->exact_worth = read_number(reader, properties, "worth", 0, MOST_WORTH, &zone->worth);
    zone->exact_need = read_number(reader, properties, "need", 0, GW_MAX_NEED, &need);
    zone->need = zone->exact_need ? (int)need : 0;
    if (zone->need != need)
        refuse_feature(reader, "need must be a whole number, not %g", need);
    span mount = text_of(properties, "mount", room);
    zone->no_mount = read_flag(mount) == 0;
    if (!span_empty(mount) && read_flag(mount) < 0)
        refuse_feature(reader, "a zone's mount must be true or false, not %s", quote(mount).text);
}

static void read_device(plan_reader *reader, const json_t *properties)
{
    given_device *given = &reader->meaning.device;
    char room[SCALAR_SIZE];
    double heading = 0;
    given->has_heading = read_number(reader, properties, "heading", -720, 720, &heading);
    given->device.heading = heading - 360 * floor(heading / 360);
    given->device.existing = reader->meaning.kind == KIND_DEVICE;
    given->type = plan_keep_name(reader->plan, text_of(properties, "type", room));
    given->name = reader->meaning.note.name;
    given->feature = reader->feature;
}

static void read_kind(plan_reader *reader, const json_t *properties)
{
    char room[SCALAR_SIZE];
    span kind = text_of(properties, "kind", room);
    if (span_is_any_case(kind, "reach") || span_is_any_case(kind, "gap"))
        reader->meaning.kind = KIND_IGNORED;
    else if (!span_empty(kind) && !find_kind(kind, &reader->meaning.kind))
        refuse_feature(reader,
                       "kind must be floor, wall, door, void, zone, site, device or placed, not %s",
                       quote(kind).text);
    /* In lower case, `layer` is OpenStreetMap's or QGIS's, and counts only when it is asked for. */
    bool has_layer = json_object_get(properties, "Layer") || !span_empty(reader->layers);
    if (span_empty(kind) && has_layer && property(properties, "Layer"))
        choose_by_layer(reader, text_of(properties, "Layer", room));
}

/* OpenStreetMap's indoor tags. Its exports have all storeys, one over another. Stairs list two. */
static void require_one_level(plan_reader *reader, const json_t *properties)
{
    char room[SCALAR_SIZE];
    double level;
    if (!json_is_string(json_object_get(properties, "indoor")) ||
        !read_signed(text_of(properties, "level", room), &level))
        return;
    if (reader->has_level && level != reader->level)
        refuse_feature(reader,
                       "it is on level %g, and an earlier one on level %g; send one storey at a "
                       "time: ogr2ogr -where \"level='%g'\" out.geojson in.geojson",
                       level, reader->level, level);
    reader->has_level = true;
    reader->level = level;
}

bool read_properties(plan_reader *reader, const json_t *properties)
{
    meaning *meaning = &reader->meaning;
    char room[SCALAR_SIZE];
    *meaning = (struct meaning){properties, KIND_BY_GEOMETRY, .note.material = MATERIAL_COUNT};
    reader->name = json_span(property(properties, "name"));
    read_kind(reader, properties);
    if (meaning->kind == KIND_IGNORED)
        return !reader->error->code;
    require_one_level(reader, properties);
    meaning->note.name = plan_keep_name(reader->plan, text_of(properties, "name", room));
    meaning->note.traced = read_flag(text_of(properties, "traced", room)) == 1;
    if (meaning->kind == GW_ZONE)
        read_zone(reader, properties);
    else if (meaning->kind == KIND_DEVICE || meaning->kind == KIND_PLACED)
        read_device(reader, properties);
    return !reader->error->code;
}
