/* The points that stand for the floor in a search. */
#include "coverage/plan/layout.h"

/* Samples stay this far inside the floor to cover, so that rounding cannot put them outside. */
#define INSET 0.002

enum { ON_LATTICE = ALONG_WALL + 1 };

static int stride_for(double spacing, double unit)
{
    return (int)MAX(1, MIN(spacing / unit + 0.5, 1e9));
}

/* The strides of a sublattice: between its lines, and along them. */
static int line_stride(const scan *scan, double spacing)
{
    return stride_for(spacing, scan->gap);
}

static int point_stride(const scan *scan, double spacing)
{
    return stride_for(spacing * spacing / (line_stride(scan, spacing) * scan->gap), scan->pitch);
}

static bool is_lattice_line(const scan *scan, double spacing, int line)
{
    int stride = line_stride(scan, spacing);
    return line % stride == stride / 2;
}

/* Every other line is shifted by half a stride, which leaves smaller holes than a square does. */
void gwi_lattice_points(const layout *layout, line_span span, double spacing, point_list *out)
{
    const scan *scan = &layout->scan;
    if (!is_lattice_line(scan, spacing, span.line))
        return;
    int stride = point_stride(scan, spacing);
    int shift = span.line / line_stride(scan, spacing) % 2 ? stride / 2 : 0;
    double apart = stride * scan->pitch, start = (shift + 0.5) * scan->pitch;
    for (int64_t i = round_up((span.from - start) / apart);
         start + (double)i * apart < span.to && gwi_tick(layout->run, 4); i++)
        PUSH(layout->run, out, scan_point(scan, start + (double)i * apart, span.line));
}

static void add_sample(layout *layout, sample_list *samples, sample point, int zone)
{
    point.need = (uint8_t)need_in(layout, zone);
    if (samples->count > (size_t)2 * GW_MAX_SAMPLES)
        gwi_fail(layout->run, GW_TOO_LARGE);
    else if (point.need)
        PUSH(layout->run, samples, point);
}

/* The ends of spans trace the edges of zones and voids, which are no borders. */
static void add_lattice(layout *layout, sample_list *samples)
{
    const scan *scan = &layout->scan;
    point_list points = {0};
    bool *has_sample = gwi_alloc_zeroed(layout->run, layout->plan->feature_count + 1, sizeof(bool));
    for (size_t i = 0; i < layout->targets.count && gwi_tick(layout->run, 4); i++) {
        line_span span = layout->targets.items[i];
        points.count = 0;
        gwi_lattice_points(layout, span, layout->step, &points);
        if (!layout->plan->ground && is_lattice_line(scan, layout->step, span.line) &&
            span.to - span.from > 2 * INSET) {
            PUSH(layout->run, &points, scan_point(scan, span.from + INSET, span.line));
            PUSH(layout->run, &points, scan_point(scan, span.to - INSET, span.line));
        }
        if (!has_sample[span.tag])
            PUSH(layout->run, &points, span_middle(scan, span));
        has_sample[span.tag] = true;
        for (size_t j = 0; j < points.count; j++)
            add_sample(layout, samples, (sample){points.items[j], .rank = ON_LATTICE}, span.tag);
    }
    gwi_free(points.items);
}

sample_list gwi_fine_samples(layout *layout)
{
    sample_list samples = {0};
    add_lattice(layout, &samples);
    if (layout->plan->ground)
        return samples;
    side_list sides = gwi_points_beside(layout, WALL_MARGIN + INSET, layout->step, false);
    for (size_t i = 0; i < sides.count && layout->run->status == GW_OK; i++)
        add_sample(layout, &samples,
                   (sample){sides.items[i].at, .rank = (uint8_t)sides.items[i].rank},
                   zone_at(layout, sides.items[i].at));
    gwi_free(sides.items);
    return samples;
}

sample_list gwi_weighted_samples(layout *layout, double count)
{
    const scan *scan = &layout->scan;
    sample_list samples = {0};
    point_list points = {0};
    double total = 0;
    for (size_t i = 0; i < layout->targets.count; i++)
        total += span_area(scan, layout->targets.items[i]) *
                 worth_in(layout, layout->targets.items[i].tag);
    for (size_t i = 0; i < layout->targets.count && gwi_tick(layout->run, 8); i++) {
        line_span span = layout->targets.items[i];
        double worth = worth_in(layout, span.tag);
        if (worth <= 0)
            continue;
        double spacing = real_root(total / count / worth);
        double area =
            line_stride(scan, spacing) * scan->gap * point_stride(scan, spacing) * scan->pitch;
        points.count = 0;
        gwi_lattice_points(layout, span, spacing, &points);
        for (size_t j = 0; j < points.count; j++)
            add_sample(layout, &samples, (sample){points.items[j], (float)(area * worth / total)},
                       span.tag);
    }
    gwi_free(points.items);
    return samples;
}
