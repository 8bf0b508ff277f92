/* From pixels to the core's tracers, and from what they find to the plan. */
#include "read/survey/reading.h"

#include <math.h>

static const double LEAST_LOST_SHARE = 0.1;

/* `rows` gives each pixel its row of the table. Without it, only row 0 is read. */
static bool mark_pixels(scope *scope, const raster *picture, const uint8_t *rows,
                        pixel_table counts, gw_grid **grid)
{
    gw_hooks hooks = scope_hooks(scope);
    gw_status status = gw_grid_new(picture->height, picture->width, &hooks, grid);
    if (status == GW_INVALID)
        return fail(scope->error, PICTURE_TOO_LARGE,
                    "a picture to trace has at most %d pixels a side and %d in all; scale it down",
                    GW_MAX_SIDE, GW_MAX_CELLS);
    size_t width = (size_t)picture->width, at = 0;
    for (int row = 0;
         row < picture->height && scope_accepts(scope, status) && scope_tick(scope, width); row++) {
        uint64_t *words = gw_grid_edit_row(*grid, row);
        for (size_t column = 0; column < width; column++, at++)
            words[column / 64] |= (uint64_t)counts[rows ? rows[at] : 0][picture->grey[at]]
                                  << column % 64;
    }
    return !scope->error->code;
}

static bool mark_ink(scope *scope, raster *picture, double pixel, gw_grid **ink)
{
    bool is_ink[GREYS][GREYS];
    buffer paper = {scope};
    bool marked = tell_ink(picture, pixel, &paper, is_ink) &&
                  mark_pixels(scope, picture, (const uint8_t *)paper.data, is_ink, ink);
    buffer_free(&paper);
    return marked;
}

static bool accepts_tracing(scope *scope, gw_status status)
{
    return status == GW_TOO_LARGE
               ? fail(scope->error, PLAN_TOO_LARGE,
                      "the picture has too much detail to trace; it must be a line drawing or a "
                      "map, not a photograph, and give at most %d vertices",
                      GW_MAX_VERTICES)
               : scope_accepts(scope, status);
}

static bool add_features(plan *plan, const gw_tracing *tracing, bool traced)
{
    for (size_t i = 0; i < tracing->count; i++) {
        const gw_feature *found = &tracing->features[i];
        material material = found->kind == GW_DOOR ? WOOD : DRYWALL;
        gw_feature feature = found->kind == GW_FLOOR ? *found : barrier_of(found->kind, material);
        feature.line = found->line;
        if (!plan_add_feature(plan, &feature, (feature_note){material, traced}))
            return false;
    }
    return true;
}

bool trace_drawing(plan *plan, raster *picture, const gw_frame *frame)
{
    scope *scope = plan->scope;
    double pixel = pixel_side(frame);
    if (pixel > COARSEST_TRACED)
        return REFUSE_SURVEY(scope,
                             "a pixel is %.4g m wide, and walls are traced only up to %g m; check "
                             "the scale. If these are heights, give them more than 8 bits: "
                             "gdal_translate -ot Float32 in.tif out.tif",
                             pixel, COARSEST_TRACED);
    gw_grid *ink = NULL;
    gw_tracing walls = {0};
    gw_hooks hooks = scope_hooks(scope);
    gw_plan given = plan_view(plan);
    bool traced = mark_ink(scope, picture, pixel, &ink) &&
                  accepts_tracing(scope, gw_trace_walls(ink, frame, &given, &hooks, &walls)) &&
                  add_features(plan, &walls, true);
    if (traced && !walls.count && !plan_has(plan, GW_FLOOR))
        traced = fail(scope->error, NO_FLOOR,
                      "no walls were found in the picture, which is taken to be %.4g by %.4g m; "
                      "check its scale",
                      pixel * picture->width, pixel * picture->height);
    plan->traced = true;
    gw_tracing_free(&walls);
    gw_grid_free(ink);
    return traced;
}

/*
 * Floors are united, so inside a given floor it is the rest of the map that is added, as solid
 * walls: each hole, and all that is around the outer rings.
 */
static bool add_unfree_space(plan *plan, const gw_tracing *space)
{
    box box = box_of_features(plan);
    buffer rings = {plan->scope};
    gw_point corners[4];
    buffer_append(&rings, span_from((const char *)&(gw_path){corners, 4}, sizeof(gw_path)));
    gw_feature wall = barrier_of(GW_WALL, DRYWALL);
    for (size_t i = 0; i < space->count; i++) {
        gw_polygon floor = space->features[i].polygon;
        buffer_append(&rings, span_from((const char *)floor.rings, sizeof(gw_path)));
        for (size_t k = 0; k < floor.rings->count; k++)
            box_include(&box, floor.rings->points[k]);
        for (size_t k = 1; k < floor.count; k++) {
            wall.polygon = (gw_polygon){&floor.rings[k], 1};
            plan_add_feature(plan, &wall, (feature_note){DRYWALL, true});
        }
    }
    for (int i = 0; i < 4; i++)
        corners[i] = (gw_point){i % 3 ? box.most.x + 1 : box.least.x - 1,
                                i / 2 ? box.most.y + 1 : box.least.y - 1};
    wall.polygon = (gw_polygon){(const void *)rings.data, space->count + 1};
    bool added =
        !plan->scope->error->code && plan_add_feature(plan, &wall, (feature_note){DRYWALL, true});
    buffer_free(&rings);
    return added;
}

bool trace_robot_map(plan *plan, const raster *picture, const gw_frame *frame, const ros_map *map)
{
    scope *scope = plan->scope;
    bool is_free[GREYS][GREYS];
    for (int alpha = 0; alpha < (picture->alpha ? GREYS : 1); alpha++)
        for (int grey = 0; grey < GREYS; grey++)
            is_free[alpha][grey] = is_free_space(map, grey, picture->alpha ? alpha : -1);
    gw_grid *cells = NULL;
    gw_tracing space = {0};
    gw_hooks hooks = scope_hooks(scope);
    bool traced = mark_pixels(scope, picture, picture->alpha, is_free, &cells) &&
                  accepts_tracing(scope, gw_trace_space(cells, frame, &hooks, &space)) &&
                  (space.count || fail(scope->error, NO_FLOOR,
                                       "the map has no free space; check its mode, negate and "
                                       "free_thresh")) &&
                  (plan_has(plan, GW_FLOOR) ? add_unfree_space(plan, &space)
                                            : add_features(plan, &space, true));
    gw_tracing_free(&space);
    gw_grid_free(cells);
    return traced;
}

/* Enclosed floors have no holes. */
static double area_of(const gw_tracing *floors)
{
    double area = 0;
    for (size_t i = 0; i < floors->count; i++) {
        gw_path ring = floors->features[i].polygon.rings[0];
        double twice = 0;
        for (size_t k = 0, last = ring.count - 1; k < ring.count; last = k++)
            twice +=
                ring.points[last].x * ring.points[k].y - ring.points[k].x * ring.points[last].y;
        area += fabs(twice) / 2;
    }
    return area;
}

/* One window that is no wall loses every room that opens on to it, and the reply would look whole.
 */
static bool note_unenclosed(plan *plan, double found)
{
    gw_tracing floors;
    gw_hooks hooks = scope_hooks(plan->scope);
    gw_plan walls = plan_view(plan);
    bool enclosed = scope_accepts(plan->scope, gw_enclose_floor(&walls, WIDE_GAP, &hooks, &floors));
    double lost = area_of(&floors) - found;
    plan->unenclosed = lost > LEAST_LOST_SHARE * found ? lost : 0;
    gw_tracing_free(&floors);
    return enclosed;
}

bool enclose_floor(plan *plan, double close)
{
    gw_tracing floors;
    gw_hooks hooks = scope_hooks(plan->scope);
    gw_plan walls = plan_view(plan);
    bool enclosed =
        scope_accepts(plan->scope, gw_enclose_floor(&walls, close, &hooks, &floors)) &&
        add_features(plan, &floors, false) &&
        (floors.count ||
         fail(plan->scope->error, NO_FLOOR,
              "the plan has no floor, and its %swalls enclose none once gaps up to %g m "
              "are closed; check its scale, raise close, or add a floor",
              plan->traced ? "traced " : "", close)) &&
        (close >= (double)WIDE_GAP || note_unenclosed(plan, area_of(&floors)));
    gw_tracing_free(&floors);
    return enclosed;
}
