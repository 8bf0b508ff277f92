#include "coverage/planner.h"

static void prepare_types(planner *planner)
{
    const gw_coverage_options *options = planner->options;
    planner->millionths_per_unit = gwi_unit_of_cost(options);
    for (int i = 0; i < options->type_count; i++) {
        planner->ranges[i] = gwi_range_of(options, &options->types[i]);
        planner->free_ranges[i] = gwi_free_range(options, &options->types[i]);
        planner->costs[i] = millionths_of(&options->types[i]) / planner->millionths_per_unit;
    }
}

bool gwi_prepare_planner(planner *planner)
{
    prepare_types(planner);
    return gwi_lay_out(&planner->layout) && gwi_begin_probing(&planner->reach, &planner->layout) &&
           gwi_find_places(planner);
}

static void solve(planner *planner, gw_coverage *coverage)
{
    static bool (*const goals[])(struct planner *, choice *) = {[GW_ALL_FLOOR] = gwi_cover_all,
                                                                [GW_SHARE] = gwi_cover_share,
                                                                [GW_BUDGET] = gwi_spend_budget};
    choice choice = {0};
    if (!gwi_prepare_planner(planner))
        return;
    gwi_set_choice(planner, &choice, planner->starting.items, planner->starting.count);
    if (goals[planner->options->goal](planner, &choice))
        gwi_make_result(planner, &choice, coverage);
    else if (planner->run->status == GW_SHARE_UNMET)
        coverage->covered = choice.estimate;
}

gw_status gw_cover_plan(const gw_plan *plan, const gw_coverage_options *options, int64_t effort,
                        const gw_hooks *hooks, gw_coverage *coverage)
{
    *coverage = (gw_coverage){0};
    bool has_end =
        effort == GW_UNTIL_TOLD ? hooks && hooks->poll : effort >= 1 && effort <= GW_MAX_EFFORT;
    if (!has_end || gw_coverage_conflict(plan, options))
        return GW_INVALID;
    gw_plan_size size = gw_coverage_size(plan, options);
    if (size.samples > GW_MAX_SAMPLES)
        return GW_TOO_LARGE;
    gwi_run run;
    gwi_begin(&run, hooks);
    gwi_limit_work(&run, effort);
    planner planner = {&run, options, {&run, plan, options, size.step}};
    solve(&planner, coverage);
    gwi_end_probing(&planner.reach);
    return gwi_end(&run);
}
