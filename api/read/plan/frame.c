/* From a plan's own coordinates to metres about its centre. */
#include "read/plan/plan.h"

#include <math.h>

#define WIDEST_GUESSED_DEGREES 0.1
#define FARTHEST_LATITUDE 89.9

box empty_box(void)
{
    return (box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

void box_include(box *box, gw_point point)
{
    box->least = (gw_point){fmin(box->least.x, point.x), fmin(box->least.y, point.y)};
    box->most = (gw_point){fmax(box->most.x, point.x), fmax(box->most.y, point.y)};
}

double metres_in(plan_units units)
{
    static const double metres[UNITS_COUNT] = {[METRES] = 1,
                                               [CENTIMETRES] = 0.01,
                                               [MILLIMETRES] = 0.001,
                                               [FEET] = 0.3048,
                                               [INCHES] = 0.0254};
    return metres[units];
}

/* From the two radii of curvature of the WGS 84 ellipsoid. */
static gw_point metres_in_a_degree(double latitude)
{
    const double radius = 6378137, eccentricity_squared = 6.69437999014e-3, degree = M_PI / 180;
    double sine = sin(latitude * degree), w = 1 - eccentricity_squared * sine * sine;
    return (gw_point){degree * radius * cos(latitude * degree) / sqrt(w),
                      degree * radius * (1 - eccentricity_squared) / (w * sqrt(w))};
}

static gw_point sides_of(box box)
{
    return (gw_point){box.most.x - box.least.x, box.most.y - box.least.y};
}

/* Longitudes may run on past 180 degrees, for a plan that lies across that meridian. */
static bool is_on_earth(box box, double most_longitude)
{
    return box.least.x >= -most_longitude && box.most.x <= most_longitude &&
           box.least.y >= -FARTHEST_LATITUDE && box.most.y <= FARTHEST_LATITUDE;
}

static bool choose_units(plan *plan, box bounds, plan_units implied)
{
    error *error = plan->scope->error;
    gw_point sides = sides_of(bounds);
    plan->units = plan->units ? plan->units : implied;
    if (!plan->units && fmax(sides.x, sides.y) <= WIDEST_GUESSED_DEGREES &&
        is_on_earth(bounds, 180))
        plan->units = DEGREES;
    if (!plan->units)
        return fail(error, MISSING_PARAMETER,
                    "the plan is %.6g by %.6g, but in what units? Give units: m, cm, mm, ft, in or "
                    "degrees",
                    sides.x, sides.y);
    return plan->units != DEGREES || is_on_earth(bounds, 360) ||
           fail(error, INVALID_PLAN,
                "units is degrees, but x from %.9g to %.9g and y from %.9g to %.9g are not "
                "longitudes, and latitudes within %g",
                bounds.least.x, bounds.most.x, bounds.least.y, bounds.most.y, FARTHEST_LATITUDE);
}

/* The origin is the same point in any units, so that the plan is sampled alike in all. */
static plan_frame frame_around(box bounds, plan_units units)
{
    gw_point sides = sides_of(bounds);
    gw_point centre = {bounds.least.x + sides.x / 2, bounds.least.y + sides.y / 2};
    if (units == DEGREES)
        return (plan_frame){centre, metres_in_a_degree(centre.y)};
    return (plan_frame){centre, {metres_in(units), metres_in(units)}};
}

static bool require_extent(const plan *plan, box bounds)
{
    gw_point sides = sides_of(bounds), scale = plan->frame.scale;
    double extent = fmax(sides.x * scale.x, sides.y * scale.y);
    return extent <= GW_MAX_EXTENT ||
           fail(plan->scope->error, PLAN_TOO_LARGE,
                "the plan is %.4g km across, past the limit of %d km; check its units, and look "
                "for a stray point",
                extent / 1000, GW_MAX_EXTENT / 1000);
}

/* Devices do not move the frame, so that a reply that is sent back is sampled as before. */
bool plan_settle(plan *plan, box raster, plan_units implied)
{
    gw_point *points = (void *)plan->points.data;
    given_device *devices = (void *)plan->devices.data;
    size_t point_count = plan->points.length / sizeof *points;
    box bounds = raster;
    for (size_t i = 0; i < point_count; i++)
        box_include(&bounds, points[i]);
    if (box_is_empty(bounds))
        return fail(plan->scope->error, NO_FLOOR, "the plan has no floor and no walls");
    if (!choose_units(plan, bounds, implied))
        return false;
    plan->frame = frame_around(bounds, plan->units);
    for (size_t i = 0; i < point_count; i++)
        points[i] = to_metres(&plan->frame, points[i]);
    for (size_t i = 0; i < count_plan_devices(plan); i++) {
        box_include(&bounds, devices[i].device.at);
        devices[i].device.at = to_metres(&plan->frame, devices[i].device.at);
    }
    return require_extent(plan, bounds);
}
