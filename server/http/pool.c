#include "http/pool.h"

#include "http/memory.h"
#include "http/trial.h"
#include "machine.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* Solving threads yield to the I/O thread, which answers /health. */
enum { WORKER_NICENESS = 10, EXPRESS_NICENESS = 2 };

#define EXPRESS_SECONDS 0.05

/* The first express lane's trials are so short that they hold up no small request. */
enum { EXPRESS_LANES = 2 };
static const double trial_seconds[EXPRESS_LANES] = {0.003, 0.1};

typedef struct lane {
    pool *pool;
    double most_seconds;  /* of the jobs that it takes, by their estimates */
    double trial_seconds; /* for which it tries a job that has no estimate */
    pthread_cond_t wake;
    size_t threads, busy;
} lane;

/* Work of a search that idle workers may join. It is listed while it has a thread to fill. */
typedef struct shared_work {
    list_node siblings;
    void (*work)(void *argument, int thread);
    void *argument;
    int threads, joined, helping; /* `joined` counts the search's own thread */
    pthread_cond_t helpers_done;
} shared_work;

struct pool {
    pthread_mutex_t lock;
    list_node queue, shared;
    size_t lent; /* workers in shared work. They count as idle, since a job has them next */
    size_t waiting, queue_limit;
    lane main, express[EXPRESS_LANES];
    uint64_t submitted;
    bool stopping;
    size_t started;
    pthread_t threads[];
};

static size_t idle_in(const lane *lane)
{
    return lane->threads - lane->busy;
}

static void dequeue(pool *pool, job *job)
{
    list_remove(&job->siblings);
    pool->waiting--;
    job->seconds_queued += clock_now() - job->queued_at;
}

/* The queue is in the order of submission, so a job that comes back keeps its turn. */
static void enqueue(pool *pool, job *job)
{
    list_node *before = pool->queue.previous;
    while (before != &pool->queue && ((struct job *)before)->number > job->number)
        before = before->previous;
    list_insert_after(before, &job->siblings);
    pool->waiting++;
    job->queued_at = clock_now();
    job->seconds = call_estimate(job->call);
    job->bytes = call_memory(job->call);
    job->claim = step_claim(job->call, job->bytes);
    begin_waiting(&job->call->scope.account);
}

static void wake_for_queue(pool *pool)
{
    if (pool->waiting)
        pthread_cond_signal(&pool->main.wake);
    for (int i = 0; i < EXPRESS_LANES && pool->waiting > idle_in(&pool->main) - pool->lent; i++)
        pthread_cond_signal(&pool->express[i].wake);
}

/* A large claim does not pass an earlier job that waits for memory. */
static bool gets_memory(job *job, bool passes)
{
    account *account = &job->call->scope.account;
    if (passes && !is_small_need(account->budget, job->claim))
        return false;
    job->has_all = !passes && job->claim >= attainable(account);
    return reserve_step(account, job->claim, passes);
}

/* The smallest job that may have a trial, if no worker is about to take it. */
static job *next_trial(const lane *lane, bool passes)
{
    const pool *pool = lane->pool;
    job *smallest = NULL;
    for (job *job = list_first(&pool->queue); job && !idle_in(&pool->main);
         job = list_after(&pool->queue, &job->siblings)) {
        const account *account = &job->call->scope.account;
        if (job->seconds_tried < lane->trial_seconds && !account->refused &&
            may_try(job->call, job->seconds) &&
            (!smallest || account->held < smallest->call->scope.account.held))
            smallest = job;
    }
    return smallest && gets_memory(smallest, passes) ? smallest : NULL;
}

/* The first job that suits the lane and gets its memory. */
static job *next_job(const lane *lane)
{
    const pool *pool = lane->pool;
    bool one_waits = false;
    for (job *job = list_first(&pool->queue); job; job = list_after(&pool->queue, &job->siblings)) {
        if (job->seconds > lane->most_seconds)
            continue;
        if (gets_memory(job, one_waits))
            return job;
        one_waits = true;
    }
    return lane == &pool->main ? NULL : next_trial(lane, one_waits);
}

/* An express lane's job still counts, since it comes back if parsing shows it to be long. */
static size_t places_taken(const pool *pool)
{
    size_t taken = pool->waiting;
    for (int i = 0; i < EXPRESS_LANES; i++)
        taken += pool->express[i].busy;
    return taken;
}

/* Returns whether the call is finished. One that ran out of memory or of its trial starts over. */
static bool run_step(const lane *lane, job *job)
{
    call *call = job->call;
    /* What malloc has kept is outside the budget, and a large step may fill the budget. */
    if (!is_small_need(call->scope.account.budget, job->bytes))
        return_freed_memory();
    bool expired = false;
    if (job->seconds > lane->most_seconds)
        expired = !try_step(call, lane->trial_seconds);
    else
        call_step(call);
    job->seconds_tried = expired ? lane->trial_seconds : job->seconds_tried;
    if (expired || (ran_out_of_memory(call) && !job->has_all && call_can_start_over(call)))
        call_start_over(call);
    if (call_is_finished(call))
        call_release_work(call);
    return call_is_finished(call);
}

/* After the parsing the job goes back, since only then are its needs known. */
static void run_unlocked(lane *lane, job *job)
{
    pool *pool = lane->pool;
    lane->busy++;
    wake_for_queue(pool);
    pthread_mutex_unlock(&pool->lock);
    bool finished = run_step(lane, job);
    pthread_mutex_lock(&pool->lock);
    lane->busy--;
    if (!finished) {
        enqueue(pool, job);
        if (lane != &pool->main)
            wake_for_queue(pool);
        return;
    }
    pthread_mutex_unlock(&pool->lock);
    job->finish(job);
    pthread_mutex_lock(&pool->lock);
}

static void help_unlocked(pool *pool, shared_work *shared)
{
    int thread = shared->joined++;
    if (shared->joined == shared->threads)
        list_remove(&shared->siblings);
    shared->helping++;
    pool->lent++;
    pthread_mutex_unlock(&pool->lock);
    shared->work(shared->argument, thread);
    pthread_mutex_lock(&pool->lock);
    pool->lent--;
    if (!--shared->helping)
        pthread_cond_signal(&shared->helpers_done);
}

static void *work(void *context)
{
    lane *lane = context;
    pool *pool = lane->pool;
    int niceness = lane == &pool->main ? WORKER_NICENESS : EXPRESS_NICENESS;
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + niceness);
    pthread_mutex_lock(&pool->lock);
    for (job *job; (job = next_job(lane)) || !pool->stopping;) {
        if (job) {
            dequeue(pool, job);
            run_unlocked(lane, job);
        } else if (lane == &pool->main && list_first(&pool->shared)) {
            help_unlocked(pool, list_first(&pool->shared));
        } else {
            pthread_cond_wait(&lane->wake, &pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

pool *pool_start(size_t workers, size_t queue_limit)
{
    pool *made = malloc(sizeof *made + (workers + EXPRESS_LANES) * sizeof(pthread_t));
    if (!made)
        return NULL;
    *made = (pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                   .queue_limit = queue_limit,
                   .main = {made, INFINITY, 0, PTHREAD_COND_INITIALIZER, workers}};
    for (int i = 0; i < EXPRESS_LANES; i++)
        made->express[i] =
            (lane){made, EXPRESS_SECONDS, trial_seconds[i], PTHREAD_COND_INITIALIZER, 1};
    list_init(&made->queue);
    list_init(&made->shared);
    for (; made->started < workers + EXPRESS_LANES; made->started++) {
        lane *lane =
            made->started < workers ? &made->main : &made->express[made->started - workers];
        if (pthread_create(&made->threads[made->started], NULL, work, lane)) {
            pool_free(made);
            return NULL;
        }
    }
    return made;
}

void pool_stop(pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->main.wake);
    for (int i = 0; i < EXPRESS_LANES; i++)
        pthread_cond_broadcast(&pool->express[i].wake);
    pthread_mutex_unlock(&pool->lock);
    while (pool->started)
        pthread_join(pool->threads[--pool->started], NULL);
}

void pool_free(pool *pool)
{
    pool_stop(pool);
    free(pool);
}

bool pool_admits(pool *pool, call *call)
{
    pthread_mutex_lock(&pool->lock);
    bool room = places_taken(pool) < pool->queue_limit + idle_in(&pool->main);
    pthread_mutex_unlock(&pool->lock);
    return room || fail(&call->error, QUEUE_FULL,
                        "every worker is busy, and the queue of %zu is full; try again shortly",
                        pool->queue_limit);
}

void pool_submit(pool *pool, job *job)
{
    pthread_mutex_lock(&pool->lock);
    job->number = pool->submitted++;
    enqueue(pool, job);
    wake_for_queue(pool);
    pthread_mutex_unlock(&pool->lock);
}

void pool_share_work(pool *pool, void (*work)(void *argument, int thread), void *argument,
                     int threads)
{
    shared_work shared = {.work = work,
                          .argument = argument,
                          .threads = threads,
                          .joined = 1,
                          .helpers_done = PTHREAD_COND_INITIALIZER};
    pthread_mutex_lock(&pool->lock);
    if (shared.joined < threads)
        list_append(&pool->shared, &shared.siblings);
    for (int thread = 1; thread < threads; thread++)
        pthread_cond_signal(&pool->main.wake);
    pthread_mutex_unlock(&pool->lock);
    work(argument, 0);
    pthread_mutex_lock(&pool->lock);
    if (shared.joined < threads)
        list_remove(&shared.siblings);
    while (shared.helping)
        pthread_cond_wait(&shared.helpers_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_destroy(&shared.helpers_done);
}

void pool_sweep(pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    for (job *job = list_first(&pool->queue), *next; job; job = next) {
        next = list_after(&pool->queue, &job->siblings);
        if (!scope_check(&job->call->scope)) {
            dequeue(pool, job);
            job->finish(job);
        }
    }
    wake_for_queue(pool); /* a reply that was sent may have freed memory */
    pthread_mutex_unlock(&pool->lock);
}

pool_load pool_load_of(pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool_load load = {places_taken(pool), pool->main.busy, pool->lent};
    pthread_mutex_unlock(&pool->lock);
    return load;
}
