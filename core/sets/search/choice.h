/*
 * A choice of columns in a program of covering rows, and the local searches that change it. Each
 * row has a weight, and each column a score: the weight that adding it would gain, or, if it is
 * chosen, that dropping it would lose.
 */
#ifndef GRIDWARD_CHOICE_H
#define GRIDWARD_CHOICE_H

#include "sets/program/program.h"
#include "sets/sets.h"

/* ---- choice.c ---- */

enum { NOT_LISTED = -1, WHOLE_CREDIT = 8 };

typedef struct choice_row {
    int64_t weight;
    int count; /* of the groups that have a chosen member in it; where the need is 1, of those
                  members */
    int need;
    int owner;    /* where the need is 1: its chosen members, joined by exclusive or */
    int position; /* in `unmet` */
} choice_row;

typedef struct choice_column {
    int start, size, capacity; /* of its rows, in `column_rows` */
    int group;
    int position;    /* in `chosen` */
    int64_t flipped; /* the step at which it last changed */
} choice_column;

typedef struct choice {
    const program *program;
    choice_row *rows;
    choice_column *columns;
    int64_t *scores;
    int *column_rows, *chosen, *unmet;
    int (*owners)[MOST_NEED]; /* by row of a higher need, while it is just met: a member of each
                                 group */
    int64_t *overlaps;        /* scratch by column, left as zeros */
    int *overlapping;         /* scratch */
    int row_count, chosen_count, unmet_count;
    int row_capacity, unmet_capacity, owners_capacity, listed_count, listed_capacity;
    int64_t cost;    /* of the chosen columns */
    int64_t missing; /* the weight of the unmet rows */
    int credit; /* the part of a row's weight, out of WHOLE_CREDIT, for a step that does not meet it
                 */
    int64_t step;
    uint64_t random;
} choice;

/* Begins with nothing chosen and no rows. Groups are the caller's to set, and never fall. */
bool gwi_choice_begin(choice *choice, const program *program, uint64_t seed);
void gwi_choice_end(choice *choice);

/* Takes in the next row of the program. */
bool gwi_choice_add_row(choice *choice, int64_t weight);

void gwi_flip(choice *choice, int column);
void gwi_raise_weight(choice *choice, int row, int64_t amount);

static inline bool is_chosen(const choice *choice, int column)
{
    return choice->columns[column].position != NOT_LISTED;
}

static inline double score_per_cost(const choice *choice, int column)
{
    return (double)choice->scores[column] / (double)choice->program->costs[column];
}

/* ---- groups.c ---- */

/*
 * Puts a row of a need above 1 into its members' scores, or with a sign of -1 takes it out. Returns
 * the number of its groups that have a chosen member.
 */
int gwi_score_by_groups(const choice *choice, int index, int sign);

/* Whether another column of its group is chosen. */
bool gwi_has_chosen_sibling(const choice *choice, int column);

void gwi_set_credit(choice *choice, int credit);

/* ---- greedy.c ---- */

/* Adds columns, the best for their cost first, while one fits and more than `allowed` is missing.
 */
void gwi_fill_choice(choice *choice, int64_t budget, int64_t allowed);

/* Drops columns while that loses nothing, or leaves at most `allowed` missing. */
void gwi_prune_choice(choice *choice, int64_t allowed);

/* The chosen column that loses the least for its cost; if possible one unchanged `since` a step. */
int gwi_weakest_column(const choice *choice, int64_t since);

/* Drops the weakest columns until the rest cost no more than a budget, which is 0 or more. */
void gwi_fit_budget(choice *choice, int64_t budget);

/* ---- weighting.c ---- */

/* Searches for a choice that meets every row within a budget, until the run's work is `end`. */
bool gwi_seek_cover(choice *choice, int64_t budget, int64_t end);

/* ---- enumerate.c ---- */

/*
 * Whether it showed, before the run's work was `end`, that every choice within the budget misses
 * more than `allowed`. It stops on one that does not. The credit must be whole.
 */
bool gwi_rule_out(choice *choice, int64_t budget, int64_t allowed, int64_t end);

/* ---- annealing.c ---- */

typedef struct cooling {
    int64_t start, end; /* the run's work */
    double rate;        /* the weight that a unit of cost buys at the margin */
} cooling;

/* Ends on the choice within the budget that missed the least; early if that is at most `allowed`.
 */
void gwi_anneal_choice(choice *choice, int64_t budget, int64_t allowed, cooling cooling);

#endif
