/* The three goals' steps. */
#ifndef GRIDWARD_GOALS_H
#define GRIDWARD_GOALS_H

#include "guardians/cover/improver.h"
#include "guardians/cover/parts.h"

extern const goal gwi_fewest_goal, gwi_budget_goal, gwi_most_goal;

#endif
