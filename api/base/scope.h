/*
 * What a piece of work runs under: a record for its error, an account for its memory, a watch
 * on its time, and a limit on its grids. Readers, writers and operations all take a scope.
 */
#ifndef API_SCOPE_H
#define API_SCOPE_H

#include "base/error.h"
#include "gridward.h"

#include <stdatomic.h>

/* ---- Memory ---- */

/* Shared by all requests. */
typedef struct budget {
    size_t limit;
    size_t spare; /* for small requests: one leaves three times its size free, or at most this */
    atomic_size_t used;
    atomic_size_t waiting; /* the part of `used` that is for requests that do not run yet */
} budget;

/* One request's share of a budget. It is charged what it holds or has claimed, if that is more. */
typedef struct account {
    budget *budget;
    size_t held, claimed, waiting;
    size_t most;    /* that it may hold for now; 0 for no limit of its own */
    size_t refused; /* the last total that other requests kept it from holding, or 0 */
} account;

/* The bytes that would fit if no other request held any. */
static inline size_t account_room(const account *account)
{
    return account->budget->limit - account->held;
}

/* Refuses more than that. */
bool account_could_hold(const account *account, size_t bytes, error *error);

bool account_reserve(account *account, size_t bytes, error *error);
void account_release(account *account, size_t bytes);

/*
 * Makes sure that the account can hold `total` bytes, whatever others take. Returns false, and
 * records nothing, if they are not free.
 */
bool account_claim(account *account, size_t total);
void account_drop_claim(account *account);

/* Sets the account's part of the budget's `waiting`. */
void account_set_waiting(account *account, size_t bytes);

/* For when other requests hold the budget, and when malloc itself fails. They return false. */
bool fail_on_full_budget(const budget *budget, error *error);
bool fail_on_malloc(error *error);

/* ---- Time ---- */

/* Seconds on a clock that never goes back. */
double clock_now(void);

/* Lets the program follow the work and stop it. To abort, it records an error first. */
typedef gw_order supervisor(void *context, const gw_progress *progress);

typedef struct watch {
    double timeout, deadline; /* in seconds; 0 for none */
    supervisor *supervise;    /* optional */
    void *context;
} watch;

/* Aborts past the deadline, and otherwise asks the supervisor. */
gw_order watch_poll(const watch *watch, const gw_progress *progress, error *error);

/* The latest time at which work can stop and leave `render_seconds` for a reply. 0 for none. */
double watch_latest_stop(const watch *watch, double render_seconds);

/* ---- Together ---- */

typedef struct limits {
    int64_t max_cells;
    double timeout; /* seconds; 0 for none */
    budget *budget;
} limits;

typedef struct scope {
    error *error; /* every refusal is recorded here */
    account account;
    watch watch;
    int64_t max_cells;
    size_t unpolled; /* bytes of work since the watch was last polled */
} scope;

/* The timeout counts from `now`. */
scope scope_within(const limits *limits, double now, error *error);

/* For the program's own small texts and pictures, which no budget should refuse. */
scope scope_without_limits(error *error);

/* Says whether to go on: there is no error, and the watch does not object. */
bool scope_check(scope *scope);

/* Counts bytes read or written, and checks now and then. */
bool scope_tick(scope *scope, size_t bytes);

/* Refuses a size past the limits. */
bool scope_admits(scope *scope, int64_t height, int64_t width);

/* Makes a grid, if its size is within the limits. The scope must outlive it. */
bool scope_new_grid(scope *scope, int64_t height, int64_t width, gw_grid **grid);

/* The hooks through which the core draws on this scope. */
gw_hooks scope_hooks(scope *scope);

/* Returns whether the core succeeded. If not, there is an error on record. */
bool scope_accepts(scope *scope, gw_status status);

#endif
