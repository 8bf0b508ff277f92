/*
 * The DP of the search, which solves LANES strips at once, one in each lane of a vector.
 *
 * It keeps every state that the automaton of a width can reach, so all strips take the same steps,
 * and a step is a fixed circuit of two-way minimums. Strips differ only in their costs: a cell has
 * one for holding a guardian, and one for being left undefended. A removed cell is one where a
 * guardian is too costly and being undefended is free.
 */
#ifndef GRIDWARD_CIRCUIT_H
#define GRIDWARD_CIRCUIT_H

#include "base/vectors.h"
#include "guardians/task.h"

enum { LANES = 8, CIRCUIT_MAX_WIDTH = 16, GATES_PER_WORD = 32 };

/*
 * Weights are scaled to at most LANE_UNIT. Dropping a guardian leaves cells that four others can
 * defend, so no optimum pays PROHIBITIVE. No cost is above that, or below -8 * LANE_UNIT. Any state
 * leads to any other within three lines, so the sums of one step stay within 2^30 of each other.
 */
enum { LANE_UNIT = 1 << 20, PROHIBITIVE = 5 * LANE_UNIT };

typedef int32_t lanes __attribute__((vector_size(LANES * sizeof(int32_t))));

/* The lesser of two values of the previous layer. Their places are given in bytes. */
typedef struct gate {
    uint32_t left, right;
} gate;

/* The kinds of gates, in the order that a step evaluates them. */
typedef enum gate_kind {
    GATE_MERGE, /* a partial minimum, kept after the states of the previous layer */
    GATE_COPY,  /* a state with no guardian on the cell, and one way into it */
    GATE_SKIP,  /* the same with several ways */
    GATE_WAIVE, /* the same, where the right input pays for leaving the cell undefended */
    GATE_GUARD, /* a state with a guardian on the cell */
    GATE_KINDS
} gate_kind;

/*
 * The gates for the cell at one offset of a line. Those of a kind are numbered from a multiple of
 * GATES_PER_WORD. A state's place in the new layer is the number of its gate; a merge's place in
 * the previous layer is `merged` plus its rank.
 */
typedef struct step {
    gate *gates;
    int first[GATE_KINDS], count[GATE_KINDS];
    int merged;
    int words; /* of decisions, with one bit for each gate */
} step;

typedef struct circuit {
    int width;
    int empty;      /* the place of the empty profile, between lines */
    int layer_size; /* of the largest, with its merges */
    int line_words; /* of decisions */
    step steps[];
} circuit;

/* A layer's place 0 is never reached, and is the input of gates that have only one. */
enum { UNREACHED = 0 };

circuit *gwi_circuit_new(gwi_run *run, int width, gw_goal goal, rule rule);

/* One thread's strips and working memory. Cells are numbered line by line. Start with all zero. */
typedef struct bundle {
    const circuit *circuit;
    int lines;
    lanes *guard_cost, *waive_cost;
    uint8_t *chosen; /* by cell: a bit for each lane that has a guardian there */
    int64_t least[LANES];
    lanes *layers, *decisions;
    void *memory;
    size_t capacity;
} bundle;

/* Lays out strips of so many lines, with every cell removed. */
bool gwi_bundle_clear(bundle *bundle, gwi_run *run, const circuit *circuit, int lines);

/* Finds each lane's least cost, and a placement that has it. */
bool gwi_bundle_solve(bundle *bundle, gwi_run *run, bool vectors);

/* The work that gwi_bundle_solve accounts for each line. */
int64_t gwi_line_work(const circuit *circuit);

/* Estimates of line_words and of that work, for a circuit that need not be built. */
int gwi_likely_line_words(const task *task, int width);
int64_t gwi_likely_line_work(const task *task, int width);

#endif
