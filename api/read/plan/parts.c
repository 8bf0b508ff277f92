/* From one point, line or polygon and its feature's kind to what the plan holds. */
#include "read/plan/reading.h"

enum { POINTS = 1 << POINT, LINES = 1 << LINE, POLYGONS = 1 << POLYGON };

static const struct suiting {
    unsigned shapes;
    const char *words;
} suitings[] = {
    [GW_FLOOR] = {POLYGONS, "a polygon"},     [GW_WALL] = {LINES | POLYGONS, "a line or a polygon"},
    [GW_DOOR] = {LINES | POLYGONS, "a line"}, [GW_VOID] = {POLYGONS, "a polygon"},
    [GW_ZONE] = {POLYGONS, "a polygon"},      [GW_SITE] = {POINTS | LINES, "a point or a line"},
    [KIND_DEVICE] = {POINTS, "a point"},      [KIND_PLACED] = {POINTS, "a point"},
};

static gw_path all_points(const plan_reader *reader)
{
    return (gw_path){(const void *)reader->points.data, reader->points.length / sizeof(gw_point)};
}

static gw_polygon link_rings(const plan_reader *reader)
{
    gw_path *rings = (void *)reader->rings.data;
    gw_polygon polygon = {rings, reader->rings.length / sizeof *rings};
    const gw_point *next = all_points(reader).points;
    for (size_t i = 0; i < polygon.count; next += rings[i++].count)
        rings[i].points = next;
    return polygon;
}

static bool is_closed(gw_path line)
{
    gw_point first = line.points[0], last = line.points[line.count - 1];
    return line.count > 3 && first.x == last.x && first.y == last.y;
}

static bool add_device(const plan_reader *reader)
{
    given_device given = reader->meaning.device;
    given.device.at = *all_points(reader).points;
    if (count_plan_devices(reader->plan) == GW_MAX_DEVICES)
        return fail(reader->error, PLAN_TOO_LARGE, "the plan is past the limit of %d devices",
                    GW_MAX_DEVICES);
    return buffer_append(&reader->plan->devices, span_from((const char *)&given, sizeof given));
}

/* A door that is drawn as a box is its outline. */
static bool close_outline(plan_reader *reader)
{
    gw_path outline = link_rings(reader).rings[0];
    gw_point first = outline.points[0];
    reader->points.length = outline.count * sizeof first;
    return is_closed(outline) ||
           buffer_append(&reader->points, span_from((const char *)&first, sizeof first));
}

static bool add_feature(plan_reader *reader, gw_feature_kind kind, shape shape)
{
    if ((kind == GW_WALL || kind == GW_DOOR) && !read_material(reader))
        return false;
    if (kind == GW_DOOR && shape == POLYGON && !close_outline(reader))
        return false;
    gw_feature feature = reader->meaning.feature;
    feature.kind = kind;
    if (shape == POLYGON && kind != GW_DOOR)
        feature.polygon = link_rings(reader);
    else
        feature.line = all_points(reader);
    return plan_add_feature(reader->plan, &feature, reader->meaning.note);
}

bool add_part(plan_reader *reader, shape shape)
{
    static const int usual_kinds[] = {
        [POINT] = KIND_IGNORED, [LINE] = GW_WALL, [POLYGON] = GW_FLOOR};
    static const char *const words[] = {
        [POINT] = "a point", [LINE] = "a line", [POLYGON] = "a polygon"};
    int kind = reader->meaning.kind == KIND_BY_GEOMETRY ? usual_kinds[shape] : reader->meaning.kind;
    if (kind == KIND_IGNORED)
        return true;
    const struct suiting *suiting = &suitings[kind];
    /* CAD has no polygons, only closed lines. */
    bool wants_ring = shape == LINE && suiting->shapes == POLYGONS;
    if (wants_ring && is_closed(all_points(reader)))
        shape = POLYGON;
    if (!(suiting->shapes & 1U << shape))
        return reader->meaning.from_layer ||
               refuse_feature(reader, "a feature of kind %s must be %s, not %s%s", kind_name(kind),
                              suiting->words, words[shape],
                              wants_ring ? " that is not closed" : "");
    return kind >= KIND_DEVICE ? add_device(reader)
                               : add_feature(reader, (gw_feature_kind)kind, shape);
}
