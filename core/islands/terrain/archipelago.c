/* Free placement: shares out the land by a power law, and draws the islands largest first. */
#include "islands/terrain/terrain.h"

#include <assert.h>

enum {
    USUAL_LAND_PERCENT = 30,
    GROUPED_LAND_PERCENT = 26,
    SITES_TRIED = 6,
    ATTEMPTS = 4,
    FEW_ISLANDS = 2000,
    SKERRY_CELLS = 5
};

typedef struct archipelago {
    chart *chart;
    const gw_islands_options *options;
    layout layout;
    int64_t fullness; /* from 0 on a map of the usual land to ONE on a crowded one */
    int64_t margin;   /* that an island would like, as a part of its radius */
    int64_t inset;    /* the usual width of the open sea along the rim, in cells */
    int64_t rivals;   /* about how many islands are of the largest's order of size */
    int64_t smallest; /* the size that the power law starts from */
    int64_t weight_left;
    int starts_left;
    int64_t home_land; /* what is left for the homes, which are drawn first */
} archipelago;

void gwi_reset_chart(chart *chart, int64_t land, const gw_terrain_options *terrain)
{
    gwi_grid_clear(chart->land);
    chart->land_left = land;
    chart->lakes_left = terrain->exact_lakes ? terrain->lakes : -1;
    chart->lakes = 0;
    *chart->homes = (homes){chart->homes->starts};
}

/*
 * Korcak's law: area falls with rank to the power of 3/2. Here it falls faster past the first few
 * dozen, so that many islands still leave a main one, and it tapers off, to end in skerries.
 */
static int64_t weight_of(const archipelago *group, int64_t rank)
{
    int64_t islands = group->layout.islands, place = rank + group->rivals;
    int64_t knee = 20 + square_root(islands);
    int64_t power = place * square_root(place << 12);
    assert(power > 0);
    int64_t weight = (INT64_C(1) << 39) / power;
    weight += rank == 0 ? weight * group->fullness / ONE : 0;
    weight = weight * knee / (knee + rank);
    return weight * (islands - rank) / islands * (islands + 2 - rank) / (islands + 2) + 1;
}

/* Homes get at least three fifths of the spare land, and nearly twice that of any other island. */
static int64_t land_for_homes(const archipelago *group)
{
    int64_t islands = group->layout.islands, land = group->chart->land_left;
    int starts = group->starts_left;
    if (!starts || islands <= starts)
        return land;
    if (group->options->equal_sizes)
        return land / islands * starts + MIN(land % islands, starts);
    int64_t weight = MAX(weight_of(group, starts) * 9 / 5, group->weight_left * 3 / 2 / starts);
    int64_t spare = MAX(land - islands * group->smallest, 0);
    return starts * (group->smallest + spare * weight / (starts * weight + group->weight_left));
}

static void set_home_quota(const archipelago *group, island *island)
{
    int64_t left = group->layout.islands - group->layout.placed;
    island->starts = (int)((group->starts_left + left - 1) / left);
    island->least = island->quota = group->home_land * island->starts / group->starts_left;
}

/* An island that finds no room may stop at half its share, which then goes to the later ones. */
static void set_quota(const archipelago *group, island *island)
{
    int64_t left = group->layout.islands - group->layout.placed, land = group->chart->land_left;
    int64_t spare = MAX(land - left * group->smallest, 0);
    if (group->options->equal_sizes || left == 1) {
        island->least = island->quota = (land + left - 1) / left;
        return;
    }
    int64_t share = spare * weight_of(group, group->layout.placed) / group->weight_left;
    int64_t percent = random_between(&group->chart->random, -20, 20);
    island->quota = group->smallest + share + MIN(share, spare - share) * percent / 100;
    island->least = MAX(group->smallest, island->quota / 2);
}

/* How far land should stay from a side of the map, `along` cells from its start. */
static int inset_at(const archipelago *group, int side, int along)
{
    const chart *chart = group->chart;
    int64_t wave = MIN(chart->height, chart->width) / 3 + 1;
    phase at = {along * (int64_t)ONE / wave, side * 16 * ONE};
    int64_t swing = gwi_fractal((uint32_t)group->options->seed, at, 4, ONE / 2);
    return (int)(group->inset * MAX(ONE + 3 * swing / 2, 0) / ONE);
}

/*
 * The rim repels land like a wavy coast, though it bars none. On a full map with no border it stops
 * doing so, since land that runs off the map looks better than land that follows its edge.
 */
static bool clear_sea(const archipelago *group)
{
    chart *chart = group->chart;
    int height = chart->height, width = chart->width;
    int64_t beyond =
        chart->border ? 0 : MAX(group->fullness - ONE / 4, 0) * MIN(height, width) / ONE;
    struct {
        int top, bottom;
    } *insets = gwi_alloc(chart->run, (size_t)width + 1, sizeof *insets);
    for (int column = 1; insets && column <= width; column++) {
        insets[column].top = inset_at(group, 0, column);
        insets[column].bottom = inset_at(group, 1, column);
    }
    for (int row = 1; insets && row <= height && gwi_tick(chart->run, (size_t)width); row++) {
        uint16_t *clearance = chart->clearance + row * chart->stride;
        int left = inset_at(group, 2, row), right = inset_at(group, 3, row);
        for (int column = 1; column <= width; column++) {
            int down = MIN(row - insets[column].top, height - row - insets[column].bottom);
            int inside = MIN(down, MIN(column - left, width - column - right));
            clearance[column] =
                (uint16_t)MIN(chart->too_close + MAX(SIDE_STEP * (inside + beyond), 1), FAR);
        }
    }
    gwi_free(insets);
    return chart->run->status == GW_OK;
}

/* The margin must bar land, but must not count as a coast while distances spread. */
static void set_margin(const chart *chart, box area, uint16_t value)
{
    uint16_t *clearance = chart->clearance;
    for (int row = area.top - 1; row <= area.bottom + 1; row++) {
        uint16_t *line = clearance + row * chart->stride;
        for (int column = area.left - 1;
             (row == 0 || row > chart->height) && column <= area.right + 1; column++)
            line[column] = value;
        line[0] = line[chart->width + 1] = value;
    }
}

/* Later islands are smaller, so they need true clearances only about as far out as this one did. */
static void keep_clear_of(const chart *chart, const island *island)
{
    box own = island->box;
    int reach =
        (int)((chart->too_close + island->margin) / SIDE_STEP + radius_of(island->quota) + 2);
    box area = {MAX(own.top - reach, 1), MAX(own.left - reach, 1),
                MIN(own.bottom + reach, chart->height), MIN(own.right + reach, chart->width)};
    set_margin(chart, area, FAR);
    gwi_spread_distances(chart->run, chart->clearance, chart->stride, area);
    set_margin(chart, area, 0);
}

static bool add_island(archipelago *group)
{
    island island = {0};
    (group->starts_left ? set_home_quota : set_quota)(group, &island);
    if (island.quota < group->options->min_size && island.starts)
        return false;
    int64_t radius =
        MIN(radius_of(island.quota), MIN(group->chart->height, group->chart->width) / 6);
    island.margin = SIDE_STEP * (radius + 2) * group->margin / ONE;
    for (int tries = 0;
         tries < SITES_TRIED && gwi_find_site(&group->layout, &island, tries >= SITES_TRIED / 2);
         tries++) {
        if (gwi_draw_island(group->chart, &island)) {
            keep_clear_of(group->chart, &island);
            group->weight_left -= island.starts ? 0 : weight_of(group, group->layout.placed);
            group->home_land -= island.starts ? island.cells : 0;
            group->starts_left -= island.starts;
            group->layout.placed++;
            return true;
        }
    }
    return false;
}

/*
 * The search is limited by its own counts, so that it ends the same way everywhere. Small maps have
 * many times what they need, and a large map that is too full soon goes to the plots.
 */
static bool has_effort_left(const chart *chart)
{
    int64_t area = (int64_t)chart->height * chart->width;
    return chart->probes < 8 * area + (1 << 22) && chart->grown < area * 3 / 2 + (1 << 20);
}

static bool add_islands(archipelago *group)
{
    chart *chart = group->chart;
    int64_t islands = group->layout.islands;
    group->starts_left = chart->homes->starts;
    for (int64_t rank = group->starts_left; rank < islands; rank++)
        group->weight_left += weight_of(group, rank);
    group->home_land = land_for_homes(group);
    if (!clear_sea(group))
        return false;
    set_margin(chart, (box){1, 1, chart->height, chart->width}, 0);
    while (group->layout.placed < islands && has_effort_left(chart) && add_island(group))
        ;
    assert(group->layout.placed < islands || chart->land_left == 0);
    return group->layout.placed == islands && chart->lakes_left <= 0;
}

/* The usual share of the map, or half of what equal squares would hold if that is less. */
static int64_t usual_land(const chart *chart, int64_t islands, int64_t gap, gw_layout layout)
{
    int64_t area = (int64_t)chart->height * chart->width;
    int64_t side = MAX(square_root(area * 256 / islands) - 16 * gap, 0);
    return MIN((int64_t)chart->land->height * chart->land->width *
                   (layout == GW_SCATTERED ? USUAL_LAND_PERCENT : GROUPED_LAND_PERCENT) / 100,
               islands * side * side / 256 / 2);
}

/* Each cluster has a main island, and a chain several. On a full map one dominates. */
static int64_t rivals_for(const archipelago *group, int attempt)
{
    const layout *layout = &group->layout;
    int64_t rivals = layout->kind == GW_CHAIN ? 4 : layout->anchor_count;
    rivals += random_between(&group->chart->random, 0, 2);
    return 1 + (mix(rivals, 0, group->fullness) >> attempt);
}

/* Each attempt after the first leaves narrower margins, and gives the largest islands more. */
static bool attempt_placement(chart *chart, int64_t islands, int64_t land,
                              const gw_islands_options *options, const gw_terrain_options *terrain,
                              int attempt)
{
    int64_t area = (int64_t)chart->height * chart->width, left = ATTEMPTS - 1 - attempt;
    archipelago group = {chart, options, .fullness = ramp(land * 100 / area, 35, 70)};
    bool alike = options->equal_sizes || (chart->homes->starts && attempt > 1);
    bool crowded = alike && group.fullness > ONE / 2;
    if (!gwi_open_layout(&group.layout, chart, terrain->layout, islands, crowded))
        return false;
    int64_t inset_permille = mix(35, 15, group.fullness);
    group.margin =
        mix(ONE * 42 / 100, crowded ? ONE / 12 : ONE / 4, group.fullness) * left / (ATTEMPTS - 1);
    group.inset = MIN(chart->height, chart->width) * inset_permille * left / (ATTEMPTS - 1) / 1000;
    group.rivals = rivals_for(&group, attempt);
    group.smallest = MAX(options->min_size, MIN(land / islands / 4, SKERRY_CELLS));
    gwi_reset_chart(chart, land, terrain);
    bool placed = add_islands(&group);
    gwi_free(group.layout.centres);
    return placed;
}

/*
 * Random placement jams well before the islands and their gaps cover the map, and slows down long
 * before that. A few islands can afford to try; many go to the plots sooner.
 */
static bool is_worth_trying(const chart *chart, int64_t islands, int64_t land, int64_t gap)
{
    int64_t area = (int64_t)chart->height * chart->width;
    if (land > area || gap > FAR / 2 / DIAGONAL_STEP)
        return false;
    int64_t taken = islands * (gap + 1) * (gap + 1);
    return islands <= FEW_ISLANDS ? 2 * taken <= area
                                  : 12 * taken <= MIN(area, (area - land) * 3 / 2);
}

bool gwi_place_freely(chart *chart, int64_t islands, const gw_islands_options *options,
                      const gw_terrain_options *terrain)
{
    int64_t gap = islands > 1 ? options->gap : 1, least = islands * options->min_size;
    int64_t land = options->exact_land
                       ? options->land
                       : MAX(usual_land(chart, islands, gap, terrain->layout), least);
    if (land < least || !is_worth_trying(chart, islands, land, gap))
        return false;
    chart->too_close = gap * DIAGONAL_STEP;
    chart->clearance = gwi_alloc(chart->run, (size_t)(chart->height + 2) * (size_t)chart->stride,
                                 sizeof(uint16_t));
    bool placed = false;
    for (int attempt = 0;
         attempt < ATTEMPTS && !placed && has_effort_left(chart) && chart->run->status == GW_OK;
         attempt++)
        placed = attempt_placement(chart, islands, land, options, terrain, attempt);
    gwi_free(chart->clearance);
    return placed;
}
