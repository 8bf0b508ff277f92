/* Reads the biomes between the cells, so that their edges wind and do not show the grid. */
#include "write/terrain.h"

/* Value noise from -0.5 to 0.5 in each of two directions, whose waves are `wave` samples long. */
static void warp_at(int x, int y, int wave, float warp[2])
{
    float u = (float)(x % wave) / (float)wave, v = (float)(y % wave) / (float)wave;
    warp[0] = warp[1] = -0.5F;
    for (int i = 0; i < 4; i++) {
        uint32_t bits = scatter(x / wave + i % 2, y / wave + i / 2);
        float weight = (i % 2 ? u : 1 - u) * (i / 2 ? v : 1 - v) / 255;
        warp[0] += weight * (float)(bits >> 24);
        warp[1] += weight * (float)(bits >> 16 & 255);
    }
}

static gw_biome biome_in(const island_map *map, int row, int column)
{
    return map->world->biomes[(size_t)within(row, map->height) * (size_t)map->width +
                              (size_t)within(column, map->width)];
}

/* The four cells around a point vote, each by its nearness. Water's vote is for the beach. */
biome_mix biomes_at(const island_map *map, int scale, int x, int y)
{
    if (scale == 1)
        return (biome_mix){biome_in(map, y, x), biome_in(map, y, x), 0};
    float warp[2], votes[BIOME_COUNT] = {0};
    warp_at(x, y, scale * 3 / 4 + 1, warp);
    float across = ((float)x + 0.5F) / (float)scale + 0.5F + 0.7F * warp[0];
    float down = ((float)y + 0.5F) / (float)scale + 0.5F + 0.7F * warp[1];
    float u = across - (float)(int)across, v = down - (float)(int)down;
    gw_biome corners[4];
    for (int i = 0; i < 4; i++) {
        gw_biome biome = biome_in(map, (int)down - 1 + i / 2, (int)across - 1 + i % 2);
        corners[i] = biome ? biome : GW_BEACH;
        votes[corners[i]] += (i % 2 ? u : 1 - u) * (i / 2 ? v : 1 - v) * (biome ? 1 : 0.7F);
    }
    biome_mix mix = {corners[0], GW_WATER};
    for (int i = 1; i < 4; i++)
        mix.first = votes[corners[i]] > votes[mix.first] ? corners[i] : mix.first;
    for (int i = 0; i < 4; i++)
        if (corners[i] != mix.first && votes[corners[i]] > votes[mix.second])
            mix.second = corners[i];
    float lead = (votes[mix.first] - votes[mix.second]) * (float)scale; /* about, in samples */
    mix.part = mix.second ? limited(0.5F - lead / 5, 0, 0.5F) : 0;
    return mix;
}

/* From -1 to 1: the light on round crowns of trees, one in each square of `side` pixels. */
static float canopy_at(int x, int y, int side)
{
    float nearest = 4, light = 0;
    for (int i = 0; i < 4; i++) {
        int column = (x + side / 2) / side + i % 2, row = (y + side / 2) / side + i / 2;
        uint32_t bits = scatter(column, row);
        float u = (float)x / (float)side - (float)(column - 1) - (float)(bits >> 24) / 255;
        float v = (float)y / (float)side - (float)(row - 1) - (float)(bits >> 16 & 255) / 255;
        if (u * u + v * v < nearest)
            nearest = u * u + v * v, light = 0.4F - 1.2F * (u + v) - 2 * nearest;
    }
    return limited(light, -1, 1);
}

static uint32_t colour_of(gw_biome biome, int scale, int x, int y)
{
    if (!biomes[biome].is_wooded)
        return biomes[biome].colour;
    float light =
        scale < 3 ? (float)(scatter(x, y) >> 24) / 255 - 0.5F : canopy_at(x, y, 3 + scale / 3);
    return light > 0 ? blend(biomes[biome].colour, 0xd8f0a0, 0.2F * light)
                     : blend(biomes[biome].colour, SHADOW_COLOUR, -0.26F * light);
}

uint32_t biome_colour_at(const island_map *map, int scale, int x, int y)
{
    biome_mix mix = biomes_at(map, scale, x, y);
    uint32_t colour = colour_of(mix.first, scale, x, y);
    return mix.part > 0 ? blend(colour, colour_of(mix.second, scale, x, y), mix.part) : colour;
}
