#include "base/scope.h"

#include <math.h>
#include <time.h>

double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

gw_order watch_poll(const watch *watch, const gw_progress *progress, error *error)
{
    if (watch->deadline > 0 && clock_now() >= watch->deadline) {
        fail(error, DEADLINE_PASSED, "the request took longer than the timeout of %g s",
             watch->timeout);
        return GW_ABORT;
    }
    return watch->supervise ? watch->supervise(watch->context, progress) : GW_GO_ON;
}

double watch_latest_stop(const watch *watch, double render_seconds)
{
    double margin = fmin(watch->timeout / 5, 0.5) + render_seconds;
    return watch->deadline > 0 ? watch->deadline - fmin(margin, watch->timeout) : 0;
}
