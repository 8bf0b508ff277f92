/*
 * 0/1 programs: choose columns of the least total cost, so that each row holds at least so many of
 * them, or at most so many. Small ones are solved exactly.
 */
#ifndef GRIDWARD_PROGRAM_H
#define GRIDWARD_PROGRAM_H

#include "base/run.h"

enum { MOST_ENTRIES = 1 << 20, AT_LEAST_ONE = -1 };

typedef struct program_row {
    int end;  /* of its members; they begin where the row before ends */
    int most; /* or, for a covering row, its need negated */
} program_row;

typedef struct program {
    gwi_run *run;
    int column_count, row_count, entry_count;
    int decisions;  /* once so many of the first columns are decided, the rows force the others */
    int64_t *costs; /* each within GW_MAX_WEIGHT of 0 */
    program_row *rows;
    int *members;
    int row_capacity, entry_capacity;
    int most_entries; /* begins as MOST_ENTRIES */
} program;

/* ---- program.c. The adding functions return false on failure, or past most_entries. ---- */

bool gwi_program_begin(program *program, gwi_run *run, int columns, int decisions);
void gwi_program_end(program *program);
/* Adds the columns from `first` up to `end`. Members of a covering row come in rising order. */
bool gwi_add_members(program *program, int first, int end);
/* Makes a row of the members added since the last one. */
bool gwi_end_row(program *program, int most);

/* Lists each column's rows, in rising order. `ends` begins as zeros, one more than the columns. */
void gwi_list_rows_by_column(const program *program, int *ends, int *rows);

static inline bool gwi_add_member(program *program, int column)
{
    return gwi_add_members(program, column, column + 1);
}

static inline int row_start(const program *program, int row)
{
    return row ? program->rows[row - 1].end : 0;
}

/* The least number of chosen members: above 0 for a covering row. */
static inline int row_need(const program *program, int row)
{
    return -program->rows[row].most;
}

/* ---- merge.c ---- */

/* Keeps the first of each kind of row, and gives each row's new number. Returns false on failure.
 */
bool gwi_merge_equal_rows(program *program, int *new_rows);

/* ---- branch.c ---- */

typedef struct verdict {
    int64_t cost;  /* in: only cheaper choices are wanted. Out: that of the best one found */
    bool *chosen;  /* by column; written when `cost` falls */
    int64_t bound; /* out, proven: no choice costs less. It equals `cost` if the search ended */
} verdict;

/* Branch and bound, for at most about so much work. Returns false on failure. */
bool gwi_branch_and_bound(const program *program, int64_t work, verdict *verdict);

#endif
