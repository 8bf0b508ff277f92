/* Heights as 16-bit samples, with sea level at 32768: in a grey PNG, or bare. */
#include "write/terrain.h"

/* `high` says which of each two bytes is the more significant. */
static void put_samples(const island_map *map, int row, uint8_t *bytes, int high)
{
    const int16_t *heights = map->heights + (size_t)row * (size_t)map->width;
    for (int column = 0; column < map->width; column++, bytes += 2) {
        int grey = heights[column] + SEA_LEVEL;
        bytes[high] = (uint8_t)(grey >> 8);
        bytes[!high] = (uint8_t)grey;
    }
}

typedef struct heightmap {
    const island_map *map;
    buffer pixels; /* one row */
} heightmap;

static const uint8_t *grey_row(void *subject, int y)
{
    const heightmap *heightmap = subject;
    put_samples(heightmap->map, y, (uint8_t *)heightmap->pixels.data, 0);
    return (const uint8_t *)heightmap->pixels.data;
}

bool write_heightmap(buffer *out, const island_map *map)
{
    heightmap heightmap = {map, {.scope = out->scope}};
    bool written = buffer_reserve(&heightmap.pixels, 2 * (size_t)map->width) &&
                   write_raster(out, &(raster){map->height, map->width, DEEP_GREY_PIXELS,
                                               &heightmap, grey_row});
    buffer_free(&heightmap.pixels);
    return written;
}

bool write_raw_heights(buffer *out, const island_map *map)
{
    size_t line = 2 * (size_t)map->width;
    if (!buffer_reserve(out, out->length + line * (size_t)map->height))
        return false;
    for (int row = 0; row < map->height && scope_tick(out->scope, line); row++) {
        put_samples(map, row, (uint8_t *)out->data + out->length, 1);
        out->length += line;
    }
    return scope_check(out->scope);
}
