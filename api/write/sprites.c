#include "write/sprites.h"

#include "write/looks.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 3 };

/* The distance from a point to the middle line of its cell's half of a domino. */
static double distance_to_domino(int side, double x, double y)
{
    bool across = side == TO_RIGHT || side == TO_LEFT;
    double along = (across ? x : y) * (side == TO_RIGHT || side == TO_BELOW ? 1 : -1);
    return along > 0 ? fabs(across ? y : x) : sqrt(x * x + y * y);
}

/* The point is measured from the middle of the cell. */
static uint32_t board_colour(int glyph, double x, double y, int scale)
{
    static const uint32_t plain[] = {CELL_COLOUR, REMOVED_COLOUR, GUARDIAN_COLOUR, PIN_COLOUR};
    int figure = glyph & FIGURE_MASK, side = glyph - figure;
    if (scale < SMALLEST_SHAPED_SCALE || figure == REMOVED_CELL)
        return plain[figure];
    if (figure == GUARDIAN && x * x + y * y < GUARDIAN_RADIUS * GUARDIAN_RADIUS)
        return GUARDIAN_COLOUR;
    if (figure == PINNED_GUARDIAN && fabs(x) + fabs(y) < PIN_RADIUS)
        return fabs(x) + fabs(y) < PIN_RADIUS - PIN_EDGE ? PIN_COLOUR : REMOVED_COLOUR;
    double distance = side ? distance_to_domino(side, x, y) : 1;
    if (distance < DOMINO_RADIUS)
        return distance < DOMINO_RADIUS - DOMINO_EDGE ? DOMINO_COLOUR : DOMINO_EDGE_COLOUR;
    return fmax(x, y) > 0.5 - 1.0 / scale ? LINE_COLOUR : CELL_COLOUR;
}

static int channel(uint32_t colour, int index)
{
    return (int)(colour >> 8 * index & 0xff);
}

static uint32_t smoothed_colour(int glyph, int column, int row, int scale)
{
    int sums[3] = {0};
    for (int sample = 0; sample < SAMPLES * SAMPLES; sample++) {
        int x = column * SAMPLES + sample % SAMPLES, y = row * SAMPLES + sample / SAMPLES;
        uint32_t colour = board_colour(glyph, (x + 0.5) / (scale * SAMPLES) - 0.5,
                                       (y + 0.5) / (scale * SAMPLES) - 0.5, scale);
        for (int i = 0; i < 3; i++)
            sums[i] += channel(colour, i);
    }
    uint32_t mean = 0;
    for (int i = 0; i < 3; i++)
        mean |= (uint32_t)(sums[i] / (SAMPLES * SAMPLES)) << 8 * i;
    return mean;
}

/* Adds the colour if it is new. A full palette gives its nearest. */
static int palette_index(sprites *sprites, uint32_t colour)
{
    int nearest = 0, least = INT32_MAX;
    for (int i = 0; i < sprites->colours && least; i++) {
        int distance = 0;
        for (int c = 0; c < 3; c++)
            distance += abs(channel(colour, c) - channel(sprites->palette[i], c));
        nearest = distance < least ? i : nearest;
        least = distance < least ? distance : least;
    }
    if (!least || sprites->colours == COUNT_OF(sprites->palette))
        return nearest;
    sprites->palette[sprites->colours] = colour;
    return sprites->colours++;
}

bool draw_board_sprites(sprites *sprites)
{
    int scale = sprites->scale;
    char *pixel = buffer_room(&sprites->pixels, (size_t)(scale * scale) * BOARD_GLYPH_COUNT);
    for (int glyph = 0; pixel && glyph < BOARD_GLYPH_COUNT; glyph++)
        for (int i = 0; i < scale * scale; i++)
            *pixel++ =
                (char)palette_index(sprites, smoothed_colour(glyph, i % scale, i / scale, scale));
    return pixel != NULL;
}

bool draw_terrain_sprites(sprites *sprites)
{
    size_t area = (size_t)sprites->scale * (size_t)sprites->scale;
    char *pixels = buffer_room(&sprites->pixels, area * TERRAIN_COUNT);
    for (size_t glyph = 0; pixels && glyph < TERRAIN_COUNT; glyph++)
        memset(pixels + glyph * area, palette_index(sprites, terrain_colours[glyph]), area);
    return pixels != NULL;
}
