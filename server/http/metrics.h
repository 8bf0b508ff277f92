/* Prometheus metrics. Label values come from fixed tables, never from a client. */
#ifndef SERVER_METRICS_H
#define SERVER_METRICS_H

#include "http/routes.h"

enum { BUCKET_COUNT = 14, STATUS_LIMIT = 600 };

typedef struct route_metrics {
    uint64_t by_status[STATUS_LIMIT];
    uint64_t by_bucket[BUCKET_COUNT + 1];
    double seconds;
} route_metrics;

typedef struct metrics {
    route_metrics routes[ROUTE_COUNT];
    uint64_t log_lines_dropped;
} metrics;

struct server;

void count_request(metrics *metrics, route_id route, unsigned status, double seconds);

bool write_metrics(buffer *out, struct server *server);

#endif
