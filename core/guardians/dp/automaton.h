/*
 * The states of the broken profile for one strip width, numbered as they are first reached.
 *
 * A move between two states is worked out once and then looked up, so the sweep does no hashing on
 * lines, or strips, like those it has seen. Each offset within a line has its own states.
 */
#ifndef GRIDWARD_AUTOMATON_H
#define GRIDWARD_AUTOMATON_H

#include "guardians/task.h"

enum { STRIP_MAX_WIDTH = 30 };

typedef enum move { MOVE_GUARD, MOVE_SKIP, MOVE_SKIP_NEEDY, MOVE_COUNT } move;

/* State 0 stands for every dead end, and state 1 at the start of a line for the empty profile. */
enum { STATE_DEAD, STATE_EMPTY };

/* Bit j describes the cell swept j + 1 steps ago. */
typedef struct profile {
    uint32_t guardians, undefended;
} profile;

/* The states met just before sweeping the cell at one offset. */
typedef struct state_set {
    profile *profiles;
    uint32_t *next[MOVE_COUNT]; /* states of the following set; allocated on first use */
    uint32_t known[MOVE_COUNT]; /* how many of those are worked out */
    uint32_t count, capacity;
    uint32_t *table; /* open addressing from profile to state; twice the capacity */
} state_set;

typedef struct automaton {
    gwi_run *run;
    int width;
    rule rule;
    size_t bytes; /* that its sets may take, once every move is in use */
    state_set sets[];
} automaton;

automaton *gwi_automaton_new(gwi_run *run, int width, rule rule);
void gwi_automaton_free(automaton *automaton);

/* The table for a move at `offset`, valid at least for the given states. NULL on failure. */
const uint32_t *gwi_automaton_moves(automaton *automaton, int offset, move move,
                                    const uint32_t *states, size_t count);

/* The state of a profile before the cell at `offset`, or STATE_DEAD if the run fails. */
uint32_t gwi_automaton_state(automaton *automaton, int offset, profile profile);

/* Under GW_MOST an undefended cell could take a guardian, so the DP need not track defence. */
static inline move skip_for_goal(gw_goal goal)
{
    return goal == GW_FEWEST ? MOVE_SKIP_NEEDY : MOVE_SKIP;
}

/* On a new automaton, works out all that guarding, skipping and the move `skip` can reach. */
bool gwi_automaton_complete(automaton *automaton, move skip);

/* Roughly how many states a run of so many cells in a line can be in. */
double gwi_states_of_run(int cells, gw_goal goal, rule rule);

#endif
