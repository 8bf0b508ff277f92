/*
 * Few samples ever decide a cover. So a sample becomes a row only when a choice has missed it, and
 * of those missed in one neighbourhood, only the one that the fewest sets reach.
 */
#include "coverage/tally.h"

#define NEIGHBOURHOOD 10.0 /* its side, in steps */

enum { TRIES = 6 }; /* samples of a neighbourhood whose rows are compared */

/* The work of one round in one neighbourhood. */
typedef struct attempt {
    int neighbourhood;
    int sample; /* the hardest, or -1 if none needs a row */
    row row;
    int unreachable;
} attempt;

struct lazy_rows {
    tally tally;
    double tolerance;
    cells neighbourhoods;
    int *drawn; /* TRIES for each neighbourhood: 1 + a sample, or 0 between rounds */
    LIST_OF(attempt) attempts;
    int_list rowed; /* the samples that have become rows */
    int tries;      /* fewer for signals and on ground, where a row costs far more */
    size_t unreachable;
    bool knows_reachable;
    uint64_t random;
};

void gwi_lazy_rows_free(lazy_rows *lazy)
{
    gwi_tally_end(&lazy->tally);
    gwi_free(lazy->drawn);
    gwi_free(lazy->attempts.items);
    gwi_free(lazy->rowed.items);
    gwi_free(lazy);
}

lazy_rows *gwi_lazy_rows(planner *planner, double tolerance)
{
    lazy_rows *lazy = gwi_alloc_zeroed(planner->run, 1, sizeof *lazy);
    if (!lazy || !gwi_tally_begin(&lazy->tally, planner))
        return NULL;
    const cloud *cloud = &lazy->tally.audience.cloud;
    box all = empty_box();
    for (size_t i = 0; i < cloud->count; i++)
        all = box_with(all, cloud->points[i]);
    bool is_costly = planner->layout.plan->ground;
    double side = MAX(NEIGHBOURHOOD * planner->layout.step,
                      is_costly ? gwi_shortest_range(planner->options) / 4 : 0);
    lazy->tolerance = tolerance;
    lazy->tries = is_costly ? 2 : planner->options->model == GW_BY_SIGNAL ? TRIES / 2 : TRIES;
    lazy->neighbourhoods = gwi_cells_over(all, side, cloud->count / 4);
    lazy->drawn =
        gwi_alloc_zeroed(planner->run, cell_count(&lazy->neighbourhoods), TRIES * sizeof(int));
    lazy->random = planner->options->seed;
    return lazy->drawn ? lazy : NULL;
}

/* Draws up to TRIES missed samples from each neighbourhood: corners and walls first, else by lot.
 */
static void draw_samples(lazy_rows *lazy)
{
    const tally *tally = &lazy->tally;
    gwi_run *run = tally->planner->run;
    lazy->attempts.count = 0;
    for (size_t i = 0; i < tally->missed.count && gwi_tick(run, 3); i++) {
        const sample *missed = &tally->samples[tally->missed.items[i]];
        int neighbourhood = cell_at(&lazy->neighbourhoods, missed->at);
        int *drawn = lazy->drawn + (size_t)neighbourhood * TRIES;
        if (!drawn[0])
            PUSH(run, &lazy->attempts, (attempt){neighbourhood, -1});
        else
            drawn += random_between(&lazy->random, 0, lazy->tries - 1);
        if (!*drawn ||
            missed->rank < tally->samples[*drawn - 1].rank + random_next(&lazy->random) % 2)
            *drawn = tally->missed.items[i] + 1;
    }
}

static void try_sample(const tally *tally, probe *probe, attempt *attempt, int index)
{
    const sample *sample = &tally->samples[index];
    row row = gwi_row_at(tally->planner, probe, sample->at, sample->need);
    if (!row.reachable || row.need <= 0) {
        tally->counts[index].is_settled = true;
        attempt->unreachable += !row.reachable;
    } else if (attempt->sample < 0 || row.members.count < attempt->row.members.count) {
        gwi_free(attempt->row.members.items);
        attempt->sample = index;
        attempt->row = row;
        return;
    }
    gwi_free(row.members.items);
}

typedef struct attempt_batch {
    const lazy_rows *lazy;
    attempt *attempts;
} attempt_batch;

/* Finds the shortest row of the samples drawn in a neighbourhood, if any can be met. */
static void find_hardest(void *context, probe *probe, size_t i)
{
    const attempt_batch *batch = context;
    const tally *tally = &batch->lazy->tally;
    attempt *attempt = batch->attempts + i;
    int *drawn = batch->lazy->drawn + (size_t)attempt->neighbourhood * TRIES;
    for (int *next = drawn; next < drawn + TRIES; *next++ = 0)
        if (*next)
            try_sample(tally, probe, attempt, *next - 1);
    if (attempt->sample < 0)
        return;
    const sample *hardest = &tally->samples[attempt->sample];
    tally->counts[attempt->sample].is_settled = true;
    gwi_widen_row(tally->planner, probe, hardest->at, batch->lazy->tolerance, hardest->need,
                  &attempt->row);
}

/* Returns whether it added a row that the choice misses. */
static bool add_attempt(lazy_rows *lazy, sets *sets, const attempt *attempt, int64_t worth)
{
    const row *row = &attempt->row;
    lazy->unreachable += (size_t)attempt->unreachable;
    if (row->need > 0) {
        PUSH(sets->run, &lazy->rowed, attempt->sample);
        gwi_sets_add_row(sets, row->members.items, (int)row->members.count, row->need, worth);
    }
    bool is_missed = !gwi_tally_meets(&lazy->tally, row);
    gwi_free(row->members.items);
    return is_missed;
}

/* Rows are found a batch at a time, so that few exist as plain lists at once. */
static bool add_round(lazy_rows *lazy, sets *sets, int64_t worth)
{
    enum { BATCH = 128 };
    bool is_missed = false;
    draw_samples(lazy);
    for (size_t first = 0; first < lazy->attempts.count; first += BATCH) {
        size_t count = MIN(BATCH, lazy->attempts.count - first);
        attempt_batch batch = {lazy, lazy->attempts.items + first};
        if (!gwi_for_each(&lazy->tally.planner->reach, count, find_hardest, &batch))
            return false;
        for (size_t i = 0; i < count; i++)
            is_missed |= add_attempt(lazy, sets, batch.attempts + i, worth);
    }
    return is_missed;
}

typedef struct survey {
    const tally *tally;
    atomic_bool *reached;
} survey;

static void mark_reached(void *context, probe *probe, size_t i)
{
    const survey *survey = context;
    const planner *planner = survey->tally->planner;
    const fan *fan = &planner->fans[i];
    beam beam = {fan->at, planner->ranges[fan->type], planner->free_ranges[fan->type], .fov = 360};
    probe->reach->model->find(probe, &beam, &survey->tally->audience);
    for (size_t j = 0; j < probe->hits.count; j++)
        atomic_store_explicit(&survey->reached[probe->hits.items[j].index], true,
                              memory_order_relaxed);
}

/* Where much floor is out of reach, asking each place costs less than asking each sample. */
static void drop_unreachable(lazy_rows *lazy)
{
    tally *tally = &lazy->tally;
    planner *planner = tally->planner;
    size_t count = tally->audience.cloud.count;
    survey survey = {tally, gwi_alloc_zeroed(planner->run, count, sizeof(atomic_bool))};
    lazy->knows_reachable = true;
    if (!survey.reached ||
        !gwi_for_each(&planner->reach, planner->places.cloud.count, mark_reached, &survey))
        return;
    for (size_t i = 0; i < count; i++)
        if (!survey.reached[i] && !tally->counts[i].is_settled) {
            tally->counts[i].is_settled = true;
            lazy->unreachable++;
        }
    gwi_free((void *)survey.reached);
}

bool gwi_add_missed_rows(lazy_rows *lazy, sets *sets, const int *chosen, int count, int64_t worth)
{
    planner *planner = lazy->tally.planner;
    bool is_missed = false;
    while (!is_missed && gwi_tally_choice(&lazy->tally, chosen, (size_t)count) &&
           lazy->tally.missed.count) {
        is_missed = add_round(lazy, sets, worth);
        if (!lazy->knows_reachable && lazy->unreachable > 4 * planner->places.cloud.count)
            drop_unreachable(lazy);
    }
    return is_missed;
}

double gwi_reachable_share(const lazy_rows *lazy)
{
    return 1 - (double)lazy->unreachable / (double)MAX(lazy->tally.audience.cloud.count, 1);
}

/* The members of the rows whose own samples the tallied choice misses. */
static int_list sets_near_slivers(const lazy_rows *lazy)
{
    const tally *tally = &lazy->tally;
    planner *planner = tally->planner;
    int_list near = {0};
    for (size_t i = 0; i < lazy->rowed.count && gwi_tick(planner->run, 1); i++) {
        const sample *sample = &tally->samples[lazy->rowed.items[i]];
        if (tally->counts[lazy->rowed.items[i]].places >= sample->need)
            continue;
        row row = gwi_row_at(planner, planner->reach.probes[0], sample->at, sample->need);
        gwi_widen_row(planner, planner->reach.probes[0], sample->at, lazy->tolerance, sample->need,
                      &row);
        for (size_t j = 0; j < row.members.count; j++)
            PUSH(planner->run, &near, row.members.items[j]);
        gwi_free(row.members.items);
    }
    return near;
}

void gwi_centre_cover(lazy_rows *lazy, int_list *sets)
{
    if (lazy->tally.planner->layout.plan->ground ||
        !gwi_tally_choice(&lazy->tally, sets->items, sets->count))
        return;
    int_list held = sets_near_slivers(lazy);
    gwi_centre_devices(&lazy->tally, sets, &held);
    gwi_free(held.items);
}
