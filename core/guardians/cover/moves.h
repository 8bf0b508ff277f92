/* The guardians of one tile while a search for a cover moves them. */
#ifndef GRIDWARD_MOVES_H
#define GRIDWARD_MOVES_H

#include "guardians/cover/improver.h"

/* A visit moves at most MOST_MOVED of the guardians that it finds, and may add as many again. */
enum { MOST_MOVED = 1000, MOST_IDS = 2048, NO_SITE = -1, NO_ID = -1 };

typedef struct moves {
    tile *tile;
    const kernels *kernels;
    coverage coverage; /* of the targets that no unmoved guardian defends */
    reached rivals;    /* its planes are NULL without a spacing */
    mask *sites;       /* those of the core that no unmoved guardian clashes with */
    mask *chosen;
    float *site_cost; /* by cell; NULL without weights */
    int placed;
    int64_t cost;
    /* By id. An id that is not in use has no site and the greatest loss. */
    int *site;
    int32_t *rank; /* the step that placed it, times MOST_IDS, plus the id */
    int *spare_ids;
    int spare_count, id_count;
    int32_t step;
    int last_removed; /* a site */
    /* The placement that the visit found, and the best so far. */
    mask *before, *best;
    int64_t cost_before, unmet_before, best_cost, best_unmet;
    /* For gwi_best_site. */
    uint16_t *gain;
    mask *allowed;
    int *cells;
} moves;

/* ---- moves.c ---- */

/* Lifts the core's guardians. Set coverage.weight before gwi_moves_restore puts them back. */
void gwi_moves_begin(moves *moves, tile *tile);
void gwi_moves_restore(moves *moves);

/* Writes the best placement back to the whole board. */
void gwi_moves_commit(moves *moves);

/* Returns its id. */
int gwi_add_guardian(moves *moves, int site);
void gwi_remove_guardian(moves *moves, int id);

/* With a spacing: removes the rivals of some site of a target. */
void gwi_make_room(moves *moves, int target);

/* Keeps the placement if it leaves less demand unmet than the best, or as much at no more cost. */
void gwi_note_if_best(moves *moves);

int gwi_random_undefended(moves *moves);

/* ---- gains.c ---- */

/*
 * Among the free sites of an undefended target, the one that gains the most weight for its cost, or
 * NO_SITE. The site that a guardian has just left is taken only if there is no other.
 */
int gwi_best_site(moves *moves, int target);

#endif
