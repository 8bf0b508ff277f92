/* The cheapest cover, by components: parts that share no set, each with a search and a bound. */
#ifndef GRIDWARD_COMPONENTS_H
#define GRIDWARD_COMPONENTS_H

#include "sets/solver.h"

typedef struct component {
    part part; /* without rows once it has joined another */
    struct component *next;
    int64_t cost;   /* of the answer's sets in it */
    int64_t bound;  /* under that */
    int64_t target; /* the cost that the search aims for */
    /* A cheaper cover of its rows, which the caller is yet to see. */
    int *found, found_count, found_capacity;
    bool has_found;
    bool refused; /* the caller refused the cover that was last found for it */
    /* In work: what it may still spend, what its search has had, and when the next renewal is due.
     */
    int64_t allowance, searched, renewal;
} component;

/* ---- components.c ---- */

typedef struct components {
    solver *solver;
    component *first;
    int row_count;       /* of those taken in */
    int *parents;        /* by set: a disjoint-set forest */
    component **of_root; /* by set */
} components;

bool gwi_components_begin(components *components, solver *solver);
void gwi_components_end(components *components);

/* Takes in the rows that are new. The components that get one lose what they had found. */
bool gwi_join_rows(components *components);

/* NULL for a set that is in no row. */
component *gwi_component_of(const components *components, int set);

/* ---- improve.c ---- */

/* Spends the component's allowance, or less if it finds a cheaper cover or proves that none exists.
 */
void gwi_improve_component(solver *solver, component *component);

#endif
