/*
 * Ink is what is darker than the paper around it. That paper is the picture's closing by a square
 * wider than any stroke, so it follows the tints of rooms and the shadows of a photograph.
 */
#include "read/survey/reading.h"

enum { LEAST_CONTRAST = 32 };

static const double WIDEST_STROKE = 1;  /* in metres */
static const double FAINTEST_INK = 0.2; /* as a share of the strongest ink's contrast */

static int grey_of_rank(const size_t *histogram, size_t rank)
{
    int grey = 0;
    for (size_t below = histogram[0]; below <= rank; below += histogram[grey])
        grey++;
    return grey;
}

/* Turns a blueprint, whose ink is lighter than its median, over. Returns the darkest ink's grey. */
static int darken_ink(uint8_t *greys, size_t count)
{
    size_t histogram[GREYS] = {0};
    for (size_t i = 0; i < count; i++)
        histogram[greys[i]]++;
    int paper = grey_of_rank(histogram, count / 2), darkest = grey_of_rank(histogram, count / 2000);
    int lightest = grey_of_rank(histogram, count - 1 - count / 2000);
    if (paper - darkest >= lightest - paper)
        return darkest;
    for (size_t i = 0; i < count; i++)
        greys[i] = UINT8_MAX - greys[i];
    return UINT8_MAX - lightest;
}

/* A row of pixels, or with a `stride` of their width, all the rows. */
typedef struct series {
    uint8_t *greys;
    size_t count, stride;
} series;

/* Gives each item the extreme of a window that starts there. Each pass doubles what it has seen. */
static inline bool look_ahead(scope *scope, series all, size_t window, bool for_lightest)
{
    size_t size = all.count * all.stride;
    for (size_t seen = 1; seen < window && scope_tick(scope, size / 16); seen *= 2) {
        size_t shift = (2 * seen < window ? seen : window - seen) * all.stride;
        for (size_t i = 0; i < size - shift; i++) {
            uint8_t own = all.greys[i], other = all.greys[i + shift];
            all.greys[i] = for_lightest ? (own > other ? own : other) : (own < other ? own : other);
        }
    }
    return !scope->error->code;
}

/* Moves each window to its last item. One that the edge cuts off may be all wall, and is lost. */
static bool spread_paper(scope *scope, series all, size_t window)
{
    size_t shift = (window - 1) * all.stride;
    bool spread = look_ahead(scope, all, window, true);
    memmove(all.greys + shift, all.greys, all.count * all.stride - shift);
    memset(all.greys, UINT8_MAX, shift);
    return spread;
}

static bool close_strokes(scope *scope, uint8_t *greys, size_t height, size_t width, size_t side)
{
    size_t across = side < width ? side : width, down = side < height ? side : height;
    for (size_t row = 0; row < height; row++)
        if (!spread_paper(scope, (series){greys + row * width, width, 1}, across))
            return false;
    if (!spread_paper(scope, (series){greys, height, width}, down) ||
        !look_ahead(scope, (series){greys, height, width}, down, false))
        return false;
    for (size_t row = 0; row < height; row++)
        if (!look_ahead(scope, (series){greys + row * width, width, 1}, across, false))
            return false;
    return true;
}

bool tell_ink(raster *picture, double pixel, buffer *paper, pixel_table is_ink)
{
    size_t height = (size_t)picture->height, width = (size_t)picture->width, count = height * width;
    int darkest = darken_ink(picture->grey, count);
    if (!buffer_append(paper, span_from((const char *)picture->grey, count)) ||
        !close_strokes(paper->scope, (uint8_t *)paper->data, height, width,
                       (size_t)(WIDEST_STROKE / pixel) + 2))
        return false;
    /* The closing lies on the peaks of the noise, above the usual pixel of bare paper. */
    size_t depths[GREYS] = {0};
    for (size_t i = 0; i < count; i++)
        depths[(uint8_t)paper->data[i] - picture->grey[i]]++;
    int noise = grey_of_rank(depths, count / 2);
    for (int peak = 0; peak < GREYS; peak++) {
        double least = fmax(FAINTEST_INK * (peak - noise - darkest), LEAST_CONTRAST);
        for (int grey = 0; grey < GREYS; grey++)
            is_ink[peak][grey] = peak - noise - grey >= least;
    }
    return true;
}
