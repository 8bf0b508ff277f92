#include "base/scope.h"

#include <inttypes.h>

enum { BYTES_PER_CHECK = 1 << 16 };

scope scope_within(const limits *limits, double now, error *error)
{
    return (scope){
        .error = error,
        .account.budget = limits->budget,
        .watch = {limits->timeout, limits->timeout > 0 ? now + limits->timeout : 0},
        .max_cells = limits->max_cells,
    };
}

scope scope_without_limits(error *error)
{
    static budget unlimited = {.limit = SIZE_MAX};
    return scope_within(&(limits){.max_cells = GW_MAX_CELLS, .budget = &unlimited}, 0, error);
}

bool scope_check(scope *scope)
{
    scope->unpolled = 0;
    return !scope->error->code &&
           watch_poll(&scope->watch, &(gw_progress){0}, scope->error) != GW_ABORT;
}

bool scope_tick(scope *scope, size_t bytes)
{
    scope->unpolled += bytes;
    return scope->unpolled < BYTES_PER_CHECK ? !scope->error->code : scope_check(scope);
}

bool scope_admits(scope *scope, int64_t height, int64_t width)
{
    if (height > GW_MAX_SIDE || width > GW_MAX_SIDE)
        return fail(scope->error, TOO_MANY_CELLS, "the %s is past the limit of %d cells a side",
                    height > GW_MAX_SIDE ? "height" : "width", GW_MAX_SIDE);
    if (height * width > scope->max_cells)
        return fail(scope->error, TOO_MANY_CELLS,
                    "%" PRId64 " x %" PRId64 " is past the limit of %" PRId64 " cells", height,
                    width, scope->max_cells);
    return true;
}

bool scope_new_grid(scope *scope, int64_t height, int64_t width, gw_grid **grid)
{
    gw_hooks hooks = scope_hooks(scope);
    return scope_admits(scope, height, width) &&
           scope_accepts(scope, gw_grid_new((int)height, (int)width, &hooks, grid));
}

static gw_order poll_hook(void *context, const gw_progress *progress)
{
    scope *scope = context;
    return watch_poll(&scope->watch, progress, scope->error);
}

static bool reserve_hook(void *context, size_t bytes)
{
    scope *scope = context;
    return account_reserve(&scope->account, bytes, scope->error);
}

static void release_hook(void *context, size_t bytes)
{
    scope *scope = context;
    account_release(&scope->account, bytes);
}

gw_hooks scope_hooks(scope *scope)
{
    return (gw_hooks){scope, poll_hook, reserve_hook, release_hook};
}

bool scope_accepts(scope *scope, gw_status status)
{
    if (status == GW_NO_MEMORY)
        return fail_on_malloc(scope->error);
    return status == GW_OK || fail(scope->error, INTERNAL_ERROR, "%s", gw_status_text(status));
}
