/*
 * Depth-first branch and bound. Each decision is followed by all that the rows force. A node ends
 * when its bound reaches the best cost, and a column is decided where its reduced cost alone would.
 */
#include "sets/program/tree.h"

#include "base/numbers.h"

enum { ROUNDS = 24, MOST_ROUNDS = 200 };

static bool begin_tree(tree *tree)
{
    const program *program = tree->program;
    size_t columns = (size_t)program->column_count, rows = (size_t)program->row_count;
    tree->node.value = gwi_alloc(program->run, columns, 1);
    tree->trail = gwi_alloc_zeroed(
        program->run, 3 * columns + 1 + 2 * rows + (size_t)program->entry_count, sizeof(int));
    if (!gwi_relaxation_begin(&tree->relaxation, program))
        return false;
    tree->branches = tree->trail + columns;
    tree->row_ends = tree->branches + columns;
    tree->node.chosen = tree->row_ends + columns + 1;
    tree->node.undecided = tree->node.chosen + rows;
    tree->rows = tree->node.undecided + rows;
    for (size_t column = 0; column < columns; column++)
        tree->node.value[column] = UNDECIDED;
    for (int row = 0; row < program->row_count; row++)
        tree->node.undecided[row] = program->rows[row].end - row_start(program, row);
    gwi_list_rows_by_column(program, tree->row_ends, tree->rows);
    return true;
}

/* `step` is 1 to count a column's value in, and -1 to count it out. */
static void count_column(tree *tree, int column, int step)
{
    node *node = &tree->node;
    int chosen = node->value[column] * step;
    for (int k = first_row_of(tree, column); k < tree->row_ends[column]; k++) {
        node->chosen[tree->rows[k]] += chosen;
        node->undecided[tree->rows[k]] -= step;
    }
    node->cost += chosen * tree->program->costs[column];
    tree->program->run->work += (tree->row_ends[column] - first_row_of(tree, column)) / 2 + 1;
}

void gwi_decide(tree *tree, int column, bool chosen)
{
    assert(tree->node.value[column] == UNDECIDED);
    tree->node.value[column] = (int8_t)chosen;
    tree->trail[tree->decided++] = column;
    count_column(tree, column, 1);
}

static void undo_to(tree *tree, int decided)
{
    while (tree->decided > decided) {
        int column = tree->trail[--tree->decided];
        count_column(tree, column, -1);
        tree->node.value[column] = UNDECIDED;
    }
    tree->propagated = decided;
}

/* Decides what a row forces. Returns false if it is broken. */
static bool enforce(tree *tree, int row)
{
    const program *program = tree->program;
    int most = program->rows[row].most, chosen = tree->node.chosen[row];
    const int *undecided = tree->node.undecided + row;
    bool covers = most < 0;
    int spare = covers ? chosen + *undecided + most : most - chosen;
    if (spare < 0)
        return false;
    bool forces = spare == 0;
    for (int k = row_start(program, row); forces && *undecided; k++)
        if (tree->node.value[program->members[k]] == UNDECIDED)
            gwi_decide(tree, program->members[k], covers);
    return true;
}

static bool propagate(tree *tree)
{
    while (tree->propagated < tree->decided) {
        int column = tree->trail[tree->propagated++];
        for (int k = first_row_of(tree, column); k < tree->row_ends[column]; k++)
            if (!enforce(tree, tree->rows[k]))
                return false;
    }
    return true;
}

/* Relaxes the node until its bound is above the cutoff, or rises too slowly to get there. */
static int64_t bound_of_node(tree *tree, int64_t cutoff)
{
    relaxation *relaxation = &tree->relaxation;
    gwi_relaxation_load(relaxation, &tree->node);
    int patience = tree->depth ? 2 : 24, rounds = relaxation->row_count ? ROUNDS : 0;
    int64_t bound = gwi_relax(relaxation, &tree->node, rounds);
    while (rounds && bound <= cutoff && tree_goes_on(tree)) {
        rounds = MIN(rounds + rounds / 2, MOST_ROUNDS);
        int64_t before = bound;
        bound = gwi_relax(relaxation, &tree->node, rounds);
        if (bound - before <= (cutoff - bound) / patience &&
            (tree->depth || rounds == MOST_ROUNDS || !relaxation->column_count))
            break;
    }
    return bound;
}

static void decide_by_reduced_costs(tree *tree, int64_t slack)
{
    const relaxation *relaxation = &tree->relaxation;
    for (int i = 0; i < relaxation->column_count; i++) {
        int64_t reduced = relaxation->reduced[relaxation->columns[i]];
        if (reduced > slack || -reduced > slack || !relaxation->row_count)
            gwi_decide(tree, relaxation->columns[i], reduced < 0);
    }
}

/* The undecided column with the largest share that is not yet whole, or else any. */
static int branching_column(const tree *tree)
{
    int best = -1;
    float largest = -2;
    for (int column = 0; column < tree->program->column_count; column++) {
        float share = tree->relaxation.share[column];
        share = column >= tree->program->decisions ? -1 : share > 0.95F ? 0.01F : share;
        if (tree->node.value[column] == UNDECIDED && share > largest) {
            best = column;
            largest = share;
        }
    }
    return best;
}

static void record_leaf(const tree *tree)
{
    verdict *verdict = tree->verdict;
    if (tree->node.cost >= verdict->cost)
        return;
    verdict->cost = tree->node.cost;
    for (int column = 0; column < tree->program->column_count; column++)
        verdict->chosen[column] = tree->node.value[column];
}

/* Drops what is dominated, again and again while that decides many columns. */
static bool reduce_root(tree *tree)
{
    while (tree->decided >= tree->next_reduction) {
        tree->next_reduction =
            tree->decided + (tree->program->column_count - tree->decided) / 16 + 1;
        gwi_drop_dominated(tree);
        if (!propagate(tree))
            return false;
    }
    return true;
}

/* Returns the column to branch on, or -1 if the node is finished. */
static int examine(tree *tree)
{
    if (!propagate(tree) || (!tree->depth && !reduce_root(tree)))
        return -1;
    int64_t scale = tree->relaxation.scale, cutoff = (tree->verdict->cost - 1) * scale;
    int64_t bound = bound_of_node(tree, cutoff);
    if (bound > cutoff)
        return -1;
    /* With no choice left to try, what is still open is all that could beat the best. */
    if (!tree->depth)
        tree->verdict->bound = MAX(tree->verdict->bound, bound / scale + (bound % scale > 0));
    decide_by_reduced_costs(tree, cutoff - bound);
    if (!propagate(tree))
        return -1;
    if (!tree->depth && !reduce_root(tree))
        return -1;
    int column = branching_column(tree);
    if (column < 0)
        record_leaf(tree);
    return column;
}

/* Returns whether it got through the whole tree. */
static bool explore(tree *tree)
{
    for (int row = 0; row < tree->program->row_count; row++)
        if (!enforce(tree, row))
            return true;
    while (tree_goes_on(tree) && tree->verdict->bound < tree->verdict->cost) {
        int column = examine(tree);
        if (column >= 0) {
            tree->branches[tree->depth++] = tree->decided;
            gwi_decide(tree, column, true);
        } else if (tree->depth) {
            int position = tree->branches[--tree->depth];
            undo_to(tree, position);
            gwi_decide(tree, tree->trail[position], false);
        } else {
            return true;
        }
    }
    return false;
}

bool gwi_branch_and_bound(const program *program, int64_t work, verdict *verdict)
{
    tree tree = {program, verdict, program->run->work + work};
    verdict->bound = INT64_MIN;
    if (!begin_tree(&tree))
        return false;
    verdict->bound = explore(&tree) ? verdict->cost : MIN(verdict->bound, verdict->cost);
    gwi_relaxation_end(&tree.relaxation);
    gwi_free(tree.node.value);
    gwi_free(tree.trail);
    return program->run->status == GW_OK;
}
