/* What the covering search promises of budgets, of weights, and of its first bound. */
#include "suites.h"

#include "support/families.h"
#include "support/floors.h"

#include <stdlib.h>

static const struct {
    const char *family;
    int side;
    floor_plan plan;
} full_covers[] = {
    {"full", 50, {NULL, GW_FEWEST, GW_IGNORE, 4, GW_CIRCLE, 3, 5}},
    {"full", 120, {NULL, GW_FEWEST, GW_IGNORE, 4, GW_DIAMOND, 3, 0}},
    {"rooms", 130, {NULL, GW_FEWEST, GW_SIGHT, 4, GW_CIRCLE, 6, 0}},
};

START_TEST(a_tenth_more_than_the_fewest_defends_everything)
{
    floor_plan plan = full_covers[_i].plan;
    plan.cells = family_board(full_covers[_i].family, full_covers[_i].side, 1);
    gw_solution *fewest = solve_plan(&plan, 20);
    plan.goal = GW_COVER;
    plan.budget = gw_solution_count(fewest) * 11 / 10;
    plan.demand = _i % 2 ? amounts_up_to(99, plan.cells) : NULL;
    gw_solution *budgeted = solve_plan(&plan, 20);
    ck_assert_int_eq(gw_solution_defended(budgeted), gw_solution_targets(budgeted));
    gw_solution_free(fewest);
    gw_solution_free(budgeted);
    plan_free(&plan);
}
END_TEST

/* Whether the rule holds between a cell and some cell in `set` and not in `but`, within 6 of it. */
static bool reaches_any(const floor_plan *plan, position from, const gw_grid *set,
                        const gw_grid *but, bool (*rule)(const floor_plan *, position, position))
{
    for (position to = {from.row - 6}; to.row <= from.row + 6; to.row++)
        for (to.column = from.column - 6; to.column <= from.column + 6; to.column++)
            if (to.row >= 0 && to.row < gw_grid_height(set) && to.column >= 0 &&
                to.column < gw_grid_width(set) && gw_grid_get(set, to.row, to.column) &&
                !(but && gw_grid_get(but, to.row, to.column)) && rule(plan, from, to))
                return true;
    return false;
}

/* The left of the board has most of the demand, so its tiles begin with guardians to spare. */
START_TEST(budget_is_left_only_if_no_guardian_would_add_anything)
{
    enum { HEIGHT = 12, WIDTH = 300 };
    uint64_t random = (uint64_t)_i;
    floor_plan plan = {sprinkled_board(HEIGHT, WIDTH, 15, &random),
                       GW_COVER,
                       GW_SIGHT,
                       4,
                       GW_CIRCLE,
                       3,
                       _i % 2 ? 5 : 0,
                       130 + 10 * _i};
    plan.demand = amounts_up_to(1, plan.cells);
    for (int i = 0; i < HEIGHT * WIDTH; i++)
        plan.demand[i] *= i % WIDTH < WIDTH / 2 ? 1000 : 1;
    gw_solution *solution = solve_plan(&plan, 10);
    const gw_grid *guardians = gw_solution_guardians(solution);
    ck_assert_int_lt(gw_solution_defended(solution), gw_solution_targets(solution));
    for (int i = 0; gw_solution_count(solution) < plan.budget && i < HEIGHT * WIDTH; i++) {
        position site = {i / WIDTH, i % WIDTH};
        if (gw_grid_get(plan.cells, site.row, site.column) &&
            !reaches_any(&plan, site, guardians, NULL, plan_clashes) &&
            reaches_any(&plan, site, plan.cells, gw_solution_coverage(solution), plan_defends))
            ck_abort_msg("%d,%d would add something", site.row, site.column);
    }
    gw_solution_free(solution);
    plan_free(&plan);
}
END_TEST

/* The first needs a lattice. The others need a repair, for which the least effort is too little. */
static const struct {
    const char *family;
    int side, effort;
    double spacing;
    gw_status status;
} spacings[] = {
    {"full", 99, 1, 5, GW_OK}, {"holes5", 50, 1, 4, GW_NONE_FOUND}, {"holes5", 50, 10, 4, GW_OK}};

START_TEST(weights_do_not_change_whether_a_placement_is_found)
{
    floor_plan plan = {family_board(spacings[_i].family, spacings[_i].side, 1),
                       GW_FEWEST,
                       GW_IGNORE,
                       4,
                       GW_CIRCLE,
                       3,
                       spacings[_i].spacing};
    for (int weighted = 0; weighted < 2; weighted++) {
        plan.weights = weighted ? amounts_up_to(_i ? 1000 : 3, plan.cells) : NULL;
        gw_problem *problem = problem_of_plan(&plan);
        gw_solution *solution;
        ck_assert_int_eq(gw_solve(problem, spacings[_i].effort, NULL, &solution, NULL),
                         spacings[_i].status);
        gw_solution_free(solution);
        gw_problem_free(problem);
    }
    plan_free(&plan);
}
END_TEST

typedef struct watch {
    int changes; /* of the bound, before the search is stopped */
    int64_t value, bound;
} watch;

static gw_order note_bound(void *context, const gw_progress *progress)
{
    watch *watch = context;
    if (watch->changes && progress->searching && progress->bound != watch->bound)
        *watch = (struct watch){watch->changes - 1, progress->value, progress->bound};
    return watch->changes ? GW_GO_ON : GW_ABORT;
}

/* The first bound is counting's, and the second the dual's. It frees the plan. */
static watch nth_bound(floor_plan *plan, int n)
{
    watch watch = {n, .bound = -1};
    gw_problem *problem = problem_of_plan(plan);
    gw_solution *solution;
    ck_assert_int_eq(gw_solve(problem, 2000, &(gw_hooks){&watch, note_bound}, &solution, NULL),
                     GW_ABORTED);
    gw_problem_free(problem);
    plan_free(plan);
    return watch;
}

static int compare_amounts(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static int64_t total_of_ranks(const uint32_t *amounts, int count, int first, int end)
{
    uint32_t *sorted =
        memcpy(malloc((size_t)count * sizeof *sorted), amounts, (size_t)count * sizeof *sorted);
    qsort(sorted, (size_t)count, sizeof *sorted, compare_amounts);
    int64_t total = 0;
    for (int i = first; i < end; i++)
        total += sorted[i];
    free(sorted);
    return total;
}

/* A window of radius 3 has 29 cells, and a square of 3 x 3 holds one guardian at a spacing of 4. */
START_TEST(the_first_bound_counts_with_amounts)
{
    static const uint32_t limits[] = {3, 5000, GW_MAX_WEIGHT};
    enum { CELLS = 60 * 60, BUDGET = 20 };
    floor_plan plan = {
        family_board("full", 60, 1), (gw_goal)(_i % 3), GW_IGNORE, 4, GW_CIRCLE, 3, 0, BUDGET};
    uint32_t *amounts = amounts_up_to(limits[_i / 3], plan.cells);
    *(plan.goal == GW_COVER ? &plan.demand : &plan.weights) = amounts;
    if (plan.goal == GW_FEWEST) {
        int64_t lightest = total_of_ranks(amounts, CELLS, 0, CELLS / 29 + 1);
        ck_assert_int_eq(nth_bound(&plan, 1).bound, lightest);
    } else if (plan.goal == GW_MOST) {
        plan.spacing = 4;
        int64_t heaviest = total_of_ranks(amounts, CELLS, CELLS - CELLS / 9, CELLS);
        ck_assert_int_eq(nth_bound(&plan, 1).bound, heaviest);
    } else {
        /* A block of high demand: the best window, many times over, is no bound to go by. */
        for (int i = 0; i < CELLS; i++)
            amounts[i] = i / 60 < 8 && i % 60 < 8 ? limits[_i / 3] : 1;
        int64_t best = total_of_ranks(amounts, CELLS, CELLS - BUDGET * 29, CELLS);
        ck_assert_int_eq(nth_bound(&plan, 1).bound, best);
    }
}
END_TEST

START_TEST(a_small_budget_starts_with_a_close_bound)
{
    floor_plan plan = {family_board("holes1", 200, 1), GW_COVER, GW_SIGHT, 4, GW_CIRCLE, 12, 0, 5};
    plan.demand = amounts_up_to(99, plan.cells);
    watch first = nth_bound(&plan, 1);
    ck_assert_int_ge(first.bound, first.value);
    ck_assert_int_le(first.bound, first.value * 11 / 10);
}
END_TEST

/* The same work on an even sample of the targets gives about a tenth less. */
START_TEST(the_first_dual_of_a_large_floor_prices_the_targets_beside_walls)
{
    floor_plan plan = {family_board("rooms", 400, 1), GW_FEWEST, GW_SIGHT, 4, GW_CIRCLE, 10, 0};
    ck_assert_int_ge(nth_bound(&plan, 2).bound, 1100);
}
END_TEST

START_TEST(small_boards_end_with_a_proof)
{
    uint64_t random = (uint64_t)_i;
    for (int round = 0; round < 6; round++) {
        floor_plan plan =
            random_plan((gw_goal)(_i % 3), (gw_walls)(_i / 3), 7, 9, 1 + round % 4, &random);
        gw_problem *problem = problem_of_plan(&plan);
        gw_solution *solution;
        gw_status status = gw_solve(problem, 2000, NULL, &solution, NULL);
        ck_assert(status == GW_OK ? gw_solution_optimal(solution)
                                  : status == GW_PINS_ATTACK || status == GW_UNREACHABLE ||
                                        status == GW_NONE_EXISTS);
        gw_solution_free(solution);
        gw_problem_free(problem);
        plan_free(&plan);
    }
}
END_TEST

void add_cover_promises_tests(TCase *tests)
{
    ADD_TABLE(tests, a_tenth_more_than_the_fewest_defends_everything, full_covers);
    tcase_add_loop_test(tests, budget_is_left_only_if_no_guardian_would_add_anything, 0, 4);
    ADD_TABLE(tests, weights_do_not_change_whether_a_placement_is_found, spacings);
    tcase_add_loop_test(tests, the_first_bound_counts_with_amounts, 0, 9);
    tcase_add_test(tests, a_small_budget_starts_with_a_close_bound);
    tcase_add_test(tests, the_first_dual_of_a_large_floor_prices_the_targets_beside_walls);
    tcase_add_loop_test(tests, small_boards_end_with_a_proof, 0, 9);
}
