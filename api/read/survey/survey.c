/* Tells what a survey is, and hands it to its reader. */
#include "read/survey/backdrop.h"
#include "read/survey/reading.h"
#include "read/text/text.h"

#define TO_GEOJSON "ogr2ogr -f GeoJSON plan.geojson FILE"

/* The way to a plan from a file that is not read, or NULL. */
static const char *advice_for(span bytes)
{
    source text = {.rest = span_trim_start(without_bom(bytes))};
    if (is_dxf(&text) || span_starts(bytes, "AutoCAD Binary DXF"))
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
    if (span_starts(bytes, "PK\x03\x04"))
        return "this is a zip file; unpack it, and convert a shapefile or KML with " TO_GEOJSON;
    if (is_svg(&text))
        return "this is an SVG picture; convert it with rsvg-convert plan.svg -o plan.png, and "
               "send that with resolution";
    if (is_ros_yaml(bytes))
        return "this is a ROS map's YAML; send it as the part frame, and its image as the part "
               "picture";
    return NULL;
}

static bool read_picture(plan *plan, span bytes, raster *picture, const frame_file *file,
                         const gw_frame *frame, const survey_options *options)
{
    grey_picture greys = {picture->height, picture->width, picture->grey};
    /* Browsers honour an embedded picture's orientation, but most other programs do not. */
    span embedded = picture->is_turned ? span_of("") : bytes;
    if (options->wants_backdrop && !keep_backdrop(plan, embedded, greys, frame))
        return false;
    /* A robot's map is traced as floors alone, and tracing it again would undo corrections. */
    if (options->is_backdrop_only || plan->traced || plan_has(plan, GW_WALL))
        return true;
    return file->is_ros ? trace_robot_map(plan, picture, frame, &file->ros)
                        : trace_drawing(plan, picture, frame);
}

/* A scan in 16 bits of grey is decoded as numbers, but its paper is higher than any ground. */
static void recognise_scan(raster *raster, const gw_frame *frame)
{
    if (!raster->numbers || pixel_side(frame) > COARSEST_TRACED)
        return;
    size_t count = (size_t)raster->height * (size_t)raster->width, paper = 0;
    for (size_t i = 0; i < count; i++)
        paper += raster->numbers[i] > HIGHEST_GROUND && raster->numbers[i] <= UINT16_MAX;
    if (paper <= count / 2)
        return;
    raster->grey = (uint8_t *)raster->memory.data;
    for (size_t i = 0; i < count; i++)
        raster->grey[i] = (uint8_t)(fmaxf(fminf(raster->numbers[i], UINT16_MAX), 0) / 256);
    raster->numbers = NULL;
}

static bool read_any_raster(plan *plan, span bytes, const input *input,
                            const survey_options *options)
{
    scope *scope = plan->scope;
    if (!is_raster(input))
        return REFUSE_SURVEY(scope,
                             "this is no plan; send GeoJSON, a picture (PNG, JPEG, Netpbm or "
                             "TIFF), or heights (GeoTIFF or an ESRI grid). Convert a shapefile, a "
                             "GeoPackage or KML with " TO_GEOJSON
                             ", and other heights with gdal_translate FILE heights.tif");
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
                place_raster(plan, &raster, &file, options->resolution, &frame);
    if (read)
        recognise_scan(&raster, &frame);
    read = read && (raster.grey ? read_picture(plan, bytes, &raster, &file, &frame, options)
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
