#include "sets/program/program.h"

#include <string.h>

static size_t hash_of(const int *members, int count)
{
    uint64_t hash = 0;
    for (int i = 0; i < count; i++)
        hash = (hash + (uint64_t)members[i] + 1) * UINT64_C(0x9e3779b97f4a7c15);
    return (size_t)(hash >> 32);
}

static bool equals(const program *program, int row, const int *members, int count, int most)
{
    int start = row_start(program, row);
    return program->rows[row].most == most && program->rows[row].end - start == count &&
           !memcmp(program->members + start, members, (size_t)count * sizeof *members);
}

bool gwi_merge_equal_rows(program *program, int *new_rows)
{
    int count = program->row_count;
    size_t slots = 2 * (size_t)count + 1;
    int *table = gwi_alloc_zeroed(program->run, slots, sizeof *table); /* 1 + a row that is kept */
    program->row_count = program->entry_count = 0;
    for (int row = 0, start = 0; row < count && gwi_tick(program->run, 12); row++) {
        program_row own = program->rows[row];
        const int *members = program->members + start;
        int size = own.end - start;
        size_t slot = hash_of(members, size) % slots;
        while (table[slot] && !equals(program, table[slot] - 1, members, size, own.most))
            slot = (slot + 1) % slots;
        if (!table[slot]) {
            memmove(program->members + program->entry_count, members,
                    (size_t)size * sizeof *members);
            program->entry_count += size;
            program->rows[program->row_count++] = (program_row){program->entry_count, own.most};
            table[slot] = program->row_count;
        }
        new_rows[row] = table[slot] - 1;
        start = own.end;
        program->run->work += size / 2;
    }
    gwi_free(table);
    return program->run->status == GW_OK;
}
