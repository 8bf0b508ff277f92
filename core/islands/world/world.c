/* Draws terrain until it has fair starts, and adds what was asked for. */
#include "islands/world/world.h"

#include <string.h>

/* An attempt costs more with each cell and with each start, so these bound the time of a refusal.
 */
enum { FEWEST_ATTEMPTS = 8, CELLS_OF_ALL_ATTEMPTS = 1 << 24, STARTS_OF_ALL_ATTEMPTS = 256 };

static bool open_ground(gwi_run *run, const gw_terrain *terrain, uint64_t seed, ground *ground)
{
    const gw_grid *land = terrain->map.land;
    ptrdiff_t stride = land->width + 2;
    *ground = (struct ground){
        run,
        land,
        gw_grid_count(land),
        stride,
        (land->height + 2) * stride,
        .steps = {-stride, stride, -1, 1, -stride - 1, stride + 1, -stride + 1, stride - 1},
        .seed = seed,
        .unpadded = terrain->heights};
    ground->heights = gwi_alloc_zeroed(run, (size_t)ground->size, sizeof *ground->heights);
    for (int row = 0; ground->heights && row < land->height; row++)
        memcpy(ground->heights + cell_on(ground, (spot){row, 0}),
               terrain->heights + (ptrdiff_t)row * land->width,
               (size_t)land->width * sizeof *ground->heights);
    return ground->heights != NULL;
}

static void drop_rivers(gw_world *world)
{
    gwi_free(world->rivers);
    gwi_free(world->river_points);
    world->rivers = NULL;
    world->river_points = NULL;
    world->river_count = 0;
}

/* Biomes follow the rivers, and with starts the rivers shape the heights: both need them traced. */
static bool attempt_world(gwi_run *run, const world_order *order, gw_world *world)
{
    homes homes = {order->world.starts};
    ground ground = {0};
    bool drawn = gwi_draw_terrain(run, order->islands, &order->options, &order->terrain, &homes,
                                  &world->terrain);
    if (!drawn || !derives_from_heights(&order->world))
        return drawn;
    drawn = open_ground(run, &world->terrain, order->options.seed, &ground) &&
            (!homes.starts || gwi_place_starts(&ground, &homes, world)) &&
            gwi_trace_rivers(&ground, world) &&
            (!order->world.biomes || gwi_assign_biomes(&ground, order->world.climate, world));
    gwi_free(ground.heights);
    if (!order->world.rivers)
        drop_rivers(world);
    return drawn;
}

static bool may_have_starts(const world_order *order)
{
    return order->islands > 0 &&
           (!order->options.equal_sizes || suits_equal_sizes(order->islands, order->world.starts));
}

bool gwi_draw_world(gwi_run *run, world_order order, gw_world *world)
{
    const gw_grid *land = world->terrain.map.land;
    int64_t attempts = clamp(CELLS_OF_ALL_ATTEMPTS / ((int64_t)land->height * land->width),
                             FEWEST_ATTEMPTS, STARTS_OF_ALL_ATTEMPTS / MAX(order.world.starts, 1));
    order.terrain.heights |= derives_from_heights(&order.world);
    if (order.world.starts && !may_have_starts(&order))
        attempts = 0;
    for (uint64_t seeds = order.options.seed; attempts-- && run->status == GW_OK;) {
        if (attempt_world(run, &order, world))
            return true;
        gwi_free(world->terrain.heights);
        world->terrain.heights = NULL;
        order.options.seed = random_next(&seeds);
    }
    world->starts_unmet = run->status == GW_OK;
    return gwi_fail(run, GW_WISH_UNMET);
}
