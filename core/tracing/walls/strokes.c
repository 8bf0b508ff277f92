/*
 * Straight strokes. From a seed in the ink, rays find the direction in which it runs farthest. A
 * line is fitted to the middle of that run and followed again, which settles its angle. Lettering,
 * dashes and symbols have no run that is long enough, even where they touch a wall.
 *
 * Lengths are in pixels here, but for the constants and the strokes that are handed out.
 */
#include "tracing/walls/walls.h"

enum { DIRECTIONS = 64, SEED_SPACING = 5, FITS = 3, SECTIONS = 48, WIDEST_PROFILE = 40 };

static const double SHORTEST = 0.5, FIRST_RAY = 1.0;
static const double THICKEST = 0.8, WIDEST_PAIR = 0.42, HEAVY = 0.085;
/* The share of a stroke's length for which ink must run beside it to be part of it. */
static const double SOLID_SHARE = 0.5, PAIR_SHARE = 0.8;

typedef struct finder {
    const drawing *drawing;
    gw_grid *explained; /* the pixels of strokes, which need no seed */
    gw_point ways[DIRECTIONS];
    strokes *found;
} finder;

/* A line of one pixel strays half a pixel to each side of its axis. */
static bool inked_near(const gw_grid *ink, const line *run, double along, double aside)
{
    return set_at(ink, point_by(run, along, aside - 0.45)) ||
           set_at(ink, point_by(run, along, aside + 0.45));
}

/* How far the ink goes on, over gaps of one pixel. */
static int follow(const gw_grid *ink, gw_point from, gw_point way, int limit)
{
    line ray = {from, way};
    int last = 0;
    for (int step = 1; step <= limit && step <= last + 2; step++)
        if (inked_near(ink, &ray, step, 0))
            last = step;
    return last;
}

static line run_through(const gw_grid *ink, gw_point at, gw_point way, int limit)
{
    int back = follow(ink, at, (gw_point){-way.x, -way.y}, limit);
    return (line){moved(at, way, -back), way, back + follow(ink, at, way, limit)};
}

typedef struct section {
    double along, middle, width;
} section;

static section section_at(const drawing *drawing, const line *run, double along)
{
    double low = 0, high = 0, most = THICKEST / drawing->pixel + 2;
    while (high < most && set_at(drawing->ink, point_by(run, along, high + 0.5)))
        high += 0.5;
    while (high - low < most && set_at(drawing->ink, point_by(run, along, low - 0.5)))
        low -= 0.5;
    return (section){along, (low + high) / 2, high - low + 0.5};
}

/* The width that a third of the sections do not exceed. The wider ones cross other ink. */
static double usual_width(const section *sections)
{
    double usual = INT32_MAX;
    for (int i = 0; i < SECTIONS; i++) {
        int narrower = 0;
        for (int k = 0; k < SECTIONS; k++)
            narrower += sections[k].width <= sections[i].width;
        if (3 * narrower >= SECTIONS)
            usual = MIN(usual, sections[i].width);
    }
    return usual;
}

/* The least-squares line through the middles of the run's sections. */
static line centred(const drawing *drawing, const line *run)
{
    section sections[SECTIONS];
    for (int i = 0; i < SECTIONS; i++)
        sections[i] = section_at(drawing, run, run->length * (i + 0.5) / SECTIONS);
    double widest = 1.2 * usual_width(sections) + 1, n = 0, x = 0, y = 0, xx = 0, xy = 0;
    for (const section *at = sections; at < sections + SECTIONS; at++) {
        if (at->width > widest)
            continue;
        n++, x += at->along, y += at->middle;
        xx += at->along * at->along, xy += at->along * at->middle;
    }
    double slope = (n * xy - x * y) / (n * xx - x * x), start = (y - slope * x) / n;
    return line_through(point_by(run, 0, start),
                        point_by(run, run->length, start + slope * run->length));
}

static double inked_share(const gw_grid *ink, const line *run, double aside, bool near)
{
    int inked = 0;
    for (int i = 0; i < SECTIONS; i++) {
        double along = run->length * (i + 0.5) / SECTIONS;
        inked +=
            near ? inked_near(ink, run, along, aside) : set_at(ink, point_by(run, along, aside));
    }
    return (double)inked / SECTIONS;
}

/* The last offset, going to one side from `aside`, at which the ink is still solid. */
static double face_of(const drawing *drawing, const line *run, double aside, int side)
{
    double last = aside + side * THICKEST / drawing->pixel;
    while ((last - aside) * side > 0 &&
           inked_share(drawing->ink, run, aside + side * 0.5, false) >= SOLID_SHARE)
        aside += side * 0.5;
    return aside;
}

stroke gwi_measure_stroke(const drawing *drawing, line run)
{
    double pixel = drawing->pixel, widest = WIDEST_PAIR / pixel;
    run = (line){{run.from.x / pixel, run.from.y / pixel}, run.way, run.length / pixel};
    const double own[2] = {face_of(drawing, &run, 0, -1), face_of(drawing, &run, 0, 1)};
    double faces[2] = {own[0], own[1]};
    for (int step = 2; step < widest && step < WIDEST_PROFILE; step++) {
        for (int k = 0, side = -1; k < 2; k++, side = 1) {
            double aside = own[k] + side * step;
            if ((aside - faces[k]) * side > 1 && (aside - faces[!k]) * side < widest &&
                inked_share(drawing->ink, &run, aside, true) >= PAIR_SHARE)
                faces[k] = face_of(drawing, &run, aside, side);
        }
    }
    gw_point from = point_by(&run, 0, (faces[0] + faces[1]) / 2);
    double thickness = (faces[1] - faces[0] + 0.5) * pixel;
    return (stroke){{{from.x * pixel, from.y * pixel}, run.way, run.length * pixel},
                    thickness,
                    thickness >= MAX(HEAVY, 1.5 * pixel)};
}

static void explain(const finder *finder, const stroke *stroke)
{
    double pixel = finder->drawing->pixel;
    int reach = (int)(stroke->thickness / pixel / 0.7 / 2) + 1;
    for (int step = 0; step * 0.7 * pixel <= stroke->axis.length; step++) {
        for (int aside = -reach; aside <= reach; aside++) {
            gw_point at = point_by(&stroke->axis, step * 0.7 * pixel, aside * 0.7 * pixel);
            gw_grid_set(finder->explained, (int)(at.y / pixel), (int)(at.x / pixel), true);
        }
    }
    gwi_tick(finder->drawing->run, (size_t)(3 * reach * stroke->axis.length / pixel));
}

static bool grow(const finder *finder, gw_point seed)
{
    const drawing *drawing = finder->drawing;
    double pixel = drawing->pixel, shortest = MAX(SHORTEST / pixel, 3), work = 0;
    line best = {0};
    for (int i = 0; i < DIRECTIONS; i++) {
        line run = run_through(drawing->ink, seed, finder->ways[i], (int)(FIRST_RAY / pixel) + 3);
        work += 2 * run.length + 8;
        if (run.length > best.length)
            best = run;
    }
    for (int fit = 0; fit < FITS && best.length >= shortest; fit++) {
        line axis = centred(drawing, &best);
        best =
            run_through(drawing->ink, point_by(&axis, axis.length / 2, 0), axis.way, INT32_MAX - 2);
        work += 2 * best.length + SECTIONS * SECTIONS;
    }
    if (best.length >= shortest) {
        strokes *found = finder->found;
        if (!(found->all =
                  gwi_room_for_one(drawing->run, found->all, found->count, sizeof(stroke))))
            return false;
        best = centred(drawing, &best);
        best = (line){{best.from.x * pixel, best.from.y * pixel}, best.way, best.length * pixel};
        found->all[found->count] = gwi_measure_stroke(drawing, best);
        explain(finder, &found->all[found->count++]);
    }
    return gwi_tick(drawing->run, (size_t)work);
}

/* Sows a seed in the middle of each run of ink along a row or a column. */
static bool sow_along(const finder *finder, gw_point from, gw_point way, int count)
{
    for (int step = 0, first = 0; step <= count; step++) {
        if (set_at(finder->drawing->ink, moved(from, way, step)))
            continue;
        gw_point seed = moved(from, way, (first + step - 1) / 2.0);
        if (step > first && !set_at(finder->explained, seed) && !grow(finder, seed))
            return false;
        first = step + 1;
    }
    return gwi_tick(finder->drawing->run, (size_t)count);
}

bool gwi_find_strokes(const drawing *drawing, strokes *found)
{
    const gw_grid *ink = drawing->ink;
    finder finder = {drawing, gwi_grid_like(drawing->run, ink), .found = found};
    if (!finder.explained)
        return false;
    for (int i = 0; i < DIRECTIONS; i++)
        finder.ways[i] = gwi_unit_vector(PI * i / DIRECTIONS);
    int spacing = (int)clamp((int64_t)(SHORTEST / 2 / drawing->pixel), 1, SEED_SPACING);
    for (int row = 0; row < ink->height; row += spacing)
        if (!sow_along(&finder, (gw_point){0.5, row + 0.5}, (gw_point){1, 0}, ink->width))
            return false;
    for (int column = 0; column < ink->width; column += spacing)
        if (!sow_along(&finder, (gw_point){column + 0.5, 0.5}, (gw_point){0, 1}, ink->height))
            return false;
    return true;
}
