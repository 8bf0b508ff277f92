#include "http/trial.h"

#include <math.h>
#include <pthread.h>
#include <time.h>

typedef struct trial {
    call *call;
    watch outer;
    clockid_t clock;
    double end;
    bool expired;
} trial;

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static gw_order supervise(void *context, const gw_progress *progress)
{
    trial *trial = context;
    error *error = &trial->call->error;
    if (!error->code && seconds_on(trial->clock) >= trial->end) {
        trial->expired = true;
        fail(error, QUEUE_FULL, "every worker is busy; try again shortly");
    }
    return trial->expired ? GW_ABORT : watch_poll(&trial->outer, progress, error);
}

bool may_try(const call *call, double estimated_seconds)
{
    return isinf(estimated_seconds) && call_can_start_over(call);
}

bool try_step(call *call, double seconds)
{
    watch *watch = &call->scope.watch;
    host lender = call->request.host;
    trial trial = {call, *watch};
    pthread_getcpuclockid(pthread_self(), &trial.clock);
    trial.end = seconds_on(trial.clock) + seconds;
    watch->supervise = supervise;
    watch->context = &trial;
    call->request.host.observe = NULL;
    call_step(call);
    call->request.host.observe = lender.observe;
    watch->supervise = trial.outer.supervise;
    watch->context = trial.outer.context;
    return !trial.expired;
}
