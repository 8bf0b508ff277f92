/* The work that a first placement takes, in the engine's own units. */
#include "suites.h"

#include "guardians/cover/goals.h"
#include "guardians/engine.h"
#include "support/families.h"
#include "support/floors.h"

typedef struct first_placement {
    gw_status status;
    int64_t work, unmet, cost, placed;
    gw_cause cause;
} first_placement;

static gw_order hurry_once_timed(void *context, const gw_progress *progress)
{
    cover *cover = context;
    if (!progress->repairing)
        return GW_GO_ON;
    cover->hurry_after = cover->run->wrap_up ? cover->hurry_after : 0;
    return GW_WRAP_UP;
}

/* `late` stands for a board so large that the time is up and the hurry has begun. */
static first_placement place_first(const floor_plan *plan, bool late)
{
    gw_problem *problem = problem_of_plan(plan);
    gwi_run run;
    cover cover;
    gwi_begin(&run, late ? &(gw_hooks){&cover, hurry_once_timed} : NULL);
    gw_solution solution = {0};
    task task = gwi_task_of(problem);
    task.run = &run;
    task.solution = &solution;
    team team;
    ck_assert(gwi_team_begin(&team, &run, problem->threads, 1));
    if (gwi_cover_prepare(&cover, &task,
                          plan->goal == GW_COVER ? &gwi_budget_goal : &gwi_fewest_goal, &team)) {
        run.wrap_up = late;
        cover.hurry_after = 0;
        cover.goal->start(&cover);
    }
    first_placement made = {run.status, run.work,     cover.unmet,
                            cover.cost, cover.placed, solution.cause};
    gwi_team_end(&team);
    gwi_end(&run);
    gw_problem_free(problem);
    return made;
}

static floor_plan long_sight(int height, int width)
{
    uint64_t random = 1;
    return (floor_plan){
        sprinkled_board(height, width, 5, &random), GW_FEWEST, GW_SIGHT, 4, GW_CIRCLE, 16, 0};
}

/* The board is high enough to be cut into bands. */
START_TEST(a_late_first_placement_is_hurried_and_still_valid)
{
    floor_plan plan = long_sight(1100, 24);
    plan.goal = _i ? GW_COVER : GW_FEWEST;
    plan.budget = 10000;
    first_placement patient = place_first(&plan, false), late = place_first(&plan, true);
    ck_assert(patient.status == GW_OK && late.status == GW_OK);
    ck_assert_int_eq(late.unmet, 0);
    ck_assert_int_lt(late.work * 4, patient.work);
    plan_free(&plan);
}
END_TEST

/* Sites taken at random would weigh 50 each. */
START_TEST(a_hurried_placement_takes_light_sites)
{
    floor_plan plan = long_sight(60, 60);
    plan.weights = amounts_up_to(99, plan.cells);
    first_placement late = place_first(&plan, true);
    ck_assert(late.status == GW_OK && !late.unmet);
    ck_assert_int_lt(late.cost, 12 * late.placed);
    plan_free(&plan);
}
END_TEST

/* Rooms of one cell come first. In the hall below them, the spacing leaves targets with no site. */
START_TEST(a_hurried_budget_is_spent_well_and_in_full)
{
    floor_plan plan = {family_board("full", 100, 1), GW_COVER, GW_IGNORE, 4, GW_CIRCLE, 2, 6, 1};
    for (int column = 0; column < 100; column++) {
        gw_grid_set(plan.cells, 0, column, column % 8 == 0);
        for (int row = 1; row < 8; row++)
            gw_grid_set(plan.cells, row, column, false);
    }
    ck_assert_int_eq(place_first(&plan, true).cost, -13);
    plan.budget = 10000;
    ck_assert_int_gt(place_first(&plan, true).placed, 180);
    plan_free(&plan);
}
END_TEST

START_TEST(a_start_of_every_cell_costs_no_more_than_none)
{
    floor_plan plan = long_sight(80, 80);
    first_placement without = place_first(&plan, false);
    plan.start = family_board("full", 80, 1);
    first_placement with = place_first(&plan, false);
    ck_assert(with.status == GW_OK && !with.unmet);
    ck_assert_int_le(with.work, without.work * 11 / 10);
    plan_free(&plan);
}
END_TEST

/* Either half has thousands of cells, and a window takes hundreds of units. */
START_TEST(targets_far_from_every_site_are_found_without_their_windows)
{
    floor_plan plan = long_sight(16, 2000);
    plan.sites = empty_grid(16, 2000);
    for (int i = 0; i < 16 * 1000; i++)
        gw_grid_set(plan.sites, i / 1000, i % 1000, true);
    first_placement refused = place_first(&plan, false);
    ck_assert_int_eq(refused.status, GW_UNREACHABLE);
    ck_assert_int_lt(refused.work, 20 * 16 * 1000);
    plan_free(&plan);
}
END_TEST

/* Each wall down the board hides the cells on its right from the sites on its left. */
START_TEST(a_hurry_cuts_short_the_count_of_hidden_targets)
{
    floor_plan plan = {family_board("full", 200, 1), GW_FEWEST, GW_SIGHT, 4, GW_CIRCLE, 8, 0};
    plan.sites = empty_grid(200, 200);
    for (int i = 0; i < 200 * 200; i++) {
        gw_grid_set(plan.cells, i / 200, i % 200, i % 5 != 4);
        gw_grid_set(plan.sites, i / 200, i % 200, i % 10 < 5);
    }
    gw_cause all = place_first(&plan, false).cause, some = place_first(&plan, true).cause;
    ck_assert(all.count == 200 * 80 && !all.other_row);
    ck_assert(some.row == 0 && some.column == 5 && some.other_row > 0);
    ck_assert_int_eq(some.count, some.other_row * 80);
    plan_free(&plan);
}
END_TEST

void add_cover_start_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_late_first_placement_is_hurried_and_still_valid, 0, 2);
    tcase_add_test(tests, a_hurried_placement_takes_light_sites);
    tcase_add_test(tests, a_hurried_budget_is_spent_well_and_in_full);
    tcase_add_test(tests, a_start_of_every_cell_costs_no_more_than_none);
    tcase_add_test(tests, targets_far_from_every_site_are_found_without_their_windows);
    tcase_add_test(tests, a_hurry_cuts_short_the_count_of_hidden_targets);
}
