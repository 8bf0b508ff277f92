/*
 * Few samples ever decide a cover. So a sample becomes a row only when a choice has missed it, and
 * of those missed in one neighbourhood, only the one that the fewest sets reach.
 */
#include "coverage/tally.h"

enum {
    NEIGHBOURHOOD = 10, /* its side, in steps */
    TRIES = 6           /* samples of a neighbourhood whose rows are compared */
};

typedef struct attempt {
    int sample, neighbourhood;
    row row;
} attempt;

struct lazy_rows {
    tally tally;
    cells neighbourhoods;
    int *drawn; /* TRIES for each neighbourhood: 1 + a sample, or 0 between rounds */
    LIST_OF(attempt) attempts;
    int tries; /* fewer on ground, where a row costs far more */
    size_t unreachable;
    bool knows_reachable;
    uint64_t random;
};

void gwi_lazy_rows_free(lazy_rows *lazy)
{
    gwi_tally_end(&lazy->tally);
    gwi_free(lazy->drawn);
    gwi_free(lazy->attempts.items);
    gwi_free(lazy);
}

lazy_rows *gwi_lazy_rows(planner *planner)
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
    lazy->tries = is_costly ? 2 : TRIES;
    lazy->neighbourhoods = gwi_cells_over(all, side, cloud->count / 4);
    lazy->drawn =
        gwi_alloc_zeroed(planner->run, cell_count(&lazy->neighbourhoods), TRIES * sizeof(int));
    lazy->random = planner->options->seed;
    return lazy->drawn ? lazy : NULL;
}

/* Draws up to TRIES missed samples from each neighbourhood, corners and walls first. A coin decides
 * between equals. */
static void draw_attempts(lazy_rows *lazy)
{
    const tally *tally = &lazy->tally;
    gwi_run *run = tally->planner->run;
    int_list touched = {0};
    for (size_t i = 0; i < tally->missed.count && gwi_tick(run, 3); i++) {
        const sample *missed = &tally->samples[tally->missed.items[i]];

        int neighbourhood = cell_at(&lazy->neighbourhoods, missed->at);
        int *drawn = lazy->drawn + (size_t)neighbourhood * TRIES;
        if (!drawn[0])
            PUSH(run, &touched, neighbourhood);
        else
            drawn += random_between(&lazy->random, 0, lazy->tries - 1);
        if (!*drawn ||
            missed->rank < tally->samples[*drawn - 1].rank + random_next(&lazy->random) % 2)
            *drawn = tally->missed.items[i] + 1;
    }
    lazy->attempts.count = 0;
    for (size_t i = 0; i < touched.count * TRIES; i++) {
        int *drawn = lazy->drawn + (size_t)touched.items[i / TRIES] * TRIES + i % TRIES;
        if (*drawn)
            PUSH(run, &lazy->attempts, (attempt){*drawn - 1, touched.items[i / TRIES]});
        *drawn = 0;
    }
    gwi_free(touched.items);
}

typedef struct attempt_batch {
    const tally *tally;
    attempt *attempts;
} attempt_batch;

static void find_row(void *context, probe *probe, size_t i)
{
    const attempt_batch *batch = context;
    const sample *sample = &batch->tally->samples[batch->attempts[i].sample];
    batch->attempts[i].row = gwi_row_at(batch->tally->planner, probe, sample->at, sample->need);
}

/* Adds the shortest row of a neighbourhood's attempts, if any can be met. */
static bool add_hardest(lazy_rows *lazy, sets *sets, const attempt *attempts, size_t count,
                        int64_t worth)
{
    const attempt *hardest = NULL;
    for (const attempt *next = attempts; next < attempts + count; next++) {
        if (!next->row.reachable || next->row.need <= 0) {
            lazy->tally.counts[next->sample].is_settled = true;
            lazy->unreachable += !next->row.reachable;
        } else if (!hardest || next->row.members.count < hardest->row.members.count) {
            hardest = next;
        }
    }
    if (hardest) {
        lazy->tally.counts[hardest->sample].is_settled = true;
        gwi_sets_add_row(sets, hardest->row.members.items, (int)hardest->row.members.count,
                         hardest->row.need, worth);
    }
    for (size_t i = 0; i < count; i++)
        gwi_free(attempts[i].row.members.items);
    return hardest != NULL;
}

static size_t end_of_neighbourhood(const lazy_rows *lazy, size_t i)
{
    const attempt *attempts = lazy->attempts.items;
    size_t end = i;
    while (end < lazy->attempts.count && attempts[end].neighbourhood == attempts[i].neighbourhood)
        end++;
    return end;
}

/* Rows are found a batch at a time, so that few of those that are not kept exist at once. */
static size_t add_round(lazy_rows *lazy, sets *sets, int64_t worth)
{
    enum { BATCH = 256 };
    size_t added = 0;
    draw_attempts(lazy);
    for (size_t first = 0; first < lazy->attempts.count;) {
        size_t end = end_of_neighbourhood(lazy, MIN(first + BATCH, lazy->attempts.count - 1));
        attempt_batch batch = {&lazy->tally, lazy->attempts.items + first};
        if (!gwi_for_each(&lazy->tally.planner->reach, end - first, find_row, &batch))
            return 0;
        for (size_t next; first < end; first = next) {
            next = end_of_neighbourhood(lazy, first);
            added += add_hardest(lazy, sets, lazy->attempts.items + first, next - first, worth);
        }
    }
    return added;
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

size_t gwi_add_missed_rows(lazy_rows *lazy, sets *sets, const int *chosen, int count, int64_t worth)
{
    planner *planner = lazy->tally.planner;
    size_t added = 0;
    while (!added && gwi_tally_choice(&lazy->tally, chosen, (size_t)count) &&
           lazy->tally.missed.count) {
        added = add_round(lazy, sets, worth);
        if (!lazy->knows_reachable && lazy->unreachable > 4 * planner->places.cloud.count)
            drop_unreachable(lazy);
    }
    return added;
}

double gwi_reachable_share(const lazy_rows *lazy)
{
    return 1 - (double)lazy->unreachable / (double)MAX(lazy->tally.audience.cloud.count, 1);
}

bool gwi_centre_cover(lazy_rows *lazy, int_list *sets)
{
    return gwi_centre_devices(&lazy->tally, sets);
}
