/*
 * Dominance among the covering rows and their columns. A row is implied by one whose undecided
 * members it all holds. A column is not needed where another, no dearer, is in all its open
 * covering rows and in no other row that limits.
 */
#include "sets/program/tree.h"

static int lack_of(const tree *tree, int row)
{
    return row_need(tree->program, row) - tree->node.chosen[row];
}

static bool is_open_cover(const tree *tree, int row)
{
    return lack_of(tree, row) > 0;
}

/* Rows or columns, in rising order. */
typedef struct list {
    const int *at, *end;
} list;

typedef bool item_test(const tree *tree, int item);

/* Whether `outer` holds every item of `inner` that counts. */
static inline bool holds_all(const tree *tree, list outer, list inner, item_test *counts)
{
    for (; inner.at < inner.end; inner.at++, tree->program->run->work++) {
        if (!counts(tree, *inner.at))
            continue;
        while (outer.at < outer.end && *outer.at < *inner.at)
            outer.at++;
        if (outer.at == outer.end || *outer.at != *inner.at)
            return false;
    }
    return true;
}

static list members_of(const tree *tree, int row)
{
    const program *program = tree->program;
    return (list){program->members + row_start(program, row),
                  program->members + program->rows[row].end};
}

static list rows_of(const tree *tree, int column)
{
    return (list){tree->rows + first_row_of(tree, column), tree->rows + tree->row_ends[column]};
}

static bool is_undecided(const tree *tree, int column)
{
    return tree->node.value[column] == UNDECIDED;
}

static bool limits(const tree *tree, int row)
{
    return tree->program->rows[row].most >= 0;
}

/* Any row that it implies holds its undecided member that is in the fewest rows. */
static void drop_implied_rows(tree *tree, int row)
{
    list members = members_of(tree, row), rows = {tree->rows, tree->rows};
    for (const int *column = members.at; column < members.end; column++) {
        list own = rows_of(tree, *column);
        if (is_undecided(tree, *column) &&
            (rows.at == rows.end || own.end - own.at < rows.end - rows.at))
            rows = own;
    }
    for (; rows.at < rows.end; rows.at++) {
        int other = *rows.at;
        /* It then counts as met for good. */
        if (other != row && is_open_cover(tree, other) &&
            lack_of(tree, other) <= lack_of(tree, row) &&
            tree->node.undecided[other] >= tree->node.undecided[row] &&
            holds_all(tree, members_of(tree, other), members, is_undecided))
            tree->node.chosen[other] += lack_of(tree, other);
    }
}

/* Any column that dominates it is in its shortest open row. */
static bool is_dominated(const tree *tree, int column)
{
    const int64_t *costs = tree->program->costs;
    list rows = rows_of(tree, column);
    int shortest = -1;
    for (const int *row = rows.at; row < rows.end; row++) {
        if (lack_of(tree, *row) > 1)
            return false; /* the row may need both columns */
        if (is_open_cover(tree, *row) &&
            (shortest < 0 || tree->node.undecided[*row] < tree->node.undecided[shortest]))
            shortest = *row;
    }
    if (shortest < 0)
        return true;
    for (list others = members_of(tree, shortest); others.at < others.end; others.at++) {
        int other = *others.at;
        if (other != column && is_undecided(tree, other) && costs[other] <= costs[column] &&
            holds_all(tree, rows_of(tree, other), rows, is_open_cover) &&
            holds_all(tree, rows, rows_of(tree, other), limits))
            return true;
    }
    return false;
}

void gwi_drop_dominated(tree *tree)
{
    const program *program = tree->program;
    for (int row = 0; row < program->row_count && tree_goes_on(tree); row++)
        if (is_open_cover(tree, row) && gwi_tick(program->run, (size_t)tree->node.undecided[row]))
            drop_implied_rows(tree, row);
    for (int column = 0; column < program->decisions && tree_goes_on(tree); column++)
        if (is_undecided(tree, column) && program->costs[column] >= 0 &&
            gwi_tick(program->run, 16) && is_dominated(tree, column))
            gwi_decide(tree, column, false);
}
