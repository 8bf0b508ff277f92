/*
 * FIFO push-relabel with double pushes (Goldberg and Kennedy, 1995). An active pusher takes its
 * lowest target, raises it to one above its second lowest, and evicts the previous owner. Pushes
 * in one round seldom depend on each other, so without branches the processor overlaps them.
 *
 * At the end every pusher with no target has only dead neighbours, and every dead target is taken.
 * So the live targets, with all the pushers that none of them attacks, are a largest placement.
 */
#include "guardians/matching/market.h"

#include "base/numbers.h"

/* Pushes every active pusher once. Those evicted become the next round. */
static void push_round(market *market)
{
    uint32_t *restrict targets = market->targets;
    uint32_t *restrict active = market->active;
    uint8_t *restrict facing = market->facing;
    const ptrdiff_t *restrict step = market->halves.step;
    size_t count = market->active_count;
    size_t evicted = 0, prefetched = worth_prefetching(market, count);
    for (size_t i = 0; i < count; i++) {
        if (i < prefetched) {
            ptrdiff_t soon = active[i + LOOK_AHEAD];
            __builtin_prefetch(targets + soon + step[FACING_UP], 1);
            __builtin_prefetch(targets + soon, 1);
            __builtin_prefetch(targets + soon + step[FACING_DOWN], 1);
            __builtin_prefetch(facing + soon, 1);
        }
        ptrdiff_t pusher = active[i];
        uint32_t offer[4];
        for (uint32_t way = 0; way < 4; way++)
            offer[way] = (targets[pusher + step[way]] & ~(uint32_t)FACING_MASK) | way;
        uint32_t low_a = MIN(offer[0], offer[1]), high_a = MAX(offer[0], offer[1]);
        uint32_t low_b = MIN(offer[2], offer[3]), high_b = MAX(offer[2], offer[3]);
        uint32_t best = MIN(low_a, low_b);
        uint32_t second = MIN(MAX(low_a, low_b), MIN(high_a, high_b));
        if (best >= DEAD) {
            market->present[pusher] = 0;
            continue;
        }
        uint32_t way = best & FACING_MASK;
        ptrdiff_t target = pusher + step[way];
        active[evicted] = (uint32_t)(target - step[targets[target] & FACING_MASK]);
        evicted += best >= LABEL_UNIT;
        targets[target] = MIN((second | FACING_MASK) + 1, DEAD) | way;
        facing[pusher] = (uint8_t)way;
    }
    market->active_count = evicted;
}

static bool drain(market *market)
{
    do {
        /* Labels go stale, so relabel whenever the pushes have cost about as much as that does. */
        size_t allowance = (gwi_relabel(market) + market->halves.size / 32) / 3;
        for (size_t pushes = 0; market->active_count && pushes <= allowance;) {
            if (!gwi_tick(market->run, market->active_count))
                return false;
            pushes += market->active_count;
            push_round(market);
        }
    } while (market->active_count);
    return true;
}

bool gwi_complete_tiling(const task *task, const tiling *tiling, int pushers, bool write_back)
{
    market market;
    if (!gwi_market_open(&market, task->run, tiling, pushers) || !drain(&market))
        return false;
    gwi_guard_live_targets(&market, tiling->open, task->guardians);
    gwi_guard_unattacked(task, tiling->open, pushers);
    if (write_back)
        gwi_write_dominoes(&market, tiling);
    return task->run->status == GW_OK;
}
