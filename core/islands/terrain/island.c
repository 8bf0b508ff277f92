/*
 * An island rises from its centre by always taking the highest ground on its coast. It takes
 * squares of 2 x 2 cells that overlap, so no part of it hangs on a single cell. It grows a little
 * past its quota, and shore.c then takes the excess away.
 */
#include "islands/terrain/terrain.h"

#include <assert.h>
#include <string.h>

/* The least cells of an island that ... */
enum {
    LEAST_SQUARED = 6,      /* grows by squares */
    LEAST_RING = 7,         /* can enclose water */
    LEAST_WITH_RELIEF = 12, /* has a relief */
    LEAST_WITH_LAKE = 160   /* gets lakes that nobody asked for */
};

/* A skerry is too small to show a relief. It grows at random around its centre. */
static int64_t skerry_ground_at(const chart *chart, const island *island, spot at)
{
    uint32_t key =
        (uint32_t)chart->random + (uint32_t)at.column * KEY_ACROSS + (uint32_t)at.row * KEY_DOWN;
    int64_t room = MIN(chart->clearance[cell_at(chart, at)] - chart->too_close, 2 * SIDE_STEP);
    return level_of(key) + room * ONE / SIDE_STEP - squared_distance(at, island->centre) * ONE / 3;
}

/*
 * Within its margin the ground falls ever more steeply, by 16 * ONE in all. The margin swells and
 * narrows along the coast, so that no channel keeps one width.
 */
int64_t gwi_ground_at(const chart *chart, const island *island, spot at)
{
    if (island->quota < LEAST_WITH_RELIEF)
        return skerry_ground_at(chart, island, at);
    int64_t swell, ground = gwi_relief_at(&island->relief, at, &swell);
    int64_t margin = mix(island->margin * 2 / 3, 2 * island->margin, swell) + SIDE_STEP;
    int64_t room = MAX(chart->clearance[cell_at(chart, at)] - chart->too_close, 0);
    if (room >= margin)
        return ground;
    return ground - 4 * ONE * (margin - room) * (margin - room) / (margin * (room + margin / 4));
}

/*
 * Ground above the lowest so far lies beyond a pass. It comes first, from the pass outwards: going
 * by height alone would run a thread up to its summit, which stays if the island is then complete.
 */
static int64_t rank_of(const chart *chart, const island *island, spot at)
{
    int64_t ground = gwi_ground_at(chart, island, at);
    if (ground <= island->sea_level || island->quota < LEAST_WITH_RELIEF)
        return ground;
    int64_t distance = square_root(16 * squared_distance(at, island->pass));
    return INT32_MAX / 2 + ground - distance * ONE / (island->radius + 1);
}

/* Queues the square of `side` cells whose top left cell this is, if all of it may be land. */
static void offer(chart *chart, const island *island, spot at, int side)
{
    ptrdiff_t cell = cell_at(chart, at), far = side - 1;
    const uint16_t *clearance = chart->clearance + cell;
    if (chart->marks[cell] & OFFERED || *clearance <= chart->too_close ||
        MIN(clearance[far], MIN(clearance[far * chart->stride],
                                clearance[far * chart->stride + far])) <= chart->too_close)
        return;
    chart->marks[cell] |= OFFERED;
    gwi_heap_push(chart->run, &chart->coast, rank_of(chart, island, at), cell);
}

static void raise_square(chart *chart, island *island, spot at, int side)
{
    for (int i = 0; i < side * side; i++) {
        uint8_t *mark = chart->marks + cell_at(chart, at) + i / 2 * chart->stride + i % 2;
        island->cells += !(*mark & LAND);
        *mark |= LAND;
    }
    box *box = &island->box;
    *box = (struct box){MIN(box->top, at.row), MIN(box->left, at.column),
                        MAX(box->bottom, at.row + side - 1), MAX(box->right, at.column + side - 1)};
}

static void grow_to(chart *chart, island *island, int64_t cells, int side)
{
    while (island->cells < cells && chart->coast.count && gwi_tick(chart->run, 64)) {
        int64_t rank = top_rank(&chart->coast);
        spot at = spot_of(chart, gwi_heap_pop(&chart->coast));
        if (rank < island->sea_level) {
            island->sea_level = rank;
            island->pass = at;
        }
        raise_square(chart, island, at, side);
        chart->grown++;
        if (cells == 1)
            return;
        offer(chart, island, (spot){at.row - 1, at.column}, side);
        offer(chart, island, (spot){at.row, at.column - 1}, side);
        offer(chart, island, (spot){at.row, at.column + 1}, side);
        offer(chart, island, (spot){at.row + 1, at.column}, side);
    }
}

/* Hollows are filled on the way too, so that the last filling adds little to be trimmed again. */
static bool grow(chart *chart, island *island, int64_t cells)
{
    int side = island->packed || cells < LEAST_SQUARED ? 1 : 2;
    chart->coast.count = 0;
    offer(chart, island, island->centre, side);
    while (island->cells < cells && chart->coast.count) {
        int64_t held_back = (cells - island->cells) / 8;
        grow_to(chart, island, cells - (held_back > cells / 100 + 16 ? held_back : 0), side);
        if (!gwi_tick(chart->run, 1) ||
            (island->cells >= LEAST_RING && !gwi_fill_hollows(chart, island)))
            return false;
    }
    return island->cells >= island->least;
}

/*
 * A wished number is shared out by area, a quarter ahead so that the small islands are left none.
 * The first lake needs 12 cells of land and each further one at least 5. Otherwise an island gets
 * about a lake for each 50 cells of its radius, and up to four.
 */
static int64_t lakes_for(chart *chart, const island *island)
{
    if (chart->lakes_left >= 0)
        return MIN((chart->lakes_left * island->quota * 5 / 4 + chart->land_left - 1) /
                       chart->land_left,
                   MIN(chart->lakes_left, MAX(island->quota - 7, 0) / 5));
    if (island->packed || island->quota < LEAST_WITH_LAKE)
        return 0;
    return (random_between(&chart->random, 0, 45) + MIN(radius_of(island->quota), 200)) / 52;
}

static void note_home(const chart *chart, const island *island)
{
    homes *homes = chart->homes;
    if (!island->starts) {
        homes->largest_other = MAX(homes->largest_other, island->cells);
        return;
    }
    spot at = {island->box.top, island->box.left};
    while (!(chart->marks[cell_at(chart, at)] & LAND))
        at = at.column < island->box.right ? (spot){at.row, at.column + 1}
                                           : (spot){at.row + 1, island->box.left};
    at = (spot){chart->border + at.row - 1, chart->border + at.column - 1};
    homes->list[homes->count++] = (home){at, island->cells, island->starts};
}

/* Copies the land to the map. Its lakes lose their clearance too, so that no island lies in one. */
static void keep_island(chart *chart, box box)
{
    for (int row = box.top; row <= box.bottom; row++) {
        for (spot at = {row, box.left}; at.column <= box.right; at.column++) {
            uint8_t mark = chart->marks[cell_at(chart, at)];
            if (mark & LAND)
                set_bit(chart->land, chart->border + row - 1, chart->border + at.column - 1);
            if (mark & (LAND | LAKE))
                chart->clearance[cell_at(chart, at)] = 0;
        }
        gwi_tick(chart->run, (size_t)(box.right - box.left));
    }
}

static void clear_marks(const chart *chart, box box)
{
    for (int row = box.top - 1; row <= box.bottom + 1; row++)
        memset(chart->marks + cell_at(chart, (spot){row, box.left - 1}), 0,
               (size_t)(box.right - box.left) + 3);
}

/* The sea that is cut into the grown island: up to a tenth of it, by the cube of the roughness. */
static int64_t fjord_cells(const chart *chart, const island *island)
{
    int64_t roughness = chart->roughness;
    return island->quota * (roughness * roughness * roughness / ONE / ONE) / ONE / 10;
}

/* Leaves the island in the marks, and in `lakes` how many of those asked for it has. */
static bool shape_island(chart *chart, island *island, int64_t *lakes)
{
    int64_t lake_permille = random_between(&chart->random, 6, 30);
    int64_t lake_cells = *lakes ? *lakes * SMALLEST_LAKE + island->quota * lake_permille / 1000 : 0;
    if (!grow(chart, island, island->quota + lake_cells + fjord_cells(chart, island)) ||
        !gwi_trim_island(chart, island, island->quota + lake_cells))
        return false;
    *lakes = gwi_cut_lakes(chart, island, *lakes, MIN(lake_cells, island->cells - island->least));
    return gwi_trim_island(chart, island, island->quota);
}

bool gwi_draw_island(chart *chart, island *island)
{
    spot centre = island->centre;
    int64_t lakes = lakes_for(chart, island);
    if (island->quota >= LEAST_WITH_RELIEF)
        island->relief = gwi_relief_new(&chart->random, centre, island->axis, island->stretch,
                                        island->quota, chart->roughness);
    island->box = (box){centre.row, centre.column, centre.row, centre.column};
    island->radius = radius_of(island->quota);
    island->cells = 0;
    island->sea_level = INT32_MAX;
    bool drawn = shape_island(chart, island, &lakes);
    if (drawn) {
        assert(island->cells >= island->least && island->cells <= island->quota);
        keep_island(chart, island->box);
        note_home(chart, island);
        chart->land_left -= island->cells;
        chart->lakes_left -= lakes;
        chart->lakes += lakes;
    }
    clear_marks(chart, island->box);
    return drawn && chart->run->status == GW_OK;
}
