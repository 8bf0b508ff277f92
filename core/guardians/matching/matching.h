/*
 * Most guardians with four neighbours. The board is bipartite, so by König's theorem the answer is
 * the cells less a maximum matching, and the matching's dominoes prove it.
 */
#ifndef GRIDWARD_MATCHING_H
#define GRIDWARD_MATCHING_H

#include "guardians/task.h"

/* With `certificate`, `across` and `down` receive the dominoes. */
bool gwi_solve_by_matching(const task *task, bool certificate, gw_grid **across, gw_grid **down);

#endif
