/* The DP and the search of the neighbour rule. Arguments are more board files for the gaps. */
#include "cli/cli.h"
#include "support/calls.h"
#include "support/families.h"
#include "support/require.h"
#include "support/threads.h"

#include <limits.h>
#include <time.h>

#define DEFAULT_SECONDS 2.0

typedef struct result {
    int64_t value, bound;
    double cpu_seconds, wall_seconds;
    size_t peak;
} result;

typedef struct gauge {
    double deadline;
    size_t held, peak;
} gauge;

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    REQUIRE(!clock_gettime(clock, &now));
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static gw_order until_deadline(void *context, const gw_progress *progress)
{
    (void)progress;
    const gauge *gauge = context;
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID) < gauge->deadline ? GW_GO_ON : GW_WRAP_UP;
}

static bool reserve(void *context, size_t bytes)
{
    gauge *gauge = context;
    gauge->held += bytes;
    gauge->peak = gauge->held > gauge->peak ? gauge->held : gauge->peak;
    return true;
}

static void release(void *context, size_t bytes)
{
    ((gauge *)context)->held -= bytes;
}

/* GW_UNTIL_TOLD stands for the default time, as CPU time. */
static result measure(const gw_problem *problem, int64_t effort)
{
    double cpu = seconds_on(CLOCK_PROCESS_CPUTIME_ID), wall = seconds_on(CLOCK_MONOTONIC);
    gauge gauge = {cpu + DEFAULT_SECONDS};
    gw_hooks hooks = {&gauge, effort == GW_UNTIL_TOLD ? until_deadline : NULL, reserve, release};
    gw_solution *solution;
    REQUIRE(gw_solve(problem, effort, &hooks, &solution, NULL) == GW_OK);
    result result = {gw_solution_value(solution), gw_solution_bound(solution),
                     seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu, seconds_on(CLOCK_MONOTONIC) - wall,
                     gauge.peak};
    gw_solution_free(solution);
    REQUIRE(result.peak <= gw_problem_memory(problem));
    return result;
}

static gw_problem *pose(const gw_grid *cells, gw_goal goal, int neighbors, gw_method method)
{
    gw_problem *problem;
    REQUIRE(gw_problem_new(cells, NULL, &problem) == GW_OK);
    gw_problem_set_goal(problem, goal);
    gw_problem_set_neighbors(problem, neighbors);
    gw_problem_set_method(problem, method);
    return problem;
}

static void print_gap(const char *name, const gw_grid *cells, gw_goal goal, int neighbors,
                      gw_method method)
{
    gw_problem *problem = pose(cells, goal, neighbors, method);
    result result = measure(problem, GW_UNTIL_TOLD);
    double gap =
        (double)llabs(result.value - result.bound) / (double)(result.value + !result.value);
    printf("| %s, %d x %d | %s, %d neighbours | %s | %ld | %ld | %.2f%% | %.2f | %.0f |\n", name,
           gw_grid_height(cells), gw_grid_width(cells), goal == GW_MOST ? "most" : "fewest",
           neighbors, gw_method_name(method), (long)result.value, (long)result.bound, 100 * gap,
           result.cpu_seconds, (double)result.peak / 1e6);
    fflush(stdout);
    gw_problem_free(problem);
}

static void print_made_boards(void)
{
    static const struct {
        int height, width;
        gw_goal goal;
    } open[] = {{16, 200, GW_FEWEST}, {20, 20, GW_FEWEST}, {20, 200, GW_MOST}};
    static const struct {
        const char *family;
        int side;
        gw_goal goal;
        int neighbors;
    } wide[] = {{"full", 200, GW_FEWEST, 4},     {"holes15", 200, GW_FEWEST, 4},
                {"rooms", 200, GW_FEWEST, 4},    {"holes15", 1000, GW_FEWEST, 4},
                {"serpent", 4096, GW_FEWEST, 4}, {"maze1", 512, GW_FEWEST, 4},
                {"maze2", 512, GW_FEWEST, 4},    {"maze4", 512, GW_FEWEST, 4},
                {"holes15", 200, GW_FEWEST, 8},  {"holes15", 200, GW_MOST, 8}};
    uint64_t random = 1;
    for (size_t i = 0; i < COUNT_OF(open); i++) {
        gw_grid *cells = sprinkled_board(open[i].height, open[i].width, 0, &random);
        print_gap("open", cells, open[i].goal, 4, GW_DP);
        gw_grid_free(cells);
    }
    /* Its narrow parts alone would keep the DP busy for longer than the limit. */
    gw_grid *ragged = sprinkled_board(30, 10000, 40, &random);
    print_gap("holes40", ragged, GW_FEWEST, 4, GW_AUTO);
    gw_grid_free(ragged);
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        gw_grid *cells = family_board(wide[i].family, wide[i].side, 1);
        print_gap(wide[i].family, cells, wide[i].goal, wide[i].neighbors, GW_AUTO);
        gw_grid_free(cells);
    }
}

static void print_file(const char *path)
{
    call *call = new_call(GUARDIANS, "", span_of(NULL));
    load_file(&call->request.body, path, SIZE_MAX);
    if (finished(call)->error.code)
        give_up(path, (int)call->error.line, call->error.detail);
    print_gap(basename(path), board_of(call)->cells, GW_FEWEST, 4, GW_AUTO);
    free_call(call);
}

static void print_speedups(void)
{
    enum { EFFORT = 2000 };
    gw_grid *cells = family_board("holes15", 1000, 1);
    gw_problem *problem = pose(cells, GW_FEWEST, 4, GW_AUTO);
    result one = measure(problem, EFFORT);
    gw_problem_set_vector_limit(problem, 0);
    result portable = measure(problem, EFFORT);
    gw_problem_set_vector_limit(problem, INT_MAX);
    gw_problem_set_threads(problem, 2, run_on_new_threads, NULL);
    result two = measure(problem, EFFORT);
    REQUIRE(one.value == portable.value && one.bound == portable.bound);
    REQUIRE(one.value == two.value && one.bound == two.bound);
    printf("\n| holes15, 1000 x 1000, fewest, effort %d | s | speed |\n|---|--:|--:|\n", EFFORT);
    printf("| one thread | %.2f | 1.00 |\n", one.wall_seconds);
    printf("| one thread, portable | %.2f | %.2f |\n", portable.wall_seconds,
           one.cpu_seconds / portable.cpu_seconds);
    printf("| two threads | %.2f | %.2f |\n", two.wall_seconds,
           one.wall_seconds / two.wall_seconds);
    gw_problem_free(problem);
    gw_grid_free(cells);
}

int main(int count, char **paths)
{
    calls_prepare();
    puts("\n| board | goal | method | value | bound | gap | CPU s | MB "
         "|\n|---|---|---|--:|--:|--:|--:|--:|");
    print_made_boards();
    for (int i = 1; i < count; i++)
        print_file(paths[i]);
    print_speedups();
    return 0;
}
