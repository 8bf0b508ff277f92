/* Rows of a need above 1, which count one chosen column of each group. */
#include "sets/search/choice.h"

/* What it is worth to raise a row's count from `count`. */
static int64_t value_of_step(const choice *choice, const choice_row *row, int count)
{
    int64_t partial = (row->weight * choice->credit + WHOLE_CREDIT - 1) / WHOLE_CREDIT;
    return count >= row->need ? 0 : count == row->need - 1 ? row->weight : partial;
}

int gwi_score_by_groups(const choice *choice, int index, int sign)
{
    const choice_row *row = choice->rows + index;
    const int *members = choice->program->members;
    int64_t gain = sign * value_of_step(choice, row, row->count);
    int64_t loss = sign * value_of_step(choice, row, row->count - 1);
    int start = row_start(choice->program, index), end = choice->program->rows[index].end,
        count = 0;
    choice->program->run->work += (end - start) / 2 + 3;
    for (int first = start, next = start; first < end; first = next) {
        int group = choice->columns[members[first]].group, chosen = 0;
        for (; next < end && choice->columns[members[next]].group == group; next++) {
            if (is_chosen(choice, members[next]) && !chosen++ && count < MOST_NEED)
                choice->owners[index][count] = members[next];
        }
        count += chosen > 0;
        for (int k = first; k < next && chosen <= 1; k++)
            choice->scores[members[k]] += !chosen ? gain : is_chosen(choice, members[k]) ? loss : 0;
    }
    return count;
}

bool gwi_has_chosen_sibling(const choice *choice, int column)
{
    const choice_column *columns = choice->columns;
    int other = column;
    while (other && columns[other - 1].group == columns[column].group)
        other--;
    for (; other < choice->program->column_count && columns[other].group == columns[column].group;
         other++)
        if (other != column && is_chosen(choice, other))
            return true;
    return false;
}

static void score_high_needs(const choice *choice, int sign)
{
    for (int row = 0; row < choice->row_count; row++)
        if (choice->rows[row].need > 1 && gwi_tick(choice->program->run, 1))
            gwi_score_by_groups(choice, row, sign);
}

void gwi_set_credit(choice *choice, int credit)
{
    score_high_needs(choice, -1);
    choice->credit = credit;
    score_high_needs(choice, 1);
}
