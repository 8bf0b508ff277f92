/* Starts, rivers and biomes, measured by code that shares nothing with the core's. */
#include "suites.h"

#include "support/grids.h"
#include "support/maps.h"
#include "support/sabotage.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct order {
    int height, width;
    int64_t islands;
    gw_world_options world;
    gw_islands_options options;
    gw_terrain_options terrain;
} order;

static gw_status draw(const order *order, const gw_hooks *hooks, gw_world *world)
{
    return gw_draw_world(order->height, order->width, order->islands, &order->options,
                         &order->terrain, &order->world, hooks, world);
}

static gw_world drawn(order order)
{
    gw_world world;
    ck_assert_msg(draw(&order, NULL, &world) == GW_OK, "%d starts, %d islands, seed %d",
                  order.world.starts, (int)order.islands, (int)order.options.seed);
    return world;
}

static int height_at(const gw_world *world, int row, int column)
{
    return world->terrain.heights[row * gw_grid_width(world->terrain.map.land) + column];
}

/* ---- Starts ---- */

/* For the caller to free: the steps over land to each cell, and 0 for none, from 1 at the start. */
static int *steps_from(const gw_grid *land, gw_start start)
{
    int width = gw_grid_width(land), cells = gw_grid_height(land) * width, end = 1;
    int *steps = calloc(2 * (size_t)cells, sizeof *steps), *queue = steps + cells;
    queue[0] = start.row * width + start.column;
    steps[queue[0]] = 1;
    for (int i = 0; i < 4 * end; i++) {
        int cell = queue[i / 4], side = i % 4;
        int row = cell / width + (side == 0) - (side == 1);
        int column = cell % width + (side == 2) - (side == 3);
        if (gw_grid_get(land, row, column) && !steps[row * width + column]) {
            steps[row * width + column] = steps[cell] + 1;
            queue[end++] = row * width + column;
        }
    }
    return steps;
}

/* The start that is strictly nearest, -1 for a tie, or -2 if none reaches the cell. */
static int owner_of(int *const *steps, int starts, int cell)
{
    int owner = -2, least = INT32_MAX;
    for (int i = 0; i < starts; i++) {
        if (steps[i][cell] && steps[i][cell] <= least) {
            owner = steps[i][cell] < least ? i : -1;
            least = steps[i][cell];
        }
    }
    return owner;
}

static bool is_well_sited(const order *order, const gw_world *world, int index, const int *steps)
{
    gw_start start = world->starts[index];
    int cells = 0, lower = 0;
    bool well = true;
    for (int cell = 0; cell < order->height * order->width; cell++) {
        cells += steps[cell] > 0;
        lower +=
            steps[cell] && world->terrain.heights[cell] < height_at(world, start.row, start.column);
    }
    for (int i = 0; i < 25; i++)
        well &=
            gw_grid_get(world->terrain.map.land, start.row + i / 5 - 2, start.column + i % 5 - 2);
    for (int i = 0; i < index; i++) {
        int64_t down = world->starts[i].row - start.row,
                right = world->starts[i].column - start.column;
        well &=
            4 * world->start_count * (down * down + right * right) >= order->height * order->width;
    }
    return well && 2 * lower < cells;
}

static void assert_fair(order order)
{
    gw_world world = drawn(order);
    const gw_grid *land = world.terrain.map.land;
    int starts = order.world.starts, cells = order.height * order.width, *steps[GW_MAX_STARTS];
    int64_t shares[GW_MAX_STARTS] = {0}, smallest = cells, largest = 0;
    int *unowned = calloc((size_t)cells + 1, sizeof *unowned);
    regions islands = islands_of(land);
    bool fair = world.start_count == starts && keeps_promises(land, order.islands, &order.options);
    for (int i = 0; i < starts; i++) {
        steps[i] = steps_from(land, world.starts[i]);
        fair &= is_well_sited(&order, &world, i, steps[i]);
    }
    for (int cell = 0; cell < cells; cell++) {
        int owner = owner_of(steps, starts, cell);
        fair &= (world.terrain.heights[cell] > 0) == (islands.labels[cell] > 0);
        if (owner >= 0)
            shares[owner]++;
        if (owner == -2 && islands.labels[cell] && ++unowned[islands.labels[cell]] > largest)
            largest++;
    }
    for (int i = 0; i < starts; i++) {
        fair &= shares[i] == world.starts[i].share;
        smallest = shares[i] < smallest ? shares[i] : smallest;
        largest = shares[i] > largest ? shares[i] : largest;
        free(steps[i]);
    }
    ck_assert_msg(fair && 10 * largest <= 11 * smallest, "%d starts, %d islands: %d to %d", starts,
                  (int)order.islands, (int)smallest, (int)largest);
    free(unowned);
    free(islands.labels);
    gw_world_free(&world);
}

START_TEST(starts_are_fair_on_more_islands_as_many_or_fewer)
{
    const int islands[] = {1, 2, 3, _i - 1, _i, _i + 1, 20};
    for (int i = 0; i < (int)COUNT_OF(islands); i++)
        assert_fair((order){100,
                            100,
                            islands[i],
                            {_i},
                            {.seed = (uint64_t)(10 * _i + i)},
                            {(gw_layout)((_i + i) % 3)}});
}
END_TEST

static const order with_wishes[] = {
    {260, 300, 1, {4}},
    {200, 330, 3, {7}, {.seed = 1}, {.exact_roughness = true, .roughness = GW_MAX_ROUGHNESS}},
    {100, 700, 2, {5}},
    {120, 120, 20, {16}},
    {100, 100, 200, {4}},
    {100, 120, 9, {4}, {.gap = 4, .border = 3, .min_size = 60}, {.exact_lakes = true, .lakes = 6}},
    {100, 100, 7, {4}, {.equal_sizes = true}},
    {100, 100, 2, {4}, {.equal_sizes = true}},
    {80, 80, 9, {4}, {.exact_land = true, .land = 5500}},
    {60, 60, 1, {4}, {.exact_land = true, .land = 3600}},
};

START_TEST(starts_keep_the_other_wishes)
{
    assert_fair(with_wishes[_i]);
}
END_TEST

static const order without_room[] = {{100, 100, 0, {2}},
                                     {12, 12, 4, {4}},
                                     {4, 900, 1, {2}},
                                     {100, 100, 3, {4}, {.equal_sizes = true}},
                                     {100, 100, 1, {2}, {.exact_land = true, .land = 100}}};

START_TEST(unfair_starts_are_refused)
{
    gw_world world;
    ck_assert_int_eq(draw(&without_room[_i], NULL, &world), GW_WISH_UNMET);
    ck_assert(world.starts_unmet && !world.start_count && !world.terrain.map.land);
}
END_TEST

START_TEST(bad_options_are_invalid)
{
    static const gw_world_options bad[] = {
        {1}, {-2}, {GW_MAX_STARTS + 1}, {.climate = (gw_climate)4}};
    gw_world world;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_int_eq(draw(&(order){50, 50, 2, bad[i]}, NULL, &world), GW_INVALID);
}
END_TEST

/* ---- Rivers and biomes ---- */

static const order landscapes[] = {
    {150, 200, 1, {0, true, true}, {.seed = 1}},
    {150, 200, 6, {0, true, true}, {.seed = 2}, {GW_CHAIN, .exact_lakes = true, .lakes = 4}},
    {280, 280, 2, {4, true, true}, {.seed = 3}},
    {100, 100, 3, {0, true, true}, {.seed = 4, .exact_land = true, .land = 7000}},
};

static bool is_beside_water(const gw_world *world, gw_river_point at)
{
    const gw_grid *land = world->terrain.map.land;
    bool beside = false;
    for (int side = 0; side < 4; side++) {
        int row = at.row + (side == 0) - (side == 1),
            column = at.column + (side == 2) - (side == 3);
        beside |= row >= 0 && row < gw_grid_height(land) && column >= 0 &&
                  column < gw_grid_width(land) && !gw_grid_get(land, row, column);
    }
    return beside;
}

/* Whether the land two cells to either side of a step is higher, on the whole. */
static bool is_in_a_valley(const gw_world *world, gw_river_point from, gw_river_point to)
{
    int down = 2 * (to.column - from.column), right = 2 * (from.row - to.row);
    return gw_grid_get(world->terrain.map.land, from.row + down, from.column + right) &&
           gw_grid_get(world->terrain.map.land, from.row - down, from.column - right) &&
           height_at(world, from.row + down, from.column + right) +
                   height_at(world, from.row - down, from.column - right) >
               2 * height_at(world, from.row, from.column);
}

START_TEST(rivers_run_down_valleys_to_water_or_to_an_earlier_river)
{
    order order = landscapes[_i];
    gw_world world = drawn(order);
    gw_grid *wet;
    ck_assert(!gw_grid_new(order.height, order.width, NULL, &wet));
    int steps = 0, in_valleys = 0, tributaries = 0;
    bool sound = true;
    for (const gw_river *river = world.rivers; river < world.rivers + world.river_count; river++) {
        const gw_river_point *at = world.river_points + river->first, *end = at + river->count - 1;
        for (; at < end; at++, steps++) {
            int down = abs(at[1].row - at->row), right = abs(at[1].column - at->column);
            sound &= (down | right) == 1 && at[1].flow > at->flow &&
                     !gw_grid_get(wet, at->row, at->column) &&
                     height_at(&world, at[1].row, at[1].column) <=
                         height_at(&world, at->row, at->column);
            in_valleys += is_in_a_valley(&world, at[0], at[1]);
            gw_grid_set(wet, at->row, at->column, true);
        }
        sound &= height_at(&world, end->row, end->column) > 0 &&
                 gw_grid_get(wet, end->row, end->column) == river->is_tributary &&
                 (river->is_tributary || is_beside_water(&world, *end));
        gw_grid_set(wet, end->row, end->column, true);
        tributaries += river->is_tributary;
    }
    for (int i = 0; i < world.start_count; i++)
        sound &= !gw_grid_get(wet, world.starts[i].row, world.starts[i].column);
    ck_assert(sound);
    ck_assert_msg(steps > 200 && in_valleys > steps * 9 / 10 && tributaries >= 3, "%d, %d, %d",
                  steps, in_valleys, tributaries);
    gw_grid_free(wet);
    gw_world_free(&world);
}
END_TEST

static bool is_wooded(int biome)
{
    return biome == GW_FOREST || biome == GW_RAINFOREST || biome == GW_TAIGA;
}

static bool is_dry(int biome)
{
    return biome == GW_STEPPE || biome == GW_SAVANNA || biome == GW_DESERT;
}

/* Positive east of higher land, and negative west of it. */
static int lee_at(const int16_t *height)
{
    return (height[-6] > *height + 3000) - (height[6] > *height + 3000);
}

START_TEST(a_temperate_world_has_woods_along_rivers_and_dry_land_behind_ridges)
{
    order order = landscapes[_i];
    gw_world world = drawn(order);
    int seen = 0, dry[3] = {0}, wooded = 0, points = 0;
    bool sound = true;
    for (int cell = 6; cell < order.height * order.width - 6; cell++) {
        int biome = world.biomes[cell], height = world.terrain.heights[cell];
        seen |= 1 << biome;
        sound &= (biome == GW_WATER) == (height < 0) && (biome != GW_SNOW || height > 15000) &&
                 (biome != GW_BEACH || height < 1000);
        dry[1 + lee_at(world.terrain.heights + cell)] += is_dry(biome);
    }
    for (int64_t i = 0; i < world.river_count; i++) {
        for (int64_t j = 0; j < world.rivers[i].count; j++, points++) {
            gw_river_point at = world.river_points[world.rivers[i].first + j];
            wooded += is_wooded(world.biomes[at.row * order.width + at.column]);
        }
    }
    for (int i = 0; i < world.start_count; i++)
        sound &= world.biomes[world.starts[i].row * order.width + world.starts[i].column] < GW_ROCK;
    ck_assert(sound && __builtin_popcount((unsigned)seen >> 1) >= 5);
    ck_assert_msg(wooded > points * 7 / 10 && dry[2] > 2 * dry[0], "%d of %d; %d, %d", wooded,
                  points, dry[2], dry[0]);
    gw_world_free(&world);
}
END_TEST

static const struct {
    gw_climate climate;
    gw_biome common, absent;
} climates[] = {{GW_TEMPERATE, GW_GRASSLAND, GW_DESERT},
                {GW_TROPICAL, GW_RAINFOREST, GW_TUNDRA},
                {GW_ARID, GW_DESERT, GW_SNOW},
                {GW_POLAR, GW_TUNDRA, GW_SAVANNA}};

/* Without starts, nothing that is asked for changes the terrain. With them, only they do. */
START_TEST(a_climate_changes_only_the_biomes)
{
    for (int starts = 0; starts <= 3; starts += 3) {
        order order = {100, 120, 4, {starts}, {.seed = 5}, {.heights = true}};
        gw_world plain = drawn(order);
        order.world = (gw_world_options){starts, true, true, climates[_i].climate};
        gw_world world = drawn(order);
        int counts[GW_SNOW + 1] = {0};
        for (int cell = 0; cell < 100 * 120; cell++)
            counts[world.biomes[cell]]++;
        ck_assert(!plain.biomes && !plain.rivers && world.river_count > 0);
        ck_assert_mem_eq(plain.terrain.heights, world.terrain.heights, sizeof(int16_t) * 100 * 120);
        ck_assert_mem_eq(plain.starts, world.starts, sizeof world.starts);
        ck_assert(counts[climates[_i].common] > 3600 / 6 && !counts[climates[_i].absent]);
        gw_world_free(&plain);
        gw_world_free(&world);
    }
}
END_TEST

/* ---- Worlds that must never change ---- */

/* Users have saved these requests. A failure here means a new style, never a new hash. */
static const struct {
    order order;
    uint64_t hash;
} released[] = {
    {{1, 1, 1, {0, true, true}}, 0xae9fc74c84b4bcdd},
    {{20, 20, 0, {0, true, true}}, 0xaa608d616fedf065},
    {{30, 30, 1, {0, true, true}, {.exact_land = true, .land = 900}}, 0x483db62148d582a4},
    {{150, 240, 25, {0, true, true, GW_TROPICAL}, {.seed = 3}, {GW_CLUSTERS}}, 0xb2233e5f6d318d52},
    {{520, 520, 2, {0, true, true, GW_POLAR}, {.seed = 9007199254740991}}, 0x8ebca736d9969b63},
    {{100, 100, 1, {8, true, true, GW_ARID}, {.seed = 1}}, 0x5497ca5daff4944f},
    {{100, 150, 20, {4, true, true}, {.seed = 2}, {GW_CHAIN}}, 0x70bff4cdc4268a00},
    {{300, 300, 2, {5, true, true}, {.seed = 3}}, 0x4c414c4ee1d897b4},
    {{80, 80, 9, {4, true, true}, {.exact_land = true, .land = 5500}}, 0xfba45ca8ca8a8275},
};

static void mix_in(uint64_t *hash, int64_t value)
{
    *hash = (*hash ^ (uint64_t)value) * UINT64_C(0x100000001b3);
}

START_TEST(released_worlds_never_change)
{
    order order = released[_i].order;
    gw_world world = drawn(order);
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (int cell = 0; cell < order.height * order.width; cell++)
        mix_in(&hash, world.terrain.heights[cell] * 256 + world.biomes[cell]);
    for (int i = 0; i < world.start_count; i++)
        mix_in(&hash, world.starts[i].row * order.width + world.starts[i].column);
    for (const gw_river *river = world.rivers; river && river < world.rivers + world.river_count;
         river++) {
        mix_in(&hash, river->count);
        for (int64_t i = river->first; i < river->first + river->count; i++) {
            mix_in(&hash, world.river_points[i].row * order.width + world.river_points[i].column);
            mix_in(&hash, world.river_points[i].flow);
        }
    }
    ck_assert_msg(hash == released[_i].hash, "0x%016" PRIx64, hash);
    gw_world_free(&world);
}
END_TEST

/* ---- Failures and memory ---- */

static gw_status draw_and_free(const void *order, const gw_hooks *hooks)
{
    gw_world world;
    gw_status status = draw(order, hooks, &world);
    gw_world_free(&world);
    return status;
}

START_TEST(any_allocation_may_fail_and_any_poll_may_abort)
{
    order order = {80, 80, 1, {2, true, true}};
    ck_assert_int_gt(fail_every_allocation(draw_and_free, &order), 40);
    ck_assert_int_gt(abort_at_every_poll(draw_and_free, &order), 5);
}
END_TEST

static const order footprints[] = {
    {1, 1, 1},
    {200, 200, 9000},
    {200, 200, 1, .options = {.exact_land = true, .land = 38000}},
    {3, 3000, 5, {0, true, true}},
    {400, 400, 1, {0, true, true}, {.exact_land = true, .land = 150000}},
    {200, 200, 1, {8, true, true}, {.exact_land = true, .land = 36000}},
};

START_TEST(a_footprint_is_no_less_than_what_is_allocated)
{
    order order = footprints[_i];
    order.options.style = GW_TERRAIN;
    order.terrain.heights = true;
    gw_footprint footprint = gw_map_footprint(order.height, order.width, order.islands,
                                              &order.options, &order.terrain, &order.world);
    size_t peak = peak_bytes(draw_and_free, &order);
    ck_assert_uint_le(peak, footprint.peak);
    ck_assert_uint_le(footprint.peak, 3 * peak + (1 << 18));
}
END_TEST

void add_world_tests(TCase *tests)
{
    tcase_add_loop_test(tests, starts_are_fair_on_more_islands_as_many_or_fewer, 2, 9);
    ADD_TABLE(tests, starts_keep_the_other_wishes, with_wishes);
    ADD_TABLE(tests, unfair_starts_are_refused, without_room);
    tcase_add_test(tests, bad_options_are_invalid);
    ADD_TABLE(tests, rivers_run_down_valleys_to_water_or_to_an_earlier_river, landscapes);
    ADD_TABLE(tests, a_temperate_world_has_woods_along_rivers_and_dry_land_behind_ridges,
              landscapes);
    ADD_TABLE(tests, a_climate_changes_only_the_biomes, climates);
    ADD_TABLE(tests, released_worlds_never_change, released);
    tcase_add_test(tests, any_allocation_may_fail_and_any_poll_may_abort);
    ADD_TABLE(tests, a_footprint_is_no_less_than_what_is_allocated, footprints);
}
