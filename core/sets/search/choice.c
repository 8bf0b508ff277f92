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
        row->count = gwi_score_by_groups(choice, index, 0);
        gwi_score_by_groups(choice, index, 1);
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

/* Counts a column, which is yet to be toggled, into a row of a need above 1 or out of it. */
static void flip_by_groups(choice *choice, int index, int column, int step)
{
    choice_row *row = choice->rows + index;
    bool alone = !gwi_has_chosen_sibling(choice, column);
    if (alone && MIN(row->count, row->count + step) > row->need) {
        row->count += step;
        return;
    }
    gwi_score_by_groups(choice, index, -1);
    toggle(choice, column);
    row->count = alone ? row->count + step : gwi_score_by_groups(choice, index, 0);
    gwi_score_by_groups(choice, index, 1);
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
        gwi_score_by_groups(choice, row, -1);
    choice->rows[row].weight += amount;
    choice->missing += amount;
    if (!plain)
        gwi_score_by_groups(choice, row, 1);
}
