/*
 * A depth-first search through all choices within a small budget. A column's gain only falls as
 * others are added, so the money that is left can buy no more than at the best gain for its cost.
 */
#include "sets/search/choice.h"

/* Covers the rounding of a few operations on doubles. */
#define SLACK (1 + 1e-14)

typedef struct enumeration {
    choice *choice;
    int64_t budget, allowed;
    int *trail, decided; /* the columns that were chosen or ruled out, in order */
    bool *is_decided;
} enumeration;

/* The best column that fits, unless the budget cannot bring what is missing down far enough. */
static int next_column(const enumeration *search)
{
    const choice *choice = search->choice;
    int64_t room = search->budget - choice->cost;
    int best = NOT_LISTED;
    double most = 0;
    for (int column = 0; column < choice->program->column_count; column++) {
        if (!search->is_decided[column] && choice->program->costs[column] <= room &&
            score_per_cost(choice, column) > most) {
            best = column;
            most = score_per_cost(choice, column);
        }
    }
    gwi_tick(choice->program->run, (size_t)choice->program->column_count / 2 + 4);
    return most * (double)room * SLACK >= (double)(choice->missing - search->allowed) ? best
                                                                                      : NOT_LISTED;
}

/* Rules out the column that was chosen last. Returns false if there is none. */
static bool backtrack(enumeration *search)
{
    for (; search->decided; search->is_decided[search->trail[--search->decided]] = false) {
        int column = search->trail[search->decided - 1];
        if (is_chosen(search->choice, column)) {
            gwi_flip(search->choice, column);
            return true;
        }
    }
    return false;
}

bool gwi_rule_out(choice *choice, int64_t budget, int64_t allowed, int64_t end)
{
    gwi_run *run = choice->program->run;
    size_t columns = (size_t)choice->program->column_count;
    enumeration search = {choice, budget, allowed, choice->overlapping,
                          .is_decided = gwi_alloc_zeroed(run, columns, sizeof(bool))};
    bool open = true;
    gwi_fit_budget(choice, 0);
    while (open && choice->missing > allowed && run->work < end && gwi_may_search(run)) {
        int column = next_column(&search);
        if (column == NOT_LISTED) {
            open = backtrack(&search);
        } else {
            search.is_decided[search.trail[search.decided++] = column] = true;
            gwi_flip(choice, column);
        }
    }
    gwi_free(search.is_decided);
    return !open;
}
