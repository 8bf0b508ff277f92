#include "sets/search/choice.h"

#include "base/numbers.h"

static int best_member(choice *choice, int row)
{
    const program *program = choice->program;
    int best = NOT_LISTED, start = row_start(program, row), end = program->rows[row].end;
    double most = -1;
    int tabu = 3;
    for (int k = start; k < end; k++) {
        int column = program->members[k];
        double gain = score_per_cost(choice, column);
        if (gain < most || is_chosen(choice, column))
            continue;
        gain = choice->columns[column].flipped + tabu > choice->step ? 0 : gain;
        if (gain > most ||
            (gain == most && choice->columns[column].flipped < choice->columns[best].flipped)) {
            best = column;
            most = gain;
        }
    }
    program->run->work += (end - start) / 3;
    return best;
}

static int random_unmet(choice *choice)
{
    return choice->unmet[random_between(&choice->random, 0, choice->unmet_count - 1)];
}

bool gwi_seek_cover(choice *choice, int64_t budget, int64_t end)
{
    gwi_run *run = choice->program->run;
    int added = NOT_LISTED;
    while (gwi_may_search(run)) {
        if (!choice->unmet_count) {
            gwi_prune_choice(choice, 0);
            if (choice->cost <= budget)
                return true;
        }
        if (run->work >= end)
            break;
        choice->step++;
        while (choice->chosen_count && choice->cost >= budget)
            gwi_flip(choice, gwi_weakest_column(choice, added));
        if (!choice->unmet_count)
            continue;
        added = best_member(choice, random_unmet(choice));
        gwi_flip(choice, added);
        for (int i = 0; i < choice->unmet_count; i++)
            gwi_raise_weight(choice, choice->unmet[i], 1);
    }
    return false;
}
