// Boykov and Kolmogorov's maximum flow. Its template is compiled here, for a 64-bit total.
#include "bench/peers/peers.h"

#include <maxflow/graph.cpp> // NOLINT(bugprone-suspicious-include)

timing time_maxflow(const bipartite *graph)
{
    const int nodes = graph->blacks + graph->whites;
    maxflow::Graph<int, int, int64_t> network(nodes, graph->start[graph->blacks]);
    network.add_node(nodes);
    for (int node = 0; node < nodes; node++) {
        const int weight = static_cast<int>(graph->weights[node]);
        network.add_tweights(node, node < graph->blacks ? weight : 0,
                             node < graph->blacks ? 0 : weight);
    }
    for (int black = 0; black < graph->blacks; black++)
        for (int i = graph->start[black]; i < graph->start[black + 1]; i++)
            network.add_edge(black, graph->blacks + graph->adjacent[i], GW_MAX_WEIGHT + 1, 0);
    const double start = seconds_now();
    const int64_t flow = network.maxflow();
    return {seconds_now() - start, flow};
}
