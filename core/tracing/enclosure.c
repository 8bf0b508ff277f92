/*
 * The floor that walls enclose. On a raster of the walls, a disc as wide as `close` comes in from
 * outside, and floor is what it cannot touch. The raster only decides which walls are outermost:
 * the floor's edge is then moved onto the walls themselves.
 */
#include "tracing/tracing.h"

enum { MOST_STEPS_BACK = 3 };

static const int MOST_CELLS = 1 << 20, LONGEST_SIDE = 1 << 14, MARGIN = 4;

static const double FINEST_CELL = 0.02, TOLERANCE = 0.02; /* in metres */
/* The disc cannot enter a corner of the outer wall. At 45 degrees it misses 0.31 of close squared.
 */
static const double CORNER_AREA = 0.33;

typedef struct enclosure {
    gwi_run *run;
    gw_frame frame;
    line *walls; /* in cells, once the frame is set */
    size_t count;
    gw_grid *drawn;
    uint32_t *owners; /* for each drawn cell, a wall through it */
} enclosure;

static bool list_walls(enclosure *enclosure, const gw_feature *feature)
{
    gw_polygon paths = paths_of(feature);
    for (const gw_path *path = paths.rings; path < paths.rings + paths.count; path++) {
        for (size_t i = feature->polygon.count ? 0 : 1; i < path->count; i++) {
            if (enclosure->count == GW_MAX_VERTICES)
                return gwi_fail(enclosure->run, GW_TOO_LARGE);
            enclosure->walls =
                gwi_room_for_one(enclosure->run, enclosure->walls, enclosure->count, sizeof(line));
            if (!enclosure->walls)
                return false;
            enclosure->walls[enclosure->count++] =
                line_through(path->points[(i ? i : path->count) - 1], path->points[i]);
        }
    }
    return true;
}

/* Leaves room for the disc to go all around. Returns its diameter in cells. */
static double make_raster(enclosure *enclosure, double close)
{
    gw_point low = enclosure->walls[0].from, high = low;
    for (size_t i = 0; i < 2 * enclosure->count; i++) {
        gw_point at = i % 2 ? end_of(&enclosure->walls[i / 2]) : enclosure->walls[i / 2].from;
        low = (gw_point){MIN(low.x, at.x), MIN(low.y, at.y)};
        high = (gw_point){MAX(high.x, at.x), MAX(high.y, at.y)};
    }
    close = MIN(close, distance(low, high));
    gw_point size = moved(between(low, high), (gw_point){1, 1}, close);
    double cell = MAX(real_root(size.x * size.y / MOST_CELLS), MAX(size.x, size.y) / LONGEST_SIDE);
    cell = MAX(cell, FINEST_CELL);
    enclosure->frame =
        (gw_frame){moved(low, (gw_point){1, 1}, -close / 2 - MARGIN * cell), {cell, 0}, {0, cell}};
    int height = (int)(size.y / cell) + 2 * MARGIN, width = (int)(size.x / cell) + 2 * MARGIN;
    enclosure->drawn = gwi_grid_new(enclosure->run, height, width);
    enclosure->owners = gwi_alloc(enclosure->run, (size_t)height * (size_t)width, sizeof(uint32_t));
    return close / cell;
}

static bool draw_walls(enclosure *enclosure)
{
    for (size_t i = 0; i < enclosure->count && enclosure->run->status == GW_OK; i++) {
        line *wall = &enclosure->walls[i];
        *wall = line_through(into_frame(&enclosure->frame, wall->from),
                             into_frame(&enclosure->frame, end_of(wall)));
        int steps = (int)wall->length + 1;
        for (int step = 0; step <= steps; step++) {
            gw_point at = point_by(wall, wall->length * step / steps, 0);
            set_bit(enclosure->drawn, (int)at.y, (int)at.x);
            enclosure->owners[(int)at.y * enclosure->drawn->width + (int)at.x] = (uint32_t)i;
        }
        gwi_tick(enclosure->run, 2 * (size_t)steps);
    }
    return enclosure->run->status == GW_OK;
}

/* The cells that the disc touches, which are never those of walls. */
static gw_grid *find_outside(const enclosure *enclosure, double diameter)
{
    gw_grid *centres = gwi_mask_dilated(enclosure->run, enclosure->drawn, diameter / 2 + 1);
    gw_labels parts;
    if (!centres)
        return NULL;
    gwi_mask_invert(centres);
    if (!gwi_mask_parts(enclosure->run, centres, &parts))
        return NULL;
    for (int row = 0; row < parts.height; row++)
        for (int column = 0; column < parts.width; column++)
            if (parts.ids[row * parts.width + column] != parts.ids[0])
                clear_bit(centres, row, column);
    gw_labels_free(&parts);
    return gwi_mask_dilated(enclosure->run, centres, diameter / 2 + 1);
}

/* Clears the small spaces that are open to the outside. */
static bool drop_corners(gwi_run *run, gw_grid *spaces, const gw_grid *outside, double least_area)
{
    gw_labels parts;
    if (!gwi_mask_parts(run, spaces, &parts))
        return false;
    bool *open = gwi_alloc_zeroed(run, (size_t)parts.count + 1, sizeof *open);
    for (int row = 0; open && row < parts.height; row++)
        for (int column = 0; column < parts.width; column++)
            open[parts.ids[row * parts.width + column]] |=
                bit_at(outside, row - 1, column) || bit_at(outside, row + 1, column) ||
                bit_at(outside, row, column - 1) || bit_at(outside, row, column + 1);
    for (int row = 0; open && row < parts.height; row++) {
        for (int column = 0; column < parts.width; column++) {
            uint32_t id = parts.ids[row * parts.width + column];
            if (id && open[id] && (double)parts.islands[id - 1].cells < least_area)
                clear_bit(spaces, row, column);
        }
    }
    gw_labels_free(&parts);
    return open != NULL;
}

/* The spaces that the disc cannot touch, with the walls around them. */
static gw_grid *find_floor(const enclosure *enclosure, double diameter)
{
    gwi_run *run = enclosure->run;
    const gw_grid *drawn = enclosure->drawn, *outside = find_outside(enclosure, diameter);
    gw_grid *spaces = outside ? gwi_grid_copy(run, outside) : NULL;
    if (!spaces)
        return NULL;
    for (ptrdiff_t i = 0; i < word_count(drawn); i++)
        spaces->words[i] |= drawn->words[i];
    gwi_mask_invert(spaces);
    if (!drop_corners(run, spaces, outside, CORNER_AREA * diameter * diameter))
        return NULL;
    gw_grid *floor = gwi_mask_dilated(run, spaces, 2);
    for (ptrdiff_t i = 0; floor && i < word_count(drawn); i++)
        floor->words[i] &= spaces->words[i] | drawn->words[i];
    return floor;
}

/* Moves a cell's corner to the nearest end of a wall there, or else onto the wall. */
static bool snap(const enclosure *enclosure, gw_point *point)
{
    const gw_point at = *point;
    double least = INT32_MAX;
    for (int i = 0; i < 4; i++) {
        int row = (int)at.y - i / 2, column = (int)at.x - i % 2;
        if (!bit_at(enclosure->drawn, row, column))
            continue;
        const line *wall =
            &enclosure->walls[enclosure->owners[row * enclosure->drawn->width + column]];
        const gw_point choices[] = {nearest_on(wall, at), wall->from, end_of(wall)};
        for (int k = 0; k < 3; k++) {
            double cost = distance(at, choices[k]) - (k ? 1.5 : 0);
            if (cost < least)
                least = cost, *point = choices[k];
        }
    }
    return least < INT32_MAX;
}

static size_t split_far(const void *tolerance, const gw_point *points, size_t first, size_t last)
{
    return gwi_farthest_from_chord(points, first, last, *(const double *)tolerance);
}

/* The recursion also keeps where the ring began, and any point of a side along its chord. */
static size_t keep_corners(gw_point *points, size_t count, double tolerance)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        line past = line_through(points[(kept ? kept : count) - 1], points[(i + 1) % count]);
        if (distance_to(&past, points[i]) > tolerance)
            points[kept++] = points[i];
    }
    return kept;
}

/* Points that touch no wall are in a gap, and are left out. */
static size_t follow_walls(const void *context, gw_point *points, size_t count)
{
    const enclosure *enclosure = context;
    double tolerance = TOLERANCE / enclosure->frame.across.x;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!snap(enclosure, &points[i]))
            continue;
        /* A wall's end may draw a point that lies past one which it did not draw. */
        size_t same = kept - MIN(kept, MOST_STEPS_BACK);
        while (same < kept && distance(points[same], points[i]) > tolerance / 8)
            same++;
        kept = same;
        points[kept++] = points[i];
    }
    count = gwi_simplify_ring(enclosure->run, points, kept, split_far, &tolerance);
    return count < 3 ? 0 : keep_corners(points, count, tolerance);
}

gw_status gw_enclose_floor(const gw_plan *plan, double close, const gw_hooks *hooks,
                           gw_tracing *floors)
{
    *floors = (gw_tracing){0};
    if (!gwi_traceable_plan(plan) || !(close >= 0))
        return GW_INVALID;
    gwi_run run;
    gwi_begin(&run, hooks);
    enclosure enclosure = {&run};
    for (size_t i = 0; i < plan->feature_count && run.status == GW_OK; i++)
        if (plan->features[i].kind == GW_WALL || plan->features[i].kind == GW_DOOR)
            list_walls(&enclosure, &plan->features[i]);
    if (!enclosure.walls)
        return gwi_end(&run);
    double diameter = make_raster(&enclosure, close);
    const gw_grid *floor = draw_walls(&enclosure) ? find_floor(&enclosure, diameter) : NULL;
    draft draft = {&run, enclosure.frame};
    if (floor)
        gwi_draft_floors(&draft, floor, false, follow_walls, &enclosure);
    return gwi_end_draft(&draft, floors);
}
