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

static const family families[2][2] = {
    [GW_MOST] = {{1, 2, 1, 1}, {2, 2, 0, 0}},
    [GW_FEWEST] = {{1, 5, 2, 3}, {3, 3, 0, 0}},
};

/* `origin` numbers the cells of one period of the lattice, by rows. */
static void lay(const task *task, const family *family, int origin, int shift)
{
    const gw_grid *cells = task->cells;
    int period = family->period;
    uint64_t pattern = 0;
    for (int bit = 0; bit < 64; bit += period)
        pattern |= UINT64_C(1) << bit;
    gwi_grid_clear(task->guardians);
    for (int row = origin / period; row < cells->height; row += family->row_step) {
        int phase = (origin + row * shift) % period;
        for (ptrdiff_t i = row * cells->stride; i < (row + 1) * cells->stride; i++) {
            task->guardians->words[i] = cells->words[i] & pattern << phase;
            phase = (phase + period - 64 % period) % period;
        }
    }
    gwi_defend_rest(task);
}

/* The start goes first, so that it wins a tie. */
gw_grid *gwi_first_placement(searcher *searcher)
{
    task trial = *searcher->task;
    const gw_grid *start = trial.problem->start;
    trial.guardians = gwi_grid_copy(trial.run, start ? start : trial.cells);
    if (!trial.guardians)
        return NULL;
    if (start) {
        gwi_repair(&trial, trial.guardians);
        gwi_offer_placement(searcher, trial.guardians);
    }
    const family *family = &families[trial.goal][reaches_corners(trial.clash)];
    for (int shift = family->first_shift; shift <= family->last_shift; shift++) {
        for (int origin = 0; origin < family->row_step * family->period &&
                             gwi_tick(trial.run, (size_t)word_count(trial.cells) * 8);
             origin++) {
            lay(&trial, family, origin, shift);
            gwi_offer_placement(searcher, trial.guardians);
        }
    }
    gwi_free(trial.guardians);
    return gwi_grid_masked(trial.run, searcher->task->guardians, trial.cells);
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
