/* The floor as spans: its spaces, and what is to be covered in each zone. */
#include "coverage/plan/layout.h"

/* A space in which no disc of this radius fits is the inside of a wall. */
#define SMALLEST_RADIUS 0.25

/* The polygons of one kind, each tagged with its number as a zone. */
static spans spans_of_kind(const layout *layout, gw_feature_kind kind)
{
    spans list = {0};
    for (size_t i = 0; i < layout->plan->feature_count; i++)
        if (layout->plan->features[i].kind == kind)
            gwi_fill_polygon(layout->run, &layout->scan, layout->plan->features[i].polygon,
                             (int)i + 1, &list);
    return list;
}

static spans near_borders(const layout *layout, double radius)
{
    spans list = {0};
    for (size_t i = 0; i < layout->lines.count; i++)
        gwi_fill_near(layout->run, &layout->scan, layout->lines.items[i], radius, &list);
    return list;
}

static bool is_land(const gw_ground *ground, int row, int column)
{
    return !__builtin_isnan(
               ground->heights[(size_t)row * (size_t)ground->columns + (size_t)column]) &&
           (!ground->land || gw_grid_get(ground->land, row, column));
}

/* With heights, scan lines run east from the raster's south-west corner. */
static spans land_of(const layout *layout)
{
    const gw_ground *ground = layout->plan->ground;
    spans land = {0};
    for (int line = 0; line < layout->scan.lines && gwi_tick(layout->run, (size_t)ground->columns);
         line++) {
        int row = ground->rows - 1 - (int)((line + 0.5) * layout->scan.gap / ground->cell_height);
        for (int from = 0, to; row >= 0 && from < ground->columns; from = to + 1) {
            for (to = from; to < ground->columns && is_land(ground, row, to);)
                to++;
            if (from < to)
                PUSH(layout->run, &land,
                     (line_span){line, 0, from * ground->cell_width, to * ground->cell_width});
        }
    }
    return land;
}

static spans united_floor(const layout *layout)
{
    spans floors = spans_of_kind(layout, GW_FLOOR), both = {0};
    gwi_unite(layout->run, &floors);
    if (!layout->plan->ground)
        return floors;
    spans land = land_of(layout);
    if (!gwi_has_floors(layout->plan))
        return land;
    gwi_add_inside(layout->run, &floors, &land, &both);
    return both;
}

static void drop_narrow_spaces(layout *layout)
{
    gwi_run *run = layout->run;
    spans *spaces = &layout->spaces, centres = {0}, near = near_borders(layout, SMALLEST_RADIUS);
    gwi_unite(run, &near);
    gwi_add_outside(run, spaces, &near, &centres);
    bool *is_wide = gwi_alloc_zeroed(run, (size_t)layout->space_count, sizeof(bool));
    if (!is_wide)
        return;
    for (size_t i = 0; i < centres.count; i++)
        is_wide[centres.items[i].tag] = true;
    size_t kept = 0;
    for (size_t i = 0; i < spaces->count; i++)
        if (is_wide[spaces->items[i].tag])
            spaces->items[kept++] = spaces->items[i];
    spaces->count = kept;
    gwi_free(near.items);
    gwi_free(centres.items);
}

static void find_spaces(layout *layout)
{
    spans solid = spans_of_kind(layout, GW_WALL), margins = near_borders(layout, WALL_MARGIN);
    layout->spaces = united_floor(layout);
    gwi_subtract(layout->run, &layout->spaces, &solid);
    gwi_subtract(layout->run, &layout->spaces, &margins);
    layout->space_count = gwi_tag_parts(layout->run, &layout->spaces);
    drop_narrow_spaces(layout);
}

static bool forbids_devices(const layout *layout, int zone)
{
    return zone && layout->plan->features[zone - 1].no_mount;
}

static void find_standing(layout *layout, const spans *open, const spans *zones)
{
    spans forbidden = {0};
    for (size_t i = 0; i < zones->count; i++)
        if (forbids_devices(layout, zones->items[i].tag))
            PUSH(layout->run, &forbidden, zones->items[i]);
    gwi_add_outside(layout->run, open, &forbidden, &layout->standing);
    layout->standing_count = gwi_tag_parts(layout->run, &layout->standing);
    gwi_free(forbidden.items);
}

static void find_targets(layout *layout)
{
    gwi_run *run = layout->run;
    spans open = {0}, voids = spans_of_kind(layout, GW_VOID),
          zones = spans_of_kind(layout, GW_ZONE);
    spans *targets = &layout->targets;
    gwi_unite(run, &voids);
    gwi_add_outside(run, &layout->spaces, &voids, &open);
    gwi_overlay(run, &zones, HIGHEST_TAG);
    find_standing(layout, &open, &zones);
    gwi_add_outside(run, &open, &zones, targets);
    for (size_t i = 0; i < targets->count; i++)
        targets->items[i].tag = 0;
    gwi_add_inside(run, &zones, &open, targets);
    size_t kept = 0;
    for (size_t i = 0; i < targets->count; i++)
        if (need_in(layout, targets->items[i].tag) > 0)
            targets->items[kept++] = targets->items[i];
    targets->count = kept;
    gwi_sort_spans(run, targets);
    gwi_free(open.items);
    gwi_free(voids.items);
    gwi_free(zones.items);
}

bool gwi_lay_out(layout *layout)
{
    gwi_run *run = layout->run;
    layout->scan = gwi_scan_of(layout->plan, layout->options, layout->step);
    if (!gwi_find_borders(layout) ||
        !gwi_make_locator(run, layout->plan, GW_VOID, &layout->voids) ||
        !gwi_make_locator(run, layout->plan, GW_ZONE, &layout->zones))
        return false;
    find_spaces(layout);
    find_targets(layout);
    return run->status == GW_OK && (layout->targets.count > 0 || gwi_fail(run, GW_NO_FLOOR));
}

bool gwi_may_stand_at(const layout *layout, gw_point point)
{
    const gw_ground *ground = layout->plan->ground;
    if (ground) {
        int64_t row = round_down((ground->corner.y - point.y) / ground->cell_height);
        int64_t column = round_down((point.x - ground->corner.x) / ground->cell_width);
        if (!is_land(ground, (int)clamp(row, 0, ground->rows - 1),
                     (int)clamp(column, 0, ground->columns - 1)))
            return false;
    }
    return !in_void(layout, point) && !forbids_devices(layout, zone_at(layout, point));
}

/* The space of a span of this line, if one is near the point with no border between. */
static int space_on_line(layout *layout, gw_point point, double along, int line)
{
    const spans *spaces = &layout->spaces;
    size_t after = gwi_span_after(spaces, line, along);
    for (size_t i = after ? after - 1 : 0; i <= after && i < spaces->count; i++) {
        line_span span = spaces->items[i];
        double nearest = MAX(span.from, MIN(along, span.to));
        if (span.line == line && magnitude(nearest - along) <= SMALLEST_RADIUS &&
            !gwi_crosses_border(layout, (segment){point, scan_point(&layout->scan, nearest, line)}))
            return span.tag;
    }
    return -1;
}

int gwi_space_at(layout *layout, gw_point point)
{
    enum { TRIES = 4 }; /* on each side of the point's own line */
    const scan *scan = &layout->scan;
    gw_point position = scan_position(scan, point);
    double stride = MAX(SMALLEST_RADIUS / scan->gap, 1) / (double)TRIES;
    for (int attempt = 0; attempt <= 2 * TRIES && gwi_tick(layout->run, 24); attempt++) {
        int away = attempt % 2 ? -(attempt + 1) / 2 : attempt / 2;
        double line = MAX(-1, MIN(position.y + away * stride + 0.5, scan->lines));
        int space = space_on_line(layout, point, position.x, (int)round_down(line));
        if (space >= 0)
            return space;
    }
    return -1;
}
