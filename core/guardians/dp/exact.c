/* The DP applied to a whole board, one connected part at a time. */
#include "guardians/dp/exact.h"

#include "base/numbers.h"
#include "guardians/dp/parts.h"

/*
 * The sweeps that GW_AUTO makes before a search's limit starts to count. Each part may take so much
 * work for each of its cells, and all share a little more. Estimates only choose which to try: they
 * leave out the cost of new moves, which holes can raise to many times the rest.
 */
enum { OWN_WORK_PER_CELL = 64, SHARED_WORK = 40 * WORK_PER_EFFORT };

/* A walk over the parts of a task, with the memory to sweep each. */
typedef struct walk {
    parts parts;
    sweeper sweeper;
} walk;

static bool begin_walk(walk *walk, const task *task)
{
    *walk =
        (struct walk){.sweeper = {task->run, task, (size_t)gwi_automata_bytes(task), INT64_MAX}};
    return gwi_parts_begin(&walk->parts, task);
}

static bool end_walk(walk *walk)
{
    gwi_parts_end(&walk->parts);
    gwi_sweeper_end(&walk->sweeper);
    return walk->sweeper.run->status == GW_OK;
}

/* Whether the estimates of all the sweeps fit. Counting needs the sweep even for a tree. */
static bool fits_within(const task *task, workload most, bool counting)
{
    walk walk;
    bool fits = begin_walk(&walk, task);
    while (fits && gwi_parts_next(&walk.parts)) {
        if (walk.parts.is_tree && !counting)
            continue;
        workload part = gwi_part_workload(&walk.parts, &walk.sweeper);
        most.work -= part.work;
        fits = most.work >= 0 && part.states <= most.states;
    }
    return end_walk(&walk) && fits;
}

static bool require_reach(const task *task, bool counting)
{
    return fits_within(task, gwi_dp_reach(task), counting) || gwi_fail(task->run, GW_TOO_WIDE);
}

static bool solve_parts(walk *walk)
{
    bool solved = true;
    while (solved && gwi_parts_next(&walk->parts))
        solved = walk->parts.is_tree ? gwi_solve_tree(&walk->parts)
                                     : gwi_part_to_strip(&walk->parts, &walk->sweeper) &&
                                           gwi_strip_solve(&walk->sweeper);
    gwi_defend_rest(walk->parts.task); /* cells of weight 0 */
    return end_walk(walk) && solved;
}

static bool solve(task *task)
{
    walk walk;
    return require_reach(task, false) && begin_walk(&walk, task) && solve_parts(&walk);
}

bool gwi_try_dp(const task *task, int64_t work)
{
    walk walk;
    gwi_run *run = task->run;
    double allowed = (double)MIN(work, run->work_limit - run->work);
    workload most = gwi_dp_reach(task);
    most.work = MIN(most.work, allowed);
    /* GW_AUTO has swept any part that costs less than this, so with less work none is looked at. */
    double least = (double)(gw_grid_count(task->cells) * OWN_WORK_PER_CELL) / 2;
    if (least > most.work || !fits_within(task, most, false) || !begin_walk(&walk, task))
        return false;
    walk.sweeper.work_limit = run->work + (int64_t)allowed;
    walk.sweeper.ends_with_search = true;
    return solve_parts(&walk);
}

/* Takes what it spends beyond its own work from `shared`. */
static bool sweep_if_cheap(walk *walk, int64_t *shared)
{
    gwi_run *run = walk->sweeper.run;
    int64_t allowed = OWN_WORK_PER_CELL * (int64_t)walk->parts.count + *shared;
    workload workload = gwi_part_workload(&walk->parts, &walk->sweeper);
    if (2 * workload.work > (double)allowed ||
        workload.states > gwi_dp_reach(walk->parts.task).states)
        return false;
    walk->sweeper.work_limit = run->work + allowed;
    bool swept = gwi_strip_solve(&walk->sweeper);
    *shared = clamp(walk->sweeper.work_limit - run->work, 0, *shared);
    return swept;
}

static bool solve_cheap_parts(task *task, gw_grid *rest)
{
    walk walk;
    int64_t shared = SHARED_WORK;
    if (!begin_walk(&walk, task))
        return false;
    while (gwi_parts_next(&walk.parts))
        if (!(walk.parts.is_tree ? gwi_solve_tree(&walk.parts) : sweep_if_cheap(&walk, &shared)))
            gwi_part_mark(&walk.parts, rest);
    /* Cells of weight 0 may be undefended. The search starts the rest afresh. */
    gwi_defend_rest(task);
    for (ptrdiff_t i = 0; i < word_count(rest); i++)
        task->guardians->words[i] &= ~rest->words[i];
    return end_walk(&walk);
}

static bool count_ways(const task *task, char **decimal)
{
    walk walk;
    product product = {.count = 0};
    if (!require_reach(task, true) || !begin_walk(&walk, task))
        return false;
    while (gwi_parts_next(&walk.parts)) {
        bigint ways;
        if (!gwi_part_to_strip(&walk.parts, &walk.sweeper) ||
            !gwi_strip_tally(&walk.sweeper, &ways) ||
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
    .solve = solve,
    .count_ways = count_ways,
    .solve_cheap_parts = solve_cheap_parts,
};
