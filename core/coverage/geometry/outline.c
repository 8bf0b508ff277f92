/*
 * From spans back to polygons. End 2i is the start of span i, and end 2i + 1 its finish. An outline
 * runs down along starts and up along finishes, so the inside is on its left.
 */
#include "coverage/geometry/spans.h"

typedef struct tracer {
    const scan *scan;
    const line_span *spans;
    int *next; /* by end; -1 once it is traced */
} tracer;

static double position_of(const tracer *tracer, int end)
{
    return end % 2 ? tracer->spans[end / 2].to : tracer->spans[end / 2].from;
}

/*
 * Between two lines, the outline runs wherever just one of them is inside. So their ends, in order,
 * pair up. A finish goes before a start at the same position, since those two spans do not join.
 */
static void link_lines(tracer *tracer, int low, int low_stop, int high, int high_stop)
{
    for (int leaving = 0, entering = 0, taken = 1; low < low_stop || high < high_stop; taken++) {
        bool is_low = high == high_stop;
        if (low < low_stop && !is_low) {
            double lead = position_of(tracer, high) - position_of(tracer, low);
            is_low = lead > 0 || (lead == 0 && low % 2);
        }
        int end = is_low ? low++ : high++;
        *(is_low == (end % 2 == 1) ? &leaving : &entering) = end;
        if (taken % 2 == 0)
            tracer->next[leaving] = entering;
    }
}

static void link_ends(tracer *tracer, int count)
{
    int before = 0, first = 0;
    for (int stop = 0; first < count; before = first, first = stop) {
        int line = tracer->spans[first].line;
        while (stop < count && tracer->spans[stop].line == line)
            stop++;
        if (tracer->spans[before].line != line - 1) {
            link_lines(tracer, 2 * before, 2 * first, 0, 0);
            before = first;
        }
        link_lines(tracer, 2 * before, 2 * first, 2 * first, 2 * stop);
    }
    link_lines(tracer, 2 * before, 2 * first, 0, 0);
}

/* A step between two ends on one line gets two corners, just short of halfway between them. */
static void add_step(gwi_run *run, const tracer *tracer, int end, int next, point_list *points)
{
    const scan *scan = tracer->scan;
    int line = tracer->spans[end / 2].line;
    double from = position_of(tracer, end), to = position_of(tracer, next);
    PUSH(run, points, scan_point(scan, from, line));
    if (tracer->spans[next / 2].line != line)
        return;
    double inset = MIN(scan->gap / 2, magnitude(to - from) / 3) * (to > from ? 1 : -1);
    double beside = line + (end % 2 ? 0.45 : -0.45);
    PUSH(run, points, scan_point(scan, from + inset, beside));
    PUSH(run, points, scan_point(scan, to - inset, beside));
}

void gwi_trace_spans(gwi_run *run, const scan *scan, const spans *parts, ring_list *out)
{
    tracer tracer = {scan, parts->items, gwi_alloc_zeroed(run, 2 * parts->count, sizeof(int))};
    if (!tracer.next || !gwi_tick(run, 24 * parts->count))
        return;
    link_ends(&tracer, (int)parts->count);
    for (int first = 0; first < 2 * (int)parts->count; first++) {
        if (tracer.next[first] < 0)
            continue;
        PUSH(run, &out->starts,
             (struct ring_start){out->points.count, parts->items[first / 2].tag});
        for (int end = first, next; (next = tracer.next[end]) >= 0; end = next) {
            add_step(run, &tracer, end, next, &out->points);
            tracer.next[end] = -1;
        }
        if (run->status == GW_OK)
            gwi_straighten_ring(out, 1e-6);
    }
    gwi_free(tracer.next);
}

void gwi_straighten_ring(ring_list *rings, double tolerance)
{
    size_t first = rings->starts.items[rings->starts.count - 1].first, kept = first;
    gw_point *points = rings->points.items;
    for (size_t i = first; i < rings->points.count; i++) {
        gw_point next = points[i + 1 < rings->points.count ? i + 1 : first];
        if (kept == first || distance(nearest_on((segment){points[kept - 1], next}, points[i]),
                                      points[i]) > tolerance)
            points[kept++] = points[i];
    }
    rings->points.count = kept;
    if (kept - first < 3) {
        rings->points.count = first;
        rings->starts.count--;
    }
}

static gw_path ring_at(const ring_list *rings, const gw_point *points, size_t i)
{
    size_t first = rings->starts.items[i].first;
    size_t end =
        i + 1 < rings->starts.count ? rings->starts.items[i + 1].first : rings->points.count;
    return (gw_path){points + first, end - first};
}

gw_region gwi_pack_region(gwi_run *run, ring_list *rings)
{
    size_t count = rings->starts.count, keys = 0;
    keyed_list list = {0};
    for (size_t i = 0; i < count; i++) {
        PUSH(run, &list, (keyed){rings->starts.items[i].polygon, (int)i});
        keys = MAX(keys, (size_t)rings->starts.items[i].polygon + 1);
    }
    size_t point_bytes = rings->points.count * sizeof(gw_point);
    gw_polygon *polygons =
        gwi_alloc(run, count * (sizeof(gw_polygon) + sizeof(gw_path)) + point_bytes, 1);
    gw_region region = {polygons, 0};
    groups by_polygon;
    if (!polygons || !gwi_group(run, &list, keys, &by_polygon))
        return (gw_region){0};
    gw_path *paths = (gw_path *)(polygons + count);
    gw_point *points = (gw_point *)(paths + count);
    if (point_bytes)
        memcpy(points, rings->points.items, point_bytes);
    for (size_t i = 0; i < count; i++)
        paths[i] = ring_at(rings, points, (size_t)by_polygon.items[i]);
    for (const int *start = by_polygon.starts; start < by_polygon.starts + keys; start++)
        if (start[1] > start[0])
            polygons[region.count++] = (gw_polygon){paths + *start, (size_t)(start[1] - *start)};
    gwi_free(by_polygon.starts);
    gwi_free(by_polygon.items);
    gwi_free(rings->points.items);
    gwi_free(rings->starts.items);
    *rings = (ring_list){0};
    return region;
}
