/* Covering problems as plain data, and their rules read straight from the definitions. */
#ifndef TESTS_FLOORS_H
#define TESTS_FLOORS_H

#include "gridward.h"

/* In place of a spacing: guardians must not be neighbours. */
#define NO_NEIGHBORS (-1.0)

/* It owns its grids and arrays, of which all but the first are optional. */
typedef struct floor_plan {
    gw_grid *cells;
    gw_goal goal;
    gw_walls walls;
    int neighbors;
    gw_shape shape;
    double radius, spacing;
    int64_t budget;
    gw_grid *sites, *targets, *pins, *start;
    uint32_t *weights, *demand;
    uint64_t seed;
} floor_plan;

typedef struct position {
    int row, column;
} position;

/* Draws all that is not given. Distances are at most about `farthest`. */
floor_plan random_plan(gw_goal goal, gw_walls walls, int height, int width, int farthest,
                       uint64_t *random);

enum { SEARCH_VARIANTS = 10 };

/* Problems on a square board that between them take every search, with and without amounts. */
floor_plan search_variant(int variant, int side);

/* Weights or demand from 1 to `most` for a board, the same at every call. */
uint32_t *amounts_up_to(uint32_t most, const gw_grid *cells);

void plan_free(floor_plan *plan);

/* For the caller to free. */
gw_problem *problem_of_plan(const floor_plan *plan);

/* Both require success, and that the checker passes the solution. */
gw_solution *solve_problem(const gw_problem *problem, int64_t effort);
gw_solution *solve_plan(const floor_plan *plan, int64_t effort);

bool same_solutions(const gw_solution *a, const gw_solution *b);

/* Slow, for two cells of the board. A walk needs a board of at most 64 cells. */
bool plan_defends(const floor_plan *plan, position from, position to);
bool plan_clashes(const floor_plan *plan, position from, position to);

#endif
