/* GeoJSON that is a valid request: a feature a line, each with its `kind`. */
#include "write/plan/writing.h"

#include "read/plan/geojson.h"

enum { LEAST_IN_LINE = 2, LEAST_IN_RING = 4 };

typedef struct collection {
    buffer *out;
    const installation *installation;
    const plan *plan;
    bool has_feature;
} collection;

/* ---- Geometry ---- */

static void write_position(const collection *to, const char *opening, gw_point point)
{
    write_place(to->out, to->plan, opening, ",", point);
    buffer_puts(to->out, "]");
}

/* Repeats the first point to close a ring, and to make up the positions that GeoJSON requires. */
static void write_path(const collection *to, gw_path path, bool is_ring)
{
    gw_point first = path.points[0], last = path.points[path.count - 1];
    size_t count = path.count + (is_ring && (first.x != last.x || first.y != last.y));
    for (size_t i = 0; i < count || i < (is_ring ? LEAST_IN_RING : LEAST_IN_LINE); i++)
        write_position(to, i ? ",[" : "[[", i < path.count ? path.points[i] : first);
    buffer_puts(to->out, "]");
}

static void write_polygon(const collection *to, gw_polygon polygon)
{
    buffer_puts(to->out, "[");
    for (size_t i = 0; i < polygon.count; i++) {
        buffer_puts(to->out, i ? "," : "");
        write_path(to, polygon.rings[i], true);
    }
    buffer_puts(to->out, "]");
}

/* ---- Features. Each is begun, given its properties, and ended by its geometry ---- */

static void begin_feature(collection *to, const char *kind)
{
    buffer_printf(to->out, "%s\n{\"type\":\"Feature\",\"properties\":{\"kind\":\"%s\"",
                  to->has_feature ? "," : "", kind);
    to->has_feature = true;
}

static void begin_geometry(const collection *to, const char *type)
{
    buffer_printf(to->out, "},\"geometry\":{\"type\":\"%s\",\"coordinates\":", type);
}

static void end_at_point(const collection *to, gw_point point)
{
    begin_geometry(to, "Point");
    write_position(to, "[", point);
    buffer_puts(to->out, "}}");
}

static void end_with_region(const collection *to, gw_region region)
{
    begin_geometry(to, region.count == 1 ? "Polygon" : "MultiPolygon");
    buffer_puts(to->out, region.count == 1 ? "" : "[");
    for (size_t i = 0; i < region.count && scope_tick(to->out->scope, 64); i++) {
        buffer_puts(to->out, i ? "," : "");
        write_polygon(to, region.polygons[i]);
    }
    buffer_puts(to->out, region.count == 1 ? "}}" : "]}}");
}

static void write_name(const collection *to, const char *before, name name)
{
    if (name.length)
        write_string(to->out, before, plan_name(to->plan, name));
}

static void write_properties(const collection *to, const gw_feature *feature, feature_note note)
{
    buffer *out = to->out;
    bool is_barrier = feature->kind == GW_WALL || feature->kind == GW_DOOR;
    write_name(to, ",\"name\":", note.name);
    if (is_barrier)
        buffer_printf(out, ",\"material\":\"%s\"", materials[note.material].name);
    if (is_barrier && feature->loss != materials[note.material].loss)
        write_decimal(out, ",\"loss\":", feature->loss, FINE_DECIMALS);
    if (feature->exact_need)
        buffer_number(out, ",\"need\":", feature->need);
    if (feature->exact_worth)
        write_decimal(out, ",\"worth\":", feature->worth, FINE_DECIMALS);
    buffer_puts(out, feature->no_mount ? ",\"mount\":false" : "");
    buffer_puts(out, note.traced ? ",\"traced\":true" : "");
}

static void write_feature(collection *to, const gw_feature *feature, feature_note note)
{
    begin_feature(to, feature_kind_name(feature->kind));
    write_properties(to, feature, note);
    if (feature->polygon.count) {
        end_with_region(to, (gw_region){&feature->polygon, 1});
    } else if (feature->kind == GW_SITE && feature->line.count == 1) {
        end_at_point(to, *feature->line.points);
    } else {
        begin_geometry(to, "LineString");
        write_path(to, feature->line, false);
        buffer_puts(to->out, "}}");
    }
}

static void write_given_device(collection *to, const given_device *given)
{
    begin_feature(to, given->device.existing ? "device" : "placed");
    if (given->has_heading)
        write_decimal(to->out, ",\"heading\":", given->device.heading, FINE_DECIMALS);
    write_name(to, ",\"type\":", given->type);
    write_name(to, ",\"name\":", given->name);
    end_at_point(to, given->device.at);
}

static void write_reach(collection *to, size_t index)
{
    const gw_coverage_options *options = to->installation->options;
    const gw_region *bands = to->installation->coverage->reaches[index].bands;
    for (int band = 0; band < GW_SIGNAL_BANDS && (!band || bands[band].count); band++) {
        begin_feature(to, "reach");
        buffer_number(to->out, ",\"id\":", (int64_t)index + 1);
        if (options->model == GW_BY_SIGNAL)
            write_decimal(to->out, ",\"signal\":", options->min_signal + band * GW_BAND_DB,
                          FINE_DECIMALS);
        end_with_region(to, bands[band]);
    }
}

/* Devices come last, so that a viewer draws them on top. */
static void write_result(collection *to)
{
    const gw_coverage *coverage = to->installation->coverage;
    for (size_t i = 0; i < coverage->device_count; i++)
        write_reach(to, i);
    for (size_t i = 0; i < coverage->gap_count; i++) {
        begin_feature(to, "gap");
        buffer_puts(to->out, ",");
        write_gap_facts(to->out, to->plan, &coverage->gaps[i]);
        end_with_region(to, coverage->gaps[i].outline);
    }
    for (size_t i = 0; i < coverage->device_count; i++) {
        const given_device *origin = origin_of(to->installation, i);
        begin_feature(to, origin && origin->device.existing ? "device" : "placed");
        buffer_number(to->out, ",\"id\":", (int64_t)i + 1);
        write_device_facts(to->out, to->installation, i);
        end_at_point(to, coverage->devices[i].at);
    }
}

/* ---- The collection ---- */

static void write_backdrop(const collection *to)
{
    backdrop picture;
    if (!locate_backdrop(to->plan, &picture))
        return;
    buffer_puts(to->out, ",\"backdrop\":{\"href\":\"");
    write_backdrop_url(to->out, to->plan);
    write_position(to, "\",\"corners\":[[", picture.corner);
    write_position(to, ",[", backdrop_point(&picture, picture.width, 0));
    write_position(to, ",[", backdrop_point(&picture, 0, picture.height));
    buffer_puts(to->out, "]}");
}

static void write_members(const collection *to)
{
    const installation *installation = to->installation;
    buffer_printf(to->out, "{\"type\":\"FeatureCollection\",\"units\":\"%s\"", installation->units);
    /* Without it, a GIS takes any coordinates for degrees. */
    if (to->plan->epsg && to->plan->units != DEGREES)
        buffer_printf(
            to->out,
            ",\"crs\":{\"type\":\"name\",\"properties\":{\"name\":\"urn:ogc:def:crs:EPSG::%d\"}}",
            to->plan->epsg);
    buffer_append(to->out, installation->parameters);
    buffer_puts(to->out, installation->geometry.ground ? ",\"ground\":true" : "");
    if (installation->with_backdrop)
        write_backdrop(to);
    if (installation->coverage) {
        buffer_puts(to->out, ",\"result\":{");
        write_figures(to->out, installation);
        buffer_puts(to->out, "}");
    } else if (to->plan->unenclosed > 0) {
        write_decimal(to->out, ",\"unenclosed\":", to->plan->unenclosed, AREA_DECIMALS);
    }
}

bool write_installation_geojson(buffer *out, const installation *installation)
{
    const plan *plan = installation->plan;
    collection to = {out, installation, plan};
    write_members(&to);
    buffer_puts(out, ",\"features\":[");
    for (size_t i = 0; i < installation->geometry.feature_count && scope_tick(out->scope, 64); i++)
        write_feature(&to, &installation->geometry.features[i], plan_notes(plan)[i]);
    if (installation->coverage)
        write_result(&to);
    for (size_t i = 0; !installation->coverage && i < count_plan_devices(plan); i++)
        write_given_device(&to, &plan_devices(plan)[i]);
    return buffer_puts(out, "\n]}\n");
}
