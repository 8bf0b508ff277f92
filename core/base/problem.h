/* A problem as its caller stated it. The solvers and the checkers each read it in their own way. */
#ifndef GRIDWARD_PROBLEM_H
#define GRIDWARD_PROBLEM_H

#include "base/grid.h"
#include "base/team.h"

/* Distances are kept in millionths of a cell, so that every comparison is exact. */
#define MILLIONTHS 1000000

typedef struct optional {
    bool given;
    int64_t value;
} optional;

struct gw_problem {
    const gw_grid *cells, *pins, *sites, *targets, *start;
    const uint32_t *weights, *demand;
    gw_goal goal;
    int neighbors;
    gw_walls walls;
    optional radius, spacing; /* negative if out of range */
    optional shape, budget;
    gw_method method;
    uint64_t seed;
    int64_t patience; /* if not 0, a search of strips ends after this effort without a gain */
    bool certificate, ways;
    int vector_limit; /* in bits */
    lent_threads threads;
};

gw_problem gwi_problem_of(const gw_grid *cells);

/* Why a problem cannot be posed. All zero if it can. */
typedef struct conflict {
    gw_conflict_kind kind;
    const char *text;
} conflict;

/* Among the rules, and which layers are given. It looks at neither the method nor the board. */
conflict gwi_rules_conflict(const gw_problem *problem);

/* The same, and then whether the layers fit the board and their amounts are in range. */
conflict gwi_stated_conflict(const gw_problem *problem);

static inline int64_t radius_of(const gw_problem *problem)
{
    return problem->radius.given ? problem->radius.value : MILLIONTHS;
}

static inline gw_shape shape_of(const gw_problem *problem)
{
    if (problem->shape.given)
        return (gw_shape)problem->shape.value;
    return problem->neighbors == 8 ? GW_SQUARE : GW_CIRCLE;
}

#endif
