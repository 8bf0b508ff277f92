/* The covering engine on large boards, and what threads and more time give it. */
#include "bench/peers/peers.h"
#include "support/families.h"
#include "support/floors.h"
#include "support/require.h"
#include "support/threads.h"

#include <math.h>

typedef struct gauge {
    double end, last_poll, longest_wait;
    size_t held, peak;
    double seconds;
    int64_t value, bound;
} gauge;

static gw_order note_poll(void *context, const gw_progress *progress)
{
    (void)progress;
    gauge *gauge = context;
    double now = seconds_now();
    gauge->longest_wait = fmax(gauge->longest_wait, now - gauge->last_poll);
    gauge->last_poll = now;
    return now < gauge->end ? GW_GO_ON : GW_WRAP_UP;
}

static bool note_reserve(void *context, size_t bytes)
{
    gauge *gauge = context;
    gauge->held += bytes;
    gauge->peak = gauge->held > gauge->peak ? gauge->held : gauge->peak;
    return true;
}

static void note_release(void *context, size_t bytes)
{
    ((gauge *)context)->held -= bytes;
}

static gauge measure(const gw_problem *problem, double seconds, int64_t effort)
{
    double began = seconds_now();
    gauge gauge = {began + seconds, began};
    gw_solution *solution;
    REQUIRE(gw_solve(problem, effort, &(gw_hooks){&gauge, note_poll, note_reserve, note_release},
                     &solution, NULL) == GW_OK);
    note_poll(&gauge, NULL);
    gauge.seconds = gauge.last_poll - began;
    gauge.value = gw_solution_value(solution);
    gauge.bound = gw_solution_bound(solution);
    gw_solution_free(solution);
    return gauge;
}

/* It frees the plan. */
static void report(floor_plan *plan, const char *family, const char *layers, double seconds)
{
    static const char *const walls[] = {
        [GW_IGNORE] = "", [GW_SIGHT] = ", sight", [GW_WALK] = ", walk"};
    gw_problem *problem = problem_of_plan(plan);
    gauge gauge = measure(problem, seconds, GW_UNTIL_TOLD);
    printf("| %s, %d a side | %sradius %g%s | %ld | %ld | %.2f | %.0f | %.0f |\n", family,
           gw_grid_height(plan->cells), layers, plan->radius, walls[plan->walls], (long)gauge.value,
           (long)gauge.bound, gauge.seconds, (double)gauge.peak / 1e6, gauge.longest_wait * 1e3);
    fflush(stdout);
    gw_problem_free(problem);
    plan_free(plan);
}

static void report_large(const char *family, int side, double radius, gw_walls walls,
                         double seconds)
{
    floor_plan plan = {family_board(family, side, 1), GW_FEWEST, walls, 4, GW_CIRCLE, radius};
    report(&plan, family, "", seconds);
}

static void report_amounts(void)
{
    floor_plan budget = {
        family_board("holes1", 1000, 1), GW_COVER, GW_SIGHT, 4, GW_CIRCLE, 12, 0, 50};
    budget.demand = amounts_up_to(99, budget.cells);
    report(&budget, "holes1", "cover, budget 50, demand, ", 2);
    floor_plan weighted = {family_board("rooms", 4096, 1), GW_FEWEST, GW_SIGHT, 4, GW_CIRCLE, 64};
    weighted.weights = amounts_up_to(99, weighted.cells);
    /* The first cell of each run is a site, and sees along it, so that every target is in reach. */
    uint64_t random = 1;
    weighted.sites = sprinkled_board(4096, 4096, 70, &random);
    for (int i = 0; i < 4096 * 4096; i++)
        if (i % 4096 == 0 || !gw_grid_get(weighted.cells, i / 4096, i % 4096 - 1))
            gw_grid_set(weighted.sites, i / 4096, i % 4096, true);
    report(&weighted, "rooms", "weights, sites, ", 2);
}

/* Both runs make the same moves, so their times compare directly. */
static void report_threads(double radius, gw_walls walls)
{
    enum { EFFORT = 3000 };
    floor_plan plan = {family_board("rooms", 1000, 1), GW_FEWEST, walls, 4, GW_CIRCLE, radius};
    gw_problem *problem = problem_of_plan(&plan);
    gauge one = measure(problem, INFINITY, EFFORT);
    gw_problem_set_threads(problem, 2, run_on_new_threads, NULL);
    gauge two = measure(problem, INFINITY, EFFORT);
    REQUIRE(one.value == two.value && one.bound == two.bound);
    printf("| radius %g%s | %.2f | %.2f | %.2f |\n", radius, walls == GW_SIGHT ? ", sight" : "",
           one.seconds, two.seconds, one.seconds / two.seconds);
    fflush(stdout);
    gw_problem_free(problem);
    plan_free(&plan);
}

int main(void)
{
    puts("\n| board | request | value | bound | s | MB | longest ms between polls "
         "|\n|---|---|--:|--:|--:|--:|--:|");
    report_large("rooms", 1000, 10, GW_SIGHT, 2);
    report_large("rooms", 1000, 10, GW_SIGHT, 30);
    report_large("rooms", 1000, 10, GW_WALK, 2);
    report_large("rooms", 1000, 64, GW_IGNORE, 2);
    report_large("rooms", 1000, 64, GW_SIGHT, 2);
    report_large("holes5", 1000, 64, GW_SIGHT, 2);
    report_large("rooms", 4096, 3, GW_IGNORE, 2);
    report_large("rooms", 4096, 3, GW_SIGHT, 2);
    report_amounts();
    puts("\n| rooms, 1000 a side, effort 3000 | one thread, s | two, s | ratio "
         "|\n|---|--:|--:|--:|");
    report_threads(6, GW_IGNORE);
    report_threads(10, GW_SIGHT);
    return 0;
}
