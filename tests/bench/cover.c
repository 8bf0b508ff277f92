/* What the covering search reaches in 2 s, beside a plain greedy and HiGHS on the same problem. */
#include "bench/peers/lists.h"
#include "bench/peers/peers.h"
#include "cli/cli.h"
#include "support/calls.h"
#include "support/families.h"
#include "support/require.h"

#define SECONDS 2.0
enum { HIGHS_SECONDS = 10 };

/* A board takes the requests whose name is in its own. */
static const struct {
    const char *board, *request;
    floor_plan plan;
} requests[] = {
    {"office", "fewest, radius 6, sight", {NULL, GW_FEWEST, GW_SIGHT, 4, GW_CIRCLE, 6}},
    {"office",
     "cover, budget 20, radius 6, sight",
     {NULL, GW_COVER, GW_SIGHT, 4, GW_CIRCLE, 6, 0, 20}},
    {"rooms", "fewest, radius 3", {NULL, GW_FEWEST, GW_IGNORE, 4, GW_CIRCLE, 3}},
    {"rooms", "fewest, radius 6", {NULL, GW_FEWEST, GW_IGNORE, 4, GW_CIRCLE, 6}},
    {"rooms", "fewest, radius 6, sight", {NULL, GW_FEWEST, GW_SIGHT, 4, GW_CIRCLE, 6}},
    {"rooms", "most, spacing 4", {NULL, GW_MOST, GW_IGNORE, 4, GW_CIRCLE, 0, 4}},
    {"Berlin", "fewest, radius 3", {NULL, GW_FEWEST, GW_IGNORE, 4, GW_CIRCLE, 3}},
    {"Berlin", "fewest, radius 12, sight", {NULL, GW_FEWEST, GW_SIGHT, 4, GW_CIRCLE, 12}},
    {"Berlin", "most, spacing 4", {NULL, GW_MOST, GW_IGNORE, 4, GW_CIRCLE, 0, 4}},
    {"warehouse", "fewest, radius 8, sight", {NULL, GW_FEWEST, GW_SIGHT, 4, GW_CIRCLE, 8}},
    {"warehouse",
     "cover, budget 100, radius 8, sight",
     {NULL, GW_COVER, GW_SIGHT, 4, GW_CIRCLE, 8, 0, 100}},
    {"random-64", "fewest, radius 5, sight", {NULL, GW_FEWEST, GW_SIGHT, 4, GW_CIRCLE, 5}},
    {"random-64", "most, spacing 6, sight", {NULL, GW_MOST, GW_SIGHT, 4, GW_CIRCLE, 0, 6}},
};

static gw_order wrap_up_at(void *context, const gw_progress *progress)
{
    (void)progress;
    return seconds_now() < *(double *)context ? GW_GO_ON : GW_WRAP_UP;
}

static void print_figure(const highs_result *highs, double figure)
{
    if (isnan(figure))
        printf(" %s |", highs->installed ? "none" : "not installed");
    else
        printf(" %.6g |", figure);
}

static void race(const char *name, const char *request, const floor_plan *plan)
{
    double end = seconds_now() + SECONDS;
    gw_problem *problem = problem_of_plan(plan);
    gw_solution *solution;
    gw_report report;
    REQUIRE(gw_solve(problem, GW_UNTIL_TOLD, &(gw_hooks){&end, wrap_up_at}, &solution, NULL) ==
            GW_OK);
    double seconds = seconds_now() - end + SECONDS;
    REQUIRE(gw_check(problem, gw_solution_guardians(solution), NULL, &report) == GW_OK &&
            !report.fault.kind);
    lists lists = lists_of(plan);
    printf("| %s | %s | %ld | %ld | %.2f | %ld |", name, request, (long)report.value,
           (long)gw_solution_bound(solution), seconds, (long)greedy_value(&lists));
    highs_result highs = run_highs(&lists, HIGHS_SECONDS);
    print_figure(&highs, highs.value);
    print_figure(&highs, highs.bound);
    puts("");
    fflush(stdout);
    lists_free(&lists);
    gw_solution_free(solution);
    gw_problem_free(problem);
}

static void race_board(const char *name, gw_grid *cells)
{
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        floor_plan plan = requests[i].plan;
        plan.cells = cells;
        if (strstr(name, requests[i].board))
            race(name, requests[i].request, &plan);
    }
}

int main(int count, char **paths)
{
    puts("\n| board | request | gridward | its bound | s | greedy | HiGHS | its bound "
         "|\n|---|---|--:|--:|--:|--:|--:|--:|");
    bool has_rooms = false;
    for (int i = 1; i < count; i++)
        has_rooms |= strstr(basename(paths[i]), "rooms") != NULL;
    if (!has_rooms) {
        gw_grid *rooms = family_board("rooms", 200, 1);
        race_board("rooms", rooms);
        gw_grid_free(rooms);
    }
    for (int i = 1; i < count; i++) {
        call *call = new_call(GUARDIANS, "", span_of(NULL));
        load_file(&call->request.body, paths[i], SIZE_MAX);
        if (finished(call)->error.code)
            give_up(paths[i], (int)call->error.line, call->error.detail);
        race_board(basename(paths[i]), board_of(call)->cells);
        free_call(call);
    }
    return 0;
}
