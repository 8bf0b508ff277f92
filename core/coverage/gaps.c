/* The connected patches of floor that are left uncovered. */
#include "coverage/planner.h"

typedef struct patch {
    double area;
    int part, first_line, last_line;
    line_span inmost;
    double room; /* around the middle of that span */
    spans spans;
} patch;

static void describe_patches(const scan *scan, const spans *parts, patch *patches)
{
    for (size_t i = 0; i < parts->count; i++) {
        line_span span = parts->items[i];
        patch *patch = &patches[span.tag];
        patch->first_line = patch->area > 0 ? patch->first_line : span.line;
        patch->last_line = span.line;
        patch->area += span_area(scan, span);
        patch->part = span.tag;
    }
    for (size_t i = 0; i < parts->count; i++) {
        line_span span = parts->items[i];
        patch *patch = &patches[span.tag];
        int lines = MIN(span.line - patch->first_line, patch->last_line - span.line);
        double room = (span.to - span.from) * (lines + 0.5);
        if (room > patch->room) {
            patch->room = room;
            patch->inmost = span;
        }
    }
}

static int largest_first(const void *a, const void *b)
{
    const patch *first = a, *second = b;
    return first->area != second->area ? ORDER(second->area, first->area)
                                       : ORDER(first->part, second->part);
}

/* Gives each of the first `count` patches its spans, as part 0. */
static void share_out_spans(gwi_run *run, const spans *parts, patch *patches, size_t all,
                            size_t count)
{
    patch **of_part = gwi_alloc_zeroed(run, all, sizeof(patch *));
    for (size_t i = 0; of_part && i < count; i++)
        of_part[patches[i].part] = &patches[i];
    for (size_t i = 0; of_part && i < parts->count; i++) {
        line_span span = parts->items[i];
        if (of_part[span.tag])
            PUSH(run, &of_part[span.tag]->spans, (line_span){span.line, 0, span.from, span.to});
    }
}

/* On ground with heights, only the points of the scan's lattice are known to be uncovered. */
static gw_point point_inside(const layout *layout, line_span span)
{
    const scan *scan = &layout->scan;
    double middle = (span.from + span.to) / 2;
    double nearest = ((double)round_down(middle / scan->pitch) + 0.5) * scan->pitch;
    bool is_usable = layout->plan->ground && nearest > span.from && nearest < span.to;
    return scan_point(scan, is_usable ? nearest : middle, span.line);
}

/* Whether some device could be put in a gap itself. */
static bool has_free_type(const planner *planner)
{
    for (int type = 0; type < planner->options->type_count; type++)
        if (planner->options->types[type].mount == GW_ANYWHERE && planner->free_ranges[type] >= 1)
            return true;
    return false;
}

typedef struct gap_check {
    const planner *planner;
    gw_gap *gaps;
    int needs[GW_MAX_GAPS];
} gap_check;

static void check_reachable(void *context, probe *probe, size_t i)
{
    gap_check *check = context;
    row row = gwi_row_at(check->planner, probe, check->gaps[i].at, check->needs[i]);
    check->gaps[i].reachable |= row.reachable;
    gwi_free(row.members.items);
}

bool gwi_find_gaps(planner *planner, spans *uncovered, gw_coverage *result)
{
    gwi_run *run = planner->run;
    const layout *layout = &planner->layout;
    gwi_unite(run, uncovered);
    size_t all = (size_t)gwi_tag_parts(run, uncovered), count = 0;
    patch *patches = gwi_alloc_zeroed(run, all, sizeof *patches);
    gap_check check = {planner, gwi_alloc_zeroed(run, GW_MAX_GAPS, sizeof(gw_gap))};
    if (!patches || !check.gaps)
        return false;
    describe_patches(&layout->scan, uncovered, patches);
    sort_items(patches, all, sizeof *patches, largest_first);
    while (count < MIN(all, GW_MAX_GAPS) && patches[count].area >= SMALLEST_GAP)
        count++;
    share_out_spans(run, uncovered, patches, all, planner->options->outlines ? count : 0);
    for (size_t i = 0; i < count; i++) {
        ring_list rings = {0};
        check.gaps[i] = (gw_gap){point_inside(layout, patches[i].inmost), patches[i].area};
        check.gaps[i].reachable =
            has_free_type(planner) && gwi_may_stand_at(layout, check.gaps[i].at);
        check.needs[i] = need_in(layout, zone_at(layout, check.gaps[i].at));
        gwi_trace_spans(run, &layout->scan, &patches[i].spans, &rings);
        check.gaps[i].outline = gwi_pack_region(run, &rings);
    }
    result->gaps = check.gaps;
    result->gap_count = count;
    return gwi_for_each(&planner->reach, count, check_reachable, &check);
}
