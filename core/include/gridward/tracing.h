/* Part of gridward.h: floors and walls for a plan, from pictures and from bare walls. */
#ifndef GRIDWARD_PUBLIC_TRACING_H
#define GRIDWARD_PUBLIC_TRACING_H

#include "coverage.h"

#endif
