#include "http/exchange.h"

#include "base/text.h"
#include "http/memory.h"

/* A small body is charged as it arrives, and never has to wait its turn. */
enum { MOST_DROPPED = 64 << 20, SMALL_BODY = 64 << 10 };

static size_t max_body(const exchange *exchange)
{
    return size_setting(exchange->server->settings, SET_MAX_BODY);
}

static bool wants_body(const exchange *exchange)
{
    const call *call = &exchange->call;
    return call->request.operation && !call->error.code &&
           !strcmp(routes[exchange->route].method, "POST");
}

static bool within_limit(exchange *exchange, uint64_t bytes)
{
    return bytes <= max_body(exchange) ||
           fail(&exchange->call.error, BODY_TOO_LARGE, "the body is past the limit of %zu bytes",
                max_body(exchange));
}

/* A body of declared length is allowed once. A chunked one asks again as it doubles. */
static bool allow(exchange *exchange, size_t bytes)
{
    if (bytes <= exchange->allowed)
        return true;
    exchange->allowed = bytes;
    return bytes <= SMALL_BODY || reserve_body(&exchange->call.scope, bytes);
}

static size_t allowance_for_chunks(const exchange *exchange)
{
    size_t received = (size_t)exchange->received, budget = exchange->server->budget.limit;
    size_t most = max_body(exchange) < budget ? max_body(exchange) : budget;
    return 2 * received < most ? 2 * received : received > most ? received : most;
}

static bool check_encoding(exchange *exchange)
{
    span encoding = header_of(exchange, MHD_HTTP_HEADER_CONTENT_ENCODING);
    return span_empty(encoding) || span_is_any_case(encoding, "identity") ||
           fail(&exchange->call.error, INVALID_REQUEST,
                "the body is sent with Content-Encoding %s, which is not supported; send it "
                "uncompressed",
                quote(encoding).text);
}

/* A large body will need a place in the queue, so it is not read while there is none. */
static bool check_room(exchange *exchange)
{
    return (exchange->declared <= SMALL_BODY ||
            pool_admits(exchange->server->pool, &exchange->call)) &&
           allow(exchange, (size_t)exchange->declared);
}

void begin_body(exchange *exchange)
{
    if (!wants_body(exchange) || !within_limit(exchange, exchange->declared) ||
        !check_encoding(exchange) || !check_room(exchange))
        return;
    span parameters = header_of(exchange, MHD_HTTP_HEADER_CONTENT_TYPE);
    span type = span_trim(take_until(&parameters, ';'));
    exchange->call.request.labelled_as_form =
        span_is_any_case(type, MHD_HTTP_POST_ENCODING_FORM_URLENCODED);
    if (span_is_any_case(type, MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA))
        begin_upload(exchange, parameters);
}

bool must_refuse_at_once(const exchange *exchange)
{
    error_code code = exchange->call.error.code;
    return exchange->has_doubtful_framing ||
           (code &&
            (exchange->declared > max_body(exchange) + MOST_DROPPED ||
             span_is_any_case(header_of(exchange, MHD_HTTP_HEADER_EXPECT), "100-continue")));
}

bool receive_piece(exchange *exchange, span piece)
{
    exchange->received += span_length(piece);
    if (wants_body(exchange) && within_limit(exchange, exchange->received) &&
        (exchange->received <= exchange->allowed ||
         allow(exchange, allowance_for_chunks(exchange)))) {
        if (exchange->upload)
            receive_upload(exchange, piece);
        else
            keep_bytes(&exchange->call.request.body, piece, exchange->allowed);
    }
    if (exchange->call.error.code)
        call_release_work(&exchange->call);
    return exchange->received <= max_body(exchange) + MOST_DROPPED;
}

void end_body(exchange *exchange)
{
    request *request = &exchange->call.request;
    if (exchange->upload)
        end_upload(exchange);
    buffer_trim(&request->body);
    for (size_t i = 0; i < request->part_count; i++)
        buffer_trim(&request->parts[i].bytes);
}
