/*
 * Large-neighbourhood search. The board is cut into tiles, with a gap of one cell between them. The
 * guardians on or beside a gap stay, and the others are lifted. The cells that are then undefended
 * lie inside the tiles, and the DP solves each tile exactly. The lifted guardians are one solution,
 * so the placement stays valid and gets no worse. Random tie-breaks vary it among equal ones.
 */
#include "guardians/strips/strips.h"

#include "base/numbers.h"

#include <string.h>

typedef struct pass {
    const searcher *searcher;
    gw_grid *placement;
    scale scale;
    gw_grid *lifted, *undefended;
    uint64_t seed;
} pass;

static void mark_gaps(gw_grid *gaps, const gw_grid *cells, cuts rows, cuts columns)
{
    for (int k = 0; k + 1 < columns.count; k++)
        set_bit(gaps, 0, columns.ends[k] - 1);
    size_t row_bytes = (size_t)gaps->stride * sizeof(uint64_t);
    for (int row = 1; row < gaps->height; row++)
        memcpy(row_words(gaps, row), gaps->words, row_bytes);
    for (int k = 0; k + 1 < rows.count; k++)
        memset(row_words(gaps, rows.ends[k] - 1), 0xff, row_bytes);
    for (ptrdiff_t i = 0; i < word_count(gaps); i++)
        gaps->words[i] &= cells->words[i];
}

static uint64_t reached(const task *task, const gw_grid *from, ptrdiff_t i)
{
    return from->words[i] | attacked(from, i, task->clash);
}

static bool lift(pass *pass, const layout *layout)
{
    const task *task = pass->searcher->task;
    gw_grid *kept = pass->lifted = gwi_grid_like(task->run, task->cells);
    gw_grid *gaps = pass->undefended = gwi_grid_like(task->run, task->cells);
    if (!gaps)
        return false;
    mark_gaps(gaps, task->cells, layout->rows, layout->columns);
    for (ptrdiff_t i = 0; i < word_count(kept); i++)
        kept->words[i] = pass->placement->words[i] & reached(task, gaps, i);
    for (ptrdiff_t i = 0; i < word_count(kept); i++)
        pass->undefended->words[i] = task->cells->words[i] & ~reached(task, kept, i);
    for (ptrdiff_t i = 0; i < word_count(kept); i++)
        pass->lifted->words[i] = pass->placement->words[i] & ~kept->words[i];
    return gwi_tick(task->run, (size_t)word_count(kept) * 2);
}

/* Random costs stay far below a weight of 1, or below a typical weight if 1 rounds to nothing. */
static uint64_t tie_break_range(scale scale)
{
    return (uint64_t)MAX((LANE_UNIT >> scale.unit_bits) / 64, scale.typical / 16384);
}

static void load_tile(void *context, lane lane)
{
    const pass *pass = context;
    const task task = *pass->searcher->task;
    const scale scale = pass->scale;
    const tile tile = *lane.tile;
    uint64_t seed = pass->seed + ((uint64_t)tile.corner.row << 32 | (uint64_t)tile.corner.column);
    uint64_t random = random_next(&seed), range = tie_break_range(scale);
    for (int line = 0; line < tile.length; line++) {
        int cell = line * lane.bundle->circuit->width;
        for (int offset = 0; offset < tile.width; offset++, cell++) {
            spot at = tile_spot(&tile, line, offset);
            int32_t open = -(int32_t)bit_at(pass->undefended, at.row, at.column);
            random = random * UINT64_C(6364136223846793005) + 1;
            int32_t cost = lane_cost(&task, scale, at) + (int32_t)((random >> 32) * range >> 32);
            lane.bundle->guard_cost[cell][lane.index] = (cost & open) | (PROHIBITIVE & ~open);
            lane.bundle->waive_cost[cell][lane.index] = PROHIBITIVE & open;
        }
    }
}

static int list_lifted(const pass *pass, const tile *tile, spot *spots)
{
    int count = 0;
    for (int line = 0; line < tile->length; line++) {
        for (int offset = 0; offset < tile->width; offset++) {
            spot at = spots[count] = tile_spot(tile, line, offset);
            count += bit_at(pass->lifted, at.row, at.column);
        }
    }
    return count;
}

static int64_t cost_at(const task *task, const spot *spots, int count)
{
    int64_t weight = 0;
    for (int k = 0; k < count; k++)
        weight += weight_at(task, spots[k].row, spots[k].column);
    return cost_sign(task) * weight;
}

/* The lanes' costs are rounded and carry tie-breaks, so the true weights decide what is kept. */
static void store_tile(void *context, lane lane)
{
    const pass *pass = context;
    const task *task = pass->searcher->task;
    spot old[MOST_TILE_GUARDIANS + 1], new[MOST_TILE_GUARDIANS];
    old[0] = new[0] = (spot){0, 0}; /* gcc cannot tell that an empty list is never read */
    int old_count = list_lifted(pass, lane.tile, old), new_count = gwi_lane_guardians(lane, new);
    if (cost_at(task, new, new_count) > cost_at(task, old, old_count))
        return;
    for (int k = 0; k < old_count; k++)
        flip_shared_bit(pass->placement, old[k]);
    for (int k = 0; k < new_count; k++)
        flip_shared_bit(pass->placement, new[k]);
}

void gwi_improve(searcher *searcher, gw_grid *placement, scale scale, int width, bool sideways)
{
    const task *task = searcher->task;
    pass pass = {searcher, placement, scale, .seed = random_next(&searcher->random)};
    layout layout;
    tile_list list;
    if (!gwi_random_layout(&layout, searcher, width, sideways) || !lift(&pass, &layout) ||
        !gwi_list_tiles(&list, task, &layout))
        return;
    gwi_solve_tiles(searcher, &list, (tile_job){load_tile, store_tile, &pass});
    /* Under GW_MOST the lanes do not track defence, and may pass over a cell that weighs little. */
    if (task->goal == GW_MOST)
        gwi_repair(task, placement);
    gwi_free(list.all);
    gwi_layout_free(&layout);
    gwi_free(pass.lifted);
    gwi_free(pass.undefended);
}
