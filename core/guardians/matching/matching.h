/* What the matching offers to other engines. */
#ifndef GRIDWARD_MATCHING_H
#define GRIDWARD_MATCHING_H

#include "guardians/engine.h"

typedef struct dominoes {
    gw_grid *across; /* left cells of horizontal dominoes */
    gw_grid *down;   /* top cells of vertical dominoes */
} dominoes;

/* Whether one greedy pass matches all the task's cells of one colour. False if the run fails. */
bool gwi_greedy_is_maximum(const task *task);

/* Finds a maximum matching of the task's cells, and places no guardians. */
bool gwi_find_matching(const task *task, dominoes *matching);

/* Upper estimates: what stays in the run until it ends, and the most that it needs besides. */
typedef struct matching_bytes {
    double kept, scratch;
} matching_bytes;

matching_bytes gwi_matching_bytes(const gw_grid *cells);

#endif
