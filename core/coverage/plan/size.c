/* How finely a plan is sampled and measured, and what that costs, from its vertices alone. */
#include "coverage/plan/layout.h"

#define USUAL_SAMPLES 4e5 /* the default step grows to stay below this, where the range allows */
#define FEWEST_LINES 1500.0
#define MOST_CROSSINGS 4e5 /* of lines with the floor's edge */
#define MOST_LINES 8e6

static box raster_box(const gw_ground *ground)
{
    gw_point corner = ground->corner;
    return (box){{corner.x, corner.y - ground->rows * ground->cell_height},
                 {corner.x + ground->columns * ground->cell_width, corner.y}};
}

static const gw_path *floor_ring(const gw_feature *feature)
{
    return feature->kind == GW_FLOOR && feature->polygon.count ? feature->polygon.rings : NULL;
}

bool gwi_has_floors(const gw_plan *plan)
{
    for (size_t i = 0; i < plan->feature_count; i++)
        if (floor_ring(&plan->features[i]))
            return true;
    return false;
}

/* The box around the floors, in the frame whose x axis is `direction`. */
static box floor_box(const gw_plan *plan, gw_point direction)
{
    box all = empty_box();
    for (size_t i = 0; i < plan->feature_count; i++) {
        const gw_path *ring = floor_ring(&plan->features[i]);
        for (size_t j = 0; ring && j < ring->count; j++)
            all = box_with(all, (gw_point){dot(direction, ring->points[j]),
                                           cross(direction, ring->points[j])});
    }
    return all;
}

static double box_area(box box)
{
    return size_of(box).x * size_of(box).y;
}

/* The halves of a ring that crosses itself cancel, so a share of its box is the least taken. */
static double ring_area(gw_path ring)
{
    double twice = 0;
    box around = empty_box();
    for (size_t i = 0; i < ring.count; i++) {
        segment edge = edge_of(ring, i);
        twice += cross(minus(edge.a, ring.points[0]), minus(edge.b, ring.points[0]));
        around = box_with(around, edge.a);
    }
    return MAX(magnitude(twice) / 2, box_area(around) / 16);
}

static double rough_area(const gw_plan *plan)
{
    double area = 0, raster = plan->ground ? box_area(raster_box(plan->ground)) : FAR * FAR;
    for (size_t i = 0; i < plan->feature_count; i++)
        if (floor_ring(&plan->features[i]))
            area += ring_area(*floor_ring(&plan->features[i]));
    area = MIN(area, box_area(floor_box(plan, (gw_point){1, 0})));
    return plan->ground && !gwi_has_floors(plan) ? raster : MIN(area, raster);
}

static double path_length(gw_path path, bool closed)
{
    double length = 0;
    for (size_t i = 0; i + !closed < path.count; i++)
        length += distance(edge_of(path, i).a, edge_of(path, i).b);
    return length;
}

static double floor_perimeter(const gw_plan *plan)
{
    double length = 0;
    for (size_t i = 0; i < plan->feature_count; i++)
        if (floor_ring(&plan->features[i]))
            length += path_length(*floor_ring(&plan->features[i]), true);
    return length;
}

/* About the width of the narrowest floor or zone. */
static double narrowest(const gw_plan *plan)
{
    double width = FAR;
    for (const gw_feature *f = plan->features; f && f < plan->features + plan->feature_count; f++)
        if ((f->kind == GW_FLOOR || f->kind == GW_ZONE) && f->polygon.count &&
            ring_area(*f->polygon.rings) > 0)
            width =
                MIN(width, 2 * ring_area(*f->polygon.rings) / path_length(*f->polygon.rings, true));
    return width;
}

double gwi_free_range(const gw_coverage_options *options, const gw_device_type *type)
{
    if (options->model != GW_BY_SIGNAL)
        return FAR;
    double allowed_loss = type->power + 27.55 - options->min_signal;
    return MIN(gwi_power_of_ten(allowed_loss / 20) / options->frequency, FAR);
}

double gwi_range_of(const gw_coverage_options *options, const gw_device_type *type)
{
    double range = MIN(gwi_free_range(options, type), 2.0 * GW_MAX_EXTENT);
    return type->range > 0 ? MIN(type->range, range) : range;
}

double gwi_shortest_range(const gw_coverage_options *options)
{
    double shortest = FAR;
    for (int i = 0; i < options->type_count; i++)
        shortest = MIN(shortest, gwi_range_of(options, &options->types[i]));
    return options->model == GW_BY_SIGNAL ? MAX(shortest, 1) : shortest;
}

/* Rounds up to two significant digits. */
static double tidy_step(double step)
{
    double parts = 1000;
    while (step * parts >= 100)
        parts /= 10;
    return MAX((double)round_up(step * parts - 1e-9), 1) / parts;
}

/*
 * Heights are measured at the centres of cells, or on a lattice an odd number of times finer or
 * coarser, which keeps those centres: finer for a small raster or a short range, and coarser where
 * the cells are too many for all, or for one device, to be looked at. Returns that factor.
 */
static double ground_factor(const gw_plan *plan, const gw_coverage_options *options)
{
    double area = MAX(rough_area(plan), 1),
           range = MIN(gwi_shortest_range(options), real_root(area));
    double cell = real_root(plan->ground->cell_width * plan->ground->cell_height);
    /* A range spans 12 to 120 points, and the floor has 10,000 to 2,000,000, or usually far fewer.
     */
    double finest = MAX(range / 120, MIN(real_root(area / USUAL_SAMPLES), range / 20));
    double pitch = MIN(MAX(cell, finest), MIN(real_root(area / 10000), range / 12));
    pitch = MAX(MIN(pitch, narrowest(plan) / 1.5), real_root(area / 2e6));
    pitch = options->step > 0 ? MIN(pitch, options->step) : pitch;
    /* A ratio of 1.6 or more counts as 3. */
    double odd = 2 * (double)round_down(MIN(MAX(pitch / cell, cell / pitch) / 2 + 0.2, 1e9)) + 1;
    return pitch >= cell ? odd : 1 / odd;
}

static double step_of(const gw_plan *plan, const gw_coverage_options *options)
{
    if (options->step > 0)
        return options->step;
    if (plan->ground)
        return tidy_step(ground_factor(plan, options) * 0.95 *
                         real_root(plan->ground->cell_width * plan->ground->cell_height));
    double area = rough_area(plan), range = gwi_shortest_range(options);
    double step = MIN(range / 40, real_root(area) / 100);
    step = MAX(step, MIN(0.25, range / 20));
    for (int i = 0; i < options->type_count; i++) /* narrow views leave narrow gaps */
        if (options->types[i].fov < 30)
            step = MIN(step, MIN(range, real_root(area)) * options->types[i].fov / 400);
    return tidy_step(MAX(step, MIN(real_root(area / USUAL_SAMPLES), range / 8)));
}

static int line_count(double height, double gap)
{
    return (int)MIN(height / gap + 1, 1e9);
}

scan gwi_scan_of(const gw_plan *plan, const gw_coverage_options *options, double step)
{
    if (plan->ground) {
        box raster = raster_box(plan->ground);
        double factor = ground_factor(plan, options), gap = factor * plan->ground->cell_height;
        return (scan){raster.low,
                      {1, 0},
                      gap,
                      factor * plan->ground->cell_width,
                      line_count(size_of(raster).y, gap)};
    }
    /* A wall that ran along the lines would move areas by up to half a gap, so they run askew. */
    gw_point direction = gwi_unit_vector(0.3618);
    box around = floor_box(plan, direction);
    double height = size_of(around).y, perimeter = floor_perimeter(plan);
    double gap = MIN(MIN(step / 2, WALL_MARGIN), MIN(height, perimeter / 2) / FEWEST_LINES);
    gap = MAX(MAX(gap, 0.002), MAX(perimeter / MOST_CROSSINGS, height / MOST_LINES));
    gw_point origin = moved((gw_point){0, 0}, direction, around.low.x);
    return (scan){moved(origin, turned_left(direction), around.low.y), direction, gap, gap,
                  line_count(height, gap)};
}

/* Measured on real plans. A share or a budget has rows all over the floor, up to a limit. */
static double bytes_for(const gw_plan *plan, const gw_coverage_options *options, double samples)
{
    double each = plan->ground ? 120 : options->model == GW_BY_WALK ? 1200 : 400;
    double rows = options->goal == GW_ALL_FLOOR ? 0 : 64e6 * MIN(samples / 2e4, 1);
    return 8e6 + rows + each * samples * (0.5 + 0.5 * options->type_count);
}

gw_plan_size gw_coverage_size(const gw_plan *plan, const gw_coverage_options *options)
{
    double area = rough_area(plan), step = step_of(plan, options), length = 0, vertices = 0;
    for (size_t i = 0; i < plan->feature_count; i++) {
        const gw_feature *feature = &plan->features[i];
        length += path_length(feature->line, false);
        vertices += (double)feature->line.count;
        for (size_t j = 0; j < feature->polygon.count; j++) {
            length += path_length(feature->polygon.rings[j], true);
            vertices += (double)feature->polygon.rings[j].count;
        }
    }
    /* The samples are area / step^2 + length / step, and the least step solves that for the limit.
     */
    double samples = area / (step * step) + length / step, most = GW_MAX_SAMPLES;
    double least = (length + real_root(length * length + 4 * area * most)) / (2 * most);
    scan scan = gwi_scan_of(plan, options, step);
    double spans =
        MIN(length / scan.gap, vertices * scan.lines) + (plan->ground ? 4 : 0.1) * scan.lines;
    double bytes = bytes_for(plan, options, samples) + 600 * vertices + 150 * spans;
    return (gw_plan_size){step, samples, tidy_step(least), 20 + samples / 200 + spans / 4000,
                          (size_t)MIN(bytes, 1e15)};
}
