/*
 * What every guardians engine is given. Pins are already gone: a pinned guardian and the cells that
 * it attacks need nothing more, so they are simply removed from the board.
 */
#ifndef GRIDWARD_TASK_H
#define GRIDWARD_TASK_H

#include "base/grid.h"

typedef struct task {
    gwi_run *run;
    const gw_grid *cells;
    const uint32_t *weights; /* NULL: every cell weighs 1 */
    gw_goal goal;
    bool diagonal;
    gw_grid *guardians; /* the engine adds its own to those already here */
} task;

static inline int64_t weight_at(const task *task, int row, int column)
{
    return task->weights ? task->weights[(size_t)row * (size_t)task->cells->width + (size_t)column]
                         : 1;
}

/* The engines that serve both goals always minimise: a value times this sign is a cost. */
static inline int64_t cost_sign(const task *task)
{
    return task->goal == GW_FEWEST ? 1 : -1;
}

/* For each cell of word `i`, whether a guardian other than its own attacks it. */
static inline uint64_t attacked(const gw_grid *guardians, ptrdiff_t i, bool diagonal)
{
    const uint64_t *word = guardians->words + i;
    const uint64_t *above = word - guardians->stride;
    const uint64_t *below = word + guardians->stride;
    uint64_t hit = left_of(word) | right_of(word) | *above | *below;
    if (diagonal)
        hit |= left_of(above) | right_of(above) | left_of(below) | right_of(below);
    return hit;
}

/* The total weight of the cells set in `chosen`. */
int64_t gwi_total_weight(const task *task, const gw_grid *chosen);

/* Puts guardians on all the cells of one chessboard colour that no guardian attacks. */
void gwi_guard_unattacked(const task *task, const gw_grid *cells, int colour);

/* Puts guardians on undefended cells, in reading order, until there are none. */
void gwi_defend_rest(const task *task);

#endif
