/*
 * A request's head, as libmicrohttpd holds it. The head, an entry for each parameter, header and
 * cookie, a copy of the cookies and the reply's head all share one buffer. Where that is nearly
 * full, the library has no room to refuse, and closes in silence. So those refusals are sent here.
 */
#include "http/exchange.h"

#include "base/text.h"

#include <stdio.h>

enum { ENTRY_BYTES = 64, REPLY_HEAD_BYTES = 1024 };

typedef struct joiner {
    const char *name;
    size_t name_length;
    char *start, *end;
} joiner;

void make_request_id(server *server, char out[REQUEST_ID_SIZE])
{
    *put_fixed(out, server->next_id++, 16, 16) = '\0';
}

span header_of(const exchange *exchange, const char *name)
{
    return span_trim(
        span_of(MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name)));
}

/* Each line took more of the head than it takes here, so there is always room. */
static enum MHD_Result join_line(void *context, enum MHD_ValueKind kind, const char *name,
                                 size_t name_length, const char *value, size_t value_length)
{
    (void)kind, (void)value_length;
    joiner *joiner = context;
    if (name_length == joiner->name_length && !strcasecmp(name, joiner->name))
        joiner->end =
            stpcpy(stpcpy(joiner->end, joiner->end > joiner->start ? "," : ""), value ? value : "");
    return MHD_YES;
}

span list_header_of(const exchange *exchange, const char *name, char out[HEAD_BYTES])
{
    joiner joiner = {name, strlen(name), out, out};
    MHD_get_connection_values_n(exchange->connection, MHD_HEADER_KIND, join_line, &joiner);
    return span_trim((span){out, joiner.end});
}

/* No reply may be under way on the socket. */
static void send_refusal(int socket, const char *id, const error *error)
{
    unsigned status = error_kinds[error->code].status;
    char text[ERROR_REPLY_SIZE], reply[REPLY_HEAD_BYTES + ERROR_REPLY_SIZE];
    span body = error_write(error, false, text);
    int length =
        snprintf(reply, sizeof reply,
                 "HTTP/1.1 %u %s\r\nConnection: close\r\nX-Request-Id: %s\r\n"
                 "Content-Type: application/problem+json\r\nContent-Length: %zu\r\n\r\n%s",
                 status, MHD_get_reason_phrase_for(status), id, span_length(body), body.start);
    send(socket, reply, (size_t)length, MSG_NOSIGNAL | MSG_DONTWAIT);
    shutdown(socket, SHUT_WR);
}

bool admit_target(server *server, int socket, const char *target)
{
    size_t parameters = 1;
    for (const char *at = strchr(target, '&'); at; at = strchr(at + 1, '&'))
        parameters++;
    if (strlen(target) + parameters * ENTRY_BYTES + REPLY_HEAD_BYTES <= HEAD_BYTES)
        return true;
    error error = {0};
    fail(&error, TARGET_TOO_LONG,
         "the URL is past the limit of %d bytes, in which each parameter counts %d more; send a "
         "board in the body",
         HEAD_BYTES - REPLY_HEAD_BYTES, ENTRY_BYTES);
    char id[REQUEST_ID_SIZE] = "";
    make_request_id(server, id);
    send_refusal(socket, id, &error);
    return false;
}

static bool fills_buffer(const exchange *exchange)
{
    struct MHD_Connection *connection = exchange->connection;
    const union MHD_ConnectionInfo *head =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE);
    int entries = MHD_get_connection_values(
        connection, (enum MHD_ValueKind)(MHD_HEADER_KIND | MHD_COOKIE_KIND | MHD_GET_ARGUMENT_KIND),
        NULL, NULL);
    /* Before on_request, a copy of the cookies that does not fit leaves room for a refusal. */
    size_t cookies =
        exchange->has_headers ? span_length(header_of(exchange, MHD_HTTP_HEADER_COOKIE)) : 0;
    return head && head->header_size + cookies + (size_t)entries * ENTRY_BYTES + REPLY_HEAD_BYTES >
                       HEAD_BYTES;
}

bool refuse_if_head_too_large(exchange *exchange)
{
    if (!fills_buffer(exchange))
        return false;
    error *error = &exchange->call.error;
    withdraw(error);
    fail(error, HEAD_TOO_LARGE,
         "the request's head is past the limit of %d bytes, in which cookies count twice, and each "
         "header, cookie and parameter %d more",
         HEAD_BYTES - REPLY_HEAD_BYTES, ENTRY_BYTES);
    if (!exchange->id[0])
        make_request_id(exchange->server, exchange->id);
    send_refusal(exchange->watched->socket, exchange->id, error);
    return true;
}
