/* Small plans for the core's tests, and a slow measure of coverage that shares nothing with it. */
#ifndef TESTS_SKETCHES_H
#define TESTS_SKETCHES_H

#include "gridward.h"

enum { MOST_SKETCHED = 96, MOST_SKETCH_POINTS = 512 };

/* It points into itself, so it must not move. All zero is an empty plan. */
typedef struct sketch {
    gw_plan plan;
    gw_feature features[MOST_SKETCHED];
    gw_path rings[MOST_SKETCHED];
    gw_point points[MOST_SKETCH_POINTS];
    size_t point_count;
} sketch;

/* Floors, voids and zones become polygons, and the others lines. Walls and doors lose 3 dB. */
gw_feature *sketch_points(sketch *sketch, gw_feature_kind kind, const gw_point *points,
                          size_t count);

#define SKETCH(sketch, kind, ...)                                                                  \
    sketch_points(sketch, kind, (const gw_point[]){__VA_ARGS__},                                   \
                  sizeof((const gw_point[]){__VA_ARGS__}) / sizeof(gw_point))

gw_feature *sketch_box(sketch *sketch, gw_feature_kind kind, double left, double bottom,
                       double right, double top);

/* A floor of 12 by 9 m with slanted walls, glass, a door, a void and a zone, all at random. */
void sketch_at_random(sketch *sketch, uint64_t seed);

/* For a plan of one convex floor, by sight or signal, from a fine lattice of points. */
typedef struct slow_measure {
    double area, covered;
} slow_measure;

slow_measure measure_slowly(const gw_plan *plan, const gw_coverage_options *options,
                            const gw_coverage *coverage);

bool is_in_region(gw_region region, gw_point point);

/* Holes count against it. */
double region_area(gw_region region);

#endif
