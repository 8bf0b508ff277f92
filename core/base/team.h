/*
 * Independent pieces of work, spread over the threads that the caller lends.
 *
 * Each thread has a run of its own, whose hooks pass on to the parent's one at a time. A piece
 * allocates from that run and ticks it; after a batch, its work and status are the parent's. For a
 * result that does not depend on the threads, a piece's outcome and its work must not depend on the
 * pieces that its thread did before.
 */
#ifndef GRIDWARD_TEAM_H
#define GRIDWARD_TEAM_H

#include "base/run.h"

#include <stdatomic.h>

/* The threads that a caller lends. */
typedef struct lent_threads {
    int count;
    gw_parallel *parallel;
    void *context;
} lent_threads;

typedef struct team {
    gwi_run *parent;
    lent_threads lent;
    int size;
    gwi_run **runs; /* by thread */
    atomic_flag in_hook;
} team;

typedef void piece_of_work(void *context, int thread, size_t piece);

/* The team must not move. It has at most `most` threads, and needs ending even on failure. */
bool gwi_team_begin(team *team, gwi_run *parent, lent_threads lent, int most);

/* Frees all that the threads' runs hold. */
void gwi_team_end(team *team);

/* Does pieces 0 to count - 1, or fewer if the run fails or wraps up. Keep a batch below 50 ms. */
bool gwi_team_run(team *team, size_t count, piece_of_work *work, void *context);

#endif
