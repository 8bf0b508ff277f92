/*
 * Counting follows the sweep: after each step, every move that attains its state's least cost adds
 * the count of the state that it came from.
 */
#include "guardians/dp/sweep.h"

/* Invariant: every count is below 10^9 / 64 in its top limb, so a step cannot overflow it. */
typedef struct tally {
    uint32_t *counts; /* `limbs` for each position of the layer */
    size_t limbs;
} tally;

enum { TOP_LIMB_LIMIT = LIMB_BASE / 64 };

static bool needs_another_limb(const tally *tally, size_t count)
{
    for (size_t i = 1; i <= count; i++)
        if (tally->counts[i * tally->limbs - 1] >= TOP_LIMB_LIMIT)
            return true;
    return false;
}

/* The arrivals are idle between steps, so their origins serve as positions in the new layer. */
static void add_move(const sweeper *sweeper, const uint32_t *moves, int64_t move_cost,
                     const tally *from, const tally *to)
{
    const layer *before = &sweeper->before;
    for (size_t i = 0; i < before->count && gwi_tick(sweeper->run, from->limbs); i++) {
        uint32_t state = moves[before->states[i]];
        if (state == STATE_DEAD)
            continue;
        size_t position = sweeper->arrivals[state].origin;
        if (before->costs[i] + move_cost == sweeper->now.costs[position])
            add_limbs(to->counts + position * to->limbs, from->counts + i * from->limbs,
                      from->limbs);
    }
}

static bool count_step(sweeper *sweeper, int cell, tally *current)
{
    sweeper->trail_length = 0;
    if (!gwi_sweep_step(sweeper, cell))
        return false;
    tally next = {.limbs = current->limbs + needs_another_limb(current, sweeper->before.count)};
    next.counts = gwi_alloc_zeroed(sweeper->run, sweeper->now.count * next.limbs, sizeof(uint32_t));
    if (!next.counts)
        return false;
    for (size_t i = 0; i < sweeper->now.count; i++)
        sweeper->arrivals[sweeper->now.states[i]].origin = (uint32_t)i;
    add_move(sweeper, sweeper->skip_moves, 0, current, &next);
    if (sweeper->guard_moves)
        add_move(sweeper, sweeper->guard_moves, sweeper->cost[cell], current, &next);
    gwi_free(current->counts);
    *current = next;
    return sweeper->run->status == GW_OK;
}

bool gwi_strip_tally(sweeper *sweeper, bigint *ways)
{
    tally tally = {gwi_alloc(sweeper->run, 1, sizeof(uint32_t)), 1};
    if (!tally.counts || !gwi_sweep_begin(sweeper))
        return false;
    tally.counts[0] = 1;
    for (int cell = 0; cell < cells_to_sweep(sweeper); cell++)
        if (!count_step(sweeper, cell, &tally))
            return false;

    ways->length = tally.limbs + 1;
    ways->limbs = gwi_alloc_zeroed(sweeper->run, ways->length, sizeof(uint32_t));
    if (!ways->limbs)
        return false;
    int64_t least = sweeper->now.costs[gwi_sweep_best(sweeper)];
    for (size_t i = 0; i < sweeper->now.count; i++)
        if (sweeper->now.costs[i] == least && gwi_sweep_accepts(sweeper, i))
            add_limbs(ways->limbs, tally.counts + i * tally.limbs, tally.limbs);
    gwi_free(tally.counts);
    return true;
}
