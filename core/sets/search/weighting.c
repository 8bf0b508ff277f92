/*
 * Local search by row weighting. Each step meets one unmet row by the best swap, and then makes
 * every unmet row weigh more.
 */
#include "sets/search/choice.h"

#include "base/numbers.h"

#define NEAR_BEST 0.5

typedef struct swap {
    int in, out;
    double value;
} swap;

/* What the swaps of one step share. */
typedef struct step {
    choice *choice;
    int64_t tabu_in, tabu_out; /* a column that changed at this step or later stays as it is */
    int weakest;
    double rate; /* the weight that a unit of cost is worth */
} step;

/* Adds a row's weight to the overlap of a column, and lists the column the first time. */
static inline int add_overlap(const choice *choice, int column, int64_t weight, int count)
{
    choice->overlapping[count] = column;
    count += !choice->overlaps[column];
    choice->overlaps[column] += weight;
    return count;
}

/* Finds what each chosen column would lose no longer, once `column` is in. Returns how many would.
 */
static int find_overlaps(const choice *choice, int column)
{
    const choice_column *own = choice->columns + column;
    const int *rows = choice->column_rows + own->start;
    int count = 0;
    for (int k = 0, size = own->size; k < size; k++) {
        const choice_row *row = choice->rows + rows[k];
        if (row->count != row->need)
            continue;
        if (row->need == 1)
            count = add_overlap(choice, row->owner, row->weight, count);
        else
            for (int i = 0; i < row->need; i++)
                count = add_overlap(choice, choice->owners[rows[k]][i], row->weight, count);
    }
    choice->program->run->work += own->size * 3 / 2 + 8;
    return count;
}

/* The weight that dropping a column loses, less what its cost is worth. */
static double net_loss(const step *step, int column)
{
    const choice *choice = step->choice;
    return (double)(choice->scores[column] - choice->overlaps[column]) -
           step->rate * (double)choice->program->costs[column];
}

static swap best_swap_for(const step *step, int column)
{
    const choice *choice = step->choice;
    int out = step->weakest;
    double least = 0;
    for (int i = find_overlaps(choice, column); i--;) {
        int other = choice->overlapping[i];
        double loss = net_loss(step, other);
        choice->overlaps[other] = 0;
        if (loss < least && choice->columns[other].flipped < step->tabu_out) {
            out = other;
            least = loss;
        }
    }
    return (swap){column, out, net_loss(step, column) - least};
}

static bool may_enter(const step *step, int column)
{
    return step->choice->columns[column].flipped < step->tabu_in &&
           !is_chosen(step->choice, column);
}

/* Only the members that gain nearly the most are tried. Ties go to the one that has rested longest.
 */
static swap best_swap(const step *step, int row)
{
    const choice *choice = step->choice;
    const program *program = choice->program;
    const int *first = program->members + row_start(program, row),
              *end = program->members + program->rows[row].end;
    double most = 0;
    for (const int *member = first; member < end; member++)
        if ((double)choice->scores[*member] > most * (double)program->costs[*member] &&
            may_enter(step, *member))
            most = score_per_cost(choice, *member);
    program->run->work += (end - first) * 2 / 3;
    swap best = {NOT_LISTED};
    most *= NEAR_BEST;
    for (const int *member = first; member < end; member++) {
        if ((double)choice->scores[*member] <= most * (double)program->costs[*member] ||
            !may_enter(step, *member))
            continue;
        swap next = best_swap_for(step, *member);
        if (best.in == NOT_LISTED || next.value > best.value ||
            (next.value == best.value &&
             choice->columns[next.in].flipped < choice->columns[best.in].flipped))
            best = next;
    }
    return best;
}

static void take_step(choice *choice, int64_t budget)
{
    step step = {choice, choice->step - random_between(&choice->random, 1, 3),
                 choice->step - random_between(&choice->random, 1, 2)};
    step.weakest = gwi_weakest_column(choice, step.tabu_out);
    step.rate = step.weakest == NOT_LISTED ? 0 : score_per_cost(choice, step.weakest);
    swap swap = best_swap(
        &step, choice->unmet[random_between(&choice->random, 0, choice->unmet_count - 1)]);
    if (swap.in != NOT_LISTED)
        gwi_flip(choice, swap.in);
    if (choice->cost > budget && swap.out != NOT_LISTED)
        gwi_flip(choice, swap.out);
    gwi_fit_budget(choice, budget);
    for (int i = 0; i < choice->unmet_count; i++)
        gwi_raise_weight(choice, choice->unmet[i], 1);
    choice->step++;
    gwi_tick(choice->program->run, 24);
}

bool gwi_seek_cover(choice *choice, int64_t budget, int64_t end)
{
    gwi_run *run = choice->program->run;
    gwi_fit_budget(choice, budget);
    while (choice->unmet_count && run->work < end && gwi_may_search(run))
        take_step(choice, budget);
    if (!choice->unmet_count)
        gwi_prune_choice(choice, 0);
    return !choice->unmet_count && run->status == GW_OK;
}
