/*
 * A priority flood climbs from the shores, lowest cell first.
 * Each cell drains into the steepest of its neighbours that came before it, so never uphill.
 *
 * The flood stops at a pit, since terrain's heights are fixed, and what drains only into the pit
 * has no river. A world with starts has heights of its own, and there the pit is filled.
 */
#include "islands/world/world.h"

/* Outflows of the cells that do not drain yet. */
enum { UNREACHED = INTO_WATER + 1, QUEUED, QUEUED_SHORE, BARRED };

typedef struct flood {
    const ground *ground;
    const gw_world *world;
    uint8_t *outflow;
    uint32_t *links;   /* the next cell in the same bucket, or 0 */
    uint32_t *buckets; /* for each height */
    uint32_t *order;   /* each cell after the one that it drains into */
    size_t count;
} flood;

static void enqueue(flood *flood, ptrdiff_t cell, uint8_t outflow)
{
    uint32_t *bucket = &flood->buckets[flood->ground->heights[cell]];
    flood->outflow[cell] = outflow;
    flood->links[cell] = *bucket;
    *bucket = (uint32_t)cell;
}

static void enqueue_shores(flood *flood)
{
    const gw_world *world = flood->world;
    const ground *ground = flood->ground;
    for (ptrdiff_t cell = 0; cell < ground->size; cell++) {
        const int16_t *at = ground->heights + cell;
        flood->outflow[cell] = *at > 0 ? UNREACHED : BARRED;
        if (*at > 0 && gwi_tick(ground->run, 1) &&
            (at[-1] | at[1] | at[-ground->stride] | at[ground->stride]) < 0)
            enqueue(flood, cell, QUEUED_SHORE);
    }
    for (int i = 0; i < world->start_count; i++) {
        ptrdiff_t cell = cell_on(ground, (spot){world->starts[i].row, world->starts[i].column});
        for (int way = 0; way < NEIGHBOURS; way++)
            flood->outflow[cell + ground->steps[way]] = BARRED;
    }
}

/* A terrace may be a hollow, which must stay low. */
static bool may_fill(const flood *flood, ptrdiff_t cell)
{
    for (int i = 0; i < flood->world->start_count; i++) {
        gw_start start = flood->world->starts[i];
        int64_t radius = terrace_radius(start);
        if (squared_distance(spot_on(flood->ground, cell), (spot){start.row, start.column}) <
            radius * radius)
            return false;
    }
    return flood->world->start_count > 0;
}

/* A score holds its way in its low bits. */
static void drain_cell(flood *flood, uint32_t cell)
{
    const ground *ground = flood->ground;
    int height = ground->heights[cell], best = 0;
    for (int way = 0; way < NEIGHBOURS; way++) {
        ptrdiff_t next = cell + ground->steps[way];
        int fall = height - ground->heights[next];
        int score = (fall + 1) * (way < SIDES ? DIAGONAL_STEP : SIDE_STEP) * NEIGHBOURS + way;
        best = MAX(best, score * (flood->outflow[next] <= INTO_WATER));
        if (flood->outflow[next] != UNREACHED || (fall > 0 && !may_fill(flood, next)))
            continue;
        if (fall > 0)
            set_height(ground, spot_on(ground, next), MIN(height + 1, INT16_MAX));
        enqueue(flood, next, QUEUED);
    }
    flood->outflow[cell] =
        (uint8_t)(flood->outflow[cell] == QUEUED ? best % NEIGHBOURS : INTO_WATER);
    flood->order[flood->count++] = cell;
}

static void sum_flows(const flood *flood, uint32_t *flows)
{
    const ground *ground = flood->ground;
    for (size_t i = 0; i < flood->count && gwi_tick(ground->run, 1); i++)
        flows[flood->order[i]] = 1;
    for (size_t i = flood->count; i-- && gwi_tick(ground->run, 2);) {
        uint32_t cell = flood->order[i];
        if (flood->outflow[cell] != INTO_WATER)
            flows[cell + ground->steps[flood->outflow[cell]]] += flows[cell];
    }
}

/* The links are spent by the time that the flows take their place. */
bool gwi_drain(const ground *ground, const gw_world *world, drainage *drainage)
{
    gwi_run *run = ground->run;
    flood flood = {ground, world};
    flood.outflow = drainage->outflow = gwi_alloc(run, (size_t)ground->size, 1);
    flood.links = drainage->flows = gwi_alloc(run, (size_t)ground->size, sizeof(uint32_t));
    flood.buckets = gwi_alloc_zeroed(run, HEIGHT_COUNT, sizeof(uint32_t));
    flood.order = gwi_alloc(run, (size_t)ground->land_cells, sizeof(uint32_t));
    if (!flood.outflow || !flood.links || !flood.buckets || !flood.order)
        return false;
    enqueue_shores(&flood);
    for (uint32_t *bucket = flood.buckets; bucket < flood.buckets + HEIGHT_COUNT; bucket++) {
        while (*bucket && gwi_tick(run, 12)) {
            uint32_t cell = *bucket;
            *bucket = flood.links[cell];
            drain_cell(&flood, cell);
        }
    }
    sum_flows(&flood, drainage->flows);
    gwi_free(flood.buckets);
    gwi_free(flood.order);
    return run->status == GW_OK;
}
