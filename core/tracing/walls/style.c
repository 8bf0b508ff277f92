/* How this drawing is drawn: at what angle, and how heavy its walls are. */
#include "tracing/walls/walls.h"

enum { ANGLE_BINS = 180, THICKNESS_BINS = 128 };

static const double WIDEST_PEN = 0.05;

/* The commonest angle, where right angles count as the same and long strokes count most. */
static gw_point grain_of(const strokes *strokes)
{
    double weights[ANGLE_BINS] = {0}, sums[ANGLE_BINS] = {0};
    for (size_t i = 0; i < strokes->count; i++) {
        const line *axis = &strokes->all[i].axis;
        double place = (gwi_angle_of(axis->way) + 2 * PI) / (PI / 2) * (double)ANGLE_BINS;
        for (int bin = (int)place; bin <= (int)place + 1; bin++) {
            weights[bin % ANGLE_BINS] += axis->length * axis->length;
            sums[bin % ANGLE_BINS] += axis->length * axis->length * (place - bin);
        }
    }
    int best = 0;
    for (int bin = 1; bin < ANGLE_BINS; bin++)
        best = weights[bin] > weights[best] ? bin : best;
    double place = best + (weights[best] > 0 ? sums[best] / weights[best] : 0);
    return gwi_unit_vector(place * (PI / 2) / (double)ANGLE_BINS);
}

/*
 * A stroke is heavy if no pen would draw it, or if it is within a pixel of the drawing's usual
 * wall. Where few long strokes are heavy, walls are single lines, and weight tells nothing.
 */
static void weigh(drawing *drawing, const strokes *strokes)
{
    double lengths[THICKNESS_BINS] = {0}, all = 0, heavy = 0, half_pixel = drawing->pixel / 2;
    for (size_t i = 0; i < strokes->count; i++) {
        const stroke *stroke = &strokes->all[i];
        double length = is_main(stroke) && stroke->role == WALL ? stroke->axis.length : 0;
        double of_heavy = stroke->heavy ? length : 0;
        all += length, heavy += of_heavy;
        lengths[(int)MIN(stroke->thickness / half_pixel + 0.5, THICKNESS_BINS - 1)] += of_heavy;
    }
    int median = 0;
    for (double below = lengths[0]; 2 * below < heavy && median < THICKNESS_BINS - 1;)
        below += lengths[++median];
    drawing->usual_heavy = median * half_pixel;
    drawing->least_heavy =
        8 * heavy < all ? 0 : MIN(drawing->least_heavy, (median - 2.5) * half_pixel);
}

bool gwi_learn_style(drawing *drawing)
{
    strokes sample = {0};
    drawing->least_heavy = MAX(THINNEST_WALL, WIDEST_PEN + 1.6 * drawing->pixel);
    if (!gwi_find_strokes(drawing, true, &sample))
        return false;
    drawing->grain = grain_of(&sample);
    weigh(drawing, &sample);
    gwi_free(sample.all);
    return true;
}
