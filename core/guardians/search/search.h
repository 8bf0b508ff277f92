/* Wide boards with no polynomial method: a valid placement, improved in turns with a proven bound.
 */
#ifndef GRIDWARD_SEARCH_H
#define GRIDWARD_SEARCH_H

#include "guardians/task.h"

/* `gap` receives how much better than the placement the best one might still be. */
bool gwi_search(const task *task, uint64_t seed, int64_t *gap);

#endif
