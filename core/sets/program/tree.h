/* What the steps of branch and bound share. */
#ifndef GRIDWARD_TREE_H
#define GRIDWARD_TREE_H

#include "sets/program/relaxation.h"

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
