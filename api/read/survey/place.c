/* Where a raster lies, and in what units. */
#include "read/survey/reading.h"

#include <math.h>

#define TO_UTM "gdalwarp -t_srs EPSG:326ZZ -r bilinear in.tif out.tif, with the UTM zone for ZZ"

/* A grid that names no units is in degrees if its cells are finer than this, which is 5 km. */
static const double COARSEST_DEGREES = 0.05;
static const double FINEST_PIXEL = 1e-5, MOST_STRETCH = 0.02;

typedef struct placement {
    gw_frame frame;   /* in the plan's own coordinates */
    plan_units units; /* as far as the raster tells */
} placement;

static box box_around(const gw_frame *frame, const raster *raster)
{
    box box = empty_box();
    for (int i = 0; i < 4; i++) {
        int column = i % 2 * raster->width, row = i / 2 * raster->height;
        box_include(&box,
                    (gw_point){frame->corner.x + column * frame->across.x + row * frame->down.x,
                               frame->corner.y + column * frame->across.y + row * frame->down.y});
    }
    return box;
}

box box_of_features(const plan *plan)
{
    const gw_point *points = (const void *)plan->points.data;
    box box = empty_box();
    for (size_t i = 0; i < plan->points.length / sizeof *points; i++)
        box_include(&box, points[i]);
    return box;
}

/* By `resolution` or a ROS map, which are in metres whatever the plan's units are. */
static bool place_in_metres(const plan *plan, const raster *raster, const ros_map *map,
                            placement *placement)
{
    if (plan->units == DEGREES)
        return fail(plan->scope->error, CONFLICTING_PARAMETERS,
                    "a plan in degrees needs a world file as its picture's frame");
    double unit = metres_in(plan->units ? plan->units : METRES), side = map->resolution / unit;
    gw_point across = {side * cos(map->yaw), side * sin(map->yaw)}, down = {across.y, -across.x};
    *placement = (struct placement){
        {{map->x / unit - raster->height * down.x, map->y / unit - raster->height * down.y},
         across,
         down},
        METRES};
    /* Features that are far larger than the picture are in some other unit. */
    box features = box_of_features(plan), picture = box_around(&placement->frame, raster);
    if (features.most.x - features.least.x > 1.5 * (picture.most.x - picture.least.x) ||
        features.most.y - features.least.y > 1.5 * (picture.most.y - picture.least.y))
        placement->units = UNKNOWN_UNITS;
    return true;
}

/* On WGS 84, NAD83 or ETRS89. A file may give such a code and leave its unit to be looked up. */
static bool is_utm(int epsg)
{
    int series = epsg / 100, zone = epsg % 100;
    return zone && zone <= (series == 326 || series == 327 ? 60
                            : series == 269                ? 23
                            : series == 258                ? 38
                                                           : 0);
}

/* Leaves the units unknown where the file does not name them. */
static bool read_units(const plan *plan, const georeference *given, plan_units *units)
{
    if (given->projection == WEB_MERCATOR)
        return REFUSE_SURVEY(plan->scope,
                             "this raster is in Web Mercator or the like, which stretches "
                             "distances; convert it with " TO_UTM);
    *units = given->projection == GEOGRAPHIC ? DEGREES
             : is_utm(given->epsg)           ? METRES
                                             : UNKNOWN_UNITS;
    if (*units == DEGREES || given->unit_metres == 0)
        return true;
    for (*units = METRES; *units < DEGREES; ++*units)
        if (fabs(given->unit_metres / metres_in(*units) - 1) < 1e-4)
            return true;
    return REFUSE_SURVEY(plan->scope, "this raster's unit is %g m; convert it with " TO_UTM,
                         given->unit_metres);
}

static plan_units guess_units(const gw_frame *frame, const raster *raster)
{
    box box = box_around(frame, raster);
    bool on_earth = box.least.x > -361 && box.most.x < 361 && box.least.y > -91 && box.most.y < 91;
    return on_earth && fabs(frame->across.x) < COARSEST_DEGREES ? DEGREES : METRES;
}

static bool find_placement(const plan *plan, const raster *raster, const frame_file *file,
                           double resolution, placement *placement)
{
    error *error = plan->scope->error;
    const georeference *own = &raster->frame;
    if (resolution > 0 && (file->is_ros || file->is_world_file || own->is_given))
        return fail(error, CONFLICTING_PARAMETERS, "leave out resolution: the %s gives it",
                    own->is_given ? "raster's own file" : "frame");
    if (resolution > 0 || file->is_ros)
        return place_in_metres(plan, raster, file->is_ros ? &file->ros : &(ros_map){resolution},
                               placement);
    if (!file->is_world_file && !own->is_given)
        return fail(error, MISSING_PARAMETER,
                    "this raster of %d x %d pixels has no scale; give resolution, in metres a "
                    "pixel, or a frame: a world file or a ROS map's YAML",
                    raster->width, raster->height);
    placement->frame = file->is_world_file ? file->world
                                           : (gw_frame){{own->origin.x, own->origin.y},
                                                        {own->column.x, own->column.y},
                                                        {own->row.x, own->row.y}};
    if (!read_units(plan, own, &placement->units))
        return false;
    if (own->projection && plan->units && (plan->units == DEGREES) != (placement->units == DEGREES))
        return fail(error, CONFLICTING_PARAMETERS,
                    "the raster is %s degrees, unlike the plan's units; convert one of them with "
                    "gdalwarp -t_srs or ogr2ogr -t_srs",
                    placement->units == DEGREES ? "in" : "not in");
    if (placement->units && plan->units && plan->units != placement->units)
        return fail(error, CONFLICTING_PARAMETERS,
                    "the raster's file says that its unit is %g m; leave out units, and give a "
                    "plan in the raster's coordinates",
                    metres_in(placement->units));
    if (!placement->units && !own->projection && raster->numbers)
        placement->units = guess_units(&placement->frame, raster);
    return true;
}

static bool require_overlap(const plan *plan, box raster)
{
    box features = box_of_features(plan);
    return box_is_empty(features) ||
           (features.least.x <= raster.most.x && features.most.x >= raster.least.x &&
            features.least.y <= raster.most.y && features.most.y >= raster.least.y) ||
           REFUSE_SURVEY(
               plan->scope,
               "the plan, from (%.9g, %.9g) to (%.9g, %.9g), lies beside the raster, from "
               "(%.9g, %.9g) to (%.9g, %.9g); both need the same coordinates",
               features.least.x, features.least.y, features.most.x, features.most.y, raster.least.x,
               raster.least.y, raster.most.x, raster.most.y);
}

/* One scale serves the whole plan, but a degree of longitude shrinks towards the poles. */
static bool require_even_scale(const plan *plan, box raster)
{
    double middle = (raster.least.y + raster.most.y) / 2 * M_PI / 180;
    double stretch = fabs(tan(middle)) * (raster.most.y - raster.least.y) / 2 * M_PI / 180;
    return plan->units != DEGREES || stretch <= MOST_STRETCH ||
           REFUSE_SURVEY(plan->scope,
                         "this raster spans so many degrees that distances would be wrong by "
                         "%.0f%%; convert it with " TO_UTM,
                         100 * stretch);
}

bool place_raster(plan *plan, const raster *raster, const frame_file *file, double resolution,
                  gw_frame *frame)
{
    placement placement = {0};
    if (!find_placement(plan, raster, file, resolution, &placement))
        return false;
    const gw_frame *own = &placement.frame;
    box box = box_around(own, raster);
    if (!require_overlap(plan, box) || !plan_settle(plan, box, placement.units) ||
        !require_even_scale(plan, box))
        return false;
    plan->epsg = plan->epsg ? plan->epsg : raster->frame.epsg;
    gw_point scale = plan->frame.scale;
    *frame = (gw_frame){to_metres(&plan->frame, own->corner),
                        {own->across.x * scale.x, own->across.y * scale.y},
                        {own->down.x * scale.x, own->down.y * scale.y}};
    double area = fabs(frame->across.x * frame->down.y - frame->across.y * frame->down.x);
    return (area >= FINEST_PIXEL * FINEST_PIXEL &&
            isfinite(area + frame->corner.x + frame->corner.y)) ||
           REFUSE_SURVEY(plan->scope, "the raster's frame makes a pixel smaller than %g m",
                         FINEST_PIXEL);
}
