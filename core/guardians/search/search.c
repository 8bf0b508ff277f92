/* The schedule. It counts work, never time, so a seed always takes the same path. */
#include "guardians/search/search.h"

#include "base/numbers.h"
#include "guardians/search/bound.h"

enum {
    NARROWEST = 3,
    IDLE_PASSES_PER_WIDTH = 2,
    IMPROVING_PER_BOUNDING = 4,
    FIRST_PRICE_PASSES = 16,
    MOST_PRICE_PASSES = 512,
    WORK_WITHOUT_HOOK = 500000000
};

typedef struct schedule {
    int widest; /* keeps one window within some milliseconds */
    int improve_width, idle_passes, improve_passes;
    int bound_round;
    int64_t bound_work;
} schedule;

static int widest_strip(const task *task)
{
    if (task->goal == GW_MOST)
        return 16;
    return task->diagonal ? 9 : 11;
}

/* Strips widen quickly to those that gain most for their work, and further only as that dries up.
 */
static void take_improving_turn(searcher *searcher, schedule *schedule)
{
    int64_t before = searcher->cost;
    int cruising = schedule->widest * 2 / 3;
    gwi_improve(searcher, schedule->improve_width, schedule->improve_passes++ & 1);
    schedule->idle_passes += searcher->cost == before || schedule->improve_width < cruising;
    if (schedule->idle_passes == IDLE_PASSES_PER_WIDTH) {
        schedule->idle_passes = 0;
        schedule->improve_width =
            schedule->improve_width < schedule->widest ? schedule->improve_width + 1 : cruising;
    }
}

/* Each round sharpens the prices. From the third on, ever wider strips use them. */
static void take_bounding_turn(searcher *searcher, schedule *schedule, prices *prices)
{
    gwi_run *run = searcher->task->run;
    int64_t before = run->work;
    int round = schedule->bound_round++;
    gwi_prices_refine(prices, MIN(FIRST_PRICE_PASSES << MIN(2 * round, 8), MOST_PRICE_PASSES));
    if (round < 3 && !run->wrap_up)
        gwi_bound_by_cells(searcher, prices);
    if (round >= 2)
        gwi_bound_by_strips(searcher, prices, MIN(2 + 2 * round, schedule->widest + 1), round & 1);
    schedule->bound_work += run->work - before;
}

static bool bounding_is_due(const schedule *schedule, int64_t work)
{
    bool widest_tried_both_ways = 2 * (schedule->bound_round - 1) > schedule->widest;
    return !widest_tried_both_ways && schedule->bound_work * (IMPROVING_PER_BOUNDING + 1) < work;
}

bool gwi_search(const task *task, uint64_t seed, int64_t *gap)
{
    gwi_run *run = task->run;
    searcher searcher = {task, seed, {.run = run, .diagonal = task->diagonal}, .floor = INT64_MIN};
    schedule schedule = {.widest = widest_strip(task), .improve_width = NARROWEST};
    prices prices;
    searcher.settled = gwi_total_weight(task, task->guardians);
    if (!gwi_start_from_lattice(task) || !gwi_prices_begin(&prices, task))
        return false;
    searcher.cost = cost_sign(task) * (gwi_total_weight(task, task->guardians) - searcher.settled);
    gwi_bound_by_cells(&searcher, &prices);
    if (task->goal == GW_FEWEST)
        searcher.floor = MAX(searcher.floor, 0);

    int64_t start = run->work;
    while (run->status == GW_OK && search_goes_on(&searcher) && gwi_poll(run) &&
           (run->hooks.poll || run->work - start < WORK_WITHOUT_HOOK)) {
        if (bounding_is_due(&schedule, run->work - start))
            take_bounding_turn(&searcher, &schedule, &prices);
        else
            take_improving_turn(&searcher, &schedule);
    }
    if (run->status != GW_OK)
        return false;
    *gap = searcher.cost - searcher.floor;
    return true;
}
