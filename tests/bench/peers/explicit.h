/* Peers for problems of explicit sets. They ignore groups. */
#ifndef TESTS_EXPLICIT_H
#define TESTS_EXPLICIT_H

#include "bench/peers/lists.h"
#include "sets/sets.h"

/* Its value and bound are costs, or for MOST_WORTH worths. */
highs_result highs_on_sets(const sets *sets, sets_goal goal, int64_t amount, int seconds);

/* Always takes the set that adds the most for its cost. `chosen` is the caller's to free. */
sets_answer greedy_on_sets(const sets *sets, sets_goal goal, int64_t amount);

#endif
