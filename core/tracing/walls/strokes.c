/*
 * Straight strokes. From a seed in the ink, rays find the direction in which it runs farthest. A
 * line is fitted to that run and followed again, which settles its angle. Lettering,
 * dashes and symbols have no run that is long enough, even where they touch a wall.
 *
 * Lengths are in pixels here, but for the constants and the strokes that are handed out.
 */
#include "tracing/walls/walls.h"

enum { DIRECTIONS = 64, FITS = 3, WORK_PER_FIT = 4000, ENDLESS = 2 * GW_MAX_SIDE };

static const double SHORTEST = 0.5, FIRST_RAY = 1.0, WINDOW = 0.6;
static const double SEED_SPACING = 0.2, SAMPLE_SPACING = 2;

typedef struct finder {
    const drawing *drawing;
    gw_grid *explained; /* the pixels of strokes, which need no seed */
    bool is_sample;
    strokes *found;
    gw_point ways[DIRECTIONS];
} finder;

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

static void explain(const finder *finder, const stroke *stroke)
{
    double pixel = finder->drawing->pixel;
    const line *axis = &stroke->axis;
    line run = {moved((gw_point){0}, axis->from, 1 / pixel), axis->way, axis->length / pixel};
    /* At steps of 0.7, no pixel is skipped at any angle. */
    int reach = (int)(stroke->thickness / pixel / 0.7 / 2) + 1;
    for (int step = 0; step * 0.7 <= run.length; step++) {
        for (int aside = -reach; aside <= reach; aside++) {
            gw_point at = point_by(&run, step * 0.7, aside * 0.7);
            if (lies_on(finder->explained, at))
                set_bit(finder->explained, (int)at.y, (int)at.x);
        }
    }
    gwi_tick(finder->drawing->run, (size_t)(3 * reach * run.length));
}

/* Turns a run into the grain if the ink goes about as far that way, which straightens walls. */
static line with_grain(const finder *finder, line run)
{
    gw_point way = finder->drawing->grain, middle = point_by(&run, run.length / 2, 0);
    if (magnitude(dot(way, run.way)) < magnitude(cross(way, run.way)))
        way = (gw_point){-way.y, way.x};
    if (magnitude(dot(way, run.way)) < 0.98)
        return run;
    line turned = run_through(finder->drawing->ink, middle, way, ENDLESS);
    return turned.length >= 0.85 * run.length ? turned : run;
}

static bool add_stroke(const finder *finder, stroke stroke)
{
    strokes *found = finder->found;
    found->all = gwi_room_for_one(finder->drawing->run, found->all, found->count, sizeof stroke);
    if (found->all)
        found->all[found->count++] = stroke;
    return found->all != NULL;
}

static bool add_if_heavy(const finder *finder, line run)
{
    stroke part = gwi_measure_stroke(finder->drawing, run);
    return !part.heavy || part.axis.length < 1.5 * WINDOW || add_stroke(finder, part);
}

/*
 * A thin line may go on from a wall's face, as a dimension's extension line does, or lie between
 * two stretches of it, as a sliding door does. A run that is heavy only in parts gives a stroke for
 * each part, one from the first to the last, and a thin one for all of it.
 */
static bool add_run(const finder *finder, line run)
{
    const drawing *drawing = finder->drawing;
    stroke whole = gwi_measure_stroke(drawing, run);
    explain(finder, &whole);
    int windows = (int)(whole.axis.length / WINDOW), first = -1, start = 0, end = 0;
    if (finder->is_sample || windows < 4 || whole.role == DROPPED)
        return add_stroke(finder, whole);
    double step = run.length / windows;
    for (int i = 0; i <= windows && gwi_tick(drawing->run, WORK_PER_FIT); i++) {
        if (i < windows &&
            gwi_measure_stroke(drawing, part_of(&run, i * step, (i + 1) * step)).heavy) {
            first = first < 0 ? i : first, end = i + 1;
            continue;
        }
        if (i - start == windows)
            return add_stroke(finder, whole);
        if (i > start && !add_if_heavy(finder, part_of(&run, start * step, i * step)))
            return false;
        start = i + 1;
    }
    if (whole.heavy && first >= 0 && !add_if_heavy(finder, part_of(&run, first * step, end * step)))
        return false;
    whole.heavy = false;
    return add_stroke(finder, whole);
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
        line axis = gwi_fit_run(drawing, &best);
        best = run_through(drawing->ink, point_by(&axis, axis.length / 2, 0), axis.way, ENDLESS);
        work += 2 * best.length + (double)WORK_PER_FIT;
        if (magnitude(best.length - axis.length) < 2)
            break;
    }
    if (best.length >= shortest &&
        !add_run(finder, with_grain(finder, gwi_fit_run(drawing, &best))))
        return false;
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

static bool sow(const finder *finder, int spacing)
{
    const gw_grid *ink = finder->drawing->ink;
    for (int row = spacing / 2; row < ink->height; row += spacing)
        if (!sow_along(finder, (gw_point){0.5, row + 0.5}, (gw_point){1, 0}, ink->width))
            return false;
    for (int column = spacing / 2; column < ink->width; column += spacing)
        if (!sow_along(finder, (gw_point){column + 0.5, 0.5}, (gw_point){0, 1}, ink->height))
            return false;
    return true;
}

bool gwi_find_strokes(const drawing *drawing, bool is_sample, strokes *found)
{
    finder finder = {drawing, gwi_grid_like(drawing->run, drawing->ink), is_sample, found};
    for (int i = 0; i < DIRECTIONS; i++)
        finder.ways[i] = gwi_unit_vector(PI * i / (double)DIRECTIONS);
    double apart = is_sample ? SAMPLE_SPACING : SEED_SPACING;
    bool sown = finder.explained && sow(&finder, (int)MAX(apart / drawing->pixel, 1));
    gwi_free(finder.explained);
    return sown;
}
