/* The entry point for maps: checks the request, and chooses the style. */
#include "islands/natural/natural.h"
#include "islands/world/world.h"

static gw_islands_options with_defaults(const gw_islands_options *options)
{
    gw_islands_options chosen = options ? *options : (gw_islands_options){0};
    chosen.gap += chosen.gap == 0;
    chosen.min_size += chosen.min_size == 0;
    return chosen;
}

static bool valid_options(const gw_islands_options *options)
{
    bool wishes = options->exact_land || options->min_size > 1 || options->equal_sizes;
    return (options->style == GW_NATURAL || options->style == GW_TERRAIN ||
            (options->style == GW_LATTICE && !wishes)) &&
           options->gap > 0 && options->border >= 0 && options->land >= 0 &&
           options->min_size > 0 && options->min_size <= GW_MAX_CELLS;
}

/* A square of side gap + 1 holds land of at most one island, so no more than this fit on a line. */
static int64_t fit(int length, const gw_islands_options *options)
{
    int64_t inside = MAX(length - 2 * (int64_t)options->border, 0);
    return (inside + options->gap) / ((int64_t)options->gap + 1);
}

int64_t gw_max_islands(int height, int width, const gw_islands_options *options)
{
    gw_islands_options chosen = with_defaults(options);
    return chosen.gap > 0 && chosen.border >= 0 ? fit(height, &chosen) * fit(width, &chosen) : 0;
}

static void draw_lattice(gwi_run *run, int64_t islands, const gw_islands_options *options,
                         gw_grid *land)
{
    int64_t per_row = fit(land->width, options), step = (int64_t)options->gap + 1;
    for (int64_t row = options->border; islands && gwi_tick(run, (size_t)per_row); row += step)
        for (int64_t i = 0; islands && i < per_row; i++, islands--)
            set_bit(land, (int)row, (int)(options->border + i * step));
}

static bool valid_terrain(const gw_terrain_options *terrain)
{
    return (terrain->layout == GW_SCATTERED || terrain->layout == GW_CLUSTERS ||
            terrain->layout == GW_CHAIN) &&
           terrain->roughness >= 0 && terrain->roughness <= GW_MAX_ROUGHNESS && terrain->lakes >= 0;
}

/* What can be refused before any work. */
static gw_status check_request(int height, int width, int64_t islands,
                               const gw_islands_options *options)
{
    if (!gwi_valid_size(height, width) || islands < 0 || !valid_options(options))
        return GW_INVALID;
    if (islands > gw_max_islands(height, width, options))
        return GW_IMPOSSIBLE;
    return islands == 0 && options->exact_land && options->land > 0 ? GW_WISH_UNMET : GW_OK;
}

static bool valid_world(const gw_world_options *world)
{
    return (world->starts == 0 || (world->starts >= 2 && world->starts <= GW_MAX_STARTS)) &&
           (unsigned)world->climate <= GW_POLAR;
}

/* After a failure the run frees them all. */
static void keep_world(gw_world *world, bool drawn)
{
    world->terrain.map.land = drawn ? gwi_keep(world->terrain.map.land) : NULL;
    world->terrain.heights = drawn ? gwi_keep(world->terrain.heights) : NULL;
    world->rivers = drawn ? gwi_keep(world->rivers) : NULL;
    world->river_points = drawn ? gwi_keep(world->river_points) : NULL;
    world->biomes = drawn ? gwi_keep(world->biomes) : NULL;
    world->river_count = drawn ? world->river_count : 0;
    world->start_count = drawn ? world->start_count : 0;
}

gw_status gw_draw_world(int height, int width, int64_t islands, const gw_islands_options *options,
                        const gw_terrain_options *terrain_options,
                        const gw_world_options *world_options, const gw_hooks *hooks,
                        gw_world *world)
{
    world_order order = {islands, with_defaults(options),
                         terrain_options ? *terrain_options : (gw_terrain_options){0},
                         world_options ? *world_options : (gw_world_options){0}};
    order.options.style = GW_TERRAIN;
    if (!order.terrain.exact_roughness)
        order.terrain.roughness = GW_MAX_ROUGHNESS / 2;
    *world = (gw_world){0};
    gw_status status = valid_terrain(&order.terrain) && valid_world(&order.world)
                           ? check_request(height, width, islands, &order.options)
                           : GW_INVALID;
    if (status != GW_OK)
        return status;

    gwi_run run;
    gwi_begin(&run, hooks);
    world->terrain.map.land = gwi_grid_new(&run, height, width);
    keep_world(world, world->terrain.map.land && gwi_draw_world(&run, order, world));
    return gwi_end(&run);
}

gw_status gw_draw_terrain(int height, int width, int64_t islands, const gw_islands_options *options,
                          const gw_terrain_options *terrain_options, const gw_hooks *hooks,
                          gw_terrain *terrain)
{
    gw_world world;
    gw_status status =
        gw_draw_world(height, width, islands, options, terrain_options, NULL, hooks, &world);
    *terrain = world.terrain;
    return status;
}

gw_status gw_draw_islands(int height, int width, int64_t islands, const gw_islands_options *options,
                          const gw_hooks *hooks, gw_map *map)
{
    gw_islands_options chosen = with_defaults(options);
    if (chosen.style == GW_TERRAIN) {
        gw_terrain terrain;
        gw_status status = gw_draw_terrain(height, width, islands, options, NULL, hooks, &terrain);
        *map = terrain.map;
        return status;
    }
    *map = (gw_map){0};
    gw_status status = check_request(height, width, islands, &chosen);
    if (status != GW_OK)
        return status;

    gwi_run run;
    gwi_begin(&run, hooks);
    map->land = gwi_grid_new(&run, height, width);
    if (map->land && chosen.style == GW_NATURAL && islands > 0)
        gwi_draw_natural(&run, islands, &chosen, map);
    else if (map->land)
        draw_lattice(&run, islands, &chosen, map->land);
    map->land = run.status == GW_OK ? gwi_keep(map->land) : NULL;
    return gwi_end(&run);
}

void gw_map_free(gw_map *map)
{
    gwi_free(map->land);
    *map = (gw_map){0};
}

void gw_terrain_free(gw_terrain *terrain)
{
    gw_map_free(&terrain->map);
    gwi_free(terrain->heights);
    *terrain = (gw_terrain){0};
}

void gw_world_free(gw_world *world)
{
    gw_terrain_free(&world->terrain);
    gwi_free(world->rivers);
    gwi_free(world->river_points);
    gwi_free(world->biomes);
    *world = (gw_world){0};
}
