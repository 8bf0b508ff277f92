/* Every route, and the files that are compiled into the program. */
#ifndef SERVER_ROUTES_H
#define SERVER_ROUTES_H

#include "operation.h"

typedef enum route_id {
    ROUTE_GUARDIANS,
    ROUTE_BOARD,
    ROUTE_COVERAGE,
    ROUTE_PLAN,
    ROUTE_ISLANDS,
    ROUTE_CHECK_GUARDIANS,
    ROUTE_CHECK_ISLANDS,
    ROUTE_HEALTH,
    ROUTE_READY,
    ROUTE_METRICS,
    ROUTE_OPENAPI,
    ROUTE_TILES,
    ROUTE_TERRAIN_TILES,
    ROUTE_PLAYGROUND,
    ROUTE_PLAYGROUND_FILE,
    NO_ROUTE,
    ROUTE_COUNT
} route_id;

typedef struct route {
    const char *method;
    const char *path;           /* as openapi.yaml has it; also the label in the metrics */
    const operation *operation; /* NULL for a page */
    bool is_pattern;            /* the path is no literal */
} route;

extern const route routes[ROUTE_COUNT];

route_id find_route(const char *path);

/* The value of Allow. */
const char *methods_allowed_on(route_id route);

typedef struct asset {
    const char *path, *content_type;
    const unsigned char *bytes;
    size_t size;
} asset;

/* NULL if there is none at that path. */
const asset *find_asset(const char *path);

#endif
