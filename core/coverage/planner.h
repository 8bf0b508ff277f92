/*
 * Devices on a plan:
 *
 *     plan -> layout -> places and samples -> sets -> devices -> measured coverage
 *
 * A set is one device that could be placed: a place, a type and a heading. A row is a sample of the
 * floor, with the sets that reach it.
 */
#ifndef GRIDWARD_COVERAGE_PLANNER_H
#define GRIDWARD_COVERAGE_PLANNER_H

#include "coverage/reach/reach.h"
#include "sets/sets.h"

typedef enum fan_role { EXISTING, STARTING, CANDIDATE } fan_role;

/* Devices of one type at one point, with evenly spaced headings. Their sets are consecutive. */
typedef struct fan {
    gw_point at;
    double heading, turn; /* of the first, and from each to the next */
    int count, first_set;
    int place; /* the fans at one point share it, and are consecutive */
    int given; /* unless it is a candidate: its index among the options' devices */
    uint8_t type, role;
} fan;

typedef LIST_OF(fan) fan_list;

/* Places are in whole millimetres, and headings in hundredths of a degree. */
static inline gw_point snapped(gw_point point)
{
    return (gw_point){rounded(point.x, 1000), rounded(point.y, 1000)};
}

typedef struct planner {
    gwi_run *run;
    const gw_coverage_options *options;
    layout layout;
    reach reach;
    double ranges[GW_MAX_TYPES], free_ranges[GW_MAX_TYPES];
    fan *fans;
    audience places; /* of the fans */
    int set_count;
    int_list existing, starting; /* sets, in rising order */
    /* Costs in whole units, so that the search can compare them exactly. */
    int64_t costs[GW_MAX_TYPES], millionths_per_unit;
    gw_coverage progress;
} planner;

/* What a search settles on. */
typedef struct choice {
    int_list sets; /* without the existing ones, in rising order */
    double bound;  /* as in the result, but under a budget judged on the samples */
    bool optimal;
    double estimate; /* of the share that is covered */
} choice;

/* ---- request.c ---- */

static inline int64_t millionths_of(const gw_device_type *type)
{
    return round_down(type->cost * 1e6 + 0.5);
}

/* The greatest common divisor of the types' costs, in millionths. */
int64_t gwi_unit_of_cost(const gw_coverage_options *options);

/* ---- coverage.c ---- */

/* Lays out the floor and finds the places. The layout has its run, plan, options and step. */
bool gwi_prepare_planner(planner *planner);

/* ---- places.c ---- */

bool gwi_find_places(planner *planner);

/* Adds closer places and headings around these sets. The rest is as for gwi_add_fans. */
bool gwi_refine_places(planner *planner, const int_list *around, int_list *const *renumbered);

/* Adds the points of the scan's lattice in this floor. False too if no device may stand at any. */
bool gwi_add_places_in(planner *planner, const spans *floor, int_list *const *renumbered);

/* ---- fans.c ---- */

/*
 * Takes over fans whose `first_set` is -1, and numbers all sets anew in the order of their places.
 * The lists in `renumbered`, which is NULL or ends with NULL, get their new numbers.
 */
bool gwi_add_fans(planner *planner, fan_list fans, int_list *const *renumbered);

const fan *gwi_fan_of(const planner *planner, int set);
gw_device gwi_device_of(const planner *planner, int set);

/* Sets `out` to the sets of two rising lists, in rising order. */
void gwi_unite_sets(gwi_run *run, const int_list *a, const int_list *b, int_list *out);
void gwi_with_existing(const planner *planner, const int *sets, size_t count, int_list *out);

/* ---- rows.c ---- */

typedef struct row {
    int_list members;
    int need;       /* what the existing devices leave of it; 0 or less if they meet it */
    bool reachable; /* the members can meet the need */
} row;

/* Its members are memory of the probe's run. */
row gwi_row_at(const planner *planner, probe *probe, gw_point point, int need);

/* Adds what reaches any of three points at this radius around the row's own. */
void gwi_widen_row(const planner *planner, probe *probe, gw_point point, double radius, int need,
                   row *row);

/* Begins a system of the planner's sets, with no rows. */
bool gwi_begin_sets(const planner *planner, sets *sets);

/* ---- missed.c: the fine samples, which become rows only once a choice has missed them ---- */

typedef struct lazy_rows lazy_rows;

/* A row is met by what comes within about `tolerance` of its sample, which is below WALL_MARGIN. */
lazy_rows *gwi_lazy_rows(planner *planner, double tolerance);
void gwi_lazy_rows_free(lazy_rows *lazy);

/* Adds rows, of that worth, for some samples that the choice misses. False if it meets them all. */
bool gwi_add_missed_rows(lazy_rows *lazy, sets *sets, const int *chosen, int count, int64_t worth);

/* Of equally good places, prefers those away from the walls. It is the last use of `lazy`. */
void gwi_centre_cover(lazy_rows *lazy, int_list *sets);

/* The share of the samples that are not known to be out of reach. */
double gwi_reachable_share(const lazy_rows *lazy);

/* ---- The goals: full.c and partial.c. Each improves `choice`, which begins as the start. ---- */

/* A cover of every fine sample may leave this share between them, and counts as whole. */
#define SLIVERS 0.001

bool gwi_cover_all(planner *planner, choice *choice);
bool gwi_cover_share(planner *planner, choice *choice);
bool gwi_spend_budget(planner *planner, choice *choice);

/* ---- measure.c: coverage on the plan's own geometry ---- */

typedef struct measurement {
    int_list sets; /* with the existing ones, in rising order */
    double *areas; /* by those */
    spans uncovered;
    double area, covered;
} measurement;

bool gwi_measure(planner *planner, const int_list *sets, measurement *measurement);
void gwi_measurement_end(measurement *measurement);

/* Only the share. 0 on failure. */
double gwi_covered_by(planner *planner, const int_list *sets);

/* ---- gaps.c ---- */

/* A smaller patch, in square metres, is within the rounding of an arc. */
#define SMALLEST_GAP 0.001

/* Sets the result's gaps, whose memory is the run's. It takes the spans over. */
bool gwi_find_gaps(planner *planner, spans *uncovered, gw_coverage *result);

/* ---- result.c ---- */

int64_t gwi_cost_in_units(const planner *planner, const int_list *sets);

static inline double cost_of_units(const planner *planner, int64_t units)
{
    return (double)units * (double)planner->millionths_per_unit / 1e6;
}

void gwi_set_choice(planner *planner, choice *choice, const int *sets, size_t count);

/* Shows a choice to the poll hook, which may from then on ask to wrap up. */
void gwi_show_progress(planner *planner, const choice *choice);

/* Measures the choice, and makes a result that outlives the run. */
bool gwi_make_result(planner *planner, const choice *choice, gw_coverage *result);

#endif
