/*
 * Most weight with four neighbours. Every black cell supplies its weight, every white cell demands
 * its own, and supply flows freely to neighbours. The lightest set of cells that meets every edge
 * is a minimum cut of that network, and the other cells are the heaviest placement.
 */
#ifndef GRIDWARD_MINCUT_H
#define GRIDWARD_MINCUT_H

#include "guardians/task.h"

bool gwi_solve_by_mincut(const task *task);

#endif
