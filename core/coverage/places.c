/* Where devices may stand, and the headings that are tried there. */
#include "coverage/finder.h"

/* A mounted device is this far off its wall. */
#define MOUNT_OFFSET 0.05

#define USUAL_TURN 15.0

#define USUAL_PLACES_ON_GROUND 12000.0
#define MODEST_SAMPLES 1e5
#define FINER 4.0 /* how many times closer the places and headings are around a chosen device */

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

void gwi_add_fan(finder *finder, int type, gw_point at, gw_point along, bool all_round)
{
    double fov = finder->planner->options->types[type].fov;
    double spare = 180 - fov; /* of the half turn in front of the wall */
    double turn = MIN(finder->turn, fov / 2), first = heading_of(along) - 180 + fov / 2;
    int64_t turns = spare > 0 ? round_up(spare / turn - 1e-9) : 0;
    if (turns > 1 || (turns && !all_round))
        turn = spare / (double)turns;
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
    if (is_in_focus(finder, at) && gwi_may_stand_at(finder->layout, fan.at))
        PUSH(finder->layout->run, &finder->fans, fan);
}

static void add_beside_walls(finder *finder, int type, side_rank least_wanted)
{
    if (!finder->sides.items)
        finder->sides = gwi_points_beside(finder->layout, MOUNT_OFFSET, finder->spacing, true);
    for (size_t i = 0; i < finder->sides.count; i++) {
        side_point side = finder->sides.items[i];
        if (side.rank <= least_wanted)
            gwi_add_fan(finder, type, side.at, side.along,
                        side.rank != ALONG_WALL || side.transparent);
    }
}

static void add_on_walls(finder *finder, int type)
{
    add_beside_walls(finder, type, ALONG_WALL);
}

/* A part of the floor that the lattice misses gets the middle of its longest span. */
static void add_on_lattice(finder *finder, int type, double spacing)
{
    layout *layout = finder->layout;
    point_list points = {0};
    struct part {
        line_span longest;
        bool has_place;
    } *parts = gwi_alloc_zeroed(layout->run, (size_t)layout->standing_count, sizeof *parts);
    for (size_t i = 0; i < layout->standing.count && gwi_tick(layout->run, 4); i++) {
        line_span span = layout->standing.items[i];
        struct part *part = &parts[span.tag];
        size_t before = finder->fans.count;
        points.count = 0;
        gwi_lattice_points(layout, span, spacing, &points);
        for (size_t j = 0; j < points.count; j++)
            gwi_add_fan(finder, type, points.items[j], EAST, true);
        part->has_place |= finder->fans.count > before;
        if (span.to - span.from > part->longest.to - part->longest.from)
            part->longest = span;
    }
    for (int i = 0; parts && i < layout->standing_count; i++)
        if (!parts[i].has_place && parts[i].longest.from < parts[i].longest.to)
            gwi_add_fan(finder, type, span_middle(&layout->scan, parts[i].longest), EAST, true);
    gwi_free(points.items);
    gwi_free(parts);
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
            if ((!best->found || point.height > best->height) && gwi_may_stand_at(layout, point.at))
                *best = point;
        }
    }
    for (size_t i = 0; summits && i < cell_count(&blocks); i++)
        if (summits[i].found)
            gwi_add_fan(finder, type, summits[i].at, EAST, true);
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

/*
 * Two steps, but within the range. On ground a place costs much more to judge, so they are kept
 * few, both in all and within one range.
 */
static double usual_spacing(const planner *planner)
{
    const layout *layout = &planner->layout;
    double range = gwi_shortest_range(planner->options), spacing = 0;
    if (layout->plan->ground && planner->options->step == 0) {
        double area = gwi_area_of(&layout->scan, &layout->spaces);
        spacing =
            MAX(real_root(area / USUAL_PLACES_ON_GROUND), MIN(range, real_root(area) / 2) / 16);
    }
    return MAX(MAX(MIN(spacing, range / 4), MIN(2 * layout->step, range)), layout->step / 2);
}

/* A full cover has few rows, so more sets cost it little, unless they fill the open floor. */
static bool affords_finer_places(const planner *planner)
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
    static void (*const adders[])(struct finder *, int) = {[GW_ANYWHERE] = add_anywhere,
                                                           [GW_ON_WALLS] = add_on_walls,
                                                           [GW_ON_SITES] = gwi_add_on_sites};
    const gw_coverage_options *options = finder->planner->options;
    for (int type = 0; type < options->type_count; type++)
        adders[options->types[type].mount](finder, type);
    gwi_free(finder->sides.items);
    gwi_free(finder->sites.items);
}

bool gwi_find_places(planner *planner)
{
    finder finder = {planner, &planner->layout, usual_spacing(planner), USUAL_TURN};
    if (affords_finer_places(planner)) {
        finder.spacing /= 2;
        finder.turn /= 2;
    }
    gwi_list_sites(&finder);
    for (size_t i = 0;
         i < planner->options->device_count && gwi_tick(planner->run, finder.sites.count); i++)
        gwi_add_given(&finder, (int)i);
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
    gwi_list_sites(&finder);
    add_candidates(&finder);
    return gwi_add_fans(planner, finder.fans, renumbered);
}

bool gwi_add_places_in(planner *planner, const spans *floor, int_list *const *renumbered)
{
    finder finder = {planner, &planner->layout, 0, USUAL_TURN};
    point_list points = {0};
    for (size_t i = 0; i < floor->count; i++)
        gwi_lattice_points(&planner->layout, floor->items[i], 0, &points);
    for (int type = 0; type < planner->options->type_count; type++)
        for (size_t i = 0; planner->options->types[type].mount == GW_ANYWHERE && i < points.count;
             i++)
            gwi_add_fan(&finder, type, points.items[i], EAST, true);
    gwi_free(points.items);
    return finder.fans.count && gwi_add_fans(planner, finder.fans, renumbered);
}
