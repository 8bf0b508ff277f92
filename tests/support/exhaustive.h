/* The truth about a board of at most 64 cells, by trying every placement. */
#ifndef TESTS_EXHAUSTIVE_H
#define TESTS_EXHAUSTIVE_H

#include "gridward.h"

typedef struct truth {
    int64_t best;
    int64_t ways; /* 0 if the pins attack each other */
} truth;

truth search_exhaustively(const gw_board *board, gw_goal goal, int neighbors);

#endif
