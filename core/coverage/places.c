/* Where devices may stand, and the headings that are tried there. */
#include "coverage/planner.h"

/* A mounted device is this far off its wall. */
#define MOUNT_OFFSET 0.05

#define USUAL_TURN 15.0

enum {
    USUAL_PLACES_ON_GROUND = 12000,
    MODEST_SAMPLES = 100000,
    FINER = 4 /* how many times closer the places and headings are around a chosen device */
};

typedef struct finder {
    planner *planner;
    layout *layout;
    double spacing, turn;
    const cloud *focus; /* optional: places are wanted only near these points */
    side_list sides;
    segment_list sites; /* a point is a segment of no length */
    fan_list fans;
} finder;

static bool is_in_focus(const finder *finder, gw_point point)
{
    if (!finder->focus)
        return true;
    const cells *cells = &finder->focus->cells;
    double radius = FINER * finder->spacing;
    box around = box_around((segment){point, point}, radius);
    for (int row = row_at(cells, around.low.y); row <= row_at(cells, around.high.y); row++) {
        point_range near = points_in_row(finder->focus, row, around);
        for (int i = near.first; i < near.end; i++)
            if (distance(finder->focus->points[i], point) <= radius)
                return true;
    }
    return false;
}

static bool may_stand_at(const layout *layout, gw_point point)
{
    int zone = zone_at(layout, point);
    return !in_void(layout, point) && !(zone && layout->plan->features[zone - 1].no_mount);
}

/*
 * The first heading has one edge of the view along `along`, and a later one has the other edge the
 * opposite way. On a wall, those and the headings between are all that are of use.
 */
static void add_fan(finder *finder, int type, gw_point at, gw_point along, bool all_round)
{
    double fov = finder->planner->options->types[type].fov, play = 180 - fov;
    double turn = MIN(finder->turn, fov / 2), first = heading_of(along) - 180 + fov / 2;
    int64_t turns = play > 0 ? round_up(play / turn - 1e-9) : 0;
    if (turns > 1 || (turns && !all_round))
        turn = play / (double)turns;
    turn = (double)round_up(turn * 100 - 1e-9) / 100;
    if (!turns && !all_round)
        first = heading_of(along) - 90;
    fan fan = {snapped(at),
               fov < 360 ? rounded(first, 100) : 0,
               turn,
               .first_set = -1,
               .type = (uint8_t)type,
               .role = CANDIDATE};
    fan.count = fov >= 360 ? 1 : all_round ? (int)round_up(360 / turn - 1e-9) : (int)turns + 1;
    if (is_in_focus(finder, at) && may_stand_at(finder->layout, fan.at))
        PUSH(finder->layout->run, &finder->fans, fan);
}

static void add_beside_walls(finder *finder, int type, side_rank least_wanted)
{
    if (!finder->sides.items)
        finder->sides = gwi_points_beside(finder->layout, MOUNT_OFFSET, finder->spacing, true);
    for (size_t i = 0; i < finder->sides.count; i++) {
        side_point side = finder->sides.items[i];
        if (side.rank <= least_wanted)
            add_fan(finder, type, side.at, side.along, side.rank != ALONG_WALL || side.transparent);
    }
}

static void add_on_walls(finder *finder, int type)
{
    add_beside_walls(finder, type, ALONG_WALL);
}

static const gw_point east = {1, 0};

/* A space that the lattice misses gets the middle of its longest span. */
static void add_on_lattice(finder *finder, int type, double spacing)
{
    layout *layout = finder->layout;
    point_list points = {0};
    struct space {
        line_span longest;
        bool has_place;
    } *spaces = gwi_alloc_zeroed(layout->run, (size_t)layout->space_count, sizeof *spaces);
    for (size_t i = 0; i < layout->spaces.count && gwi_tick(layout->run, 4); i++) {
        line_span span = layout->spaces.items[i];
        struct space *space = &spaces[span.tag];
        size_t before = finder->fans.count;
        points.count = 0;
        gwi_lattice_points(layout, span, spacing, &points);
        for (size_t j = 0; j < points.count; j++)
            add_fan(finder, type, points.items[j], east, true);
        space->has_place |= finder->fans.count > before;
        if (span.to - span.from > space->longest.to - space->longest.from)
            space->longest = span;
    }
    for (int i = 0; spaces && i < layout->space_count; i++)
        if (!spaces[i].has_place && spaces[i].longest.from < spaces[i].longest.to)
            add_fan(finder, type, span_middle(&layout->scan, spaces[i].longest), east, true);
    gwi_free(points.items);
    gwi_free(spaces);
}

/* On ground with heights, the highest point of each block of the scan's lattice. */
static void add_on_summits(finder *finder, int type, double spacing)
{
    layout *layout = finder->layout;
    const gw_ground *ground = layout->plan->ground;
    gw_point size = {ground->columns * ground->cell_width, ground->rows * ground->cell_height};
    cells blocks = gwi_cells_over((box){layout->scan.origin, moved(layout->scan.origin, size, 1)},
                                  spacing, GW_MAX_SAMPLES);
    struct summit {
        gw_point at;
        double height;
        bool found;
    } *summits = gwi_alloc_zeroed(layout->run, cell_count(&blocks), sizeof *summits);
    point_list points = {0};
    for (size_t i = 0; i < layout->spaces.count && gwi_tick(layout->run, 4); i++) {
        points.count = 0;
        gwi_lattice_points(layout, layout->spaces.items[i], 0, &points);
        for (size_t j = 0; j < points.count; j++) {
            struct summit point = {points.items[j], gwi_height_at(ground, points.items[j]), true};
            struct summit *best = &summits[cell_at(&blocks, point.at)];
            if ((!best->found || point.height > best->height) && may_stand_at(layout, point.at))
                *best = point;
        }
    }
    for (size_t i = 0; summits && i < cell_count(&blocks); i++)
        if (summits[i].found)
            add_fan(finder, type, summits[i].at, east, true);
    gwi_free(points.items);
    gwi_free(summits);
}

static void add_anywhere(finder *finder, int type)
{
    const gw_coverage_options *options = finder->planner->options;
    /* A place in the open has many headings, so there are fewer such places. */
    double spacing = finder->spacing * (options->types[type].fov < 360 ? 2 : 1);
    if (finder->layout->plan->ground) {
        add_on_summits(finder, type, spacing);
        return;
    }
    add_on_lattice(finder, type, spacing);
    add_beside_walls(finder, type, options->model == GW_BY_SIGNAL ? AT_CORNER : ALONG_WALL);
}

static void add_on_site(finder *finder, int type, segment site)
{
    layout *layout = finder->layout;
    int64_t steps = round_up(distance(site.a, site.b) / finder->spacing);
    for (int64_t i = 0; i <= steps && gwi_tick(layout->run, 16); i++) {
        gw_point sides[MOST_SIDES];
        gw_point point = moved(site.a, minus(site.b, site.a), (double)i / (double)MAX(steps, 1));
        int count = gwi_stand_clear(layout, point, sides);
        int wall = gwi_border_near(layout, point, 5 * WALL_MARGIN);
        for (int side = 0; side < count; side++)
            add_fan(finder, type, sides[side],
                    wall < 0 ? east : direction_of(layout->lines.items[wall]), true);
    }
}

static void add_on_sites(finder *finder, int type)
{
    for (size_t i = 0; i < finder->sites.count; i++)
        add_on_site(finder, type, finder->sites.items[i]);
}

static void list_sites(finder *finder)
{
    const gw_plan *plan = finder->layout->plan;
    for (size_t i = 0; i < plan->feature_count; i++) {
        const gw_feature *feature = &plan->features[i];
        size_t before = finder->sites.count;
        if (feature->kind != GW_SITE || !feature->line.count)
            continue;
        gwi_list_edges(finder->layout->run, feature, &finder->sites);
        if (finder->sites.count == before)
            PUSH(finder->layout->run, &finder->sites,
                 (segment){feature->line.points[0], feature->line.points[0]});
    }
}

static bool is_on_mount(finder *finder, gw_mount mount, gw_point point)
{
    const double near = WALL_MARGIN + 0.001;
    if (mount == GW_ON_WALLS) {
        int border = gwi_border_near(finder->layout, point, near);
        return border >= 0 && !is_door(finder->layout, (size_t)border);
    }
    for (size_t i = 0; mount == GW_ON_SITES && i < finder->sites.count; i++)
        if (distance(nearest_on(finder->sites.items[i], point), point) <= near)
            return true;
    return mount == GW_ANYWHERE;
}

/* A device on a wall is on the side that it faces. A start that may not stand there is dropped. */
static void add_given(finder *finder, int index)
{
    const gw_coverage_options *options = finder->planner->options;
    gw_device device = options->devices[index];
    gw_point sides[MOST_SIDES], ahead = gwi_unit_vector(angle_of_heading(device.heading));
    int count = gwi_stand_clear(finder->layout, device.at, sides);
    fan fan = {count ? sides[0] : device.at,
               device.heading,
               360,
               .count = 1,
               .first_set = -1,
               .given = index,
               .type = (uint8_t)device.type,
               .role = device.existing ? EXISTING : STARTING};
    for (int i = 1; i < count; i++)
        fan.at = dot(minus(sides[i], fan.at), ahead) > 0 ? sides[i] : fan.at;
    if (device.existing || (count && may_stand_at(finder->layout, fan.at) &&
                            is_on_mount(finder, options->types[device.type].mount, fan.at)))
        PUSH(finder->layout->run, &finder->fans, fan);
}

/* Two steps, or on ground, where each place costs much more to judge, what keeps them few. */
static double usual_spacing(const planner *planner)
{
    const layout *layout = &planner->layout;
    double spacing = 0;
    if (layout->plan->ground && planner->options->step == 0)
        spacing = real_root(gwi_area_of(&layout->scan, &layout->spaces) / USUAL_PLACES_ON_GROUND);
    for (int type = 0; type < planner->options->type_count; type++)
        spacing = MIN(spacing, planner->ranges[type] / 4);
    return MAX(spacing, 2 * layout->step);
}

/* A full cover has few rows, so more sets cost it little, unless they fill the open floor. */
static bool can_afford_more(const planner *planner)
{
    const layout *layout = &planner->layout;
    for (int type = 0; type < planner->options->type_count; type++)
        if (planner->options->types[type].mount == GW_ANYWHERE)
            return false;
    return planner->options->goal == GW_ALL_FLOOR && planner->options->model == GW_BY_SIGHT &&
           !layout->plan->ground &&
           gwi_area_of(&layout->scan, &layout->spaces) <
               MODEST_SAMPLES * layout->step * layout->step;
}

static void add_candidates(finder *finder)
{
    static void (*const adders[])(struct finder *, int) = {
        [GW_ANYWHERE] = add_anywhere, [GW_ON_WALLS] = add_on_walls, [GW_ON_SITES] = add_on_sites};
    const gw_coverage_options *options = finder->planner->options;
    for (int type = 0; type < options->type_count; type++)
        adders[options->types[type].mount](finder, type);
    gwi_free(finder->sides.items);
    gwi_free(finder->sites.items);
}

bool gwi_find_places(planner *planner)
{
    finder finder = {planner, &planner->layout, usual_spacing(planner), USUAL_TURN};
    if (can_afford_more(planner)) {
        finder.spacing /= 2;
        finder.turn /= 2;
    }
    list_sites(&finder);
    for (size_t i = 0;
         i < planner->options->device_count && gwi_tick(planner->run, finder.sites.count); i++)
        add_given(&finder, (int)i);
    add_candidates(&finder);
    return gwi_add_fans(planner, finder.fans, NULL);
}

bool gwi_refine_places(planner *planner, const int_list *around, int_list *const *renumbered)
{
    gw_point *points = gwi_alloc(planner->run, around->count, sizeof *points);
    for (size_t i = 0; points && i < around->count; i++)
        points[i] = gwi_fan_of(planner, around->items[i])->at;
    cloud focus;
    if (!points || !gwi_make_cloud(planner->run, points, around->count, sizeof *points, &focus))
        return false;
    finder finder = {planner, &planner->layout, usual_spacing(planner) / FINER, USUAL_TURN / FINER,
                     &focus};
    list_sites(&finder);
    add_candidates(&finder);
    return gwi_add_fans(planner, finder.fans, renumbered);
}
