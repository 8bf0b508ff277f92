/* Draws the land freely if it can, and else in the natural style's plots, which pack tighter. */
#include "islands/terrain/terrain.h"

#include "islands/natural/natural.h"

typedef struct packing {
    chart *chart;
    const gw_terrain_options *terrain;
    bool has_room; /* for every wish but the lakes */
} packing;

/* A plot's depths serve as clearances. The fuller it is, the less margin its island has. */
static bool fill_plots(atlas *atlas, void *context)
{
    packing *packing = context;
    chart *chart = packing->chart;
    int64_t land = 0;
    for (uint32_t i = 0; i < atlas->count; i++)
        land += atlas->plots[i].quota;
    gwi_reset_chart(chart, land, packing->terrain);
    packing->has_room = true;
    chart->clearance = atlas->depth;
    chart->too_close = 0;
    for (const plot *plot = atlas->plots; plot < atlas->plots + atlas->count; plot++) {
        int64_t fill = (int64_t)plot->quota * ONE / plot->room;
        int64_t starts = chart->homes->starts, before = (plot - atlas->plots) * starts;
        island island = {.centre = spot_of(chart, plot->peak),
                         .axis = {0, ONE},
                         .stretch = 100,
                         .least = plot->quota,
                         .quota = plot->quota,
                         .margin = mix(atlas->depth[plot->peak], 0, fill),
                         .packed = true,
                         .starts = (int)((before + starts) / atlas->count - before / atlas->count)};
        if (!gwi_draw_island(chart, &island))
            return false;
    }

    return chart->lakes_left <= 0;
}

static int roughness_of(const gw_terrain_options *terrain)
{
    return (int)((int64_t)terrain->roughness * ONE / GW_MAX_ROUGHNESS);
}

static bool draw_land(gwi_run *run, int64_t islands, const gw_islands_options *options,
                      const gw_terrain_options *terrain, homes *homes, gw_terrain *result)
{
    gw_grid *land = result->map.land;
    chart chart = {.run = run,
                   .land = land,
                   .height = land->height - 2 * options->border,
                   .width = land->width - 2 * options->border,
                   .border = options->border,
                   .random = ~options->seed,
                   .roughness = roughness_of(terrain),
                   .homes = homes};
    chart.random = random_next(&chart.random);
    chart.stride = chart.width + 2;
    chart.marks = gwi_alloc_zeroed(run, (size_t)chart.height + 2, (size_t)chart.stride);
    packing packing = {&chart, terrain};
    gw_islands_options in_plots = *options;
    in_plots.equal_sizes |= homes->starts > 0;
    bool drawn = chart.marks &&
                 (gwi_place_freely(&chart, islands, options, terrain) ||
                  (suits_equal_sizes(islands, homes->starts) &&
                   gwi_draw_in_plots(run, islands, &in_plots, &result->map, fill_plots, &packing)));
    result->lakes = drawn ? chart.lakes : 0;
    result->lakes_unmet = run->status == GW_WISH_UNMET && packing.has_room;
    gwi_free(chart.marks);
    gwi_free(chart.coast.entries);
    gwi_free(chart.water.entries);
    return drawn;
}

bool gwi_draw_terrain(gwi_run *run, int64_t islands, const gw_islands_options *options,
                      const gw_terrain_options *terrain, homes *homes, gw_terrain *result)
{
    int64_t cells = (int64_t)result->map.land->height * result->map.land->width;
    result->lakes_unmet =
        terrain->exact_lakes && terrain->lakes > (islands ? cells / SMALLEST_LAKE : 0);
    if (result->lakes_unmet)
        return gwi_fail(run, GW_WISH_UNMET);
    if (islands > 0 && !draw_land(run, islands, options, terrain, homes, result))
        return false;
    if (terrain->heights)
        result->heights =
            gwi_derive_heights(run, result->map.land, options->seed, roughness_of(terrain));
    return run->status == GW_OK;
}
