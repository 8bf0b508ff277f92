#include "http/server.h"

#include <inttypes.h>

static const double bucket_ends[BUCKET_COUNT] = {0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05,
                                                 0.1,    0.25,  0.5,    1,     2.5,  10,    30};

void count_request(metrics *metrics, route_id route, unsigned status, double seconds)
{
    route_metrics *counts = &metrics->routes[route];
    size_t bucket = 0;
    while (bucket < BUCKET_COUNT && seconds > bucket_ends[bucket])
        bucket++;
    counts->by_status[status]++;
    counts->by_bucket[bucket]++;
    counts->seconds += seconds;
}

static void introduce(buffer *out, const char *name, const char *type, const char *help)
{
    buffer_printf(out, "# HELP gridward_%s %s\n# TYPE gridward_%s %s\n", name, help, name, type);
}

static void write_gauge(buffer *out, const char *name, size_t value, const char *help)
{
    introduce(out, name, "gauge", help);
    buffer_printf(out, "gridward_%s %zu\n", name, value);
}

static void write_counts(buffer *out, const char *route, const route_metrics *counts)
{
    for (unsigned status = 0; status < STATUS_LIMIT; status++)
        if (counts->by_status[status] || status == error_kinds[NO_ERROR].status)
            buffer_printf(out, "gridward_requests_total{route=\"%s\",status=\"%u\"} %" PRIu64 "\n",
                          route, status, counts->by_status[status]);
}

static void write_histogram(buffer *out, const char *route, const route_metrics *counts)
{
    const char *name = "gridward_request_duration_seconds";
    uint64_t total = 0;
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        total += counts->by_bucket[i];
        buffer_printf(out, "%s_bucket{route=\"%s\",le=\"%g\"} %" PRIu64 "\n", name, route,
                      bucket_ends[i], total);
    }
    total += counts->by_bucket[BUCKET_COUNT];
    buffer_printf(out, "%s_bucket{route=\"%s\",le=\"+Inf\"} %" PRIu64 "\n", name, route, total);
    buffer_printf(out, "%s_sum{route=\"%s\"} %.6f\n", name, route, counts->seconds);
    buffer_printf(out, "%s_count{route=\"%s\"} %" PRIu64 "\n", name, route, total);
}

bool write_metrics(buffer *out, server *server)
{
    introduce(out, "requests_total", "counter",
              "Finished requests. 499 means that the client left.");
    for (route_id route = 0; route < ROUTE_COUNT; route++)
        write_counts(out, routes[route].path, &server->metrics.routes[route]);
    introduce(out, "request_duration_seconds", "histogram",
              "From the request line to the reply's end.");
    for (route_id route = 0; route < ROUTE_COUNT; route++)
        write_histogram(out, routes[route].path, &server->metrics.routes[route]);

    pool_load load = pool_load_of(server->pool);
    write_gauge(out, "queue_depth", load.waiting, "Jobs that wait for a worker.");
    write_gauge(out, "queue_limit", size_setting(server->settings, SET_QUEUE),
                "Jobs that may wait.");
    write_gauge(out, "workers_busy", load.busy, "Workers that have a job.");
    write_gauge(out, "workers_lent", load.lent, "Idle workers that help another's search.");
    write_gauge(out, "workers", size_setting(server->settings, SET_WORKERS), "Workers in all.");
    write_gauge(out, "memory_used_bytes", server->budget.used,
                "Held by or set aside for bodies, jobs and replies.");
    write_gauge(out, "memory_limit_bytes", server->budget.limit, "The budget for those.");
    write_gauge(out, "connections", server->watchdog.regular, "Open connections.");
    write_gauge(out, "connections_limit", server->watchdog.limit, "Connections that may be open.");
    introduce(out, "log_lines_dropped_total", "counter", "Lines that stderr did not take.");
    buffer_printf(out, "gridward_log_lines_dropped_total %" PRIu64 "\n",
                  server->metrics.log_lines_dropped);
    introduce(out, "build_info", "gauge", "The running version.");
    return buffer_puts(out, "gridward_build_info{version=\"" GW_VERSION "\"} 1\n");
}
