/* The best placement and bound so far, and what the caller's poll hook sees of them. */
#include "guardians/strips/strips.h"

#include "guardians/dp/exact.h"

#define NO_BOUND INT64_MIN

bool gwi_searcher_begin(searcher *searcher, task *task, int most_threads)
{
    *searcher = (struct searcher){task, .random = task->problem->seed, .cost = INT64_MAX,
                                  .bound = task->goal == GW_FEWEST ? 0 : NO_BOUND};
    searcher->settled = gwi_grid_total(task->guardians, task->weights);
    if (gwi_team_begin(&searcher->team, task->run, task->problem->threads, most_threads))
        searcher->bundles =
            gwi_alloc_zeroed(task->run, (size_t)searcher->team.size, sizeof(bundle));
    return searcher->bundles != NULL;
}

/* Called at every gain. */
static void publish(const searcher *searcher)
{
    const task *task = searcher->task;
    int64_t sign = cost_sign(task);
    assert(searcher->bound <= searcher->cost);
    if (task->problem->patience)
        gwi_limit_work(task->run, task->problem->patience);
    if (searcher->bound != NO_BOUND)
        task->run->progress =
            (gw_progress){true, searcher->settled + sign * searcher->cost,
                          searcher->settled + sign * searcher->bound, task->guardians};
}

void gwi_offer_placement(searcher *searcher, const gw_grid *placement)
{
    const task *task = searcher->task;
    int64_t cost = placement_cost(task, placement);
    if (cost >= searcher->cost)
        return;
    for (ptrdiff_t i = 0; i < word_count(placement); i++) {
        assert(!(placement->words[i] & ~task->cells->words[i]));
        task->guardians->words[i] &= ~task->cells->words[i];
        task->guardians->words[i] |= placement->words[i];
    }
    searcher->cost = cost;
    publish(searcher);
}

void gwi_offer_bound(searcher *searcher, int64_t bound)
{
    if (bound <= searcher->bound)
        return;
    searcher->bound = bound;
    publish(searcher);
}

void gwi_try_to_prove(searcher *searcher, int64_t work)
{
    /* The bundles leave their memory to the DP, and are made again on demand. */
    for (int thread = 0; thread < searcher->team.size; thread++) {
        gwi_free(searcher->bundles[thread].memory);
        searcher->bundles[thread] = (bundle){0};
    }
    task exact = *searcher->task;
    exact.guardians = gwi_grid_like(exact.run, exact.cells);
    if (exact.guardians && gwi_try_dp(&exact, work)) {
        /* Even on a tie, since the DP's placement does not depend on the seed. */
        searcher->cost = INT64_MAX;
        gwi_offer_placement(searcher, exact.guardians);
        gwi_offer_bound(searcher, searcher->cost);
        exact.solution->method = exact.problem->method == GW_AUTO ? GW_DP : GW_SEARCH;
    }
    gwi_free(exact.guardians);
}
