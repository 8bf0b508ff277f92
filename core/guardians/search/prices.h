/*
 * Prices for the rules of a placement, from its linear relaxation.
 *
 * Every cell anchors one rule over a stencil of cells. For GW_FEWEST, the cell and its neighbours
 * hold at least one guardian. For GW_MOST, a clique holds at most one: the 2 x 2 block with eight
 * neighbours, or the cell and the one to its right with four.
 *
 * Any prices that are not negative give a true bound (see bound.c), so the floating-point method
 * here only has to be good, not right.
 */
#ifndef GRIDWARD_PRICES_H
#define GRIDWARD_PRICES_H

#include "guardians/dp/strip.h"

typedef struct prices {
    const task *task;
    int stencil_size;
    spot stencil[9];
    ptrdiff_t steps[9]; /* the stencil, as distances in the arrays */
    ptrdiff_t stride;
    int64_t heaviest;
    /* By cell, with a margin. Amounts are shares of the heaviest weight. */
    float *weight; /* negative where there is no cell */
    float *price;
    float *share; /* the fractional guardian */
    float *ahead; /* the share, extrapolated one step */
} prices;

bool gwi_prices_begin(prices *prices, const task *task);

/* Moves the prices towards the best ones by so many passes, or until told to wrap up. */
void gwi_prices_refine(prices *prices, int passes);

static inline ptrdiff_t price_index(const prices *prices, spot at)
{
    return (at.row + 1) * prices->stride + at.column + 1;
}

#endif
