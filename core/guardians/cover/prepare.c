/* From a task to its open sites and targets. */
#include "guardians/cover/cover.h"

#include <string.h>

bool gwi_fail_at(const cover *cover, gw_status status, int cell)
{
    if (cover->run->status != GW_OK)
        return false;
    spot at = spot_of(&cover->frame, cell);
    cover->task->solution->cause.row = at.row;
    cover->task->solution->cause.column = at.column;
    return gwi_fail(cover->run, status);
}

static mask *layer_set(const cover *cover, const gw_grid *layer)
{
    gw_grid *grid = gwi_grid_masked(cover->run, cover->cells, layer);
    mask *set = grid ? gwi_set_of_grid(cover->run, &cover->frame, grid) : NULL;
    gwi_free(grid);
    return set;
}

static bool allocate(cover *cover)
{
    const task *task = cover->task;
    const gw_problem *problem = task->problem;
    gwi_run *run = cover->run;
    cover->frame = gwi_frame_around(whole_board(cover), farthest_extent(task));
    cover->sites = layer_set(cover, problem->sites);
    cover->targets =
        cover->defends ? layer_set(cover, problem->targets) : gwi_set_new(run, &cover->frame);
    cover->fixed =
        problem->pins ? layer_set(cover, problem->pins) : gwi_set_new(run, &cover->frame);
    return gwi_reach_begin(&cover->defence, run, task->defence, cover->cells, &cover->frame) &&
           gwi_reach_begin(&cover->clash, run, task->clash, cover->cells, &cover->frame) &&
           gwi_set_aside(cover, &(placement){0});
}

/* Errors name the cell that comes first in reading order. */
static spot earlier(spot a, spot b)
{
    return a.row < b.row || (a.row == b.row && a.column < b.column) ? a : b;
}

static bool apply_pin(cover *cover, spot at)
{
    int pin = cell_at(&cover->frame, at.row, at.column);
    spot first = {INT32_MAX};
    if (cover->defends)
        drop_window(cover->targets, window_of(&cover->defence, pin));
    window rivals = window_of(&cover->clash, pin);
    for (cursor other = {0}; next_in_window(rivals, cover->fixed, &other);)
        if (other.cell != pin)
            first = earlier(first, spot_of(&cover->frame, other.cell));
    if (first.row == INT32_MAX)
        return gwi_tick(cover->run, 4);
    cover->task->solution->cause = (gw_cause){at.row, at.column, first.row, first.column};
    return gwi_fail(cover->run, GW_PINS_ATTACK);
}

static bool apply_pins(cover *cover, const gw_grid *pins)
{
    for (ptrdiff_t i = 0; pins && i < word_count(pins); i++)
        for (uint64_t bits = pins->words[i]; bits; bits &= bits - 1)
            if (!apply_pin(cover, first_in_word(pins, i, bits)))
                return false;
    return true;
}

/* One from the bottom of the window, which reaches the most cells that come later. */
static int last_in_window(window window, const mask *set)
{
    for (int i = window.count; i--;)
        if (piece_in(window, i, set))
            return block_of(window, i) * BLOCK_CELLS + highest_bit(piece_in(window, i, set));
    return -1;
}

/* Empties a set below the blocks that hold a cell, and notes that row in the cause. */
static void give_up_below(const cover *cover, mask *targets, int cell)
{
    const frame *frame = &cover->frame;
    int row = (spot_of(frame, cell).row | (BLOCK_SIDE - 1)) + 1;
    size_t first = (size_t)(cell_at(frame, row, frame->left) / BLOCK_CELLS);
    memset(targets + first, 0, (frame_blocks(frame) - first) * sizeof *targets);
    cover->task->solution->cause.other_row = row < cover->cells->height ? row : 0;
}

/*
 * Narrows a set of targets to those that no site reaches. It finds a site for each target that is
 * left, and drops all that this site reaches. An unreachable target costs a window and drops none,
 * so once there have been as many of those as sites, it drops the window of every site instead.
 * If it `may_give_up`, a hurry ends it with the rows of the next unreachable target.
 */
static bool keep_unreachable(cover *cover, reach *reach, mask *targets, bool may_give_up)
{
    const frame *frame = &cover->frame;
    int64_t tries = gwi_set_size(frame, cover->sites);
    for (cursor at = {0}; tries && next_cell(cover, targets, &at);) {
        if (!gwi_any_near(reach, at.block, cover->sites)) {
            at.rest = 0;
            continue;
        }
        int site = last_in_window(window_of(reach, at.cell), cover->sites);
        if (site >= 0) {
            drop_window(targets, window_of(reach, site));
        } else if (may_give_up && is_hurried(cover)) {
            give_up_below(cover, targets, at.cell);
            may_give_up = false;
        }
        tries -= site < 0;
        at.rest &= targets[at.block];
    }
    for (cursor at = {0}; !tries && next_cell(cover, cover->sites, &at);)
        drop_window(targets, window_of(reach, at.cell));
    return cover->run->status == GW_OK;
}

/* Long windows with walls are slow to make, and short ones find a site for most targets. */
static bool drop_those_near_sites(cover *cover, mask *targets)
{
    enum { NEAR = 7 };
    rule rule = cover->defence.rule;
    if (rule.walls == GW_IGNORE || gwi_rule_half_width(rule, 0) <= TABLED_EXTENT)
        return true;
    rule.limit = rule.shape == GW_CIRCLE ? NEAR * NEAR : NEAR;
    reach near;
    bool dropped = gwi_reach_begin(&near, cover->run, rule, cover->cells, &cover->frame) &&
                   keep_unreachable(cover, &near, targets, false);
    gwi_reach_end(&near);
    return dropped;
}

static bool fail_on_targets(const cover *cover, gw_status status, const mask *targets)
{
    spot first = {cover->cells->height};
    for (cursor at = {0}; next_cell(cover, targets, &at); cover->task->solution->cause.count++)
        first = earlier(first, spot_of(&cover->frame, at.cell));
    return gwi_fail_at(cover, status, cell_at(&cover->frame, first.row, first.column));
}

/* Fails with that status if a target is out of reach, or under a budget drops those found. */
static bool require_reach(cover *cover, gw_status status)
{
    size_t blocks = frame_blocks(&cover->frame);
    mask *lost = gwi_set_new(cover->run, &cover->frame);
    for (size_t i = 0; lost && i < blocks; i++)
        lost[i] = cover->targets[i] & (mask)~cover->sites[i];
    if (!lost || !drop_those_near_sites(cover, lost) ||
        !keep_unreachable(cover, &cover->defence, lost, true))
        return false;
    if (!has_budget(cover) && gwi_set_size(&cover->frame, lost))
        return fail_on_targets(cover, status, lost);
    cover->settled += gwi_set_total(cover, lost, cover->demand);
    for (size_t i = 0; i < blocks; i++)
        cover->targets[i] &= (mask)~lost[i];
    gwi_free(lost);
    return true;
}

static void measure_windows(cover *cover)
{
    enum { SAMPLES = 32 };
    reach *reach = cover->defends ? &cover->defence : &cover->clash;
    int64_t stride = gwi_set_size(&cover->frame, cover->sites) / SAMPLES + 1, due = stride / 2,
            count = 0;
    typical total = {0, 0, -cover->run->work};
    for (int block = 0; block < (int)frame_blocks(&cover->frame); block++) {
        due -= mask_size(cover->sites[block]);
        if (due >= 0)
            continue;
        window window =
            window_of(reach, random_cell(block, cover->sites[block], random_next(&cover->random)));
        total.cells += count_in_window(window, cover->defends ? cover->targets : cover->sites);
        total.pieces += window.count;
        count++;
        due = MAX(due + stride, 0);
    }
    count = MAX(count, 1);
    cover->window = (typical){total.cells / count + 1, total.pieces / count + 1,
                              (total.work + cover->run->work) / count + 1};
}

bool gwi_cover_prepare(cover *cover, const task *task, const goal *goal, team *team)
{
    const gw_problem *problem = task->problem;
    *cover = (struct cover){task, goal, task->run, team, task->cells, task->weights};
    cover->demand = problem->demand;
    cover->budget = has_budget(cover) ? MIN(problem->budget.value, GW_MAX_CELLS) : NO_BUDGET;
    cover->kernels = gwi_kernels_for(problem);
    cover->random = problem->seed;
    cover->hurry_after = cover->run->work + UNHURRIED_WORK;
    cover->run->progress = (gw_progress){.repairing = true};
    cover->defends = task->goal != GW_MOST;
    cover->clashes = task->clash.limit > 0 || task->goal == GW_MOST;
    if (!allocate(cover))
        return false;
    /* With a budget, the cost is the undefended demand less all the demand. */
    cover->settled = goal->per_weight * gwi_set_total(cover, cover->fixed, cover->weights) -
                     goal->per_unmet * gwi_set_total(cover, cover->targets, cover->demand);
    for (cursor at = {0}; cover->demand && next_cell(cover, cover->targets, &at);)
        if (!target_demand(cover, &cover->frame, at.cell))
            drop_cell(cover->targets, at.cell);
    if (!apply_pins(cover, problem->pins) ||
        (problem->sites && !require_reach(cover, GW_UNREACHABLE)))
        return false;
    for (cursor at = {0}; next_cell(cover, cover->fixed, &at);)
        drop_window(cover->sites, window_of(&cover->clash, at.cell));
    if (problem->pins && !require_reach(cover, GW_NONE_EXISTS))
        return false;
    measure_windows(cover);
    return cover->run->status == GW_OK;
}
