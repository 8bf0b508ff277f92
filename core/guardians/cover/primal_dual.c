/*
 * The primal-dual hybrid gradient method (Chambolle and Pock, 2011) needs only two sums over each
 * window. A visit is one run of its reflected Halpern iteration (Lu and Yang, 2024), from the last
 * prices and shares. Each step is scaled by the length of its row or column.
 */
#include "guardians/cover/dual_tile.h"

/* Most rows have no price and hold with slack. Those are looked at only every so many rounds. */
enum { IDLE_ROUNDS = 8 };

static void move_rows(const dual_tile *local, const columns *columns, int round, bool last)
{
    float unit = (float)(local->dual->kind.sign * local->dual->unit);
    float slack = (float)local->dual->unit / 20;
    for (row *row = local->rows; has_row(local, row); row++) {
        if (round < row->next_round)
            continue;
        window window = window_of(local->reach, row->cell);
        float sum = (float)(int32_t)local->kernels->sum(columns->reflected, window);
        float pull = unit * (1 - sum * (1 / (float)SHARE_UNIT));
        float moved = row->value + row->step * pull;
        if (pull < -slack && moved <= 0 && row->value <= slack / 50) {
            row->value = row->anchor = 0;
            row->next_round = round + IDLE_ROUNDS;
            continue;
        }
        moved = MAX(moved, 0.0F);
        moved = MIN(moved, (float)row->ceiling);
        row->value =
            last ? moved : row->anchor + columns->blend * (2 * moved - row->value - row->anchor);
        local->kernels->spread(columns->load, window, (uint32_t)(int32_t)row->value);
        local->tile->run->work += window.count / 2;
    }
}

static columns load_columns(const dual_tile *local, const uint16_t *shares)
{
    const dual *dual = local->dual;
    float *step = take_plane(local), *cost = take_plane(local);
    columns columns = {.step = step,
                       .cost = cost,
                       .load = (uint32_t *)local->load,
                       .load_unit = 1 / (float)dual->unit};
    columns.share = take_plane(local);
    columns.anchor = take_plane(local);
    columns.reflected = take_plane(local);
    for (cursor at = {0}; next_in_set(&local->tile->frame, local->tile->sites, &at);) {
        float even = 1 / (float)MAX(local->degree[at.cell], 1);
        step[at.cell] = (float)dual->kind.sign * even;
        cost[at.cell] = (float)local->room[at.cell] * columns.load_unit;
        columns.share[at.cell] = columns.anchor[at.cell] =
            dual->has_shares ? (float)shares[at.cell] / (float)WHOLE_SHARE : even;
    }
    local->tile->run->work += 32 * local->block_count;
    return columns;
}

/* Only the shares of the core are kept: the sites around it have rows in other tiles. */
static void store_shares(const dual_tile *local, const columns *columns, uint16_t *shares)
{
    tile *tile = local->tile;
    const mask *core = gwi_tile_core(tile, tile->sites);
    int64_t total = 0;
    for (cursor at = {0}; next_in_set(&tile->frame, core, &at);) {
        float share = MAX(columns->share[at.cell], 0.0F);
        shares[at.cell] = (uint16_t)(MIN(share, 1.0F) * (float)WHOLE_SHARE);
        total += shares[at.cell];
    }
    local->dual->shares += total;
    gwi_tile_store(tile, local->dual->share, shares, sizeof(uint16_t[BLOCK_CELLS]));
}

void gwi_run_primal_dual(const dual_tile *local)
{
    tile *tile = local->tile;
    uint16_t *shares = gwi_tile_load(tile, local->dual->share, sizeof(uint16_t[BLOCK_CELLS]));
    columns columns = load_columns(local, shares);
    for (row *row = local->rows; has_row(local, row); row++)
        row->value = row->anchor = (float)MIN(row->price, row->ceiling);
    bool last = false;
    for (int round = 1; !last; round++) {
        last = round == local->dual->rounds || !tile_goes_on(tile);
        columns.blend = (float)round / (float)(round + 1);
        local->kernels->move_shares(&columns, local->blocks, local->block_count);
        move_rows(local, &columns, round, last);
        tile->run->work += 2 * local->block_count;
    }
    for (row *row = local->rows; has_row(local, row); row++)
        row->price = MIN((int32_t)row->value, row->ceiling);
    store_shares(local, &columns, shares);
}
