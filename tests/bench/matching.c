/* Most guardians, against the fastest library on each board. Arguments are more board files. */
#include "bench/peers/peers.h"
#include "cli/cli.h"
#include "support/calls.h"
#include "support/families.h"
#include "support/require.h"

#include <math.h>

enum { CAP_SECONDS = 5, SEEDS = 30 };

static const struct peer {
    const char *name;
    timing (*run)(const bipartite *graph);
} peers[] = {{"igraph", time_igraph},
             {"BTF", time_btf},
             {"CSparse", time_csparse},
             {"maxflow", time_maxflow}};

typedef struct entry {
    const struct peer *peer;
    const bipartite *graph;
} entry;

static timing run_entry(const void *subject)
{
    const entry *entry = subject;
    return entry->peer->run(entry->graph);
}

static void print_head(const char *title)
{
    printf("\n| %s, ms | gridward |", title);
    for (size_t i = 0; i < COUNT_OF(peers); i++)
        printf(" %s |", peers[i].name);
    puts(" ratio |\n|---|--:|--:|--:|--:|--:|--:|");
}

/* Returns how many times faster gridward is. A library at the cap counts as having met it. */
static double race(const char *name, const gw_grid *cells)
{
    gw_board board = {cells};
    bipartite graph = bipartite_of(&board);
    timing ours = best_of(time_gridward, &board, 60);
    double fastest = CAP_SECONDS;
    printf("| %s | %.3g |", name, ours.seconds * 1000);
    for (size_t i = 0; i < COUNT_OF(peers); i++) {
        timing theirs = best_of(run_entry, &(entry){&peers[i], &graph}, CAP_SECONDS);
        REQUIRE(isinf(theirs.seconds) || graph.total_weight - theirs.value == ours.value);
        fastest = fmin(fastest, theirs.seconds);
        if (isinf(theirs.seconds))
            fputs(" capped |", stdout);
        else
            printf(theirs.seconds < 0.1 ? " %.3g |" : " %.0f |", theirs.seconds * 1000);
    }
    printf(" %.1f |\n", fastest / ours.seconds);
    bipartite_free(&graph);
    return fastest / ours.seconds;
}

static void race_families(int side, const char *title)
{
    double logarithms = 0;
    print_head(title);
    for (size_t i = 0; i < FAMILY_COUNT; i++) {
        gw_grid *cells = family_board(family_names[i], side, 1);
        logarithms += log(race(family_names[i], cells));
        gw_grid_free(cells);
    }
    printf("| geometric mean | | | | | | **%.1f** |\n", exp(logarithms / (double)FAMILY_COUNT));
}

/* Small boards need no cap, so these runs stay in this process. */
static double best_of_few(timing (*run)(const void *subject), const void *subject, double limit)
{
    double best = run(subject).seconds;
    for (int again = 0; again < 4 && best < limit; again++)
        best = fmin(best, run(subject).seconds);
    return best;
}

static double ratio_on_seed(const char *family, uint64_t seed)
{
    gw_grid *cells = family_board(family, 200, seed);
    gw_board board = {cells};
    bipartite graph = bipartite_of(&board);
    double ours = best_of_few(time_gridward, &board, INFINITY), fastest = INFINITY;
    for (size_t i = 0; i < COUNT_OF(peers); i++)
        fastest = fmin(fastest, best_of_few(run_entry, &(entry){&peers[i], &graph}, 0.005));
    bipartite_free(&graph);
    gw_grid_free(cells);
    return fastest / ours;
}

static void race_seeds(void)
{
    static const char *const families[] = {"holes1", "holes35", "polarised", "rooms"};
    printf("\n| 200 x 200, ratio over %d seeds | lowest | highest |\n|---|--:|--:|\n", SEEDS);
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        double lowest = INFINITY, highest = 0;
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            double ratio = ratio_on_seed(families[i], seed);
            lowest = fmin(lowest, ratio);
            highest = fmax(highest, ratio);
        }
        printf("| %s | %.1f | %.1f |\n", families[i], lowest, highest);
    }
}

int main(int count, char **paths)
{
    calls_prepare();
    race_families(1000, "1000 x 1000");
    race_families(200, "200 x 200");
    race_seeds();
    if (count > 1)
        print_head("file");
    for (int i = 1; i < count; i++) {
        call *call = new_call(GUARDIANS, "", span_of(NULL));
        load_file(&call->request.body, paths[i], SIZE_MAX);
        if (finished(call)->error.code)
            give_up(paths[i], (int)call->error.line, call->error.detail);
        race(basename(paths[i]), board_of(call)->cells);
        free_call(call);
    }
    return 0;
}
