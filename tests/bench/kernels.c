/* The covering search and its bound, each alone, with the vector kernels and the portable ones. */
#include "guardians/cover/goals.h"
#include "guardians/engine.h"
#include "support/families.h"
#include "support/floors.h"
#include "support/require.h"

#include <time.h>

enum { EFFORT = 300, RUNS = 5, WIDTHS = 2 };

typedef struct lap {
    double seconds;
    int64_t result;
} lap;

static lap time_passes(cover *cover, bool bound)
{
    improver improver = {0};
    dual dual = {0};
    REQUIRE(bound ? cover->goal->begin_dual(&dual, cover)
                  : cover->goal->begin_search(&improver, cover));
    gwi_limit_work(cover->run, EFFORT);
    clock_t began = clock();
    while (gwi_may_search(cover->run)) {
        if (bound)
            gwi_dual_pass(&dual);
        else
            gwi_improver_pass(&improver);
    }
    return (lap){(double)(clock() - began) / CLOCKS_PER_SEC, bound ? dual.total : cover->cost};
}

static lap measure(gw_problem *problem, bool bound, int bits)
{
    gwi_run run;
    gwi_begin(&run, NULL);
    gw_problem_set_vector_limit(problem, bits);
    task task = gwi_task_of(problem);
    task.run = &run;
    task.guardians = gwi_grid_like(&run, problem->cells);
    team team;
    cover cover;
    REQUIRE(gwi_team_begin(&team, &run, problem->threads, 1) &&
            gwi_cover_prepare(&cover, &task, &gwi_fewest_goal, &team) && cover.goal->start(&cover));
    lap lap = time_passes(&cover, bound);
    gwi_team_end(&team);
    REQUIRE(gwi_end(&run) == GW_OK);
    return lap;
}

/* The widths take turns, and each counts with its best run. */
static void compare_widths(gw_problem *problem, bool bound, const char *name)
{
    static const int widths[WIDTHS] = {0, 256};
    lap best[WIDTHS] = {{0}};
    for (int run = 0; run < RUNS; run++) {
        for (size_t i = 0; i < WIDTHS; i++) {
            if (gwi_vector_bits(widths[i]) != widths[i])
                continue;
            lap lap = measure(problem, bound, widths[i]);
            if (!run || lap.seconds < best[i].seconds)
                best[i] = lap;
            REQUIRE(lap.result == best[0].result);
        }
    }
    printf("| %s | %.2f |", name, best[0].seconds);
    for (size_t i = 1; i < WIDTHS; i++) {
        if (best[i].seconds > 0)
            printf(" %.1f", best[0].seconds / best[i].seconds);
        printf(" |");
    }
    puts("");
}

int main(void)
{
    static const char *const names[] = {"the search", "the search, with sight", "the bound",
                                        "the bound, with sight"};
    puts("\n| rooms, 200 a side, radius 6 | portable, s | AVX2, speed "
         "|\n|---|--:|--:|");
    for (size_t row = 0; row < sizeof names / sizeof *names; row++) {
        gw_walls walls = row % 2 ? GW_SIGHT : GW_IGNORE;
        floor_plan plan = {family_board("rooms", 200, 1), GW_FEWEST, walls, 4, GW_CIRCLE, 6};
        gw_problem *problem = problem_of_plan(&plan);
        compare_widths(problem, row / 2, names[row]);
        gw_problem_free(problem);
        plan_free(&plan);
    }
    return 0;
}
