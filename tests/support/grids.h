/* Grids to and from text. */
#ifndef TESTS_GRIDS_H
#define TESTS_GRIDS_H

#include "gridward.h"

/* Rows are parted by '/'. The bits are set where a character is one of `set`. */
gw_grid *grid_from(const char *rows, const char *set);

/* As "..#/G.#", for the caller to free. `marks` is optional. */
char *board_text(const gw_grid *cells, const gw_grid *marks);

/* For the caller to free. */
char *king_in(const gw_grid *cells);

/* The king.in of a family's board, for the caller to free. */
char *family_king_in(const char *name, int side, uint64_t seed);

bool same_grids(const gw_grid *a, const gw_grid *b);

/* FNV-1a over the cells in reading order. */
uint64_t hash_grid(const gw_grid *grid);

#endif
