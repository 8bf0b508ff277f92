/* Part of gridward.h: the connected parts of a grid. */
#ifndef GRIDWARD_PUBLIC_PARTS_H
#define GRIDWARD_PUBLIC_PARTS_H

#include "base.h"

/* Which parts to remove. A part is a set of cells that connect by edges. */
typedef struct gw_part_options {
    bool outside;     /* those that reach the grid's rim: the paper around a building */
    int64_t min_part; /* those of fewer cells than this: the insides of letters and furniture */
} gw_part_options;

/*
 * Clears those parts in `cells`. It takes linear time, and 4 bytes for each run of cells in a row.
 * After GW_ABORTED some of them may be left; any other failure changes nothing.
 */
gw_status gw_remove_parts(gw_grid *cells, const gw_part_options *options, const gw_hooks *hooks);

#endif
