#include "guardians/dp/automaton.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 64,
    BYTES_PER_STATE = sizeof(profile) + (MOVE_COUNT + 2) * sizeof(uint32_t)
};

#define UNKNOWN UINT32_MAX

/* The earlier cells that touch the cell at `offset`. */
static uint32_t touching(const automaton *automaton, int offset)
{
    uint32_t above = UINT32_C(1) << (automaton->width - 1);
    uint32_t mask = above | (offset > 0);
    if (reaches_corners(automaton->rule) && offset > 0)
        mask |= above << 1;
    if (reaches_corners(automaton->rule) && offset < automaton->width - 1)
        mask |= above >> 1;
    return mask;
}

/*
 * With four neighbours, two undefended cells side by side would need two guardians side by side
 * below them. The cell just swept is exempt while the next one in its line may still defend it.
 */
static bool has_hopeless_pair(const automaton *automaton, int offset, uint32_t undefended)
{
    if (reaches_corners(automaton->rule))
        return false;
    uint32_t pairs = undefended & undefended >> 1;
    bool line_ends = offset == automaton->width - 1;
    return (offset >= 2 && pairs & 2) || (offset >= 1 && line_ends && pairs & 1);
}

/* Applies a move to a profile. Returns false if no placement can follow. */
static bool advance(const automaton *automaton, int offset, move move, profile *profile)
{
    uint32_t near = touching(automaton, offset);
    bool defended = profile->guardians & near;
    if (move == MOVE_GUARD) {
        if (defended)
            return false;
        profile->undefended &= ~near;
    }
    /* A cell leaves the profile once no later cell touches it. */
    int remembered =
        automaton->width + (reaches_corners(automaton->rule) && offset < automaton->width - 1);
    uint32_t kept = (UINT32_C(1) << remembered) - 1;
    profile->guardians = (profile->guardians << 1 | (move == MOVE_GUARD)) & kept;
    profile->undefended = profile->undefended << 1 | (move == MOVE_SKIP_NEEDY && !defended);
    return !(profile->undefended & ~kept) &&
           !has_hopeless_pair(automaton, offset, profile->undefended);
}

static uint32_t *find_entry(const state_set *set, profile wanted)
{
    uint64_t key = (uint64_t)wanted.guardians << 32 | wanted.undefended;
    uint32_t mask = 2 * set->capacity - 1;
    key = (key ^ key >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    for (uint32_t i = (uint32_t)(key >> 36);; i++) {
        uint32_t *entry = &set->table[i & mask];
        if (!*entry || (set->profiles[*entry].guardians == wanted.guardians &&
                        set->profiles[*entry].undefended == wanted.undefended))
            return entry;
    }
}

static bool extend_moves(gwi_run *run, state_set *set, move move, uint32_t from, uint32_t to)
{
    uint32_t *next = gwi_resize(run, set->next[move], to, sizeof *next);
    if (!next)
        return false;
    memset(next + from, 0xff, (to - from) * sizeof *next);
    set->next[move] = next;
    return true;
}

static bool grow(gwi_run *run, state_set *set)
{
    uint32_t capacity = set->capacity ? 2 * set->capacity : FIRST_CAPACITY;
    profile *profiles = gwi_resize(run, set->profiles, capacity, sizeof *profiles);
    if (!profiles)
        return false;
    set->profiles = profiles;
    for (move move = 0; move < MOVE_COUNT; move++)
        if (set->next[move] && !extend_moves(run, set, move, set->capacity, capacity))
            return false;
    gwi_free(set->table);
    set->table = gwi_alloc_zeroed(run, 2 * (size_t)capacity, sizeof *set->table);
    set->capacity = capacity;
    for (uint32_t state = STATE_EMPTY; state < set->count && gwi_tick(run, 4); state++)
        *find_entry(set, profiles[state]) = state;
    return run->status == GW_OK;
}

uint32_t gwi_automaton_state(automaton *automaton, int offset, profile profile)
{
    state_set *set = &automaton->sets[offset];
    if (set->count >= set->capacity) {
        automaton->bytes +=
            BYTES_PER_STATE * (size_t)(set->capacity ? set->capacity : FIRST_CAPACITY);
        if (!grow(automaton->run, set))
            return STATE_DEAD;
    }
    uint32_t *entry = find_entry(set, profile);
    if (!*entry) {
        set->profiles[set->count] = profile;
        *entry = set->count++;
    }
    return *entry;
}

static bool add_empty_profile(automaton *automaton, int offset)
{
    return gwi_automaton_state(automaton, offset, (profile){0, 0}) == STATE_EMPTY;
}

automaton *gwi_automaton_new(gwi_run *run, int width, rule rule)
{
    automaton *made = gwi_alloc_zeroed(run, 1, sizeof *made + (size_t)width * sizeof(state_set));
    if (!made)
        return NULL;
    *made = (automaton){run, width, rule};
    for (int offset = 0; offset < width; offset++)
        made->sets[offset].count = STATE_EMPTY;
    /* At other offsets no sweep might reach it, and their moves would never all be known. */
    return add_empty_profile(made, 0) ? made : NULL;
}

void gwi_automaton_free(automaton *automaton)
{
    for (int offset = 0; automaton && offset < automaton->width; offset++) {
        state_set *set = &automaton->sets[offset];
        gwi_free(set->profiles);
        gwi_free(set->table);
        for (move move = 0; move < MOVE_COUNT; move++)
            gwi_free(set->next[move]);
    }
    gwi_free(automaton);
}

static bool work_out(automaton *automaton, int offset, move move, uint32_t state)
{
    state_set *from = &automaton->sets[offset];
    profile profile = from->profiles[state];
    bool alive = advance(automaton, offset, move, &profile);
    uint32_t next = alive ? gwi_automaton_state(automaton, (offset + 1) % automaton->width, profile)
                          : STATE_DEAD;
    if (!gwi_tick(automaton->run, 16))
        return false;
    from->next[move][state] = next;
    from->known[move]++;
    return true;
}

const uint32_t *gwi_automaton_moves(automaton *automaton, int offset, move move,
                                    const uint32_t *states, size_t count)
{
    gwi_run *run = automaton->run;
    state_set *from = &automaton->sets[offset];
    if (!from->next[move] && !extend_moves(run, from, move, 0, from->capacity))
        return NULL;
    if (from->known[move] == from->count - STATE_EMPTY)
        return from->next[move];
    for (size_t i = 0; i < count; i++)
        if (from->next[move][states[i]] == UNKNOWN && !work_out(automaton, offset, move, states[i]))
            return NULL;
    return from->next[move];
}

bool gwi_automaton_complete(automaton *automaton, move skip)
{
    const move moves[] = {MOVE_GUARD, MOVE_SKIP, skip};
    for (int offset = 1; offset < automaton->width; offset++)
        if (!add_empty_profile(automaton, offset))
            return false;
    for (int offset = 0, idle = 0; idle < automaton->width;
         offset = (offset + 1) % automaton->width) {
        state_set *set = &automaton->sets[offset];
        idle++;
        for (size_t k = 0; k < sizeof moves / sizeof *moves; k++) {
            if (!gwi_automaton_moves(automaton, offset, moves[k], NULL, 0))
                return false;
            for (; STATE_EMPTY + set->known[moves[k]] < set->count; idle = 0)
                if (!work_out(automaton, offset, moves[k], STATE_EMPTY + set->known[moves[k]]))
                    return false;
        }
    }
    return true;
}

double gwi_states_of_run(int cells, gw_goal goal, rule rule)
{
    /* Fitted to the states that open boards reach. */
    double growth = goal == GW_MOST ? 1.62 : reaches_corners(rule) ? 2.2 : 1.95;
    double states = cells ? 1.25 : 1;
    while (cells--)
        states *= growth;
    return states;
}
