/* Cuts the board into strips, and solves those a bundle at a time on the team's threads. */
#include "guardians/strips/strips.h"

#include "base/numbers.h"

/* The search can end only between batches, which are the same for any number of threads. */
enum { BATCH_WORK = 24 * WORK_PER_EFFORT, LEAST_BATCH = 2 };

static bool holds_a_cell(const gw_grid *cells, const strip *strip)
{
    spot first = strip->corner, end = strip_spot(strip, strip->length, strip->width);
    for (int i = first.column / 64; i * 64 < end.column; i++) {
        uint64_t mask = UINT64_MAX << MAX(first.column - i * 64, 0) &
                        UINT64_MAX >> MAX(i * 64 + 64 - end.column, 0);
        for (int row = first.row; row < end.row; row++)
            if (row_words(cells, row)[i] & mask)
                return true;
    }
    return false;
}

static int start_of(cuts cuts, int part)
{
    return part ? cuts.ends[part - 1] : 0;
}

static int size_of(cuts cuts, int part, int gap)
{
    return cuts.ends[part] - start_of(cuts, part) - (part + 1 < cuts.count ? gap : 0);
}

bool gwi_list_strips(strip_list *list, const task *task, const layout *layout)
{
    bool sideways = layout->sideways;
    int gap = layout->gap;
    cuts across = sideways ? layout->rows : layout->columns;
    cuts along = sideways ? layout->columns : layout->rows;
    size_t most = (size_t)across.count * (size_t)along.count;
    *list = (struct strip_list){gwi_alloc(task->run, most, sizeof(strip))};
    for (int band = 0; band < along.count; band++) {
        for (int k = 0; k < across.count && gwi_tick(task->run, 32); k++) {
            int line = start_of(along, band), offset = start_of(across, k);
            strip strip = {sideways ? (spot){offset, line} : (spot){line, offset},
                           size_of(across, k, gap), size_of(along, band, gap), sideways};
            if (!holds_a_cell(task->cells, &strip))
                continue;
            list->all[list->count++] = strip;
            list->width = MAX(list->width, strip.width);
            list->length = MAX(list->length, strip.length);
        }
    }
    assert(list->length <= STRIP_LENGTH);
    return task->run->status == GW_OK;
}

typedef struct batch {
    searcher *searcher;
    const strip_list *list;
    strip_job job;
    size_t first; /* bundle */
} batch;

static void solve_bundle(void *context, int thread, size_t piece)
{
    const batch *batch = context;
    const searcher *searcher = batch->searcher;
    gwi_run *run = searcher->team.runs[thread];
    bundle *bundle = &searcher->bundles[thread];
    size_t first = (batch->first + piece) * LANES;
    const strip *strips = batch->list->all + first;
    int count = (int)MIN(batch->list->count - first, LANES), lines = 0;
    for (int k = 0; k < count; k++)
        lines = MAX(lines, strips[k].length);
    if (!gwi_bundle_clear(bundle, run, searcher->circuits[batch->list->width], lines))
        return;
    for (int k = 0; k < count; k++)
        batch->job.load(batch->job.context, (lane){strips + k, bundle, k});
    if (!gwi_bundle_solve(bundle, run, uses_vectors(searcher->task->problem)))
        return;
    for (int k = 0; k < count; k++)
        batch->job.store(batch->job.context, (lane){strips + k, bundle, k});
}

bool gwi_solve_strips(searcher *searcher, const strip_list *list, strip_job job)
{
    const task *task = searcher->task;
    gwi_run *run = task->run;
    circuit **circuit = &searcher->circuits[list->width];
    if (list->count && !*circuit)
        *circuit = gwi_circuit_new(run, list->width, task->goal, task->clash);
    if (!*circuit)
        return gwi_may_search(run);
    size_t bundles = (list->count + LANES - 1) / LANES;
    size_t each = (size_t)(gwi_line_work(*circuit) * list->length);
    for (batch batch = {searcher, list, job, 0}; batch.first < bundles;) {
        if (!gwi_may_search(run))
            return false;
        size_t work = (size_t)MIN(run->work_limit - run->work, BATCH_WORK);
        size_t count = MIN(MAX(work / each, LEAST_BATCH), bundles - batch.first);
        if (!gwi_team_run(&searcher->team, count, solve_bundle, &batch) || run->wrap_up)
            return false;
        batch.first += count;
    }
    return true;
}
