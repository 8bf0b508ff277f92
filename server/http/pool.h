/*
 * Workers behind a bounded queue. Two more threads, the express lanes, are woken when every worker
 * is busy. They take the jobs that must be brief, and give those that may be a short trial. So
 * small requests never wait for long solves.
 */
#ifndef SERVER_POOL_H
#define SERVER_POOL_H

#include "call.h"
#include "http/list.h"

typedef struct job {
    list_node siblings;
    call *call;
    void (*finish)(struct job *job); /* called once; the pool never touches the job again */
    double seconds_queued;
    /* The pool's own. */
    uint64_t number;
    double queued_at;
    double seconds; /* estimated for its next step, as are the bytes */
    size_t bytes;
    size_t claim;         /* what is set aside for that step */
    bool has_all;         /* it was given all that it could ever be sure of */
    double seconds_tried; /* its longest trial that ran out of time */
} job;

typedef struct pool pool;

typedef struct pool_load {
    size_t waiting, busy, lent;
} pool_load;

/* NULL if the threads cannot be started. */
pool *pool_start(size_t workers, size_t queue_limit);

/* Waits for the jobs that it has, and ends the threads. It may be called again. */
void pool_stop(pool *pool);
void pool_free(pool *pool);

/* Asked before pool_submit, which cannot fail. Without room, it records the call's error. */
bool pool_admits(pool *pool, call *call);
void pool_submit(pool *pool, job *job);

/*
 * As a gw_parallel. Only workers that find no job to run join in, and each looks at the queue again
 * when its share of the work returns.
 */
void pool_share_work(pool *pool, void (*work)(void *argument, int thread), void *argument,
                     int threads);

/* Finishes the waiting jobs whose deadline has passed or whose client has left, and lets the others
 * look for memory again. */
void pool_sweep(pool *pool);

pool_load pool_load_of(pool *pool);

#endif
