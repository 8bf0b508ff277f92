/* A covering or packing problem as lists, for the peers that need them. */
#ifndef TESTS_LISTS_H
#define TESTS_LISTS_H

#include "support/floors.h"

#include <stdio.h>

/* Cell i reaches members[start[i]] up to members[start[i + 1]]: by defence, or for GW_MOST by
 * spacing. */
typedef struct lists {
    const floor_plan *plan;
    int count;
    size_t *start;
    int *members;
} lists;

/* For a plan with no layers and no walk; for a cover, with no spacing either. */
lists lists_of(const floor_plan *plan);
void lists_free(lists *lists);

/* Always takes the site that defends the most new cells, or for GW_MOST that rules out the fewest.
 */
int64_t greedy_value(const lists *lists);

/* NAN where it gave none. */
typedef struct highs_result {
    bool installed;
    double value, bound;
} highs_result;

/* Runs the program `highs` on one thread, on a model that `write` gives in the CPLEX LP format. */
highs_result run_highs_on(void (*write)(FILE *file, const void *subject), const void *subject,
                          int seconds);
highs_result run_highs(const lists *lists, int seconds);

#endif
