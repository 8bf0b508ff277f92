/* Proven floors under the cost of any placement. Both raise searcher->floor where they can. */
#ifndef GRIDWARD_BOUND_H
#define GRIDWARD_BOUND_H

#include "guardians/search/prices.h"
#include "guardians/search/searcher.h"

/* Trades every rule for its price. It takes linear time, and ignores an order to wrap up. */
void gwi_bound_by_cells(searcher *searcher, const prices *prices);

/* Trades only the rules that cross between strips of this width, and keeps the others by DP. */
void gwi_bound_by_strips(searcher *searcher, const prices *prices, int width, bool sideways);

#endif
