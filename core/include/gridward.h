/*
 * gridward: guardians on boards, devices on plans, and maps with an exact number of islands.
 *
 * The library does no I/O, reads no clock and has no global state, so calls on different objects
 * may run on different threads. A call that fails leaves nothing to free. In every options struct,
 * zero means the default, and a NULL pointer means all the defaults. Rows and columns count from 0.
 */
#ifndef GRIDWARD_H
#define GRIDWARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GW_VERSION "1.2.0"

#include "gridward/base.h"
#include "gridward/coverage.h"
#include "gridward/guardians.h"
#include "gridward/islands.h"
#include "gridward/parts.h"
#include "gridward/tracing.h"

#ifdef __cplusplus
}
#endif

#endif
