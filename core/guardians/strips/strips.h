/*
 * The search under the neighbour rule, which cuts the board into strips that a DP solves exactly.
 * Each section here calls only those above it, and schedule.c calls them all.
 *
 * It always minimises a cost: the guardians' total weight, negated for GW_MOST. A bound is a cost
 * that no valid placement goes below.
 */
#ifndef GRIDWARD_STRIPS_H
#define GRIDWARD_STRIPS_H

#include "base/team.h"
#include "guardians/strips/circuit.h"

/* ---- The state of a search ---- */

typedef struct searcher {
    task *task; /* its guardians are the best placement so far, and always valid */
    team team;
    bundle *bundles;                          /* by thread */
    circuit *circuits[CIRCUIT_MAX_WIDTH + 1]; /* by width, built on first use */
    uint64_t random;
    int64_t settled; /* the value of the guardians outside the task's cells */
    int64_t cost;    /* of the best placement */
    int64_t bound;   /* proven: no placement costs less */
} searcher;

/* The searcher must not move, and its team needs ending even on failure. */
bool gwi_searcher_begin(searcher *searcher, task *task, int most_threads);

/* Each keeps and publishes what it is given, if that is the best yet. */
void gwi_offer_placement(searcher *searcher, const gw_grid *placement);
void gwi_offer_bound(searcher *searcher, int64_t bound);

/* Gives the exact DP so much work for all the task's cells. If that is enough, the gap closes. */
void gwi_try_to_prove(searcher *searcher, int64_t work);

/* Whether there is effort left, and the best placement is not yet proven optimal. */
static inline bool search_goes_on(const searcher *searcher)
{
    return gwi_may_search(searcher->task->run) && searcher->cost > searcher->bound;
}

/* ---- Placements, which are grids with guardians on the task's cells only ---- */

static inline int64_t placement_cost(const task *task, const gw_grid *placement)
{
    return cost_sign(task) * gwi_grid_total(placement, task->weights);
}

/* Offers problem->start and the lattices that are perfect on an open board. Returns the best. */
gw_grid *gwi_first_placement(searcher *searcher);

/* Makes any set of cells a valid placement: drops those that clash, and defends the rest. */
void gwi_repair(const task *task, gw_grid *placement);

/* ---- Scales: from weights to the 20-bit costs that the lanes of a vector hold ---- */

typedef struct scale {
    int64_t heaviest; /* a weight above this counts as this */
    int unit_bits;    /* a weight of 2^unit_bits, no less than the heaviest, is LANE_UNIT */
    int32_t typical;  /* the mean weight of the best placement's guardians, in the lanes' units */
} scale;

/* A scale that overstates no cost, so a bound found on it holds for the true weights. */
scale gwi_full_scale(const task *task);

/* A scale that caps a few huge weights, so that ordinary ones do not all round to 0. */
scale gwi_fine_scale(const task *task);

/* From the lanes' units back to a weight. Costs are whole numbers, so it rounds up. */
int64_t gwi_unscaled_bound(scale scale, int64_t bound);

/* The cost of a guardian in the lanes' units, rounded down. */
static inline int32_t lane_cost(const task *task, scale scale, spot at)
{
    int64_t weight = weight_at(task, at.row, at.column);
    weight = weight < scale.heaviest ? weight : scale.heaviest;
    return (int32_t)(cost_sign(task) * weight * LANE_UNIT >> scale.unit_bits);
}

/* ---- Layouts: the board cut into strips, each of which one lane solves ---- */

enum { NARROWEST_STRIP = 5, STRIP_LENGTH = 256 };

/* Where one axis of the board is cut: part k ends before ends[k]. */
typedef struct cuts {
    int *ends;
    int count;
} cuts;

typedef struct layout {
    cuts rows, columns;
    int gap; /* the rows or columns before each cut that belong to no strip */
    bool sideways;
} layout;

/* Strips of at most this width, with no gaps, that separate as few neighbours as they can. */
bool gwi_cheapest_layout(layout *layout, const task *task, int widest);

/* Strips of this width, with gaps of one cell, at a random offset. */
bool gwi_random_layout(layout *layout, searcher *searcher, int width, bool sideways);

void gwi_layout_free(const layout *layout);

typedef struct strip_list {
    strip *all;
    size_t count;
    int width, length; /* the greatest of any strip */
} strip_list;

/* Lists the layout's strips that hold a cell. */
bool gwi_list_strips(strip_list *list, const task *task, const layout *layout);

/* A strip in a lane of a bundle. */
typedef struct lane {
    const strip *strip;
    bundle *bundle;
    int index;
} lane;

/* What to do before and after a strip is solved. Several strips are handled at once. */
typedef struct strip_job {
    void (*load)(void *context, lane lane);
    void (*store)(void *context, lane lane);
    void *context;
} strip_job;

/* Returns false if the search has ended before the last strip. */
bool gwi_solve_strips(searcher *searcher, const strip_list *list, strip_job job);

/* The cells that a lane has chosen in one line, as a bit for each offset. */
static inline uint32_t chosen_in_line(lane lane, int line)
{
    const uint8_t *chosen = lane.bundle->chosen + line * lane.bundle->circuit->width;
    uint32_t offsets = 0;
    for (int offset = 0; offset < lane.strip->width; offset++)
        offsets |= (uint32_t)(chosen[offset] >> lane.index & 1) << offset;
    return offsets;
}

/* Flips some cells of a line in a grid. It is atomic, since threads may share a word. */
static inline void flip_in_line(gw_grid *grid, const strip *strip, int line, uint32_t offsets)
{
    for (; offsets; offsets &= offsets - 1) {
        spot at = strip_spot(strip, line, lowest_bit(offsets));
        uint64_t *word = row_words(grid, at.row) + (unsigned)at.column / 64;
        __atomic_fetch_xor(word, UINT64_C(1) << (unsigned)at.column % 64, __ATOMIC_RELAXED);
    }
}

/* ---- Improving ---- */

/* Solves a valid placement again, in strips of this width at a random offset. It gets no worse. */
void gwi_improve(searcher *searcher, gw_grid *placement, scale scale, int width, bool sideways);

/* ---- Bounding ---- */

/*
 * Prices for the rules of a placement, from its linear relaxation.
 *
 * Each cell is the anchor of one rule about the cells around it, its stencil. For GW_FEWEST, the
 * cell and its neighbours hold at least one guardian. For GW_MOST, a clique holds at most one: the
 * 2 x 2 block with eight neighbours, or the cell and the one to its right with four.
 *
 * Any prices that are not negative give a true bound, so they only have to be good, not the best.
 */
typedef struct linear_program {
    searcher *searcher;
    scale scale;
    int stencil_size;
    ptrdiff_t steps[9]; /* the stencil, as distances in the arrays */
    ptrdiff_t stride;
    /* By cell, with a margin, in the lanes' units. */
    int32_t *price;
    int32_t *weight; /* negative where there is no cell */
    int32_t *share;  /* the fractional guardian, where scale.typical is a whole one */
    int32_t *ahead;  /* the share, extrapolated one step */
} linear_program;

/* The caller frees `price`, and `weight`, whose memory holds the other two arrays as well. */
bool gwi_linear_begin(linear_program *linear, searcher *searcher, scale scale);

/* Moves the prices towards the best ones for so many rounds or so much work, if that is less. */
void gwi_linear_refine(const linear_program *linear, int rounds, int64_t work);

/*
 * Offers the bound that holds if every rule is replaced by its price, so that each cell chooses
 * alone. It takes linear time, and ignores an order to wrap up.
 */
void gwi_bound_by_cells(const linear_program *linear);

static inline ptrdiff_t cell_index(const linear_program *linear, spot at)
{
    return (at.row + 1) * linear->stride + at.column + 1;
}

/* A rule that links two strips. Its cells are masks of the 3 x 3 block around its anchor. */
typedef struct link {
    uint16_t row, column;
    uint16_t inner; /* for a rule of defence: its cells in the anchor's strip; for a clique, 0 */
    uint16_t outer; /* its other cells */
    int32_t price;
    int32_t trend; /* momentum: a fading sum of the price's last moves */
} link;

/* The board cut into strips, with a price on each rule that links them. */
typedef struct decomposition {
    searcher *searcher;
    scale scale;
    strip_list strips;
    link *links;
    size_t link_count;
    int32_t *guard_cost, *waive_cost; /* by cell, with the prices */
    gw_grid *chosen;                  /* the strips' last placements, which may not fit together */
    _Atomic int64_t total;
} decomposition;

/* Its strips are at most this wide, and its prices start from the given ones. */
bool gwi_decomposition_begin(decomposition *decomposition, const linear_program *linear,
                             int widest);
void gwi_decomposition_end(const decomposition *decomposition);

/* Solves the strips so many times, each for a bound, and tunes the prices in between. */
void gwi_bound_by_strips(decomposition *decomposition, int steps);

#endif
