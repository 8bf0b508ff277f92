/* The goals of a plan on random floors, measured again by other code, and its hooks. */
#include "suites.h"

#include "coverage/planner.h"
#include "support/sabotage.h"
#include "support/sketches.h"
#include "support/threads.h"

#include <math.h>

static gw_coverage_options options_for(int variant)
{
    gw_coverage_options options = gw_coverage_defaults();
    options.types[0].range = 5;
    if (variant % 3 == 1) {
        options.types[0].fov = 100;
        options.types[0].mount = GW_ON_WALLS;
    } else if (variant % 3 == 2) {
        options.model = GW_BY_SIGNAL;
        options.min_signal = -48;
    }
    return options;
}

static gw_coverage solved(const sketch *sketch, const gw_coverage_options *options, int64_t effort)
{
    gw_coverage coverage;
    ck_assert_int_eq(gw_cover_plan(&sketch->plan, options, effort, NULL, &coverage), GW_OK);
    return coverage;
}

START_TEST(what_is_said_to_be_covered_is)
{
    sketch plan = {0};
    sketch_at_random(&plan, (uint64_t)_i);
    gw_coverage_options options = options_for(_i);
    options.goal = (gw_coverage_goal)(_i / 3);
    options.share = 0.8;
    options.budget = 3;
    options.step = options.goal == GW_ALL_FLOOR ? 0 : 0.5;
    gw_coverage coverage = solved(&plan, &options, 30);
    slow_measure slow = measure_slowly(&plan.plan, &options, &coverage);
    ck_assert_double_eq_tol(coverage.area, slow.area, 0.002 * slow.area);
    ck_assert_double_eq_tol(coverage.covered, slow.covered, 0.002);
    if (options.goal == GW_BUDGET) {
        ck_assert(coverage.cost == 3 && coverage.bound >= coverage.covered && coverage.bound <= 1);
    } else {
        ck_assert_double_ge(coverage.covered, options.goal == GW_SHARE ? 0.8 : 0.998);
        ck_assert(coverage.bound <= coverage.cost);
    }
    ck_assert(coverage.optimal ==
              (coverage.bound == (options.goal == GW_BUDGET ? coverage.covered : coverage.cost)));
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(a_start_is_never_made_worse)
{
    sketch plan = {0};
    sketch_at_random(&plan, 11);
    gw_coverage_options options = options_for(1);
    options.goal = (gw_coverage_goal)_i;
    options.share = 0.9;
    options.budget = 6;
    options.step = 0.5;
    gw_coverage first = solved(&plan, &options, 60);
    options.devices = first.devices;
    options.device_count = first.device_count;
    options.seed = 5;
    gw_coverage second = solved(&plan, &options, 1);
    ck_assert(second.cost <= first.cost);
    ck_assert(options.goal != GW_BUDGET || second.covered >= first.covered);
    gw_coverage_free(&first);
    gw_coverage_free(&second);
}
END_TEST

START_TEST(devices_that_are_there_stay_and_cost_nothing)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 8, 4);
    SKETCH(&plan, GW_WALL, {4, 0}, {4, 4});
    gw_coverage_options options = options_for(0);
    gw_device given[] = {{{20, 20}}, {{6, 2}, .existing = true}, {{5, 3}, .existing = true}};
    options.devices = given;
    options.device_count = 3;
    options.goal = (gw_coverage_goal)_i;
    options.share = 0.9;
    options.budget = 5;
    options.step = 0.5;
    gw_coverage coverage = solved(&plan, &options, 30);
    ck_assert(coverage.count == 1 && coverage.device_count == 3 && coverage.covered >= 0.9);
    ck_assert(coverage.devices[0].at.x == 6 && coverage.devices[1].at.x == 5);
    ck_assert(coverage.devices[1].existing && !coverage.devices[2].existing);
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(a_share_out_of_reach_gives_the_most_possible)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 8.2, 4);
    SKETCH(&plan, GW_WALL, {2.1, 0}, {2.1, 4});
    SKETCH(&plan, GW_SITE, {5, 2});
    gw_coverage_options options = options_for(0);
    options.types[0].mount = GW_ON_SITES;
    options.goal = GW_SHARE;
    options.share = _i ? 1 : 0.8;
    gw_coverage coverage;
    ck_assert_int_eq(gw_cover_plan(&plan.plan, &options, 30, NULL, &coverage), GW_SHARE_UNMET);
    ck_assert_double_eq_tol(coverage.covered, 5.9 / 7.8, 0.001);
}
END_TEST

/* With so few samples, a choice that meets the share on them falls short on the plan. */
START_TEST(a_share_that_the_samples_overstate_is_made_up)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 20, 15);
    gw_coverage_options options = options_for(0);
    options.types[0].range = 1.5;
    options.step = 0.25;
    options.goal = GW_SHARE;
    options.share = 0.6;
    gw_coverage coverage = solved(&plan, &options, 1);
    ck_assert(coverage.covered >= 0.6 && coverage.covered < 0.63);
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(an_ample_budget_leaves_nothing_uncovered)
{
    sketch plan = {0};
    sketch_at_random(&plan, 3);
    gw_coverage_options options = options_for(0);
    options.goal = GW_BUDGET;
    options.budget = 100;
    gw_coverage coverage = solved(&plan, &options, 30);
    ck_assert(coverage.covered >= 0.9995 && coverage.count < 40);
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(threads_do_not_change_the_answer)
{
    sketch plan = {0};
    sketch_at_random(&plan, 7);
    gw_coverage_options options = options_for(0);
    options.model = _i ? GW_BY_WALK : GW_BY_SIGHT;
    options.goal = _i ? GW_ALL_FLOOR : GW_BUDGET;
    options.budget = 3;
    options.step = 0.5;
    options.outlines = true;
    gw_coverage alone = solved(&plan, &options, 40);
    options.threads = 3;
    options.parallel = run_on_new_threads;
    gw_coverage shared = solved(&plan, &options, 40);
    ck_assert(alone.count == shared.count && alone.covered == shared.covered);
    for (size_t i = 0; i < alone.count; i++) {
        ck_assert(alone.devices[i].at.x == shared.devices[i].at.x);
        ck_assert(region_area(alone.reaches[i].bands[0]) ==
                  region_area(shared.reaches[i].bands[0]));
    }
    gw_coverage_free(&alone);
    gw_coverage_free(&shared);
}
END_TEST

static gw_order wrap_up_at_first_answer(void *context, const gw_progress *progress)
{
    if (!progress->searching)
        return GW_GO_ON;
    *(size_t *)context = progress->coverage->count;
    return GW_WRAP_UP;
}

START_TEST(a_search_ends_when_told)
{
    sketch plan = {0};
    sketch_at_random(&plan, 2);
    gw_coverage_options options = options_for(1);
    options.goal = (gw_coverage_goal)_i;
    options.share = 0.9;
    options.budget = 7;
    options.step = 0.5;
    size_t shown = 0;
    gw_coverage coverage;
    gw_hooks hooks = {&shown, wrap_up_at_first_answer};
    ck_assert_int_eq(gw_cover_plan(&plan.plan, &options, GW_UNTIL_TOLD, &hooks, &coverage), GW_OK);
    ck_assert(coverage.count > 0 && coverage.count <= shown);
    ck_assert(options.goal == GW_BUDGET || coverage.covered >= 0.9);
    gw_coverage_free(&coverage);
}
END_TEST

static gw_order count_polls_by_phase(void *context, const gw_progress *progress)
{
    ((int *)context)[progress->searching]++;
    return GW_GO_ON;
}

START_TEST(a_budget_shows_a_choice_before_its_search)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 12, 9);
    gw_coverage_options options = options_for(0);
    options.types[0].range = 1.5;
    options.step = 0.5;
    options.goal = GW_BUDGET;
    options.budget = 17;
    int polls[2] = {0};
    gw_coverage coverage;
    gw_hooks hooks = {polls, count_polls_by_phase};
    ck_assert_int_eq(gw_cover_plan(&plan.plan, &options, 60, &hooks, &coverage), GW_OK);
    ck_assert_int_gt(polls[true], polls[false]);
    gw_coverage_free(&coverage);
}
END_TEST

typedef struct request {
    sketch sketch;
    gw_coverage_options options;
} request;

static gw_status cover_and_free(const void *context, const gw_hooks *hooks)
{
    const request *request = context;
    gw_coverage coverage;
    gw_status status = gw_cover_plan(&request->sketch.plan, &request->options, 1, hooks, &coverage);
    gw_coverage_free(&coverage);
    return status;
}

/* The plan is tiny, since the call is made again for each allocation. */
START_TEST(a_failure_at_any_point_leaks_nothing)
{
    request request = {.options = options_for(0)};
    float heights[] = {0, 1, 0, 2};
    gw_ground ground = {2, 2, heights, NULL, {0, 0.8}, 0.4, 0.4};
    sketch_box(&request.sketch, GW_FLOOR, 0, 0, 0.7, 0.6);
    SKETCH(&request.sketch, GW_WALL, {0.65, 0}, {0.65, 0.1});
    request.sketch.plan.ground = _i == 2 ? &ground : NULL;
    request.options.model = _i == 1 ? GW_BY_WALK : GW_BY_SIGHT;
    request.options.types[0].range = 0.4;
    request.options.outlines = true;
    request.options.step = 0.3;
    ck_assert_int_gt(fail_every_allocation(cover_and_free, &request), 50);
    ck_assert_int_gt(abort_at_every_poll(cover_and_free, &request), 1);
}
END_TEST

START_TEST(the_estimate_of_memory_holds)
{
    request request = {.options = options_for(_i)};
    sketch_at_random(&request.sketch, 1);
    request.options.goal = (gw_coverage_goal)_i;
    request.options.share = 0.9;
    request.options.budget = 4;
    ck_assert_uint_le(peak_bytes(cover_and_free, &request),
                      gw_coverage_size(&request.sketch.plan, &request.options).memory);
}
END_TEST

/* The disc fits only in the middle of the room, which is between two of the first places. */
START_TEST(a_long_search_tries_finer_places)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 6.2, 6.2);
    SKETCH(&plan, GW_SITE, {2.1, 3.1}, {4.1, 3.1});
    gw_coverage_options options = options_for(0);
    options.types[0] = (gw_device_type){3, 360, GW_ON_SITES, 1};
    options.goal = GW_BUDGET;
    options.budget = 1;
    options.step = 1;
    gw_coverage coverage = solved(&plan, &options, 10000);
    ck_assert_double_eq_tol(coverage.covered, M_PI / 4, 0.002);
    gw_coverage_free(&coverage);
}
END_TEST

static gw_order count_poll(void *context, const gw_progress *progress)
{
    (void)progress;
    ++*(int *)context;
    return GW_GO_ON;
}

/* There is a poll for each fixed amount of work. */
static int work_of(const request *request)
{
    int polls = 0;
    ck_assert_int_eq(cover_and_free(request, &(gw_hooks){&polls, count_poll}), GW_OK);
    return polls;
}

START_TEST(floor_out_of_reach_costs_little)
{
    request request = {.options = options_for(0)};
    request.options.types[0] = (gw_device_type){60, 360, GW_ON_SITES, 1};
    sketch_box(&request.sketch, GW_FLOOR, 0, 0, 30, 30);
    SKETCH(&request.sketch, GW_SITE, {1, 1});
    int in_the_open = work_of(&request);
    SKETCH(&request.sketch, GW_WALL, {0, 3}, {3, 0});
    ck_assert_int_lt(work_of(&request), 2 * in_the_open);
}
END_TEST

START_TEST(a_curve_of_many_edges_has_places_by_its_length)
{
    enum { EDGES = 500 };
    gw_point circle[EDGES];
    for (int i = 0; i < EDGES; i++)
        circle[i] = (gw_point){2 * cos(2 * M_PI * i / (double)EDGES),
                               2 * sin(2 * M_PI * i / (double)EDGES)};
    sketch plan = {0};
    sketch_points(&plan, GW_FLOOR, circle, EDGES);
    gw_coverage_options options = options_for(1);
    gwi_run run;
    gwi_begin(&run, NULL);
    planner planner = {&run, &options, {&run, &plan.plan, &options, 0.5}};
    ck_assert(gwi_prepare_planner(&planner));
    ck_assert(planner.places.cloud.count >= 25 && planner.places.cloud.count <= 100);
    gwi_end_probing(&planner.reach);
    gwi_end(&run);
}
END_TEST

START_TEST(real_functions_agree_with_libm)
{
    for (int i = -500; i < 500; i++) {
        double x = i * 0.0173;
        gw_point unit = gwi_unit_vector(x);
        ck_assert(fabs(unit.x - cos(x)) < 1e-14 && fabs(unit.y - sin(x)) < 1e-14);
        ck_assert(fabs(gwi_angle_of((gw_point){3 * unit.x, 3 * unit.y}) - atan2(unit.y, unit.x)) <
                  1e-14);
        ck_assert(fabs(gwi_power_of_ten(x) / pow(10, x) - 1) < 1e-13);
    }
}
END_TEST

void add_coverage_goals_tests(TCase *tests)
{
    tcase_add_loop_test(tests, what_is_said_to_be_covered_is, 0, 9);
    tcase_add_loop_test(tests, a_start_is_never_made_worse, 0, 3);
    tcase_add_loop_test(tests, devices_that_are_there_stay_and_cost_nothing, 0, 3);
    tcase_add_loop_test(tests, a_share_out_of_reach_gives_the_most_possible, 0, 2);
    tcase_add_test(tests, a_share_that_the_samples_overstate_is_made_up);
    tcase_add_test(tests, an_ample_budget_leaves_nothing_uncovered);
    tcase_add_loop_test(tests, threads_do_not_change_the_answer, 0, 2);
    tcase_add_loop_test(tests, a_search_ends_when_told, 0, 3);
    tcase_add_test(tests, a_budget_shows_a_choice_before_its_search);
    tcase_add_loop_test(tests, a_failure_at_any_point_leaks_nothing, 0, 3);
    tcase_add_loop_test(tests, the_estimate_of_memory_holds, 0, 3);
    tcase_add_test(tests, a_long_search_tries_finer_places);
    tcase_add_test(tests, floor_out_of_reach_costs_little);
    tcase_add_test(tests, a_curve_of_many_edges_has_places_by_its_length);
    tcase_add_test(tests, real_functions_agree_with_libm);
}
