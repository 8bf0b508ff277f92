#include "coverage/geometry/spans.h"

/* The first line at or above a height, as far as there are lines. */
static int line_from(const scan *scan, double height)
{
    return (int)round_up(MAX(0, MIN(height, scan->lines)));
}

/* Each crossing is an empty span, whose tag is 1 on the way up and -1 on the way down. */
static void list_crossings(gwi_run *run, const scan *scan, gw_path ring, spans *crossings)
{
    for (size_t i = 0; i < ring.count; i++) {
        segment edge = edge_of(ring, i);
        gw_point a = scan_position(scan, edge.a), b = scan_position(scan, edge.b);
        int first = line_from(scan, MIN(a.y, b.y)), end = line_from(scan, MAX(a.y, b.y));
        if (!gwi_tick(run, 4 + 2 * (size_t)(end - first)))
            return;
        for (int line = first; line < end; line++) {
            double x = a.x + (b.x - a.x) * ((line - a.y) / (b.y - a.y));
            PUSH(run, crossings, (line_span){line, a.y < b.y ? 1 : -1, x, x});
        }
    }
}

/* By the non-zero rule, so that both halves of a ring that crosses itself are inside. */
static void fill_ring(gwi_run *run, const scan *scan, gw_path ring, int tag, spans *out)
{
    spans crossings = {0};
    list_crossings(run, scan, ring, &crossings);
    gwi_sort_spans(run, &crossings);
    int winding = 0;
    double from = 0;
    for (size_t i = 0; i < crossings.count; i++) {
        line_span crossing = crossings.items[i];
        from = winding ? from : crossing.from;
        winding += crossing.tag;
        if (!winding && from < crossing.from)
            PUSH(run, out, (line_span){crossing.line, tag, from, crossing.from});
    }
    gwi_free(crossings.items);
}

void gwi_fill_polygon(gwi_run *run, const scan *scan, gw_polygon polygon, int tag, spans *out)
{
    spans shell = {0}, holes = {0};
    for (size_t i = 0; i < polygon.count; i++)
        fill_ring(run, scan, polygon.rings[i], tag, i ? &holes : &shell);
    gwi_unite(run, &holes);
    gwi_add_outside(run, &shell, &holes, out);
    gwi_free(shell.items);
    gwi_free(holes.items);
}

void gwi_fill_near(gwi_run *run, const scan *scan, segment line, double radius, spans *out)
{
    double a = scan_position(scan, line.a).y, b = scan_position(scan, line.b).y;
    int end = line_from(scan, MAX(a, b) + radius / scan->gap);
    for (int i = line_from(scan, MIN(a, b) - radius / scan->gap); i < end && gwi_tick(run, 8);
         i++) {
        interval near = gwi_stretch_near(scan_point(scan, 0, i), scan->direction, line, radius);
        if (near.from < near.to)
            PUSH(run, out, (line_span){i, 0, near.from, near.to});
    }
}
