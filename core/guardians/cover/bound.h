/* The proven floor: from prices over the whole board, and from exact solutions of small parts. */
#ifndef GRIDWARD_COVER_BOUND_H
#define GRIDWARD_COVER_BOUND_H

#include "guardians/cover/cover.h"
#include "sets/program/program.h"

/* ---- prices.c and pricing.c: the bound ---- */

/*
 * A price for each row of the linear relaxation: each target, or for GW_MOST a clique of sites. A
 * site's load is the sum of the prices of its rows.
 */
typedef struct prices {
    tiling tiling;
    clique clique;
    mask *rows; /* the cells that have a row */
    int32_t *price, *load;
    uint16_t *share;         /* the fraction of a guardian on each site */
    int32_t unit;            /* the most that a price may be, so that no load overflows */
    int64_t scale, heaviest; /* an amount counts as amount * scale / heaviest */
    _Atomic int64_t total;   /* the floor under the open cost, scaled */
    int thinning;            /* rows are this far apart in open areas */
    int passes, rounds;
    bool has_shares;
    /* For GW_COVER: the demand that one guardian is worth, and the factor of its last change. */
    double worth, worth_step;
    _Atomic int64_t shares;
} prices;

enum { PRICES_SCRATCH = 72, PRICES_SIDE = 200, WHOLE_SHARE = UINT16_MAX };

bool gwi_prices_start(prices *prices, cover *cover);

/* About the work of the next pass. */
int64_t gwi_prices_work(const prices *prices);

/* Improves the prices over the whole board once. */
void gwi_prices_pass(prices *prices);

/* What a cell adds to the total as a row, and as a site. */
int64_t gwi_row_term(const prices *prices, int cell);
int64_t gwi_site_term(const prices *prices, int cell);

/* The floor that a sum of terms proves. */
int64_t gwi_floor_of(const prices *prices, int64_t total);

tile_visit gwi_price_tile;

/* A weight or a demand in the prices' units, rounded so that the floor stays true. */
static inline int32_t scaled_amount(const prices *prices, int64_t amount)
{
    int64_t up = prices->tiling.cover->defends ? 0 : prices->heaviest - 1;
    int64_t scaled = (MIN(amount, prices->heaviest) * prices->scale + up) / prices->heaviest;
    return (int32_t)MIN(scaled, prices->unit);
}

/* ---- split.c, parts.c, model.c and feasibility.c: small parts, solved exactly ---- */

enum { PART_CELLS = 4000, PART_PAIRS = 900000 };

/* The most cells that all parts list, where each part counts as some more. */
enum { LISTED_CELLS = 1 << 22, PART_OVERHEAD = 32 };

/* Open cells in the frame's order. No guardian outside a part affects it. */
typedef struct part {
    int *sites, *targets;
    int site_count, target_count;
    int64_t floor; /* under its cost */
    int64_t work;  /* that the last attempt at it had; negative if its program is too large */
} part;

typedef struct parts {
    cover *cover;
    prices *prices;
    part *open; /* those not settled yet */
    size_t count, next;
    int64_t sites; /* of those that can be attempted */
    bool found;
} parts;

/* Lists the small parts. With a budget, that is the whole board or nothing. */
void gwi_find_parts(parts *parts);

/* Spends about so much work on the parts in turn, and settles those that are proven. */
void gwi_solve_parts(parts *parts, int64_t work);

/* The floor under the whole cost, from the prices and the parts. */
int64_t gwi_parts_floor(const parts *parts);

/* Puts guardians on just those of a part's sites that are chosen. The totals are left as they are.
 */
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

#endif
