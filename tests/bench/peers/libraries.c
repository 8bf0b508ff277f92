/* igraph's push-relabel, and SuiteSparse's two depth-first matchings. */
#include "bench/peers/peers.h"

#include "support/require.h"

#include <igraph.h>
#include <suitesparse/btf.h>
#include <suitesparse/cs.h>

timing time_igraph(const bipartite *graph)
{
    igraph_t network;
    igraph_vector_int_t edges, partners;
    igraph_vector_bool_t is_white;
    igraph_integer_t size;
    igraph_vector_int_init(&edges, 0);
    igraph_vector_int_init(&partners, 0);
    igraph_vector_bool_init(&is_white, graph->blacks + graph->whites);
    for (int white = 0; white < graph->whites; white++)
        VECTOR(is_white)[graph->blacks + white] = true;
    for (int black = 0; black < graph->blacks; black++) {
        for (int i = graph->start[black]; i < graph->start[black + 1]; i++) {
            igraph_vector_int_push_back(&edges, black);
            igraph_vector_int_push_back(&edges, graph->blacks + graph->adjacent[i]);
        }
    }
    igraph_create(&network, &edges, graph->blacks + graph->whites, IGRAPH_UNDIRECTED);
    double start = seconds_now();
    igraph_maximum_bipartite_matching(&network, &is_white, &size, NULL, &partners, NULL, 0);
    timing result = {seconds_now() - start, size};
    igraph_destroy(&network);
    igraph_vector_int_destroy(&edges);
    igraph_vector_int_destroy(&partners);
    igraph_vector_bool_destroy(&is_white);
    return result;
}

timing time_btf(const bipartite *graph)
{
    double work, start = seconds_now();
    int *partners = malloc(((size_t)graph->whites + 5 * (size_t)graph->blacks + 1) * sizeof(int));
    REQUIRE(partners);
    int size = btf_maxtrans(graph->whites, graph->blacks, graph->start, graph->adjacent, 0, &work,
                            partners, partners + graph->whites);
    timing result = {seconds_now() - start, size};
    free(partners);
    return result;
}

timing time_csparse(const bipartite *graph)
{
    cs_di matrix = {graph->start[graph->blacks],
                    graph->whites,
                    graph->blacks,
                    graph->start,
                    graph->adjacent,
                    NULL,
                    -1};
    double start = seconds_now();
    int *partners = cs_di_maxtrans(&matrix, 0);
    timing result = {seconds_now() - start, 0};
    REQUIRE(partners);
    for (int white = 0; white < graph->whites; white++)
        result.value += partners[white] >= 0;
    cs_di_free(partners);
    return result;
}
