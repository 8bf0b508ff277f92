/* The loops over windows that take most of the time. Every version gives the same integers. */
#ifndef GRIDWARD_KERNELS_H
#define GRIDWARD_KERNELS_H

#include "base/vectors.h"
#include "guardians/windows/windows.h"

/* Who defends each target of a frame, and what each guardian alone defends. */
typedef struct coverage {
    const mask *targets;
    mask *undefended;
    uint16_t *count;
    uint16_t *owner;        /* the XOR of its defenders' ids: where there is one, that one's id */
    uint16_t *weight;       /* the target's importance to the search */
    const uint32_t *demand; /* its part in the value; NULL for 1 */
    int32_t *loss;          /* by id: the weight of the targets that have no other defender */
    int64_t unmet;          /* the demand of the undefended targets */
    /* The blocks that hold undefended targets, and by block its position among them. */
    int *open_blocks, *position;
    int open_count;
} coverage;

/* A linear program's columns, by cell, for one round of the primal-dual method. */
typedef struct columns {
    float *share, *anchor;
    const float *step, *cost;
    uint32_t *load;      /* read, and then cleared */
    uint32_t *reflected; /* written: twice the new share less the old, in SHARE_UNITs */
    float load_unit, blend;
} columns;

enum { SHARE_UNIT = 1 << 20 };

typedef struct kernels {
    void (*add_guardian)(coverage *coverage, window window, int id);
    void (*remove_guardian)(coverage *coverage, window window, int id);
    /* Adds `change` to counts, and keeps `zero` as the set of the cells where they are 0. */
    void (*change_counts)(uint16_t *counts, mask *zero, window window, int change);
    /* The cells of one block whose count is at most the limit. */
    unsigned (*counts_up_to)(const uint16_t *block, uint16_t limit);
    void (*add_gain)(uint16_t *gains, window window, uint16_t gain);
    /* Lists the window's cells in `among` whose gain is the greatest, if that is above 0. */
    int (*greatest_gains)(const uint16_t *gains, window window, const mask *among, int *cells);
    /* The least rank among the entries of the least loss. The count is a multiple of 8. */
    int32_t (*least_loss)(const int32_t *losses, const int32_t *ranks, int count);
    /* These sum a plane over a window, add to it, and find its minimum. Sums are modulo 2^32. */
    uint32_t (*sum)(const uint32_t *plane, window window);
    void (*spread)(uint32_t *plane, window window, uint32_t amount);
    int32_t (*least)(const int32_t *plane, window window);
    void (*move_shares)(const columns *columns, const int *blocks, int count);
} kernels;

extern const kernels gwi_portable_kernels;

/* The fastest that the problem and the machine allow. */
const kernels *gwi_kernels_for(const gw_problem *problem);

KERNEL int64_t demand_of(const coverage *coverage, int block, unsigned cells)
{
    if (!coverage->demand)
        return __builtin_popcount(cells);
    int64_t total = 0;
    for (; cells; cells &= cells - 1)
        total += coverage->demand[block * BLOCK_CELLS + lowest_bit(cells)];
    return total;
}

/* Records that some defended cells of a block, at least one, are now undefended. */
KERNEL void note_undefended(coverage *coverage, int block, unsigned cells)
{
    coverage->unmet += demand_of(coverage, block, cells);
    if (!coverage->undefended[block]) {
        coverage->position[block] = coverage->open_count;
        coverage->open_blocks[coverage->open_count++] = block;
    }
    coverage->undefended[block] |= (mask)cells;
}

#endif
