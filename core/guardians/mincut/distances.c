/*
 * Global relabelling: a breadth-first search back from the sinks, with no branch on the board.
 *
 * Where the network has a `trickle`, the search first spreads from the larger sinks along the
 * larger flows, and only then along the rest. So much slack is not sent down a path that is short
 * but can carry little of it.
 */
#include "guardians/mincut/network.h"

#include "base/numbers.h"

/* A sink is small if it has at most 1 / SMALL_SINK_PART of the largest one's slack. */
enum { SMALL_SINK_PART = 4 };

typedef struct search {
    network *network;
    uint32_t label;      /* of the frontier */
    cell_list frontier;  /* receivers */
    cell_list postponed; /* senders with a trickle that is still to be followed */
} search;

/* Labels the cell and lists it, if it is wanted. */
static inline void reach_if(node *nodes, ptrdiff_t cell, bool wanted, uint32_t label,
                            cell_list *list)
{
    nodes[cell].label = MIN(nodes[cell].label, label | ((uint32_t)wanted - 1));
    append_if(list, cell, wanted);
}

static void reach_sinks(search *search, uint32_t small)
{
    const cell_list sinks = search->network->sinks;
    node *nodes = search->network->nodes;
    for (size_t i = 0; i < sinks.count; i++) {
        const node *sink = &nodes[sinks.cells[i]];
        reach_if(nodes, sinks.cells[i], (sink->label == UNREACHED) & (sink->slack > small),
                 search->label, &search->frontier);
    }
}

/* Any edge can take more flow, so the frontier reaches all its neighbours. Returns the new ones. */
static cell_list reach_senders(search *search)
{
    network *network = search->network;
    const cell_list frontier = search->frontier;
    const ptrdiff_t stride = network->stride;
    const uint32_t label = search->label++;
    node *nodes = network->nodes;
    cell_list level = {network->senders.cells + network->senders.count};
    for (size_t i = 0; i < frontier.count; i++) {
        if (i + PREFETCH_DISTANCE < frontier.count)
            prefetch_around(&nodes[frontier.cells[i + PREFETCH_DISTANCE]], stride);
        ptrdiff_t receiver = frontier.cells[i];
        for (unsigned way = 0; way < WAYS; way++) {
            ptrdiff_t sender = receiver + step(stride, way);
            uint32_t old = nodes[sender].label;
            nodes[sender].label = old == UNREACHED ? label : old;
            append_if(&level, sender, old == UNREACHED);
        }
    }
    network->senders.count += level.count;
    search->frontier.count = 0;
    assert(network->senders.count <= network->undecided.count);
    return level;
}

/* Adds to the frontier the receivers that have more than a trickle from these senders. */
static inline void reach_receivers(search *search, cell_list senders, uint32_t trickle)
{
    const ptrdiff_t stride = search->network->stride;
    const uint32_t label = search->label;
    node *nodes = search->network->nodes;
    cell_list frontier = search->frontier, postponed = search->postponed;
    for (size_t i = 0; i < senders.count; i++) {
        if (i + PREFETCH_DISTANCE < senders.count)
            prefetch_around(&nodes[senders.cells[i + PREFETCH_DISTANCE]], stride);
        ptrdiff_t sender = senders.cells[i];
        bool has_trickle = false;
        for (unsigned way = 0; way < WAYS; way++) {
            ptrdiff_t receiver = sender + step(stride, way);
            uint32_t flow = *flow_at(&nodes[sender], stride, way);
            flow &= -(uint32_t)(nodes[receiver].label == UNREACHED);
            reach_if(nodes, receiver, flow > trickle, label, &frontier);
            has_trickle |= flow - 1 < trickle;
        }
        if (trickle)
            append_if(&postponed, sender, has_trickle);
    }
    search->frontier = frontier;
    search->postponed = postponed;
}

static inline void spread(search *search, uint32_t trickle)
{
    while (search->frontier.count && gwi_tick(search->network->run, 4 * search->frontier.count))
        reach_receivers(search, reach_senders(search), trickle);
}

static uint32_t largest_sink(const network *network)
{
    uint32_t largest = 0;
    for (size_t i = 0; i < network->sinks.count; i++)
        largest = MAX(largest, network->nodes[network->sinks.cells[i]].slack);
    return largest;
}

bool gwi_label_distances(network *network)
{
    search search = {network, 0, {network->scratch[0].cells}, {network->scratch[1].cells}};
    network->senders.count = 0;
    if (network->trickle) {
        reach_sinks(&search, largest_sink(network) / SMALL_SINK_PART);
        spread(&search, network->trickle);
        reach_receivers(&search, search.postponed, 0);
    }
    reach_sinks(&search, 0);
    spread(&search, 0);
    return network->run->status == GW_OK;
}
