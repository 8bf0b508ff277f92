/* The minimum cut against libmaxflow, at 1000 x 1000. */
#include "bench/peers/peers.h"
#include "support/families.h"
#include "support/require.h"

enum { SIDE = 1000, CAP_SECONDS = 120 };

static timing run_maxflow(const void *graph)
{
    return time_maxflow(graph);
}

static void race(const char *family, uint32_t heaviest)
{
    static uint32_t weights[SIDE * SIDE];
    uint64_t random = 1;
    for (int i = 0; i < SIDE * SIDE; i++)
        weights[i] = 1 + random_below(&random, heaviest);
    gw_grid *cells = family_board(family, SIDE, 1);
    gw_board board = {cells, NULL, weights};
    bipartite graph = bipartite_of(&board);
    timing ours = best_of(time_gridward, &board, CAP_SECONDS);
    timing theirs = best_of(run_maxflow, &graph, CAP_SECONDS);
    REQUIRE(graph.total_weight - theirs.value == ours.value);
    printf("| %s, 1 to %u | %.0f | %.0f | %.1f |\n", family, heaviest, ours.seconds * 1000,
           theirs.seconds * 1000, theirs.seconds / ours.seconds);
    bipartite_free(&graph);
    gw_grid_free(cells);
}

int main(void)
{
    static const char *const families[] = {"full", "holes5", "holes15", "rooms"};
    puts("\n| 1000 x 1000 with weights, ms | gridward | maxflow | ratio |\n|---|--:|--:|--:|");
    for (int i = 0; i < 8; i++)
        race(families[i / 2], i % 2 ? GW_MAX_WEIGHT : 100);
    return 0;
}
