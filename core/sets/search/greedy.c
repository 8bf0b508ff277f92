#include "sets/search/choice.h"

#include "base/numbers.h"

#include <float.h>

/* One pass adds every column that is this near to the best, so that the passes are few. */
#define NEAR_BEST 0.97

static double gain_per_cost(const choice *choice, int column, int64_t budget)
{
    bool fits = choice->scores[column] > 0 && !is_chosen(choice, column) &&
                choice->program->costs[column] <= budget - choice->cost;
    return fits ? score_per_cost(choice, column) : 0;
}

void gwi_fill_choice(choice *choice, int64_t budget, int64_t allowed)
{
    int count = choice->program->column_count;
    while (choice->missing > allowed && gwi_tick(choice->program->run, (size_t)count)) {
        double best = 0;
        for (int column = 0; column < count; column++)
            best = MAX(best, gain_per_cost(choice, column, budget));
        if (best == 0)
            return;
        for (int column = 0; column < count && choice->missing > allowed; column++)
            if (gain_per_cost(choice, column, budget) >= NEAR_BEST * best)
                gwi_flip(choice, column);
    }
}

void gwi_prune_choice(choice *choice, int64_t allowed)
{
    const int64_t *costs = choice->program->costs;
    while (gwi_tick(choice->program->run, (size_t)choice->chosen_count / 2)) {
        int dearest = NOT_LISTED;
        for (int i = 0; i < choice->chosen_count; i++) {
            int column = choice->chosen[i];
            if (choice->scores[column] <= MAX(allowed - choice->missing, 0) &&
                (dearest == NOT_LISTED || costs[column] > costs[dearest]))
                dearest = column;
        }
        if (dearest == NOT_LISTED)
            return;
        gwi_flip(choice, dearest);
    }
}

int gwi_weakest_column(const choice *choice, int64_t since)
{
    int weakest = NOT_LISTED;
    double least = DBL_MAX;
    for (int i = 0; i < choice->chosen_count; i++) {
        int column = choice->chosen[i];
        if ((double)choice->scores[column] > least * (double)choice->program->costs[column])
            continue;
        int64_t flipped = choice->columns[column].flipped;
        double loss = flipped < since ? score_per_cost(choice, column) : DBL_MAX;
        if (weakest == NOT_LISTED || loss < least ||
            (loss == least && flipped < choice->columns[weakest].flipped)) {
            weakest = column;
            least = loss;
        }
    }
    choice->program->run->work += choice->chosen_count / 3 + 4;
    return weakest;
}

void gwi_fit_budget(choice *choice, int64_t budget)
{
    while (choice->cost > budget && choice->program->run->status == GW_OK)
        gwi_flip(choice, gwi_weakest_column(choice, choice->step));
}
