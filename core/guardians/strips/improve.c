/*
 * Large-neighbourhood search. The board is cut into strips, with a gap of one cell between them.
 * The guardians on or beside a gap stay, and the others are lifted. The cells that are then
 * undefended lie inside the strips, and the DP solves each strip exactly. The lifted guardians are
 * one solution, so the placement stays valid and gets no worse. Random tie-breaks vary it among
 * equal ones.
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

static void load_strip(void *context, lane lane)
{
    const pass *pass = context;
    const task task = *pass->searcher->task;
    const scale scale = pass->scale;
    const strip strip = *lane.strip;
    uint64_t seed = pass->seed + ((uint64_t)strip.corner.row << 32 | (uint64_t)strip.corner.column);
    uint64_t random = random_next(&seed), range = tie_break_range(scale);
    for (int line = 0; line < strip.length; line++) {
        int cell = line * lane.bundle->circuit->width;
        for (int offset = 0; offset < strip.width; offset++, cell++) {
            spot at = strip_spot(&strip, line, offset);
            int32_t open = -(int32_t)bit_at(pass->undefended, at.row, at.column);
            random = random * UINT64_C(6364136223846793005) + 1;
            int32_t cost = lane_cost(&task, scale, at) + (int32_t)((random >> 32) * range >> 32);
            lane.bundle->guard_cost[cell][lane.index] = (cost & open) | (PROHIBITIVE & ~open);
            lane.bundle->waive_cost[cell][lane.index] = PROHIBITIVE & open;
        }
    }
}

/* The lanes' costs are rounded and carry tie-breaks, so the true weights decide what is kept. */
static void store_strip(void *context, lane lane)
{
    const pass *pass = context;
    const task *task = pass->searcher->task;
    const strip strip = *lane.strip;
    uint32_t changed[STRIP_LENGTH] = {0};
    int64_t added = 0;
    for (int line = 0; line < strip.length; line++) {
        uint32_t chosen = chosen_in_line(lane, line);
        changed[line] = chosen;
        for (int offset = 0; offset < strip.width; offset++) {
            spot at = strip_spot(&strip, line, offset);
            changed[line] ^= (uint32_t)bit_at(pass->lifted, at.row, at.column) << offset;
        }
        for (uint32_t rest = changed[line]; rest; rest &= rest - 1) {
            spot at = strip_spot(&strip, line, lowest_bit(rest));
            added += (chosen & rest & -rest ? 1 : -1) * weight_at(task, at.row, at.column);
        }
    }
    for (int line = 0; line < strip.length && cost_sign(task) * added <= 0; line++)
        flip_in_line(pass->placement, &strip, line, changed[line]);
}

void gwi_improve(searcher *searcher, gw_grid *placement, scale scale, int width, bool sideways)
{
    const task *task = searcher->task;
    pass pass = {searcher, placement, scale, .seed = random_next(&searcher->random)};
    layout layout;
    strip_list list;
    if (!gwi_random_layout(&layout, searcher, width, sideways) || !lift(&pass, &layout) ||
        !gwi_list_strips(&list, task, &layout))
        return;
    gwi_solve_strips(searcher, &list, (strip_job){load_strip, store_strip, &pass});
    /* Under GW_MOST the lanes do not track defence, and may pass over a cell that weighs little. */
    if (task->goal == GW_MOST)
        gwi_repair(task, placement);
    gwi_free(list.all);
    gwi_layout_free(&layout);
    gwi_free(pass.lifted);
    gwi_free(pass.undefended);
}
