/*
 * Better prices for the rows of one tile, with the other rows' load held still. They are found in
 * floats, and then mended in integers until they keep the conditions in dual.h.
 */
#include "guardians/cover/dual_tile.h"

enum { RATIO_ONE = 1 << 20 };

/* What a wall adds to the level of a target. */
enum { BESIDE_WALL = 3, IN_CORNER = 5 };

static bool is_wall(const gw_grid *cells, spot at, int down, int across)
{
    return !bit_at(cells, at.row + down, at.column + across);
}

/* How many times a coordinate can be halved. */
static int halvings(int coordinate)
{
    return lowest_bit((uint64_t)(coordinate | 1 << (LEVELS - IN_CORNER)));
}

/*
 * On open ground the rows are a square lattice. Targets beside walls are seen from fewer sites, and
 * so decide most of the bound: their lattices are finer.
 */
int gwi_level_of(const dual *dual, const frame *frame, int cell)
{
    const gw_grid *cells = dual->cover->cells;
    spot at = spot_of(frame, cell);
    gw_walls walls = dual->kind.reach->rule.walls;
    int level = halvings(at.row | at.column);
    if (dual->kind.sign < 0 || walls == GW_IGNORE)
        return level;
    int down = is_wall(cells, at, 1, 0) ? 1 : -is_wall(cells, at, -1, 0);
    int across = is_wall(cells, at, 0, 1) ? 1 : -is_wall(cells, at, 0, -1);
    if (!down == !across)
        return level + (down ? IN_CORNER : 0);
    /* Along a straight wall, the lattice is a line. */
    if (is_wall(cells, at, down + across, down + across) &&
        is_wall(cells, at, down - across, across - down))
        level = halvings(down ? at.column : at.row);
    return level + (walls == GW_SIGHT ? BESIDE_WALL : 0);
}

static void spread(const dual_tile *local, int32_t *plane, const row *row, int32_t amount)
{
    if (amount)
        local->kernels->spread((uint32_t *)plane, window_of(local->reach, row->cell),
                               (uint32_t)amount);
}

static int32_t least(const dual_tile *local, const int32_t *plane, const row *row)
{
    return local->kernels->least(plane, window_of(local->reach, row->cell));
}

static void add_row(dual_tile *local, int cell)
{
    tile *tile = local->tile;
    const dual *dual = local->dual;
    row *row = local->rows + local->row_count++;
    *row = (struct row){cell, local->price[cell], dual->unit};
    spread(local, local->load, row, row->price);
    spread(local, local->degree, row, 1);
    if (has_budget(tile->cover))
        row->ceiling = scaled_amount(dual, target_demand(tile->cover, &tile->frame, cell));
    row->step = 1 / (float)count_in_window(window_of(local->reach, cell), tile->sites);
}

/* Loads the rows of some cells of the core: those of the dual's level, and any with a price. */
static dual_tile load_rows(tile *tile, dual *dual, reach *reach, const mask *core)
{
    dual_tile local = {tile, dual, tile->cover->kernels, reach};
    local.price = gwi_tile_load(tile, dual->price, sizeof(int32_t[BLOCK_CELLS]));
    local.other_load = gwi_tile_load(tile, dual->load, sizeof(int32_t[BLOCK_CELLS]));
    local.blocks = gwi_tile_take(tile, frame_blocks(&tile->frame), sizeof(int));
    local.room = take_plane(&local);
    local.degree = take_plane(&local);
    local.load = take_plane(&local);
    local.spare = take_plane(&local);
    local.rows = gwi_tile_take(tile, (size_t)gwi_set_size(&tile->frame, core), sizeof(row));
    for (cursor at = {0};
         next_in_set(&tile->frame, core, &at) && gwi_tick(tile->run, dual->level ? 2 : 1);)
        if (!dual->level || local.price[at.cell] ||
            gwi_level_of(dual, &tile->frame, at.cell) >= dual->level)
            add_row(&local, at.cell);
    return local;
}

static void load_sites(dual_tile *local)
{
    tile *tile = local->tile;
    const cover *cover = tile->cover;
    const dual *dual = local->dual;
    for (cursor at = {0}; next_in_set(&tile->frame, tile->sites, &at);) {
        int32_t amount = cover->weights
                             ? scaled_amount(dual, site_weight(cover, &tile->frame, at.cell))
                             : dual->unit;
        local->other_load[at.cell] -= local->load[at.cell];
        local->room[at.cell] = amount - local->other_load[at.cell];
        if (!local->block_count || local->blocks[local->block_count - 1] != at.block)
            local->blocks[local->block_count++] = at.block;
    }
    tile->run->work += 16 * local->block_count;
}

static int64_t total_of_prices(const dual_tile *local)
{
    int64_t total = 0;
    for (const row *row = local->rows; has_row(local, row); row++)
        total += MIN(row->price, row->ceiling);
    return total;
}

/* What these cliques and their sites add to the dual's total. */
static int64_t total_of_cliques(const dual_tile *local)
{
    int64_t total = -total_of_prices(local);
    for (cursor at = {0}; next_in_set(&local->tile->frame, local->tile->sites, &at);)
        total += MIN(local->load[at.cell] - local->room[at.cell], 0);
    return total;
}

static void clear_plane(const dual_tile *local, int32_t *plane, int32_t value)
{
    size_t cells = frame_cells(&local->tile->frame);
    for (size_t i = 0; i < cells; i++)
        plane[i] = value;
    local->tile->run->work += (int64_t)cells / 16;
}

static void reload(const dual_tile *local)
{
    clear_plane(local, local->load, 0);
    for (const row *row = local->rows; has_row(local, row); row++)
        spread(local, local->load, row, row->price);
}

typedef int32_t site_figure(const dual_tile *local, int site);

/* Sets `spare` to a figure for each site, and to INT32_MAX for the other cells. */
static void fill_spare(const dual_tile *local, site_figure *of_site)
{
    clear_plane(local, local->spare, INT32_MAX);
    for (cursor at = {0}; next_in_set(&local->tile->frame, local->tile->sites, &at);)
        local->spare[at.cell] = of_site(local, at.cell);
    local->tile->run->work += 16 * local->block_count;
}

static int32_t room_per_row(const dual_tile *local, int site)
{
    return local->room[site] / MAX(local->degree[site], 1);
}

static int32_t weight_per_row(const dual_tile *local, int site)
{
    return (local->room[site] + local->other_load[site]) / MAX(local->degree[site], 1);
}

static int32_t room_per_load(const dual_tile *local, int site)
{
    int64_t load = local->load[site], room = local->room[site];
    return room >= 2 * load ? 2 * RATIO_ONE : (int32_t)(room * RATIO_ONE / load);
}

static int32_t slack(const dual_tile *local, int site)
{
    return local->dual->kind.sign * (local->room[site] - local->load[site]);
}

/* Each site's room is shared evenly among its rows. On open ground that is already the best. */
static void guess_prices(const dual_tile *local, site_figure *per_row)
{
    fill_spare(local, per_row);
    for (row *row = local->rows; has_row(local, row); row++)
        row->price = MIN(least(local, local->spare, row), row->ceiling);
    reload(local);
}

/* Scales each price so that its fullest site is not overloaded, and then adds any slack left. */
static void mend_cover(const dual_tile *local)
{
    fill_spare(local, room_per_load);
    for (row *row = local->rows; has_row(local, row); row++) {
        int64_t scaled = (int64_t)row->price * least(local, local->spare, row) / RATIO_ONE;
        row->price = (int32_t)MIN(scaled, row->ceiling);
    }
    reload(local);
    fill_spare(local, slack);
    for (row *row = local->rows; has_row(local, row); row++) {
        int32_t rise = MIN(least(local, local->spare, row), row->ceiling - row->price);
        assert(rise >= 0);
        row->price += rise;
        spread(local, local->spare, row, -rise);
        spread(local, local->load, row, rise);
    }
}

/* Raises prices until each `due` site's load reaches its weight, then lowers any surplus. */
static void mend_cliques(const dual_tile *local, const mask *due)
{
    fill_spare(local, slack);
    for (cursor at = {0}; next_in_set(&local->tile->frame, local->tile->sites, &at);)
        if (!has_cell(due, at.cell))
            local->spare[at.cell] = MAX(local->spare[at.cell], 0);
    for (size_t i = 0; i < frame_cells(&local->tile->frame); i++)
        local->spare[i] = MIN(local->spare[i], 1 << 30);
    for (int pass = 0; pass < 2; pass++) {
        for (row *row = local->rows; has_row(local, row); row++) {
            int32_t surplus = least(local, local->spare, row);
            int32_t change = pass ? -(int32_t)clamp(surplus, 0, row->price)
                                  : (int32_t)clamp(-(int64_t)surplus, 0, row->ceiling - row->price);
            row->price += change;
            spread(local, local->spare, row, change);
            spread(local, local->load, row, change);
        }
    }
}

/* Keeps the new prices unless they are worse. A board of one tile keeps all, or it would stall. */
static void store(const dual_tile *local, int64_t gain)
{
    tile *tile = local->tile;
    dual *dual = local->dual;
    if (tile->run->status != GW_OK || (gain < 0 && !is_one_tile(&dual->pool)))
        return;
    dual->total += gain;
    for (const row *row = local->rows; row < local->rows + local->row_count; row++)
        local->price[row->cell] = row->price;
    for (cursor at = {0}; next_in_set(&tile->frame, tile->sites, &at);) {
        assert(dual->kind.sign < 0 || local->load[at.cell] <= local->room[at.cell]);
        local->other_load[at.cell] += local->load[at.cell];
    }
    gwi_tile_store(tile, dual->price, local->price, sizeof(int32_t[BLOCK_CELLS]));
    gwi_tile_store(tile, dual->load, local->other_load, sizeof(int32_t[BLOCK_CELLS]));
}

void gwi_price_targets(tile *tile, void *context)
{
    dual *dual = context;
    dual_tile local = load_rows(tile, dual, &tile->of_target, gwi_tile_core(tile, tile->targets));
    load_sites(&local);
    int64_t before = total_of_prices(&local);
    if (!dual->passes)
        guess_prices(&local, room_per_row);
    if (dual->rounds) {
        gwi_run_primal_dual(&local);
        reload(&local);
        mend_cover(&local);
    }
    /* Under a budget the units change between passes, so each pass sums the total afresh. */
    store(&local, total_of_prices(&local) - (has_budget(tile->cover) ? 0 : before));
}

void gwi_price_cliques(tile *tile, void *context)
{
    dual *dual = context;
    const mask *core = gwi_tile_core(tile, tile->sites);
    dual_tile local = load_rows(tile, dual, &tile->of_rival, core);
    /* A site in no clique gets one of its own. */
    for (cursor at = {0}; next_in_set(&tile->frame, core, &at) && gwi_tick(tile->run, 1);)
        if (!local.degree[at.cell] && !local.other_load[at.cell])
            add_row(&local, at.cell);
    load_sites(&local);
    int64_t before = total_of_cliques(&local);
    if (!dual->passes)
        guess_prices(&local, weight_per_row);
    if (dual->rounds) {
        gwi_run_primal_dual(&local);
        reload(&local);
    }
    mend_cliques(&local, dual->passes ? tile->sites : gwi_tile_core(tile, tile->sites));
    store(&local, total_of_cliques(&local) - before);
}
