/* Devices on the plans that are named to it, beside a plain greedy and HiGHS, and how cost grows.
 */
#include "coverage/coverage.h"
#include "bench/peers/peers.h"
#include "bench/peers/plans.h"
#include "cli/cli.h"
#include "support/calls.h"
#include "support/require.h"
#include "support/threads.h"

#include <stdlib.h>

#define CAMERAS "fov=90&mount=wall&"

enum { HIGHS_SECONDS = 10 };

/* A plan takes the requests whose name is in its own. The first is for this tree's own plan. */
static const struct {
    const char *plan, *query;
} requests[] = {
    {"floor.geojson", CAMERAS "range=12"},
    {"office.geojson", CAMERAS "range=10"},
    {"office.geojson", "range=8&need=2"},
    {"clinic.geojson", CAMERAS "range=10"},
    {"clinic.geojson", "range=8"},
    {"clinic.geojson", CAMERAS "range=10&budget=30"},
    {"clinic.geojson", CAMERAS "range=10&share=0.95"},
    {"clinic.geojson", "model=signal"},
    {"clinic.geojson", "model=signal&need=2"},
    {"clinic.geojson", "model=walk&range=15"},
    {"airport.geojson", CAMERAS "range=20&time_limit=10"},
    {"zion.tif", "range=5000&height=20&target_height=2&budget=30&time_limit=10"},
};

typedef struct watcher {
    double began, limit, first_answer;
    size_t held, peak;
} watcher;

static gw_order poll_watcher(void *context, const gw_progress *progress)
{
    watcher *watcher = context;
    double seconds = seconds_now() - watcher->began;
    if (progress->searching && watcher->first_answer == 0)
        watcher->first_answer = seconds;
    return seconds < watcher->limit ? GW_GO_ON : GW_WRAP_UP;
}

static bool reserve(void *context, size_t bytes)
{
    watcher *watcher = context;
    watcher->held += bytes;
    watcher->peak = watcher->held > watcher->peak ? watcher->held : watcher->peak;
    return true;
}

static void release(void *context, size_t bytes)
{
    ((watcher *)context)->held -= bytes;
}

static void time_growth(const char *name, const gw_plan *plan, gw_coverage_options options,
                        int threads)
{
    watcher watcher = {seconds_now(), 10};
    gw_coverage coverage;
    options.threads = threads;
    options.parallel = run_on_new_threads;
    REQUIRE(gw_cover_plan(plan, &options, GW_UNTIL_TOLD,
                          &(gw_hooks){&watcher, poll_watcher, reserve, release},
                          &coverage) == GW_OK);
    printf("| %s | %d | %.0f | %g | %g | %.4f | %.2f | %.2f | %zu |\n", name, threads,
           coverage.area, coverage.cost, coverage.bound, coverage.covered, watcher.first_answer,
           seconds_now() - watcher.began, watcher.peak >> 20);
    gw_coverage_free(&coverage);
}

/* The copies own their memory until the program ends. */
static gw_path shifted(gw_path path, gw_point by)
{
    gw_point *points = malloc((path.count + 1) * sizeof *points);
    REQUIRE(points);
    for (size_t i = 0; i < path.count; i++)
        points[i] = (gw_point){path.points[i].x + by.x, path.points[i].y + by.y};
    return (gw_path){points, path.count};
}

/* Ten copies, two by five, each 300 by 70 m, at the step of one. */
static void show_growth(const gw_plan *plan, gw_coverage_options options)
{
    size_t count = 10 * plan->feature_count;
    gw_feature *features = calloc(count + 1, sizeof *features);
    REQUIRE(features);
    for (size_t i = 0; i < count; i++) {
        size_t copy = i / plan->feature_count, row = copy / 2;
        gw_point by = {300.0 * (double)(copy % 2), 70.0 * (double)row};
        gw_feature *feature = &features[i];
        *feature = plan->features[i % plan->feature_count];
        gw_path *rings = calloc(feature->polygon.count + 1, sizeof *rings);
        REQUIRE(rings);
        for (size_t r = 0; r < feature->polygon.count; r++)
            rings[r] = shifted(feature->polygon.rings[r], by);
        feature->polygon.rings = rings;
        feature->line = shifted(feature->line, by);
    }
    options.step = gw_coverage_size(plan, &options).step;
    puts(
        "\n| cameras, 10 s | threads | area | devices | bound | covered | first answer, s | s | MB "
        "|\n|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (int threads = 1; threads <= 2; threads++) {
        time_growth("the airport", plan, options, threads);
        time_growth("ten airports", &(gw_plan){features, count}, options, threads);
    }
    free(features);
}

static void print_figure(const plan_race *race, double figure)
{
    if (isnan(figure))
        printf(" %s |", race->has_highs ? "none" : "not installed");
    else
        printf(" %.4g |", figure);
}

/* The time is that of the whole call: reading, geometry, search and measuring. */
static call *race(const char *path, const char *query)
{
    call *call = new_call(&coverage_operation, query, span_of(NULL));
    load_file(&call->request.body, path, SIZE_MAX);
    double began = seconds_now();
    if (finished(call)->error.code)
        give_up(path, (int)call->error.line, call->error.detail);
    const covering *covering = call->state;
    const gw_coverage *found = &covering->coverage;
    printf("| %s | `%s` | %g | %.4f | %.4g | %.2f |", basename(path), query, found->cost,
           found->covered, found->bound, seconds_now() - began);
    plan_race race =
        race_on_plan(&covering->installation.geometry, &covering->options, HIGHS_SECONDS);
    printf(" %g | %.4f |", race.greedy_cost, race.greedy_covered);
    print_figure(&race, race.highs_value);
    print_figure(&race, race.highs_bound);
    puts("");
    fflush(stdout);
    return call;
}

int main(int count, char **paths)
{
    call *airport = NULL;
    calls_prepare();
    puts(
        "\n| plan | request | devices | covered | bound | s | greedy | covered | HiGHS | its bound "
        "|\n|---|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    free_call(race("docs/floor.geojson", requests[0].query));
    for (size_t r = 1; r < COUNT_OF(requests); r++)
        for (int i = 1; i < count; i++) {
            if (!strstr(basename(paths[i]), requests[r].plan))
                continue;
            call *call = race(paths[i], requests[r].query);
            if (!airport && strstr(requests[r].plan, "airport"))
                airport = call;
            else
                free_call(call);
        }
    if (airport) {
        const covering *covering = airport->state;
        show_growth(&covering->installation.geometry, covering->options);
        free_call(airport);
    }
    return 0;
}
