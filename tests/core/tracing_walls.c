/* Walls from one drawing, made in several styles, at several angles and resolutions. */
#include "suites.h"

#include "base/numbers.h"
#include "support/families.h"
#include "support/sabotage.h"

#include <math.h>

typedef struct segment {
    gw_point from, to;
} segment;

typedef enum style { SOLID, DOUBLE, HATCHED, SINGLE, FELT_PEN } style;

typedef struct sheet {
    style style;
    double pixel, turn;
    gw_grid *ink;
    gw_frame frame;
} sheet;

static const double PEN = 0.03, SIDE = 22;

/* Three rooms of a building that is 14 by 8 m. One has a door, and one an open doorway. */
static const segment walls[] = {
    {{0, 0}, {14, 0}},   {{14, 0}, {14, 8}},   {{14, 8}, {0, 8}},
    {{0, 8}, {0, 0}},    {{5, 0}, {5, 4}},     {{5, 4.9}, {5, 8}},
    {{9, 8}, {10.5, 4}}, {{10.5, 4}, {12, 4}}, {{13, 4}, {14, 4}},
};
static const segment door = {{5, 4}, {5, 4.9}}, doorway = {{12.1, 4}, {12.9, 4}};

static gw_point part_way(segment segment, double share, double aside)
{
    double x = segment.to.x - segment.from.x, y = segment.to.y - segment.from.y;
    aside /= hypot(x, y);
    return (gw_point){segment.from.x + x * share - y * aside,
                      segment.from.y + y * share + x * aside};
}

static double length_of(segment segment)
{
    return hypot(segment.to.x - segment.from.x, segment.to.y - segment.from.y);
}

static double distance_to(segment segment, gw_point at)
{
    double x = segment.to.x - segment.from.x, y = segment.to.y - segment.from.y;
    double share = ((at.x - segment.from.x) * x + (at.y - segment.from.y) * y) / (x * x + y * y);
    gw_point nearest = part_way(segment, fmax(0, fmin(1, share)), 0);
    return hypot(at.x - nearest.x, at.y - nearest.y);
}

static void draw(const sheet *sheet, segment line, double width)
{
    const gw_frame *frame = &sheet->frame;
    double step = sheet->pixel / 2, area = sheet->pixel * sheet->pixel;
    int steps = (int)(length_of(line) / step) + 1,
        half = (int)(fmax(width - sheet->pixel, 0) / 2 / step + 0.5);
    for (int i = 0; i <= steps; i++) {
        for (int k = -half; k <= half; k++) {
            gw_point at = part_way(line, (double)i / steps, k * step);
            double x = at.x - frame->corner.x, y = at.y - frame->corner.y;
            gw_grid_set(sheet->ink, (int)((x * frame->down.x + y * frame->down.y) / area),
                        (int)((x * frame->across.x + y * frame->across.y) / area), true);
        }
    }
}

static void draw_wall(const sheet *sheet, segment wall)
{
    if (sheet->style == SOLID || sheet->style >= SINGLE) {
        draw(sheet, wall, sheet->style == SOLID ? 0.24 : sheet->style == SINGLE ? PEN : 0.075);
        return;
    }
    for (int side = -1; side <= 1; side += 2)
        draw(sheet, (segment){part_way(wall, 0, side * 0.08), part_way(wall, 1, side * 0.08)}, PEN);
    int strokes = (int)(length_of(wall) / 0.2);
    for (int i = 0; i < strokes && sheet->style == HATCHED; i++)
        draw(sheet,
             (segment){part_way(wall, (double)i / strokes, -0.08),
                       part_way(wall, (i + 1.0) / strokes, 0.08)},
             PEN);
}

static void draw_box(const sheet *sheet, double left, double bottom, double right, double top)
{
    const gw_point corners[] = {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
    for (int i = 0; i < 4; i++)
        draw(sheet, (segment){corners[i], corners[(i + 1) % 4]}, PEN);
}

/* The door's leaf and swing, a dashed line, lettering across a wall, and a bed beside one. */
static void draw_marks(const sheet *sheet)
{
    draw(sheet, (segment){{5, 4}, {5.9, 4}}, PEN);
    for (int i = 0; i < 16; i++)
        draw(sheet,
             (segment){{5 + 0.9 * cos(i * M_PI / 32), 4 + 0.9 * sin(i * M_PI / 32)},
                       {5 + 0.9 * cos((i + 1) * M_PI / 32), 4 + 0.9 * sin((i + 1) * M_PI / 32)}},
             PEN);
    for (int i = 0; i < 18; i++) {
        draw(sheet, (segment){{7.5, i * 0.45}, {7.5, i * 0.45 + 0.27}}, PEN);
        draw_box(sheet, 2 + i * 0.34, 2, 2.18 + i * 0.34, 2.3);
    }
    if (sheet->style >= SINGLE)
        return;
    draw_box(sheet, 0.1, 6.9, 2.1, 7.8);
    /* A dimension, with its extension lines. */
    draw(sheet, (segment){{-0.2, -1.6}, {14.2, -1.6}}, PEN);
    draw(sheet, (segment){{-0.08, 0}, {-0.08, -1.8}}, PEN);
    draw(sheet, (segment){{14.08, 0}, {14.08, -1.8}}, PEN);
}

static sheet drawn(sheet sheet)
{
    gw_point across = {cos(sheet.turn), sin(sheet.turn)}, down = {across.y, -across.x};
    sheet.ink = empty_grid((int)(SIDE / sheet.pixel), (int)(SIDE / sheet.pixel));
    sheet.frame =
        (gw_frame){{7 - SIDE / 2 * (across.x + down.x), 3 - SIDE / 2 * (across.y + down.y)},
                   {across.x * sheet.pixel, across.y * sheet.pixel},
                   {down.x * sheet.pixel, down.y * sheet.pixel}};
    for (size_t i = 0; i < COUNT_OF(walls); i++)
        draw_wall(&sheet, walls[i]);
    draw_marks(&sheet);
    return sheet;
}

static segment segment_of(const gw_feature *feature)
{
    return (segment){feature->line.points[0], feature->line.points[1]};
}

static double distance_to_traced(const gw_tracing *traced, gw_point at, const gw_feature *but)
{
    double least = INFINITY;
    for (size_t i = 0; i < traced->count; i++)
        if (&traced->features[i] != but)
            least = fmin(least, distance_to(segment_of(&traced->features[i]), at));
    return least;
}

static double distance_to_drawn(gw_point at)
{
    double least = distance_to(door, at);
    for (size_t i = 0; i < COUNT_OF(walls); i++)
        least = fmin(least, distance_to(walls[i], at));
    return least;
}

static void assert_nothing_else(const gw_tracing *traced)
{
    for (size_t i = 0; i < 5 * traced->count; i++) {
        gw_point at = part_way(segment_of(&traced->features[i / 5]), (double)(i % 5) / 4, 0);
        ck_assert_msg(distance_to_drawn(at) < 0.25, "no wall is at %g, %g", at.x, at.y);
    }
}

static void assert_traced(const gw_tracing *traced, size_t first_wall)
{
    for (size_t i = 5 * first_wall; i < 5 * COUNT_OF(walls); i++) {
        gw_point at = part_way(walls[i / 5], 0.1 + (double)(i % 5) / 5, 0);
        ck_assert_msg(distance_to_traced(traced, at, NULL) < 0.13, "missed %g, %g", at.x, at.y);
    }
    ck_assert_double_gt(distance_to_traced(traced, part_way(doorway, 0.5, 0), NULL), 0.3);
}

static const sheet sheets[] = {
    {SOLID, 0.02},        {SOLID, 0.012, 0.3},  {SOLID, 0.05, 0.8},  {SOLID, 0.04, 0.02},
    {DOUBLE, 0.025},      {DOUBLE, 0.017, 0.5}, {DOUBLE, 0.04, 1.2}, {HATCHED, 0.025},
    {HATCHED, 0.02, 2.4}, {SINGLE, 0.025},      {SINGLE, 0.03, 0.7}, {FELT_PEN, 0.025, 0.2},
};

START_TEST(walls_and_only_walls_are_traced)
{
    sheet sheet = drawn(sheets[_i]);
    gw_tracing traced;
    ck_assert_int_eq(gw_trace_walls(sheet.ink, &sheet.frame, NULL, NULL, &traced), GW_OK);
    assert_nothing_else(&traced);
    assert_traced(&traced, 0);
    ck_assert_uint_le(traced.count, COUNT_OF(walls) + 3);
    int doors = 0, loose_ends = 0;
    for (const gw_feature *at = traced.features; at < traced.features + traced.count; at++) {
        doors += at->kind == GW_DOOR && distance_to(segment_of(at), part_way(door, 0.5, 0)) < 0.15;
        for (int end = 0; end < 2; end++)
            loose_ends += distance_to_traced(&traced, at->line.points[end], at) > 0.006;
    }
    ck_assert_int_eq(doors, 1);
    ck_assert_int_eq(loose_ends, 2); /* the doorway's */
    gw_tracing_free(&traced);
    gw_grid_free(sheet.ink);
}
END_TEST

/* Two floors that overlap, whose inner edges are no walls. */
static const gw_point halves[][4] = {{{0, 0}, {5.1, 0}, {5.1, 8}, {0, 8}},
                                     {{4.9, 0}, {14, 0}, {14, 8}, {4.9, 8}}};

static gw_status trace_within(const sheet *sheet, const gw_hooks *hooks, gw_tracing *traced)
{
    const gw_feature floors[] = {{GW_FLOOR, .polygon = {&(gw_path){halves[0], 4}, 1}},
                                 {GW_FLOOR, .polygon = {&(gw_path){halves[1], 4}, 1}}};
    return gw_trace_walls(sheet->ink, &sheet->frame, &(gw_plan){floors, 2}, hooks, traced);
}

START_TEST(a_given_floor_stands_for_the_outer_walls)
{
    sheet sheet = drawn(sheets[5]);
    gw_tracing traced;
    ck_assert_int_eq(trace_within(&sheet, NULL, &traced), GW_OK);
    assert_nothing_else(&traced);
    assert_traced(&traced, 4);
    ck_assert_double_gt(distance_to_traced(&traced, (gw_point){0, 4}, NULL), 1);
    double lowest = INFINITY;
    for (size_t i = 0; i < 2 * traced.count; i++)
        lowest = fmin(lowest, traced.features[i / 2].line.points[i % 2].y);
    ck_assert_double_eq_tol(lowest, -0.005, 0.002);
    gw_tracing_free(&traced);
    gw_grid_free(sheet.ink);
}
END_TEST

/* A sliding window, whose two panes are too short and too fine to be walls. */
START_TEST(a_window_leaves_no_gap)
{
    sheet sheet = drawn(sheets[0]);
    gw_grid_free(sheet.ink);
    sheet.ink = empty_grid(1100, 1100);
    draw_wall(&sheet, (segment){{0, 0}, {5, 0}});
    draw_wall(&sheet, (segment){{7.4, 0}, {14, 0}});
    for (int i = 0; i < 6; i++)
        draw(&sheet, (segment){{5 + 0.4 * i, i % 2 * 0.1}, {5.4 + 0.4 * i, i % 2 * 0.1}}, PEN);
    gw_tracing traced;
    ck_assert_int_eq(gw_trace_walls(sheet.ink, &sheet.frame, NULL, NULL, &traced), GW_OK);
    ck_assert_double_lt(distance_to_traced(&traced, (gw_point){6.2, 0}, NULL), 0.1);
    gw_tracing_free(&traced);
    gw_grid_free(sheet.ink);
}
END_TEST

START_TEST(a_shaft_that_stands_free_is_traced)
{
    sheet sheet = drawn(sheets[4]);
    const gw_point corners[] = {{2, 3.6}, {3.4, 3.6}, {3.4, 5}, {2, 5}};
    for (int i = 0; i < 4; i++)
        draw_wall(&sheet, (segment){corners[i], corners[(i + 1) % 4]});
    gw_tracing traced;
    ck_assert_int_eq(gw_trace_walls(sheet.ink, &sheet.frame, NULL, NULL, &traced), GW_OK);
    for (int i = 0; i < 4; i++)
        ck_assert_double_lt(distance_to_traced(&traced, corners[i], NULL), 0.05);
    gw_tracing_free(&traced);
    gw_grid_free(sheet.ink);
}
END_TEST

START_TEST(the_border_of_a_sheet_is_no_wall)
{
    sheet sheet = drawn((struct sheet){SOLID, 0.025});
    const gw_point corners[] = {{-3, -7}, {17, -7}, {17, 13}, {-3, 13}};
    for (int i = 0; i < 4; i++)
        draw(&sheet, (segment){corners[i], corners[(i + 1) % 4]}, 0.1);
    gw_tracing traced;
    ck_assert_int_eq(gw_trace_walls(sheet.ink, &sheet.frame, NULL, NULL, &traced), GW_OK);
    assert_nothing_else(&traced);
    assert_traced(&traced, 0);
    gw_tracing_free(&traced);
    gw_grid_free(sheet.ink);
}
END_TEST

/* The outer wall is mostly windows, so the whole stroke is measured as thin as the partition. */
START_TEST(a_partition_in_line_with_a_thick_wall_is_traced)
{
    sheet sheet = drawn((struct sheet){SOLID, 0.025});
    draw(&sheet, (segment){{-3, 11}, {2, 11}}, 0.13);
    for (int i = 0; i < 3; i++) {
        draw(&sheet, (segment){{2, 10.85 + 0.15 * i}, {17, 10.85 + 0.15 * i}}, PEN);
        draw(&sheet, (segment){{2 + 6 * i, 11}, {5 + 6 * i, 11}}, 0.32);
    }
    draw(&sheet, (segment){{-3, 11}, {-3, 5}}, 0.13);
    gw_tracing traced;
    ck_assert_int_eq(gw_trace_walls(sheet.ink, &sheet.frame, NULL, NULL, &traced), GW_OK);
    ck_assert_double_lt(distance_to_traced(&traced, (gw_point){0, 11}, NULL), 0.1);
    gw_tracing_free(&traced);
    gw_grid_free(sheet.ink);
}
END_TEST

START_TEST(noise_is_refused)
{
    gw_grid *ink = empty_grid(400, 400);
    uint64_t seed = 1;
    for (int i = 0; i < 400 * 400; i++)
        gw_grid_set(ink, i / 400, i % 400, !random_between(&seed, 0, 2));
    gw_tracing none;
    gw_frame frame = {{0, 0}, {0.03, 0}, {0, -0.03}};
    ck_assert_int_eq(gw_trace_walls(ink, &frame, NULL, NULL, &none), GW_TOO_LARGE);
    gw_grid_free(ink);
}
END_TEST

static gw_status trace_and_free(const void *sheet, const gw_hooks *hooks)
{
    gw_tracing traced;
    gw_status status = trace_within(sheet, hooks, &traced);
    gw_tracing_free(&traced);
    return status;
}

START_TEST(every_failure_is_survived)
{
    sheet sheet = drawn((struct sheet){SOLID, 0.15});
    ck_assert_int_ge(fail_every_allocation(trace_and_free, &sheet), 10);
    ck_assert_int_ge(abort_at_every_poll(trace_and_free, &sheet), 2);
    gw_grid_free(sheet.ink);
}
END_TEST

void add_tracing_walls_tests(TCase *tests)
{
    ADD_TABLE(tests, walls_and_only_walls_are_traced, sheets);
    tcase_add_test(tests, a_given_floor_stands_for_the_outer_walls);
    tcase_add_test(tests, a_window_leaves_no_gap);
    tcase_add_test(tests, a_shaft_that_stands_free_is_traced);
    tcase_add_test(tests, the_border_of_a_sheet_is_no_wall);
    tcase_add_test(tests, a_partition_in_line_with_a_thick_wall_is_traced);
    tcase_add_test(tests, noise_is_refused);
    tcase_add_test(tests, every_failure_is_survived);
}
