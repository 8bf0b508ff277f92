#include "sets/program/program.h"

#include "sets/room.h"

bool gwi_program_begin(program *program, gwi_run *run, int columns, int decisions)
{
    *program = (struct program){run, columns, .decisions = decisions, .most_entries = MOST_ENTRIES};
    program->costs = gwi_alloc_zeroed(run, (size_t)columns, sizeof *program->costs);
    return program->costs != NULL;
}

void gwi_program_end(program *program)
{
    gwi_free(program->costs);
    gwi_free(program->rows);
    gwi_free(program->members);
}

bool gwi_add_members(program *program, int first, int end)
{
    if (end - first > program->most_entries - program->entry_count ||
        !MAKE_ROOM(program->run, program->members, program->entry_capacity,
                   program->entry_count + end - first))
        return false;
    for (int column = first; column < end; column++)
        program->members[program->entry_count++] = column;
    return gwi_tick(program->run, 1);
}

bool gwi_end_row(program *program, int most)
{
    if (program->row_count == program->most_entries ||
        !MAKE_ROOM(program->run, program->rows, program->row_capacity, program->row_count + 1))
        return false;
    program->rows[program->row_count++] = (program_row){program->entry_count, most};
    return true;
}

void gwi_list_rows_by_column(const program *program, int *ends, int *rows)
{
    for (int k = 0; k < program->entry_count; k++)
        ends[program->members[k] + 1]++;
    for (int column = 0; column < program->column_count; column++)
        ends[column + 1] += ends[column];
    for (int row = 0, k = 0; row < program->row_count; row++) {
        gwi_tick(program->run, (size_t)(program->rows[row].end - k));
        for (; k < program->rows[row].end; k++)
            rows[ends[program->members[k]]++] = row;
    }
}
