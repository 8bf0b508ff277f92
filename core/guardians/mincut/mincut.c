/*
 * Most weight with four neighbours. The lightest set of cells that meets every edge is a minimum
 * cut between the two colours, and the other cells are the heaviest placement.
 *
 * The flow grows in phases, each a global relabelling and a bounded number of pushes. The colours
 * take turns to send, so the slack of both gathers in fewer and fewer cells. A cell with no path to
 * a sink is on no augmenting path, now or later, and no later phase looks at it.
 */
#include "guardians/engine.h"

#include "base/numbers.h"
#include "guardians/matching/matching.h"
#include "guardians/mincut/network.h"

/* Under uneven weights, slack that keeps one direction for a while finds its sinks sooner. */
enum { PHASES_PER_TURN = 8 };

/*
 * Drops the cells that the last phase did not reach, and lists the sinks among the others. Returns
 * whether both colours still have slack, as an augmenting path needs.
 */
static bool begin_phase(network *network, unsigned receiving_colour)
{
    cell_list all = network->undecided, kept = {all.cells}, sinks = {network->sinks.cells};
    size_t with_slack = 0;
    for (size_t i = 0; i < all.count; i++) {
        uint32_t cell = all.cells[i];
        node *node = &network->nodes[cell];
        bool reached = node->label < UNREACHED, has_slack = reached & (node->slack > 0);
        node->label = reached ? UNREACHED : DECIDED;
        append_if(&kept, cell, reached);
        append_if(&sinks, cell, has_slack & (cell % 2 == receiving_colour));
        with_slack += has_slack;
        if (i % 1024 == 0 && !gwi_tick(network->run, 1024))
            return false;
    }
    network->undecided = kept;
    network->sinks = sinks;
    return sinks.count && sinks.count < with_slack;
}

static bool maximise_flow(network *network)
{
    unsigned phases_per_turn = network->trickle ? 1 : PHASES_PER_TURN, phase = 0;
    while (begin_phase(network, phase / phases_per_turn % 2 ? EVEN : ODD) &&
           gwi_label_distances(network) && gwi_push_slack(network))
        phase++;
    gwi_free(network->undecided.cells); /* which makes room for the cut's grids */
    return network->run->status == GW_OK;
}

static bool guard_cut(const network *network, const task *task)
{
    const gw_grid *cut = gwi_find_cut(network, task->cells);
    if (!cut)
        return false;
    gwi_guard_unattacked(task, cut, ODD);
    gwi_guard_unattacked(task, task->cells, EVEN);
    return true;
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
    if (!gwi_build_network(&network, task) || !maximise_flow(&network) ||
        !guard_cut(&network, task))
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
