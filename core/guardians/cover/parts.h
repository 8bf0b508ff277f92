/* Small connected parts of the problem, which are solved exactly. */
#ifndef GRIDWARD_COVER_PARTS_H
#define GRIDWARD_COVER_PARTS_H

#include "guardians/cover/dual.h"
#include "sets/program/program.h"

/* A part is small up to so many sites, as many targets, and so many pairs that reach each other. */
enum { PART_CELLS = 4000, PART_PAIRS = 900000 };

/* The limit on the cells of all parts together. Each part counts as PART_OVERHEAD more. */
enum { LISTED_CELLS = 1 << 22, PART_OVERHEAD = 32 };

/* Open cells in the frame's order. No guardian outside a part affects it. */
typedef struct part {
    int *sites, *targets;
    int site_count, target_count;
    int64_t bound; /* on its cost */
    int64_t work;  /* the limit of the last attempt; negative if its program is too large */
} part;

typedef struct parts {
    cover *cover;
    dual *dual;
    part *open; /* those not settled yet */
    size_t count, next;
    int64_t sites; /* of those that can be attempted */
    bool found;
} parts;

/* Lists the small parts. With a budget, that is the whole board or nothing. */
void gwi_find_parts(parts *parts);

/* Spends about so much work on the parts in turn, and settles those proven. It does not publish. */
void gwi_solve_parts(parts *parts, int64_t work);

/* The bound on the whole cost, from the dual and the parts. */
int64_t gwi_parts_bound(const parts *parts);

/* Puts guardians on just those of a part's sites that are chosen. It does not recount. */
void gwi_adopt(cover *cover, const part *part, const bool *chosen);

/*
 * A part as a 0/1 program, whose first columns are its sites. Without `costed` any placement that
 * is valid is best. Returns false on failure, or if the program would be too large.
 */
bool gwi_model_part(cover *cover, const part *part, bool costed, program *program);

/*
 * Solves the targets within so many cells of one, at any cost. If they cannot all be defended, the
 * run fails. If they can and are all there are, that becomes the placement.
 */
void gwi_solve_around(cover *cover, int target, int distance, int64_t work);

static inline int compare_ints(const void *a, const void *b)
{
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

#endif
