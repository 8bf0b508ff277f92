/* Pictures, robot maps and heights, read into plans. */
#include "suites.h"

#include "read/survey/survey.h"
#include "support/calls.h"

#include <stdlib.h>

#define THRESHOLDS "occupied_thresh: 0.65\nfree_thresh: 0.25\n"
#define ROS "image: map.pgm\nresolution: 0.5\norigin: [10, 20, 0]\n" THRESHOLDS
#define GRID "ncols 2\nnrows 2\nxllcorner 500000\nyllcorner 4000000\n"
#define TWO_PIXELS "P2 2 1 255 255 255"

typedef struct reading {
    error error;
    scope scope;
    plan plan;
} reading;

static reading *begin_reading(plan_units units)
{
    reading *reading = calloc(1, sizeof *reading);
    ck_assert_ptr_nonnull(reading);
    calls_prepare();
    reading->scope = scope_without_limits(&reading->error);
    reading->plan = empty_plan(&reading->scope, units);
    return reading;
}

static void end_reading(reading *reading)
{
    free_plan(&reading->plan);
    ck_assert_uint_eq(reading->scope.account.held, 0);
    free(reading);
}

static reading *read_well(span bytes, survey_options options)
{
    reading *reading = begin_reading(UNKNOWN_UNITS);
    ck_assert_msg(read_survey(&reading->plan, bytes, &options), "%s", reading->error.detail);
    return reading;
}

static void assert_at(const plan *plan, gw_point metres, double x, double y)
{
    gw_point own = from_metres(&plan->frame, metres);
    ck_assert_double_eq_tol(own.x, x, 1e-6);
    ck_assert_double_eq_tol(own.y, y, 1e-6);
}

static box box_of_polygon(const plan *plan, const gw_feature *feature)
{
    box box = empty_box();
    for (size_t i = 0; i < feature->polygon.rings->count; i++)
        box_include(&box, from_metres(&plan->frame, feature->polygon.rings->points[i]));
    return box;
}

/* The free pixels are the first so many. */
static const struct {
    const char *yaml;
    span picture;
    int free;
} maps[] = {
    {ROS, LITERAL("P2 4 1 255 254 192 191 0"), 2},
    {ROS "negate: 0\n", LITERAL("P2 4 1 255 254 205 205 0"), 1},
    {ROS "negate: True\n", LITERAL("P2 4 1 255 0 63 64 255"), 2},
    {ROS "mode: raw\nnegate: 1\n", LITERAL("P2 4 1 255 0 0 100 255"), 2},
    {ROS "mode: scale\n", LITERAL("P2 4 1 255 254 205 191 190"), 3},
    {"\xef\xbb\xbf# saved on Windows\r\nimage: 'a map.pgm'\r\nresolution: 5e-1\r\norigin:\r\n- "
     "10\r\n"
     "- +20.0\r\n- -0\r\nmode: Trinary\r\n" THRESHOLDS,
     LITERAL("P2 4 1 255 254 0 0 0"), 1},
};

START_TEST(a_robot_map_is_read_as_map_server_reads_it)
{
    reading *reading = read_well(maps[_i].picture, (survey_options){span_of(maps[_i].yaml)});
    gw_plan plan = plan_view(&reading->plan);
    ck_assert_uint_eq(plan.feature_count, 1);
    box box = box_of_polygon(&reading->plan, plan.features);
    ck_assert_double_eq_tol(box.least.x, 10, 1e-9);
    ck_assert_double_eq_tol(box.most.x, 10 + 0.5 * maps[_i].free, 1e-9);
    ck_assert_double_eq_tol(box.least.y, 20, 1e-9);
    ck_assert_double_eq_tol(box.most.y, 20.5, 1e-9);
    end_reading(reading);
}
END_TEST

START_TEST(a_robot_map_turns_about_its_bottom_left_corner)
{
    span yaml = span_of("resolution: 1\norigin: [10, 20, 1.5707963268]\n" THRESHOLDS);
    reading *reading = read_well(span_of("P2 3 2 255 255 255 0 0 0 0"), (survey_options){yaml});
    box box = box_of_polygon(&reading->plan, plan_view(&reading->plan).features);
    ck_assert_double_eq_tol(box.least.x, 8, 1e-6);
    ck_assert_double_eq_tol(box.most.x, 9, 1e-6);
    ck_assert_double_eq_tol(box.least.y, 20, 1e-6);
    ck_assert_double_eq_tol(box.most.y, 22, 1e-6);
    end_reading(reading);
}
END_TEST

/* In the second run the floor is an earlier tracing, corrected, and is left as it is. */
START_TEST(inside_a_given_floor_a_robot_map_adds_solid_walls)
{
    reading *reading = begin_reading(METRES);
    gw_point corners[] = {{10, 20}, {11, 20}, {11, 21}};
    plan_add_feature(&reading->plan,
                     &(gw_feature){GW_FLOOR, .polygon = {&(gw_path){corners, 3}, 1}},
                     (feature_note){.traced = _i});
    ck_assert(read_survey(&reading->plan, span_of("P2 3 3 1 1 1 1 1 0 1 1 1 1"),
                          &(survey_options){span_of(ROS)}));
    gw_plan plan = plan_view(&reading->plan);
    ck_assert_uint_eq(plan.feature_count, _i ? 1 : 3);
    if (!_i) {
        ck_assert(plan.features[1].kind == GW_WALL && plan.features[2].kind == GW_WALL);
        ck_assert_double_eq_tol(box_of_polygon(&reading->plan, &plan.features[1]).least.x, 10.5,
                                1e-9);
        ck_assert_uint_eq(plan.features[2].polygon.count, 2);
    }
    end_reading(reading);
}
END_TEST

START_TEST(the_image_of_a_robot_map_is_named)
{
    reading *reading = begin_reading(METRES);
    buffer name = {&reading->scope};
    ck_assert(is_ros_yaml(span_of(maps[5].yaml)) && !is_ros_yaml(span_of(GRID)));
    ck_assert(ros_image_name(span_of(maps[5].yaml), &name));
    ck_assert_str_eq(name.data, "a map.pgm");
    buffer_free(&name);
    end_reading(reading);
}
END_TEST

/* Paper, ink, the fill of the room, and by how much a shadow darkens each column. */
static const uint8_t tones[][4] = {
    {255, 0, 255}, {190, 120, 190}, {40, 230, 40}, {255, 0, 150}, {255, 160, 255, 2}};

/* A room of 5 by 4 m, in pixels of 0.1 m. */
static span room_in(const uint8_t tone[4], buffer *file)
{
    buffer_puts(file, "P5 80 60 255\n");
    for (int i = 0; i < 80 * 60; i++) {
        int depth =
            (int)fmin(fmin(i % 80 - 9, 60 - i % 80), fmin((int)(i / 80) - 9, 50 - (int)(i / 80)));
        uint8_t grey = (uint8_t)(tone[depth < 0 ? 0 : depth < 2 ? 1 : 2] - tone[3] * (i % 80));
        buffer_append(file, span_from((const char *)&grey, 1));
    }
    return buffer_span(file);
}

START_TEST(ink_is_told_from_paper)
{
    reading *other = begin_reading(METRES);
    buffer file = {&other->scope};
    reading *reading = read_well(room_in(tones[_i], &file),
                                 (survey_options){.resolution = 0.1, .wants_backdrop = true});
    plan *plan = &reading->plan;
    ck_assert(plan->traced && enclose_floor(plan, 1.5));
    ck_assert_uint_eq(plan_view(plan).feature_count, 5);
    box box = box_of_polygon(plan, &plan_view(plan).features[4]);
    ck_assert_double_eq_tol(box.least.x, 1, 0.06);
    ck_assert_double_eq_tol(box.most.x, 6, 0.06);
    ck_assert_double_eq_tol(box.most.y, 5, 0.06);
    ck_assert(span_starts(buffer_span(&plan->backdrop.bytes), "\x89PNG"));
    assert_at(plan, plan->backdrop.corner, 0, 6);
    buffer_free(&file);
    end_reading(other);
    end_reading(reading);
}
END_TEST

START_TEST(beside_walls_a_picture_is_only_a_backdrop)
{
    reading *reading = begin_reading(FEET);
    plan *plan = &reading->plan;
    plan_add_feature(plan, &(gw_feature){GW_WALL, .line = {(gw_point[]){{99, 199}, {101, 200}}, 2}},
                     (feature_note){0});
    survey_options options = {span_of("2,0\r\n1\r\n0.5\r\n-2\r\n100\r\n200\r\n"),
                              .wants_backdrop = true};
    ck_assert(read_survey(plan, span_of(TWO_PIXELS), &options));
    ck_assert(!plan->traced);
    assert_at(plan, plan->backdrop.corner, 98.75, 200.5);
    ck_assert_double_eq_tol(plan->backdrop.right.y, 0.3048, 1e-9);
    ck_assert_double_eq_tol(plan->backdrop.down.x, 0.1524, 1e-9);
    end_reading(reading);
}
END_TEST

START_TEST(a_grid_of_heights_is_ground)
{
    reading *reading =
        read_well(span_of(GRID "dx 10\ndy 30\nNODATA_value -1\n1 2\n-1 4\n"), (survey_options){0});
    const gw_ground *ground = &reading->plan.ground;
    ck_assert(reading->plan.units == METRES && ground->cell_width == 10 &&
              ground->cell_height == 30);
    ck_assert(ground->heights[1] == 2 && isnan(ground->heights[2]));
    assert_at(&reading->plan, ground->corner, 500000, 4000060);
    end_reading(reading);
}
END_TEST

START_TEST(fine_cells_are_in_degrees)
{
    span grid = span_of("ncols 1\nnrows 2\nxllcenter 10\nyllcenter 60\ncellsize 0.001\n1\n2\n");
    reading *reading = read_well(grid, (survey_options){0});
    ck_assert_int_eq(reading->plan.units, DEGREES);
    ck_assert_double_eq_tol(reading->plan.ground.cell_width, 55.8, 0.05);
    ck_assert_double_eq_tol(reading->plan.ground.cell_height, 111.4, 0.05);
    end_reading(reading);
}
END_TEST

START_TEST(rows_that_run_north_are_turned_over)
{
    reading *reading = read_well(span_of(GRID "cellsize 1\n1 2\n3 4\n"),
                                 (survey_options){span_of("5 0 0 5 2.5 2.5")});
    ck_assert(reading->plan.ground.heights[0] == 3 && reading->plan.ground.cell_height == 5);
    assert_at(&reading->plan, reading->plan.ground.corner, 0, 10);
    end_reading(reading);
}
END_TEST

START_TEST(the_sea_of_a_world_is_level_and_no_floor)
{
    reading *reading = read_well(span_of("{\"k\": 1, \"heights\": [[-900, 32767], [0, 1]]}"),
                                 (survey_options){.resolution = 20, .relief = 500});
    const gw_ground *ground = &reading->plan.ground;
    ck_assert(ground->heights[0] == 0 && ground->heights[1] == 500);
    ck_assert(gw_grid_count(ground->land) == 2 && gw_grid_get(ground->land, 1, 1));
    assert_at(&reading->plan, ground->corner, 0, 40);
    end_reading(reading);
}
END_TEST

static const struct {
    const char *body, *frame;
    double resolution, relief;
    error_code code;
    const char *cause;
} refusals[] = {
    {"999\r\nby CAD\r\n  0\r\nSECTION\r\n", "", 0, 0, INVALID_PLAN, "ogr2ogr -f GeoJSON"},
    {"AC1032", "", 0, 0, INVALID_PLAN, "save it as DXF"},
    {"%PDF-1.7", "", 0, 0, INVALID_PLAN, "pdftoppm"},
    {"PK\x03\x04", "", 0, 0, INVALID_PLAN, "shapefile"},
    {"<svg/>", "", 0, 0, INVALID_PLAN, "rsvg-convert"},
    {ROS, "", 0, 0, INVALID_PLAN, "the part frame"},
    {"..#\n", "", 0, 0, INVALID_PLAN, "send GeoJSON"},
    {TWO_PIXELS, "", 0, 0, MISSING_PARAMETER, "give resolution"},
    {TWO_PIXELS, ROS, 1, 0, CONFLICTING_PARAMETERS, "leave out resolution"},
    {TWO_PIXELS, "", 1, 9, CONFLICTING_PARAMETERS, "relief"},
    {TWO_PIXELS, "", 0.1, 0, NO_FLOOR, "0.2 by 0.1 m"},
    {TWO_PIXELS, "", 30, 0, INVALID_PLAN, "check the scale"},
    {TWO_PIXELS, "1 0 0 -1 5", 0, 0, INVALID_PLAN, "after 5 numbers it has nothing"},
    {TWO_PIXELS, "1 0 0 -1 5 5", 0, 0, MISSING_PARAMETER, "units"},
    {TWO_PIXELS, "0 0 0 0 5 5", 0, 0, INVALID_PLAN, "makes a pixel smaller"},
    {TWO_PIXELS, "resolution: [", 0, 0, INVALID_PLAN, "broken in line"},
    {TWO_PIXELS, "resolution: 0,05", 0, 0, INVALID_PLAN, "'0,05' for resolution"},
    {TWO_PIXELS, "resolution: 1\norigin: [0, 0]", 0, 0, INVALID_PLAN, "[x, y, yaw]"},
    {TWO_PIXELS, ROS "mode: binary", 0, 0, INVALID_PLAN, "trinary, scale or raw"},
    {TWO_PIXELS, ROS "negate: 1", 0, 0, NO_FLOOR, "no free space"},
    {GRID "cellsize 1\n1 2\n3 -32768\n", "", 0, 0, INVALID_PLAN, "-a_nodata -32768"},
    {GRID "cellsize 1\n1 2\n3 4\n", "1 1 1 -1 0 0", 0, 0, INVALID_PLAN, "gdalwarp"},
    {"{\"heights\": [[1]]}", "", 1, 0, MISSING_PARAMETER, "relief"},
    {"{\"heights\": [[1, 2], [3]]}", "", 1, 1, INVALID_PLAN, "row 1 of heights"},
    {"{\"heights\": [[1, null]]}", "", 1, 1, INVALID_PLAN, "row 0, column 1"},
    {"{\"heights\": []}", "", 1, 1, INVALID_PLAN, "rows of numbers"},
};

START_TEST(a_refusal_names_its_cause)
{
    reading *reading = begin_reading(UNKNOWN_UNITS);
    survey_options options = {span_of(refusals[_i].frame), refusals[_i].resolution,
                              refusals[_i].relief};
    ck_assert(!read_survey(&reading->plan, span_of(refusals[_i].body), &options));
    assert_contains(reading->error.detail, refusals[_i].cause);
    ck_assert_int_eq(reading->error.code, refusals[_i].code);
    end_reading(reading);
}
END_TEST

START_TEST(a_long_frame_is_refused)
{
    static char frame[MOST_FRAME_BYTES + 1];
    reading *reading = begin_reading(METRES);
    survey_options options = {span_from(memset(frame, '[', sizeof frame), sizeof frame)};
    ck_assert(!read_survey(&reading->plan, span_of(TWO_PIXELS), &options));
    ck_assert_int_eq(reading->error.code, PLAN_TOO_LARGE);
    end_reading(reading);
}
END_TEST

void add_surveys_tests(TCase *tests)
{
    ADD_TABLE(tests, a_robot_map_is_read_as_map_server_reads_it, maps);
    tcase_add_test(tests, a_robot_map_turns_about_its_bottom_left_corner);
    tcase_add_loop_test(tests, inside_a_given_floor_a_robot_map_adds_solid_walls, 0, 2);
    tcase_add_test(tests, the_image_of_a_robot_map_is_named);
    ADD_TABLE(tests, ink_is_told_from_paper, tones);
    tcase_add_test(tests, beside_walls_a_picture_is_only_a_backdrop);
    tcase_add_test(tests, a_grid_of_heights_is_ground);
    tcase_add_test(tests, fine_cells_are_in_degrees);
    tcase_add_test(tests, rows_that_run_north_are_turned_over);
    tcase_add_test(tests, the_sea_of_a_world_is_level_and_no_floor);
    ADD_TABLE(tests, a_refusal_names_its_cause, refusals);
    tcase_add_test(tests, a_long_frame_is_refused);
}
