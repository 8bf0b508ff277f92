#include "base/meter.h"

#include <math.h>
#include <time.h>

enum { BYTES_PER_CHECK = 1 << 16 };

double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool meter_could_hold(meter *meter, size_t bytes)
{
    return bytes <= meter->budget->limit - meter->held ||
           fail(meter->problem, TOO_MUCH_MEMORY,
                "this request alone needs more than the memory limit of %zu bytes",
                meter->budget->limit);
}

bool meter_reserve(meter *meter, size_t bytes)
{
    budget *budget = meter->budget;
    if (!meter_could_hold(meter, bytes))
        return false;
    size_t used = atomic_load(&budget->used);
    do {
        if (bytes > budget->limit - used)
            return fail(meter->problem, MEMORY_FULL,
                        "other requests hold the memory budget of %zu bytes; try again shortly",
                        budget->limit);
    } while (!atomic_compare_exchange_weak(&budget->used, &used, used + bytes));
    meter->held += bytes;
    return true;
}

void meter_release(meter *meter, size_t bytes)
{
    meter->held -= bytes;
    atomic_fetch_sub(&meter->budget->used, bytes);
}

double meter_last_call(const meter *meter)
{
    double reserve = fmin(meter->timeout / 5, 0.5) + meter->render_seconds;
    return meter->deadline > 0 ? meter->deadline - fmin(reserve, meter->timeout) : 0;
}

static bool search_is_over(meter *meter, const gw_progress *progress, double now)
{
    if (meter->search_end == 0) {
        meter->search_end = now + meter->search_seconds;
        if (meter->deadline > 0)
            meter->search_end = fmin(meter->search_end, meter_last_call(meter));
    }
    if (meter->to_beat) {
        int64_t rival = *meter->to_beat;
        bool open = progress->value < progress->bound
                        ? progress->value <= rival && rival < progress->bound
                        : progress->bound < rival && rival <= progress->value;
        if (!open)
            return true;
    }
    return now >= meter->search_end;
}

static gw_order poll_hook(void *context, const gw_progress *progress)
{
    meter *meter = context;
    double now = clock_now();
    if (meter->deadline > 0 && now >= meter->deadline) {
        fail(meter->problem, DEADLINE_PASSED, "the request took longer than the timeout of %g s",
             meter->timeout);
        return GW_ABORT;
    }
    gw_order order = meter->supervise ? meter->supervise(meter->context, progress) : GW_GO_ON;
    if (order == GW_GO_ON && progress->searching && search_is_over(meter, progress, now))
        return GW_WRAP_UP;
    return order;
}

static bool reserve_hook(void *context, size_t bytes)
{
    return meter_reserve(context, bytes);
}

static void release_hook(void *context, size_t bytes)
{
    meter_release(context, bytes);
}

gw_hooks meter_hooks(meter *meter)
{
    return (gw_hooks){meter, poll_hook, reserve_hook, release_hook};
}

bool meter_check(meter *meter)
{
    meter->unpolled = 0;
    return !meter->problem->code && poll_hook(meter, &(gw_progress){0}) != GW_ABORT;
}

bool meter_tick(meter *meter, size_t bytes)
{
    meter->unpolled += bytes;
    return meter->unpolled < BYTES_PER_CHECK ? !meter->problem->code : meter_check(meter);
}

bool meter_out_of_memory(meter *meter)
{
    return fail(meter->problem, MEMORY_FULL, "the machine is out of memory; try again shortly");
}

bool meter_accepts(meter *meter, gw_status status)
{
    if (status == GW_NO_MEMORY)
        return meter_out_of_memory(meter);
    return status == GW_OK || fail(meter->problem, INTERNAL_ERROR, "%s", gw_status_text(status));
}
