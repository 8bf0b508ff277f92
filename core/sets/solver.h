/*
 * What the solver's files share. A part is some rows, and the sets in them. Its search and its
 * relaxation see only its core: the few sets that are best at the rows' prices. Pricing all its
 * sets then proves a bound, and picks the next core.
 */
#ifndef GRIDWARD_SOLVER_H
#define GRIDWARD_SOLVER_H

#include "sets/search/choice.h"

/* What a row keeps from one core to the next. */
typedef struct row_state {
    int64_t weight; /* in the search */
    float price;    /* in units of cost */
    float fitted;   /* that price, scaled so that no set's load is above its cost */
} row_state;

typedef struct solver {
    gwi_run *run;
    sets *sets;
    const sets_request *request;
    sets_answer *answer;
    int64_t grain; /* the greatest common divisor of the costs, and the unit of all costs below */
    int64_t dearest, cheapest;
    int64_t budget;      /* no dearer set is of use */
    int64_t total_worth; /* of the rows that can be met */
    double rate;         /* the worth that a unit of cost buys at the margin; 0 for a cover */
    uint64_t random;
    row_state *rows;
    int row_count, row_capacity;
    /* By set: */
    int64_t *costs;
    bool *held;    /* whether the search has it chosen, as of its last core */
    float *shares; /* its value in the relaxation */
    /* Scratch for the part at hand: its sets in rising order, and more by set. */
    int *listed, listed_count;
    uint64_t *marks;
    int64_t *loads; /* the sum of its rows' prices */
    double *merits;
    bool *picked;
    int *ranks;
} solver;

typedef struct part {
    int *rows, row_count, row_capacity;
    float balance;  /* of its relaxation; 0 before the first */
    int *core_sets; /* by column of the core; NULL while it has none */
    int *core_rows; /* by row of the part. Only a cover, whose weights change, merges no rows; it
                       has NULL */
    program core;
    choice choice;
} part;

static inline const set_interval *intervals_of(const sets *sets, int row)
{
    return sets->intervals + (row ? sets->rows[row - 1].end : 0);
}

static inline const set_interval *intervals_end(const sets *sets, int row)
{
    return sets->intervals + sets->rows[row].end;
}

/* The row of the core that stands for the part's row at an index. */
static inline int core_row_of(const part *part, int index)
{
    return part->core_rows ? part->core_rows[index] : index;
}

/* For a divisor above 0. A result below 1 is not exact. */
static inline int64_t divide_up(int64_t value, int64_t divisor)
{
    return (value + divisor - 1) / divisor;
}

/* ---- answer.c ---- */

void gwi_sort_sets(int *sets, int count);

/* Sorts and totals so many sets that were written to the answer. It keeps its bound. */
void gwi_finish_answer(solver *solver, int count, int64_t worth);
void gwi_announce(const solver *solver);

/* ---- pricing.c ---- */

/* Lagrange's bound: the cost of any choice, plus the prices of what it leaves unmet, is no less. */
typedef struct dual_bound {
    int64_t value;
    int64_t per_cost, per_worth; /* what a unit of each counts for in the value */
} dual_bound;

/* Lists the sets that are in any of the part's rows. */
void gwi_list_sets(solver *solver, const part *part);

/* The highest price that a row may have. */
float gwi_price_cap(const solver *solver, int row);

/* Sets each listed set's merit: its load over its cost. Returns what it added to every price. */
double gwi_rate_sets(solver *solver, const part *part);

/* For the listed sets, whose loads it leaves at the prices that gave the bound. */
dual_bound gwi_dual_bound(solver *solver, const part *part);

/* ---- picking.c ---- */

/*
 * Picks the listed sets that have a share or more than `enough` merit, and the best for each row,
 * `breadth` beyond its need. It sets the fitted prices, and returns the highest merit.
 */
double gwi_pick_sets(solver *solver, const part *part, int breadth, double enough);

/* Picks just the sets whose reduced cost lets a choice's value be at most `most`, and counts them.
 */
int gwi_pick_promising(solver *solver, dual_bound dual, int64_t most);

/* ---- worth_proof.c ---- */

/* A choice that costs at most `budget`, and misses at most `allowed` in worth. */
typedef struct worth_aim {
    int64_t budget, allowed;
} worth_aim;

/* Whether it proved that there is none, for a part without a core. One that it finds is held. */
bool gwi_prove_worth(solver *solver, const part *all, dual_bound dual, worth_aim aim, int64_t work);

/* ---- sieve.c ---- */

/* Some cheapest cover, if groups are ignored, has none of the sets that this unpicks. */
void gwi_unpick_dominated(solver *solver, const part *part);

/* ---- core.c ---- */

bool gwi_part_add_row(solver *solver, part *part, int row);
void gwi_part_end(part *part);

/* A part's rows over its picked sets, which `*columns` lists. Both are the caller's to free. */
bool gwi_program_of_picked(solver *solver, const part *part, program *program, int **columns);

/* Makes a core of the picked and the held sets, and a choice of the held ones. */
bool gwi_build_core(solver *solver, part *part);

/* Frees the core, if there is one. Its choice stays as the held sets and the rows' weights. */
void gwi_drop_core(solver *solver, part *part);

/* Writes the sets of the core's choice. */
void gwi_list_chosen(const part *part, int *sets);

/* Adds the part's last row to its core. Returns false if the core cannot meet it. */
bool gwi_extend_core(solver *solver, part *part);

/* ---- relax.c ---- */

/* Improves the prices and the shares on the core. Returns the cost of the shares. */
double gwi_relax_core(solver *solver, part *part, int rounds);

/* ---- The goals ---- */

void gwi_solve_cover(solver *solver);
void gwi_solve_worth(solver *solver);

#endif
