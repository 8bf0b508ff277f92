/* A plan as explicit sets, for the peers. They get gridward's places and headings. */
#ifndef TESTS_PEER_PLANS_H
#define TESTS_PEER_PLANS_H

#include "gridward.h"

typedef struct plan_race {
    double greedy_cost, greedy_covered; /* the latter measured on the plan */
    bool has_highs;
    double highs_value, highs_bound; /* a cost, or under a budget a share; NAN where it gave none */
} plan_race;

/* The greedy gets all of a dense lattice, and HiGHS as many samples as make a model it can read. */
plan_race race_on_plan(const gw_plan *plan, const gw_coverage_options *options, int highs_seconds);

#endif
