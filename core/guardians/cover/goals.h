/* The three goals' steps. */
#ifndef GRIDWARD_GOALS_H
#define GRIDWARD_GOALS_H

#include "guardians/cover/improver.h"
#include "guardians/cover/parts.h"

extern const goal gwi_fewest_goal, gwi_budget_goal, gwi_most_goal;

/*
 * Under gwi_fewest_goal and from an empty placement, seeks a valid one of at most so many
 * guardians. It gives up where that looks unlikely, and returns false only if the run has failed.
 */
bool gwi_try_full_cover(improver *improver, cover *cover, int64_t guardians);

#endif
