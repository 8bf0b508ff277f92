/* Part of gridward.h: the connected parts of a grid. */
#ifndef GRIDWARD_PUBLIC_PARTS_H
#define GRIDWARD_PUBLIC_PARTS_H

#include "base.h"

#endif
