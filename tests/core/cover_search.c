/* What the covering search reaches for a fixed effort, and what it promises on the way. */
#include "suites.h"

#include "support/families.h"
#include "support/floors.h"
#include "support/sabotage.h"

#include <stdlib.h>

static bool is_no_worse(gw_goal goal, int64_t value, int64_t other)
{
    return goal == GW_FEWEST ? value <= other : value >= other;
}

static void assert_reaches(const floor_plan *plan, int64_t effort, int64_t wanted_value,
                           int64_t wanted_bound)
{
    gw_solution *solution = solve_plan(plan, effort);
    int64_t value = gw_solution_value(solution), bound = gw_solution_bound(solution);
    ck_assert_msg(is_no_worse(plan->goal, value, wanted_value) &&
                      is_no_worse(plan->goal, wanted_bound, bound),
                  "value %ld, bound %ld", (long)value, (long)bound);
    gw_solution_free(solution);
}

/* Each is a little short of what is reached, and well beyond the first placement and bound. */
static const struct {
    int64_t value, bound;
} marks[] = {
    {245, 222},   {73, 57},           {100, 100}, {22900, 19600},
    {3345, 3440}, {2050000, 2115000}, {397, 470}, {270000, 354000},
};

START_TEST(the_search_and_the_bound_reach_their_marks)
{
    floor_plan plan = search_variant(_i, 80);
    assert_reaches(&plan, 140, marks[_i].value, marks[_i].bound);
    plan_free(&plan);
}
END_TEST

/* A large board's first placement and first bound may be all that there is time for. */
static const struct {
    int variant;
    int64_t value, bound;
} first_marks[] = {{3, 450000, 165000}, {6, 5500, 7300}, {7, 3100000, 5600000}};

START_TEST(the_first_placement_and_bound_reach_their_marks)
{
    floor_plan plan = search_variant(first_marks[_i].variant, 300);
    assert_reaches(&plan, 3, first_marks[_i].value, first_marks[_i].bound);
    plan_free(&plan);
}
END_TEST

/* The first proof needs dominated sites dropped, and the second sites fixed by reduced costs. */
static const struct {
    int side, radius, effort;
} quick_proofs[] = {{10, 2, 9}, {19, 4, 243}};

START_TEST(reductions_shorten_a_proof)
{
    floor_plan plan = {family_board("holes15", quick_proofs[_i].side, 1),
                       GW_FEWEST,
                       GW_SIGHT,
                       4,
                       GW_CIRCLE,
                       quick_proofs[_i].radius,
                       0};
    gw_solution *solution = solve_plan(&plan, quick_proofs[_i].effort);
    ck_assert(gw_solution_optimal(solution));
    gw_solution_free(solution);
    plan_free(&plan);
}
END_TEST

START_TEST(open_ground_starts_from_a_lattice)
{
    floor_plan cover = {family_board("full", 200, 1), GW_FEWEST, GW_IGNORE, 4, GW_DIAMOND, 3, 0};
    floor_plan pack = {family_board("full", 200, 1), GW_MOST, GW_IGNORE, 4, GW_CIRCLE, 0, 4};
    gw_solution *covering = solve_plan(&cover, 1), *packing = solve_plan(&pack, 1);
    /* Diamonds of 25 cells tile the plane, but for the rim. A guardian of the packing takes 15. */
    ck_assert_int_le(gw_solution_value(covering), 200 * 200 / 25 + 4 * 200 / 7);
    ck_assert_int_ge(gw_solution_value(packing), 200 * 200 / 15);
    gw_solution_free(covering);
    gw_solution_free(packing);
    plan_free(&cover);
    plan_free(&pack);
}
END_TEST

/* Each closed room has a gap between its relaxation and its optimum, which branching closes. */
START_TEST(closed_rooms_are_proven_one_by_one)
{
    floor_plan room = {family_board("full", 9, 1),
                       _i ? GW_MOST : GW_FEWEST,
                       GW_SIGHT,
                       4,
                       GW_CIRCLE,
                       2,
                       _i ? 3 : 0};
    floor_plan floor = room;
    floor.cells = empty_grid(20, 30);
    for (int i = 0; i < 20 * 30; i++)
        gw_grid_set(floor.cells, i / 30, i % 30, i / 30 % 10 < 9 && i % 10 < 9);
    gw_solution *one = solve_plan(&room, 2000), *all = solve_plan(&floor, 2000);
    ck_assert(gw_solution_optimal(one) && gw_solution_optimal(all));
    ck_assert_int_eq(gw_solution_value(all), 6 * gw_solution_value(one));
    gw_solution_free(one);
    gw_solution_free(all);
    plan_free(&room);
    plan_free(&floor);
}
END_TEST

START_TEST(it_agrees_with_the_dp_under_the_neighbor_rule)
{
    uint64_t random = (uint64_t)_i;
    floor_plan plan = {
        sprinkled_board(7, 9 + _i, 15, &random), GW_FEWEST, GW_IGNORE,   _i & 1 ? 8 : 4,
        _i & 1 ? GW_SQUARE : GW_CIRCLE,          1,         NO_NEIGHBORS};
    gw_solution *exact = solve_plan(&plan, 1);
    ck_assert_int_eq(gw_solution_method(exact), GW_DP);
    /* An isolated cell that is neither site nor target changes nothing but the engine. */
    plan.sites = plan.cells;
    plan.targets = empty_grid(7, 11 + _i);
    plan.cells = empty_grid(7, 11 + _i);
    for (int i = 0; i < 7 * (9 + _i); i++) {
        gw_grid_set(plan.cells, i % 7, i / 7, gw_grid_get(plan.sites, i % 7, i / 7));
        gw_grid_set(plan.targets, i % 7, i / 7, gw_grid_get(plan.sites, i % 7, i / 7));
    }
    gw_grid_set(plan.cells, 0, 10 + _i, true);
    gw_grid_free(plan.sites);
    plan.sites = NULL;
    gw_solution *searched = solve_plan(&plan, 2000);
    ck_assert_int_eq(gw_solution_method(searched), GW_SEARCH);
    ck_assert_int_eq(gw_solution_value(searched), gw_solution_value(exact));
    ck_assert(gw_solution_optimal(searched));
    gw_solution_free(exact);
    gw_solution_free(searched);
    plan_free(&plan);
}
END_TEST

/* A debug build checks each answer, and that no bound is above a placement's cost. */
START_TEST(random_problems_over_several_tiles_keep_every_rule)
{
    uint64_t random = (uint64_t)_i;
    for (int round = 0; round < 5; round++) {
        int narrow = 1 + (int)random_below(&random, 24),
            lengthy = 60 + (int)random_below(&random, 400);
        floor_plan plan =
            random_plan((gw_goal)(_i % 3), (gw_walls)(_i / 3), round & 1 ? narrow : lengthy,
                        round & 1 ? lengthy : narrow, 2 + 4 * round, &random);
        gw_problem *problem = problem_of_plan(&plan);
        gw_solution *solution;
        gw_status status = gw_solve(problem, 12, NULL, &solution, NULL);
        bool may_fail = plan.pins || (plan.goal == GW_FEWEST && (plan.sites || plan.spacing < 0 ||
                                                                 plan.spacing > plan.radius));
        ck_assert(status == GW_OK || (may_fail && status != GW_INVALID));
        gw_solution_free(solution);
        gw_problem_free(problem);
        plan_free(&plan);
    }
}
END_TEST

START_TEST(a_valid_start_is_never_made_worse)
{
    floor_plan plan = search_variant(_i, 50);
    gw_problem *problem = problem_of_plan(&plan);
    gw_solution *first = solve_problem(problem, 20);
    gw_problem_set_start(problem, gw_solution_guardians(first));
    gw_problem_set_seed(problem, 7);
    gw_solution *second = solve_problem(problem, 1);
    ck_assert(is_no_worse(plan.goal, gw_solution_value(second), gw_solution_value(first)));
    gw_solution_free(first);
    gw_solution_free(second);
    gw_problem_free(problem);
    plan_free(&plan);
}
END_TEST

typedef struct observer {
    const gw_problem *problem;
    gw_goal goal;
    int64_t value, bound;
    int changes;
} observer;

static gw_order observe(void *context, const gw_progress *progress)
{
    observer *observer = context;
    if (!progress->searching ||
        (progress->value == observer->value && progress->bound == observer->bound))
        return GW_GO_ON;
    gw_report report;
    ck_assert_int_eq(gw_check(observer->problem, progress->guardians, NULL, &report), GW_OK);
    ck_assert_int_eq(report.fault.kind, GW_NO_FAULT);
    ck_assert_int_eq(report.value, progress->value);
    ck_assert(!observer->changes ||
              (is_no_worse(observer->goal, progress->value, observer->value) &&
               is_no_worse(observer->goal, observer->bound, progress->bound)));
    observer->value = progress->value;
    observer->bound = progress->bound;
    return ++observer->changes < 3 ? GW_GO_ON : GW_WRAP_UP;
}

START_TEST(progress_shows_valid_placements_that_get_better)
{
    floor_plan plan = search_variant(_i, 60);
    gw_problem *problem = problem_of_plan(&plan);
    observer observer = {problem, plan.goal};
    gw_solution *solution;
    ck_assert_int_eq(gw_solve(problem, 200, &(gw_hooks){&observer, observe}, &solution, NULL),
                     GW_OK);
    ck_assert_int_ge(observer.changes, 3);
    ck_assert(is_no_worse(plan.goal, gw_solution_value(solution), observer.value));
    gw_solution_free(solution);
    gw_problem_free(problem);
    plan_free(&plan);
}
END_TEST

/* Guardians of radius 3 that are 7 apart leave gaps anywhere. At 3.7 apart, greed leaves some. */
START_TEST(a_wide_spacing_is_met_or_refuted_on_a_large_board)
{
    floor_plan plan = {family_board("holes5", 70, 1), GW_FEWEST, GW_IGNORE, 4, GW_CIRCLE, 3, 7};
    gw_problem *problem = problem_of_plan(&plan);
    gw_solution *solution;
    gw_cause cause;
    ck_assert_int_eq(gw_solve(problem, 2000, NULL, &solution, &cause), GW_NONE_EXISTS);
    ck_assert(gw_grid_get(plan.cells, cause.row, cause.column));
    gw_problem_set_spacing(problem, 3.7);
    gw_solution_free(solve_problem(problem, 100));
    gw_problem_set_spacing(problem, 5.05);
    ck_assert_int_eq(gw_solve(problem, 1, NULL, &solution, &cause), GW_NONE_FOUND);
    gw_problem_free(problem);
    plan_free(&plan);
}
END_TEST

/* Only the lattice of radius 1 keeps this spacing on a large open area. */
START_TEST(a_partial_start_does_not_hide_a_lattice)
{
    floor_plan plan = {family_board("full", 60, 1), GW_FEWEST, GW_IGNORE, 4, GW_CIRCLE, 1, 2.2};
    plan.targets = empty_grid(60, 60);
    plan.start = empty_grid(60, 60);
    for (int i = 0; i < 58 * 58; i++)
        gw_grid_set(plan.targets, 1 + i / 58, 1 + i % 58, true);
    gw_grid_set(plan.start, 30, 30, true);
    gw_solution_free(solve_plan(&plan, 1));
    plan_free(&plan);
}
END_TEST

/* The block on the left can be defended, though greed fails there. The pair on the right cannot. */
START_TEST(a_proof_of_none_names_its_own_place)
{
    floor_plan plan = {family_board("full", 60, 1), GW_FEWEST, GW_IGNORE, 4, GW_CIRCLE, 1, 2.2};
    plan.sites = empty_grid(60, 60);
    plan.targets = empty_grid(60, 60);
    plan.weights = calloc(60 * 60, sizeof *plan.weights);
    for (int i = 0; i < 14 * 14; i++) {
        gw_grid_set(plan.sites, i / 14, i % 14, true);
        gw_grid_set(plan.targets, i / 14, i % 14, i / 14 % 13 && i % 14 % 13);
    }
    for (int side = -1; side <= 1; side += 2) {
        gw_grid_set(plan.sites, 30, 55 + side, true);
        gw_grid_set(plan.targets, 30, 55 + 2 * side, true);
    }
    plan.seed = (uint64_t)_i;
    gw_problem *problem = problem_of_plan(&plan);
    gw_solution *solution;
    gw_cause cause;
    ck_assert_int_eq(gw_solve(problem, 2000, NULL, &solution, &cause), GW_NONE_EXISTS);
    ck_assert_int_eq(cause.row, 30);
    gw_problem_free(problem);
    plan_free(&plan);
}
END_TEST

START_TEST(any_allocation_may_fail_and_any_poll_abort)
{
    floor_plan plan = search_variant(_i, 14);
    uint64_t random = 1;
    plan.sites = sprinkled_board(14, 14, _i & 1 ? 10 : 0, &random);
    plan.pins = empty_grid(14, 14);
    gw_grid_set(plan.cells, 3, 3, true);
    gw_grid_set(plan.pins, 3, 3, true);
    gw_problem *problem = problem_of_plan(&plan);
    limited_solve solve = {problem, 2};
    ck_assert_int_ge(fail_every_allocation(solve_and_free, &solve), 20);
    ck_assert_int_ge(abort_at_every_poll(solve_and_free, &solve), 3);
    gw_problem_free(problem);
    plan_free(&plan);
}
END_TEST

START_TEST(the_estimate_of_memory_is_an_upper_limit)
{
    static const int sides[] = {5, 45, 200};
    floor_plan plan = search_variant(_i / 3, sides[_i % 3]);
    plan.radius *= _i % 3 == 1 ? 4 : 1;
    gw_problem *problem = problem_of_plan(&plan);
    limited_solve solve = {problem, 15};
    ck_assert_uint_le(peak_bytes(solve_and_free, &solve), gw_problem_memory(problem));
    gw_problem_free(problem);
    plan_free(&plan);
}
END_TEST

/* Distances are read to six decimals, and the square root of 2 is 1.4142135... */
static const struct {
    floor_plan plan;
    gw_method method;
} equivalents[] = {
    {{NULL, GW_MOST, GW_SIGHT, 8, GW_CIRCLE, 0, 1.414213}, GW_MATCHING},
    {{NULL, GW_MOST, GW_IGNORE, 4, GW_CIRCLE, 0, 1.414214}, GW_DP},
    {{NULL, GW_MOST, GW_WALK, 4, GW_CIRCLE, 0, 2}, GW_MATCHING},
    {{NULL, GW_MOST, GW_IGNORE, 4, GW_CIRCLE, 0, 2.000001}, GW_SEARCH},
    {{NULL, GW_FEWEST, GW_SIGHT, 4, GW_DIAMOND, 1.9, 2}, GW_DP},
    {{NULL, GW_FEWEST, GW_IGNORE, 4, GW_CIRCLE, 1.5, 2}, GW_DP},
    {{NULL, GW_FEWEST, GW_SIGHT, 8, GW_SQUARE, 1, NO_NEIGHBORS}, GW_SEARCH},
    {{NULL, GW_FEWEST, GW_IGNORE, 4, GW_CIRCLE, 1, 1}, GW_SEARCH},
};

START_TEST(rules_that_amount_to_neighbors_use_the_exact_engines)
{
    floor_plan plan = equivalents[_i].plan;
    plan.cells = family_board("holes15", 6, 1);
    plan.sites = family_board("full", 6, 1);
    gw_solution *solution = solve_plan(&plan, 1);
    ck_assert_int_eq(gw_solution_method(solution), equivalents[_i].method);
    gw_solution_free(solution);
    plan_free(&plan);
}
END_TEST

void add_cover_search_tests(TCase *tests)
{
    ADD_TABLE(tests, the_search_and_the_bound_reach_their_marks, marks);
    ADD_TABLE(tests, the_first_placement_and_bound_reach_their_marks, first_marks);
    ADD_TABLE(tests, reductions_shorten_a_proof, quick_proofs);
    tcase_add_test(tests, open_ground_starts_from_a_lattice);
    tcase_add_loop_test(tests, closed_rooms_are_proven_one_by_one, 0, 2);
    tcase_add_loop_test(tests, it_agrees_with_the_dp_under_the_neighbor_rule, 0, 4);
    tcase_add_loop_test(tests, random_problems_over_several_tiles_keep_every_rule, 0, 9);
    tcase_add_loop_test(tests, a_valid_start_is_never_made_worse, 0, 8);
    tcase_add_loop_test(tests, progress_shows_valid_placements_that_get_better, 0, 8);
    tcase_add_test(tests, a_wide_spacing_is_met_or_refuted_on_a_large_board);
    tcase_add_test(tests, a_partial_start_does_not_hide_a_lattice);
    tcase_add_loop_test(tests, a_proof_of_none_names_its_own_place, 0, 8);
    tcase_add_loop_test(tests, any_allocation_may_fail_and_any_poll_abort, 0, 8);
    tcase_add_loop_test(tests, the_estimate_of_memory_is_an_upper_limit, 0, 24);
    ADD_TABLE(tests, rules_that_amount_to_neighbors_use_the_exact_engines, equivalents);
}
