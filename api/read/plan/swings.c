/*
 * CAD draws a door open: a leaf, and the arc through which it swings. As barriers those would cut a
 * nook out of the room and add it to the corridor, so they become the shut door.
 */
#include "read/plan/reading.h"

#include <math.h>

/* In a large drawing, a leaf is looked for only near its arc in the file. */
enum { MOST_PAIRS = 1 << 24, LEAST_ARC_POINTS = 5, MOST_DOOR_POINTS = 256 };

/* As shares of the radius. The chords are those of about 25 and 100 degrees. */
static const double OFF_CIRCLE = 0.02, OFF_LEAF = 0.12, LEAST_LEAF = 0.7;
static const double LEAST_CHORD = 0.43, MOST_CHORD = 1.53;

typedef struct swing {
    gw_point ends[2], hinge;
    double radius;
} swing;

static gw_point between(gw_point from, gw_point to)
{
    return (gw_point){to.x - from.x, to.y - from.y};
}

static double distance(gw_point a, gw_point b)
{
    return hypot(b.x - a.x, b.y - a.y);
}

static bool bends_gently(const gw_point *at)
{
    gw_point in = between(at[-1], *at), out = between(*at, at[1]);
    double turn = fabs(atan2(in.x * out.y - in.y * out.x, in.x * out.x + in.y * out.y));
    return turn > 0.001 && turn < 0.45;
}

/* The leaf may be part of the same line. */
static gw_path longest_curve(gw_path line)
{
    gw_path longest = {0};
    for (size_t first = 0, last = 1; last < line.count; last++) {
        if (last + 1 - first > longest.count)
            longest = (gw_path){line.points + first, last + 1 - first};
        if (last + 1 < line.count && !bends_gently(&line.points[last]))
            first = last;
    }
    return longest;
}

static bool find_swing(gw_path line, swing *swing)
{
    gw_path arc = longest_curve(line);
    if (arc.count < LEAST_ARC_POINTS)
        return false;
    gw_point first = arc.points[0], last = arc.points[arc.count - 1];
    gw_point a = between(first, arc.points[arc.count / 2]), b = between(first, last);
    double aa = a.x * a.x + a.y * a.y, bb = b.x * b.x + b.y * b.y, d = 2 * (a.x * b.y - a.y * b.x);
    if (d == 0)
        return false;
    gw_point hinge = {first.x + (b.y * aa - a.y * bb) / d, first.y + (a.x * bb - b.x * aa) / d};
    *swing = (struct swing){{first, last}, hinge, distance(first, hinge)};
    for (size_t i = 0; i < arc.count; i++)
        if (fabs(distance(hinge, arc.points[i]) - swing->radius) > OFF_CIRCLE * swing->radius)
            return false;
    return sqrt(bb) > LEAST_CHORD * swing->radius && sqrt(bb) < MOST_CHORD * swing->radius;
}

static bool is_on_radius(const swing *swing, int end, gw_point point)
{
    gw_point way = between(swing->hinge, swing->ends[end]), to = between(swing->hinge, point);
    double square = swing->radius * swing->radius;
    return fabs(way.x * to.y - way.y * to.x) < OFF_LEAF * square &&
           fabs(way.x * to.x + way.y * to.y - square / 2) < (0.5 + OFF_LEAF) * square;
}

static bool has_leaf(gw_path line, const swing *swing, int end)
{
    for (const gw_point *at = line.points; at + 1 < line.points + line.count; at++)
        if (is_on_radius(swing, end, at[0]) && is_on_radius(swing, end, at[1]) &&
            distance(at[0], at[1]) > LEAST_LEAF * swing->radius)
            return true;
    return false;
}

static bool is_only_leaf(gw_path line, const swing *swing, int end)
{
    for (size_t i = 0; i < line.count; i++)
        if (!is_on_radius(swing, end, line.points[i]))
            return false;
    return true;
}

static bool is_small_door(const gw_feature *feature)
{
    return feature->kind == GW_DOOR && feature->line.count <= MOST_DOOR_POINTS;
}

static bool may_hold_leaf(const gw_feature *feature, const swing *swing)
{
    if (!is_small_door(feature) || !feature->line.count)
        return false;
    gw_point to = between(swing->hinge, feature->line.points[0]);
    return fabs(to.x) + fabs(to.y) < 2 * swing->radius;
}

/* Where both radii are drawn, nothing tells which is the leaf, and both stay. */
static void shut_door(gw_feature *near, const gw_feature *past, gw_path *arc, const swing *swing)
{
    bool drawn[2] = {false, false};
    for (const gw_feature *at = near; at < past; at++)
        for (int end = 0; end < 2 && may_hold_leaf(at, swing); end++)
            drawn[end] |= has_leaf(at->line, swing, end);
    if (!drawn[0] && !drawn[1])
        return;
    int open = drawn[1];
    for (gw_feature *at = near; at < past && !drawn[!open]; at++)
        if (may_hold_leaf(at, swing) && is_only_leaf(at->line, swing, open))
            at->line.count = 0;
    const gw_point shut[] = {swing->ends[!open], swing->hinge, swing->ends[open]};
    memcpy((gw_point *)arc->points, shut, sizeof shut);
    arc->count = drawn[!open] ? 3 : 2;
}

bool shut_doors(plan *plan)
{
    size_t count = plan_view(plan).feature_count, reach = MOST_PAIRS / (count + 1);
    gw_feature *features = (void *)plan->features.data;
    for (size_t i = 0; i < count; i++) {
        swing swing;
        size_t first = i > reach ? i - reach : 0, past = count - i > reach ? i + reach : count;
        if (is_small_door(&features[i]) && find_swing(features[i].line, &swing) &&
            scope_tick(plan->scope, 16 * (past - first)))
            shut_door(features + first, features + past, &features[i].line, &swing);
    }
    plan_close_up(plan);
    return !plan->scope->error->code;
}
