/* From a request's body and parts to a settled plan with a floor. */
#include "coverage/coverage.h"

#include "read/plan/geojson.h"
#include "read/survey/survey.h"

#include <stdio.h>

const parameter units_parameter = {
    "units", CHOICE,
    .choices = CHOICES({"m", METRES}, {"cm", CENTIMETRES}, {"mm", MILLIMETRES}, {"ft", FEET},
                       {"in", INCHES}, {"degrees", DEGREES}),
    .help = "of the plan's coordinates; other lengths are always in metres"};

const parameter layers_parameter = {
    "layers",
    CHARACTERS,
    1,
    1000,
    .is_list = true,
    .help = "what a CAD drawing's layers are, as in *WALL*:wall,*GLAZ*:glass,*DOOR*:door"};

const parameter close_parameter = {
    "close",
    DECIMAL,
    0,
    INT64_C(100) * MILLION,
    1500000,
    .help = "with no floor, gaps in the walls up to this wide are closed to find it; default 1.5"};

const parameter resolution_parameter = {
    "resolution", DECIMAL, 1, INT64_C(100000) * MILLION,
    .help = "the metres in a picture's pixel, or in a cell of heights"};

const parameter relief_parameter = {
    "relief", DECIMAL, 1, INT64_C(100000) * MILLION,
    .help = "for a map of gridward islands, the metres of height 32767"};

const parameter trace_parameter = {
    "trace", BOOLEAN, .fallback = true,
    .help = "false makes the picture only a backdrop, even with no walls"};

const parameter title_parameter = {"title", CHARACTERS, 0, 200,
                                   .help = "the heading of the SVG sheet"};

const layer plan_parts[] = {
    {"picture", "a drawing, a robot's map or heights, to go with a plan in GeoJSON"},
    {"frame", "where the picture lies: a world file, or a ROS map's YAML"},
    {0},
};

typedef struct sources {
    span raster, frame;
} sources;

static span part_bytes(const request *request, const char *name)
{
    const buffer *part = request_part(request, name);
    return part ? buffer_span(part) : span_of("");
}

static bool may_be_json(span body)
{
    return holds_json(body) || span_starts(span_trim_start(body), "```");
}

/* A body that is no GeoJSON is the raster, or beside a picture may be its frame. */
static bool assign_body(const request *request, sources *sources)
{
    span body = buffer_span(&request->body);
    error *error = request->scope->error;
    if (span_empty(span_trim(body)))
        return !span_empty(sources->raster) ||
               fail(error, INVALID_PLAN, "the plan is empty; send GeoJSON, a picture or heights");
    if (span_empty(sources->raster))
        sources->raster = body;
    else if (span_empty(sources->frame) && is_ros_yaml(body))
        sources->frame = body;
    else
        return fail(error, INVALID_PLAN, "beside a picture, the plan must be GeoJSON");
    return true;
}

static bool refuse_other_json(const input *body, error *error)
{
    return json_object_get(body->json, "possible") || json_object_get(body->json, "heights") ||
           fail(error, INVALID_PLAN,
                "this JSON is not GeoJSON, whose type is FeatureCollection, Feature or that of a "
                "geometry; ogr2ogr -f GeoJSON converts many formats");
}

static bool read_body(request *request, plan *plan, sources *sources)
{
    span bytes = buffer_span(&request->body);
    if (span_starts(bytes, "//") || span_starts(bytes, "/*"))
        return fail(request->scope->error, INVALID_JSON,
                    "the plan begins with a comment, which JSON does not allow");
    if (!may_be_json(bytes))
        return assign_body(request, sources);
    input body;
    bool read = input_open(&body, request->scope, bytes);
    if (read && is_geojson_plan(body.json))
        read = take_plan_members(request, &body, !span_empty(sources->raster)) &&
               read_geojson_plan(plan, node_of(&body),
                                 span_of(argument_text(&request->arguments, &layers_parameter)));
    else if (read)
        read = refuse_other_json(&body, request->scope->error) && assign_body(request, sources);
    input_close(&body);
    return read;
}

static bool settle_without_raster(const request *request, plan *plan, span frame)
{
    const arguments *arguments = &request->arguments;
    const char *needless = is_given(arguments, &resolution_parameter) ? "resolution"
                           : is_given(arguments, &relief_parameter)   ? "relief"
                           : !span_empty(frame)                       ? "frame"
                                                                      : NULL;
    return needless
               ? fail(request->scope->error, CONFLICTING_PARAMETERS,
                      "%s applies to a picture or heights, and this request has none", needless)
               : plan_settle(plan, empty_box(), UNKNOWN_UNITS);
}

/* curl -d strips the line ends of a file, and ends it at its first NUL. Returns false. */
static bool suspect_curl(const request *request, span raster)
{
    error *recorded = request->scope->error;
    if (recorded->code != INVALID_PLAN || holds_json(raster) || span_find(raster, '\0') ||
        !may_have_lost_line_ends(raster, request->labelled_as_form))
        return false;
    error why = withdraw(recorded);
    return fail(recorded, INVALID_PLAN,
                "the body has no line end, and curl -d strips them from a file: use --data-binary "
                "@file. As it came, %.300s",
                why.detail);
}

bool read_plan(request *request, plan *plan, bool (*wants_backdrop)(const struct request *))
{
    const arguments *arguments = &request->arguments;
    sources sources = {part_bytes(request, "picture"), part_bytes(request, "frame")};
    *plan = empty_plan(request->scope, UNKNOWN_UNITS);
    if (!read_body(request, plan, &sources))
        return false;
    plan->units = (plan_units)argument(arguments, &units_parameter);
    survey_options survey = {.frame = sources.frame,
                             .resolution = decimal_argument(arguments, &resolution_parameter),
                             .relief = decimal_argument(arguments, &relief_parameter),
                             .wants_backdrop = wants_backdrop(request),
                             .is_backdrop_only = !argument(arguments, &trace_parameter)};
    return span_empty(sources.raster) ? settle_without_raster(request, plan, sources.frame)
                                      : read_survey(plan, sources.raster, &survey) ||
                                            suspect_curl(request, sources.raster);
}

bool require_floor(const request *request, plan *plan)
{
    return plan->ground.rows || plan_has(plan, GW_FLOOR) ||
           enclose_floor(plan, decimal_argument(&request->arguments, &close_parameter));
}

void remark_on_floor(const plan *plan, char out[REMARK_SIZE])
{
    if (plan->unenclosed > 0)
        snprintf(out, REMARK_SIZE,
                 "%.0f m² behind gaps in the walls are left out; if they are indoors, add the "
                 "windows or give --close %d\n",
                 plan->unenclosed, WIDE_GAP);
}

installation installation_of(const request *request, plan *plan)
{
    return (installation){plan, plan_view(plan), choice_name(&units_parameter, plan->units),
                          span_of(argument_text(&request->arguments, &title_parameter))};
}

/* A buffer grows by a quarter at a time. The sheet's map of the page, or a relief, is the constant.
 */
size_t plan_reply_bytes(const plan *plan)
{
    size_t pictures = (plan->ground.rows ? 12U << 20 : 2U << 20) + 2 * plan->backdrop.bytes.length;
    return 3 * (plan->points.length + plan->features.length + plan->devices.length) +
           8 * plan->names.length + pictures;
}
