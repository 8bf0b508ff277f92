#include "coverage/geometry/geometry.h"

#include <limits.h>

bool gwi_crossing(segment first, segment second, double *fraction)
{
    gw_point along = minus(first.b, first.a), other = minus(second.b, second.a);
    gw_point between = minus(second.a, first.a);
    double turn = cross(along, other);
    if (turn == 0)
        return false;
    double other_fraction = cross(between, along) / turn;
    *fraction = cross(between, other) / turn;
    return *fraction >= 0 && *fraction <= 1 && other_fraction >= 0 && other_fraction <= 1;
}

static interval hull(interval a, interval b)
{
    if (a.from >= a.to || b.from >= b.to)
        return a.from < a.to ? a : b;
    return (interval){MIN(a.from, b.from), MAX(a.to, b.to)};
}

static interval stretch_in_disc(gw_point direction, gw_point centre, double radius)
{
    double along = dot(centre, direction), aside = cross(direction, centre);
    double half = real_root(MAX(radius * radius - aside * aside, 0));
    return (interval){along - half, along + half};
}

/* The part of `kept` in which value + t * rate is from `low` to `high`. */
static interval narrowed(interval kept, double value, double rate, double low, double high)
{
    if (rate == 0)
        return value >= low && value <= high ? kept : (interval){0, 0};
    double first = (low - value) / rate, second = (high - value) / rate;
    return (interval){MAX(kept.from, MIN(first, second)), MIN(kept.to, MAX(first, second))};
}

/* The points near a segment are two discs and a rectangle, whose union is convex. */
interval gwi_stretch_near(gw_point origin, gw_point direction, segment other, double radius)
{
    gw_point a = minus(other.a, origin), b = minus(other.b, origin), unit = direction_of(other);
    interval beside = {-FAR, FAR};
    beside = narrowed(beside, -dot(a, unit), dot(direction, unit), 0, dot(minus(b, a), unit));
    beside = narrowed(beside, -cross(unit, a), cross(unit, direction), -radius, radius);
    return hull(beside,
                hull(stretch_in_disc(direction, a, radius), stretch_in_disc(direction, b, radius)));
}

cells gwi_cells_over(box box, double side, size_t most)
{
    gw_point size = size_of(box);
    double count = (double)most + 1;
    side = MAX(side, real_root(size.x * size.y / count));
    side = MAX(side, (size.x + size.y) / count + 1e-6);
    return (cells){box.low, 1 / side, (int)(size.x / side) + 1, (int)(size.y / side) + 1};
}

bool gwi_group(gwi_run *run, keyed_list *list, size_t keys, groups *groups)
{
    if (list->count > INT_MAX)
        return gwi_fail(run, GW_TOO_LARGE);
    int *starts = groups->starts = gwi_alloc_zeroed(run, keys + 1, sizeof(int));
    groups->items = gwi_alloc(run, list->count, sizeof(int));
    if (!starts || !groups->items)
        return false;
    for (size_t i = 0; i < list->count; i++)
        starts[list->items[i].key]++;
    for (size_t key = 0; key < keys; key++)
        starts[key + 1] += starts[key];
    for (size_t i = list->count; i-- > 0;)
        groups->items[--starts[list->items[i].key]] = list->items[i].item;
    gwi_free(list->items);
    return gwi_tick(run, keys + 2 * list->count);
}
