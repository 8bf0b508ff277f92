/* The linear relaxation of a program, some of whose columns may be decided. */
#ifndef GRIDWARD_RELAXATION_H
#define GRIDWARD_RELAXATION_H

#include "sets/program/program.h"

enum { UNDECIDED = -1 };

/* Which columns are decided, and by row how many of its members are chosen and undecided. */
typedef struct node {
    int8_t *value;
    int *chosen, *undecided;
    int64_t cost; /* of the chosen */
} node;

typedef struct relaxation {
    const program *program;
    int64_t scale; /* exact amounts are costs times this */
    float balance; /* how much longer the steps of prices are, and shorter those of shares */
    float unit;    /* the cost that counts as 1 */
    /* By column and by row. They carry over from node to node. */
    float *share, *price;
    const float *caps; /* optional, by row: the highest price, at which a row may be left unmet */
    int64_t *reduced;  /* an undecided column's cost less its rows' prices, exactly */
    /* The undecided columns, and the rows that they may still break. */
    int column_count, row_count;
    int *columns, *members;
    struct live_row *rows;
    float *step, *anchor, *load, *reflected;
} relaxation;

bool gwi_relaxation_begin(relaxation *relaxation, const program *program);
void gwi_relaxation_end(relaxation *relaxation);

void gwi_relaxation_load(relaxation *relaxation, const node *node);

/* Improves the prices by so many rounds, and returns the bound that they prove, times `scale`. */
int64_t gwi_relax(relaxation *relaxation, const node *node, int rounds);

/* A balance at which prices and shares would have moved more alike in the last rounds, as in PDLP.
 */
float gwi_better_balance(const relaxation *relaxation);

#endif
