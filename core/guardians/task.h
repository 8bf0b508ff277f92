/* What an engine is given, and what it gives back. */
#ifndef GRIDWARD_TASK_H
#define GRIDWARD_TASK_H

#include "guardians/rule.h"

struct gw_solution {
    gw_grid *guardians;
    /* The engines set these. */
    gw_method method;
    int64_t gap;            /* how much better than the placement the best one might still be */
    gw_grid *across, *down; /* the certificate */
    char *ways;
    gw_grid *coverage;
    gw_cause cause;
    /* These are totalled afterwards. */
    int64_t count, value, bound, targets, defended;
};

typedef struct task {
    gwi_run *run;
    const gw_problem *problem;
    int64_t effort;
    gw_goal goal;
    const uint32_t *weights; /* NULL: every cell weighs 1 */
    rule defence, clash;
    /*
     * The cells still to solve. Under the neighbour rule a pinned guardian and the cells that it
     * attacks need nothing more, so they are already gone.
     */
    const gw_grid *cells;
    gw_grid *guardians; /* the engine adds its own to those already here */
    gw_solution *solution;
} task;

/* The task of a problem with no conflict in its rules and layers, with no run yet. */
task gwi_task_of(const gw_problem *problem);

/* Whether the rules amount to the neighbour rule, on all the cells or for GW_MOST on the sites. */
bool gwi_has_neighbor_rule(const task *task);

/* Whether the task is the heaviest independent set of a grid with four neighbours. */
bool gwi_is_bipartite(const task *task);

static inline bool holds_every_cell(const gw_problem *problem, const gw_grid *layer)
{
    return !layer || gwi_grid_within(problem->cells, layer);
}

static inline int64_t weight_at(const task *task, int row, int column)
{
    return task->weights ? task->weights[(size_t)row * (size_t)task->cells->width + (size_t)column]
                         : 1;
}

/* The engines that serve several goals always minimise: a value times this sign is a cost. */
static inline int64_t cost_sign(const task *task)
{
    return task->goal == GW_FEWEST ? 1 : -1;
}

/* The rest serves the engines of the neighbour rule. */

/* A narrow rectangle of the board, which a DP sweeps line by line. */
typedef struct strip {
    spot corner;
    int width, length;
    bool sideways; /* its lines are the board's columns */
} strip;

static inline spot strip_spot(const strip *strip, int line, int offset)
{
    return strip->sideways ? (spot){strip->corner.row + offset, strip->corner.column + line}
                           : (spot){strip->corner.row + line, strip->corner.column + offset};
}

/* Returns working memory for at least `count` items, or NULL. It may lose what the memory held. */
static inline void *with_capacity(gwi_run *run, void *memory, size_t *capacity, size_t count,
                                  size_t size)
{
    if (count <= *capacity)
        return memory;
    gwi_free(memory);
    memory = gwi_alloc(run, count, size);
    *capacity = memory ? count : 0;
    return memory;
}

/* For each cell of word `i`, whether a guardian other than its own attacks it. */
static inline uint64_t attacked(const gw_grid *guardians, ptrdiff_t i, rule rule)
{
    const uint64_t *word = guardians->words + i;
    const uint64_t *above = word - guardians->stride;
    const uint64_t *below = word + guardians->stride;
    uint64_t hit = left_of(word) | right_of(word) | *above | *below;
    if (reaches_corners(rule))
        hit |= left_of(above) | right_of(above) | left_of(below) | right_of(below);
    return hit;
}

/* Places the pins, and narrows the task to the sites that they do not attack. */
bool gwi_remove_pins(task *task);

/* Puts guardians on undefended cells, in reading order, until there are none. */
void gwi_defend_rest(const task *task);

#endif
