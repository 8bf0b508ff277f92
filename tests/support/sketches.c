#include "support/sketches.h"

#include "base/numbers.h"
#include "support/require.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

gw_feature *sketch_points(sketch *sketch, gw_feature_kind kind, const gw_point *points,
                          size_t count)
{
    size_t index = sketch->plan.feature_count++;
    REQUIRE(index < MOST_SKETCHED && sketch->point_count + count <= MOST_SKETCH_POINTS);
    gw_path *path = &sketch->rings[index];
    *path = (gw_path){memcpy(sketch->points + sketch->point_count, points, count * sizeof *points),
                      count};
    sketch->point_count += count;
    sketch->plan.features = sketch->features;
    gw_feature *feature = &sketch->features[index];
    if (kind == GW_FLOOR || kind == GW_VOID || kind == GW_ZONE)
        *feature = (gw_feature){kind, .polygon = {path, 1}};
    else
        *feature = (gw_feature){kind, .line = *path, .loss = 3};
    return feature;
}

gw_feature *sketch_box(sketch *sketch, gw_feature_kind kind, double left, double bottom,
                       double right, double top)
{
    return SKETCH(sketch, kind, {left, bottom}, {right, bottom}, {right, top}, {left, top});
}

static double between(uint64_t *seed, double low, double high)
{
    return low + (high - low) * random_between(seed, 0, 1000) / 1000;
}

/* Each wall keeps to a block of its own, so none encloses a space too small for a device. */
void sketch_at_random(sketch *sketch, uint64_t seed)
{
    SKETCH(sketch, GW_FLOOR, {0, 0}, {12, between(&seed, -1, 0)}, {between(&seed, 12, 13), 9},
           {0, 9});
    for (int block = 0; block < 6; block++) {
        double left = 4.0 * (block % 3) + 0.2, bottom = block < 3 ? 0.2 : 4.7;
        gw_point bend[3];
        for (int i = 0; i < 3; i++)
            bend[i] = (gw_point){left + between(&seed, 1.2 * i, 1.2 * i + 1),
                                 bottom + between(&seed, 0, 4)};
        gw_feature *wall = sketch_points(sketch, block == 4 ? GW_DOOR : GW_WALL, bend, 3);
        wall->transparent = block == 2;
        wall->loss = between(&seed, 2, 12);
    }
    double x = between(&seed, 1, 8), y = between(&seed, 1, 6);
    SKETCH(sketch, GW_VOID, {x, y}, {x + 2, y + 0.5}, {x + 0.3, y + 2});
    x = between(&seed, 1, 8);
    gw_feature *zone = SKETCH(sketch, GW_ZONE, {x, 1}, {x + 3, 2}, {x + 2, 6}, {x - 1, 5});
    zone->exact_need = zone->exact_worth = true;
    zone->need = (int)(seed % 3);
    zone->worth = 2.5;
}

static bool is_in_ring(gw_path ring, gw_point point)
{
    bool inside = false;
    for (size_t i = 0; i < ring.count; i++) {
        gw_point a = ring.points[i], b = ring.points[(i + 1) % ring.count];
        inside ^= (a.y > point.y) != (b.y > point.y) &&
                  point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
    }
    return inside;
}

bool is_in_region(gw_region region, gw_point point)
{
    bool inside = false;
    for (size_t p = 0; p < region.count; p++)
        for (size_t r = 0; r < region.polygons[p].count; r++)
            inside ^= is_in_ring(region.polygons[p].rings[r], point);
    return inside;
}

double region_area(gw_region region)
{
    double twice = 0;
    for (size_t p = 0; p < region.count; p++)
        for (size_t r = 0; r < region.polygons[p].count; r++) {
            gw_path ring = region.polygons[p].rings[r];
            for (size_t i = 0; i < ring.count; i++) {
                gw_point a = ring.points[i], b = ring.points[(i + 1) % ring.count];
                twice += a.x * b.y - a.y * b.x;
            }
        }
    return twice / 2;
}

static bool is_near_path(gw_path path, bool closed, gw_point point)
{
    for (size_t i = 0; i + !closed < path.count; i++) {
        gw_point a = path.points[i], b = path.points[(i + 1) % path.count];
        double dx = b.x - a.x, dy = b.y - a.y, px = point.x - a.x, py = point.y - a.y;
        double t = (px * dx + py * dy) / (dx * dx + dy * dy);
        t = t < 0 ? 0 : MIN(t, 1);
        if ((px - t * dx) * (px - t * dx) + (py - t * dy) * (py - t * dy) < 0.01)
            return true;
    }
    return false;
}

/* How many devices the point needs, which is 0 if it is not to be covered. */
static int need_at(const gw_plan *plan, int usual_need, gw_point point, double *worth)
{
    int need = usual_need;
    *worth = 1;
    for (const gw_feature *f = plan->features; f < plan->features + plan->feature_count; f++) {
        bool inside = f->polygon.count && is_in_ring(f->polygon.rings[0], point);
        if (f->kind == GW_FLOOR && (!inside || is_near_path(f->polygon.rings[0], true, point)))
            return 0;
        if ((f->kind == GW_VOID && inside) || is_near_path(f->line, false, point))
            return 0;
        if (f->kind == GW_ZONE && inside) {
            need = f->need;
            *worth = f->worth;
        }
    }
    return need;
}

typedef struct hit {
    double fraction, loss;
    bool transparent;
} hit;

/* The walls between two points, nearest first. */
static int find_hits(const gw_plan *plan, gw_point from, gw_point to, hit *hits)
{
    int count = 0;
    double dx = to.x - from.x, dy = to.y - from.y;
    for (const gw_feature *f = plan->features; f < plan->features + plan->feature_count; f++)
        for (size_t i = 0; i + 1 < f->line.count; i++) {
            gw_point a = f->line.points[i], b = f->line.points[i + 1];
            double ex = b.x - a.x, ey = b.y - a.y, ax = a.x - from.x, ay = a.y - from.y;
            double t = (ax * ey - ay * ex) / (dx * ey - dy * ex);
            double u = (ax * dy - ay * dx) / (dx * ey - dy * ex);
            if (!(t >= 0 && t <= 1 && u >= 0 && u <= 1))
                continue;
            int at = count++;
            for (; at > 0 && hits[at - 1].fraction > t; at--)
                hits[at] = hits[at - 1];
            hits[at] = (hit){t, f->loss, f->transparent};
        }
    return count;
}

static bool reaches(const gw_plan *plan, const gw_coverage_options *options, gw_device device,
                    gw_point point)
{
    gw_device_type type = options->types[device.type];
    double dx = point.x - device.at.x, dy = point.y - device.at.y, length = sqrt(dx * dx + dy * dy);
    if ((type.range > 0 && length > type.range) ||
        fabs(remainder(atan2(dx, dy) * 180 / M_PI - device.heading, 360)) > type.fov / 2)
        return false;
    hit hits[MOST_SKETCH_POINTS];
    int count = find_hits(plan, device.at, point, hits);
    double loss = 0, of_wall = 0;
    for (int i = 0; i < count; i++) {
        if (options->model == GW_BY_SIGHT && !hits[i].transparent)
            return false;
        if (i && (hits[i].fraction - hits[i - 1].fraction) * length >= 0.4) {
            loss += of_wall;
            of_wall = 0;
        }
        of_wall = fmax(of_wall, hits[i].loss);
    }
    return options->model == GW_BY_SIGHT ||
           type.power + 27.55 - 20 * log10(options->frequency * fmax(length, 1)) - loss - of_wall >=
               options->min_signal;
}

static int places_reaching(const gw_plan *plan, const gw_coverage_options *options,
                           const gw_coverage *coverage, gw_point point, int enough)
{
    int places = 0;
    gw_point last = {NAN, NAN};
    for (size_t i = 0; i < coverage->device_count && places < enough; i++) {
        gw_device device = coverage->devices[i];
        if ((device.at.x != last.x || device.at.y != last.y) &&
            reaches(plan, options, device, point)) {
            places++;
            last = device.at;
        }
    }
    return places;
}

/* The points are a Fibonacci lattice, which no wall lines up with. */
slow_measure measure_slowly(const gw_plan *plan, const gw_coverage_options *options,
                            const gw_coverage *coverage)
{
    enum { POINTS = 75025, TURN = 46368 };
    double area = 0, whole = 0, covered = 0, worth;
    for (int64_t i = 0; i < POINTS; i++) {
        gw_point point = {13 * ((double)i + 0.5) / (double)POINTS,
                          10 * ((double)(i * TURN % POINTS) + 0.5) / (double)POINTS - 1};
        int need = need_at(plan, options->need, point, &worth);
        if (!need)
            continue;
        area += 130.0 / (double)POINTS;
        whole += worth;
        covered += places_reaching(plan, options, coverage, point, need) == need ? worth : 0;
    }
    return (slow_measure){area, covered / whole};
}
