/* An engine is one way to solve a task. To add one, define it and list it in engines.c. */
#ifndef GRIDWARD_ENGINE_H
#define GRIDWARD_ENGINE_H

#include "guardians/task.h"

typedef struct estimate {
    double work; /* in units of effort; INFINITY where the size alone does not limit it */
    double bytes;
} estimate;

typedef struct engine {
    gw_method method;
    bool certifies; /* it can give a certificate */
    bool (*applies)(const task *task);
    estimate (*estimate)(const task *task);
    bool (*solve)(task *task);
    /* Optional: counts the optimal placements of a task without weights. */
    bool (*count_ways)(const task *task, char **decimal);
    /* Optional, for GW_AUTO: solves what is cheap, and sets the cells that are left in `rest`. */
    bool (*solve_cheap_parts)(task *task, gw_grid *rest);
} engine;

extern const engine gwi_matching_engine, gwi_mincut_engine, gwi_dp_engine, gwi_strips_engine,
    gwi_cover_engine;

/* The first engine that the task allows after `previous`, which may be NULL. NULL if none does. */
const engine *gwi_next_engine(const task *task, const engine *previous);

/* The engine that counts the optimal placements, or NULL. */
const engine *gwi_counting_engine(const gw_problem *problem);

/* Whether the task lets that engine leave some parts to the next. */
bool gwi_may_share(const task *task, const engine *engine);

/* Why no engine takes a problem whose rules have no conflict. */
conflict gwi_engine_conflict(const gw_problem *problem);

static inline double area_of(const task *task)
{
    return (double)task->cells->height * task->cells->width;
}

/* Enough for an array with an entry for each cell, margins, and rows rounded up to vectors. */
static inline double padded_area_of(const task *task)
{
    return (task->cells->height + 8.0) * (task->cells->width + 8.0) + 1024;
}

#endif
