/* Plans whose drawing is awkward, though people make them. */
#include "core/coverage_cases.h"

#include <math.h>

static gw_coverage_options walks(double range)
{
    gw_coverage_options options = sensors(range);
    options.model = GW_BY_WALK;
    return options;
}

static gw_coverage_options on_sites(double range)
{
    gw_coverage_options options = sensors(range);
    options.types[0].mount = GW_ON_SITES;
    return options;
}

static double share_reached(const sketch *plan, gw_coverage_options options, gw_device device)
{
    gw_coverage coverage = report_on(plan, options, device);
    double covered = coverage.covered;
    gw_coverage_free(&coverage);
    return covered;
}

START_TEST(a_walk_passes_along_the_top_of_a_tee)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 10, 10);
    SKETCH(&plan, GW_WALL, {3, 5}, {7, 5});
    SKETCH(&plan, GW_WALL, {5, 5}, {5, 0});
    ck_assert_double_ge(share_reached(&plan, walks(100), (gw_device){{4, 1}}), 0.9999);
}
END_TEST

/* The way to the far side is two tangents and an arc of the column. */
START_TEST(a_walk_goes_round_a_column)
{
    gw_point column[33];
    for (int i = 0; i <= 32; i++)
        column[i] = (gw_point){cos(i % 32 * M_PI / 16), sin(i % 32 * M_PI / 16)};
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, -4, -4, 4, 4);
    sketch_points(&plan, GW_WALL, column, 33);
    gw_coverage coverage = report_on(&plan, walks(2 * sqrt(3) + M_PI / 3), (gw_device){{-2, 0}});
    ck_assert(is_in_region(coverage.reaches[0].bands[0], (gw_point){1.96, 0}));
    ck_assert(!is_in_region(coverage.reaches[0].bands[0], (gw_point){2.04, 0}));
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(a_doubled_wall_is_closed_until_a_door_is_drawn_over_it)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 10, 10);
    SKETCH(&plan, GW_WALL, {5, 0}, {5, 9.992});
    SKETCH(&plan, GW_WALL, {5.001, 0}, {5.001, 9.992});
    ck_assert_double_eq_tol(share_reached(&plan, walks(30), (gw_device){{2, 2}}), 0.5, 0.001);
    SKETCH(&plan, GW_DOOR, {5, 4}, {5.02, 5});
    ck_assert_double_ge(share_reached(&plan, walks(30), (gw_device){{2, 2}}), 0.9999);
}
END_TEST

START_TEST(a_camera_drawn_on_a_wall_sees_the_side_that_it_faces)
{
    sketch slanted = {0}, junction = {0};
    gw_coverage_options options = cameras(20);
    options.types[0].fov = 40;
    sketch_box(&slanted, GW_FLOOR, 0, 0, 10, 10);
    SKETCH(&slanted, GW_WALL, {0, 3}, {10, 6.33});
    ck_assert_double_eq_tol(area_reached(&slanted, options, (gw_device){{5, 4.66}}), 9.95, 0.05);
    sketch_box(&junction, GW_FLOOR, 0, 0, 10, 10);
    SKETCH(&junction, GW_WALL, {0, 5}, {10, 5});
    SKETCH(&junction, GW_WALL, {5, 5}, {5, 0});
    for (int heading = 65; heading < 360; heading += 230)
        ck_assert_double_eq_tol(area_reached(&junction, options, (gw_device){{5, 5}, heading}),
                                10.9, 0.1);
}
END_TEST

START_TEST(a_small_patch_where_devices_may_stand_has_a_place)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 10, 10);
    sketch_box(&plan, GW_ZONE, 0, 0, 10, 10)->no_mount = true;
    sketch_box(&plan, GW_ZONE, 3.1, 3.1, 3.2, 3.2);
    assert_needs(&plan, sensors(20), 1);
}
END_TEST

START_TEST(a_site_may_be_on_either_rail_of_a_void)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 10, 10);
    sketch_box(&plan, GW_VOID, 4, 4, 6, 6);
    SKETCH(&plan, GW_SITE, {4.0 + 2 * _i, 4.2}, {4.0 + 2 * _i, 5.8});
    assert_needs(&plan, on_sites(20), 1);
}
END_TEST

START_TEST(one_site_on_glass_is_one_place)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 10, 10);
    SKETCH(&plan, GW_WALL, {5, 0}, {5, 10})->transparent = true;
    SKETCH(&plan, GW_SITE, {5, 5});
    gw_coverage_options options = on_sites(20);
    options.need = 2;
    gw_coverage coverage = solved(&plan, options);
    ck_assert(coverage.count == 0 && coverage.covered == 0);
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(narrow_views_leave_no_gaps_between_samples)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 1.5, 1);
    gw_coverage_options options = cameras(10);
    options.types[0].fov = _i ? 30 : 8;
    options.step = 0;
    gw_coverage coverage;
    ck_assert_int_eq(gw_cover_plan(&plan.plan, &options, 1, NULL, &coverage), GW_OK);
    ck_assert_double_ge(coverage.covered, 0.998);
    gw_coverage_free(&coverage);
}
END_TEST

/* The first samples miss the slivers behind the pillars. Mending a cover at the end takes 4 to 7.
 */
START_TEST(finer_samples_come_while_there_is_time_to_search)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 3, 3);
    for (int x = 1; x <= 2; x++)
        for (int y = 1; y <= 2; y++)
            sketch_box(&plan, GW_WALL, x - 0.1, y - 0.1, x + 0.1, y + 0.1);
    gw_coverage_options options = cameras(10);
    options.step = 0;
    gw_coverage coverage = solved(&plan, options);
    ck_assert(coverage.count == 3 && coverage.covered >= 0.998);
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(floors_far_apart_are_measured_as_finely)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 10, 10);
    sketch_box(&plan, GW_FLOOR, 0, 200000, 3, 200003);
    gw_coverage coverage = report_on(&plan, sensors(4), (gw_device){{5, 5}});
    ck_assert_double_eq_tol(coverage.area, 9.8 * 9.8 + 2.8 * 2.8, 0.05);
    ck_assert_double_eq_tol(coverage.devices[0].area, 16 * M_PI, 0.05);
    gw_coverage_free(&coverage);
}
END_TEST

enum { SIDE = 15 };

START_TEST(a_ridge_beside_no_data_still_hides)
{
    float heights[SIDE][SIDE] = {{0}};
    for (int row = 0; row < SIDE; row++) {
        heights[row][6] = heights[row][8] = NAN;
        heights[row][7] = 400;
    }
    gw_ground ground = {SIDE, SIDE, heights[0], NULL, {0, 450}, 30, 30};
    sketch plan = {{.ground = &ground}};
    gw_coverage_options options = on_sites(1000);
    options.step = 0;
    double seen = share_reached(&plan, options, (gw_device){{45, 225}});
    ck_assert(seen >= 6.0 / 13 - 0.01 && seen <= 7.0 / 13);
    SKETCH(&plan, GW_SITE, {195, 225});
    gw_coverage coverage = solved(&plan, options);
    ck_assert_uint_eq(coverage.count, 0);
    gw_coverage_free(&coverage);
}
END_TEST

/* A shaft in a plain is seen only from inside, where no block has its summit. */
START_TEST(a_pit_gets_a_device_of_its_own)
{
    enum { CELLS = 100 };
    static float heights[CELLS][CELLS];
    for (int i = 0; i < 49; i++)
        heights[7 + 14 * (i / 7)][7 + 14 * (i % 7)] = -500;
    gw_ground ground = {CELLS, CELLS, heights[0], NULL, {0, CELLS}, 1, 1};
    sketch plan = {{.ground = &ground}};
    gw_coverage_options options = sensors(14);
    options.step = 0;
    options.height = 1;
    gw_coverage coverage;
    ck_assert_int_eq(gw_cover_plan(&plan.plan, &options, 1, NULL, &coverage), GW_OK);
    ck_assert_double_ge(coverage.covered, 0.9995);
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(a_zone_thinner_than_a_cell_counts)
{
    static float heights[120][120];
    gw_ground ground = {120, 120, heights[0], NULL, {0, 3600}, 30, 30};
    sketch plan = {{.ground = &ground}};
    gw_feature *road = sketch_box(&plan, GW_ZONE, 3000, 3001, 3300, 3013);
    road->exact_worth = true;
    road->worth = 1e6;
    gw_coverage_options options = on_sites(400);
    options.step = 0;
    ck_assert_double_le(share_reached(&plan, options, (gw_device){{500, 500}}), 0.001);
}
END_TEST

START_TEST(costs_too_far_apart_are_refused)
{
    sketch plan = {0};
    gw_coverage_options options = sensors(5);
    options.types[options.type_count++] = (gw_device_type){9, 360, GW_ANYWHERE, 1e9};
    ck_assert_ptr_null(gw_coverage_conflict(&plan.plan, &options));
    options.types[0].cost = 0.9;
    assert_contains(gw_coverage_conflict(&plan.plan, &options), "nine digits");
}
END_TEST

void add_coverage_awkward_tests(TCase *tests)
{
    tcase_add_test(tests, a_walk_passes_along_the_top_of_a_tee);
    tcase_add_test(tests, a_walk_goes_round_a_column);
    tcase_add_test(tests, a_doubled_wall_is_closed_until_a_door_is_drawn_over_it);
    tcase_add_test(tests, a_camera_drawn_on_a_wall_sees_the_side_that_it_faces);
    tcase_add_test(tests, a_small_patch_where_devices_may_stand_has_a_place);
    tcase_add_loop_test(tests, a_site_may_be_on_either_rail_of_a_void, 0, 2);
    tcase_add_test(tests, one_site_on_glass_is_one_place);
    tcase_add_loop_test(tests, narrow_views_leave_no_gaps_between_samples, 0, 2);
    tcase_add_test(tests, finer_samples_come_while_there_is_time_to_search);
    tcase_add_test(tests, floors_far_apart_are_measured_as_finely);
    tcase_add_test(tests, a_ridge_beside_no_data_still_hides);
    tcase_add_test(tests, a_pit_gets_a_device_of_its_own);
    tcase_add_test(tests, a_zone_thinner_than_a_cell_counts);
    tcase_add_test(tests, costs_too_far_apart_are_refused);
}
