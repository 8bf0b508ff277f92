#include "http/routes.h"

#include "http/assets.h"

static const char *const page_paths[ROUTE_COUNT] = {
    [ROUTE_HEALTH] = "/health",
    [ROUTE_READY] = "/ready",
    [ROUTE_METRICS] = "/metrics",
    [ROUTE_OPENAPI] = "/openapi.yaml",
    [ROUTE_TILES] = "/tiles.png",
    [ROUTE_PLAYGROUND] = "/",
    [ROUTE_PLAYGROUND_FILE] = "/playground/{file}",
    [NO_ROUTE] = "other",
};

const char *path_of(route_id route)
{
    return is_operation(route) ? operations[route].path : page_paths[route];
}

const char *method_of(route_id route)
{
    return is_operation(route) ? operations[route].method : "GET";
}

const char *methods_allowed_on(route_id route)
{
    return strcmp(method_of(route), "GET") ? method_of(route) : "GET, HEAD";
}

route_id find_route(const char *path)
{
    for (route_id route = 0; route < ROUTE_PLAYGROUND_FILE; route++)
        if (!strcmp(path, path_of(route)))
            return route;
    return find_asset(path) ? ROUTE_PLAYGROUND_FILE : NO_ROUTE;
}
