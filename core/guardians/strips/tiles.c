/* Cuts the board into tiles, and solves those a bundle at a time on the team's threads. */
#include "guardians/strips/strips.h"

#include "base/numbers.h"

/* The search can end only between batches, which are the same for any number of threads. */
enum { BATCH_WORK = 24 * WORK_PER_EFFORT, LEAST_BATCH = 2 };

static bool holds_a_cell(const gw_grid *cells, const tile *tile)
{
    spot first = tile->corner, end = tile_spot(tile, tile->length, tile->width);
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

bool gwi_list_tiles(tile_list *list, const task *task, const layout *layout)
{
    bool sideways = layout->sideways;
    int gap = layout->gap;
    cuts across = sideways ? layout->rows : layout->columns;
    cuts along = sideways ? layout->columns : layout->rows;
    size_t most = (size_t)across.count * (size_t)along.count;
    *list = (struct tile_list){gwi_alloc(task->run, most, sizeof(tile))};
    for (int band = 0; band < along.count; band++) {
        for (int strip = 0; strip < across.count && gwi_tick(task->run, 32); strip++) {
            int line = start_of(along, band), offset = start_of(across, strip);
            tile tile = {sideways ? (spot){offset, line} : (spot){line, offset},
                         size_of(across, strip, gap), size_of(along, band, gap), sideways};
            if (!holds_a_cell(task->cells, &tile))
                continue;
            list->all[list->count++] = tile;
            list->width = MAX(list->width, tile.width);
            list->length = MAX(list->length, tile.length);
        }
    }
    assert(list->length <= TILE_LENGTH);
    return task->run->status == GW_OK;
}

typedef struct batch {
    searcher *searcher;
    const tile_list *list;
    tile_job job;
    size_t first; /* bundle */
} batch;

static void solve_bundle(void *context, int thread, size_t piece)
{
    const batch *batch = context;
    const searcher *searcher = batch->searcher;
    gwi_run *run = searcher->team.runs[thread];
    bundle *bundle = &searcher->bundles[thread];
    size_t first = (batch->first + piece) * LANES;
    const tile *tiles = batch->list->all + first;
    int count = (int)MIN(batch->list->count - first, LANES), lines = 0;
    for (int k = 0; k < count; k++)
        lines = MAX(lines, tiles[k].length);
    if (!gwi_bundle_clear(bundle, run, searcher->circuits[batch->list->width], lines))
        return;
    for (int k = 0; k < count; k++)
        batch->job.load(batch->job.context, (lane){tiles + k, bundle, k});
    if (!gwi_bundle_solve(bundle, run, uses_vectors(searcher->task->problem)))
        return;
    for (int k = 0; k < count; k++)
        batch->job.store(batch->job.context, (lane){tiles + k, bundle, k});
}

bool gwi_solve_tiles(searcher *searcher, const tile_list *list, tile_job job)
{
    gwi_run *run = searcher->task->run;
    const circuit *circuit = list->count ? gwi_circuit_of(searcher, list->width) : NULL;
    if (!circuit)
        return gwi_may_search(run);
    size_t bundles = (list->count + LANES - 1) / LANES;
    size_t each = (size_t)(gwi_line_work(circuit) * list->length);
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

int gwi_lane_guardians(lane lane, spot *spots)
{
    const uint8_t *chosen = lane.bundle->chosen;
    const tile tile = *lane.tile;
    int count = 0;
    for (int line = 0; line < tile.length; line++, chosen += lane.bundle->circuit->width) {
        uint32_t offsets = 0;
        for (int offset = 0; offset < tile.width; offset++)
            offsets |= (uint32_t)(chosen[offset] >> lane.index & 1) << offset;
        for (; offsets; offsets &= offsets - 1)
            spots[count++] = tile_spot(&tile, line, lowest_bit(offsets));
    }
    assert(count <= MOST_TILE_GUARDIANS);
    return count;
}
