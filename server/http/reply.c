#include "http/exchange.h"

#include "base/text.h"

#include <math.h>

enum { TIMING_SIZE = 160 };

static bool add_headers(struct MHD_Response *response, const header *headers, size_t count)
{
    for (const header *header = headers; header < headers + count; header++)
        if (header->value &&
            MHD_add_response_header(response, header->name, header->value) != MHD_YES)
            return false;
    return true;
}

static bool add_common_headers(struct MHD_Response *response, const exchange *exchange,
                               const reply *reply)
{
    const char *origins = exchange->server->settings->text[SET_CORS_ORIGIN];
    const char *origin = allowed_origin(exchange);
    bool is_map = exchange->etag[0] && !exchange->call.error.code;
    bool closing = exchange->server->state == DRAINING || exchange->watched->surplus;
    const header headers[] = {
        {MHD_HTTP_HEADER_CONTENT_TYPE, reply->content_type},
        {"X-Request-Id", exchange->id},
        {MHD_HTTP_HEADER_VARY, origins ? "Accept, Origin" : "Accept"},
        /* A map holds no text of the client's, and every header costs a small request. */
        {"X-Content-Type-Options", is_map ? NULL : "nosniff"},
        {MHD_HTTP_HEADER_CONNECTION, closing ? "close" : NULL},
        {"Access-Control-Allow-Origin", origin},
        {"Access-Control-Expose-Headers",
         origin ? "ETag, Retry-After, Server-Timing, WWW-Authenticate, X-Request-Id" : NULL},
    };
    return add_headers(response, headers, COUNT_OF(headers));
}

static enum MHD_Result queue_response(exchange *exchange, const reply *reply,
                                      struct MHD_Response *response)
{
    if (!response)
        return MHD_NO;
    enum MHD_Result queued = MHD_NO;
    if (add_common_headers(response, exchange, reply) &&
        add_headers(response, reply->headers, COUNT_OF(reply->headers)))
        queued = MHD_queue_response(exchange->connection, reply->status, response);
    MHD_destroy_response(response);
    exchange->status = reply->status;
    exchange->reply_bytes = span_length(reply->body);
    return queued;
}

enum MHD_Result queue_reply(exchange *exchange, const reply *reply)
{
    return queue_response(exchange, reply,
                          MHD_create_response_from_buffer(
                              span_length(reply->body), (void *)reply->body.start,
                              reply->transient ? MHD_RESPMEM_MUST_COPY : MHD_RESPMEM_PERSISTENT));
}

static char *put_milliseconds(char *out, double seconds)
{
    uint64_t microseconds = (uint64_t)llround(seconds * 1e6);
    out = put_decimal(out, microseconds / 1000);
    *out++ = '.';
    return put_fixed(out, microseconds % 1000, 10, 3);
}

/* A stream's head goes out while the call is still solving, and so without the last two stages. */
static const char *server_timing(exchange *exchange, char out[TIMING_SIZE])
{
    const double *stages = exchange->call.seconds;
    bool running = is_running(exchange);
    char *end =
        put_milliseconds(stpcpy(out, "queue;dur="),
                         running ? exchange->stream.seconds_queued : exchange->job.seconds_queued);
    end = put_milliseconds(stpcpy(end, ", parse;dur="),
                           running ? exchange->stream.seconds_parsed : stages[STAGE_PARSE]);
    if (!running) {
        end = put_milliseconds(stpcpy(end, ", solve;dur="), stages[STAGE_SOLVE]);
        end = put_milliseconds(stpcpy(end, ", render;dur="), stages[STAGE_RENDER]);
    }
    *end = '\0';
    return out;
}

/* RFC 6750 wants at least one parameter, and an error only where a token was sent. */
static const char *challenge(const exchange *exchange)
{
    return exchange->has_wrong_token ? "Bearer realm=\"gridward\", error=\"invalid_token\""
                                     : "Bearer realm=\"gridward\"";
}

enum MHD_Result send_problem(exchange *exchange)
{
    const call *call = &exchange->call;
    bool as_text = request_format(&call->request) == FORMAT_TEXT;
    unsigned status = error_kinds[call->error.code].status;
    char body[ERROR_REPLY_SIZE], timing[TIMING_SIZE];
    reply reply = {
        status, as_text ? content_type_of(FORMAT_TEXT) : "application/problem+json",
        error_write(&call->error, as_text, body), .transient = true,
        .headers = {
            {"Allow",
             status == MHD_HTTP_METHOD_NOT_ALLOWED ? methods_allowed_on(exchange->route) : NULL},
            {"WWW-Authenticate", status == MHD_HTTP_UNAUTHORIZED ? challenge(exchange) : NULL},
            {"Retry-After", status == MHD_HTTP_SERVICE_UNAVAILABLE ? "1" : NULL},
            {"Server-Timing", call_has_solved(call) ? server_timing(exchange, timing) : NULL},
        }};
    return queue_reply(exchange, &reply);
}

static ssize_t read_nothing(void *context, uint64_t position, char *out, size_t room)
{
    (void)context, (void)position, (void)out, (void)room;
    return MHD_CONTENT_READER_END_OF_STREAM;
}

/*
 * For a 304 whose map was not drawn, since it may state only the true length. It ends with the
 * connection: libmicrohttpd 0.9 would follow a chunked 304 with a chunk, which no client expects.
 */
static struct MHD_Response *response_of_no_length(void)
{
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 1, read_nothing, NULL, NULL);
    if (response)
        MHD_set_response_options(response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
    return response;
}

enum MHD_Result send_result(exchange *exchange)
{
    const call *call = &exchange->call;
    char timing[TIMING_SIZE];
    reply reply = {MHD_HTTP_OK, content_type_of(request_format(&call->request)),
                   buffer_span(&call->reply),
                   .headers = {{"Server-Timing", server_timing(exchange, timing)}}};
    if (exchange->etag[0]) {
        reply.headers[1] = (header){MHD_HTTP_HEADER_ETAG, exchange->etag};
        reply.headers[2] = (header){MHD_HTTP_HEADER_CACHE_CONTROL, cache_control(exchange)};
    }
    if (!exchange->client_has_this && !exchange->client_has_any)
        return queue_reply(exchange, &reply);
    reply.status = MHD_HTTP_NOT_MODIFIED;
    return call->stage == STAGE_DONE ? queue_reply(exchange, &reply)
                                     : queue_response(exchange, &reply, response_of_no_length());
}

/* X-Accel-Buffering stops nginx from holding events back. */
enum MHD_Result send_events(exchange *exchange)
{
    char timing[TIMING_SIZE];
    reply reply = {MHD_HTTP_OK, content_type_of(FORMAT_EVENTS), span_of(""),
                   .headers = {{"Server-Timing", server_timing(exchange, timing)},
                               {MHD_HTTP_HEADER_CACHE_CONTROL, "no-store"},
                               {"X-Accel-Buffering", "no"}}};
    return queue_response(exchange, &reply, create_event_response(exchange));
}

enum MHD_Result send_preflight(exchange *exchange)
{
    reply reply = {
        MHD_HTTP_NO_CONTENT, .body = span_of(""),
        .headers = {{"Access-Control-Allow-Methods", methods_allowed_on(exchange->route)},
                    {"Access-Control-Allow-Headers",
                     "Accept, Authorization, Content-Type, If-Match, If-None-Match, X-Request-Id"},
                    {"Access-Control-Max-Age", "7200"}}};
    return queue_reply(exchange, &reply);
}
