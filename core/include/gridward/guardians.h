/* Part of gridward.h: guardians on a board of cells, and the checkers of a placement. */
#ifndef GRIDWARD_PUBLIC_GUARDIANS_H
#define GRIDWARD_PUBLIC_GUARDIANS_H

#include "base.h"

#define GW_MAX_WEIGHT 1000000000
#define GW_MAX_RADIUS 64

/* The reach of the exact DP: its estimated states at once, and those times cells over a board. */
#define GW_DP_MAX_STATES 2000000
#define GW_DP_MAX_WORK 2000000000

/* ---- Guardians: the problem ---- */

typedef enum gw_goal {
    GW_MOST,   /* the most guardians, or weight, that the spacing allows */
    GW_FEWEST, /* the fewest guardians, or least weight, that defend every target */
    GW_COVER   /* the most targets, or demand, that a budget of guardians defends */
} gw_goal;

/* The distance between cell centres: straight, rows plus columns, or the larger of the two. */
typedef enum gw_shape { GW_CIRCLE, GW_DIAMOND, GW_SQUARE } gw_shape;

/* What removed cells do to the radius and to a given spacing. */
typedef enum gw_walls {
    GW_IGNORE,
    GW_SIGHT, /* the line between centres crosses no removed cell, and no corner between two */
    GW_WALK   /* distance is steps over cells; no step squeezes between two removed cells */
} gw_walls;

/* The neighbour rule is radius 1, no given spacing, and every cell a site and a target. */
typedef enum gw_method {
    GW_AUTO,
    GW_MATCHING, /* GW_MOST under the neighbour rule, with 4 neighbours and no weights */
    GW_MINCUT,   /* the same with or without weights */
    GW_DP,       /* the neighbour rule, on boards whose connected parts are narrow or trees */
    GW_SEARCH    /* anything: a valid placement and a proven bound */
} gw_method;

/* The method's name in lower case, or NULL if there is no such method. */
const char *gw_method_name(gw_method method);

/*
 * A problem borrows its grids and arrays, which must outlive it. Layers have the board's size, and
 * NULL takes one away. The setters check nothing: gw_problem_conflict does.
 */
typedef struct gw_problem gw_problem;

/* Starts as GW_MOST under the neighbour rule with 4 neighbours. `cells` is the board. */
gw_status gw_problem_new(const gw_grid *cells, const gw_hooks *hooks, gw_problem **problem);
void gw_problem_free(gw_problem *problem);

void gw_problem_set_goal(gw_problem *problem, gw_goal goal);
/* For GW_COVER: the most guardians to place, besides the pins. */
void gw_problem_set_budget(gw_problem *problem, int64_t budget);

/* 4 or 8. It sets the default shape, the default spacing and the steps of GW_WALK. */
void gw_problem_set_neighbors(gw_problem *problem, int neighbors);
/* A guardian defends the cells at this distance or less. Distances are read to six decimals. */
void gw_problem_set_radius(gw_problem *problem, double radius);
/* Guardians are at least this far apart. Until it is set, they must not be neighbours. */
void gw_problem_set_spacing(gw_problem *problem, double spacing);
void gw_problem_set_shape(gw_problem *problem, gw_shape shape);
void gw_problem_set_walls(gw_problem *problem, gw_walls walls);

/* Where a guardian may stand, and the cells to defend. Bits off the board are ignored. */
void gw_problem_set_sites(gw_problem *problem, const gw_grid *sites);
void gw_problem_set_targets(gw_problem *problem, const gw_grid *targets);
/* Guardians that must stay. They stand on the board, on a site or not. */
void gw_problem_set_pins(gw_problem *problem, const gw_grid *pins);
/* Where a search begins. What does not fit is dropped. If it is valid, the answer is no worse. */
void gw_problem_set_start(gw_problem *problem, const gw_grid *start);
/* Height * width values by rows, up to GW_MAX_WEIGHT: the cost or worth of a guardian there. */
void gw_problem_set_weights(gw_problem *problem, const uint32_t *weights);
/* The same form, for GW_COVER: the worth of defending each cell. */
void gw_problem_set_demand(gw_problem *problem, const uint32_t *demand);

void gw_problem_set_method(gw_problem *problem, gw_method method);
/* Varies a search. */
void gw_problem_set_seed(gw_problem *problem, uint64_t seed);
/* Also prove the optimum with dominoes, where gw_problem_can_certify. */
void gw_problem_set_certificate(gw_problem *problem, bool wanted);
/* Also count the optimal placements: only by GW_DP, and without weights. */
void gw_problem_set_ways(gw_problem *problem, bool wanted);

/* Under a limited effort, the placement does not depend on the threads. */
void gw_problem_set_threads(gw_problem *problem, int threads, gw_parallel *parallel, void *context);

/* The vector instructions in use on this machine: "avx2", "neon", or NULL. */
const char *gw_vectors(void);
/* Limits their width in bits, for comparison: 0 rules them all out. The results are the same. */
void gw_problem_set_vector_limit(gw_problem *problem, int bits);

/* Says in a static sentence why the problem cannot be posed, or returns NULL if it can. */
const char *gw_problem_conflict(const gw_problem *problem);

/* The same as a code, for a program that words it in its own terms. More codes may be added. */
typedef enum gw_conflict_kind {
    GW_NO_CONFLICT,
    GW_BAD_VALUE,      /* a value is out of range, or a layer does not fit the board */
    GW_NEEDS_COVER,    /* a budget or demand under another goal */
    GW_NEEDS_DEFENCE,  /* a radius or targets under GW_MOST */
    GW_NEEDS_BUDGET,   /* GW_COVER without one */
    GW_WEIGHTED_COVER, /* GW_COVER with weights */
    GW_SHAPED_WALK,    /* GW_WALK with a shape */
    GW_METHOD_UNFIT,
    GW_CANNOT_CERTIFY,
    GW_CANNOT_COUNT /* the ways */
} gw_conflict_kind;

gw_conflict_kind gw_problem_conflict_kind(const gw_problem *problem);

/* Whether a method that gives a certificate applies to the problem. */
bool gw_problem_can_certify(const gw_problem *problem);

/*
 * Generous estimates for a problem with no conflict, from its size and rules alone: the work, in
 * units of effort, and the peak bytes. The work is INFINITY where it may be a search or a wide DP.
 */
double gw_problem_work(const gw_problem *problem);
size_t gw_problem_memory(const gw_problem *problem);

/* ---- Guardians: the solution ---- */

typedef struct gw_solution gw_solution;

/*
 * Where a problem cannot be met. GW_PINS_ATTACK gives the two pins. GW_UNREACHABLE gives the first
 * such target and their number. GW_NONE_EXISTS and GW_NONE_FOUND give a target that stays
 * undefended, or one among those that cannot all be defended.
 *
 * After GW_WRAP_UP on a very large board, GW_UNREACHABLE may count only the rows above `other_row`.
 * That is 0 if it has counted all.
 */
typedef struct gw_cause {
    int row, column;
    int other_row, other_column;
    int64_t count;
} gw_cause;

/*
 * Solves a problem. A search ends when it has proven its placement, at GW_WRAP_UP, or after
 * `effort` units of work: 1 to GW_MAX_EFFORT, each about a millisecond. Unless it is told to wrap
 * up, the same call gives the same placement within a release. `cause` may be NULL.
 */
gw_status gw_solve(const gw_problem *problem, int64_t effort, const gw_hooks *hooks,
                   gw_solution **solution, gw_cause *cause);
void gw_solution_free(gw_solution *solution);

/* What the getters point to belongs to the solution. The guardians include the pins. */
const gw_grid *gw_solution_guardians(const gw_solution *solution);
int64_t gw_solution_count(const gw_solution *solution);
/* The count or total weight of the guardians; for GW_COVER, of the defended targets. */
int64_t gw_solution_value(const gw_solution *solution);
/* Proven: no placement has a better value. */
int64_t gw_solution_bound(const gw_solution *solution);
bool gw_solution_optimal(const gw_solution *solution);
/* The method used: GW_SEARCH if any part was searched. */
gw_method gw_solution_method(const gw_solution *solution);
/* Every cell that a guardian defends, target or not. NULL for GW_MOST. */
const gw_grid *gw_solution_coverage(const gw_solution *solution);
/* How many targets there are, and how many of them are defended. 0 for GW_MOST. */
int64_t gw_solution_targets(const gw_solution *solution);
int64_t gw_solution_defended(const gw_solution *solution);
/* With a certificate: the left cells of horizontal dominoes, and the top cells of vertical ones. */
const gw_grid *gw_solution_across(const gw_solution *solution);
const gw_grid *gw_solution_down(const gw_solution *solution);
/* With ways: the number of optimal placements, in decimal. */
const char *gw_solution_ways(const gw_solution *solution);

/* ---- Guardians under the neighbour rule, in one call ---- */

typedef struct gw_board {
    const gw_grid *cells;    /* set where the board has a cell */
    const gw_grid *pins;     /* optional: cells whose guardians must stay */
    const uint32_t *weights; /* optional: height * width values, by rows, up to GW_MAX_WEIGHT */
} gw_board;

typedef struct gw_guardians_options {
    gw_goal goal;  /* GW_MOST or GW_FEWEST */
    int neighbors; /* 4 (the default) or 8 */
    gw_method method;
    bool certificate; /* only where GW_MATCHING applies */
    bool ways;        /* only without weights, by GW_AUTO or GW_DP */
    uint64_t seed;    /* varies GW_SEARCH */
} gw_guardians_options;

typedef struct gw_placement {
    gw_grid *guardians;
    int64_t count;
    int64_t value; /* the total weight, or without weights the count */
    int64_t bound; /* proven: no placement has a better value */
    bool optimal;  /* value == bound */
    gw_method method;
    /* With `certificate`: the left cells of horizontal dominoes, and top cells of vertical ones. */
    gw_grid *across;
    gw_grid *down;
    char *ways; /* with `ways`: the number of optimal placements, in decimal */
} gw_placement;

/* Says in a static sentence why these options do not go together, or returns NULL if they do. */
const char *gw_guardians_conflict(const gw_guardians_options *options, bool weighted);

/*
 * Places guardians so that none attacks another and every cell is defended.
 *
 * With no poll hook, a search ends after a fixed effort of about two seconds. With one, it goes on
 * until GW_WRAP_UP, or until about ten seconds of effort have brought no gain in value or bound.
 */
gw_status gw_place_guardians(const gw_board *board, const gw_guardians_options *options,
                             const gw_hooks *hooks, gw_placement *placement);
void gw_placement_free(gw_placement *placement);

/*
 * ---- Checkers ----
 * With the solvers they share the grid, and the problem with its defaults and its validation. They
 * measure distance, sight and walks with code of their own.
 */

typedef enum gw_fault_kind {
    GW_NO_FAULT,
    GW_OFF_BOARD, /* a guardian stands on a removed cell */
    GW_PIN_MISSING,
    GW_ATTACK,     /* this guardian attacks the other one: they break the spacing */
    GW_UNDEFENDED, /* under GW_MOST: a site where another guardian would fit */
    GW_OFF_SITE,   /* a guardian that is no pin stands where there is no site */
    GW_OVER_BUDGET /* this guardian is the first past the budget */
} gw_fault_kind;

typedef struct gw_fault {
    gw_fault_kind kind;
    int row, column;
    int other_row, other_column;
} gw_fault;

typedef struct gw_report {
    gw_fault fault;            /* the first in reading order */
    int64_t count, value;      /* as in a solution */
    int64_t targets, defended; /* 0 for GW_MOST */
} gw_report;

/* Checks a placement, of the board's size, against the rules of a problem. */
gw_status gw_check(const gw_problem *problem, const gw_grid *guardians, const gw_hooks *hooks,
                   gw_report *report);

/* Makes a grid of every cell that the guardians defend, to be freed with gw_grid_free. */
gw_status gw_check_coverage(const gw_problem *problem, const gw_grid *guardians,
                            const gw_hooks *hooks, gw_grid **coverage);

/* The fault alone, under the neighbour rule. */
gw_status gw_check_placement(const gw_board *board, const gw_grid *guardians, int neighbors,
                             const gw_hooks *hooks, gw_fault *fault);

/*
 * Counts the pieces that the dominoes cut the board into, which no placement can outnumber.
 * GW_INVALID if the dominoes overlap, leave the board, or cover a pin or a cell that one attacks.
 */
gw_status gw_check_certificate(const gw_board *board, const gw_grid *across, const gw_grid *down,
                               const gw_hooks *hooks, int64_t *pieces);

#endif
