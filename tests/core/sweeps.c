/* The DP's sweeps beside a search: they prove what they can, and keep to its limit. */
#include "suites.h"

#include "base/problem.h"
#include "support/corridors.h"
#include "support/families.h"
#include "support/sabotage.h"

#include <limits.h>
#include <stdlib.h>

/* A unit of effort is between seven and eight polls. */
enum { POLLS_PER_EFFORT = 8 };

/* The most effort that sweeps take before the limit counts, on these boards. */
enum { FIRST_SWEEPS = 50 };

typedef struct watcher {
    const gw_problem *problem;
    int patience; /* the polls before it says to wrap up */
    int polls;
    gw_progress last;
} watcher;

static void require_valid(const gw_problem *problem, const gw_grid *guardians, int64_t value)
{
    gw_report report;
    ck_assert_int_eq(gw_check(problem, guardians, NULL, &report), GW_OK);
    ck_assert_int_eq(report.fault.kind, GW_NO_FAULT);
    ck_assert_int_eq(report.value, value);
}

/* Requires that every new value is that of a valid placement, and that the gap never widens. */
static gw_order watch(void *context, const gw_progress *progress)
{
    watcher *watcher = context;
    const gw_progress *last = &watcher->last;
    if (progress->searching && progress->value != last->value)
        require_valid(watcher->problem, progress->guardians, progress->value);
    if (last->searching)
        ck_assert_int_le(llabs(progress->value - progress->bound),
                         llabs(last->value - last->bound));
    watcher->last = *progress;
    return watcher->polls++ < watcher->patience ? GW_GO_ON : GW_WRAP_UP;
}

typedef struct result {
    int64_t value, gap;
    gw_method method;
    int polls;
} result;

static result solve(const gw_problem *problem, int64_t effort, int patience)
{
    watcher watcher = {problem, patience};
    gw_solution *solution;
    ck_assert_int_eq(gw_solve(problem, effort, &(gw_hooks){&watcher, watch}, &solution, NULL),
                     GW_OK);
    int64_t value = gw_solution_value(solution);
    require_valid(problem, gw_solution_guardians(solution), value);
    result result = {value, llabs(value - gw_solution_bound(solution)),
                     gw_solution_method(solution), watcher.polls};
    gw_solution_free(solution);
    return result;
}

static gw_problem *pose(const gw_grid *cells, gw_goal goal, int neighbors)
{
    gw_problem *problem;
    ck_assert_int_eq(gw_problem_new(cells, NULL, &problem), GW_OK);
    gw_problem_set_goal(problem, goal);
    gw_problem_set_neighbors(problem, neighbors);
    return problem;
}

/* Sweeping either board would take far more than the limit. */
START_TEST(a_limit_bounds_the_sweeps_and_leaves_a_small_gap)
{
    enum { EFFORT = 30 };
    uint64_t random = 1;
    bool most = _i & 2;
    gw_grid *cells = sprinkled_board(30, most ? 96 : 600, most ? 30 : 40, &random);
    gw_problem *problem = pose(cells, most ? GW_MOST : GW_FEWEST, most ? 8 : 4);
    int polls = (FIRST_SWEEPS + EFFORT) * POLLS_PER_EFFORT;
    result result = _i & 1 ? solve(problem, GW_UNTIL_TOLD, polls) : solve(problem, EFFORT, INT_MAX);
    ck_assert_int_le(result.polls, polls + 10 * POLLS_PER_EFFORT);
    ck_assert_int_le(result.gap * 50, result.value);
    gw_problem_free(problem);
    gw_grid_free(cells);
}
END_TEST

START_TEST(a_board_of_cheap_parts_is_proven_whatever_the_limit)
{
    uint64_t random = 1;
    gw_grid *cells = sprinkled_board(12, 300, 25, &random);
    gw_problem *problem = pose(cells, GW_FEWEST, 4);
    result result = solve(problem, 1, 0);
    ck_assert(result.method == GW_DP && result.gap == 0);
    ck_assert_int_gt(result.polls, 10 * POLLS_PER_EFFORT);
    gw_problem_free(problem);
    gw_grid_free(cells);
}
END_TEST

/* Too costly to sweep before the search, and too wide for its strips to prove. */
static gw_grid *corridor(void)
{
    uint64_t random = 1;
    return sprinkled_board(14, 40, 0, &random);
}

START_TEST(a_costlier_sweep_runs_within_the_limit)
{
    gw_grid *cells = corridor();
    gw_problem *problem = pose(cells, GW_FEWEST, 4);
    result hasty = solve(problem, 10, INT_MAX), patient = solve(problem, 200, INT_MAX);
    ck_assert(hasty.method == GW_SEARCH && hasty.gap > 0);
    ck_assert(patient.method == GW_DP && patient.gap == 0);
    /* A wrap-up shortly before the end falls in the sweep. */
    int patience = patient.polls - 5 * POLLS_PER_EFFORT;
    result stopped = solve(problem, 200, patience);
    ck_assert(stopped.method == GW_SEARCH && stopped.gap > 0);
    ck_assert_int_le(stopped.polls, patience + 2);
    ck_assert_uint_le(peak_bytes(solve_and_free, &(limited_solve){problem, 200}),
                      gw_problem_memory(problem));
    gw_problem_free(problem);
    gw_grid_free(cells);
}
END_TEST

static gw_order only_watch(void *context, const gw_progress *progress)
{
    (void)context, (void)progress;
    return GW_GO_ON;
}

/* The strips alone leave a gap on this board. */
START_TEST(a_small_board_is_proven_under_every_method)
{
    enum { HEIGHT = 7, WIDTH = 9 };
    static const gw_method methods[] = {GW_AUTO, GW_DP, GW_SEARCH};
    uint32_t weights[HEIGHT * WIDTH];
    gw_grid *cells = empty_grid(HEIGHT, WIDTH), *pins = empty_grid(HEIGHT, WIDTH);
    for (int i = 0; i < HEIGHT * WIDTH; i++) {
        gw_grid_set(cells, i / WIDTH, i % WIDTH, i % 11 != 3);
        weights[i] = (uint32_t)i * 7 % 10;
    }
    gw_grid_set(pins, 2, 2, true);
    gw_placement placement;
    ck_assert_int_eq(gw_place_guardians(&(gw_board){cells, pins, weights},
                                        &(gw_guardians_options){GW_FEWEST, 8, methods[_i]},
                                        &(gw_hooks){NULL, only_watch}, &placement),
                     GW_OK);
    ck_assert(placement.optimal && placement.method == (_i < 2 ? GW_DP : GW_SEARCH));
    gw_placement_free(&placement);
    gw_grid_free(cells);
    gw_grid_free(pins);
}
END_TEST

/* As in gw_place_guardians, whose own patience would take this test seconds. */
START_TEST(a_search_that_is_only_watched_ends_when_it_stops_gaining)
{
    enum { PATIENCE = 5 };
    gw_grid *cells = family_board("holes15", 100, 1);
    gw_problem *problem = pose(cells, GW_FEWEST, 8);
    problem->patience = PATIENCE;
    result result = solve(problem, GW_UNTIL_TOLD, INT_MAX);
    ck_assert_int_gt(result.gap, 0);
    ck_assert_int_gt(result.polls, 2 * PATIENCE * POLLS_PER_EFFORT);
    gw_problem_free(problem);
    gw_grid_free(cells);
}
END_TEST

void add_sweeps_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_limit_bounds_the_sweeps_and_leaves_a_small_gap, 0, 4);
    tcase_add_test(tests, a_board_of_cheap_parts_is_proven_whatever_the_limit);
    tcase_add_test(tests, a_costlier_sweep_runs_within_the_limit);
    tcase_add_loop_test(tests, a_small_board_is_proven_under_every_method, 0, 3);
    tcase_add_test(tests, a_search_that_is_only_watched_ends_when_it_stops_gaining);
}
