/*
 * The cheapest cover of explicit sets, beside a greedy and HiGHS. Each argument is a file with
 * the numbers of rows and of sets, and then for each row its size and its sets, counted from 0 and
 * in rising order. All costs are 1. Without such a file, it covers a square with discs.
 */
#include "bench/peers/explicit.h"
#include "bench/peers/peers.h"
#include "support/require.h"

#include <math.h>
#include <string.h>

enum { SECONDS = 10, HIGHS_SECONDS = 10, SIDE = 60, RADIUS = 5 };

typedef struct stopwatch {
    double start, found;
    int64_t cost;
} stopwatch;

static gw_order until_time_is_up(void *context, const gw_progress *progress)
{
    (void)progress;
    return seconds_now() < ((stopwatch *)context)->start + (double)SECONDS ? GW_GO_ON : GW_WRAP_UP;
}

static void note_answer(void *context, const sets_answer *answer)
{
    stopwatch *watch = context;
    if (answer->cost != watch->cost)
        *watch = (stopwatch){watch->start, seconds_now() - watch->start, answer->cost};
}

static int next_number(FILE *file, const char *path, int low, int high)
{
    char word[16], *end = word;
    long number = fscanf(file, "%15s", word) == 1 ? strtol(word, &end, 10) : 0;
    if (end == word || *end || number < low || number > high)
        give_up(path, 0, "the form of an instance");
    return (int)number;
}

static void read_instance(sets *sets, gwi_run *run, const char *path)
{
    FILE *file = fopen(path, "r");
    REQUIRE(file);
    int rows = next_number(file, path, 0, INT32_MAX), count = next_number(file, path, 1, INT32_MAX);
    int *members = gwi_alloc(run, (size_t)count, sizeof *members);
    REQUIRE(gwi_sets_begin(sets, run, count));
    while (rows--) {
        int size = next_number(file, path, 1, count);
        for (int i = 0; i < size; i++)
            members[i] = next_number(file, path, i ? members[i - 1] + 1 : 0, count - 1);
        REQUIRE(gwi_sets_add_row(sets, members, size, 1, 1));
    }
    fclose(file);
}

static void make_discs(sets *sets, gwi_run *run)
{
    REQUIRE(gwi_sets_begin(sets, run, SIDE * SIDE));
    for (int row = 0; row < SIDE * SIDE; row++) {
        int members[SIDE * SIDE], size = 0;
        for (int set = 0; set < SIDE * SIDE; set++) {
            int x = set % SIDE - row % SIDE, y = set / SIDE - row / SIDE;
            if (x * x + y * y <= RADIUS * RADIUS)
                members[size++] = set;
        }
        REQUIRE(gwi_sets_add_row(sets, members, size, 1, 1));
    }
}

static void require_cover(const sets *sets, const sets_answer *answer)
{
    bool *chosen = gwi_alloc_zeroed(sets->run, (size_t)sets->set_count, sizeof *chosen);
    REQUIRE(chosen && answer->count == answer->cost);
    for (int i = 0; i < answer->count; i++)
        chosen[answer->chosen[i]] = true;
    for (int row = 0, k = 0; row < sets->row_count; row++) {
        bool met = false;
        for (; k < sets->rows[row].end; k++)
            for (int set = sets->intervals[k].first; set < sets->intervals[k].end; set++)
                met |= chosen[set];
        REQUIRE(met);
    }
}

static void print_figure(const highs_result *highs, double figure)
{
    if (isnan(figure))
        printf(" %s |", highs->installed ? "none" : "not installed");
    else
        printf(" %.6g |", figure);
}

/* A path of NULL stands for the discs. */
static void race(const char *path)
{
    stopwatch watch = {0};
    gwi_run run;
    sets sets;
    sets_answer answer;
    gwi_begin(&run, NULL);
    if (path)
        read_instance(&sets, &run, path);
    else
        make_discs(&sets, &run);
    run.hooks = (gw_hooks){&watch, until_time_is_up};
    watch.start = seconds_now();
    REQUIRE(gwi_sets_solve(&sets, &(sets_request){.context = &watch, .improved = note_answer},
                           &answer));
    require_cover(&sets, &answer);
    printf("| %s | %d | %d | %ld | %ld | %.2f |", path ? basename(path) : "discs", sets.row_count,
           sets.set_count, (long)answer.cost, (long)answer.bound, watch.found);
    sets_answer greedy = greedy_on_sets(&sets, CHEAPEST_COVER, 0);
    require_cover(&sets, &greedy);
    printf(" %ld |", (long)greedy.cost);
    free(greedy.chosen);
    highs_result highs = highs_on_sets(&sets, CHEAPEST_COVER, 0, HIGHS_SECONDS);
    print_figure(&highs, highs.value);
    print_figure(&highs, highs.bound);
    puts("");
    fflush(stdout);
    gwi_end(&run);
}

int main(int count, char **paths)
{
    puts("\n| instance | rows | sets | gridward | its bound | found at s | greedy | HiGHS | its "
         "bound |\n"
         "|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (int i = 1; i < count; i++)
        race(paths[i]);
    if (count == 1)
        race(NULL);
    return 0;
}
