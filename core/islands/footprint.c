/* The memory of drawing and labelling a map. A test holds these figures to what is allocated. */
#include "islands/world/world.h"

/* Bytes for each cell, and for each island. */
enum { NATURAL_CELL = 11, TERRAIN_CELL = 14, WORLD_CELL = 17, DRAWN_ISLAND = 12 };
enum { LABELLING_CELL = 6, LABELLING_ISLAND = 110 };

/* Heaps, stacks and the headers of blocks. */
enum { SPARE_BYTES = 4096 };

/* With the margins that arrays have. */
static size_t padded_cells(int height, int width)
{
    return ((size_t)MAX(height, 0) + 2) * ((size_t)MAX(width, 0) + 3);
}

/* The more land, the more of it a river must drain, so that rivers take an ever smaller part. */
static size_t river_bytes(size_t cells)
{
    size_t root = (size_t)square_root((int64_t)cells);
    return MIN(cells / 3, 4 * root * (size_t)square_root((int64_t)root)) * 24;
}

/* The arrays of a territory, and of the search on it. */
static size_t search_bytes(size_t cells, int starts)
{
    size_t district_bytes = sizeof(district) + sizeof(site) + 17;
    size_t steps = MIN(cells * SITES_PER_START * (size_t)starts, MOST_STORED_STEPS);
    return starts > 0 ? MIN(cells, UINT16_MAX) * district_bytes + steps * sizeof(uint16_t) : 0;
}

gw_footprint gw_map_footprint(int height, int width, int64_t islands,
                              const gw_islands_options *options,
                              const gw_terrain_options *terrain_options,
                              const gw_world_options *world_options)
{
    gw_style style = options ? options->style : GW_NATURAL;
    gw_world_options world = world_options ? *world_options : (gw_world_options){0};
    size_t cells = padded_cells(height, width);
    size_t grid = cells / 8 + 8 * (size_t)MAX(height, 0) + SPARE_BYTES;
    size_t lists = DRAWN_ISLAND * (size_t)clamp(islands, 0, (int64_t)cells);
    if (style != GW_TERRAIN)
        return (gw_footprint){grid + (style == GW_NATURAL ? NATURAL_CELL * cells + lists : 0),
                              grid};
    bool is_world = derives_from_heights(&world);
    size_t heights = is_world || (terrain_options && terrain_options->heights) ? 2 * cells : 0;
    size_t rivers = is_world ? river_bytes(cells) : 0;
    size_t deriving = WORLD_CELL * cells + HEIGHT_COUNT * sizeof(uint32_t) +
                      MAX(rivers, search_bytes(cells, world.starts));
    return (gw_footprint){grid + lists + (is_world ? deriving : TERRAIN_CELL * cells),
                          grid + heights + (world.rivers ? rivers : 0) +
                              (world.biomes ? cells : 0)};
}

gw_footprint gw_labels_footprint(int height, int width, int64_t islands)
{
    size_t cells = padded_cells(height, width), count = (size_t)clamp(islands, 0, (int64_t)cells);
    size_t lines = 24 * padded_cells(0, width) + SPARE_BYTES;
    return (gw_footprint){LABELLING_CELL * cells + LABELLING_ISLAND * count + lines,
                          sizeof(uint32_t) * cells + sizeof(gw_island) * count + SPARE_BYTES};
}
