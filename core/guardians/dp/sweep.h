/*
 * The broken-profile DP: the cheapest way to put guardians on a strip so that none attacks another
 * and, for GW_FEWEST, every cell is defended. Only reachable states are kept.
 */
#ifndef GRIDWARD_SWEEP_H
#define GRIDWARD_SWEEP_H

#include "guardians/dp/automaton.h"
#include "guardians/dp/bigint.h"

/* The states reached after some cell, each with its least cost. */
typedef struct layer {
    uint32_t *states;
    int64_t *costs;
    size_t count, capacity;
} layer;

/* The best way into a state during one step. Between steps, every arrival is vacant. */
typedef struct arrival {
    int64_t cost;
    uint32_t origin; /* twice the position in the previous layer, plus 1 for a guardian */
} arrival;

/* The cost of a cell of the strip that is not in the part. */
#define ABSENT INT64_MAX

/* Working memory, reused from strip to strip. Start with all but the first five members zero. */
typedef struct sweeper {
    gwi_run *run;
    const task *task;
    size_t automata_bytes; /* past this, the automata forget all but the states in use */
    /* A step fails, though the run has not, past this work or once the run's search must end. */
    int64_t work_limit;
    bool ends_with_search;
    strip strip;
    int64_t *cost; /* of a guardian, by cell of the strip. Goals and weights both arrive as this */
    size_t cost_capacity;
    automaton *automata[STRIP_MAX_WIDTH + 1];
    size_t other_bytes; /* of those that the current strip does not use */
    layer now, before;
    arrival *arrivals;
    size_t arrival_count;
    const uint32_t *guard_moves, *skip_moves; /* of the last step; the first may be NULL */
    uint32_t *trail;                          /* the origins of the recorded layers */
    size_t trail_length, trail_capacity;
} sweeper;

static inline int cells_to_sweep(const sweeper *sweeper)
{
    return sweeper->strip.width * sweeper->strip.length;
}

/* The layer before a cell, by profiles, so that it outlasts an automaton's numbering of states. */
typedef struct saved_layer {
    struct saved_layer *earlier; /* for the caller, to make a list */
    int cell;
    size_t count;
    struct {
        profile profile;
        int64_t cost;
    } states[];
} saved_layer;

void gwi_sweeper_end(sweeper *sweeper);

/* Positions in a layer survive these two. */
saved_layer *gwi_save_layer(const sweeper *sweeper, int cell);
bool gwi_restore_layer(sweeper *sweeper, const saved_layer *saved);

/* Starts before the strip's first cell. */
bool gwi_sweep_begin(sweeper *sweeper);

/* Sweeps one cell, and appends the new layer's origins to the trail. */
bool gwi_sweep_step(sweeper *sweeper, int cell);

/* After the last cell: whether the state at this position of the layer defends all that it must. */
bool gwi_sweep_accepts(const sweeper *sweeper, size_t position);

/* After the last cell: the position of the cheapest accepted state. There always is one. */
size_t gwi_sweep_best(const sweeper *sweeper);

/* Adds a placement of the least cost to the task's guardians. On failure it may have added some. */
bool gwi_strip_solve(sweeper *sweeper);

/* Counts the placements of the least cost. */
bool gwi_strip_tally(sweeper *sweeper, bigint *ways);

#endif
