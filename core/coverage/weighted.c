#include "coverage/weighted.h"

#define PILOT_SAMPLES 200.0
#define FEWEST_SAMPLES 1500.0
#define MOST_ENTRIES_OF_ROWS 16e6
#define WORK_PER_ENTRY 6.0 /* what the search spends on an entry before it has a good answer */

enum { BATCH = 1024 };

/* The worth of the whole floor. A row of worth 1 weighs less than any of these. */
#define WHOLE_WORTH 1e12

typedef struct batch {
    const planner *planner;
    const sample *samples;
    row rows[BATCH];
} batch;

static void find_row(void *context, probe *probe, size_t i)
{
    batch *batch = context;
    batch->rows[i] =
        gwi_row_at(batch->planner, probe, batch->samples[i].at, batch->samples[i].need);
}

static void add_row(weighted_rows *rows, row row, float share)
{
    int64_t worth = (int64_t)(share * WHOLE_WORTH) + 1;
    rows->total += worth;
    if (row.need <= 0) {
        rows->given += worth;
    } else if (row.reachable) {
        rows->reachable += worth;
        gwi_sets_add_row(&rows->sets, row.members.items, (int)row.members.count, row.need, worth);
    }
    gwi_free(row.members.items);
}

static bool make_rows(planner *planner, double count, bool may_give_up, weighted_rows *rows)
{
    sample_list samples = gwi_weighted_samples(&planner->layout, count);
    batch *batch = gwi_alloc(planner->run, 1, sizeof *batch);
    *rows = (weighted_rows){0};
    if (!batch || !gwi_begin_sets(planner, &rows->sets))
        return false;
    size_t first = 0;
    for (; first < samples.count && (!may_give_up || gwi_may_search(planner->run));
         first += BATCH) {
        size_t size = MIN(samples.count - first, BATCH);
        batch->planner = planner;
        batch->samples = samples.items + first;
        if (!gwi_for_each(&planner->reach, size, find_row, batch))
            return false;
        for (size_t i = 0; i < size; i++)
            add_row(rows, batch->rows[i], batch->samples[i].worth);
    }
    gwi_free(batch);
    gwi_free(samples.items);
    return first >= samples.count && planner->run->status == GW_OK;
}

static double fine_count(const layout *layout)
{
    double area = gwi_area_of(&layout->scan, &layout->targets);
    return MAX(area / (layout->step * layout->step), layout->plan->ground ? 0 : 10000);
}

/* A few rows made first show what each will cost. */
bool gwi_weigh_floor(planner *planner, int64_t effort, bool may_give_up, weighted_rows *rows)
{
    int64_t before = planner->run->work;
    if (!make_rows(planner, PILOT_SAMPLES, may_give_up, rows))
        return false;
    double entries = rows->sets.interval_count + 1.0;
    double work = (double)(planner->run->work - before) + WORK_PER_ENTRY * entries;
    gwi_sets_end(&rows->sets);
    double most =
        MIN(fine_count(&planner->layout), PILOT_SAMPLES * (MOST_ENTRIES_OF_ROWS / entries));
    double affordable = PILOT_SAMPLES * (double)(effort * WORK_PER_EFFORT) / work;
    if (!make_rows(planner, MAX(MIN(most, affordable), FEWEST_SAMPLES), may_give_up, rows))
        return false;
    rows->is_finest = 2 * affordable >= most;
    return true;
}
