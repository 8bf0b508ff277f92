/* Converts between bit rows and the market's arrays. */
#include "guardians/matching/market.h"

#include "base/bytes.h"

/* A word's 32 cells of one colour are unpacked whole, which may overrun the last row by so much. */
enum { OVERRUN = 32 };

static size_t slot_of(const market *market, int row, int column)
{
    return ((size_t)(row + 1) * market->stride + (size_t)(column + 3 + market->pusher_colour)) / 2;
}

/* Turns 32 fields of two bits into 32 bytes. */
static inline void unpack_pairs(uint8_t *bytes, uint64_t pairs)
{
    for (int group = 0; group < 4; group++, pairs >>= 16) {
        uint64_t spread = pairs & 0xffff;
        spread = (spread | spread << 24) & UINT64_C(0x000000ff000000ff);
        spread = (spread | spread << 12) & UINT64_C(0x000f000f000f000f);
        spread = (spread | spread << 6) & UINT64_C(0x0303030303030303);
        store_bytes(bytes + 8 * group, spread);
    }
}

static void unpack_row(market *market, const tiling *tiling, int row)
{
    int first = (row + market->pusher_colour) & 1;
    size_t slot = slot_of(market, row, first);
    const uint64_t *open = row_words(tiling->open, row);
    const uint64_t *across = row_words(tiling->across, row);
    const uint64_t *down = row_words(tiling->down, row);
    for (ptrdiff_t j = 0; j < tiling->open->stride; j++, slot += 32) {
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
                list[count++] = (uint32_t)slot_of(market, row, j * 64 + lowest_bit(bits));
    return count;
}

static bool allocate(market *market, size_t spare_cells)
{
    gwi_run *run = market->run;
    market->targets = gwi_alloc(run, market->size, sizeof(uint32_t));
    market->facing = gwi_alloc_zeroed(run, market->size, 1);
    market->present = gwi_alloc_zeroed(run, market->size, 1);
    market->unseen = gwi_alloc(run, market->size, 1);
    market->active = gwi_alloc(run, spare_cells, sizeof(uint32_t));
    market->frontier[0] = gwi_alloc(run, market->size, sizeof(uint32_t));
    market->frontier[1] = gwi_alloc(run, market->size, sizeof(uint32_t));
    return run->status == GW_OK;
}

bool gwi_market_open(market *market, gwi_run *run, const tiling *tiling, int pusher_colour)
{
    const gw_grid *open = tiling->open;
    size_t stride = (size_t)(open->width + 1) | 1;
    ptrdiff_t half = (ptrdiff_t)stride / 2;
    *market = (struct market){
        .run = run,
        .pusher_colour = pusher_colour,
        .stride = stride,
        .size = (size_t)(open->height + 2) * stride / 2 + 3 + OVERRUN,
        .step = {[FACING_UP] = -half - 1, [FACING_LEFT] = -1, [FACING_DOWN] = half},
    };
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

/* One bit for each of 32 targets, at the even positions of a word. */
static inline uint64_t pack_live(const uint32_t *targets)
{
    uint8_t live[32];
    for (int k = 0; k < 32; k++)
        live[k] = targets[k] < DEAD;
    uint64_t bits = 0;
    for (int group = 0; group < 4; group++) {
        uint64_t packed = load_bytes(live + 8 * group);
        packed = (packed | packed >> 6) & UINT64_C(0x000f000f000f000f);
        packed = (packed | packed >> 12) & UINT64_C(0x000000ff000000ff);
        bits |= ((packed | packed >> 24) & 0xffff) << 16 * group;
    }
    return bits;
}

void gwi_guard_live_targets(const market *market, const gw_grid *open, gw_grid *guardians)
{
    for (int row = 0; row < open->height; row++) {
        int first = (row + market->pusher_colour + 1) & 1;
        const uint32_t *targets = market->targets + slot_of(market, row, first);
        for (ptrdiff_t j = 0; j < open->stride; j++, targets += 32)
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
        for (int column = (row + market->pusher_colour) & 1; column < open->width; column += 2) {
            size_t pusher = slot_of(market, row, column);
            if (!market->present[pusher])
                continue;
            int facing = market->facing[pusher];
            bool vertical = facing == FACING_UP || facing == FACING_DOWN;
            set_bit(vertical ? tiling->down : tiling->across, row - (facing == FACING_UP),
                    column - (facing == FACING_LEFT));
        }
    }
}
