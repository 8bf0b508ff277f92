/* What lies across a run of ink: its edges, and the lines beside it. Runs are in pixels. */
#include "tracing/walls/walls.h"

enum { SECTIONS = 48 };

static const double THICKEST = 0.8, WIDEST_PAIR = 0.42, WIDEST_LAYER = 0.2;
/* The share of a run's length for which ink must lie beside it to be part of its stroke. */
static const double SOLID_SHARE = 0.5, PAIR_SHARE = 0.8;
static const double ON_EDGE = 0.75; /* in pixels */

static double section_place(const line *run, int section)
{
    return run->length * (section + 0.5) / (double)SECTIONS;
}

/* How far the ink reaches to one side. */
static double depth_at(const drawing *drawing, const line *run, double along, int side)
{
    double depth = 0.25, most = THICKEST / drawing->pixel + 2;
    while (depth < most && set_at(drawing->ink, point_by(run, along, side * (depth + 0.25))))
        depth += 0.5;
    return depth;
}

/* An edge's depth at section i is start + slope * i. */
typedef struct edge {
    double start, slope;
    int support;
} edge;

static bool is_on_edge(const edge *edge, const double *depths, int i)
{
    return magnitude(edge->start + edge->slope * i - depths[i]) <= ON_EDGE;
}

/* Of the lines through two sections' ends, the one that the most others lie on. */
static edge straightest_edge(const double *depths)
{
    edge best = {0};
    for (int first = 0; first < SECTIONS * 2 / 3; first += 2) {
        int second = first + (first < SECTIONS / 3 ? SECTIONS * 2 / 3 : SECTIONS / 3);
        double slope = (depths[second] - depths[first]) / (second - first);
        edge edge = {depths[first] - slope * first, slope};
        for (int i = 0; i < SECTIONS; i++)
            edge.support += is_on_edge(&edge, depths, i);
        best = edge.support > best.support ? edge : best;
    }
    return best;
}

static edge least_squares(const edge *rough, const double *depths)
{
    double n = 0, x = 0, y = 0, xx = 0, xy = 0;
    for (int i = 0; i < SECTIONS; i++)
        if (is_on_edge(rough, depths, i))
            n++, x += i, y += depths[i], xx += i * i, xy += i * depths[i];
    double slope = (n * xy - x * y) / (n * xx - x * x);
    return (edge){(y - slope * x) / n, slope, rough->support};
}

/* The width that an eighth of the edge's sections do not exceed. The wider ones cross other ink. */
static double usual_width(const edge *edge, const double *depths, const double *opposite)
{
    double widths[SECTIONS] = {0};
    int count = 0;
    for (int i = 0; i < SECTIONS; i++) {
        if (!is_on_edge(edge, depths, i))
            continue;
        int at = count++;
        for (; at && widths[at - 1] > depths[i] + opposite[i]; at--)
            widths[at] = widths[at - 1];
        widths[at] = depths[i] + opposite[i];
    }
    return widths[count / 8];
}

line gwi_fit_run(const drawing *drawing, const line *run)
{
    double depths[2][SECTIONS];
    for (int i = 0; i < 2 * SECTIONS; i++)
        depths[i % 2][i / 2] = depth_at(drawing, run, section_place(run, i / 2), i % 2 ? 1 : -1);
    const edge edges[] = {straightest_edge(depths[0]), straightest_edge(depths[1])};
    int k = edges[1].support > edges[0].support, side = k ? 1 : -1;
    edge edge = least_squares(&edges[k], depths[k]);
    double start = edge.start - edge.slope / 2 - usual_width(&edges[k], depths[k], depths[!k]) / 2;
    return line_through(point_by(run, 0, side * start),
                        point_by(run, run->length, side * (start + edge.slope * (double)SECTIONS)));
}

static bool is_solid(const gw_grid *ink, const line *run, double aside)
{
    int inked = 0;
    for (int i = 0; i < SECTIONS; i++)
        inked += set_at(ink, point_by(run, section_place(run, i), aside));
    return inked >= SOLID_SHARE * (double)SECTIONS;
}

static bool has_line(const gw_grid *ink, const line *run, double aside)
{
    int missed = 0;
    for (int i = 0; i < SECTIONS && missed <= (1 - PAIR_SHARE) * (double)SECTIONS; i++)
        missed += !inked_near(ink, run, section_place(run, i), aside);
    return missed <= (1 - PAIR_SHARE) * (double)SECTIONS;
}

/* The last offset, going to one side from `aside`, at which the ink is still solid. */
static double face_of(const drawing *drawing, const line *run, double aside, int side)
{
    double last = aside + side * THICKEST / drawing->pixel;
    while ((last - aside) * side > 0 && is_solid(drawing->ink, run, aside + side * 0.5))
        aside += side * 0.5;
    return aside;
}

static bool has_line_past(const drawing *drawing, const line *run, double face, int side)
{
    for (int step = 2; step * drawing->pixel < WIDEST_PAIR; step++)
        if (has_line(drawing->ink, run, face + side * step))
            return true;
    return false;
}

stroke gwi_measure_stroke(const drawing *drawing, line run)
{
    double pixel = drawing->pixel, widest = WIDEST_PAIR / pixel;
    const double own[2] = {face_of(drawing, &run, 0, -1), face_of(drawing, &run, 0, 1)};
    double faces[2] = {own[0], own[1]}, inked = own[1] - own[0] + 0.5;
    for (int step = 2; step < widest; step++) {
        for (int k = 0, side = -1; k < 2; k++, side = 1) {
            double aside = own[k] + side * step, gap = (aside - faces[k]) * side;
            /* Once it is a wall, a line that is farther off is rather a shelf's. */
            bool is_wall = (faces[1] - faces[0] + 0.5) * pixel >= THINNEST_WALL;
            if (gap <= 1 || (aside - faces[!k]) * side >= widest ||
                (is_wall && gap * pixel > WIDEST_LAYER) || !has_line(drawing->ink, &run, aside))
                continue;
            faces[k] = face_of(drawing, &run, aside, side);
            inked += MAX((faces[k] - aside) * side, 1);
        }
    }
    gw_point from = point_by(&run, 0, (faces[0] + faces[1]) / 2);
    double thickness = (faces[1] - faces[0] + 0.5) * pixel;
    bool is_pattern =
        has_line_past(drawing, &run, faces[0], -1) && has_line_past(drawing, &run, faces[1], 1);
    return (stroke){{{from.x * pixel, from.y * pixel}, run.way, run.length * pixel},
                    thickness,
                    thickness >= drawing->least_heavy,
                    is_pattern ? DROPPED : WALL,
                    thickness > MAX(WIDEST_LAYER, 1.3 * drawing->usual_heavy) &&
                        3 * inked * pixel < thickness};
}

faces gwi_faces_of(const drawing *drawing, const stroke *stroke)
{
    double pixel = drawing->pixel, face = stroke->thickness / 2 / pixel, shares[2] = {0};
    const line *axis = &stroke->axis;
    line run = {{axis->from.x / pixel, axis->from.y / pixel}, axis->way, axis->length / pixel};
    for (int i = 0; i < 2 * SECTIONS; i++) {
        double along = section_place(&run, i / 2), side = i % 2 ? 1 : -1;
        if (inked_near(drawing->ink, &run, along, side * (face - 0.6)) &&
            !set_at(drawing->ink, point_by(&run, along, side * (face + 1))))
            shares[i % 2] += 1.0 / (double)SECTIONS;
    }
    return (faces){MAX(shares[0], shares[1]), MIN(shares[0], shares[1])};
}
