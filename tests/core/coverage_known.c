/* Devices on plans whose answers are known. */
#include "core/coverage_cases.h"

#include <math.h>

START_TEST(one_corner_camera_sees_a_room_at_any_angle)
{
    sketch room = {0};
    double c = cos(0.37 * _i), s = sin(0.37 * _i), x = 500000.0 * _i, y = 1000000.0 * _i;
    SKETCH(&room, GW_FLOOR, {x, y}, {x + 8 * c, y + 8 * s}, {x + 8 * c - 5 * s, y + 8 * s + 5 * c},
           {x - 5 * s, y + 5 * c});
    gw_coverage coverage = solved(&room, cameras(10));
    ck_assert_uint_eq(coverage.count, 1);
    ck_assert(coverage.optimal);
    ck_assert_double_eq_tol(coverage.area, 7.8 * 4.8, 0.01);
    ck_assert_double_ge(coverage.covered, 0.99999);
    ck_assert_uint_eq(coverage.gap_count, 0);
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(a_lone_sensor_stands_in_the_middle_of_its_room)
{
    sketch room = {0};
    sketch_box(&room, GW_FLOOR, 0, 0, 8, 6);
    gw_coverage coverage = solved(&room, sensors(20));
    ck_assert(coverage.count == 1 &&
              hypot(coverage.devices[0].at.x - 4, coverage.devices[0].at.y - 3) < 0.8);
    gw_coverage_free(&coverage);
}
END_TEST

/* From the middle of the room, the corners of the floor to cover are 5 m away. */
START_TEST(a_sliver_is_not_worth_a_device)
{
    sketch room = {0};
    sketch_box(&room, GW_FLOOR, -4.1, -3.1, 4.1, 3.1);
    SKETCH(&room, GW_SITE, {0, 0});
    SKETCH(&room, GW_SITE, {-2, 0});
    SKETCH(&room, GW_SITE, {2, 0});
    gw_coverage_options options = sensors(4.995);
    options.step = 0;
    options.types[0].mount = GW_ON_SITES;
    assert_needs(&room, options, 1);
    gw_coverage_options strict = options;
    strict.goal = GW_SHARE;
    strict.share = 1;
    assert_needs(&room, strict, 2);
    options.types[0].range = 4.95;
    assert_needs(&room, options, 2);
}
END_TEST

/* From the sites along the wall, a stub hides a strip of floor 4 mm wide. */
START_TEST(of_equal_covers_one_without_slivers_wins)
{
    sketch room = {0};
    sketch_box(&room, GW_FLOOR, 0, 0, 20, 4);
    SKETCH(&room, GW_WALL, {5, 0}, {5, 0.104});
    SKETCH(&room, GW_SITE, {0.5, 0.104}, {4, 0.104});
    SKETCH(&room, GW_SITE, {2, 2});
    gw_coverage_options options = sensors(25);
    options.types[0].mount = GW_ON_SITES;
    options.seed = (uint64_t)_i;
    options.step = 0;
    gw_coverage coverage = solved(&room, options);
    ck_assert(coverage.count == 1 && coverage.optimal && coverage.devices[0].at.y == 2);
    gw_coverage_free(&coverage);
}
END_TEST

/* One sensor at the glass covers the near end, and comes within 1 cm of a small zone far off. */
START_TEST(a_sensor_stays_where_it_nearly_reaches_a_sample)
{
    sketch hall = {0};
    sketch_box(&hall, GW_FLOOR, 0, 0, 17, 2);
    SKETCH(&hall, GW_WALL, {4, 0}, {4, 2})->transparent = true;
    gw_feature *zones[] = {sketch_box(&hall, GW_ZONE, 3, 0, 17, 2),
                           sketch_box(&hall, GW_ZONE, 4, 0, 15, 2),
                           sketch_box(&hall, GW_ZONE, 13.952, 0.15, 13.957, 0.2)};
    for (int i = 0; i < 3; i++) {
        zones[i]->exact_need = true;
        zones[i]->need = i == 2;
        zones[i]->no_mount = i > 0;
    }
    gw_coverage_options options = sensors(10);
    options.step = 0;
    gw_coverage coverage = solved(&hall, options);
    ck_assert_uint_eq(coverage.count, 1);
    ck_assert_double_eq_tol(coverage.devices[0].at.x, 3.95, 0.001);
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(a_comb_needs_one_for_each_tooth)
{
    sketch comb = {0};
    sketch_box(&comb, GW_FLOOR, 0, 0, 4.0 * _i, 1);
    for (int i = 0; i < _i; i++)
        SKETCH(&comb, GW_FLOOR, {4.0 * i, 1}, {4.0 * i + 1.5, 1}, {4.0 * i + 0.75, 9});
    assert_needs(&comb, sensors(40), (size_t)_i);
}
END_TEST

START_TEST(glass_hides_nothing_and_a_door_stops_no_walk)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 8, 4);
    gw_feature *divider = SKETCH(&plan, GW_WALL, {4, 0}, {4, 4});
    gw_coverage_options walks = sensors(10);
    walks.model = GW_BY_WALK;
    assert_needs(&plan, sensors(10), 2);
    divider->transparent = true;
    assert_needs(&plan, sensors(10), 1);
    assert_needs(&plan, walks, 2);
    divider->transparent = false;
    divider->kind = GW_DOOR;
    assert_needs(&plan, sensors(10), 2);
    assert_needs(&plan, walks, 1);
}
END_TEST

/* Two walls meet in line with the device, exactly or as a file has rounded them. */
START_TEST(nothing_passes_the_joint_of_two_walls)
{
    sketch plan = {0};
    double slit = _i % 2 ? 0.004 : 0;
    sketch_box(&plan, GW_FLOOR, 0, 0, 8, 4);
    SKETCH(&plan, GW_WALL, {4, slit}, {4, 2});
    SKETCH(&plan, GW_WALL, {4, 2 + slit}, {4, 2 + slit}, {4, 4});
    gw_coverage_options options = sensors(20);
    options.model = _i / 2 ? GW_BY_WALK : GW_BY_SIGHT;
    ck_assert_double_eq_tol(area_reached(&plan, options, (gw_device){{3.98, 2}}), 3.8 * 3.8, 0.005);
    assert_needs(&plan, options, 2);
}
END_TEST

START_TEST(a_thin_post_casts_its_shadow)
{
    sketch hall = {0};
    sketch_box(&hall, GW_FLOOR, 0, 0, 40, 4);
    SKETCH(&hall, GW_WALL, {10, 2.1}, {10, 2.2});
    double shadow = 0.1 / 9.5 * (39.4 * 39.4 - 9.5 * 9.5) / 2;
    ck_assert_double_eq_tol(area_reached(&hall, sensors(50), (gw_device){{0.5, 2}}),
                            39.8 * 3.8 - shadow, 0.1);
}
END_TEST

START_TEST(one_device_serves_walks_round_two_corners)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 6, 4);
    SKETCH(&plan, GW_WALL, {2, 0}, {2, 3});
    SKETCH(&plan, GW_WALL, {4, 1}, {4, 4});
    gw_coverage_options options = sensors(7);
    options.model = GW_BY_WALK;
    assert_needs(&plan, options, 1);
}
END_TEST

START_TEST(a_share_leaves_out_the_smallest_rooms)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 10, 3);
    SKETCH(&plan, GW_WALL, {1, 0}, {1, 3});
    SKETCH(&plan, GW_WALL, {5, 0}, {5, 3});
    SKETCH(&plan, GW_WALL, {7, 0}, {7, 3});
    gw_coverage_options options = sensors(6);
    options.goal = GW_SHARE;
    options.share = 0.7;
    gw_coverage coverage = solved(&plan, options);
    ck_assert(coverage.count == 2 && coverage.optimal);
    ck_assert_double_ge(coverage.covered, 0.7);
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(floors_are_united_and_nothing_crosses_their_outside)
{
    sketch joined = {0}, apart = {0}, bow_tie = {0};
    sketch_box(&joined, GW_FLOOR, 0, 0, 4, 4);
    sketch_box(&joined, GW_FLOOR, 4.0002, 0, 6, 4);
    sketch_box(&joined, GW_FLOOR, 9, 4, 5, 0);
    ck_assert_double_eq_tol(area_reached(&joined, sensors(20), (gw_device){{1, 1}}), 8.8 * 3.8,
                            0.005);
    sketch_box(&apart, GW_FLOOR, 0, 0, 4, 4);
    sketch_box(&apart, GW_FLOOR, 4.05, 0, 8, 4);
    gw_coverage_options signal = sensors(0);
    signal.model = GW_BY_SIGNAL;
    assert_needs(&apart, signal, 2);
    SKETCH(&bow_tie, GW_FLOOR, {0, 0}, {8, 4}, {8, 0}, {0, 4});
    assert_needs(&bow_tie, sensors(20), 2);
}
END_TEST

START_TEST(a_passage_joins_a_longer_edge_across_a_rounding_error)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 4, 6);
    sketch_box(&plan, GW_FLOOR, 4.0002, 1, 9, 2);
    assert_needs(&plan, sensors(20), 1);
}
END_TEST

START_TEST(a_reach_has_only_its_corners_and_a_gap_may_be_reachable)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 8, 4);
    SKETCH(&plan, GW_WALL, {4, 0}, {4, 4});
    gw_coverage_options options = sensors(10);
    options.types[0].mount = GW_ON_WALLS;
    gw_coverage coverage = report_on(&plan, options, (gw_device){{1, 1}});
    ck_assert_uint_le(coverage.reaches[0].bands[0].polygons[0].rings[0].count, 10);
    ck_assert(coverage.gap_count == 1 && coverage.gaps[0].reachable);
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(the_inside_of_a_wall_is_no_floor)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 8.4, 4);
    SKETCH(&plan, GW_WALL, {4, 0}, {4, 4});
    SKETCH(&plan, GW_WALL, {4.4, 0}, {4.4, 4});
    gw_coverage coverage = solved(&plan, sensors(10));
    ck_assert_uint_eq(coverage.count, 2);
    ck_assert_double_eq_tol(coverage.area, 2 * 3.8 * 3.8, 0.01);
    gw_coverage_free(&coverage);
    sketch_box(&plan, GW_FLOOR, -1, -1, 3, 5)->kind = GW_WALL;
    coverage = solved(&plan, sensors(10));
    ck_assert_double_eq_tol(coverage.area, 3.8 * 3.8 + 0.8 * 3.8, 0.01);
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(the_cheaper_mix_of_types_wins)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 10, 10);
    sketch_box(&plan, GW_FLOOR, 11, 0, 13, 2);
    gw_coverage_options options = sensors(2);
    options.types[0].cost = 0.3;
    options.types[options.type_count++] = (gw_device_type){9, 360, GW_ANYWHERE, 1.1};
    gw_coverage coverage = solved(&plan, options);
    ck_assert_uint_eq(coverage.count, 2);
    ck_assert(coverage.cost == 1.4 && coverage.bound == 1.4 && coverage.optimal);
    gw_coverage_free(&coverage);
}
END_TEST

/* Each site needs four cameras to see all round, and they count as one place. */
START_TEST(a_need_counts_different_places)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 6, 6);
    SKETCH(&plan, GW_SITE, {2, 3});
    gw_coverage_options options = cameras(10);
    options.types[0].mount = GW_ON_SITES;
    options.need = 2;
    gw_coverage coverage = solved(&plan, options);
    ck_assert(coverage.count == 0 && coverage.covered == 0 && coverage.gap_count == 1);
    ck_assert(!coverage.gaps[0].reachable);
    gw_coverage_free(&coverage);
    SKETCH(&plan, GW_SITE, {4, 3});
    coverage = solved(&plan, options);
    ck_assert(coverage.count == 8 && coverage.covered >= 0.998);
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(a_site_on_a_wall_serves_both_sides)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 8, 4);
    SKETCH(&plan, GW_WALL, {4, 0}, {4, 4});
    SKETCH(&plan, GW_SITE, {4, 1}, {4, 3});
    gw_coverage_options options = sensors(10);
    options.types[0].mount = GW_ON_SITES;
    assert_needs(&plan, options, 2);
    for (int heading = 90; heading < 360; heading += 180) {
        gw_coverage coverage = report_on(&plan, sensors(10), (gw_device){{4, 2}, heading});
        ck_assert(coverage.gap_count == 1 && (coverage.gaps[0].at.x < 4) == (heading == 90));
        gw_coverage_free(&coverage);
    }
}
END_TEST

START_TEST(no_device_is_on_a_door_in_a_void_or_where_a_zone_forbids)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, 0, 0, 9, 3);
    SKETCH(&plan, GW_DOOR, {0, 0}, {9, 0}, {9, 3}, {3, 3});
    sketch_box(&plan, GW_VOID, -1, -1, 1, 4);
    sketch_box(&plan, GW_ZONE, 0.5, -1, 2, 4)->no_mount = true;
    gw_coverage_options options = cameras(4);
    options.outlines = true;
    gw_coverage coverage = solved(&plan, options);
    ck_assert_uint_gt(coverage.count, 1);
    for (size_t i = 0; i < coverage.count; i++) {
        gw_point at = coverage.devices[i].at;
        ck_assert(at.x >= 2 && at.x < 3 && at.y == 2.95);
    }
    gw_gap gap = coverage.gaps[0];
    ck_assert(!gap.reachable && is_in_region(gap.outline, gap.at));
    ck_assert_double_eq_tol(region_area(gap.outline), gap.area, 0.01);
    ck_assert_double_eq_tol(gap.area, (1 - coverage.covered) * coverage.area, 0.05);
    gw_coverage_free(&coverage);
}
END_TEST

/* Past the wall's end, a quarter of the disc that is left is new, less the margin beside it. */
START_TEST(a_walk_goes_round_a_wall_and_a_void)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, -9, -9, 9, 9);
    if (_i)
        sketch_box(&plan, GW_VOID, 0, -9, 0.001, 0);
    else
        SKETCH(&plan, GW_WALL, {0, -9}, {0, 0});
    gw_coverage_options options = sensors(5);
    options.model = GW_BY_WALK;
    gw_coverage coverage = report_on(&plan, options, (gw_device){{-2, 0}});
    double hidden = (25 * acos(0.4) - 2 * sqrt(21)) / 2;
    gw_region reach = coverage.reaches[0].bands[0];
    ck_assert_double_eq_tol(region_area(reach), 25 * M_PI - hidden + 9 * M_PI / 4, 0.1);
    ck_assert(is_in_region(reach, (gw_point){0.3, -2.9}));
    ck_assert(!is_in_region(reach, (gw_point){0.3, -3.05}));
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(a_signal_has_bands_and_two_faces_are_one_wall)
{
    sketch plan = {0};
    sketch_box(&plan, GW_FLOOR, -2, -2, 140, 2);
    SKETCH(&plan, GW_WALL, {5, -2}, {5, 2})->loss = 2;
    SKETCH(&plan, GW_WALL, {5.2, -2}, {5.2, 2})->loss = 5;
    SKETCH(&plan, GW_DOOR, {6, -2}, {6, 2})->loss = 1;
    gw_coverage_options options = sensors(0);
    options.model = GW_BY_SIGNAL;
    gw_coverage coverage = report_on(&plan, options, (gw_device){{0, 0}});
    for (int band = 0; band < 2; band++) {
        double edge = pow(10, (14 + 27.55 + 67 - 6 - 10 * band) / 20.0) / 5200;
        ck_assert(is_in_region(coverage.reaches[0].bands[band], (gw_point){edge - 0.02, 0}));
        ck_assert(!is_in_region(coverage.reaches[0].bands[band], (gw_point){edge + 0.02, 0}));
    }
    gw_coverage_free(&coverage);
}
END_TEST

enum { COLUMNS = 120, ROWS = 3 };

/* A mast on a plain sees to the horizon, and a ridge casts a shadow by similar triangles. */
START_TEST(ground_hides_what_lies_behind_it)
{
    float heights[ROWS][COLUMNS] = {{0}};
    gw_ground ground = {ROWS, COLUMNS, heights[0], NULL, {0, 300}, 100, 100};
    sketch plan = {{.ground = &ground}};
    gw_coverage_options options = sensors(20000);
    options.step = 0;
    options.height = 5;
    double horizon = sqrt(5 * 12742000 / 0.85714);
    ck_assert_double_eq_tol(area_reached(&plan, options, (gw_device){{0.5, 150}}) / 300, horizon,
                            60);
    for (int row = 0; row < ROWS; row++) {
        heights[row][10] = 50;
        heights[row][COLUMNS - 1] = NAN;
    }
    options.height = 100;
    double seen = area_reached(&plan, options, (gw_device){{50, 150}}) / 300;
    ck_assert_double_eq_tol(seen, 11900 - 1000, 30);
    options.height = options.target_height = 2;
    options.step = 100;
    options.goal = GW_BUDGET;
    options.budget = 1;
    gw_coverage coverage = solved(&plan, options);
    ck_assert_double_eq_tol(coverage.devices[0].at.x, 1050, 10);
    ck_assert_double_ge(coverage.covered, 0.99);
    gw_coverage_free(&coverage);
}
END_TEST

START_TEST(requests_that_cannot_be_posed_are_refused)
{
    sketch plan = {0};
    gw_coverage coverage;
    gw_coverage_options options = sensors(5);
    ck_assert_int_eq(gw_cover_plan(&plan.plan, &options, 1, NULL, &coverage), GW_NO_FLOOR);
    sketch_box(&plan, GW_FLOOR, 0, 0, 0.4, 30);
    ck_assert_int_eq(gw_cover_plan(&plan.plan, &options, 1, NULL, &coverage), GW_NO_FLOOR);
    sketch_box(&plan, GW_FLOOR, 0, 0, 3000, 3000);
    ck_assert_int_eq(gw_cover_plan(&plan.plan, &options, 1, NULL, &coverage), GW_TOO_LARGE);
    options.step = gw_coverage_size(&plan.plan, &options).least_step;
    double samples = gw_coverage_size(&plan.plan, &options).samples;
    ck_assert(samples <= GW_MAX_SAMPLES && samples > 0.8 * GW_MAX_SAMPLES);
    ck_assert_int_eq(gw_cover_plan(&plan.plan, &options, GW_UNTIL_TOLD, NULL, &coverage),
                     GW_INVALID);
    options.types[0].range = 0;
    assert_contains(gw_coverage_conflict(&plan.plan, &options), "range");
    options = cameras(5);
    options.model = GW_BY_WALK;
    assert_contains(gw_coverage_conflict(&plan.plan, &options), "field of view");
    options = sensors(5);
    SKETCH(&plan, GW_WALL, {0, 0}, {NAN, 1});
    assert_contains(gw_coverage_conflict(&plan.plan, &options), "across");
}
END_TEST

void add_coverage_known_tests(TCase *tests)
{
    tcase_add_loop_test(tests, one_corner_camera_sees_a_room_at_any_angle, 0, 4);
    tcase_add_test(tests, a_lone_sensor_stands_in_the_middle_of_its_room);
    tcase_add_test(tests, a_sliver_is_not_worth_a_device);
    tcase_add_loop_test(tests, of_equal_covers_one_without_slivers_wins, 0, 3);
    tcase_add_test(tests, a_sensor_stays_where_it_nearly_reaches_a_sample);
    tcase_add_loop_test(tests, a_comb_needs_one_for_each_tooth, 2, 6);
    tcase_add_test(tests, glass_hides_nothing_and_a_door_stops_no_walk);
    tcase_add_loop_test(tests, nothing_passes_the_joint_of_two_walls, 0, 4);
    tcase_add_test(tests, a_thin_post_casts_its_shadow);
    tcase_add_test(tests, one_device_serves_walks_round_two_corners);
    tcase_add_test(tests, a_share_leaves_out_the_smallest_rooms);
    tcase_add_test(tests, floors_are_united_and_nothing_crosses_their_outside);
    tcase_add_test(tests, a_passage_joins_a_longer_edge_across_a_rounding_error);
    tcase_add_test(tests, a_reach_has_only_its_corners_and_a_gap_may_be_reachable);
    tcase_add_test(tests, the_inside_of_a_wall_is_no_floor);
    tcase_add_test(tests, the_cheaper_mix_of_types_wins);
    tcase_add_test(tests, a_need_counts_different_places);
    tcase_add_test(tests, a_site_on_a_wall_serves_both_sides);
    tcase_add_test(tests, no_device_is_on_a_door_in_a_void_or_where_a_zone_forbids);
    tcase_add_loop_test(tests, a_walk_goes_round_a_wall_and_a_void, 0, 2);
    tcase_add_test(tests, a_signal_has_bands_and_two_faces_are_one_wall);
    tcase_add_test(tests, ground_hides_what_lies_behind_it);
    tcase_add_test(tests, requests_that_cannot_be_posed_are_refused);
}
