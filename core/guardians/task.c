#include "guardians/task.h"

int64_t gwi_total_weight(const task *task, const gw_grid *chosen)
{
    if (!task->weights)
        return gw_grid_count(chosen);
    int64_t total = 0;
    for (int row = 0; row < chosen->height; row++)
        for (int j = 0; j < chosen->stride; j++)
            for (uint64_t bits = row_words(chosen, row)[j]; bits; bits &= bits - 1)
                total += weight_at(task, row, j * 64 + lowest_bit(bits));
    return total;
}

void gwi_guard_unattacked(const task *task, const gw_grid *cells, int colour)
{
    for (int row = 0; row < cells->height; row++)
        for (ptrdiff_t i = row * cells->stride; i < (row + 1) * cells->stride; i++)
            task->guardians->words[i] |=
                cells->words[i] & colour_mask(row, colour) & ~attacked(task->guardians, i, false);
}

void gwi_defend_rest(const task *task)
{
    gw_grid *guardians = task->guardians;
    for (ptrdiff_t i = 0; i < word_count(guardians); i++) {
        uint64_t needy = task->cells->words[i] & ~guardians->words[i];
        needy &= ~attacked(guardians, i, task->diagonal);
        while (needy) {
            uint64_t first = needy & -needy;
            guardians->words[i] |= first;
            needy &= ~(first | first << 1);
        }
    }
}
