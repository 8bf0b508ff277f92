#include "bench/peers/plans.h"

#include "bench/peers/explicit.h"
#include "coverage/planner.h"
#include "support/require.h"

enum { GREEDY_ENTRIES = 100000000, HIGHS_ENTRIES = 1000000, PILOT = 300 };

typedef struct model_rows {
    sets sets;
    int64_t samples, entries;
} model_rows;

/* Every sample is worth 1: the plans of the benchmark have no zones. */
static model_rows rows_of(planner *planner, sample_list samples, size_t stride)
{
    model_rows rows = {0};
    REQUIRE(gwi_begin_sets(planner, &rows.sets));
    for (size_t i = 0; i < samples.count; i += stride, rows.samples++) {
        sample next = samples.items[i];
        row row = gwi_row_at(planner, planner->reach.probes[0], next.at, next.need);
        if (row.reachable)
            REQUIRE(gwi_sets_add_row(&rows.sets, row.members.items, (int)row.members.count,
                                     row.need, 1));
        rows.entries += (int64_t)row.members.count;
        gwi_free(row.members.items);
    }
    return rows;
}

static model_rows rows_within(planner *planner, sample_list samples, int64_t entries)
{
    size_t stride = samples.count / PILOT + 1;
    model_rows pilot = rows_of(planner, samples, stride);
    gwi_sets_end(&pilot.sets);
    return rows_of(planner, samples, (size_t)(pilot.entries * (int64_t)stride / entries) + 1);
}

static int64_t amount_of(const gw_coverage_options *options, const model_rows *rows)
{
    return round_up(options->goal == GW_SHARE ? options->share * (double)rows->samples
                                              : options->budget);
}

plan_race race_on_plan(const gw_plan *plan, const gw_coverage_options *options, int highs_seconds)
{
    static const sets_goal goals[] = {
        [GW_ALL_FLOOR] = CHEAPEST_COVER, [GW_SHARE] = CHEAPEST_SHARE, [GW_BUDGET] = MOST_WORTH};
    gwi_run run;
    gwi_begin(&run, NULL);
    planner planner = {&run, options, {&run, plan, options, gw_coverage_size(plan, options).step}};
    REQUIRE(gwi_prepare_planner(&planner));
    sample_list samples = options->goal == GW_ALL_FLOOR
                              ? gwi_fine_samples(&planner.layout)
                              : gwi_weighted_samples(&planner.layout, 30000);
    model_rows rows = rows_within(&planner, samples, GREEDY_ENTRIES);
    sets_answer greedy =
        greedy_on_sets(&rows.sets, goals[options->goal], amount_of(options, &rows));
    plan_race race = {(double)greedy.cost,
                      gwi_covered_by(&planner, &(int_list){greedy.chosen, (size_t)greedy.count})};
    free(greedy.chosen);
    gwi_sets_end(&rows.sets);
    rows = rows_within(&planner, samples, HIGHS_ENTRIES);
    highs_result highs =
        highs_on_sets(&rows.sets, goals[options->goal], amount_of(options, &rows), highs_seconds);
    double unit = options->goal == GW_BUDGET ? (double)rows.samples : 1;
    race.has_highs = highs.installed;
    race.highs_value = highs.value / unit;
    race.highs_bound = highs.bound / unit;
    gwi_end_probing(&planner.reach);
    REQUIRE(gwi_end(&run) == GW_OK);
    return race;
}
