/*
 * Most weight with four neighbours. The lightest set of cells that meets every edge is a minimum
 * cut between the two colours, and the other cells are the heaviest placement.
 *
 * The flow grows in phases, each a global relabelling and a bounded number of pushes. The colours
 * take turns to send, so the slack of both gathers in fewer and fewer cells. A cell with no path to
 * a sink is decided for good. If it is a sender it gets a guardian, since its neighbours have no
 * path either. If it is a receiver it has no slack, and all its flow comes from such senders.
 */
#include "guardians/engine.h"

#include "base/numbers.h"
#include "guardians/matching/matching.h"
#include "guardians/mincut/network.h"

/* Under uneven weights, slack that keeps one direction for a while finds its sinks sooner. */
enum { PHASES_PER_TURN = 8 };

/*
 * Decides the cells that were not reached while `sent` was the senders' colour, and lists the sinks
 * among the others. Returns whether both colours still have slack, as an augmenting path needs.
 */
static bool begin_phase(network *network, unsigned sent, unsigned sending)
{
    cell_list all = network->undecided, kept = {all.cells}, sinks = {network->sinks.cells};
    size_t with_slack = 0;
    for (size_t i = 0; i < all.count; i++) {
        uint32_t cell = all.cells[i];
        node *node = &network->nodes[cell];
        bool reached = node->label < UNREACHED, has_slack = reached & (node->slack > 0);
        uint32_t decided = cell % 2 == sent ? GUARDED : UNGUARDED;
        node->label = reached ? UNREACHED : decided;
        append_if(&kept, cell, reached);
        append_if(&sinks, cell, has_slack & (cell % 2 != sending));
        with_slack += has_slack;
        if (i % 1024 == 0 && !gwi_tick(network->run, 1024))
            return false;
    }
    network->undecided = kept;
    network->sinks = sinks;
    return sinks.count && sinks.count < with_slack;
}

/* Returns the colour that gets the cells still undecided: the other one has no slack there. */
static unsigned maximise_flow(network *network)
{
    unsigned phases_per_turn = network->trickle ? 1 : PHASES_PER_TURN, sent = 0, sending = 0;
    for (unsigned phase = 1; begin_phase(network, sent, sending) && gwi_label_distances(network);
         phase++) {
        gwi_push_slack(network);
        sent = sending;
        sending = phase / phases_per_turn % 2;
    }
    return network->sinks.count ? !sending : sending;
}

static bool place_guardians(const network *network, const task *task, unsigned colour_of_rest)
{
    int height = task->cells->height, width = task->cells->width;
    for (int row = 0; row < height && gwi_tick(task->run, (size_t)width / 2 + 1); row++) {
        uint64_t *words = row_words(task->guardians, row);
        ptrdiff_t cell = cell_at(network, row, 0);
        for (int column = 0; column < width; column++, cell++) {
            uint32_t label = network->nodes[cell].label;
            bool of_rest = (label == UNREACHED) & ((size_t)cell % 2 == colour_of_rest);
            words[column >> 6] |= (uint64_t)(of_rest | (label == GUARDED)) << (column & 63);
        }
    }
    return task->run->status == GW_OK;
}

#ifndef NDEBUG
/* The proof of the answer: the flow saturates every cell that has no guardian. */
static bool cut_is_saturated(const network *network, const task *task)
{
    for (int row = 0; row < task->cells->height; row++)
        for (int column = 0; column < task->cells->width; column++)
            if (network->nodes[cell_at(network, row, column)].slack &&
                !bit_at(task->guardians, row, column))
                return false;
    return true;
}
#endif

static bool solve(task *task)
{
    network network;
    if (!gwi_build_network(&network, task) ||
        !place_guardians(&network, task, maximise_flow(&network)))
        return false;
    assert(cut_is_saturated(&network, task));
    gwi_defend_rest(task); /* cells of weight 0 */
    return true;
}

static estimate estimate_of(const task *task)
{
    /* A node, a place in the list of undecided cells, and half a place in four more lists. */
    double network = (sizeof(node) + 3 * sizeof(uint32_t)) * padded_area_of(task);
    matching_bytes first = gwi_matching_bytes(task->cells);
    return (estimate){1 + 0.01 * area_of(task), first.kept + MAX(first.scratch, network)};
}

const engine gwi_mincut_engine = {
    .method = GW_MINCUT,
    .applies = gwi_is_bipartite,
    .estimate = estimate_of,
    .solve = solve,
};
