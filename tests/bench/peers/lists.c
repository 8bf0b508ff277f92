#include "bench/peers/lists.h"

#include "support/require.h"

#include <math.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t list_reach(const floor_plan *plan, const int *numbers, position from, int *members)
{
    bool most = plan->goal == GW_MOST;
    int extent = (int)(most ? plan->spacing : plan->radius), width = gw_grid_width(plan->cells);
    size_t count = 0;
    for (position to = {from.row - extent, 0}; to.row <= from.row + extent; to.row++)
        for (to.column = from.column - extent; to.column <= from.column + extent; to.column++)
            if (gw_grid_get(plan->cells, to.row, to.column) &&
                (most ? plan_clashes : plan_defends)(plan, from, to))
                members[count++] = numbers[to.row * width + to.column];
    return count;
}

lists lists_of(const floor_plan *plan)
{
    int width = gw_grid_width(plan->cells), area = gw_grid_height(plan->cells) * width;
    size_t side = 2 * (size_t)fmax(plan->radius, plan->spacing) + 1;
    int *numbers = calloc((size_t)area, sizeof *numbers);
    lists lists = {plan, 0, calloc((size_t)area + 1, sizeof(size_t)),
                   calloc((size_t)area * side * side, sizeof(int))};
    for (int i = 0; i < area; i++)
        numbers[i] = gw_grid_get(plan->cells, i / width, i % width) ? lists.count++ : -1;
    for (int i = 0; i < area; i++) {
        if (numbers[i] < 0)
            continue;
        size_t *start = lists.start + numbers[i];
        start[1] = start[0] + list_reach(plan, numbers, (position){i / width, i % width},
                                         lists.members + start[0]);
    }
    free(numbers);
    return lists;
}

void lists_free(lists *lists)
{
    free(lists->start);
    free(lists->members);
}

/* `open` is by cell how many of those that it reaches are not done yet. */
static int best_site(const lists *lists, const int *open, const bool *done)
{
    bool most = lists->plan->goal == GW_MOST;
    int best = -1;
    for (int i = 0; i < lists->count; i++)
        if ((most ? !done[i] : open[i] > 0) &&
            (best < 0 || (most ? open[i] < open[best] : open[i] > open[best])))
            best = i;
    return best;
}

int64_t greedy_value(const lists *lists)
{
    int *open = calloc((size_t)lists->count + 1, sizeof *open);
    bool *done = calloc((size_t)lists->count + 1, sizeof *done),
         budgeted = lists->plan->goal == GW_COVER;
    int64_t placed = 0, defended = 0;
    for (int i = 0; i < lists->count; i++)
        open[i] = (int)(lists->start[i + 1] - lists->start[i]);
    for (int site;
         (!budgeted || placed < lists->plan->budget) && (site = best_site(lists, open, done)) >= 0;
         placed++) {
        for (size_t k = lists->start[site]; k < lists->start[site + 1]; k++) {
            int cell = lists->members[k];
            for (size_t j = lists->start[cell]; !done[cell] && j < lists->start[cell + 1]; j++)
                open[lists->members[j]]--;
            defended += !done[cell];
            done[cell] = true;
        }
    }
    free(open);
    free(done);
    return budgeted ? defended : placed;
}

static void write_sum(FILE *file, char letter, int count)
{
    for (int i = 0; i < count; i++)
        fprintf(file, " + %c%d\n", letter, i);
}

/* In the CPLEX LP format. x is a guardian, and d a defended cell. */
static void write_model(FILE *file, const void *subject)
{
    const lists *lists = subject;
    gw_goal goal = lists->plan->goal;
    fputs(goal == GW_FEWEST ? "min\n" : "max\n", file);
    write_sum(file, goal == GW_COVER ? 'd' : 'x', lists->count);
    fputs("st\n", file);
    for (int i = 0; i < lists->count; i++) {
        for (size_t k = lists->start[i]; k < lists->start[i + 1]; k++) {
            if (goal != GW_MOST)
                fprintf(file, " + x%d\n", lists->members[k]);
            else if (lists->members[k] > i)
                fprintf(file, " + x%d + x%d <= 1\n", i, lists->members[k]);
        }
        if (goal != GW_MOST)
            fprintf(file, goal == GW_COVER ? " - d%d >= 0\n" : " >= 1\n", i);
    }
    if (goal == GW_COVER) {
        write_sum(file, 'x', lists->count);
        fprintf(file, " <= %ld\n", (long)lists->plan->budget);
    }
    fputs("binary\n", file);
    for (int i = 0; i < lists->count; i++)
        fprintf(file, goal == GW_COVER ? " x%d d%d\n" : " x%d\n", i, i);
    fputs("end\n", file);
}

static void read_figure(const char *line, const char *name, double *figure)
{
    const char *found = strstr(line, name);
    double value = found ? strtod(found + strlen(name), NULL) : NAN;
    if (isfinite(value))
        *figure = value;
}

highs_result run_highs_on(void (*write)(FILE *file, const void *subject), const void *subject,
                          int seconds)
{
    char path[] = "/tmp/gridward-XXXXXX.lp", command[200], line[400];
    FILE *file = fdopen(mkstemps(path, 3), "w");
    REQUIRE(file);
    write(file, subject);
    REQUIRE(fclose(file) == 0);
    /* Its own limit does not hold while it reads and presolves a large model. */
    snprintf(
        command, sizeof command,
        "cd /tmp && timeout %d highs --threads 1 --time_limit %d --options_file /dev/null %s 2>&1",
        3 * seconds, seconds, path);
    FILE *output =
        popen(command, "r"); /* NOLINT(cert-env33-c): the command holds no outside text */
    REQUIRE(output);
    highs_result result = {true, NAN, NAN};
    while (fgets(line, sizeof line, output)) {
        read_figure(line, "  Primal bound", &result.value);
        read_figure(line, "  Dual bound", &result.bound);
    }
    int status = pclose(output);
    result.installed = WEXITSTATUS(status) != 127;
    unlink(path);
    return result;
}

highs_result run_highs(const lists *lists, int seconds)
{
    return run_highs_on(write_model, lists, seconds);
}
