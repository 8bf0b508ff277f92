/*
 * The DP's whole view of a problem: a narrow rectangle of the board, swept line by line, with a
 * kind and a cost for every cell. Goals and weights both arrive as costs.
 */
#ifndef GRIDWARD_STRIP_H
#define GRIDWARD_STRIP_H

#include "guardians/task.h"

enum { STRIP_MAX_WIDTH = 30 };

typedef enum cell_kind {
    CELL_ABSENT,
    CELL_EASY, /* may hold a guardian, and may stay undefended */
    CELL_NEEDY /* may hold a guardian, and must be defended */
} cell_kind;

typedef struct strip {
    int top, left;
    int width, length;
    bool sideways; /* its lines are the board's columns */
    uint8_t *kind;
    int64_t *cost;
    bool *chosen; /* the solution */
    size_t capacity;
} strip;

/* Lays the strip over a rectangle, with every cell absent. It keeps its arrays between uses. */
bool gwi_strip_place(strip *strip, gwi_run *run, spot corner, int width, int length, bool sideways);

/* Sets the strip's chosen cells in `guardians`. */
void gwi_strip_commit(const strip *strip, gw_grid *guardians);

static inline int strip_cells(const strip *strip)
{
    return strip->width * strip->length;
}

static inline spot strip_spot(const strip *strip, int cell)
{
    int line = cell / strip->width, offset = cell % strip->width;
    return strip->sideways ? (spot){strip->top + offset, strip->left + line}
                           : (spot){strip->top + line, strip->left + offset};
}

/* Under GW_MOST an undefended cell could take a guardian, so the DP need not track defence. */
static inline cell_kind kind_for_goal(gw_goal goal)
{
    return goal == GW_FEWEST ? CELL_NEEDY : CELL_EASY;
}

#endif
