/* Points beside the borders: where devices are mounted, and where floor is hardest to reach. */
#include "coverage/plan/layout.h"

/* A line parallel to a border, at an offset on its left. Positions count from `origin`. */
typedef struct side {
    layout *layout;
    double offset, spacing;
    bool for_mounting;
    gw_point origin;
    side_point model;
    LIST_OF(struct obstruction {
        interval stretch;
        side_rank rank; /* of a point at either end of it */
    })
    obstructions;
    side_list points;
} side;

static int by_start(const void *a, const void *b)
{
    return ORDER(((const struct obstruction *)a)->stretch.from,
                 ((const struct obstruction *)b)->stretch.from);
}

/* The stretches of the line that are nearer than the offset to another border. */
static void find_obstructions(side *side, segment line)
{
    layout *layout = side->layout;
    side->obstructions.count = 0;
    gwi_find_segments(layout->run, &layout->index, box_around(line, 3 * WALL_MARGIN),
                      &layout->nearby);
    for (size_t i = 0; i < layout->nearby.found.count && gwi_tick(layout->run, 12); i++) {
        size_t border = (size_t)layout->nearby.found.items[i];
        segment other = layout->lines.items[border];
        bool by_door = side->for_mounting && is_door(layout, border);
        double radius = by_door ? WALL_MARGIN : side->offset - 1e-6;
        interval stretch = gwi_stretch_near(side->origin, side->model.along, other, radius);
        bool is_corner = by_door || magnitude(cross(side->model.along, direction_of(other))) > 0.3;
        if (stretch.from < stretch.to)
            PUSH(layout->run, &side->obstructions,
                 (struct obstruction){stretch, is_corner ? AT_CORNER : ALONG_WALL});
    }
    SORT(&side->obstructions, by_start);
}

static void add_point(side *side, double position, side_rank rank)
{
    side_point point = side->model;
    point.at = moved(side->origin, point.along, position);
    point.rank = rank;
    point.space = gwi_space_at(side->layout, point.at);
    if (point.space >= 0 && !in_void(side->layout, point.at))
        PUSH(side->layout->run, &side->points, point);
}

/* Inner points are at multiples of the spacing, so that borders on one line give the same ones. */
static void add_stretch(side *side, interval open, side_rank first, side_rank last)
{
    if (open.from > open.to)
        return;
    double phase = dot(side->origin, side->model.along);
    add_point(side, open.from, first);
    add_point(side, open.to, last);
    for (int64_t i = round_up((open.from + phase) / side->spacing);
         (double)i * side->spacing - phase < open.to && side->layout->run->status == GW_OK; i++)
        add_point(side, (double)i * side->spacing - phase, ALONG_WALL);
}

/* The line goes on past both ends by the offset, which gives a point at each outer corner. */
static void add_side(side *side, segment line)
{
    side->model.along = direction_of(line);
    side->origin = moved(line.a, turned_left(side->model.along), side->offset);
    find_obstructions(side, line);
    double from = -side->offset, end = distance(line.a, line.b) + side->offset;
    side_rank rank = AT_END;
    for (size_t i = 0; i < side->obstructions.count; i++) {
        struct obstruction next = side->obstructions.items[i];
        if (next.stretch.from >= end || next.stretch.to <= from)
            continue;
        add_stretch(side, (interval){from, next.stretch.from}, rank, next.rank);
        from = next.stretch.to;
        rank = next.rank;
    }
    add_stretch(side, (interval){from, end}, rank, AT_END);
}

/* Points with the same key serve the same purpose. */
typedef struct sort_key {
    int64_t cell;
    int space, facing, rank, index;
} sort_key;

static int by_key(const void *a, const void *b)
{
    const sort_key *first = a, *second = b;
    int orders[] = {ORDER(first->cell, second->cell), ORDER(first->space, second->space),
                    ORDER(first->facing, second->facing), ORDER(first->rank, second->rank)};
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++)
        if (orders[i])
            return orders[i];
    return ORDER(first->index, second->index);
}

/* Doubled walls, and curves of many short edges, would give far more points than their length. */
static side_list thinned(gwi_run *run, side_list all, double side)
{
    side_list kept = {0};
    sort_key *keys = gwi_alloc(run, all.count, sizeof *keys);
    if (!keys || !gwi_tick(run, 64 * all.count))
        return kept;
    for (size_t i = 0; i < all.count; i++) {
        side_point point = all.items[i];
        int facing = (int)round_down(gwi_angle_of(point.along) * 4 / PI + 8.5) % 8;
        int64_t cell = round_down(point.at.y / side) * INT32_MAX + round_down(point.at.x / side);
        keys[i] = (sort_key){cell, point.space, facing, (int)point.rank, (int)i};
    }
    sort_items(keys, all.count, sizeof *keys, by_key);
    for (size_t i = 0; i < all.count; i++)
        if (!i || keys[i].cell != keys[i - 1].cell || keys[i].space != keys[i - 1].space ||
            keys[i].facing != keys[i - 1].facing)
            PUSH(run, &kept, all.items[keys[i].index]);
    gwi_free(keys);
    gwi_free(all.items);
    return kept;
}

side_list gwi_points_beside(layout *layout, double offset, double spacing, bool for_mounting)
{
    side side = {layout, offset, spacing, for_mounting};
    for (size_t i = 0; i < layout->lines.count && layout->run->status == GW_OK; i++) {
        segment line = layout->lines.items[i];
        const gw_feature *feature = layout->borders.items[i].feature;
        if (for_mounting && is_door(layout, i))
            continue;
        side.model.transparent = feature && feature->transparent;
        add_side(&side, line);
        add_side(&side, (segment){line.b, line.a});
    }
    gwi_free(side.obstructions.items);
    return thinned(layout->run, side.points, spacing / 2);
}

bool gwi_is_clear(layout *layout, gw_point point, double clearance)
{
    return gwi_border_near(layout, point, clearance) < 0 && gwi_space_at(layout, point) >= 0;
}

static bool is_on_new_side(layout *layout, gw_point point, const gw_point *sides, int count)
{
    for (int i = 0; i < count; i++)
        if (!gwi_crosses_border(layout, (segment){point, sides[i]}))
            return false;
    return true;
}

int gwi_stand_clear(layout *layout, gw_point point, double offset, gw_point sides[MOST_SIDES])
{
    const double radii[] = {offset, WALL_MARGIN / 2, WALL_MARGIN};
    static const int eighths[MOST_SIDES] = {2, 6, 1, 3, 5, 7, 0, 4};
    sides[0] = point;
    if (gwi_is_clear(layout, point, JOINT_TOLERANCE))
        return 1;
    int border = gwi_border_near(layout, point, WALL_MARGIN), count = 0;
    if (border < 0)
        return 0;
    double angle = gwi_angle_of(direction_of(layout->lines.items[border]));
    point = nearest_on(layout->lines.items[border], point);
    for (size_t r = 0; r < sizeof radii / sizeof *radii && !count; r++)
        for (int i = 0; i < MOST_SIDES; i++) {
            gw_point side = moved(point, gwi_unit_vector(angle + eighths[i] * PI / 4), radii[r]);
            if (gwi_is_clear(layout, side, offset / 5) &&
                is_on_new_side(layout, side, sides, count))
                sides[count++] = side;
        }
    return count;
}
