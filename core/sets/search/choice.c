#include "sets/search/choice.h"

#include "base/numbers.h"
#include "sets/room.h"

#include <string.h>

enum { FIRST_STEP = 100 }; /* so that no column begins as one that has just changed */

bool gwi_choice_begin(choice *choice, const program *program, uint64_t seed)
{
    gwi_run *run = program->run;
    size_t columns = (size_t)program->column_count;
    *choice = (struct choice){program, .credit = WHOLE_CREDIT, .step = FIRST_STEP, .random = seed};
    choice->columns = gwi_alloc_zeroed(run, columns, sizeof *choice->columns);
    choice->scores = gwi_alloc_zeroed(run, columns, sizeof *choice->scores);
    choice->chosen = gwi_alloc(run, columns, sizeof *choice->chosen);
    choice->overlaps = gwi_alloc_zeroed(run, columns, sizeof *choice->overlaps);
    choice->overlapping = gwi_alloc(run, columns + 1, sizeof *choice->overlapping);
    if (!gwi_tick(run, columns + (size_t)program->entry_count / 4))
        return false;
    for (int k = 0; k < program->entry_count; k++)
        choice->columns[program->members[k]].capacity++;
    for (choice_column *column = choice->columns; column < choice->columns + columns; column++) {
        column->position = NOT_LISTED;
        column->start = choice->listed_count;
        choice->listed_count += column->capacity;
    }
    choice->listed_capacity = choice->listed_count;
    choice->column_rows = gwi_alloc(run, (size_t)choice->listed_count, sizeof(int));
    return choice->column_rows != NULL;
}

void gwi_choice_end(choice *choice)
{
    gwi_free(choice->rows);
    gwi_free(choice->columns);
    gwi_free(choice->scores);
    gwi_free(choice->column_rows);
    gwi_free(choice->chosen);
    gwi_free(choice->unmet);
    gwi_free(choice->owners);
    gwi_free(choice->overlaps);
    gwi_free(choice->overlapping);
}

/* Lists or unlists a row whose count has changed. */
static void file_row(choice *choice, int index)
{
    choice_row *row = choice->rows + index;
    if (row->count < row->need && row->position == NOT_LISTED) {
        row->position = choice->unmet_count;
        choice->unmet[choice->unmet_count++] = index;
        choice->missing += row->weight;
    } else if (row->count >= row->need && row->position != NOT_LISTED) {
        int last = choice->unmet[row->position] = choice->unmet[--choice->unmet_count];
        choice->rows[last].position = row->position;
        row->position = NOT_LISTED;
        choice->missing -= row->weight;
    }
}

static void add_to_members(const choice *choice, int row, int64_t amount)
{
    const program *program = choice->program;
    const int *member = program->members + row_start(program, row);
    const int *end = program->members + program->rows[row].end;
    program->run->work += (end - member) / 6 + 3;
    for (int64_t *scores = choice->scores; member < end; member++)
        scores[*member] += amount;
}

/* What it is worth to raise a row's count from `count`. */
static int64_t value_of_step(const choice *choice, const choice_row *row, int count)
{
    int64_t partial = (row->weight * choice->credit + WHOLE_CREDIT - 1) / WHOLE_CREDIT;
    return count >= row->need ? 0 : count == row->need - 1 ? row->weight : partial;
}

/*
 * Puts a row of a need above 1 into its members' scores, or with a sign of -1 takes it out. Returns
 * the number of its groups that have a chosen member.
 */
static int score_by_groups(const choice *choice, int index, int sign)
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

/* A full column moves to the end of the lists, with twice the room. */
static bool list_row(choice *choice, choice_column *column, int row)
{
    if (column->size == column->capacity) {
        int capacity = 2 * column->size + 2;
        if (!MAKE_ROOM(choice->program->run, choice->column_rows, choice->listed_capacity,
                       (int64_t)choice->listed_count + capacity))
            return false;
        memcpy(choice->column_rows + choice->listed_count, choice->column_rows + column->start,
               (size_t)column->size * sizeof(int));
        column->start = choice->listed_count;
        column->capacity = capacity;
        choice->listed_count += capacity;
    }
    choice->column_rows[column->start + column->size++] = row;
    return true;
}

bool gwi_choice_add_row(choice *choice, int64_t weight)
{
    const program *program = choice->program;
    int index = choice->row_count, start = row_start(program, index);
    if (!MAKE_ROOM(program->run, choice->rows, choice->row_capacity, index + 1) ||
        !MAKE_ROOM(program->run, choice->unmet, choice->unmet_capacity, index + 1) ||
        !MAKE_ROOM(program->run, choice->owners, choice->owners_capacity, index + 1))
        return false;
    choice_row *row = choice->rows + choice->row_count++;
    *row = (choice_row){weight, .need = row_need(program, index), .position = NOT_LISTED};
    for (int k = start; k < program->rows[index].end; k++) {
        int column = program->members[k];
        if (!list_row(choice, choice->columns + column, index))
            return false;
        row->count += is_chosen(choice, column);
        row->owner ^= is_chosen(choice, column) ? column : 0;
    }
    if (row->need > 1) {
        row->count = score_by_groups(choice, index, 0);
        score_by_groups(choice, index, 1);
    } else if (!row->count) {
        add_to_members(choice, index, weight);
    } else if (row->count == 1) {
        choice->scores[row->owner] += weight;
    }
    file_row(choice, index);
    return gwi_tick(program->run, (size_t)(program->rows[index].end - start) / 2);
}

static void toggle(choice *choice, int index)
{
    choice_column *column = choice->columns + index;
    if (column->position == NOT_LISTED) {
        column->position = choice->chosen_count;
        choice->chosen[choice->chosen_count++] = index;
    } else {
        int last = choice->chosen[column->position] = choice->chosen[--choice->chosen_count];
        choice->columns[last].position = column->position;
        column->position = NOT_LISTED;
    }
}

static bool has_chosen_sibling(const choice *choice, int column)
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

/* Counts a column, which is yet to be toggled, into a row of a need above 1 or out of it. */
static void flip_by_groups(choice *choice, int index, int column, int step)
{
    choice_row *row = choice->rows + index;
    bool alone = !has_chosen_sibling(choice, column);
    if (alone && MIN(row->count, row->count + step) > row->need) {
        row->count += step;
        return;
    }
    score_by_groups(choice, index, -1);
    toggle(choice, column);
    row->count = alone ? row->count + step : score_by_groups(choice, index, 0);
    score_by_groups(choice, index, 1);
    toggle(choice, column);
    file_row(choice, index);
}

void gwi_flip(choice *choice, int column)
{
    choice_column *own = choice->columns + column;
    const int *rows = choice->column_rows + own->start;
    int step = is_chosen(choice, column) ? -1 : 1;
    for (int k = 0, size = own->size; k < size; k++) {
        choice_row *row = choice->rows + rows[k];
        if (row->need > 1) {
            flip_by_groups(choice, rows[k], column, step);
            continue;
        }
        int others = row->count - (step < 0), other = step < 0 ? row->owner ^ column : row->owner;
        row->count += step;
        row->owner ^= column;
        if (others == 1) {
            choice->scores[other] -= step * row->weight;
        } else if (!others) {
            add_to_members(choice, rows[k], -step * row->weight);
            choice->scores[column] +=
                step * row->weight; /* its gain is now its loss, or the reverse */
            file_row(choice, rows[k]);
        }
    }
    toggle(choice, column);
    own->flipped = choice->step;
    choice->cost += step * choice->program->costs[column];
    gwi_tick(choice->program->run, (size_t)own->size + 4);
}

void gwi_raise_weight(choice *choice, int row, int64_t amount)
{
    bool plain = choice->rows[row].need == 1;
    assert(choice->rows[row].position != NOT_LISTED);
    if (plain)
        add_to_members(choice, row, amount);
    else
        score_by_groups(choice, row, -1);
    choice->rows[row].weight += amount;
    choice->missing += amount;
    if (!plain)
        score_by_groups(choice, row, 1);
}

static void score_high_needs(const choice *choice, int sign)
{
    for (int row = 0; row < choice->row_count; row++)
        if (choice->rows[row].need > 1 && gwi_tick(choice->program->run, 1))
            score_by_groups(choice, row, sign);
}

void gwi_set_credit(choice *choice, int credit)
{
    score_high_needs(choice, -1);
    choice->credit = credit;
    score_high_needs(choice, 1);
}
