#include "http/exchange.h"

#include "http/memory.h"
#include "machine.h"
#include "write/map.h"
#include "write/terrain.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

enum {
    SWEEPS_A_SECOND = 40,
    SWEEP_NANOSECONDS = 1000000000 / SWEEPS_A_SECOND,
    OWN_DESCRIPTORS = 8,
    SURPLUS_CONNECTIONS = 8 /* so that /health, and a 503, still get through at the limit */
};

static sigset_t stop_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    return signals;
}

/* Waits a moment for a signal, and sweeps. Returns the signal, or 0. */
static int tick(server *server)
{
    sigset_t signals = stop_signals();
    int signal = sigtimedwait(&signals, NULL, &(struct timespec){.tv_nsec = SWEEP_NANOSECONDS});
    watchdog_sweep(&server->watchdog, clock_now());
    pool_sweep(server->pool);
    if (++server->sweeps % SWEEPS_A_SECOND == 0)
        return_freed_memory();
    return signal > 0 ? signal : 0;
}

static void tick_while_stopping(server *server)
{
    int signal = tick(server);
    if (signal)
        _exit(128 + signal);
}

/* libmicrohttpd 0.9.75 crashes if it is stopped while it refuses a head, so none may be arriving.
 */
static void close_connections(server *server)
{
    for (int sweep = 0; sweep < SWEEPS_A_SECOND && watchdog_sweep(&server->watchdog, INFINITY);
         sweep++)
        tick_while_stopping(server);
}

/* MHD_stop_daemon drains nothing, and aborts if a connection is suspended, so it must come last. */
static void drain(server *server, struct MHD_Daemon *daemon, int listener)
{
    server->state = UNREADY;
    log_event(server->settings, "draining", "after a signal; a second one stops at once");
    for (double end = clock_now() + server->settings->number[SET_DRAIN_DELAY]; clock_now() < end;)
        tick_while_stopping(server);
    server->state = DRAINING;
    MHD_quiesce_daemon(daemon);
    shutdown(listener, SHUT_RDWR); /* or new clients would hang in the backlog */
    while (server->in_flight)
        tick_while_stopping(server);
    pool_stop(server->pool); /* a worker may still be inside MHD_resume_connection */
    close_connections(server);
    MHD_stop_daemon(daemon);
}

/* Not epoll: libmicrohttpd's loop for it stalls when exactly 128 sockets are ready. */
static struct MHD_Daemon *start_daemon(server *server, int listener)
{
    unsigned connections = (unsigned)server->watchdog.limit + SURPLUS_CONNECTIONS;
    /* clang-format off */
    return MHD_start_daemon(
        MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_POLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        on_request, server,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, connections,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEAD_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, server,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, server,
        MHD_OPTION_END);
    /* clang-format on */
}

/* Memory that is kept saves a request its page faults: a fifth of the time of a 1000 x 1000 board.
 */
static size_t kept_bytes_per_thread(const settings *settings)
{
    enum { LEAST = 256 << 10, MOST_IN_ALL = 64 << 20, BUDGET_PARTS = 16, OTHER_THREADS = 3 };
    double in_all = fmin(settings->number[SET_MAX_MEMORY] / (double)BUDGET_PARTS, MOST_IN_ALL);
    return (size_t)fmax(in_all / (settings->number[SET_WORKERS] + (double)OTHER_THREADS), LEAST);
}

static bool run(server *server, int listener)
{
    const settings *settings = server->settings;
    limit_kept_memory(kept_bytes_per_thread(settings));
    server->pool =
        pool_start(size_setting(settings, SET_WORKERS), size_setting(settings, SET_QUEUE));
    struct MHD_Daemon *daemon = server->pool ? start_daemon(server, listener) : NULL;
    if (daemon) {
        char url[URL_SIZE + 3] = "on ";
        url_of(listener, url + 3);
        log_event(settings, "listening", url);
        while (!tick(server))
            continue;
        drain(server, daemon, listener);
    }
    if (server->pool)
        pool_free(server->pool);
    return daemon != NULL;
}

static size_t connection_limit(const settings *settings)
{
    size_t reserved = OWN_DESCRIPTORS + SURPLUS_CONNECTIONS;
    size_t descriptors = claim_descriptors(size_setting(settings, SET_MAX_CONNECTIONS) + reserved);
    return descriptors > reserved ? descriptors - reserved : 1;
}

bool serve(const settings *settings, error *error)
{
    /* Blocked in every thread and taken by sigtimedwait, which also works as PID 1. */
    sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    int listener = open_listener(settings, error);
    if (listener < 0)
        return false;

    server server = {settings,
                     .watchdog = {PTHREAD_MUTEX_INITIALIZER, .limit = connection_limit(settings)}};
    list_init(&server.watchdog.all);
    server.limits = limits_of(settings, &server.budget);
    keep_spare(&server.budget);
    if (getrandom(&server.next_id, sizeof server.next_id, GRND_NONBLOCK) < 0)
        server.next_id = (uint64_t)(clock_now() * 1e9);
    scope scope = scope_without_limits(&(struct error){0});
    buffer tiles = {.scope = &scope}, terrain_tiles = {.scope = &scope};
    bool served = write_tile_set(&tiles) && write_terrain_tile_set(&terrain_tiles);
    server.terrain_tile_set = buffer_span(&terrain_tiles);
    server.tile_set = buffer_span(&tiles);
    served = served && run(&server, listener);
    free(server.spare_exchange);
    buffer_free(&tiles);
    buffer_free(&terrain_tiles);
    close(listener);
    return served ||
           fail(error, INTERNAL_ERROR, "cannot start: out of memory, threads or file descriptors");
}
