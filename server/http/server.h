/*
 * What the parts of a running server share.
 *
 * One I/O thread, libmicrohttpd's, owns every exchange except while that is suspended as a job. The
 * main thread takes signals and drives the sweeps.
 */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "http/metrics.h"
#include "http/pool.h"
#include "http/watchdog.h"
#include "settings.h"

#include <microhttpd.h>

typedef enum server_state { SERVING, UNREADY, DRAINING } server_state;

typedef struct server {
    const settings *settings;
    budget budget;
    limits limits;
    pool *pool;
    watchdog watchdog;
    _Atomic server_state state;
    atomic_size_t in_flight; /* requests whose headers have arrived */
    span tile_set;
    /* For the I/O thread alone. */
    metrics metrics;
    uint64_t next_id;
} server;

enum { REQUEST_ID_SIZE = 65, LOGGED_TARGET_SIZE = 256 };

/* One request and its reply. */
typedef struct exchange {
    job job; /* first, so that a job is its exchange */
    server *server;
    struct MHD_Connection *connection;
    watched *watched;
    double next_hang_up_check;
    char id[REQUEST_ID_SIZE];
    char method[16], target[LOGGED_TARGET_SIZE]; /* the start of each, as sent */
    bool path_has_nul, has_headers, submitted;
    route_id route;
    unsigned status; /* 0 until a reply is queued */
    size_t reply_bytes;
    /* The body. */
    uint64_t declared, received;
    struct MHD_PostProcessor *multipart;
    size_t parts;
    char part_name[32];
    char etag[24];
    call call;
} exchange;

static inline span header_of(const exchange *exchange, const char *name)
{
    return span_trim(
        span_of(MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name)));
}

#endif
