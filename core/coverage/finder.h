/* What is shared while places are listed. */
#ifndef GRIDWARD_COVERAGE_FINDER_H
#define GRIDWARD_COVERAGE_FINDER_H

#include "coverage/planner.h"

#define EAST ((gw_point){1, 0})

typedef struct finder {
    planner *planner;
    layout *layout;
    double spacing, turn;
    const cloud *focus; /* optional: places are wanted only near these points */
    side_list sides;
    segment_list sites; /* a point is a segment of no length */
    bool needs_several; /* some floor does */
    fan_list fans;
} finder;

/* ---- places.c ---- */

/*
 * On a wall, the headings run from one with an edge of the view along the wall to one with the
 * other edge along it. `along` is the wall's direction, with the device on its left.
 */
void gwi_add_fan(finder *finder, int type, gw_point at, gw_point along, bool all_round);

/* ---- drawn.c ---- */

/* It comes before the other two. */
void gwi_list_sites(finder *finder);
void gwi_add_on_sites(finder *finder, int type);

/* Adds one of the options' devices. A start that may not stand there is dropped. */
void gwi_add_given(finder *finder, int index);

#endif
