/*
 * Most sets of a plan are dominated: another, no dearer, is in all their rows. The sets are taken
 * from the largest down, and each is compared only with those kept so far in one of its rows.
 */
#include "sets/solver.h"

#include "base/numbers.h"

#include <stdlib.h>

typedef struct sieve {
    solver *solver;
    program program;
    int *sets;            /* by column */
    int *row_ends, *rows; /* by column, its rows */
    uint64_t *signatures; /* by column: a bit for each of its rows, modulo 64 */
    int *order;           /* the columns, largest first */
    int *kept_counts;     /* by row. The kept columns overwrite its members */
    int *marks;           /* by row: 1 + the last column that was tested and is in it */
} sieve;

static int first_row(const sieve *sieve, int column)
{
    return column ? sieve->row_ends[column - 1] : 0;
}

static int size_of(const sieve *sieve, int column)
{
    return sieve->row_ends[column] - first_row(sieve, column);
}

/* A counting sort. Among equals the order is by set, from a random one on. */
static void order_columns(sieve *sieve)
{
    int columns = sieve->program.column_count, rows = sieve->program.row_count;
    int *starts = sieve->marks, first = random_between(&sieve->solver->random, 0, columns - 1);
    for (int column = 0; column < columns; column++)
        starts[size_of(sieve, column)]++;
    for (int size = rows, total = 0; size >= 0; size--) {
        total += starts[size];
        starts[size] = total - starts[size];
    }
    for (int i = 0, column = first; i < columns;
         i++, column = column + 1 < columns ? column + 1 : 0)
        sieve->order[starts[size_of(sieve, column)]++] = column;
    for (int size = 0; size <= rows; size++)
        starts[size] = 0;
    gwi_tick(sieve->solver->run, 2 * (size_t)columns + (size_t)rows);
}

static bool holds_marked(const sieve *sieve, int column, int mark, int count)
{
    sieve->solver->run->work += size_of(sieve, column) / 4 + 2;
    for (int k = first_row(sieve, column); k < sieve->row_ends[column]; k++)
        count -= sieve->marks[sieve->rows[k]] == mark;
    return count == 0;
}

/* Where a row needs several sets, it takes so many to make one useless. Returns one, or -1. */
static int find_dominator(const sieve *sieve, int column)
{
    const program *program = &sieve->program;
    int shortest = sieve->rows[first_row(sieve, column)], need = 1, groups[MOST_NEED], found = 0;
    for (int k = first_row(sieve, column); k < sieve->row_ends[column]; k++) {
        int row = sieve->rows[k];
        sieve->marks[row] = column + 1;
        need = MAX(need, row_need(program, row));
        shortest = sieve->kept_counts[row] < sieve->kept_counts[shortest] ? row : shortest;
    }
    const int *kept = program->members + row_start(program, shortest);
    gwi_tick(program->run, (size_t)(size_of(sieve, column) + sieve->kept_counts[shortest]) / 3 + 6);
    for (int i = sieve->kept_counts[shortest]; i--;) {
        int other = kept[i];
        if (sieve->signatures[column] & ~sieve->signatures[other] ||
            program->costs[other] > program->costs[column])
            continue;
        int seen = 0;
        groups[found] = sieve->solver->sets->groups[sieve->sets[other]];
        while (groups[seen] != groups[found])
            seen++;
        if (seen == found && holds_marked(sieve, other, column + 1, size_of(sieve, column)) &&
            ++found == need)
            return other;
    }
    return -1;
}

static void sift(sieve *sieve, int column)
{
    solver *solver = sieve->solver;
    int set = sieve->sets[column], other = find_dominator(sieve, column);
    if (other >= 0) {
        solver->picked[set] = false;
        solver->shares[sieve->sets[other]] += solver->shares[set];
        solver->shares[set] = 0;
        return;
    }
    for (int k = first_row(sieve, column); k < sieve->row_ends[column]; k++) {
        int row = sieve->rows[k];
        sieve->program.members[row_start(&sieve->program, row) + sieve->kept_counts[row]++] =
            column;
    }
}

void gwi_unpick_dominated(solver *solver, const part *part)
{
    sieve sieve = {solver};
    const program *program = &sieve.program;
    if (!gwi_program_of_picked(solver, part, &sieve.program, &sieve.sets))
        return;
    size_t columns = (size_t)program->column_count, rows = (size_t)program->row_count;
    sieve.signatures = gwi_alloc_zeroed(solver->run, columns, sizeof(uint64_t));
    sieve.order = gwi_alloc_zeroed(
        solver->run, 2 * (columns + rows + 1) + (size_t)program->entry_count, sizeof(int));
    if (!sieve.order)
        return;
    sieve.row_ends = sieve.order + columns;
    sieve.kept_counts = sieve.row_ends + columns + 1;
    sieve.marks = sieve.kept_counts + rows;
    sieve.rows = sieve.marks + rows + 1;
    gwi_list_rows_by_column(program, sieve.row_ends, sieve.rows);
    for (int column = 0, k = 0; column < program->column_count; column++)
        for (; k < sieve.row_ends[column]; k++)
            sieve.signatures[column] |= UINT64_C(1) << sieve.rows[k] % 64;
    order_columns(&sieve);
    for (size_t i = 0; i < columns && solver->run->status == GW_OK; i++)
        sift(&sieve, sieve.order[i]);
    gwi_program_end(&sieve.program);
    gwi_free(sieve.sets);
    gwi_free(sieve.signatures);
    gwi_free(sieve.order);
}
