/* A world as a shaded picture. */
#include "write/terrain.h"

#include <math.h>

const tint tints[TINT_COUNT] = {{INT16_MIN, 0x173a60}, {-24500, 0x1a436c}, {-21000, 0x1e4e7a},
                                {-17000, 0x245c8a},    {-13000, 0x2d6f9c}, {-9000, 0x3b88b0},
                                {-5500, 0x54a6c3},     {-2700, 0x7fc8d2}};

/* Depths are coloured in steps of this many. */
enum { STEP = 32, STEP_COUNT = SEA_LEVEL / STEP };

typedef struct picture {
    sampler sampler;
    buffer rivers; /* a byte for each pixel */
    buffer row;    /* a uint32_t for each pixel, which is then packed into three bytes */
    uint32_t water_colours[STEP_COUNT];
} picture;

/* Each tint shades part of the way towards the next, so that bands show but do not glare. */
static void grade_colours(uint32_t colours[STEP_COUNT])
{
    for (int step = 0, index = 0; step < STEP_COUNT; step++) {
        int height = (step + 1) * STEP - SEA_LEVEL - 1;
        index += index + 1 < TINT_COUNT && height >= tints[index + 1].from;
        tint own = tints[index],
             next = index + 1 < TINT_COUNT ? tints[index + 1] : (tint){1, 0xc4ebe2};
        float part = (float)(height - own.from) / (float)(next.from - own.from);
        colours[step] = blend(own.colour, next.colour, part * 0.6F);
    }
}

/* Higher land is a little paler, so that height shows within a biome. Every coast has some sand. */
static uint32_t land_colour(const sampler *sampler, sample at, int x, int y)
{
    uint32_t colour = biome_colour_at(sampler->map, sampler->scale, x, y);
    colour = blend(colour, 0xe6e0d0, limited(at.height / 110000, 0, 1));
    colour = blend(colour, biomes[GW_BEACH].colour, limited(1.2F - 2.2F * at.land, 0, 1));
    return at.light > 0 ? blend(colour, SUNLIGHT_COLOUR, at.light * 0.36F)
                        : blend(colour, SHADOW_COLOUR, -at.light * 0.6F);
}

/* Where a cell has several pixels, the coast is antialiased and has a thin line. */
static uint32_t colour_at(const picture *picture, sample at, float river, int x, int y)
{
    int scale = picture->sampler.scale;
    float inland = at.land * (float)scale * (scale > 1 ? 0.6F : 1); /* about, in pixels */
    if (inland >= 1 && at.land > 0.99F)
        return blend(land_colour(&picture->sampler, at, x, y), RIVER_COLOUR, river);
    uint32_t water =
        picture->water_colours[((int)limited(at.height, INT16_MIN, -1) + SEA_LEVEL) / STEP];
    if (inland <= -1)
        return water;
    uint32_t colour =
        blend(water, land_colour(&picture->sampler, at, x, y), limited(inland + 0.5F, 0, 1));
    float line = limited(1 - fabsf(inland), 0, 1) * (scale > 3 ? 0.75F : 0.45F);
    return blend(blend(colour, COAST_COLOUR, line),
                 blend(water, RIVER_COLOUR, limited(at.land, 0, 1)), river);
}

static const uint8_t *shaded_row(void *subject, int y)
{
    picture *picture = subject;
    int width = picture->sampler.map->width * picture->sampler.scale;
    const sample *samples = sample_row(&picture->sampler, y);
    const uint8_t *rivers = (const uint8_t *)picture->rivers.data + (size_t)y * (size_t)width;
    uint32_t *colours = (uint32_t *)picture->row.data;
    for (int x = 0; x < width; x++)
        colours[x] = colour_at(picture, samples[x], (float)rivers[x] / 255, x, y);
    draw_starts(picture->sampler.map, picture->sampler.scale, y, colours);
    for (int x = 0; x < width; x++)
        put_rgb((uint8_t *)colours + 3 * x, colours[x]);
    return (const uint8_t *)colours;
}

bool write_terrain_png(buffer *out, const island_map *map)
{
    int scale = scale_for(&(scene){map->height, map->width}, map->scale);
    picture picture = {.rivers.scope = out->scope, .row.scope = out->scope};
    raster raster = {map->height * scale, map->width * scale, RGB_PIXELS, &picture, shaded_row};
    grade_colours(picture.water_colours);
    bool written = sampler_open(&picture.sampler, out->scope, map, scale) &&
                   buffer_reserve(&picture.row, sizeof(uint32_t) * (size_t)raster.width) &&
                   cover_rivers(&picture.rivers, map, scale) && write_raster(out, &raster);
    buffer_free(&picture.sampler.memory);
    buffer_free(&picture.rivers);
    buffer_free(&picture.row);
    return written;
}
