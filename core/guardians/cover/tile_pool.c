/*
 * Tiles, and passes over them. A pass has four phases, by the parity of a tile's row and column.
 * The rings of one phase do not overlap, so its tiles may be visited in any order, or all at once.
 */
#include "guardians/cover/tile.h"

#include <string.h>

/* A search needs the windows of most targets but of few sites, so the sites' cache is smaller. */
enum { MAIN_CACHE = 1 << 21, SITES_CACHE = 1 << 19, SPARE_SCRATCH = 1 << 17 };

/* A batch is tiles that run at once. Its size is a multiple of 4, to suit 2 or 4 threads. */
enum { BATCH_WORK = 160 * WORK_PER_EFFORT, SMALLEST_BATCH = 4, LARGEST_BATCH = 64 };

static spot ring_width(const task *task)
{
    spot extent = farthest_extent(task);
    return (spot){round_up_to_block(extent.row), round_up_to_block(extent.column)};
}

/* A board only a little longer than a tile is not cut. */
static int fitted_side(int wanted, int ring, int length)
{
    int side = round_up_to_block(MAX(wanted, 2 * ring));
    return length <= side + side / 2 ? round_up_to_block(length) : side;
}

static spot side_of(const task *task, int wanted)
{
    spot ring = ring_width(task);
    return (spot){fitted_side(wanted, ring.row, task->cells->height),
                  fitted_side(wanted, ring.column, task->cells->width)};
}

/* The windows of the ring's cells reach as far again. */
static frame frame_at(const task *task, spot corner, spot side)
{
    spot ring = ring_width(task);
    box core = {corner.row, corner.column, corner.row + side.row, corner.column + side.column};
    return gwi_frame_around(core, (spot){2 * ring.row, 2 * ring.column});
}

static size_t scratch_size(const frame *frame, size_t scratch)
{
    return frame_cells(frame) * scratch + SPARE_SCRATCH;
}

static int tiles_along(int side, int length)
{
    return side >= length ? 1 : length / side + 2;
}

/* No more threads can be busy than a phase has tiles. */
static int threads_for(const task *task, spot side)
{
    int in_phase = (tiles_along(side.row, task->cells->height) + 1) / 2 *
                   ((tiles_along(side.column, task->cells->width) + 1) / 2);
    return MIN(MIN(task->problem->threads.count, MOST_THREADS), in_phase);
}

/* Enough for the windows of all cells of a ring, if that is below the limit. */
static size_t cache_size(const task *task, spot side, rule rule, size_t limit)
{
    spot ring = ring_width(task);
    size_t cells = (size_t)MIN(side.row + 2 * ring.row, task->cells->height) *
                   (size_t)MIN(side.column + 2 * ring.column, task->cells->width);
    return MIN(limit,
               (cells + 1) * (size_t)(gwi_most_pieces(gwi_extent_of(rule, task->cells)) + 1));
}

double gwi_pool_bytes(const task *task, int side, size_t scratch)
{
    spot sides = side_of(task, side);
    frame frame = frame_at(task, (spot){0, 0}, sides);
    size_t cells = frame_cells(&frame), bytes = scratch_size(&frame, scratch) + cells;
    const rule rules[] = {task->goal == GW_MOST ? task->clash : task->defence, task->defence,
                          task->clash};
    for (int i = 0; i < (task->goal == GW_MOST ? 1 : 3); i++) {
        bytes += (size_t)gwi_reach_bytes(rules[i], task->cells);
        if (rules[i].walls != GW_IGNORE)
            bytes +=
                cells * sizeof(uint32_t) +
                cache_size(task, sides, rules[i], i ? SITES_CACHE : MAIN_CACHE) * sizeof(piece);
    }
    return (double)bytes * threads_for(task, sides);
}

static void begin_reach(tile *tile, spot side, reach *reach, rule rule, const mask *among,
                        size_t limit)
{
    if (gwi_reach_begin(reach, tile->run, rule, tile->cover->cells, &tile->frame))
        gwi_reach_cache(reach, among, cache_size(tile->cover->task, side, rule, limit));
}

static tile *new_tile(const tile_pool *pool, gwi_run *run, size_t scratch)
{
    cover *cover = pool->cover;
    const task *task = cover->task;
    tile *made = gwi_alloc_zeroed(run, 1, sizeof *made);
    if (!made)
        return NULL;
    *made = (tile){cover, run, frame_at(task, (spot){0, 0}, pool->side)};
    made->scratch_size = scratch_size(&made->frame, scratch);
    made->scratch = gwi_alloc(run, made->scratch_size, 1);
    made->sites = gwi_set_new(run, &made->frame);
    made->targets = gwi_set_new(run, &made->frame);
    if (cover->defends) {
        begin_reach(made, pool->side, &made->of_target, task->defence, made->sites, MAIN_CACHE);
        begin_reach(made, pool->side, &made->of_site, task->defence, made->targets, SITES_CACHE);
    }
    if (cover->clashes)
        begin_reach(made, pool->side, &made->of_rival, task->clash, made->sites,
                    cover->defends ? SITES_CACHE : MAIN_CACHE);
    /* The work must not depend on the number of threads. */
    run->work = 0;
    return run->status == GW_OK ? made : NULL;
}

bool gwi_pool_begin(tile_pool *pool, cover *cover, int side, size_t scratch)
{
    *pool = (struct tile_pool){cover, side_of(cover->task, side)};
    for (; pool->threads < threads_for(cover->task, pool->side); pool->threads++) {
        pool->tiles[pool->threads] = new_tile(pool, cover->team->runs[pool->threads], scratch);
        if (!pool->tiles[pool->threads])
            return gwi_fail(cover->run, GW_NO_MEMORY);
    }
    return true;
}

void gwi_pool_end(tile_pool *pool)
{
    while (pool->threads) {
        tile *tile = pool->tiles[--pool->threads];
        gwi_reach_end(&tile->of_site);
        gwi_reach_end(&tile->of_target);
        gwi_reach_end(&tile->of_rival);
        gwi_free(tile->scratch);
        gwi_free(tile->sites);
        gwi_free(tile->targets);
        gwi_free(tile);
    }
}

typedef struct batch {
    const tile_pool *pool;
    tile_visit *visit;
    void *context;
    int64_t work, spare_budget;
    uint64_t seed;
    size_t count;
    spot corners[LARGEST_BATCH];
} batch;

static box on_board(const cover *cover, box box)
{
    return (struct box){MAX(box.top, 0), MAX(box.left, 0),
                        MIN(box.bottom, round_up_to_block(cover->cells->height)),
                        MIN(box.right, round_up_to_block(cover->cells->width))};
}

static box core_at(const tile_pool *pool, spot corner)
{
    return on_board(pool->cover, (box){corner.row, corner.column, corner.row + pool->side.row,
                                       corner.column + pool->side.column});
}

static box ring_at(const tile_pool *pool, spot corner)
{
    spot ring = ring_width(pool->cover->task);
    box core = core_at(pool, corner);
    return on_board(pool->cover, (box){core.top - ring.row, core.left - ring.column,
                                       core.bottom + ring.row, core.right + ring.column});
}

static void load_set(tile *tile, mask *local, const mask *whole)
{
    memset(local, 0, frame_blocks(&tile->frame) * sizeof(mask));
    gwi_copy_blocks(&tile->frame, local, &tile->cover->frame, whole, sizeof(mask), tile->ring);
}

static void visit_one(void *context, int thread, size_t piece)
{
    const batch *batch = context;
    tile *tile = batch->pool->tiles[thread];
    cover *cover = tile->cover;
    tile->core = core_at(batch->pool, batch->corners[piece]);
    tile->frame = frame_at(cover->task, batch->corners[piece], batch->pool->side);
    tile->ring = ring_at(batch->pool, batch->corners[piece]);
    tile->spare_budget = piece == batch->seed % batch->count ? batch->spare_budget : 0;
    tile->random = batch->seed + piece * UINT64_C(0xd1b54a32d192ed03);
    tile->work_limit = tile->run->work + batch->work;
    tile->scratch_used = 0;
    load_set(tile, tile->sites, cover->sites);
    load_set(tile, tile->targets, cover->targets);
    if (!is_one_tile(batch->pool)) {
        gwi_reach_forget(&tile->of_site);
        gwi_reach_forget(&tile->of_target);
        gwi_reach_forget(&tile->of_rival);
    }
    batch->visit(tile, batch->context);
}

static bool run_batch(batch *batch)
{
    cover *cover = batch->pool->cover;
    batch->work = MIN(batch->work, cover->run->work_limit - cover->run->work);
    batch->spare_budget = spare_budget(cover);
    batch->seed = random_next(&cover->random);
    gwi_team_run(cover->team, batch->count, visit_one, batch);
    for (size_t i = 0; i < batch->count; i++) {
        box ring = ring_at(batch->pool, batch->corners[i]);
        /* A guardian that left the edge of a core may have freed a site outside it. */
        if (cover->goal->refill)
            cover->goal->refill(cover, ring);
        gwi_publish(cover, ring);
    }
    batch->count = 0;
    return gwi_may_search(cover->run);
}

static int random_offset(cover *cover, int side, int length)
{
    return side >= length ? 0
                          : -BLOCK_SIDE * random_between(&cover->random, 0, side / BLOCK_SIDE - 1);
}

void gwi_visit_tiles(tile_pool *pool, int64_t work, tile_visit *visit, void *context)
{
    cover *cover = pool->cover;
    spot side = pool->side, size = {cover->cells->height, cover->cells->width}, offset;
    offset.row = random_offset(cover, side.row, size.row);
    offset.column = random_offset(cover, side.column, size.column);
    int64_t allowed = MIN(BATCH_WORK, cover->run->work_limit - cover->run->work);
    size_t full = (size_t)(clamp(allowed / work, SMALLEST_BATCH, LARGEST_BATCH) & -SMALLEST_BATCH);
    batch batch = {pool, visit, context, work};
    for (int phase = 0; phase < 4 && gwi_may_search(cover->run); phase++) {
        spot at = {offset.row + phase / 2 * side.row, 0};
        for (; at.row < size.row; at.row += 2 * side.row) {
            for (at.column = offset.column + phase % 2 * side.column; at.column < size.column;
                 at.column += 2 * side.column) {
                batch.corners[batch.count++] = at;
                if (batch.count == full && !run_batch(&batch))
                    return;
            }
        }
        if (batch.count)
            run_batch(&batch);
    }
}
