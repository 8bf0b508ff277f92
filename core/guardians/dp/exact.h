/* The DP applied to a whole board, one connected part at a time. */
#ifndef GRIDWARD_EXACT_H
#define GRIDWARD_EXACT_H

#include "guardians/task.h"

/* Fails with GW_TOO_WIDE, before any sweep, if the board is past the DP's reach. */
bool gwi_solve_all_parts(const task *task);

/* Solves the parts that are cheap enough, and sets the cells of the others in `wide`. */
bool gwi_solve_narrow_parts(const task *task, gw_grid *wide);

/* Counts the optimal placements. Fails like gwi_solve_all_parts. */
bool gwi_count_ways(const task *task, char **decimal);

#endif
