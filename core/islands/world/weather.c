/* Warmth rises to the south. The wind is from the west, so the land east of a ridge is dry. */
#include "islands/world/world.h"

enum { MOST_SHIFT = 4, FULL_SHADOW = 7000 };

static int height_at_node(const ground *ground, const weather *weather, int row, int column)
{
    spot at = {MIN(row << weather->shift, ground->land->height - 1),
               MIN(column << weather->shift, ground->land->width - 1)};
    return MAX(ground->heights[cell_on(ground, at)], 0);
}

/* Leaves in each node's moisture the height of the air, which rises over land and sinks slowly. */
static void blow_wind(const ground *ground, const weather *weather)
{
    int sinking = (int)((FULL_SHADOW << weather->shift) / weather->scale);
    for (int column = 0; column < weather->columns && gwi_tick(ground->run, (size_t)weather->rows);
         column++) {
        for (int row = 0; row < weather->rows; row++) {
            air *node = weather->nodes + (ptrdiff_t)row * weather->columns + column;
            int arriving = 0;
            for (int i = -1; column && i <= 1; i++)
                arriving +=
                    node[(clamp(row + i, 0, weather->rows - 1) - row) * weather->columns - 1]
                        .moisture;
            node->moisture =
                (int16_t)MAX(arriving / 3 - sinking, height_at_node(ground, weather, row, column));
        }
    }
}

/* No cell reads a node with no land within a node's distance. Elsewhere the noise is left out. */
static bool is_near_land(const ground *ground, const weather *weather, int row, int column)
{
    const gw_grid *land = ground->land;
    int reach = (1 << weather->shift) - 1;
    int top = MAX((row << weather->shift) - reach, 0);
    int bottom = MIN((row << weather->shift) + reach, land->height - 1);
    int left = MAX((column << weather->shift) - reach, 0);
    int right = MIN((column << weather->shift) + reach, land->width - 1);
    uint64_t bits = 0;
    for (; top <= bottom && left <= right; top++)
        bits |= row_words(land, top)[left / 64] | row_words(land, top)[right / 64];
    return bits != 0;
}

static air air_at_node(const ground *ground, const weather *weather, int row, int column,
                       int64_t air_height)
{
    uint32_t seed = hash_of((uint32_t)(ground->seed ^ ground->seed >> 32) + KEY_DOWN);
    int64_t wave = 2 * weather->scale, shift = weather->shift + ONE_BITS;
    phase at = {((int64_t)column << shift) / wave, ((int64_t)row << shift) / wave};
    int octaves = (int)clamp(highest_bit((uint64_t)wave >> weather->shift) - 1, 2, 4);
    int64_t south = ((int64_t)row << shift) / ground->land->height - ONE / 2;
    int64_t shadow =
        ramp(air_height - height_at_node(ground, weather, row, column), 0, FULL_SHADOW);
    int64_t warmth = south / 2 + gwi_fractal(seed, (phase){at.x / 2, at.y / 2}, 2, ONE / 2) / 3;
    int64_t moisture = gwi_fractal(seed + 8, at, octaves, ONE * 6 / 10) * 3 / 4 - shadow * 3 / 4;
    return (air){(int16_t)clamp(warmth, -ONE, ONE), (int16_t)moisture};
}

bool gwi_make_weather(const ground *ground, weather *weather)
{
    int64_t scale = 6 + square_root(ground->land_cells) / 5;
    int shift = (int)clamp(highest_bit((uint64_t)scale) - 4, 0, MOST_SHIFT);
    int rows = (ground->land->height >> shift) + 2, columns = (ground->land->width >> shift) + 2;
    air *node = gwi_alloc_zeroed(ground->run, (size_t)rows * (size_t)columns, sizeof *node);
    if (!node)
        return false;
    *weather = (struct weather){shift, rows, columns, node, scale};
    blow_wind(ground, weather);
    for (int row = 0; row < rows && gwi_tick(ground->run, 16 * (size_t)columns); row++)
        for (int column = 0; column < columns; column++, node++)
            if (is_near_land(ground, weather, row, column))
                *node = air_at_node(ground, weather, row, column, node->moisture);
    return ground->run->status == GW_OK;
}
