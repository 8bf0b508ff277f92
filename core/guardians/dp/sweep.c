#include "guardians/dp/sweep.h"

#include "base/numbers.h"

enum { BATCH = 1024 };

#define VACANT INT64_MAX

static bool reserve_layer(gwi_run *run, layer *layer, size_t count)
{
    layer->costs = with_capacity(run, layer->costs, &layer->capacity, count,
                                 sizeof(int64_t) + sizeof(uint32_t));
    layer->states = layer->costs ? (uint32_t *)(layer->costs + layer->capacity) : NULL;
    return layer->costs != NULL;
}

static bool reserve_arrivals(sweeper *sweeper, size_t count)
{
    bool grows = count > sweeper->arrival_count;
    sweeper->arrivals = with_capacity(sweeper->run, sweeper->arrivals, &sweeper->arrival_count,
                                      count, sizeof(arrival));
    for (size_t i = 0; grows && i < sweeper->arrival_count; i++)
        sweeper->arrivals[i] = (arrival){VACANT, 0};
    return sweeper->arrivals != NULL;
}

static bool reserve_trail(sweeper *sweeper, size_t more)
{
    size_t needed = sweeper->trail_length + more;
    if (needed <= sweeper->trail_capacity)
        return true;
    uint32_t *trail = gwi_resize(sweeper->run, sweeper->trail, needed + needed / 2, sizeof *trail);
    if (!trail)
        return false;
    sweeper->trail = trail;
    sweeper->trail_capacity = needed + needed / 2;
    return true;
}

static void free_automata(sweeper *sweeper)
{
    for (int width = 1; width <= STRIP_MAX_WIDTH; width++) {
        gwi_automaton_free(sweeper->automata[width]);
        sweeper->automata[width] = NULL;
    }
}

void gwi_sweeper_end(sweeper *sweeper)
{
    free_automata(sweeper);
    gwi_free(sweeper->cost);
    gwi_free(sweeper->now.costs);
    gwi_free(sweeper->before.costs);
    gwi_free(sweeper->arrivals);
    gwi_free(sweeper->trail);
}

static automaton *automaton_for(sweeper *sweeper)
{
    automaton **automaton = &sweeper->automata[sweeper->strip.width];
    if (!*automaton)
        *automaton = gwi_automaton_new(sweeper->run, sweeper->strip.width, sweeper->task->clash);
    return *automaton;
}

bool gwi_sweep_begin(sweeper *sweeper)
{
    sweeper->other_bytes = 0;
    for (int width = 1; width <= STRIP_MAX_WIDTH; width++)
        if (sweeper->automata[width] && width != sweeper->strip.width)
            sweeper->other_bytes += sweeper->automata[width]->bytes;
    if (!automaton_for(sweeper) || !reserve_layer(sweeper->run, &sweeper->now, 1))
        return false;
    sweeper->now.states[0] = STATE_EMPTY;
    sweeper->now.costs[0] = 0;
    sweeper->now.count = 1;
    sweeper->trail_length = 0;
    return true;
}

saved_layer *gwi_save_layer(const sweeper *sweeper, int cell)
{
    const layer *now = &sweeper->now;
    int width = sweeper->strip.width;
    const profile *profiles = sweeper->automata[width]->sets[cell % width].profiles;
    saved_layer *saved =
        gwi_alloc(sweeper->run, 1, sizeof *saved + now->count * sizeof *saved->states);
    if (!saved)
        return NULL;
    *saved = (saved_layer){.cell = cell, .count = now->count};
    for (size_t i = 0; i < now->count; i++) {
        saved->states[i].profile = profiles[now->states[i]];
        saved->states[i].cost = now->costs[i];
    }
    return saved;
}

bool gwi_restore_layer(sweeper *sweeper, const saved_layer *saved)
{
    layer *now = &sweeper->now;
    automaton *automaton = automaton_for(sweeper);
    if (!automaton || !reserve_layer(sweeper->run, now, saved->count))
        return false;
    now->count = saved->count;
    for (size_t i = 0; i < saved->count && gwi_tick(sweeper->run, 4); i++) {
        now->states[i] = gwi_automaton_state(automaton, saved->cell % automaton->width,
                                             saved->states[i].profile);
        now->costs[i] = saved->states[i].cost;
    }
    return sweeper->run->status == GW_OK;
}

/* Starts the automata afresh when they are too large, as holes that vary every line make them. */
static bool limit_automata(sweeper *sweeper, int cell)
{
    if (sweeper->other_bytes + sweeper->automata[sweeper->strip.width]->bytes <=
        sweeper->automata_bytes)
        return true;
    saved_layer *saved = gwi_save_layer(sweeper, cell);
    free_automata(sweeper);
    sweeper->other_bytes = 0;
    bool restored = saved && gwi_restore_layer(sweeper, saved);
    gwi_free(saved);
    return restored;
}

/* Offers one move from every state of the previous layer, and lists the states newly reached. */
static void relax(sweeper *sweeper, const uint32_t *restrict moves, int64_t move_cost, bool guard)
{
    const uint32_t *restrict states = sweeper->before.states;
    const int64_t *restrict costs = sweeper->before.costs;
    uint32_t *restrict reached = sweeper->now.states;
    arrival *restrict arrivals = sweeper->arrivals;
    size_t count = sweeper->now.count;
    for (size_t first = 0; first < sweeper->before.count; first += BATCH) {
        /* Dead ends are sifted out first, since a branch on them could not be predicted. */
        uint32_t alive[BATCH];
        size_t alive_count = 0;
        for (size_t i = first, end = MIN(first + BATCH, sweeper->before.count); i < end; i++) {
            alive[alive_count] = (uint32_t)i;
            alive_count += moves[states[i]] != STATE_DEAD;
        }
        for (size_t k = 0; k < alive_count; k++) {
            /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): all counted ones are set */
            uint32_t i = alive[k], state = moves[states[i]];
            arrival *best = &arrivals[state];
            int64_t cost = costs[i] + move_cost;
            uint32_t better = -(uint32_t)(cost < best->cost);
            reached[count] = state;
            count += best->cost == VACANT;
            best->origin ^= (best->origin ^ (2 * i + guard)) & better;
            best->cost = MIN(cost, best->cost);
        }
    }
    sweeper->now.count = count;
}

static void collect(sweeper *sweeper)
{
    const layer now = sweeper->now;
    arrival *restrict arrivals = sweeper->arrivals;
    uint32_t *restrict origins = sweeper->trail + sweeper->trail_length;
    for (size_t i = 0; i < now.count; i++) {
        arrival *best = &arrivals[now.states[i]];
        now.costs[i] = best->cost;
        origins[i] = best->origin;
        best->cost = VACANT;
    }
    sweeper->trail_length += now.count;
}

static bool prepare_step(sweeper *sweeper, int cell)
{
    automaton *automaton = sweeper->automata[sweeper->strip.width];
    const layer *from = &sweeper->before;
    int offset = cell % automaton->width;
    bool present = sweeper->cost[cell] != ABSENT;
    move skip = present ? skip_for_goal(sweeper->task->goal) : MOVE_SKIP;
    sweeper->guard_moves = NULL;
    if (present)
        sweeper->guard_moves =
            gwi_automaton_moves(automaton, offset, MOVE_GUARD, from->states, from->count);
    if (sweeper->run->status != GW_OK)
        return false;
    sweeper->skip_moves = gwi_automaton_moves(automaton, offset, skip, from->states, from->count);
    const state_set *next = &automaton->sets[(offset + 1) % automaton->width];
    return sweeper->skip_moves && reserve_arrivals(sweeper, next->capacity) &&
           reserve_layer(sweeper->run, &sweeper->now, next->capacity) &&
           reserve_trail(sweeper, next->count);
}

bool gwi_sweep_step(sweeper *sweeper, int cell)
{
    if (sweeper->run->work > sweeper->work_limit ||
        (sweeper->ends_with_search && !gwi_may_search(sweeper->run)))
        return false;
    if (!limit_automata(sweeper, cell))
        return false;
    layer reused = sweeper->before;
    sweeper->before = sweeper->now;
    sweeper->now = reused;
    sweeper->now.count = 0;
    if (!prepare_step(sweeper, cell))
        return false;
    relax(sweeper, sweeper->skip_moves, 0, false);
    if (sweeper->guard_moves)
        relax(sweeper, sweeper->guard_moves, sweeper->cost[cell], true);
    collect(sweeper);
    return gwi_tick(sweeper->run, sweeper->before.count + 8);
}

bool gwi_sweep_accepts(const sweeper *sweeper, size_t position)
{
    const state_set *last = &sweeper->automata[sweeper->strip.width]->sets[0];
    return !last->profiles[sweeper->now.states[position]].undefended;
}

size_t gwi_sweep_best(const sweeper *sweeper)
{
    size_t best = 0;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < sweeper->now.count; i++) {
        if (sweeper->now.costs[i] < least && gwi_sweep_accepts(sweeper, i)) {
            least = sweeper->now.costs[i];
            best = i;
        }
    }
    assert(least != INT64_MAX);
    return best;
}
