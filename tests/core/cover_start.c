/* The work that a first placement takes, in the engine's own units. */
#include "suites.h"

#include "guardians/cover/goals.h"
#include "guardians/engine.h"
#include "support/families.h"
#include "support/floors.h"

typedef struct first_placement {
    gw_status status;
    int64_t work, unmet;
} first_placement;

static gw_order wrap_up_once_timed(void *context, const gw_progress *progress)
{
    (void)context;
    return progress->repairing ? GW_WRAP_UP : GW_GO_ON;
}

/* `late` stands for a board so large that the time is up and the patience is spent. */
static first_placement place_first(const floor_plan *plan, bool late)
{
    gw_problem *problem = problem_of_plan(plan);
    gwi_run run;
    gwi_begin(&run, late ? &(gw_hooks){NULL, wrap_up_once_timed} : NULL);
    gw_solution solution = {0};
    task task = gwi_task_of(problem);
    task.run = &run;
    task.solution = &solution;
    team team;
    cover cover;
    ck_assert(gwi_team_begin(&team, &run, problem->threads, 1));
    if (gwi_cover_prepare(&cover, &task,
                          plan->goal == GW_COVER ? &gwi_budget_goal : &gwi_fewest_goal, &team)) {
        cover.patience = 0;
        cover.goal->start(&cover);
    }
    first_placement made = {run.status, run.work, cover.unmet};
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

void add_cover_start_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_late_first_placement_is_hurried_and_still_valid, 0, 2);
    tcase_add_test(tests, a_start_of_every_cell_costs_no_more_than_none);
    tcase_add_test(tests, targets_far_from_every_site_are_found_without_their_windows);
}
