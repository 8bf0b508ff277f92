/*
 * Lagrangian relaxation. Drop a rule, and instead charge its price for each guardian that it is
 * short of (or over), with a refund in the opposite case. No valid placement pays more than before,
 * so the cheapest placement without the dropped rules is a floor. With the rules that link two
 * pieces of the board dropped, each piece is solved alone.
 *
 * Prices are rounded to integers once, and all that follows is exact.
 */
#include "guardians/search/bound.h"

#include "base/numbers.h"

/* Weights are scaled up to about this, which leaves room to sum over the largest board. */
enum { FULL_SCALE = 1 << 30, PIECE_LENGTH = 256 };

static int64_t scale_of(const prices *prices)
{
    return FULL_SCALE / prices->heaviest;
}

static int64_t price_at(const prices *prices, ptrdiff_t index, int64_t scale)
{
    return (int64_t)((double)prices->price[index] * (double)(scale * prices->heaviest));
}

/* Costs are whole numbers, so a floor rounds up. */
static void raise_floor(searcher *searcher, int64_t scaled, int64_t scale)
{
    int64_t floor = scaled / scale + (scaled % scale > 0);
    searcher->floor = MAX(searcher->floor, floor);
}

void gwi_bound_by_cells(searcher *searcher, const prices *prices)
{
    const task *task = searcher->task;
    int64_t scale = scale_of(prices), sign = cost_sign(task), total = 0;
    for (spot at = {0, 0}; at.row < task->cells->height; at.row++) {
        for (at.column = 0; at.column < task->cells->width; at.column++) {
            ptrdiff_t index = price_index(prices, at);
            total += sign * price_at(prices, index, scale);
            if (!bit_at(task->cells, at.row, at.column))
                continue;
            int64_t net = weight_at(task, at.row, at.column) * scale;
            for (int k = 0; k < prices->stencil_size; k++)
                net -= price_at(prices, index - prices->steps[k], scale);
            total += MIN(sign * net, 0);
        }
        if (!gwi_tick(task->run, (size_t)task->cells->width * 2))
            return;
    }
    raise_floor(searcher, total, scale);
}

static bool strip_holds(const strip *strip, int row, int column)
{
    int rows = strip->sideways ? strip->width : strip->length;
    int columns = strip->sideways ? strip->length : strip->width;
    return row >= strip->top && row < strip->top + rows && column >= strip->left &&
           column < strip->left + columns;
}

/* A rule is kept only by the strip that holds its anchor and all of its cells. */
static bool rule_is_kept(const prices *prices, const strip *strip, spot anchor)
{
    if (!strip_holds(strip, anchor.row, anchor.column))
        return false;
    for (int k = 0; k < prices->stencil_size; k++) {
        int row = anchor.row + prices->stencil[k].row;
        int column = anchor.column + prices->stencil[k].column;
        if (!strip_holds(strip, row, column) && bit_at(prices->task->cells, row, column))
            return false;
    }
    return true;
}

/* Fills in the strip's kinds and costs. Returns the prices of the dropped rules anchored in it. */
static int64_t load_piece(const prices *prices, strip *strip, int64_t scale)
{
    const task *task = prices->task;
    int64_t dropped = 0;
    for (int cell = 0; cell < strip_cells(strip); cell++) {
        spot at = strip_spot(strip, cell);
        bool kept = rule_is_kept(prices, strip, at);
        dropped += kept ? 0 : price_at(prices, price_index(prices, at), scale);
        if (!bit_at(task->cells, at.row, at.column))
            continue;
        int64_t net = weight_at(task, at.row, at.column) * scale;
        for (int k = 0; k < prices->stencil_size; k++) {
            spot anchor = {at.row - prices->stencil[k].row, at.column - prices->stencil[k].column};
            if (!rule_is_kept(prices, strip, anchor))
                net -= price_at(prices, price_index(prices, anchor), scale);
        }
        strip->kind[cell] = (uint8_t)(kept ? kind_for_goal(task->goal) : CELL_EASY);
        strip->cost[cell] = cost_sign(task) * net;
    }
    return cost_sign(task) * dropped;
}

void gwi_bound_by_strips(searcher *searcher, const prices *prices, int width, bool sideways)
{
    const gw_grid *cells = searcher->task->cells;
    int breadth = sideways ? cells->height : cells->width;
    int length = sideways ? cells->width : cells->height;
    int64_t scale = scale_of(prices), total = 0;
    for (int offset = 0; offset < breadth; offset += width) {
        for (int line = 0; line < length; line += PIECE_LENGTH) {
            spot corner = sideways ? (spot){offset, line} : (spot){line, offset};
            int64_t cost;
            if (!search_goes_on(searcher) ||
                !gwi_strip_place(&searcher->strip, searcher->task->run, corner,
                                 MIN(width, breadth - offset), MIN(PIECE_LENGTH, length - line),
                                 sideways))
                return;
            total += load_piece(prices, &searcher->strip, scale);
            if (!gwi_strip_cost(&searcher->sweeper, &searcher->strip, &cost))
                return;
            total += cost;
        }
    }
    raise_floor(searcher, total, scale);
}
