/* How much devices cover, on scan lines whose ends are exact, and without the search's samples. */
#include "coverage/planner.h"

/* Devices are measured so many at a time. */
enum { BATCH = 64 };

typedef struct batch {
    const planner *planner;
    const int *sets;
    double *areas;
    spans reached[BATCH];
} batch;

static void fill_reach(void *context, probe *probe, size_t i)
{
    batch *batch = context;
    const layout *layout = &batch->planner->layout;
    beam beam = gwi_beam_of(layout->options, gwi_device_of(batch->planner, batch->sets[i]));
    spans on_floor = {0};
    batch->reached[i] = (spans){0};
    probe->reach->model->fill(probe, &beam, &batch->reached[i]);
    gwi_add_inside(probe->run, &batch->reached[i], &layout->targets, &on_floor);
    batch->areas[i] = gwi_area_of(&layout->scan, &on_floor);
    gwi_free(on_floor.items);
}

/* Moves the spans of `more` to the end of `list`. */
static void append(gwi_run *run, spans *list, spans *more)
{
    for (size_t i = 0; i < more->count; i++)
        PUSH(run, list, more->items[i]);
    more->count = 0;
}

/* Makes the list tidy and short: no need asks for more than GW_MAX_NEED places. */
static void sum_depths(gwi_run *run, spans *list)
{
    size_t kept = 0;
    gwi_overlay(run, list, SUM_OF_TAGS);
    for (size_t i = 0; i < list->count; i++) {
        line_span next = list->items[i], *last = kept ? &list->items[kept - 1] : NULL;
        next.tag = MIN(next.tag, GW_MAX_NEED);
        if (last && last->line == next.line && last->to == next.from && last->tag == next.tag)
            last->to = next.to;
        else
            list->items[kept++] = next;
    }
    list->count = kept;
}

/* The floor that so many places reach is tagged with that number. */
static spans depths_of(planner *planner, const int_list *sets, double *areas)
{
    gwi_run *run = planner->run;
    spans all = {0}, of_place = {0};
    for (size_t first = 0, summed = 0; first < sets->count; first += BATCH) {
        if (all.count > 2 * summed + BATCH * (size_t)planner->layout.scan.lines / 2) {
            sum_depths(run, &all);
            summed = all.count;
        }
        batch batch = {planner, sets->items + first, areas + first};
        size_t size = MIN(sets->count - first, BATCH);
        if (!gwi_for_each(&planner->reach, size, fill_reach, &batch))
            break;
        for (size_t i = 0; i < size; i++) {
            append(run, &of_place, &batch.reached[i]);
            gwi_free(batch.reached[i].items);
            if (first + i + 1 < sets->count && gwi_fan_of(planner, batch.sets[i + 1])->place ==
                                                   gwi_fan_of(planner, batch.sets[i])->place)
                continue;
            gwi_unite(run, &of_place);
            for (size_t j = 0; j < of_place.count; j++)
                of_place.items[j].tag = 1;
            append(run, &all, &of_place);
        }
    }
    gwi_free(of_place.items);
    sum_depths(run, &all);
    return all;
}

static void add_uncovered(const layout *layout, const spans *depths, int need, spans *uncovered)
{
    gwi_run *run = layout->run;
    spans wanted = {0}, deep = {0};
    for (size_t i = 0; i < layout->targets.count; i++)
        if (need_in(layout, layout->targets.items[i].tag) == need)
            PUSH(run, &wanted, layout->targets.items[i]);
    for (size_t i = 0; wanted.count && i < depths->count; i++)
        if (depths->items[i].tag >= need)
            PUSH(run, &deep, depths->items[i]);
    gwi_add_outside(run, &wanted, &deep, uncovered);
    gwi_free(wanted.items);
    gwi_free(deep.items);
}

static double worth_of(const layout *layout, const spans *list)
{
    double worth = 0;
    for (size_t i = 0; i < list->count; i++)
        worth += span_area(&layout->scan, list->items[i]) * worth_in(layout, list->items[i].tag);
    return worth;
}

bool gwi_measure(planner *planner, const int_list *sets, measurement *measurement)
{
    const layout *layout = &planner->layout;
    *measurement = (struct measurement){.area = gwi_area_of(&layout->scan, &layout->targets)};
    gwi_with_existing(planner, sets->items, sets->count, &measurement->sets);
    measurement->areas = gwi_alloc(planner->run, measurement->sets.count, sizeof(double));
    if (!measurement->areas)
        return false;
    spans depths = depths_of(planner, &measurement->sets, measurement->areas);
    for (int need = 1; need <= GW_MAX_NEED; need++)
        add_uncovered(layout, &depths, need, &measurement->uncovered);
    gwi_free(depths.items);
    double whole = worth_of(layout, &layout->targets);
    measurement->covered =
        whole > 0 ? MAX(1 - worth_of(layout, &measurement->uncovered) / whole, 0) : 1;
    return planner->run->status == GW_OK;
}

void gwi_measurement_end(measurement *measurement)
{
    gwi_free(measurement->sets.items);
    gwi_free(measurement->areas);
    gwi_free(measurement->uncovered.items);
}

double gwi_covered_by(planner *planner, const int_list *sets)
{
    measurement measurement;
    if (!gwi_measure(planner, sets, &measurement))
        return 0;
    gwi_measurement_end(&measurement);
    return measurement.covered;
}
