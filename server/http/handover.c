/* How an exchange passes between the I/O thread and the pool. */
#include "http/exchange.h"

#include <math.h>
#include <stdlib.h>

#define HANG_UP_CHECK_SECONDS 0.005

/* A reply that is ready only at the deadline, as a 504 is, still has this long to be sent. */
#define GRACE_SECONDS 0.5

/* The lock keeps the socket from being closed, and its number reused, during the look. */
static bool client_has_left(exchange *exchange)
{
    handover *handover = &exchange->handover;
    pthread_mutex_lock(&handover->lock);
    bool left = handover->abandoned || peer_has_left(exchange->watched->socket);
    pthread_mutex_unlock(&handover->lock);
    return left;
}

static gw_order watch_client(void *context, const gw_progress *progress)
{
    (void)progress;
    exchange *exchange = context;
    double now = clock_now();
    if (now < exchange->handover.next_hang_up_check)
        return GW_GO_ON;
    exchange->handover.next_hang_up_check = now + HANG_UP_CHECK_SECONDS;
    if (!client_has_left(exchange))
        return GW_GO_ON;
    fail(&exchange->call.error, CANCELLED, "the client left");
    return GW_ABORT;
}

/* The caller holds the lock. A suspended connection cannot have been abandoned. */
static void resume(exchange *exchange)
{
    if (exchange->handover.suspended)
        MHD_resume_connection(exchange->connection);
    exchange->handover.suspended = false;
}

void start_reply_deadline(exchange *exchange)
{
    exchange->watched->deadline =
        fmax(exchange->call.scope.watch.deadline, clock_now() + GRACE_SECONDS);
}

void end_exchange(exchange *exchange)
{
    end_body(exchange);
    buffer_free(&exchange->stream.data);
    call_end(&exchange->call);
}

/* Ends a job. Once the lock is released, the I/O thread may free the exchange at any time. */
static void hand_back(job *job)
{
    exchange *exchange = (struct exchange *)job;
    handover *handover = &exchange->handover;
    pthread_mutex_lock(&handover->lock);
    bool abandoned = handover->abandoned;
    handover->running = false;
    if (!abandoned)
        start_reply_deadline(exchange);
    resume(exchange);
    pthread_mutex_unlock(&handover->lock);
    if (abandoned) {
        end_exchange(exchange);
        free(exchange);
    }
}

void submit(exchange *exchange)
{
    call *call = &exchange->call;
    exchange->submitted = true;
    exchange->handover = (handover){PTHREAD_MUTEX_INITIALIZER, .running = true, .suspended = true};
    exchange->job = (job){.call = call, .finish = hand_back};
    exchange->watched->deadline = INFINITY;
    call->scope.watch.supervise = watch_client;
    call->scope.watch.context = exchange;
    MHD_suspend_connection(exchange->connection);
    pool_submit(exchange->server->pool, &exchange->job);
}

bool is_running(exchange *exchange)
{
    handover *handover = &exchange->handover;
    if (!exchange->submitted)
        return false;
    pthread_mutex_lock(&handover->lock);
    bool running = handover->running;
    pthread_mutex_unlock(&handover->lock);
    return running;
}

bool abandon_to_job(exchange *exchange)
{
    handover *handover = &exchange->handover;
    if (!exchange->submitted)
        return false;
    pthread_mutex_lock(&handover->lock);
    bool running = handover->abandoned = handover->running;
    pthread_mutex_unlock(&handover->lock);
    return running;
}

void announce_event(exchange *exchange)
{
    stream *stream = &exchange->stream;
    pthread_mutex_lock(&exchange->handover.lock);
    if (!stream->is_timed) {
        stream->seconds_queued = exchange->job.seconds_queued;
        stream->seconds_parsed = exchange->call.seconds[STAGE_PARSE];
    }
    stream->is_timed = true;
    stream->has_event = true;
    resume(exchange);
    pthread_mutex_unlock(&exchange->handover.lock);
}

bool suspend_until_event(exchange *exchange)
{
    handover *handover = &exchange->handover;
    if (!exchange->submitted)
        return false;
    pthread_mutex_lock(&handover->lock);
    bool suspending = handover->suspended = handover->running && !exchange->stream.has_event;
    if (suspending)
        MHD_suspend_connection(exchange->connection);
    pthread_mutex_unlock(&handover->lock);
    return suspending;
}
