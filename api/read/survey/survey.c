/* Tells what a survey is, and hands it to its reader. */
#include "read/survey/backdrop.h"
#include "read/survey/reading.h"

/* Pairs of lines, each a code and a value. Code 999 is a comment. */
static bool is_dxf(span text)
{
    span rest = without_bom(text), code = span_trim(take_until(&rest, '\n'));
    for (; span_is(code, "999"); code = span_trim(take_until(&rest, '\n')))
        take_until(&rest, '\n');
    return span_starts(text, "AutoCAD Binary DXF") ||
           (span_is(code, "0") && span_is(take_word(&rest), "SECTION"));
}

/* The way to a plan from a file that is not read, or NULL. */
static const char *advice_for(span bytes)
{
    if (is_dxf(bytes))
        return "this is a DXF drawing; convert it with ogr2ogr -f GeoJSON plan.geojson plan.dxf, "
               "and send that with units and layers";
    if (span_starts(bytes, "AC10"))
        return "this is a DWG drawing; save it as DXF, and convert that with ogr2ogr -f GeoJSON "
               "plan.geojson plan.dxf";
    if (span_starts(bytes, "%PDF-"))
        return "this is a PDF; convert it with pdftoppm -r 150 -gray -png -singlefile plan.pdf "
               "plan, "
               "and send plan.png with resolution, which for a scale of 1:100 is 0.016933";
    if (span_starts(bytes, "\x1f\x8b"))
        return "this is compressed with gzip; unpack it with gunzip";
    if (is_ros_yaml(bytes))
        return "this is a ROS map's YAML; send it as the part frame, and its image as the part "
               "picture";
    return NULL;
}

static bool read_picture(plan *plan, span bytes, const raster *picture, const frame_file *file,
                         const gw_frame *frame, const survey_options *options)
{
    grey_picture greys = {picture->height, picture->width, picture->grey};
    if (options->wants_backdrop && !keep_backdrop(plan, bytes, greys, frame))
        return false;
    if (options->is_backdrop_only || plan_has(plan, GW_WALL))
        return true;
    return file->is_ros ? trace_robot_map(plan, picture, frame, &file->ros)
                        : trace_drawing(plan, picture, frame);
}

static bool read_any_raster(plan *plan, span bytes, const input *input,
                            const survey_options *options)
{
    scope *scope = plan->scope;
    if (!is_raster(input))
        return REFUSE_SURVEY(scope,
                             "this is no plan; send GeoJSON, a picture (PNG, JPEG, Netpbm or "
                             "TIFF), or heights (GeoTIFF or an ESRI grid)");
    if (options->relief > 0)
        return fail(scope->error, CONFLICTING_PARAMETERS,
                    "relief is only for a JSON reply of /islands");
    frame_file file;
    raster raster = {0};
    gw_frame frame;
    bool read = read_frame_file(scope, options->frame, &file) &&
                read_raster(scope, input, file.is_ros ? MEAN_AND_ALPHA : LUMA_ON_WHITE, &raster) &&
                (raster.grey || !file.is_ros ||
                 REFUSE_SURVEY(scope, "a ROS map's image must be a picture, not numbers")) &&
                place_raster(plan, &raster, &file, options->resolution, &frame) &&
                (raster.grey ? read_picture(plan, bytes, &raster, &file, &frame, options)
                             : read_ground(plan, &raster, frame));
    raster_free(&raster);
    return read;
}

bool read_survey(plan *plan, span bytes, const survey_options *options)
{
    const char *advice = holds_json(bytes) ? NULL : advice_for(bytes);
    if (advice)
        return REFUSE_SURVEY(plan->scope, "%s", advice);
    input input;
    bool read = input_open(&input, plan->scope, bytes) &&
                (input.json ? read_world(plan, node_of(&input), options)
                            : read_any_raster(plan, bytes, &input, options));
    input_close(&input);
    if (plan->scope->error->code == INVALID_BOARD)
        plan->scope->error->code = INVALID_PLAN;
    return read;
}
