/*
 * The first placement. Where two regular patterns meet across a large open area, no strip is wide
 * enough to shift one into line with the other. So the search starts from one for the whole board.
 */
#include "guardians/strips/strips.h"

#include "base/numbers.h"

/* Guardians stand on every `row_step`th row, `period` apart, moved by a shift from row to row. */
typedef struct family {
    int row_step, period;
    int first_shift, last_shift;
} family;

typedef struct lattice {
    int first_row, first_column, shift;
} lattice;

static const family families[2][2] = {
    [GW_MOST] = {{1, 2, 1, 1}, {2, 2, 0, 0}},
    [GW_FEWEST] = {{1, 5, 2, 3}, {3, 3, 0, 0}},
};

static void lay(const task *task, const family *family, lattice lattice)
{
    const gw_grid *cells = task->cells;
    int period = family->period;
    uint64_t pattern = 0;
    for (int bit = 0; bit < 64; bit += period)
        pattern |= UINT64_C(1) << bit;
    gwi_grid_clear(task->guardians);
    for (int row = lattice.first_row; row < cells->height; row += family->row_step) {
        int phase = (lattice.first_column + row * lattice.shift) % period;
        for (ptrdiff_t i = row * cells->stride; i < (row + 1) * cells->stride; i++) {
            task->guardians->words[i] = cells->words[i] & pattern << phase;
            phase = (phase + period - 64 % period) % period;
        }
    }
    gwi_defend_rest(task);
}

static bool lay_best_lattice(const task *task)
{
    const family *family = &families[task->goal][reaches_corners(task->clash)];
    lattice best = {0, 0, family->first_shift};
    int64_t least = INT64_MAX;
    for (int shift = family->first_shift; shift <= family->last_shift; shift++) {
        for (int origin = 0; origin < family->row_step * family->period; origin++) {
            lattice lattice = {origin / family->period, origin % family->period, shift};
            lay(task, family, lattice);
            int64_t cost = gwi_cost_of(task, task->guardians);
            best = cost < least ? lattice : best;
            least = MIN(cost, least);
            if (!gwi_tick(task->run, (size_t)word_count(task->cells) * 8))
                return false;
        }
    }
    lay(task, family, best);
    return true;
}

gw_grid *gwi_first_placement(const task *task)
{
    struct task trial = *task;
    trial.guardians = gwi_grid_like(task->run, task->cells);
    if (!trial.guardians || !lay_best_lattice(&trial))
        return NULL;
    if (!task->problem->start)
        return trial.guardians;
    gw_grid *start = gwi_grid_copy(task->run, task->problem->start);
    if (!start)
        return NULL;
    gwi_repair(task, start);
    bool no_worse = gwi_cost_of(task, start) <= gwi_cost_of(task, trial.guardians);
    gwi_free(no_worse ? trial.guardians : start);
    return no_worse ? start : trial.guardians;
}

void gwi_repair(const task *task, gw_grid *placement)
{
    for (ptrdiff_t i = 0; i < word_count(placement); i++)
        placement->words[i] &= task->cells->words[i];
    for (ptrdiff_t i = 0; i < word_count(placement); i++)
        for (uint64_t clash; (clash = placement->words[i] & attacked(placement, i, task->clash));)
            placement->words[i] ^= clash & -clash;
    struct task own = *task;
    own.guardians = placement;
    gwi_defend_rest(&own);
}

int64_t gwi_cost_of(const task *task, const gw_grid *placement)
{
    return cost_sign(task) * gwi_grid_total(placement, task->weights);
}
