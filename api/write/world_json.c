/* A world's starts, biomes and rivers as members of a JSON reply. */
#include "write/map.h"

const biome biomes[BIOME_COUNT] = {
    [GW_WATER] = {"water", 0x4a9dbf, '.'},
    [GW_BEACH] = {"beach", 0xeadca9, 'b'},
    [GW_DESERT] = {"desert", 0xe3c285, 'd'},
    [GW_SAVANNA] = {"savanna", 0xc4b862, 'v'},
    [GW_STEPPE] = {"steppe", 0xb9bd7a, 's'},
    [GW_TUNDRA] = {"tundra", 0xa9b199, 'u'},
    [GW_GRASSLAND] = {"grassland", 0x8fba62, 'g'},
    [GW_MARSH] = {"marsh", 0x75966c, 'm'},
    [GW_FOREST] = {"forest", 0x529047, 'f', true},
    [GW_RAINFOREST] = {"rainforest", 0x2c7d3f, 'j', true},
    [GW_TAIGA] = {"taiga", 0x40735a, 't', true},
    [GW_ROCK] = {"rock", 0x9a8d7c, 'r'},
    [GW_SNOW] = {"snow", 0xf1f4f5, 'w'},
};

static void write_position(buffer *out, bool is_first, int row, int column)
{
    buffer_number(out, is_first ? "[[" : ",[", row);
    buffer_number(out, ",", column);
    buffer_puts(out, "]");
}

static void write_starts(buffer *out, const gw_world *world)
{
    write_key(out, "starts");
    for (int i = 0; i < world->start_count; i++)
        write_position(out, !i, world->starts[i].row, world->starts[i].column);
    buffer_puts(out, "]");
    write_key(out, "shares");
    for (int i = 0; i < world->start_count; i++)
        buffer_number(out, i ? "," : "[", world->starts[i].share);
    buffer_puts(out, "]");
}

static void paint_biomes(const void *subject, int row, int chunk, char glyphs[CHUNK])
{
    const island_map *map = subject;
    const uint8_t *cells = map->world->biomes + (size_t)row * (size_t)map->width;
    for (int i = 0; i < CHUNK && chunk * CHUNK + i < map->width; i++)
        glyphs[i] = biomes[cells[chunk * CHUNK + i]].letter;
}

static void write_biomes(buffer *out, const island_map *map)
{
    write_key(out, "biomes");
    write_json_rows(out, scene_like(map->land, map, paint_biomes));
    write_key(out, "legend");
    buffer_puts(out, "{");
    for (int i = 0; i < BIOME_COUNT; i++)
        write_word(out, (char[]){biomes[i].letter, 0}, biomes[i].name);
    end_object(out);
}

static bool write_path(buffer *out, const gw_world *world, const gw_river *river)
{
    const gw_river_point *points = world->river_points + river->first;
    for (int64_t i = 0; i < river->count && scope_tick(out->scope, 32); i++)
        write_position(out, !i, points[i].row, points[i].column);
    return buffer_puts(out, "]");
}

bool write_flows(buffer *out, const gw_world *world, const gw_river *river)
{
    for (int64_t i = 0; i < river->count && scope_tick(out->scope, 16); i++)
        buffer_number(out, i ? "," : "[", world->river_points[river->first + i].flow);
    return buffer_puts(out, "]");
}

static void write_rivers(buffer *out, const char *key, const gw_world *world,
                         bool (*write)(buffer *, const gw_world *, const gw_river *))
{
    write_key(out, key);
    buffer_puts(out, "[");
    for (int64_t i = 0; i < world->river_count && buffer_puts(out, i ? "," : ""); i++)
        write(out, world, &world->rivers[i]);
    buffer_puts(out, "]");
}

void write_world_members(buffer *out, const island_map *map)
{
    if (map->world->start_count)
        write_starts(out, map->world);
    if (map->included & INCLUDE_BIOMES)
        write_biomes(out, map);
    if (map->included & INCLUDE_RIVERS) {
        write_rivers(out, "rivers", map->world, write_path);
        write_rivers(out, "flows", map->world, write_flows);
    }
}
