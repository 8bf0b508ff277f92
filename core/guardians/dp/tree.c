/*
 * A part with no cycle is solved in linear time, however wide its box is. The flood has listed its
 * cells breadth first, so the children of a cell follow each other, after those of the cell before.
 * Going up the list gives the costs of each subtree, and going down makes the choices.
 */
#include "guardians/dp/parts.h"

#include "base/numbers.h"

#define IMPOSSIBLE (INT64_MAX / 16)

/*
 * The least costs of a subtree, less its cost when its root is left for the parent to defend: with
 * a guardian on the root, and with one on a child.
 */
typedef struct subtree {
    int64_t guarded, defended;
} subtree;

/* The flags of a cell. */
enum {
    PREFERS_GUARDIAN = 1, /* it is best off with one, if its parent has none */
    DEFENDS_PARENT = 2,   /* it is the cheapest child to hold one */
    PARENT_GUARDED = 4,
    PARENT_UNDEFENDED = 8
};

typedef struct tree {
    const parts *parts;
    uint8_t *flags;
    subtree *waiting; /* a ring of the subtrees whose parents are still to come */
    uint32_t ring;
} tree;

static subtree join_children(const tree *tree, size_t cell, size_t first_child)
{
    const task *task = tree->parts->task;
    spot at = part_cell(tree->parts, cell);
    subtree joined = {cost_sign(task) * weight_at(task, at.row, at.column), IMPOSSIBLE};
    size_t defender = 0;
    for (size_t i = first_child; i < first_child + tree->parts->children[cell]; i++) {
        subtree child = tree->waiting[(uint32_t)i % tree->ring];
        int64_t alone = MIN(child.guarded, child.defended);
        joined.guarded -= alone;
        if (child.guarded - alone < joined.defended) {
            joined.defended = child.guarded - alone;
            defender = i;
        }
    }
    if (defender)
        tree->flags[defender] |= DEFENDS_PARENT;
    tree->flags[cell] = joined.guarded <= joined.defended ? PREFERS_GUARDIAN : 0;
    return joined;
}

static bool holds_guardian(unsigned flags)
{
    bool needed = flags & PARENT_UNDEFENDED && flags & DEFENDS_PARENT;
    return !(flags & PARENT_GUARDED) && (flags & PREFERS_GUARDIAN || needed);
}

static void place_guardians(const tree *tree)
{
    const parts *parts = tree->parts;
    for (size_t i = 0, child = 1; i < parts->count && gwi_tick(parts->task->run, 1); i++) {
        bool guarded = holds_guardian(tree->flags[i]);
        if (guarded)
            set_bit(parts->task->guardians, part_cell(parts, i).row, part_cell(parts, i).column);
        uint8_t told = guarded                           ? PARENT_GUARDED
                       : tree->flags[i] & PARENT_GUARDED ? 0
                                                         : PARENT_UNDEFENDED;
        for (size_t end = child + parts->children[i]; child < end; child++)
            tree->flags[child] |= told;
    }
}

bool gwi_solve_tree(const parts *parts)
{
    gwi_run *run = parts->task->run;
    size_t ring = parts->longest_queue;
    tree tree = {parts, gwi_alloc(run, parts->count, 1), gwi_alloc(run, ring, sizeof(subtree)),
                 (uint32_t)ring};
    assert(parts->is_tree);
    size_t first_child = parts->count;
    for (size_t i = parts->count; i-- && gwi_tick(run, 2);) {
        first_child -= parts->children[i];
        tree.waiting[(uint32_t)i % tree.ring] = join_children(&tree, i, first_child);
    }
    place_guardians(&tree);
    gwi_free(tree.flags);
    gwi_free(tree.waiting);
    return run->status == GW_OK;
}
