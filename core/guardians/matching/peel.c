/*
 * Karp-Sipser peeling, 64 cells at a time. Some best placement has a guardian on any cell with at
 * most one neighbour, and some maximum matching pairs the two. So both can leave the board.
 *
 * Invariant: every word that may hold such a cell is on the stack.
 */
#include "guardians/matching/tiling.h"

#include <string.h>

typedef struct peeler {
    uint64_t *open, *across, *down, *guardians;
    ptrdiff_t stride;
    int32_t *stack;
    size_t height;
    bool *stacked; /* always true for the margins, which keeps them off the stack */
} peeler;

static inline void wake(peeler *peeler, ptrdiff_t i, bool needed)
{
    peeler->stack[peeler->height] = (int32_t)i;
    peeler->height += needed & !peeler->stacked[i];
    peeler->stacked[i] |= needed;
}

/* Wakes the words that hold a neighbour of cells which have just left word `i`. */
static inline void wake_around(peeler *peeler, ptrdiff_t i, uint64_t closed)
{
    const uint64_t *word = peeler->open + i;
    wake(peeler, i - peeler->stride, closed & word[-peeler->stride]);
    wake(peeler, i + peeler->stride, closed & word[peeler->stride]);
    wake(peeler, i - 1, closed & word[-1] >> 63);
    wake(peeler, i + 1, closed >> 63 & word[1]);
}

static inline void close_elsewhere(peeler *peeler, ptrdiff_t i, uint64_t closed)
{
    if (!closed)
        return;
    peeler->open[i] &= ~closed;
    wake(peeler, i, true);
    wake_around(peeler, i, closed);
}

/* Peels the leaves that word `i` has now. Returns whether there were any. */
static inline bool peel_once(peeler *peeler, ptrdiff_t i)
{
    uint64_t *word = peeler->open + i;
    uint64_t left = left_of(word), right = right_of(word);
    uint64_t above = word[-peeler->stride], below = word[peeler->stride];
    uint64_t crowded = (left & right) | (above & below) | ((left | right) & (above | below));
    uint64_t leaves = *word & ~crowded;
    if (!leaves)
        return false;

    /* Two leaves may face each other, or share a neighbour: the left one has it. */
    uint64_t rightward = leaves & right;
    leaves &= ~(rightward << 1);
    uint64_t leftward = leaves & left & ~(rightward << 2);
    peeler->guardians[i] |= leaves;
    peeler->across[i] |= rightward | leftward >> 1;
    peeler->across[i - 1] |= leftward << 63;
    peeler->down[i] |= leaves & below;
    peeler->down[i - peeler->stride] |= leaves & above;
    *word &= ~(leaves | rightward << 1 | leftward >> 1);
    close_elsewhere(peeler, i - 1, leftward << 63);
    close_elsewhere(peeler, i + 1, rightward >> 63);
    close_elsewhere(peeler, i - peeler->stride, leaves & above);
    close_elsewhere(peeler, i + peeler->stride, leaves & below);
    return true;
}

static void peel_word(peeler *peeler, ptrdiff_t i)
{
    uint64_t before = peeler->open[i];
    while (peel_once(peeler, i))
        continue;
    if (peeler->open[i] != before)
        wake_around(peeler, i, before ^ peeler->open[i]);
    peeler->stacked[i] = false;
}

bool gwi_peel_leaves(const task *task, tiling *tiling)
{
    size_t words = (size_t)word_count(tiling->open);
    size_t margin = (size_t)tiling->open->stride + 1;
    gw_grid *open = gwi_grid_copy(task->run, tiling->open);
    int32_t *stack = gwi_alloc(task->run, words + 1, sizeof *stack);
    bool *stacked = gwi_alloc(task->run, words + 2 * margin, sizeof *stacked);
    if (!open || !stack || !stacked)
        return false;

    peeler peeler = {open->words,
                     tiling->across->words,
                     tiling->down->words,
                     task->guardians->words,
                     open->stride,
                     stack,
                     words,
                     stacked + margin};
    memset(stacked, true, words + 2 * margin);
    for (size_t i = 0; i < words; i++)
        stack[i] = (int32_t)(words - 1 - i);
    while (peeler.height && gwi_tick(task->run, 4))
        peel_word(&peeler, stack[--peeler.height]);
    tiling->open = open;
    gwi_free(stack);
    gwi_free(stacked);
    return task->run->status == GW_OK;
}
