/* Estimates of the DP's work and memory: for one strip, and for any board of a size. */
#include "guardians/dp/parts.h"

#include "base/numbers.h"

#include <math.h>

/* A board this small is narrow, and keeps the DP busy for milliseconds at most. */
#define SMALL_BOARD 144

static double states_of_line(const task *task, const int64_t *costs, int width)
{
    double states = 1;
    int run = 0;
    for (int offset = 0; offset <= width; offset++) {
        if (offset < width && costs[offset] != ABSENT) {
            run++;
            continue;
        }
        states *= gwi_states_of_run(run, task->goal, task->clash);
        run = 0;
    }
    return states;
}

workload gwi_part_workload(const parts *parts, sweeper *sweeper)
{
    if (!gwi_part_to_strip(parts, sweeper))
        return (workload){INFINITY, INFINITY};
    workload workload = {0, 0};
    int width = sweeper->strip.width;
    for (int cell = 0; cell < cells_to_sweep(sweeper); cell += width) {
        double states = states_of_line(parts->task, sweeper->cost + cell, width);
        workload.states = MAX(workload.states, states);
        workload.work += states * width;
    }
    return workload;
}

/* Measured on the widest open parts, for each state that gwi_states_of_run expects. */
typedef struct usage {
    double automaton_bytes; /* at each offset of a line */
    double layer_states;
} usage;

static usage usage_of(const task *task)
{
    static const usage usages[2][2] = {
        [GW_MOST] = {{48, 1.15}, {48, 1.15}}, [GW_FEWEST] = {{20, 0.25}, {26, 0.25}}};
    return usages[task->goal][reaches_corners(task->clash)];
}

static bool is_asked_for(const task *task)
{
    return task->problem->method == GW_DP || task->problem->ways;
}

/* Under GW_SEARCH the DP only finishes small boards, and so adds little to the memory needed. */
workload gwi_dp_reach(const task *task)
{
    if (is_asked_for(task))
        return (workload){GW_DP_MAX_STATES, GW_DP_MAX_WORK};
    return task->problem->method == GW_AUTO ? (workload){3e5, 2.5e8} : (workload){2e4, 4e6};
}

/* No part is wider than the board. */
static int breadth_of(const task *task)
{
    return MIN(MIN(task->cells->height, task->cells->width), STRIP_MAX_WIDTH);
}

double gwi_automata_bytes(const task *task)
{
    int width = breadth_of(task);
    while (gwi_states_of_run(width, task->goal, task->clash) > gwi_dp_reach(task).states)
        width--;
    double open =
        usage_of(task).automaton_bytes * width * gwi_states_of_run(width, task->goal, task->clash);
    /* Holes make up to four times the states. Room is allowed for those, up to a fixed size. */
    return 1e5 + MIN(4 * open, MAX(open, is_asked_for(task) ? 4e8 : 6e7));
}

/* The layers, and the trail and saved layers of trace.c or the counts of tally.c. */
static double sweep_bytes(const task *task)
{
    double states = MIN(gwi_states_of_run(breadth_of(task), task->goal, task->clash),
                        gwi_dp_reach(task).states);
    double work = MIN(states * area_of(task), gwi_dp_reach(task).work);
    double strip_cells =
        MIN(area_of(task), (double)STRIP_MAX_WIDTH * MAX(task->cells->height, task->cells->width));
    double layers = 100 * states, short_trail = 11 * MIN(work + 8 * strip_cells, 4.2e6);
    double long_trail = 24 * (double)square_root((int64_t)(states * work));
    return usage_of(task).layer_states * (layers + long_trail) + short_trail + 16 * strip_cells;
}

estimate gwi_dp_estimate(const task *task)
{
    /* By cell: the list of a part, and the flags and waiting subtrees of a tree. */
    double bytes = gwi_automata_bytes(task) + sweep_bytes(task) + 16 * padded_area_of(task);
    return (estimate){area_of(task) <= SMALL_BOARD ? 25 : INFINITY, bytes};
}
