#include "support/exhaustive.h"

#include "support/require.h"

typedef struct puzzle {
    int size;
    uint64_t cells, pins, around[64];
    const uint32_t *weights;
    gw_goal goal;
    truth truth;
} puzzle;

/* NOLINTNEXTLINE(misc-no-recursion): it is at most 64 deep */
static void try_from(puzzle *puzzle, int cell, uint64_t guardians, uint64_t attacked, int64_t value)
{
    if (cell == puzzle->size) {
        truth *truth = &puzzle->truth;
        if (puzzle->cells & ~(guardians | attacked))
            return;
        if (!truth->ways || (puzzle->goal == GW_MOST ? value > truth->best : value < truth->best))
            *truth = (struct truth){value, 0};
        truth->ways += value == truth->best;
        return;
    }
    uint64_t bit = UINT64_C(1) << cell;
    if (!(puzzle->pins & bit))
        try_from(puzzle, cell + 1, guardians, attacked, value);
    if (puzzle->cells & bit & ~attacked)
        try_from(puzzle, cell + 1, guardians | bit, attacked | puzzle->around[cell],
                 value + (puzzle->weights ? puzzle->weights[cell] : 1));
}

truth search_exhaustively(const gw_board *board, gw_goal goal, int neighbors)
{
    int width = gw_grid_width(board->cells);
    puzzle puzzle = {gw_grid_height(board->cells) * width, .weights = board->weights, .goal = goal};
    REQUIRE(puzzle.size <= 64);
    for (int a = 0; a < puzzle.size; a++) {
        puzzle.cells |= (uint64_t)gw_grid_get(board->cells, a / width, a % width) << a;
        puzzle.pins |= (uint64_t)(board->pins && gw_grid_get(board->pins, a / width, a % width))
                       << a;
        for (int b = 0; b < puzzle.size; b++) {
            int down = a / width - b / width, right = a % width - b % width;
            int squared = down * down + right * right;
            puzzle.around[a] |= (uint64_t)(squared == 1 || (squared == 2 && neighbors == 8)) << b;
        }
    }
    try_from(&puzzle, 0, 0, 0, 0);
    return puzzle.truth;
}
