/* The libraries that gridward is measured against. They are linked into the benchmarks only. */
#ifndef TESTS_PEERS_H
#define TESTS_PEERS_H

#include "gridward.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A board as compressed rows: black cell b lies beside white cells adjacent[start[b]] and on. */
typedef struct bipartite {
    int blacks, whites;
    int *start, *adjacent;
    uint32_t *weights; /* of the blacks, then of the whites */
    int64_t total_weight;
} bipartite;

bipartite bipartite_of(const gw_board *board);
void bipartite_free(bipartite *graph);

typedef struct timing {
    double seconds; /* infinity if it ran into the cap */
    int64_t value;
} timing;

/* Each builds its library's graph, and times the solve alone. The value is the matching or flow. */
timing time_igraph(const bipartite *graph);
timing time_btf(const bipartite *graph);
timing time_csparse(const bipartite *graph);
timing time_maxflow(const bipartite *graph);

double seconds_now(void);

/* The fastest of several runs in a child process, which is ended if one run passes `cap` seconds.
 */
timing best_of(timing (*run)(const void *subject), const void *subject, unsigned cap);

/* gridward's whole call, with the default options. The subject is a gw_board. */
timing time_gridward(const void *board);

#ifdef __cplusplus
}
#endif

#endif
