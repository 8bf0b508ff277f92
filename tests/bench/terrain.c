/* Terrain against the natural style, a world against terrain, and the largest maps' costs. */
#include "bench/peers/peers.h"
#include "support/calls.h"
#include "support/require.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIDE = 1000, LARGEST_SIDE = 4096, SEEDS = 10 };

typedef struct order {
    const char *name;
    int64_t islands;
    gw_islands_options options;
    gw_terrain_options terrain;
    int starts;
} order;

static timing time_natural(const void *subject)
{
    const order *order = subject;
    gw_map map;
    double start = clock_now();
    REQUIRE(gw_draw_islands(SIDE, SIDE, order->islands, &order->options, NULL, &map) == GW_OK);
    timing result = {clock_now() - start, 0};
    gw_map_free(&map);
    return result;
}

static timing time_terrain(const void *subject)
{
    const order *order = subject;
    gw_terrain_options options = order->terrain;
    gw_terrain terrain;
    options.heights = true;
    double start = clock_now();
    REQUIRE(gw_draw_terrain(SIDE, SIDE, order->islands, &order->options, &options, NULL,
                            &terrain) == GW_OK);
    timing result = {clock_now() - start, 0};
    gw_terrain_free(&terrain);
    return result;
}

/* Some seeds take more attempts than others at fair starts, so a row is the total of several. */
static double time_worlds(const order *order, const gw_world_options *options)
{
    double start = clock_now();
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        gw_world world;
        REQUIRE(gw_draw_world(SIDE, SIDE, order->islands, &(gw_islands_options){.seed = seed},
                              &(gw_terrain_options){.heights = true}, options, NULL,
                              &world) == GW_OK);
        gw_world_free(&world);
    }
    return clock_now() - start;
}

static void compare_worlds(void)
{
    static const order orders[] = {{"`k=40&starts=4`", 40, .starts = 4},
                                   {"`k=8&starts=8`", 8, .starts = 8},
                                   {"`k=3&starts=8`", 3, .starts = 8},
                                   {"`k=1&starts=4`", 1, .starts = 4},
                                   {"`k=1&starts=8`", 1, .starts = 8}};
    printf("\n| 1000 x 1000, mean of %d seeds | `terrain` with heights, ms | with biomes, rivers "
           "and starts, ms | ratio |\n|---|--:|--:|--:|\n",
           SEEDS);
    for (const order *order = orders; order < orders + COUNT_OF(orders); order++) {
        double terrain = time_worlds(order, NULL);
        double world = time_worlds(order, &(gw_world_options){order->starts, true, true});
        printf("| %s | %.0f | %.0f | %.2f |\n", order->name, terrain * 1000 / (double)SEEDS,
               world * 1000 / (double)SEEDS, world / terrain);
    }
}

static void compare_styles(void)
{
    static const order orders[] = {
        {"`k=1`", 1},
        {"`k=40`", 40},
        {"`k=40&land=0.7`", 40, {.exact_land = true, .land = 700000}},
        {"`k=40&roughness=1`", 40,
         .terrain = {.exact_roughness = true, .roughness = GW_MAX_ROUGHNESS}},
        {"`k=1000`", 1000},
        {"`k=1000&layout=chain`", 1000, .terrain = {GW_CHAIN}},
        {"`k=20000`", 20000},
        {"`k=100000`", 100000},
        {"`k=250000`", 250000},
    };
    puts("\n| 1000 x 1000 | `natural`, ms | `terrain` with heights, ms | ratio "
         "|\n|---|--:|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        double natural = best_of(time_natural, &orders[i], 60).seconds;
        double terrain = best_of(time_terrain, &orders[i], 60).seconds;
        printf("| %s | %.0f | %.0f | %.1f |\n", orders[i].name, natural * 1000, terrain * 1000,
               terrain / natural);
    }
}

/* A whole request, once, in a process of its own, whose resident peak includes the reply. */
static void measure_largest(const char *wishes)
{
    char query[200];
    snprintf(query, sizeof query, "h=%d&w=%d&style=terrain&%s", LARGEST_SIDE, LARGEST_SIDE, wishes);
    struct rusage usage;
    int status;
    double start = clock_now();
    pid_t child = fork();
    if (!child)
        _exit(run_call(ISLANDS, query, NULL)->error.code != NO_ERROR);
    REQUIRE(wait4(child, &status, 0, &usage) == child && !status);
    printf("| `%s` | %.1f | %.1f |\n", wishes, clock_now() - start,
           (double)usage.ru_maxrss * 1024 / (double)(LARGEST_SIDE * LARGEST_SIDE));
}

int main(void)
{
    calls_prepare();
    compare_styles();
    compare_worlds();
    puts("\n| `terrain`, 4096 x 4096 | seconds | bytes a cell |\n|---|--:|--:|");
    measure_largest("k=40&format=heightmap");
    measure_largest("k=16000&format=png");
    measure_largest("k=40&land=0.7&include=heights");
    measure_largest("k=3&starts=8&include=biomes,rivers");
    measure_largest("k=2000000&format=heightmap");
    return 0;
}
