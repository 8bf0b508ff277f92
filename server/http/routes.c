#include "http/routes.h"

const route routes[ROUTE_COUNT] = {
    [ROUTE_GUARDIANS] = {"POST", "/guardians", &guardians_operation},
    [ROUTE_BOARD] = {"POST", "/board", &board_operation},
    [ROUTE_COVERAGE] = {"POST", "/coverage", &coverage_operation},
    [ROUTE_PLAN] = {"POST", "/coverage/plan", &plan_operation},
    [ROUTE_ISLANDS] = {"GET", "/islands", &islands_operation},
    [ROUTE_CHECK_GUARDIANS] = {"POST", "/guardians/check", &check_guardians_operation},
    [ROUTE_CHECK_ISLANDS] = {"POST", "/islands/check", &check_islands_operation},
    [ROUTE_HEALTH] = {"GET", "/health"},
    [ROUTE_READY] = {"GET", "/ready"},
    [ROUTE_METRICS] = {"GET", "/metrics"},
    [ROUTE_OPENAPI] = {"GET", "/openapi.yaml"},
    [ROUTE_TILES] = {"GET", "/tiles.png"},
    [ROUTE_TERRAIN_TILES] = {"GET", "/terrain.png"},
    [ROUTE_PLAYGROUND] = {"GET", "/"},
    [ROUTE_PLAYGROUND_FILE] = {"GET", "/playground/{file}", .is_pattern = true},
    [NO_ROUTE] = {"GET", "other", .is_pattern = true},
};

const char *methods_allowed_on(route_id route)
{
    return strcmp(routes[route].method, "GET") ? routes[route].method : "GET, HEAD";
}

route_id find_route(const char *path)
{
    for (route_id route = 0; route < ROUTE_COUNT; route++)
        if (!routes[route].is_pattern && !strcmp(path, routes[route].path))
            return route;
    return find_asset(path) ? ROUTE_PLAYGROUND_FILE : NO_ROUTE;
}
