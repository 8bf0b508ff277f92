/* Converts between bit rows and the market's arrays. */
#include "guardians/matching/market.h"

#include <string.h>

static inline void unpack_pairs(uint8_t bytes[SLOTS_PER_WORD], uint64_t pairs)
{
    for (int group = 0; group < 4; group++, pairs >>= 16)
        store_bytes(bytes + 8 * group, spread_pairs(pairs));
}

static void unpack_row(market *market, const tiling *tiling, int row)
{
    int first = (row + market->halves.leading) & 1;
    size_t slot = slot_of(&market->halves, row, first);
    const uint64_t *open = row_words(tiling->open, row);
    const uint64_t *across = row_words(tiling->across, row);
    const uint64_t *down = row_words(tiling->down, row);
    for (ptrdiff_t j = 0; j < tiling->open->stride; j++, slot += SLOTS_PER_WORD) {
        uint64_t low = ((left_of(across + j) | down[j]) & open[j]) >> first & EVEN_BITS;
        uint64_t high = ((across[j] | down[j]) & open[j]) >> first & EVEN_BITS;
        unpack_pairs(market->facing + slot, low | high << 1);
        unpack_pairs(market->present + slot, open[j] >> first & EVEN_BITS);
    }
}

static size_t list_spare(const market *market, const gw_grid *spare, int colour, uint32_t *list)
{
    size_t count = 0;
    for (int row = 0; row < spare->height; row++)
        for (int j = 0; j < spare->stride; j++)
            for (uint64_t bits = row_words(spare, row)[j] & colour_mask(row, colour); bits;
                 bits &= bits - 1)
                list[count++] = (uint32_t)slot_of(&market->halves, row, j * 64 + lowest_bit(bits));
    return count;
}

/* One block, which malloc keeps for the next call more readily than several. */
static bool allocate(market *market, size_t spare_cells)
{
    size_t size = market->halves.size;
    market->targets = gwi_alloc(market->run, 4 * size + spare_cells, sizeof(uint32_t));
    if (!market->targets)
        return false;
    market->frontier[0] = market->targets + size;
    market->frontier[1] = market->frontier[0] + size;
    market->active = market->frontier[1] + size;
    market->facing = memset(market->active + spare_cells, 0, 2 * size);
    market->present = market->facing + size;
    market->unseen = market->present + size;
    return true;
}

bool gwi_market_open(market *market, gwi_run *run, const tiling *tiling, int pusher_colour)
{
    const gw_grid *open = tiling->open;
    *market = (struct market){run, halves_of(open, pusher_colour)};
    if (!allocate(market, (size_t)gw_grid_count(tiling->spare)))
        return false;
    for (int row = 0; row < open->height && gwi_tick(run, (size_t)open->stride * 4); row++)
        unpack_row(market, tiling, row);
    market->active_count = list_spare(market, tiling->spare, pusher_colour, market->active);
    market->spare = market->active + market->active_count;
    market->spare_count = list_spare(market, tiling->spare, !pusher_colour, market->spare);
    for (size_t i = 0; i < market->spare_count; i++)
        market->targets[market->spare[i]] = 0;
    return run->status == GW_OK;
}

static inline uint64_t pack_live(const uint32_t *targets)
{
    uint8_t live[SLOTS_PER_WORD];
    for (int k = 0; k < SLOTS_PER_WORD; k++)
        live[k] = targets[k] < DEAD;
    return gather_flags(live);
}

void gwi_guard_live_targets(const market *market, const gw_grid *open, gw_grid *guardians)
{
    for (int row = 0; row < open->height; row++) {
        int first = (row + market->halves.leading + 1) & 1;
        const uint32_t *targets = market->targets + slot_of(&market->halves, row, first);
        for (ptrdiff_t j = 0; j < open->stride; j++, targets += SLOTS_PER_WORD)
            row_words(guardians, row)[j] |= pack_live(targets) << first & row_words(open, row)[j];
    }
}

void gwi_write_dominoes(const market *market, const tiling *tiling)
{
    const gw_grid *open = tiling->open;
    for (ptrdiff_t i = 0; i < word_count(open); i++) {
        tiling->across->words[i] &= ~open->words[i];
        tiling->down->words[i] &= ~open->words[i];
    }
    for (int row = 0; row < open->height && gwi_tick(market->run, (size_t)open->width); row++) {
        for (int column = (row + market->halves.leading) & 1; column < open->width; column += 2) {
            size_t pusher = slot_of(&market->halves, row, column);
            if (!market->present[pusher])
                continue;
            int facing = market->facing[pusher];
            bool vertical = facing == FACING_UP || facing == FACING_DOWN;
            set_bit(vertical ? tiling->down : tiling->across, row - (facing == FACING_UP),
                    column - (facing == FACING_LEFT));
        }
    }
}
