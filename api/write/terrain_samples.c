/*
 * Reads a map between its cells, so that a picture at any scale has smooth coasts and slopes.
 * Heights follow a Catmull-Rom spline, which keeps ridges sharp. The coast follows a quadratic
 * B-spline, which turns stairs into lines and still leaves a single cell its middle.
 */
#include "write/terrain.h"

#include <math.h>

/* The weights of four cells in a line, of which the first is `offset` from the sample's own. */
typedef struct taps {
    int offset;
    float sharp[TAPS], soft[TAPS];
} taps;

enum { MARGIN = TAPS / 2 };

static float catmull_rom(float x)
{
    return x < 1 ? (1.5F * x - 2.5F) * x * x + 1 : ((-0.5F * x + 2.5F) * x - 4) * x + 2;
}

static float b_spline(float x)
{
    return x < 0.5F ? 0.75F - x * x : x < 1.5F ? (1.5F - x) * (1.5F - x) / 2 : 0;
}

static taps taps_for(int sample, int scale)
{
    float position = ((float)sample + 0.5F) / (float)scale - 0.5F;
    taps made = {position < 0 ? -2 : -1};
    for (int i = 0; i < TAPS; i++) {
        float distance = fabsf((float)(made.offset + i) - position);
        made.sharp[i] = catmull_rom(distance);
        made.soft[i] = b_spline(distance);
    }
    return made;
}

static const int16_t *heights_in(const island_map *map, int row)
{
    return map->heights + (size_t)within(row, map->height) * (size_t)map->width;
}

static int above_water(int height)
{
    return height > 0 ? height : 0;
}

/* How much the land rises away from the sun. */
static float slope_at(const island_map *map, int row, int column)
{
    const int16_t *heights = heights_in(map, row);
    return (float)(above_water(heights[within(column + 1, map->width)]) -
                   above_water(heights[within(column - 1, map->width)]) +
                   above_water(heights_in(map, row + 1)[column]) -
                   above_water(heights_in(map, row - 1)[column]));
}

/* Shading goes by the map's own typical slope, which some hundred rows are enough to find. */
static float exposure_for(const island_map *map)
{
    double squares = 1, cells = 1;
    for (int row = 0; row < map->height; row += map->height / 256 + 1) {
        for (int column = 0; column < map->width; column++) {
            double slope = heights_in(map, row)[column] > 0 ? slope_at(map, row, column) : 0;
            squares += slope * slope;
            cells += slope != 0;
        }
    }
    return (float)(0.85 / sqrt(squares / cells));
}

bool sampler_open(sampler *sampler, scope *scope, const island_map *map, int scale)
{
    *sampler =
        (struct sampler){map, scale, exposure_for(map), {-1, -1, -1, -1}, .memory.scope = scope};
    size_t width = (size_t)map->width, samples = (TAPS + 1 + (size_t)scale) * width + TAPS;
    if (!buffer_reserve(&sampler->memory, (size_t)scale * sizeof(taps) + samples * sizeof(sample)))
        return false;
    sampler->taps = (taps *)sampler->memory.data;
    sampler->cells = (sample *)(sampler->taps + scale);
    sampler->between = sampler->cells + TAPS * width + MARGIN;
    sampler->samples = sampler->between + width + MARGIN;
    for (int i = 0; i < scale; i++)
        sampler->taps[i] = taps_for(i, scale);
    return true;
}

static const sample *cells_in(sampler *sampler, int row)
{
    const island_map *map = sampler->map;
    sample *cells = sampler->cells + row % TAPS * map->width;
    const int16_t *heights = heights_in(map, row);
    for (int column = 0; sampler->cached[row % TAPS] != row && column < map->width; column++) {
        float slope = slope_at(map, row, column) * sampler->exposure;
        cells[column] = (sample){heights[column] > 0 ? 1 : -1, heights[column], slope};
    }
    sampler->cached[row % TAPS] = row;
    return cells;
}

static inline void add_tap(sample *sum, const sample *cell, const taps *taps, int tap)
{
    sum->land += cell->land * taps->soft[tap];
    sum->height += cell->height * taps->sharp[tap];
    sum->light += cell->light * taps->sharp[tap];
}

static void interpolate_down(sampler *sampler, int y)
{
    const taps *taps = &sampler->taps[y % sampler->scale];
    int width = sampler->map->width, first = y / sampler->scale + taps->offset;
    sample *between = sampler->between;
    memset(between, 0, (size_t)width * sizeof *between);
    for (int tap = 0; tap < TAPS; tap++) {
        const sample *cells = cells_in(sampler, within(first + tap, sampler->map->height));
        for (int column = 0; column < width; column++)
            add_tap(&between[column], &cells[column], taps, tap);
    }
    for (int i = 1; i <= MARGIN; i++) {
        between[-i] = between[0];
        between[width - 1 + i] = between[width - 1];
    }
}

/* The slope, away from the sun, of a noise that is folded into ridges. Its waves are 1 long. */
static float ridge_slope(double x, double y)
{
    int column = (int)x, row = (int)y;
    float u = (float)(x - column), v = (float)(y - row), corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (float)(scatter(column + i % 2, row + i / 2) >> 16) / 32768 - 1;
    float across = u * u * (3 - 2 * u), down = v * v * (3 - 2 * v);
    float top = corners[1] - corners[0], bottom = corners[3] - corners[2];
    float rise = corners[2] - corners[0] + (bottom - top) * across;
    float level = corners[0] + top * across + rise * down;
    float slope = (top + (bottom - top) * down) * 6 * u * (1 - u) + rise * 6 * v * (1 - v);
    return -slope * level / (fabsf(level) + 0.08F);
}

/* Crags smaller than a cell, down to a few pixels, keep an enlarged slope from looking blurred. */
static float crags_at(int scale, int x, int y)
{
    enum { SHORTEST_WAVE = 8 };
    const double positive = 1 << 20; /* more than any turned coordinate is below 0 */
    double u = x, v = y;
    float sum = 0, weight = 1;
    for (int wave = 2 * scale; wave >= SHORTEST_WAVE; wave = wave * 5 / 9) {
        double turned = 0.92 * u + 0.39 * v;
        v = 0.92 * v - 0.39 * u;
        u = turned;
        sum += weight * ridge_slope(u / wave + positive, v / wave + positive);
        weight *= 0.7F;
    }
    return sum;
}

/* The land eases down to the coast, to leave a beach. Light levels off, which sharpens ridges. */
static inline sample finished(sample at, int scale, int x, int y)
{
    if (at.land <= 0)
        return (sample){at.land, at.height, 0};
    float height = at.height * at.land * at.land * at.land;
    float relief = height < 0 ? 0 : height / (height + 9000);
    float light = at.light * (relief < 0.1F ? 0.25F + 7.5F * relief : 1) +
                  1.7F * relief * relief * crags_at(scale, x, y);
    return (sample){at.land, height, light / (0.75F + fabsf(light))};
}

const sample *sample_row(sampler *sampler, int y)
{
    sample *next = sampler->samples;
    if (sampler->scale == 1) {
        const sample *cells = cells_in(sampler, y);
        for (int column = 0; column < sampler->map->width; column++)
            next[column] = finished(cells[column], 1, column, y);
        return next;
    }
    interpolate_down(sampler, y);
    for (int column = 0; column < sampler->map->width; column++) {
        for (const taps *taps = sampler->taps; taps < sampler->taps + sampler->scale; taps++) {
            sample sum = {0};
            for (int tap = 0; tap < TAPS; tap++)
                add_tap(&sum, &sampler->between[column + taps->offset + tap], taps, tap);
            *next = finished(sum, sampler->scale, (int)(next - sampler->samples), y);
            next++;
        }
    }
    return sampler->samples;
}
