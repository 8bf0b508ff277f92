/* The search of the neighbour rule. A limited effort repeats exactly, so its results can be pinned.
 */
#include "suites.h"

#include "support/families.h"
#include "support/grids.h"
#include "support/sabotage.h"
#include "support/threads.h"

#include <stdlib.h>

typedef enum weighting { UNWEIGHTED, SMALL, LARGE, SMALL_WITH_OUTLIERS } weighting;

typedef struct setup {
    const char *family;
    int side;
    gw_goal goal;
    int neighbors;
    weighting weighting;
} setup;

typedef struct posed {
    gw_grid *cells;
    uint32_t *weights;
    gw_problem *problem;
} posed;

static uint32_t *weights_for(setup setup)
{
    uint64_t random = 5;
    uint32_t *weights = malloc((size_t)(setup.side * setup.side) * sizeof *weights);
    for (int i = 0; i < setup.side * setup.side; i++) {
        weights[i] = random_below(&random, setup.weighting == LARGE ? GW_MAX_WEIGHT : 20);
        if (setup.weighting == SMALL_WITH_OUTLIERS && !random_below(&random, 200))
            weights[i] = GW_MAX_WEIGHT;
    }
    return weights;
}

static posed pose(setup setup)
{
    posed posed = {family_board(setup.family, setup.side, 1),
                   setup.weighting == UNWEIGHTED ? NULL : weights_for(setup)};
    ck_assert_int_eq(gw_problem_new(posed.cells, NULL, &posed.problem), GW_OK);
    gw_problem_set_goal(posed.problem, setup.goal);
    gw_problem_set_neighbors(posed.problem, setup.neighbors);
    gw_problem_set_weights(posed.problem, posed.weights);
    gw_problem_set_method(posed.problem, GW_SEARCH);
    return posed;
}

static void discard(posed posed)
{
    gw_problem_free(posed.problem);
    free(posed.weights);
    gw_grid_free(posed.cells);
}

static int64_t checked_value(const gw_problem *problem, const gw_grid *guardians)
{
    gw_report report;
    ck_assert_int_eq(gw_check(problem, guardians, NULL, &report), GW_OK);
    ck_assert_int_eq(report.fault.kind, GW_NO_FAULT);
    return report.value;
}

static gw_solution *solve(const gw_problem *problem, int64_t effort, const gw_hooks *hooks)
{
    gw_solution *solution;
    ck_assert_int_eq(gw_solve(problem, effort, hooks, &solution, NULL), GW_OK);
    ck_assert_int_eq(checked_value(problem, gw_solution_guardians(solution)),
                     gw_solution_value(solution));
    return solution;
}

/* Both figures are what the search reaches, or a little short of it. */
static const struct {
    setup setup;
    int64_t effort, value, bound;
} targets[] = {
    {{"holes15", 40, GW_FEWEST, 4}, 5, 356, 341},
    {{"holes15", 32, GW_FEWEST, 8}, 5, 121, 121},
    {{"holes15", 40, GW_MOST, 8}, 5, 387, 390},
    {{"holes15", 40, GW_MOST, 4}, 5, 689, 689},
    {{"maze4", 39, GW_FEWEST, 4}, 5, 320, 312},
    {{"holes15", 40, GW_FEWEST, 4, SMALL}, 5, 2390, 2365},
    {{"holes15", 40, GW_MOST, 8, LARGE}, 5, 242000000000, 242100000000},
    {{"holes5", 40, GW_FEWEST, 4, SMALL_WITH_OUTLIERS}, 5, 2350, 2255},
    {{"holes5", 40, GW_MOST, 8, SMALL_WITH_OUTLIERS}, 5, 10000004770, 10001000000},
    /* Too large for strips in this effort: the bound is the linear relaxation's. */
    {{"holes15", 200, GW_FEWEST, 4}, 5, 9550, 7280},
    {{"holes15", 200, GW_MOST, 8}, 5, 9130, 10050},
    /* Too large for a bound in the shortest round, which so is left out. */
    {{"holes15", 300, GW_FEWEST, 4}, 8, 21800, 16400},
    /* The first lattice and the first prices suit an open board. */
    {{"full", 300, GW_MOST, 8}, 1, 22500, 22500},
    {{"full", 300, GW_FEWEST, 4}, 1, 18250, 18000},
};

START_TEST(an_effort_reaches_its_targets)
{
    posed posed = pose(targets[_i].setup);
    gw_solution *solution = solve(posed.problem, targets[_i].effort, NULL);
    int64_t sign = targets[_i].setup.goal == GW_FEWEST ? 1 : -1;
    ck_assert_int_le(sign * gw_solution_value(solution), sign * targets[_i].value);
    ck_assert_int_ge(sign * gw_solution_bound(solution), sign * targets[_i].bound);
    gw_solution_free(solution);
    discard(posed);
}
END_TEST

static const setup repeated[] = {{"holes15", 100, GW_FEWEST, 4},
                                 {"rooms", 40, GW_MOST, 8, LARGE},
                                 {"holes5", 40, GW_FEWEST, 8, SMALL}};

START_TEST(threads_and_vectors_change_nothing)
{
    posed posed = pose(repeated[_i]);
    gw_solution *first = solve(posed.problem, 4, NULL);
    gw_problem_set_threads(posed.problem, 2 + _i, run_on_new_threads, NULL);
    gw_problem_set_vector_limit(posed.problem, 0);
    gw_solution *second = solve(posed.problem, 4, NULL);
    ck_assert(same_grids(gw_solution_guardians(first), gw_solution_guardians(second)));
    ck_assert_int_eq(gw_solution_bound(first), gw_solution_bound(second));
    gw_solution_free(first);
    gw_solution_free(second);
    discard(posed);
}
END_TEST

START_TEST(the_seed_varies_the_placement)
{
    posed posed = pose(repeated[0]);
    gw_solution *first = solve(posed.problem, 1, NULL);
    gw_problem_set_seed(posed.problem, 1);
    gw_solution *second = solve(posed.problem, 1, NULL);
    ck_assert(!same_grids(gw_solution_guardians(first), gw_solution_guardians(second)));
    gw_solution_free(first);
    gw_solution_free(second);
    discard(posed);
}
END_TEST

static gw_order wrap_up_at_once(void *context, const gw_progress *progress)
{
    (void)context;
    (void)progress;
    return GW_WRAP_UP;
}

START_TEST(a_start_is_kept_where_it_fits)
{
    const gw_hooks hasty = {NULL, wrap_up_at_once};
    posed posed = pose((setup){"holes15", 50, (gw_goal)(_i & 1), _i & 1 ? 4 : 8, SMALL});
    int64_t sign = _i & 1 ? 1 : -1;
    gw_solution *plain = solve(posed.problem, 1, &hasty), *good = solve(posed.problem, 3, NULL);
    gw_problem_set_start(posed.problem, gw_solution_guardians(good));
    gw_solution *kept = solve(posed.problem, 1, &hasty);
    ck_assert(same_grids(gw_solution_guardians(kept), gw_solution_guardians(good)));

    /* A whole row of guardians clashes, and stands on removed cells. */
    gw_grid *spoilt = empty_grid(50, 50);
    for (int i = 0; i < 50 * 50; i++)
        gw_grid_set(spoilt, i / 50, i % 50,
                    i / 50 == 20 ||
                        (i / 50 != 30 && gw_grid_get(gw_solution_guardians(good), i / 50, i % 50)));
    gw_problem_set_start(posed.problem, spoilt);
    gw_solution *mended = solve(posed.problem, 1, &hasty);
    ck_assert_int_lt(sign * gw_solution_value(mended), sign * gw_solution_value(plain));
    gw_solution_free(plain);
    gw_solution_free(good);
    gw_solution_free(kept);
    gw_solution_free(mended);
    gw_grid_free(spoilt);
    discard(posed);
}
END_TEST

typedef struct watcher {
    const gw_problem *problem;
    gw_progress last;
    int polls_left, improvements;
} watcher;

static gw_order watch(void *context, const gw_progress *progress)
{
    watcher *watcher = context;
    if (!progress->searching)
        return GW_GO_ON;
    ck_assert_int_eq(checked_value(watcher->problem, progress->guardians), progress->value);
    if (watcher->last.searching) {
        ck_assert_int_le(progress->value, watcher->last.value);
        ck_assert_int_ge(progress->bound, watcher->last.bound);
        watcher->improvements += progress->value < watcher->last.value;
    }
    watcher->last = *progress;
    return --watcher->polls_left > 0 ? GW_GO_ON : GW_WRAP_UP;
}

/* With pins, and with small parts that the DP has solved first. */
START_TEST(every_poll_shows_a_whole_valid_placement)
{
    posed posed = pose((setup){"holes15", 90, GW_FEWEST, 4});
    gw_grid *pins = empty_grid(90, 90);
    for (int i = 0; i < 90; i += 7)
        gw_grid_set(pins, i, i, gw_grid_get(posed.cells, i, i));
    gw_problem_set_pins(posed.problem, pins);
    gw_problem_set_method(posed.problem, GW_AUTO);
    gw_problem_set_threads(posed.problem, 1 + _i, run_on_new_threads, NULL);
    watcher watcher = {posed.problem, .polls_left = 40};
    gw_solution *solution = solve(posed.problem, 50, &(gw_hooks){&watcher, watch});
    ck_assert_int_ge(watcher.improvements, 2);
    ck_assert_int_le(watcher.polls_left, 0);
    ck_assert_int_le(gw_solution_value(solution), watcher.last.value);
    gw_solution_free(solution);
    gw_grid_free(pins);
    discard(posed);
}
END_TEST

START_TEST(weights_a_start_and_threads_survive_every_failure)
{
    posed posed = pose((setup){"holes15", 20, GW_FEWEST, 4, SMALL});
    gw_problem_set_start(posed.problem, posed.cells);
    gw_problem_set_threads(posed.problem, 2, run_on_new_threads, NULL);
    limited_solve solve = {posed.problem, 1};
    ck_assert_int_ge(fail_every_allocation(solve_and_free, &solve), 100);
    ck_assert_int_ge(abort_at_every_poll(solve_and_free, &solve), 5);
    discard(posed);
}
END_TEST

/* The effort would pay for wider strips, which here part no fewer neighbours. */
START_TEST(strips_are_no_wider_than_the_walls_call_for)
{
    posed posed = pose((setup){"rooms", 48, GW_FEWEST, 4});
    ck_assert_uint_le(peak_bytes(solve_and_free, &(limited_solve){posed.problem, 30}), 800000);
    discard(posed);
}
END_TEST

void add_strips_tests(TCase *tests)
{
    ADD_TABLE(tests, an_effort_reaches_its_targets, targets);
    ADD_TABLE(tests, threads_and_vectors_change_nothing, repeated);
    tcase_add_test(tests, the_seed_varies_the_placement);
    tcase_add_loop_test(tests, a_start_is_kept_where_it_fits, 0, 2);
    tcase_add_loop_test(tests, every_poll_shows_a_whole_valid_placement, 0, 2);
    tcase_add_test(tests, strips_are_no_wider_than_the_walls_call_for);
    tcase_add_test(tests, weights_a_start_and_threads_survive_every_failure);
}
