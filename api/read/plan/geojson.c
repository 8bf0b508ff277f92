/* GeoJSON (RFC 7946): features, geometries and their coordinates. */
#include "read/plan/reading.h"

#include "base/text.h"
#include "read/raster.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define FARTHEST_COORDINATE 1e12

enum { DEEPEST_COLLECTION = 8 };

static const struct geometry_type {
    const char *name;
    shape shape;
    bool is_multiple;
} geometry_types[] = {
    {"Point", POINT},     {"MultiPoint", POINT, true},
    {"LineString", LINE}, {"MultiLineString", LINE, true},
    {"Polygon", POLYGON}, {"MultiPolygon", POLYGON, true},
};

bool refuse_feature(const plan_reader *reader, const char *format, ...)
{
    char cause[DETAIL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    bool is_named = !span_empty(reader->name);
    return fail(reader->error, INVALID_PLAN, "feature %zu%s%s: %s", reader->feature,
                is_named ? ", " : "", is_named ? quote(reader->name).text : "", cause);
}

/* ---- Coordinates ---- */

/* A script that converts a table may leave its numbers as strings. */
static bool read_coordinate(const json_t *value, double *number)
{
    *number = json_number_value(value);
    return json_is_number(value) || read_signed(span_trim(json_span(value)), number);
}

static bool read_position(plan_reader *reader, node position)
{
    const json_t *x = json_array_get(position.json, 0), *y = json_array_get(position.json, 1);
    gw_point point;
    if (json_is_array(x) || !json_is_array(position.json))
        return refuse_feature(reader, "its coordinates are nested too %s for its type",
                              x ? "deeply" : "little");
    if (!read_coordinate(x, &point.x) || !read_coordinate(y, &point.y))
        return refuse_feature(reader, "a position must be two numbers, as in [3.5, 12]");
    if (fmax(fabs(point.x), fabs(point.y)) > FARTHEST_COORDINATE)
        return refuse_feature(reader, "the position [%g, %g] is past the limit of %g", point.x,
                              point.y, FARTHEST_COORDINATE);
    return plan_has_room(reader->plan, reader->points.length / sizeof point + 1) &&
           buffer_append(&reader->points, span_from((const char *)&point, sizeof point));
}

static bool read_each(plan_reader *reader, node array, bool (*read)(plan_reader *, node))
{
    if (!json_is_array(array.json))
        return refuse_feature(reader, "its coordinates are nested too little for its type");
    items items = items_of(array);
    for (node item; take_item(&items, &item) && read(reader, item);)
        ;
    return items_close(&items);
}

static bool read_line(plan_reader *reader, node line)
{
    size_t before = reader->points.length;
    if (!read_each(reader, line, read_position))
        return false;
    gw_path ring = {NULL, (reader->points.length - before) / sizeof(gw_point)};
    return !ring.count ||
           buffer_append(&reader->rings, span_from((const char *)&ring, sizeof ring));
}

/* ---- Geometries ---- */

static bool read_part(plan_reader *reader, shape shape, node coordinates)
{
    reader->points.length = reader->rings.length = 0;
    if (json_is_array(coordinates.json) && !json_array_size(coordinates.json))
        return true;
    bool read = shape == POINT  ? read_position(reader, coordinates)
                : shape == LINE ? read_line(reader, coordinates)
                                : read_each(reader, coordinates, read_line);
    return read && (!reader->points.length || add_part(reader, shape));
}

static const struct geometry_type *find_geometry_type(span name)
{
    for (size_t i = 0; i < COUNT_OF(geometry_types); i++)
        if (span_is_any_case(name, geometry_types[i].name))
            return &geometry_types[i];
    return NULL;
}

static span type_of(const json_t *object)
{
    return json_span(json_object_get(object, "type"));
}

static bool is_absent(node value)
{
    return !value.json || json_is_null(value.json);
}

static bool read_simple_geometry(plan_reader *reader, node geometry)
{
    const struct geometry_type *type = find_geometry_type(type_of(geometry.json));
    node coordinates = member_of(geometry, "coordinates");
    if (!type)
        return refuse_feature(
            reader,
            "its geometry's type must be Point, LineString, Polygon, one of their "
            "Multi forms or GeometryCollection, not %s",
            quote(type_of(geometry.json)).text);
    if (json_is_null(coordinates.json))
        return true;
    if (!json_is_array(coordinates.json))
        return refuse_feature(reader, "its %s has no array of coordinates", type->name);
    if (!type->is_multiple)
        return read_part(reader, type->shape, coordinates);
    items parts = items_of(coordinates);
    for (node part; take_item(&parts, &part) && read_part(reader, type->shape, part);)
        ;
    return items_close(&parts);
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool read_geometry(plan_reader *reader, node geometry, int depth)
{
    if (is_absent(geometry))
        return true;
    if (!span_is_any_case(type_of(geometry.json), "GeometryCollection"))
        return read_simple_geometry(reader, geometry);
    if (depth == DEEPEST_COLLECTION)
        return refuse_feature(reader, "its collections are nested past the limit of %d", depth);
    items members = items_of(member_of(geometry, "geometries"));
    for (node member; take_item(&members, &member) && read_geometry(reader, member, depth + 1);)
        ;
    return items_close(&members);
}

/* ---- Features ---- */

static bool is_geometry(const json_t *value)
{
    return find_geometry_type(type_of(value)) ||
           span_is_any_case(type_of(value), "GeometryCollection");
}

/* A bare geometry is a feature too. */
static bool read_feature(plan_reader *reader, node feature)
{
    reader->feature++;
    if (!read_properties(reader, member_of(feature, "properties").json))
        return false;
    if (is_absent(feature) || reader->meaning.kind == KIND_IGNORED)
        return true;
    if (is_geometry(feature.json))
        return read_geometry(reader, feature, 0);
    node geometry = member_of(feature, "geometry");
    if (!geometry.json && !span_is_any_case(type_of(feature.json), "Feature"))
        return refuse_feature(reader, "it is neither a Feature nor a geometry");
    return read_geometry(reader, geometry, 0);
}

bool is_geojson_plan(const json_t *value)
{
    return is_geometry(value) || span_is_any_case(type_of(value), "Feature") ||
           span_is_any_case(type_of(value), "FeatureCollection");
}

/*
 * RFC 7946 dropped `crs`, but GDAL and QGIS still write it for projected coordinates. Its name is a
 * URN or a URL that ends in the code.
 */
static bool read_crs(plan *plan, node root)
{
    span crs = json_span(member_of(member_of(member_of(root, "crs"), "properties"), "name").json);
    span digits = {crs.end, crs.end};
    while (digits.start != crs.start && is_digit(digits.start[-1]))
        digits.start--;
    int64_t code = 0;
    if (span_to_count(digits, &code) && code <= INT16_MAX && span_search(crs, span_of("EPSG")))
        plan->epsg = (int)code;
    return !is_mercator_code(code) ||
           fail(
               plan->scope->error, INVALID_PLAN,
               "the plan is in Web Mercator or the like, whose metres are not those on the ground; "
               "convert it with ogr2ogr -t_srs EPSG:4326 out.geojson in.geojson");
}

static bool read_root(plan_reader *reader, node root)
{
    node features = member_of(root, "features");
    if (!span_is_any_case(type_of(root.json), "FeatureCollection"))
        return read_feature(reader, root);
    return json_is_array(features.json) ? read_each(reader, features, read_feature)
                                        : fail(reader->error, INVALID_PLAN,
                                               "the FeatureCollection has no array of features");
}

bool read_geojson_plan(plan *plan, node root, span layers)
{
    plan_reader reader = {plan, plan->scope->error, layers, .points.scope = plan->scope,
                          .rings.scope = plan->scope};
    bool read = check_layers(layers, reader.error) && read_crs(plan, root) &&
                read_root(&reader, root) && require_chosen_layers(&reader) &&
                (!reader.has_chosen_layer || shut_doors(plan));
    buffer_free(&reader.points);
    buffer_free(&reader.rings);
    return read;
}
