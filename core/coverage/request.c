/* The defaults of a request, and what is wrong with one. */
#include "coverage/planner.h"

#define TEXT_OF(number) #number
#define TEXT(limit) TEXT_OF(limit)

gw_coverage_options gw_coverage_defaults(void)
{
    return (gw_coverage_options){.types = {{.fov = 360, .cost = 1, .power = 14}},
                                 .type_count = 1,
                                 .need = 1,
                                 .frequency = 5200,
                                 .min_signal = -67,
                                 .height = 2,
                                 .threads = 1};
}

/* False for NAN. */
static bool within(double value, double least, double most)
{
    return value >= least && value <= most;
}

static const char *type_conflict(gw_model model, const gw_device_type *type)
{
    if (!within(type->range, 0, GW_MAX_EXTENT) || (type->range == 0 && model != GW_BY_SIGNAL))
        return "a range is above 0, and at most " TEXT(GW_MAX_EXTENT) " m";
    if (!within(type->fov, 1, 360))
        return "a field of view is from 1 to 360 degrees";
    if (type->fov < 360 && model != GW_BY_SIGHT)
        return "only sight has a field of view";
    if ((unsigned)type->mount > GW_ON_SITES)
        return "there is no such mount";
    if (!within(type->cost, 1e-6, 1e9))
        return "a cost is from 0.000001 to 1000000000";
    return within(type->power, -1000, 1000) ? NULL : "a power is from -1000 to 1000 dBm";
}

static const char *numbers_conflict(const gw_coverage_options *options)
{
    if (options->goal == GW_SHARE && !(options->share > 0 && options->share <= 1))
        return "a share is above 0, and at most 1";
    if (options->goal == GW_BUDGET && !(options->budget >= 0))
        return "a budget is 0 or more";
    if (!within(options->need, 1, GW_MAX_NEED))
        return "the need is from 1 to " TEXT(GW_MAX_NEED);
    if (options->step != 0 && !within(options->step, 0.001, GW_MAX_EXTENT))
        return "a step is from 0.001 to " TEXT(GW_MAX_EXTENT) " m";
    if (!within(options->frequency, 1e-6, 1e9) || !within(options->min_signal, -1000, 1000))
        return "the frequency is above 0, and the least signal from -1000 to 1000 dBm";
    if (!within(options->height, 0, 1e5) || !within(options->target_height, 0, 1e5))
        return "a height above the ground is from 0 to 100000 m";
    if (!within(options->threads, 0, GW_MAX_THREADS) ||
        (options->threads > 1 && !options->parallel))
        return "threads are at most " TEXT(GW_MAX_THREADS) ", and need a function that lends them";
    return NULL;
}

int64_t gwi_unit_of_cost(const gw_coverage_options *options)
{
    int64_t unit = millionths_of(&options->types[0]);
    for (int i = 1; i < options->type_count; i++)
        for (int64_t other = millionths_of(&options->types[i]), rest; other; other = rest) {
            rest = unit % other;
            unit = other;
        }
    return unit;
}

static const char *options_conflict(const gw_coverage_options *options)
{
    if ((unsigned)options->model > GW_BY_WALK || (unsigned)options->goal > GW_BUDGET)
        return "there is no such model or goal";
    if (!within(options->type_count, 1, GW_MAX_TYPES))
        return "there are from 1 to " TEXT(GW_MAX_TYPES) " types of device";
    const char *conflict = numbers_conflict(options);
    for (int i = 0; i < options->type_count && !conflict; i++)
        conflict = type_conflict(options->model, &options->types[i]);
    for (int i = 0; i < options->type_count && !conflict; i++)
        if ((double)millionths_of(&options->types[i]) >
            (double)MOST_SET_COST * (double)gwi_unit_of_cost(options))
            conflict = "the types' costs together span more than nine digits; round them";
    return conflict;
}

typedef struct extent {
    box box;
    size_t vertices;
    bool is_lost; /* a coordinate is not a number, or is too large to be exact */
} extent;

static void extend(extent *extent, gw_path path)
{
    for (size_t i = 0; i < path.count; i++) {
        extent->box = box_with(extent->box, path.points[i]);
        extent->is_lost |=
            !within(path.points[i].x, -1e8, 1e8) || !within(path.points[i].y, -1e8, 1e8);
    }
    extent->vertices += path.count;
}

static const char *feature_conflict(const gw_feature *feature, extent *extent)
{
    gw_feature_kind kind = feature->kind;
    if ((unsigned)kind > GW_SITE)
        return "there is no such kind of feature";
    if (feature->line.count && (kind == GW_FLOOR || kind == GW_VOID || kind == GW_ZONE))
        return "floors, voids and zones are polygons";
    if (feature->polygon.count && (kind == GW_DOOR || kind == GW_SITE))
        return "doors and sites are lines";
    if (!within(feature->loss, 0, 1000))
        return "a loss is from 0 to 1000 dB";
    if ((feature->exact_need && !within(feature->need, 0, GW_MAX_NEED)) ||
        (feature->exact_worth && !within(feature->worth, 0, 1e12)))
        return "a zone's need is from 0 to " TEXT(GW_MAX_NEED) ", and its worth 0 or more";
    extend(extent, feature->line);
    for (size_t i = 0; i < feature->polygon.count; i++)
        extend(extent, feature->polygon.rings[i]);
    return NULL;
}

static const char *ground_conflict(const gw_ground *ground, gw_model model, extent *extent)
{
    if (model == GW_BY_WALK)
        return "walks are not measured over ground with heights";
    if (!ground->heights || !within(ground->rows, 1, GW_MAX_SIDE) ||
        !within(ground->columns, 1, GW_MAX_SIDE) ||
        !within(ground->cell_width, 0.001, GW_MAX_EXTENT) ||
        !within(ground->cell_height, 0.001, GW_MAX_EXTENT))
        return "the ground has heights, 1 to " TEXT(
            GW_MAX_SIDE) " a side, in cells of 1 mm or more";
    gw_point corners[] = {ground->corner,
                          {ground->corner.x + ground->columns * ground->cell_width,
                           ground->corner.y - ground->rows * ground->cell_height}};
    extend(extent, (gw_path){corners, 2});
    return NULL;
}

static const char *devices_conflict(const gw_coverage_options *options, extent *extent)
{
    if (options->device_count > GW_MAX_DEVICES)
        return "at most " TEXT(GW_MAX_DEVICES) " devices may be given";
    for (size_t i = 0; i < options->device_count; i++) {
        const gw_device *device = &options->devices[i];
        if (!within(device->type, 0, options->type_count - 1) ||
            !within(device->heading, -1e6, 1e6))
            return "a given device has one of the types, and a heading in degrees";
        extend(extent, (gw_path){&device->at, 1});
    }
    return NULL;
}

const char *gw_coverage_conflict(const gw_plan *plan, const gw_coverage_options *options)
{
    if (!plan || !options)
        return "a plan and its options are needed";
    extent extent = {empty_box()};
    const char *conflict = options_conflict(options);
    for (size_t i = 0; i < plan->feature_count && !conflict; i++)
        conflict = feature_conflict(&plan->features[i], &extent);
    if (!conflict && (extent.vertices > GW_MAX_VERTICES || plan->feature_count > GW_MAX_VERTICES))
        return "a plan has at most " TEXT(GW_MAX_VERTICES) " vertices";
    if (!conflict && plan->ground)
        conflict = ground_conflict(plan->ground, options->model, &extent);
    if (!conflict)
        conflict = devices_conflict(options, &extent);
    gw_point size = size_of(extent.box);
    if (!conflict && (extent.is_lost || MAX(size.x, size.y) > GW_MAX_EXTENT))
        return "a plan is at most " TEXT(
            GW_MAX_EXTENT) " m across, and within 10^8 m of the origin";
    return conflict;
}
