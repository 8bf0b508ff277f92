#include "http/exchange.h"

#include "base/text.h"

typedef struct framing {
    span length;
    size_t lengths, encodings;
    bool agree;
} framing;

static void assign_id(exchange *exchange)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._:-";
    span given = header_of(exchange, "X-Request-Id");
    size_t length = span_length(given);
    if (length && length < sizeof exchange->id && strspn(given.start, plain) == length)
        memcpy(exchange->id, given.start, length);
    else
        make_request_id(exchange->server, exchange->id);
}

static enum MHD_Result note_framing(void *context, enum MHD_ValueKind kind, const char *name,
                                    size_t name_length, const char *value, size_t value_length)
{
    (void)kind, (void)value_length;
    framing *framing = context;
    span field = span_from(name, name_length);
    if (span_is_any_case(field, MHD_HTTP_HEADER_CONTENT_LENGTH)) {
        framing->agree &= !framing->lengths++ || (value && span_is(framing->length, value));
        framing->length = span_of(value);
    } else if (span_is_any_case(field, MHD_HTTP_HEADER_TRANSFER_ENCODING)) {
        framing->agree &= !framing->encodings++ && span_is_any_case(span_of(value), "chunked");
    }
    return MHD_YES;
}

/* libmicrohttpd 0.9 guesses where a body ends when the headers disagree, and a proxy may not. */
static bool check_framing(exchange *exchange)
{
    framing framing = {.agree = true};
    int64_t length = 0;
    MHD_get_connection_values_n(exchange->connection, MHD_HEADER_KIND, note_framing, &framing);
    exchange->has_doubtful_framing =
        !framing.agree ||
        (framing.lengths && (framing.encodings || !span_to_count(framing.length, &length)));
    if (exchange->has_doubtful_framing)
        return fail(&exchange->call.error, INVALID_REQUEST,
                    "a body needs one Content-Length, or else Transfer-Encoding: chunked");
    exchange->declared = (uint64_t)length;
    return true;
}

static bool check_route(exchange *exchange, const char *path)
{
    error *error = &exchange->call.error;
    route_id route = exchange->route;
    if (route == NO_ROUTE)
        return fail(error, NOT_FOUND, "there is no route %s; /openapi.yaml lists them",
                    quote(span_of(exchange->path_has_nul ? exchange->target : path)).text);
    const char *method = strcmp(exchange->method, "HEAD") ? exchange->method : "GET";
    return !strcmp(method, routes[route].method) || is_preflight(exchange) ||
           fail(error, METHOD_NOT_ALLOWED, "%s takes %s, not %s", routes[route].path,
                routes[route].method, quote(span_of(exchange->method)).text);
}

/* Its time depends only on the length of the guess. */
static bool is_secret(span guess, const char *secret)
{
    size_t length = strlen(secret);
    volatile unsigned difference = span_length(guess) != length;
    for (size_t i = 0; i < span_length(guess); i++)
        difference |= (unsigned char)(guess.start[i] ^ secret[i % length]);
    return !difference;
}

static bool check_token(exchange *exchange)
{
    const char *token = exchange->server->settings->token;
    if (!token)
        return true;
    span credentials = header_of(exchange, MHD_HTTP_HEADER_AUTHORIZATION);
    bool bearer = span_is_any_case(take_word(&credentials), "Bearer");
    if (bearer && is_secret(span_trim(credentials), token))
        return true;
    exchange->has_wrong_token = bearer;
    return fail(&exchange->call.error, UNAUTHORIZED, "%s",
                bearer ? "the bearer token is not this server's"
                       : "this server needs its token, sent as Authorization: Bearer TOKEN");
}

static bool check_capacity(exchange *exchange)
{
    server *server = exchange->server;
    if (server->state == DRAINING)
        return fail(&exchange->call.error, SHUTTING_DOWN,
                    "this server is shutting down; try again");
    return !exchange->watched->surplus ||
           fail(&exchange->call.error, CONNECTIONS_FULL,
                "all %zu connections are in use; try again shortly", server->watchdog.limit);
}

/* It goes on after a fault, since a later format= decides how that fault is told. */
static enum MHD_Result take_parameter(void *request, enum MHD_ValueKind kind, const char *name,
                                      size_t name_length, const char *value, size_t value_length)
{
    (void)kind;
    if (name_length || value)
        request_set(request, span_from(name, name_length), span_from(value, value_length));
    return MHD_YES;
}

/* The first error stands, so the order here is the order of precedence. */
void admit(exchange *exchange, const char *path)
{
    request *request = &exchange->call.request;
    char accept[HEAD_BYTES];
    assign_id(exchange);
    exchange->route = exchange->path_has_nul ? NO_ROUTE : find_route(path);
    const operation *operation = is_preflight(exchange) ? NULL : routes[exchange->route].operation;
    request->usual_format = negotiate(operation ? operation->format : &plain_format_parameter,
                                      list_header_of(exchange, MHD_HTTP_HEADER_ACCEPT, accept));
    if (check_framing(exchange))
        check_route(exchange, path);
    if (!operation)
        return;
    if (check_token(exchange))
        check_capacity(exchange);
    request_choose(request, operation);
    MHD_get_connection_values_n(exchange->connection, MHD_GET_ARGUMENT_KIND, take_parameter,
                                request);
}
