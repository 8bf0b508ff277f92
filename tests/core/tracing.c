/* Floors from bare walls, and from free space. */
#include "suites.h"

#include "base/numbers.h"
#include "support/families.h"
#include "support/sabotage.h"

#include <math.h>

static double area_of(gw_path ring)
{
    double twice = 0;
    for (size_t i = 0; i < ring.count; i++) {
        gw_point a = ring.points[i], b = ring.points[(i + 1) % ring.count];
        twice += a.x * b.y - a.y * b.x;
    }
    return fabs(twice) / 2;
}

static bool ring_holds(gw_path ring, gw_point at)
{
    bool inside = false;
    for (size_t i = 0; i < ring.count; i++) {
        gw_point a = ring.points[i], b = ring.points[(i + 1) % ring.count];
        inside ^=
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y);
    }
    return inside;
}

static bool is_floor(const gw_tracing *floors, gw_point at)
{
    for (size_t i = 0; i < floors->count; i++) {
        gw_polygon floor = floors->features[i].polygon;
        bool inside = ring_holds(floor.rings[0], at);
        for (size_t k = 1; k < floor.count; k++)
            inside &= !ring_holds(floor.rings[k], at);
        if (inside)
            return true;
    }
    return false;
}

enum { MOST_POINTS = 12 };

/* Each is one line of wall. An area of 0 is no floor. */
static const struct {
    double close, area;
    size_t corners, count;
    gw_point points[MOST_POINTS];
} outlines[] = {
    {0, 60, 4, 5, {{0, 0}, {10, 0}, {10, 6}, {0, 6}, {0, 0}}},
    /* A doorway that is closed, and one that is too wide. */
    {1.5, 60, 4, 6, {{4.4, 0}, {10, 0}, {10, 6}, {0, 6}, {0, 0}, {3, 0}}},
    {1.5, 0, 0, 6, {{4.7, 0}, {10, 0}, {10, 6}, {0, 6}, {0, 0}, {3, 0}}},
    /* The corner outside an L is no floor, however wide the gaps may be. */
    {3, 75, 6, 7, {{0, 0}, {10, 0}, {10, 5}, {5, 5}, {5, 10}, {0, 10}, {0, 0}}},
    /* Nor is a wall that stands out. */
    {1.5, 60, 4, 6, {{-3, 0}, {10, 0}, {10, 6}, {0, 6}, {0, 3}, {0, 0}}},
    /* A corridor that is narrower than the gaps, and open at its end. */
    {1.5, 12, 4, 4, {{0, 0}, {10, 0}, {10, 1.2}, {0, 1.2}}},
    {1.5, 60000, 4, 5, {{0, 0}, {300, 0}, {300, 200}, {0, 200}, {0, 0}}},
    {1.5, 0, 0, 2, {{0, 0}, {10, 0}}},
};

static gw_status enclose(int i, double turn, gw_tracing *floors)
{
    gw_point points[MOST_POINTS];
    for (size_t k = 0; k < outlines[i].count; k++) {
        gw_point at = outlines[i].points[k];
        points[k] = (gw_point){at.x * cos(turn) - at.y * sin(turn) + 500,
                               at.x * sin(turn) + at.y * cos(turn) - 70};
    }
    gw_feature wall = {GW_WALL, .line = {points, outlines[i].count}};
    return gw_enclose_floor(&(gw_plan){&wall, 1}, outlines[i].close, NULL, floors);
}

START_TEST(a_floor_follows_its_walls)
{
    for (int turn = 0; turn < 2; turn++) {
        gw_tracing floors;
        ck_assert_int_eq(enclose(_i, 0.4 * turn, &floors), GW_OK);
        ck_assert_uint_eq(floors.count, outlines[_i].area > 0);
        if (floors.count) {
            gw_path ring = floors.features->polygon.rings[0];
            ck_assert_double_eq_tol(area_of(ring), outlines[_i].area, 0.05);
            ck_assert_uint_eq(ring.count, outlines[_i].corners);
        }
        gw_tracing_free(&floors);
    }
}
END_TEST

static const gw_frame unit_frame = {{0, 0}, {1, 0}, {0, 1}};

/* Discs of free space, with single occupied pixels in them. */
static gw_grid *random_space(uint64_t seed)
{
    enum { SIDE = 40 };
    gw_grid *cells = empty_grid(SIDE, SIDE);
    for (int disc = 0; disc < 8; disc++) {
        int x = random_between(&seed, 0, SIDE), y = random_between(&seed, 0, SIDE);
        int radius = random_between(&seed, 2, 14);
        for (int i = 0; i < SIDE * SIDE; i++)
            if (hypot(i % SIDE - x, (i - i % SIDE) / (double)SIDE - y) < radius)
                gw_grid_set(cells, i / SIDE, i % SIDE, disc != 5);
    }
    for (int speck = 0; speck < 20; speck++) {
        int cell = random_between(&seed, 0, SIDE * SIDE - 1);
        gw_grid_set(cells, cell / SIDE, cell % SIDE, false);
    }
    return cells;
}

START_TEST(free_space_loses_only_its_rim)
{
    gw_grid *cells = random_space((uint64_t)_i);
    gw_tracing floors;
    ck_assert_int_eq(gw_trace_space(cells, &unit_frame, NULL, &floors), GW_OK);
    int wrong = 0;
    for (int row = 0; row < gw_grid_height(cells); row++) {
        for (int column = 0; column < gw_grid_width(cells); column++) {
            bool deep = true;
            for (int i = 0; i < 9; i++)
                deep &= gw_grid_get(cells, row + i / 3 - 1, column + i % 3 - 1);
            wrong += deep && !is_floor(&floors, (gw_point){column + 0.5, row + 0.5});
            for (int i = 0; i < 4 && !gw_grid_get(cells, row, column); i++)
                wrong += is_floor(&floors, (gw_point){column + (i % 2 ? 0.02 : 0.98),
                                                      row + (i < 2 ? 0.02 : 0.98)});
        }
    }
    ck_assert_int_eq(wrong, 0);
    gw_tracing_free(&floors);
    gw_grid_free(cells);
}
END_TEST

START_TEST(a_slanting_edge_is_straightened)
{
    gw_grid *cells = empty_grid(100, 200);
    for (int row = 0; row < 100; row++)
        for (int column = 0; column < 60 + row * 0.7; column++)
            gw_grid_set(cells, row, column, true);
    gw_tracing floors;
    ck_assert_int_eq(gw_trace_space(cells, &unit_frame, NULL, &floors), GW_OK);
    ck_assert_uint_le(floors.features->polygon.rings->count, 12);
    gw_tracing_free(&floors);
    gw_grid_free(cells);
}
END_TEST

static gw_status trace_and_free(const void *cells, const gw_hooks *hooks)
{
    gw_point points[] = {{0, 0}, {2, 0}, {2, 1}, {0, 1}};
    gw_feature wall = {GW_WALL, .polygon = {&(gw_path){points, 4}, 1}};
    gw_tracing floors;
    gw_status status = cells ? gw_trace_space(cells, &unit_frame, hooks, &floors)
                             : gw_enclose_floor(&(gw_plan){&wall, 1}, 0.5, hooks, &floors);
    gw_tracing_free(&floors);
    return status;
}

START_TEST(every_failure_is_survived)
{
    gw_grid *cells = _i ? random_space(1) : NULL;
    ck_assert_int_ge(fail_every_allocation(trace_and_free, cells), 10);
    ck_assert_int_ge(abort_at_every_poll(trace_and_free, cells), 1);
    gw_grid_free(cells);
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    gw_grid *cells = empty_grid(2, 2);
    gw_tracing none;
    gw_feature wall = {GW_WALL, .line = {(gw_point[]){{0, 0}, {NAN, 1}}, 2}};
    ck_assert_int_eq(gw_enclose_floor(&(gw_plan){&wall, 1}, 1, NULL, &none), GW_INVALID);
    ck_assert_int_eq(gw_enclose_floor(&(gw_plan){0}, -1, NULL, &none), GW_INVALID);
    ck_assert_int_eq(gw_trace_space(cells, &(gw_frame){0}, NULL, &none), GW_INVALID);
    ck_assert_int_eq(gw_trace_walls(NULL, &unit_frame, NULL, NULL, &none), GW_INVALID);
    gw_grid_free(cells);
}
END_TEST

void add_tracing_tests(TCase *tests)
{
    ADD_TABLE(tests, a_floor_follows_its_walls, outlines);
    tcase_add_loop_test(tests, free_space_loses_only_its_rim, 0, 20);
    tcase_add_test(tests, a_slanting_edge_is_straightened);
    tcase_add_loop_test(tests, every_failure_is_survived, 0, 2);
    tcase_add_test(tests, bad_arguments_are_refused);
}
