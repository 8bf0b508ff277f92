/* What the DP offers to a search. */
#ifndef GRIDWARD_EXACT_H
#define GRIDWARD_EXACT_H

#include "guardians/task.h"

/*
 * Adds an optimal placement to the task's guardians, if the DP can find one within so much work and
 * before the run's search must end. Otherwise it returns false, and may have added some.
 */
bool gwi_try_dp(const task *task, int64_t work);

#endif
