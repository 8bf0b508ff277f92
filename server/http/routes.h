/* Every route: first the operations, under their own numbers, then the server's pages. */
#ifndef SERVER_ROUTES_H
#define SERVER_ROUTES_H

#include "call.h"

typedef enum route_id {
    ROUTE_HEALTH = OPERATION_COUNT,
    ROUTE_READY,
    ROUTE_METRICS,
    ROUTE_OPENAPI,
    ROUTE_TILES,
    ROUTE_PLAYGROUND,
    ROUTE_PLAYGROUND_FILE,
    NO_ROUTE,
    ROUTE_COUNT
} route_id;

route_id find_route(const char *path);

/* As openapi.yaml has it. It is also the route's label in the metrics. */
const char *path_of(route_id route);

const char *method_of(route_id route);

/* The value of Allow. */
const char *methods_allowed_on(route_id route);

static inline bool is_operation(route_id route)
{
    return route < ROUTE_HEALTH;
}

#endif
