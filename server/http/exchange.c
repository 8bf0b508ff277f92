#include "http/exchange.h"

#include "http/memory.h"

#include <stdlib.h>

/* A call this short runs on the I/O thread: passing it to a worker would cost as much. */
#define INLINE_SECONDS 0.0005

/* Claimed at once if it is free, so that a small call's many allocations touch no shared counter.
 */
enum { INLINE_BYTES = 16 << 10 };

void on_connection(void *context, struct MHD_Connection *connection, void **socket_context,
                   enum MHD_ConnectionNotificationCode event)
{
    server *server = context;
    if (event == MHD_CONNECTION_NOTIFY_CLOSED) {
        if (*socket_context)
            watchdog_remove(&server->watchdog, *socket_context);
        return;
    }
    int socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    *socket_context = watchdog_add(&server->watchdog, socket, clock_now() + server->limits.timeout);
    if (!*socket_context)
        shutdown(socket, SHUT_RDWR);
}

static void copy_start(char *out, size_t size, const char *text)
{
    memcpy(out, text, strnlen(text, size - 1));
}

_Static_assert(offsetof(exchange, call) + sizeof(call) == sizeof(exchange), "the call comes last");

/*
 * Most exchanges end before the next begins, so one block serves them all. A block this large is
 * past malloc's caches, and each request for one would make it merge all its small free blocks.
 */
static exchange *new_exchange(server *server)
{
    exchange *made = server->spare_exchange ? server->spare_exchange : malloc(sizeof *made);
    server->spare_exchange = NULL;
    if (!made)
        return NULL;
    memset(made, 0, offsetof(exchange, call));
    made->server = server;
    call_begin(&made->call, &server->limits);
    return made;
}

void *on_request_line(void *context, const char *target, struct MHD_Connection *connection)
{
    server *server = context;
    watched *watched =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    target = target ? target : "";
    if (!watched || !admit_target(server, watched->socket, target))
        return NULL;
    exchange *made = new_exchange(server);
    if (!made)
        return NULL;
    made->connection = connection;
    made->watched = watched;
    if (watchdog_admit(&server->watchdog, watched))
        watched->deadline = made->call.scope.watch.deadline;
    copy_start(made->target, sizeof made->target, target);
    /* A decoded %00 would end the path early, so that it could match the wrong route. */
    const char *nul = strstr(target, "%00");
    made->path_has_nul = nul && nul < target + strcspn(target, "?");
    return made;
}

static void lend_workers(void *context, void (*work)(void *argument, int thread), void *argument,
                         int threads)
{
    pool_share_work(((exchange *)context)->server->pool, work, argument, threads);
}

/* Runs a short call at once, and queues any other. Returns whether the call is finished. */
static bool run_or_submit(exchange *exchange)
{
    call *call = &exchange->call;
    server *server = exchange->server;
    call->request.host = (host){exchange, lend_workers,
                                .most_threads = (int)size_setting(server->settings, SET_WORKERS)};
    call->keeps_inputs = has_small_inputs(call);
    bool is_admitted = !call->error.code;
    account_claim(&call->scope.account, INLINE_BYTES);
    if (is_admitted && call_estimate(call) <= INLINE_SECONDS)
        call_step(call);
    check_conditions(exchange);
    call_run(call, INLINE_SECONDS);
    if (is_admitted && ran_out_of_memory(call) && call_can_start_over(call))
        call_start_over(call);
    if (call_is_finished(call) || exchange->client_has_this || !pool_admits(server->pool, call))
        return true;
    call->request.host.observe = offer_progress;
    submit(exchange);
    return false;
}

static enum MHD_Result send_reply(exchange *exchange, const char *path)
{
    call *call = &exchange->call;
    if (is_running(exchange))
        return send_events(exchange);
    call_release_work(call);
    start_reply_deadline(exchange);
    if (ends_in_event(exchange))
        return send_events(exchange);
    if (exchange->route == ROUTE_READY && exchange->server->state != SERVING)
        fail(&call->error, SHUTTING_DOWN, "this server is shutting down");
    if (call->error.code)
        return call->error.code == CANCELLED ? MHD_NO : send_problem(exchange);
    if (call->request.operation)
        return send_result(exchange);
    return is_preflight(exchange) ? send_preflight(exchange) : send_page(exchange, path);
}

/*
 * libmicrohttpd closes the connection after a reply that is queued this early. So a refusal waits
 * for the end of the body, unless that body should not be read at all.
 */
static enum MHD_Result on_head(exchange *exchange, const char *method, const char *path)
{
    exchange->has_headers = true;
    /* Counted before admit reads the state. The drain sets the state and then reads the count, so
     * it either waits for this request, or this request sees it and is refused. */
    exchange->server->in_flight++;
    copy_start(exchange->method, sizeof exchange->method, method);
    admit(exchange, path);
    if (refuse_if_head_too_large(exchange))
        return MHD_NO;
    begin_body(exchange);
    return must_refuse_at_once(exchange) ? send_reply(exchange, path) : MHD_YES;
}

/* A proxy may send the target as a whole URL. */
static const char *without_origin(const char *path)
{
    if (strncasecmp(path, "http://", strlen("http://")) != 0 &&
        strncasecmp(path, "https://", strlen("https://")) != 0)
        return path;
    const char *slash = strchr(strchr(path, '/') + strlen("//"), '/');
    return slash ? slash : "/";
}

enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *path,
                           const char *method, const char *version, const char *piece,
                           size_t *piece_size, void **request_context)
{
    (void)context, (void)connection, (void)version;
    exchange *exchange = *request_context;
    if (!exchange)
        return MHD_NO;
    path = without_origin(path);
    if (!exchange->has_headers)
        return on_head(exchange, method, path);
    if (*piece_size) {
        span bytes = span_from(piece, *piece_size);
        *piece_size = 0;
        return receive_piece(exchange, bytes) ? MHD_YES : MHD_NO;
    }
    if (exchange->submitted)
        return send_reply(exchange, path);
    end_body(exchange);
    if (!exchange->call.request.operation)
        check_conditions(exchange);
    else if (!run_or_submit(exchange))
        return MHD_YES;
    return send_reply(exchange, path);
}

/*
 * Counts and logs a request. A reply that was not sent whole is a hang-up or a passed deadline, and
 * a stream that ends in an error counts under that error's status.
 */
static void record(exchange *exchange, bool delivered, double now)
{
    const call *call = &exchange->call;
    metrics *metrics = &exchange->server->metrics;
    error_code outcome = is_running(exchange) ? NO_ERROR : call->error.code;
    if (!outcome && !(exchange->status && delivered))
        outcome = now < call->scope.watch.deadline ? CANCELLED : DEADLINE_PASSED;
    if (outcome)
        exchange->status = error_kinds[outcome].status;
    count_request(metrics, exchange->route, exchange->status, now - call->began);
    metrics->log_lines_dropped += !log_exchange(exchange, outcome, now - call->began);
}

static void keep_as_spare(exchange *exchange)
{
    server *server = exchange->server;
    end_exchange(exchange);
    free(server->spare_exchange);
    server->spare_exchange = exchange;
}

void on_completed(void *context, struct MHD_Connection *connection, void **request_context,
                  enum MHD_RequestTerminationCode how)
{
    (void)connection;
    server *server = context;
    exchange *exchange = *request_context;
    if (!exchange)
        return;
    double now = clock_now();
    watched *watched = exchange->watched;
    bool counted = exchange->has_headers;
    if (counted)
        record(exchange, how == MHD_REQUEST_TERMINATED_COMPLETED_OK, now);
    else if (how == MHD_REQUEST_TERMINATED_WITH_ERROR)
        refuse_if_head_too_large(exchange);
    if (!abandon_to_job(exchange))
        keep_as_spare(exchange);
    watched->deadline = now + server->settings->number[SET_IDLE_TIMEOUT];
    server->in_flight -= counted;
    *request_context = NULL;
}
