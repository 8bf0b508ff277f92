/*
 * The bound from the dual of the linear relaxation, in integers. Each row of the relaxation has a
 * price. A row is a target, or for GW_MOST a clique of sites. A site's load is the sum of the
 * prices of its rows.
 *
 * GW_FEWEST: no site's load is above its weight, so every cover weighs at least the prices' sum.
 * GW_COVER: no load is above one guardian's worth, and no price above its target's demand. So the
 * undefended demand is at least the sum of the prices less the worth of the budget.
 * GW_MOST: a clique holds at most one guardian, so no packing weighs more than the sum of the
 * prices and of what each site weighs beyond its load.
 */
#ifndef GRIDWARD_DUAL_H
#define GRIDWARD_DUAL_H

#include "guardians/cover/tile.h"

/* What a goal's rows are. Only some of the cells need a row, since any subset gives a bound. */
typedef struct row_kind {
    tile_visit *visit; /* gwi_price_targets or gwi_price_cliques */
    int sign;          /* of a price in the total: 1 for targets, -1 for cliques */
    const mask *cells; /* those that may have a row */
    const reach *reach;
    typical window;  /* of a row */
    int fewest_rows; /* in one window, however large the board */
} row_kind;

enum { LEVELS = 16 };

typedef struct dual {
    cover *cover;
    row_kind kind;
    tile_pool pool;
    int32_t *price, *load;
    uint16_t *share;               /* the fraction of a guardian on each site, in the relaxation */
    int32_t unit;                  /* the most that a price may be, so that no load overflows */
    int64_t scale, heaviest;       /* a weight or a demand counts as amount * scale / heaviest */
    _Atomic int64_t total;         /* the bound on the cost that is not settled, so scaled */
    int level;                     /* on open ground, rows are 2^level cells apart */
    int64_t row_count[LEVELS + 1]; /* by level */
    int passes, rounds; /* the passes made, and the iterations for each tile in the next */
    bool has_shares;
    _Atomic int64_t shares; /* their sum */
    clique clique;          /* for GW_MOST */
    /* For GW_COVER: the demand that one guardian is worth, and the factor of its last change. */
    double worth, worth_step;
} dual;

/* The first pass is planned to take no more than this, and is made at once if so. */
enum { FIRST_PASS_WORK = 500 * WORK_PER_EFFORT };

enum { DUAL_SCRATCH = 76, DUAL_SIDE = 200, WHOLE_SHARE = UINT16_MAX };

/* The dual starts as zero. The caller then sets `heaviest`. */
bool gwi_dual_begin(dual *dual, cover *cover, row_kind kind);

/* The rows of a goal that defends targets. */
row_kind gwi_target_rows(const cover *cover);

/* About the work of the next pass. */
int64_t gwi_dual_work(const dual *dual);

/* Improves the prices over the whole board once. */
void gwi_dual_pass(dual *dual);

/* For GW_MOST: what a site adds to the total, apart from its row. */
int64_t gwi_site_term(const dual *dual, int cell);

/* The bound on the cost that a total proves. */
int64_t gwi_bound_of_total(const dual *dual, int64_t total);

/* ---- dual_tile.c ---- */

/* The highest level at which a cell has a row. The dual's level only falls, so no row is lost. */
int gwi_level_of(const dual *dual, const frame *frame, int cell);

/* Their context is the dual. */
tile_visit gwi_price_targets, gwi_price_cliques;

/* A weight or a demand in the prices' units, rounded so that the bound stays true. */
static inline int32_t scaled_amount(const dual *dual, int64_t amount)
{
    int64_t up = dual->kind.sign > 0 ? 0 : dual->heaviest - 1;
    int64_t scaled = (MIN(amount, dual->heaviest) * dual->scale + up) / dual->heaviest;
    return (int32_t)MIN(scaled, dual->unit);
}

#endif
