#include "sets/program/program.h"

bool gwi_program_begin(program *program, gwi_run *run, int columns, int decisions)
{
    *program = (struct program){run, columns, .decisions = decisions};
    program->costs = gwi_alloc_zeroed(run, (size_t)columns, sizeof *program->costs);
    return program->costs != NULL;
}

void gwi_program_end(program *program)
{
    gwi_free(program->costs);
    gwi_free(program->rows);
    gwi_free(program->members);
}

/* Returns the array with room for one more, or NULL. */
static void *with_room(gwi_run *run, void *array, int count, int *capacity, size_t size)
{
    if (count < *capacity)
        return array;
    if (count == MOST_ENTRIES)
        return NULL;
    *capacity = count ? 2 * count : 256;
    return gwi_resize(run, array, (size_t)*capacity, size);
}

bool gwi_add_member(program *program, int column)
{
    int *members = with_room(program->run, program->members, program->entry_count,
                             &program->entry_capacity, sizeof *members);
    if (!members)
        return false;
    program->members = members;
    members[program->entry_count++] = column;
    return gwi_tick(program->run, 1);
}

bool gwi_end_row(program *program, int most)
{
    program_row *rows = with_room(program->run, program->rows, program->row_count,
                                  &program->row_capacity, sizeof *rows);
    if (!rows)
        return false;
    program->rows = rows;
    rows[program->row_count++] = (program_row){program->entry_count, most};
    return true;
}
