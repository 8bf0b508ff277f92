/* What the steps of branch and bound share. */
#ifndef GRIDWARD_TREE_H
#define GRIDWARD_TREE_H

#include "sets/program/program.h"

/* ---- relaxation.c: the bound of one node ---- */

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
    float unit;    /* the cost that counts as 1 */
    /* By column and by row. They carry over from node to node. */
    float *share, *price;
    int64_t *reduced; /* an undecided column's cost less its rows' prices, exactly */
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

/* ---- branch.c and dominance.c ---- */

typedef struct tree {
    const program *program;
    verdict *verdict;
    int64_t work_limit;
    node node;
    relaxation relaxation;
    int *row_ends, *rows; /* by column, the rows that hold it */
    int *trail;           /* the decided columns, in order */
    int decided, propagated;
    int *branches; /* the positions in the trail of the choices whose other side is yet to try */
    int depth;
    int next_reduction; /* the value of `decided` at which dominance is looked for again */
} tree;

void gwi_decide(tree *tree, int column, bool chosen);

/* Only for a node with no choice above it, since it is never undone. */
void gwi_drop_dominated(tree *tree);

static inline int first_row_of(const tree *tree, int column)
{
    return column ? tree->row_ends[column - 1] : 0;
}

static inline bool tree_goes_on(const tree *tree)
{
    gwi_run *run = tree->program->run;
    return gwi_may_search(run) && run->work < tree->work_limit;
}

#endif
