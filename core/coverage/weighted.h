/* Rows for samples all over the floor, each with its share of the floor's worth. */
#ifndef GRIDWARD_COVERAGE_WEIGHTED_H
#define GRIDWARD_COVERAGE_WEIGHTED_H

#include "coverage/planner.h"

typedef struct weighted_rows {
    sets sets;
    /* The worth of all the samples, of those that existing devices cover, and of the rows. */
    int64_t total, given, reachable;
    bool is_finest; /* more work would not give more rows */
} weighted_rows;

/*
 * Makes as many rows as about that effort allows. If `may_give_up`, it returns false as soon as the
 * search is to end, though the run has not failed.
 */
bool gwi_weigh_floor(planner *planner, int64_t effort, bool may_give_up, weighted_rows *rows);

static inline double share_of(const weighted_rows *rows, int64_t worth)
{
    return rows->total ? (double)(rows->given + worth) / (double)rows->total : 1;
}

#endif
