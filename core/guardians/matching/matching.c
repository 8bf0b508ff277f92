/* Runs the stages from cheapest to dearest, and stops at the first that settles the board. */
#include "guardians/matching/matching.h"

#include "guardians/matching/tiling.h"

/* Finds a colour that has no spare cell, if there is one. The tiling is then maximum. */
static bool find_covered_colour(const gw_grid *spare, int *colour)
{
    uint64_t seen[2] = {0, 0};
    for (int row = 0; row < spare->height; row++) {
        uint64_t any = 0;
        for (ptrdiff_t j = 0; j < spare->stride; j++)
            any |= row_words(spare, row)[j];
        seen[0] |= any & colour_mask(row, 0);
        seen[1] |= any & colour_mask(row, 1);
    }
    *colour = seen[1] ? 0 : 1;
    return !seen[*colour];
}

static int scarcer_colour(const gw_grid *spare)
{
    int64_t balance = 0;
    for (int row = 0; row < spare->height; row++) {
        const uint64_t *words = row_words(spare, row);
        for (ptrdiff_t j = 0; j < spare->stride; j++)
            balance += (int64_t)count_bits(words[j] ^ colour_mask(row, 1)) - 32;
    }
    return balance > 0;
}

static void guard_colour(const task *task, const gw_grid *open, int colour)
{
    ptrdiff_t stride = open->stride;
    for (int row = 0; row < open->height; row++) {
        uint64_t *restrict guardians = row_words(task->guardians, row);
        const uint64_t *restrict cells = row_words(open, row);
        for (ptrdiff_t j = 0; j < stride; j++)
            guardians[j] |= cells[j] & colour_mask(row, colour);
    }
}

static bool settled_by_greed(const task *task, const tiling *tiling)
{
    int covered;
    gwi_tile_greedily(tiling);
    if (!find_covered_colour(tiling->spare, &covered))
        return false;
    guard_colour(task, tiling->open, !covered);
    return true;
}

static bool settle_the_hard_way(const task *task, tiling *tiling, bool certificate)
{
    gwi_grid_clear(tiling->across);
    gwi_grid_clear(tiling->down);
    if (!gwi_peel_leaves(task, tiling))
        return false;
    if (settled_by_greed(task, tiling))
        return true;
    return gwi_complete_tiling(task, tiling, scarcer_colour(tiling->spare), certificate);
}

bool gwi_solve_by_matching(const task *task, bool certificate, gw_grid **across, gw_grid **down)
{
    tiling tiling = {.open = task->cells};
    tiling.across = gwi_grid_like(task->run, task->cells);
    tiling.down = gwi_grid_like(task->run, task->cells);
    tiling.spare = gwi_grid_like(task->run, task->cells);
    if (!tiling.across || !tiling.down || !tiling.spare)
        return false;
    if (certificate) {
        *across = tiling.across;
        *down = tiling.down;
    }
    return settled_by_greed(task, &tiling) || settle_the_hard_way(task, &tiling, certificate);
}
