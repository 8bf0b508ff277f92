#include "search_limit.h"

#include <math.h>

#define SECONDS_BETWEEN_REPORTS 0.2

const parameter time_limit_parameter = {"time_limit",
                                        DECIMAL,
                                        0,
                                        INT64_C(86400) * MILLION,
                                        .fallback = INT64_C(2) * MILLION,
                                        .help =
                                            "seconds for which a search improves its first "
                                            "placement; on a plan, for all the work; default 2"};

const parameter effort_parameter = {
    "effort",
    INTEGER,
    1,
    GW_MAX_EFFORT,
    .fallback = GW_UNTIL_TOLD,
    .help = "in place of a time limit: work for a search that repeats exactly, in about ms"};

const parameter threads_parameter = {"threads", INTEGER, 1, GW_MAX_THREADS,
                                     .help = "for a search; default every usable CPU"};

static bool read_threads(const request *request, int *threads)
{
    const host *host = &request->host;
    int most = host->most_threads > 1 ? host->most_threads : 1;
    *threads = is_given(&request->arguments, &threads_parameter)
                   ? (int)argument(&request->arguments, &threads_parameter)
                   : host->usual_threads;
    return *threads <= most || fail(request->scope->error, INVALID_PARAMETER,
                                    "threads must be at most %d, the server's workers", most);
}

bool read_search_limit(const request *request, search_limit *limit)
{
    const arguments *arguments = &request->arguments;
    error *error = request->scope->error;
    double timeout = request->scope->watch.timeout;
    *limit = (search_limit){.scope = request->scope,
                            .host = &request->host,
                            .effort = argument(arguments, &effort_parameter),
                            .seconds = decimal_argument(arguments, &time_limit_parameter)};
    bool timed = is_given(arguments, &time_limit_parameter);
    if (timed && is_given(arguments, &effort_parameter))
        return fail(error, CONFLICTING_PARAMETERS,
                    "effort stands in place of time_limit; give only one");
    if (timed && timeout > 0 && limit->seconds > timeout)
        return fail(error, INVALID_PARAMETER,
                    "time_limit must be at most %g, the server's timeout in seconds", timeout);
    if (timeout > 0 && (double)limit->effort > timeout * 1000)
        return fail(error, INVALID_PARAMETER,
                    "effort must be at most %.0f, the server's timeout in milliseconds",
                    floor(timeout * 1000));
    return read_threads(request, &limit->threads);
}

/* A rival's value is undecided while it is no worse than the best found, and short of the bound. */
static bool is_undecided(int64_t rival, const gw_progress *progress)
{
    return progress->value < progress->bound ? progress->value <= rival && rival < progress->bound
                                             : progress->bound < rival && rival <= progress->value;
}

/*
 * The time limit counts from the search's first placement, so exact work before it takes none away.
 * The clock never shortens a search by effort, which must repeat exactly or else time out.
 */
static bool is_reached(search_limit *limit, const gw_progress *progress)
{
    if (progress->searching && limit->to_beat && !is_undecided(*limit->to_beat, progress))
        return true;
    if ((!progress->searching && !progress->repairing) || limit->effort != GW_UNTIL_TOLD)
        return false;
    double now = clock_now();
    limit->end = fmin(limit->end, now + limit->seconds);
    return now >= limit->end;
}

/* Reports take at most a tenth of a search's time, however long one takes to write. */
static void report(search_limit *limit, const gw_progress *progress)
{
    double now = clock_now();
    if (now < limit->next_report || (limit->shows_guardians && !progress->guardians))
        return;
    limit->host->observe(limit->host->context,
                         &(standing){progress->value, progress->bound, now - limit->began,
                                     limit->shows_guardians ? progress->guardians : NULL,
                                     .devices = progress->coverage});
    double after = clock_now();
    limit->next_report = after + fmax(SECONDS_BETWEEN_REPORTS, 9 * (after - now));
}

static gw_order poll_hook(void *context, const gw_progress *progress)
{
    search_limit *limit = context;
    gw_order order = watch_poll(&limit->scope->watch, progress, limit->scope->error);
    if (order != GW_GO_ON)
        return order;
    if (progress->searching && limit->host->observe)
        report(limit, progress);
    return is_reached(limit, progress) ? GW_WRAP_UP : GW_GO_ON;
}

static bool reserve_hook(void *context, size_t bytes)
{
    scope *scope = ((search_limit *)context)->scope;
    return account_reserve(&scope->account, bytes, scope->error);
}

static void release_hook(void *context, size_t bytes)
{
    account_release(&((search_limit *)context)->scope->account, bytes);
}

gw_hooks start_search(search_limit *limit)
{
    const watch *watch = &limit->scope->watch;
    limit->began = clock_now();
    limit->end = watch->deadline > 0 ? watch_latest_stop(watch, limit->render_seconds) : INFINITY;
    return (gw_hooks){limit, poll_hook, reserve_hook, release_hook};
}
