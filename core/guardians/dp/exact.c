/* The DP applied to a whole board, one connected part at a time. */
#include "guardians/dp/backlog.h"
#include "guardians/dp/walk.h"

/* Counting needs the sweep even for a tree. */
static bool within_reach(const task *task, bool counting)
{
    walk walk;
    double work = 0;
    if (!begin_walk(&walk, task))
        return false;
    while (gwi_parts_next(&walk.parts)) {
        if (walk.parts.is_tree && !counting)
            continue;
        if (!gwi_part_to_strip(&walk.parts, &walk.strip))
            return gwi_fail(task->run, GW_TOO_WIDE);
        workload workload = gwi_strip_workload(task, &walk.strip);
        work += workload.work;
        if (work > GW_DP_MAX_WORK || workload.states > GW_DP_MAX_STATES)
            return gwi_fail(task->run, GW_TOO_WIDE);
    }
    return end_walk(&walk);
}

/* Fails with GW_TOO_WIDE, before any sweep, if the board is past the DP's reach. */
static bool solve_all_parts(task *task)
{
    walk walk;
    if (!within_reach(task, false) || !begin_walk(&walk, task))
        return false;
    while (gwi_parts_next(&walk.parts))
        if (walk.parts.is_tree)
            gwi_solve_tree(&walk.parts);
        else if (gwi_part_to_strip(&walk.parts, &walk.strip))
            solve_strip(&walk);
    gwi_defend_rest(task); /* cells of weight 0 */
    return end_walk(&walk);
}

static bool count_ways(const task *task, char **decimal)
{
    walk walk;
    product product = {.count = 0};
    if (!within_reach(task, true) || !begin_walk(&walk, task))
        return false;
    while (gwi_parts_next(&walk.parts)) {
        bigint ways;
        if (!gwi_part_to_strip(&walk.parts, &walk.strip) ||
            !gwi_strip_tally(&walk.sweeper, &walk.strip, &ways) ||
            !gwi_product_include(task->run, &product, ways))
            return false;
    }
    *decimal = gwi_product_decimal(task->run, &product);
    return end_walk(&walk);
}

const engine gwi_dp_engine = {
    .method = GW_DP,
    .applies = gwi_has_neighbor_rule,
    .estimate = gwi_dp_estimate,
    .solve = solve_all_parts,
    .count_ways = count_ways,
    .solve_cheap_parts = gwi_solve_cheap_parts,
};
