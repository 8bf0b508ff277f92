/* Requests and assertions that the tests of small plans share. */
#ifndef TESTS_CORE_COVERAGE_CASES_H
#define TESTS_CORE_COVERAGE_CASES_H

#include "suites.h"

#include "support/sketches.h"

static inline gw_coverage_options sensors(double range)
{
    gw_coverage_options options = gw_coverage_defaults();
    options.types[0].range = range;
    options.step = 0.5;
    return options;
}

static inline gw_coverage_options cameras(double range)
{
    gw_coverage_options options = sensors(range);
    options.types[0].fov = 90;
    options.types[0].mount = GW_ON_WALLS;
    return options;
}

static inline gw_coverage solved(const sketch *sketch, gw_coverage_options options)
{
    gw_coverage coverage;
    ck_assert_int_eq(gw_cover_plan(&sketch->plan, &options, 100, NULL, &coverage), GW_OK);
    return coverage;
}

static inline void assert_needs(const sketch *sketch, gw_coverage_options options, size_t count)
{
    gw_coverage coverage = solved(sketch, options);
    ck_assert_uint_eq(coverage.count, count);
    ck_assert(coverage.optimal && coverage.bound == coverage.cost);
    ck_assert_double_ge(coverage.covered, 0.998);
    gw_coverage_free(&coverage);
}

/* What one device that is there already covers. */
static inline gw_coverage report_on(const sketch *sketch, gw_coverage_options options,
                                    gw_device device)
{
    device.existing = true;
    options.devices = &device;
    options.device_count = 1;
    options.goal = GW_BUDGET;
    options.outlines = true;
    return solved(sketch, options);
}

static inline double area_reached(const sketch *sketch, gw_coverage_options options,
                                  gw_device device)
{
    gw_coverage coverage = report_on(sketch, options, device);
    double area = coverage.devices[0].area;
    ck_assert_uint_eq(coverage.count, 0);
    ck_assert(coverage.devices[0].at.x == device.at.x && coverage.devices[0].at.y == device.at.y);
    ck_assert_double_eq_tol(coverage.covered * coverage.area, area, 1e-6);
    gw_coverage_free(&coverage);
    return area;
}

#endif
