/* The rules of a placement and of a certificate, cell by cell, written to be plainly right. */
#include "base/grid.h"

static bool is_pinned(const gw_board *board, int row, int column)
{
    return board->pins && bit_at(board->pins, row, column);
}

/* Finds the first guardian that attacks a cell, and notes it as the fault's other cell. */
static bool find_attacker(const gw_grid *guardians, bool diagonal, gw_fault *at)
{
    for (int row = at->row - 1; row <= at->row + 1; row++) {
        for (int column = at->column - 1; column <= at->column + 1; column++) {
            int steps = (row != at->row) + (column != at->column);
            if ((steps == 1 || (steps == 2 && diagonal)) && bit_at(guardians, row, column)) {
                at->other_row = row;
                at->other_column = column;
                return true;
            }
        }
    }
    return false;
}

static gw_fault_kind judge_cell(const gw_board *board, const gw_grid *guardians, bool diagonal,
                                gw_fault *at)
{
    bool guarded = bit_at(guardians, at->row, at->column);
    if (!bit_at(board->cells, at->row, at->column))
        return guarded ? GW_OFF_BOARD : GW_NO_FAULT;
    if (guarded)
        return find_attacker(guardians, diagonal, at) ? GW_ATTACK : GW_NO_FAULT;
    if (is_pinned(board, at->row, at->column))
        return GW_PIN_MISSING;
    return find_attacker(guardians, diagonal, at) ? GW_NO_FAULT : GW_UNDEFENDED;
}

static bool fits_board(const gw_board *board, const gw_grid *grid)
{
    return board && board->cells && grid && same_size(board->cells, grid) &&
           (!board->pins || same_size(board->pins, grid));
}

gw_status gw_check_placement(const gw_board *board, const gw_grid *guardians, int neighbors,
                             const gw_hooks *hooks, gw_fault *fault)
{
    *fault = (gw_fault){0};
    if (!fits_board(board, guardians) || (neighbors != 0 && neighbors != 4 && neighbors != 8))
        return GW_INVALID;
    gwi_run run;
    gwi_begin(&run, hooks);
    for (int row = 0; row < guardians->height && gwi_tick(&run, (size_t)guardians->width); row++) {
        for (int column = 0; column < guardians->width; column++) {
            gw_fault at = {.row = row, .column = column};
            at.kind = judge_cell(board, guardians, neighbors == 8, &at);
            if (at.kind != GW_NO_FAULT) {
                *fault = at;
                return gwi_end(&run);
            }
        }
    }
    return gwi_end(&run);
}

/* Returns how many pieces begin at a cell, or -1 if the dominoes are wrong there. */
static int pieces_at(const gw_board *board, const gw_grid *across, const gw_grid *down, int row,
                     int column)
{
    int heads = bit_at(across, row, column) + bit_at(down, row, column);
    int tails = bit_at(across, row, column - 1) + bit_at(down, row - 1, column);
    if (!bit_at(board->cells, row, column))
        return heads + tails ? -1 : 0;
    gw_fault at = {.row = row, .column = column};
    bool pinned = is_pinned(board, row, column);
    if (pinned || (board->pins && find_attacker(board->pins, false, &at)))
        return heads + tails ? -1 : pinned;
    return heads + tails > 1 ? -1 : !tails;
}

gw_status gw_check_certificate(const gw_board *board, const gw_grid *across, const gw_grid *down,
                               const gw_hooks *hooks, int64_t *pieces)
{
    *pieces = 0;
    if (!fits_board(board, across) || !fits_board(board, down))
        return GW_INVALID;
    gwi_run run;
    gwi_begin(&run, hooks);
    for (int row = 0; row < across->height && gwi_tick(&run, (size_t)across->width); row++) {
        for (int column = 0; column < across->width; column++) {
            int begun = pieces_at(board, across, down, row, column);
            bool overhangs = (column == across->width - 1 && bit_at(across, row, column)) ||
                             (row == across->height - 1 && bit_at(down, row, column));
            if (begun < 0 || overhangs)
                gwi_fail(&run, GW_INVALID);
            *pieces += begun;
        }
    }
    return gwi_end(&run);
}
