/* One request and its reply, and the steps that it goes through on the I/O thread. */
#ifndef SERVER_EXCHANGE_H
#define SERVER_EXCHANGE_H

#include "http/server.h"

#include <microhttpd.h>

enum { REQUEST_ID_SIZE = 65, LOGGED_TARGET_SIZE = 256 };

/*
 * A connection's buffer, for the heads of a request and of its reply. libmicrohttpd clears it for
 * every request, which is why it is no larger.
 */
enum { HEAD_BYTES = 18 << 10 };

typedef struct upload upload;

/* What the I/O thread and a job tell each other. A stream makes them run side by side. */
typedef struct handover {
    pthread_mutex_t lock; /* for the three flags */
    bool running;         /* the pool has the call */
    bool suspended;       /* so the connection must be resumed, once */
    bool abandoned;       /* the connection is gone, so the job frees the exchange */
    double next_hang_up_check;
} handover;

typedef struct stream {
    atomic_bool has_event; /* while it is set `data` is the I/O thread's, and otherwise the job's */
    buffer data;           /* of a progress or error event */
    scope scope;           /* of `data`: a full budget costs an event, and not the search */
    error refusal;
    /* As they were at the first event. A job that starts over changes its own. */
    bool is_timed;
    double seconds_queued, seconds_parsed;
    /* For the I/O thread alone. */
    span unsent[3]; /* the rest of the event that is going out */
    bool is_last;
} stream;

/* One request and its reply. */
typedef struct exchange {
    job job; /* first, so that a job is its exchange */
    server *server;
    struct MHD_Connection *connection;
    watched *watched;
    handover handover; /* set once it is submitted */
    char id[REQUEST_ID_SIZE];
    char method[16], target[LOGGED_TARGET_SIZE]; /* the start of each, as sent */
    bool path_has_nul, has_headers, has_doubtful_framing, has_wrong_token, submitted;
    route_id route;
    unsigned status; /* 0 until a reply is queued */
    size_t reply_bytes;
    /* The body. */
    uint64_t declared, received;
    size_t allowed; /* what the budget has set aside for it */
    upload *upload; /* while a multipart body arrives */
    /* The conditions of a GET. */
    char etag[24];
    bool client_has_this, client_has_any; /* If-None-Match lists the tag, or is * */
    stream stream;
    call call; /* last, since call_begin clears it */
} exchange;

/* ---- libmicrohttpd's callbacks, in the order of a request. `context` is the server ---- */

void on_connection(void *context, struct MHD_Connection *connection, void **socket_context,
                   enum MHD_ConnectionNotificationCode event);

/* Returns the new exchange. */
void *on_request_line(void *context, const char *target, struct MHD_Connection *connection);

/* Called for the head, for each piece of the body, at its end, and again after a job. */
enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *path,
                           const char *method, const char *version, const char *piece,
                           size_t *piece_size, void **request_context);

/* Frees the exchange, or leaves that to its job. After a hang-up, no on_request follows. */
void on_completed(void *context, struct MHD_Connection *connection, void **request_context,
                  enum MHD_RequestTerminationCode how);

/* ---- handover.c: between the I/O thread and the pool ---- */

/* Suspends the connection and queues the call. It is resumed for an event, or at the job's end. */
void submit(exchange *exchange);

/* While this holds, the I/O thread may read only the call's deadline. */
bool is_running(exchange *exchange);

/* For when the connection ends. Returns whether a running job now owns the exchange. */
bool abandon_to_job(exchange *exchange);

/* Gives the client until the request's deadline to read the reply, and at least a moment. */
void start_reply_deadline(exchange *exchange);

/* Frees all that an exchange holds, but not the exchange itself. */
void end_exchange(exchange *exchange);

/* For the job, once it has filled the stream's data. */
void announce_event(exchange *exchange);

/* Returns false, and suspends nothing, if there is an event to send or the job has ended. */
bool suspend_until_event(exchange *exchange);

/* ---- events.c: progress as server-sent events ---- */

/* The observer of a search. `context` is the exchange. */
void offer_progress(void *context, const standing *standing);

/* Whether a finished call is told in a stream. A refusal before any event keeps its own status. */
bool ends_in_event(const exchange *exchange);

struct MHD_Response *create_event_response(exchange *exchange);

/* ---- head.c ---- */

void make_request_id(server *server, char out[REQUEST_ID_SIZE]);

/* The first line of that name, or an empty span. */
span header_of(const exchange *exchange, const char *name);

/* All the lines of that name, joined by commas. */
span list_header_of(const exchange *exchange, const char *name, char out[HEAD_BYTES]);

/* Returns false, after refusing and closing, if the target leaves no room for a reply. */
bool admit_target(server *server, int socket, const char *target);

/* The same for a whole head. Returns whether it refused. */
bool refuse_if_head_too_large(exchange *exchange);

/* ---- admission.c: what the head decides. A refusal is recorded as the call's error ---- */

/* Sets the exchange's id, route and declared length, and the call's parameters. */
void admit(exchange *exchange, const char *path);

/* ---- body.c: the body, plain or multipart, within the limits ---- */

void begin_body(exchange *exchange);

/*
 * libmicrohttpd can reply only before a body or after it. So a refused body is read and dropped,
 * unless the client waits to be asked for it, or it is too long for that.
 */
bool must_refuse_at_once(const exchange *exchange);

/* Returns false once too much has been dropped. */
bool receive_piece(exchange *exchange, span piece);

/* It may be called again, and before the body is whole. */
void end_body(exchange *exchange);

/* ---- multipart.c: the parts of an upload ---- */

/* `parameters` are those of the Content-Type header itself. */
void begin_upload(exchange *exchange, span parameters);
void receive_upload(exchange *exchange, span piece);
void end_upload(exchange *exchange);

/* ---- cors.c: which pages of other origins may call the server ---- */

/* The value for Access-Control-Allow-Origin, or NULL. */
const char *allowed_origin(const exchange *exchange);

bool is_preflight(const exchange *exchange);

/* ---- caching.c: ETags and Cache-Control, for the results of GET ---- */

/* For a request that is parsed and not yet solved: sets its ETag, and weighs its conditions. */
void check_conditions(exchange *exchange);

const char *cache_control(const exchange *exchange);

/* ---- reply.c: queues an error, a call's result, or any other reply ---- */

enum MHD_Result send_problem(exchange *exchange);
enum MHD_Result send_result(exchange *exchange);
enum MHD_Result send_preflight(exchange *exchange);
enum MHD_Result send_events(exchange *exchange);

typedef struct header {
    const char *name, *value; /* a header with no value is left out */
} header;

typedef struct reply {
    unsigned status;
    const char *content_type;
    span body;
    bool transient; /* the body ends before the exchange does, and must be copied */
    header headers[4];
} reply;

/* Adds the headers that every reply has. */
enum MHD_Result queue_reply(exchange *exchange, const reply *reply);

/* ---- pages.c: the routes that solve nothing, answered at once and outside the budget ---- */

enum MHD_Result send_page(exchange *exchange, const char *path);

/* ---- log.c: a line is one write to stderr, so lines never mix. Unread lines are dropped ---- */

/* The server's own news, which is printed even with the log off. It holds no text of a client's. */
void log_event(const settings *settings, const char *event, const char *detail);

/* Returns false if the line was dropped. */
bool log_exchange(const exchange *exchange, error_code outcome, double seconds);

#endif
