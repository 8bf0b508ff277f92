/* The best placement and bound so far, and what the caller's poll hook sees of them. */
#include "guardians/strips/strips.h"

#include "base/numbers.h"
#include "guardians/dp/backlog.h"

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

void gwi_searcher_end(searcher *searcher)
{
    gwi_team_end(&searcher->team);
}

const circuit *gwi_circuit_of(searcher *searcher, int width)
{
    const task *task = searcher->task;
    if (!searcher->circuits[width])
        searcher->circuits[width] = gwi_circuit_new(task->run, width, task->goal, task->clash);
    return searcher->circuits[width];
}

static void publish(const searcher *searcher)
{
    const task *task = searcher->task;
    int64_t sign = cost_sign(task);
    assert(searcher->bound <= searcher->cost);
    if (searcher->bound != NO_BOUND)
        task->run->progress =
            (gw_progress){true, searcher->settled + sign * searcher->cost,
                          searcher->settled + sign * searcher->bound, task->guardians};
}

void gwi_offer_placement(searcher *searcher, const gw_grid *placement)
{
    const task *task = searcher->task;
    int64_t cost = gwi_cost_of(task, placement);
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
    searcher->bound = MAX(searcher->bound, bound);
    publish(searcher);
}

/*
 * Takes whole parts out of the search, with an optimal placement on them. Parts do not interact, so
 * a bound less their least cost is a bound for the others.
 */
static void settle(searcher *searcher, const gw_grid *parts, const gw_grid *optimal)
{
    task *task = searcher->task;
    gw_grid *guardians = task->guardians, *unsettled = searcher->unsettled;
    int64_t sign = cost_sign(task), value = gwi_grid_total(optimal, task->weights);
    for (ptrdiff_t i = 0; i < word_count(parts); i++)
        guardians->words[i] = (guardians->words[i] & ~parts->words[i]) | optimal->words[i];
    gwi_defend_rest(task); /* cells of weight 0 */
    for (ptrdiff_t i = 0; i < word_count(parts); i++)
        unsettled->words[i] = task->cells->words[i] & ~parts->words[i];
    task->cells = unsettled;
    searcher->settled += value;
    searcher->cost = sign * (gwi_grid_total(guardians, task->weights) - searcher->settled);
    searcher->bound = gw_grid_count(unsettled) ? searcher->bound - sign * value : 0;
    publish(searcher);
}

/* They are made again on demand, and meanwhile leave their memory to the sweeps. */
static void free_bundles(const searcher *searcher)
{
    for (int thread = 0; thread < searcher->team.size; thread++) {
        gwi_free(searcher->bundles[thread].memory);
        searcher->bundles[thread] = (bundle){0};
    }
}

bool gwi_settle_parts(searcher *searcher, int64_t work)
{
    task exact = *searcher->task;
    work = MIN(work, exact.run->work_limit - exact.run->work);
    if (!gwi_may_search(exact.run) || !gwi_backlog_fits(&exact, work))
        return false;
    free_bundles(searcher);
    if (!searcher->unsettled)
        searcher->unsettled = gwi_grid_like(exact.run, exact.cells);
    exact.guardians = gwi_grid_like(exact.run, exact.cells);
    gw_grid *swept = gwi_grid_like(exact.run, exact.cells);
    bool any = swept && gwi_sweep_backlog(&exact, work, swept);
    if (any)
        settle(searcher, swept, exact.guardians);
    gwi_free(exact.guardians);
    gwi_free(swept);
    return any;
}
