/*
 * Augmenting paths, by one breadth-first search from each unmatched black cell. Where paths are
 * short, as between rooms, that visits a small part of the board. Where they turn out to be long,
 * it gives up and leaves the rest to push-relabel.
 *
 * A search takes LIVE from the cells that it visits. If it finds no unmatched white cell, no later
 * path can pass through them, so they do not get it back, and each is paid for once.
 */
#include "guardians/matching/steps.h"

/* Push-relabel costs about as much as a visit to every white cell; a search may take a 16th. */
enum { SEARCH_PART = 16, FREE_VISITS = 192, VISITS_PER_TICK = 64 };

/* Each load of a visit waits for the one before, so a few visits are interleaved. */
enum { VISITS_AT_ONCE = 3 };

/*
 * A visit is one word, so that one addition makes the next. From the lowest bit up, it holds a
 * white cell, the way that its new mate would face, the cell's byte, and the index of its parent.
 */
typedef uint64_t visit;

enum { WAY_SHIFT = 32, STATE_SHIFT = WAY_SHIFT + 2, PARENT_SHIFT = STATE_SHIFT + 4 };

#define NO_PARENT (UINT64_MAX >> PARENT_SHIFT)

typedef struct finder {
    const graph *graph;
    uint8_t *whites;
    visit *visits;
    size_t most_visits; /* of any one search */
    size_t repeated;    /* visits to cells that became live again */
    visit onward[4][3]; /* by the way that a cell's mate faces: to that mate's other neighbours */
} finder;

static inline uint32_t white_of(visit visit)
{
    return (uint32_t)visit;
}

/* From a black cell to its neighbour. */
static visit step_to(const graph *graph, unsigned way)
{
    return (visit)graph->step[way] + ((visit)way << WAY_SHIFT);
}

static void list_onward_steps(finder *finder)
{
    const graph *graph = finder->graph;
    for (unsigned facing = 0; facing < 4; facing++)
        for (unsigned k = 0; k < 3; k++)
            finder->onward[facing][k] =
                step_to(graph, k + (k >= facing)) - (visit)graph->step[facing];
}

/* Hands each white cell on the path that ends at this visit to its new mate. */
static void augment(const finder *finder, size_t last)
{
    for (uint64_t i = last; i != NO_PARENT; i = finder->visits[i] >> PARENT_SHIFT) {
        uint64_t facing = finder->visits[i] >> WAY_SHIFT & FACING_MASK;
        finder->whites[white_of(finder->visits[i])] = (uint8_t)(facing << FACING_SHIFT);
    }
}

static void revive(finder *finder, size_t count)
{
    uint8_t *whites = finder->whites;
    const visit *visits = finder->visits;
    for (size_t i = 0; i < count; i++)
        whites[white_of(visits[i])] |= LIVE;
    finder->repeated += count;
}

/*
 * Appends those of the visits whose cells are live, with no branch, and returns the new count.
 * The places in the list depend on the loaded bytes, so all the loads come before the stores.
 */
KERNEL size_t append_live(const finder *finder, size_t count, const visit *next, int tries)
{
    uint8_t *whites = finder->whites;
    visit *visits = finder->visits;
    uint64_t states[3 * VISITS_AT_ONCE];
    for (int k = 0; k < tries; k++) {
        states[k] = whites[white_of(next[k])];
        whites[white_of(next[k])] = (uint8_t)(states[k] & ~(uint64_t)LIVE);
    }
    for (int k = 0; k < tries; k++) {
        visits[count] = next[k] | states[k] << STATE_SHIFT;
        count += states[k] & LIVE;
    }
    return count;
}

/* Goes on from so many visits, through their cells' mates. */
KERNEL size_t extend(const finder *finder, size_t count, size_t first, int how_many)
{
    visit next[3 * VISITS_AT_ONCE];
    for (int i = 0; i < how_many; i++) {
        visit from = finder->visits[first + (size_t)i];
        visit here = white_of(from) | (visit)(first + (size_t)i) << PARENT_SHIFT;
        const visit *onward = finder->onward[from >> (STATE_SHIFT + FACING_SHIFT) & FACING_MASK];
        for (int k = 0; k < 3; k++)
            next[3 * i + k] = here + onward[k];
    }
    return append_live(finder, count, next, 3 * how_many);
}

static inline bool any_unmatched(const visit *visits, int count)
{
    visit all = 0;
    for (int k = 0; k < count; k++)
        all |= visits[k];
    return all >> STATE_SHIFT & UNMATCHED;
}

static size_t start_at(const finder *finder, size_t black)
{
    visit first[4];
    for (unsigned way = 0; way < 4; way++)
        first[way] = (black | NO_PARENT << PARENT_SHIFT) + step_to(finder->graph, way);
    return append_live(finder, 0, first, 4);
}

/* Returns false if it gives up. */
static bool search_from(finder *finder, size_t black)
{
    const struct finder own = *finder; /* which the stores cannot alias */
    size_t count = start_at(&own, black);
    for (size_t i = 0, due = VISITS_PER_TICK; i < count;) {
        if (i >= due) {
            due += VISITS_PER_TICK;
            if (i > own.most_visits || !gwi_tick(own.graph->run, VISITS_PER_TICK)) {
                revive(finder, count);
                return false;
            }
        }
        if (i + VISITS_AT_ONCE <= count && !any_unmatched(own.visits + i, VISITS_AT_ONCE)) {
            count = extend(&own, count, i, VISITS_AT_ONCE);
            i += VISITS_AT_ONCE;
        } else if (!any_unmatched(own.visits + i, 1)) {
            count = extend(&own, count, i++, 1);
        } else {
            augment(finder, i);
            revive(finder, count);
            break;
        }
    }
    return true;
}

/* Gives up once the searches so far have cost more than their share of a visit to every cell. */
static bool search_from_all(finder *finder, int64_t starts)
{
    const graph *graph = finder->graph;
    gw_grid *unmatched = graph->pairing->unmatched;
    size_t allowance = finder->most_visits, share = graph->size / (size_t)starts;
    for (int row = 0; row < unmatched->height; row++) {
        for (int j = 0; j < unmatched->stride; j++) {
            uint64_t bits = row_words(unmatched, row)[j] & colour_mask(row, graph->black);
            for (; bits; bits &= bits - 1) {
                allowance += share;
                int column = j * 64 + lowest_bit(bits);
                if (finder->repeated > allowance || !gwi_tick(graph->run, 16) ||
                    !search_from(finder, vertex_at(graph, row, column)))
                    return false;
                clear_bit(unmatched, row, column);
            }
        }
    }
    return true;
}

bool gwi_augment_short_paths(const graph *graph, int64_t unmatched)
{
    size_t most_visits = graph->size / SEARCH_PART + FREE_VISITS;
    assert(4 * most_visits < NO_PARENT);
    /* A visit adds at most three, and the limit is checked only at a tick. */
    visit *visits = gwi_alloc(graph->run, 3 * (most_visits + 2 * VISITS_PER_TICK), sizeof(visit));
    finder finder = {graph, graph->whites, visits, most_visits};
    list_onward_steps(&finder);
    bool finished = visits && search_from_all(&finder, unmatched);
    gwi_free(visits);
    return finished;
}
