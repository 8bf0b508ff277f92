/* From a choice of sets to what the caller gets. */
#include "coverage/planner.h"

int64_t gwi_cost_in_units(const planner *planner, const int_list *sets)
{
    int64_t units = 0;
    for (size_t i = 0; i < sets->count; i++)
        units += planner->costs[gwi_fan_of(planner, sets->items[i])->type];
    return units;
}

void gwi_set_choice(planner *planner, choice *choice, const int *sets, size_t count)
{
    choice->sets.count = 0;
    for (size_t i = 0; i < count; i++)
        PUSH(planner->run, &choice->sets, sets[i]);
}

typedef struct listed {
    gw_device device; /* where it stands for the solver */
    int given;        /* or INT32_MAX for a new one */
} listed;

static int in_reply_order(const void *a, const void *b)
{
    const listed *first = a, *second = b;
    const gw_device *one = &first->device, *other = &second->device;
    int orders[] = {ORDER(first->given, second->given), ORDER(other->at.y, one->at.y),
                    ORDER(one->at.x, other->at.x), ORDER(one->heading, other->heading)};
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++)
        if (orders[i])
            return orders[i];
    return ORDER(one->type, other->type);
}

/* `areas` may be NULL. */
static listed *list_devices(planner *planner, const int_list *sets, const double *areas)
{
    listed *list = gwi_alloc(planner->run, sets->count, sizeof *list);
    for (size_t i = 0; list && i < sets->count; i++) {
        gw_device device = gwi_device_of(planner, sets->items[i]);
        device.heading =
            rounded(device.heading - 360 * (double)round_down(device.heading / 360), 1e6);
        device.area = areas ? areas[i] : 0;
        list[i] = (listed){device, device.existing ? gwi_fan_of(planner, sets->items[i])->given
                                                   : INT32_MAX};
    }
    sort_items(list, list ? sets->count : 0, sizeof *list, in_reply_order);
    return list;
}

/* An existing device is reported where it was given, though it may stand a little off its wall. */
static gw_coverage summary_of(planner *planner, const choice *choice, const listed *list)
{
    const gw_coverage_options *options = planner->options;
    size_t count = choice->sets.count + planner->existing.count;
    gw_coverage result = {
        choice->sets.count,          0, choice->bound, choice->optimal, .covered = choice->estimate,
        .step = planner->layout.step};
    result.devices = gwi_alloc(planner->run, count, sizeof(gw_device));
    double millionths = 0;
    for (size_t i = 0; result.devices && i < count; i++) {
        gw_device *device = &result.devices[result.device_count++];
        *device = list[i].device;
        if (device->existing)
            device->at = options->devices[list[i].given].at;
        else
            millionths += (double)millionths_of(&options->types[device->type]);
    }
    result.cost = millionths / 1e6;
    if (options->goal != GW_BUDGET)
        result.bound = result.optimal ? result.cost : MIN(result.bound, result.cost);
    return result;
}

void gwi_show_progress(planner *planner, const choice *choice)
{
    int_list sets = {0};
    gwi_with_existing(planner, choice->sets.items, choice->sets.count, &sets);
    listed *list = list_devices(planner, &sets, NULL);
    if (list) {
        gwi_free(planner->progress.devices);
        planner->progress = summary_of(planner, choice, list);
        planner->run->progress = (gw_progress){.searching = true, .coverage = &planner->progress};
    }
    gwi_free(list);
    gwi_free(sets.items);
}

static gw_region outline_of(probe *probe, const beam *beam)
{
    const reach *reach = probe->reach;
    gwi_run *run = probe->run;
    ring_list rings = {0};
    if (reach->model->is_star) {
        gwi_star(probe, beam);
        PUSH(run, &rings.starts, (struct ring_start){0});
        for (size_t i = 0; i < probe->polygon.count; i++)
            PUSH(run, &rings.points, probe->polygon.items[i]);
        if (run->status == GW_OK)
            gwi_straighten_ring(&rings, 1e-4);
    } else {
        spans reached = {0};
        reach->model->fill(probe, beam, &reached);
        gwi_tag_parts(run, &reached);
        gwi_trace_spans(run, &reach->layout->scan, &reached, &rings);
        gwi_free(reached.items);
    }
    return gwi_pack_region(run, &rings);
}

typedef struct outliner {
    const listed *list;
    gw_reach *reaches;
} outliner;

static void outline_device(void *context, probe *probe, size_t i)
{
    const outliner *outliner = context;
    const gw_coverage_options *options = probe->reach->layout->options;
    beam beam = gwi_beam_of(options, outliner->list[i].device);
    for (int band = 0; band < (options->model == GW_BY_SIGNAL ? GW_SIGNAL_BANDS : 1); band++) {
        outliner->reaches[i].bands[band] = outline_of(probe, &beam);
        beam.free_range *= gwi_power_of_ten(-GW_BAND_DB / 20.0);
    }
}

/* A region may be memory of a thread's run, whose hooks end with the team. So it is copied. */
static void adopt_region(gwi_run *run, gw_region *region)
{
    ring_list rings = {0};
    for (size_t p = 0; p < region->count; p++)
        for (size_t r = 0; r < region->polygons[p].count; r++) {
            gw_path ring = region->polygons[p].rings[r];
            PUSH(run, &rings.starts, (struct ring_start){rings.points.count, (int)p});
            for (size_t i = 0; i < ring.count; i++)
                PUSH(run, &rings.points, ring.points[i]);
        }
    gwi_free((void *)region->polygons);
    *region = gwi_pack_region(run, &rings);
}

static bool outline_devices(planner *planner, const listed *list, gw_coverage *result)
{
    outliner outliner = {list,
                         gwi_alloc_zeroed(planner->run, result->device_count, sizeof(gw_reach))};
    result->reaches = outliner.reaches;
    if (!outliner.reaches ||
        !gwi_for_each(&planner->reach, result->device_count, outline_device, &outliner))
        return false;
    for (size_t i = 0; i < result->device_count * GW_SIGNAL_BANDS; i++)
        adopt_region(planner->run,
                     &result->reaches[i / GW_SIGNAL_BANDS].bands[i % GW_SIGNAL_BANDS]);
    return planner->run->status == GW_OK;
}

static void for_each_block(const gw_coverage *result, void (*visit)(void *memory))
{
    for (size_t i = 0; result->reaches && i < result->device_count; i++)
        for (int band = 0; band < GW_SIGNAL_BANDS; band++)
            visit((void *)result->reaches[i].bands[band].polygons);
    for (size_t i = 0; i < result->gap_count; i++)
        visit((void *)result->gaps[i].outline.polygons);
    visit(result->reaches);
    visit(result->gaps);
    visit(result->devices);
}

static void keep(void *memory)
{
    gwi_keep(memory);
}

bool gwi_make_result(planner *planner, const choice *choice, gw_coverage *result)
{
    measurement measurement;
    if (!gwi_measure(planner, &choice->sets, &measurement))
        return false;
    listed *list = list_devices(planner, &measurement.sets, measurement.areas);
    if (!list)
        return false;
    gw_coverage made = summary_of(planner, choice, list);
    made.area = measurement.area;
    made.covered = measurement.covered;
    if (planner->options->goal == GW_BUDGET)
        made.bound = made.optimal ? made.covered : MAX(made.bound, made.covered);
    if (!gwi_find_gaps(planner, &measurement.uncovered, &made) ||
        (planner->options->outlines && !outline_devices(planner, list, &made)))
        return false;
    for_each_block(&made, keep);
    *result = made;
    return true;
}

void gw_coverage_free(gw_coverage *coverage)
{
    if (coverage) {
        for_each_block(coverage, gwi_free);
        *coverage = (gw_coverage){0};
    }
}
