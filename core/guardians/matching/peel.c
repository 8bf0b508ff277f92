/*
 * Karp-Sipser peeling, 64 cells at a time. Some best placement has a guardian on any cell with at
 * most one neighbour, and some maximum matching pairs the two. So both can leave the board.
 *
 * While a large board has many such leaves, it is peeled in whole passes, which vectorise. The rest
 * is peeled word by word. Invariant there: every word that may hold a leaf is on the stack.
 */
#include "guardians/matching/steps.h"

#include <string.h>

/* Passes need a board of at least so many words, of which more than 1 in BUSY_PART hold a leaf. */
enum { WORDS_FOR_PASSES = 128, BUSY_PART = 32 };

static inline uint64_t leaves_of(const uint64_t *word, ptrdiff_t stride)
{
    uint64_t left = left_of(word), right = right_of(word);
    uint64_t above = word[-stride], below = word[stride];
    return *word & ~((left & right) | (above & below) | ((left | right) & (above | below)));
}

/* Returns the number of words that hold any. */
KERNEL size_t find_leaves(uint64_t *restrict leaves, const gw_grid *open)
{
    const uint64_t *restrict words = open->words;
    size_t busy = 0;
    for (ptrdiff_t i = 0, count = word_count(open), stride = open->stride; i < count; i++) {
        uint64_t found = leaves[i] = leaves_of(words + i, stride);
        busy += (found | -found) >> 63;
    }
    return busy;
}

/*
 * A cell beside several leaves is paired with the first of those on its left, above it, on its
 * right and below it. Of two leaves that face each other, the left or upper one gets the guardian.
 */
KERNEL void pair_leaves(uint64_t *restrict across, uint64_t *restrict down,
                        const uint64_t *restrict leaves, const gw_grid *grid)
{
    const uint64_t *restrict open = grid->words;
    for (ptrdiff_t i = 0, count = word_count(grid), stride = grid->stride; i < count; i++) {
        const uint64_t *leaf = leaves + i;
        uint64_t free = open[i] & ~(*leaf | left_of(leaf) | leaf[-stride]);
        across[i] |= (*leaf & right_of(open + i)) | (free & right_of(leaf));
        down[i] |= (*leaf & open[i + stride] & ~left_of(leaf + stride)) |
                   (free & ~right_of(leaf) & leaf[stride]);
    }
}

KERNEL void close_leaves(uint64_t *restrict guardians, const uint64_t *restrict leaves,
                         gw_grid *grid)
{
    uint64_t *restrict open = grid->words;
    for (ptrdiff_t i = 0, count = word_count(grid), stride = grid->stride; i < count; i++) {
        const uint64_t *leaf = leaves + i;
        uint64_t second = left_of(leaf) | leaf[-stride];
        guardians[i] |= *leaf & ~second;
        open[i] &= ~(*leaf | second | right_of(leaf) | leaf[stride]);
    }
}

/* Afterwards `leaves` holds those that are still to be peeled. */
KERNEL void peel_in_passes(const task *task, const pairing *pairing, gw_grid *open,
                           uint64_t *leaves)
{
    size_t words = (size_t)word_count(open);
    while (find_leaves(leaves, open) > words / BUSY_PART && words >= WORDS_FOR_PASSES &&
           gwi_tick(task->run, words)) {
        if (pairing->keeps_dominoes)
            pair_leaves(pairing->across->words, pairing->down->words, leaves, open);
        close_leaves(task->guardians->words, leaves, open);
    }
}

VECTOR_TARGET static void peel_in_passes_with_vectors(const task *task, const pairing *pairing,
                                                      gw_grid *open, uint64_t *leaves)
{
    peel_in_passes(task, pairing, open, leaves);
}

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
    uint64_t leaves = leaves_of(word, peeler->stride);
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

static bool peel_by_words(const task *task, const pairing *pairing, gw_grid *open,
                          const uint64_t *leaves)
{
    size_t words = (size_t)word_count(open), margin = (size_t)open->stride + 1;
    int32_t *stack = gwi_alloc(task->run, 1, (words + 1) * sizeof *stack + words + 2 * margin);
    if (!stack)
        return false;
    bool *stacked = memset(stack + words + 1, true, words + 2 * margin);
    peeler peeler = {open->words,
                     pairing->across->words,
                     pairing->down->words,
                     task->guardians->words,
                     open->stride,
                     stack,
                     0,
                     stacked + margin};
    memset(peeler.stacked, false, words);
    for (ptrdiff_t i = (ptrdiff_t)words - 1; i >= 0; i--)
        wake(&peeler, i, leaves[i] || words < WORDS_FOR_PASSES);
    while (peeler.height && gwi_tick(task->run, 4))
        peel_word(&peeler, stack[--peeler.height]);
    gwi_free(stack);
    return task->run->status == GW_OK;
}

bool gwi_peel_leaves(const task *task, pairing *pairing)
{
    gw_grid *open = gwi_grid_copy(task->run, pairing->open);
    if (!open)
        return false;
    uint64_t *leaves = pairing->unmatched->words; /* not yet in use */
    uses_vectors(task->problem) ? peel_in_passes_with_vectors(task, pairing, open, leaves)
                                : peel_in_passes(task, pairing, open, leaves);
    pairing->open = open;
    return peel_by_words(task, pairing, open, leaves);
}
