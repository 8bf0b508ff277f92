/* ETags, conditions (RFC 9110, section 13) and Cache-Control, for the results of GET. */
#include "http/exchange.h"

#include "base/text.h"

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return (hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
}

static uint64_t hash_of(const char *text)
{
    uint64_t hash = 0;
    for (; *text; text++)
        hash = mix(hash, (unsigned char)*text);
    return hash;
}

/*
 * A map follows from the release, the arguments and the format, so its tag is known before it is
 * drawn. The arguments are summed, so that their order does not matter.
 */
static void compute_etag(exchange *exchange)
{
    const request *request = &exchange->call.request;
    const arguments *arguments = &request->arguments;
    uint64_t hash = mix(hash_of(GW_VERSION), request_format(request));
    for (const struct given *given = arguments->given; given < arguments->given + arguments->count;
         given++) {
        const parameter *parameter = given->parameter;
        uint64_t value = parameter->kind == CHARACTERS
                             ? hash_of(argument_text(arguments, parameter))
                             : (uint64_t)given->value;
        hash += parameter == request->operation->format ? 0 : mix(hash_of(parameter->name), value);
    }
    exchange->etag[0] = '"';
    *put_fixed(exchange->etag + 1, hash, 16, 16) = '"';
}

/* Whether a list holds the exchange's tag. A weak comparison also takes it as W/"...". */
static bool lists_etag(const exchange *exchange, span tags, bool weakly)
{
    while (exchange->etag[0] && !span_empty(tags)) {
        span tag = span_trim(take_until(&tags, ','));
        tag.start += weakly && span_starts(tag, "W/") ? 2 : 0;
        if (span_is(tag, exchange->etag))
            return true;
    }
    return false;
}

void check_conditions(exchange *exchange)
{
    call *call = &exchange->call;
    if (call->error.code || strcmp(routes[exchange->route].method, "GET") != 0 ||
        is_preflight(exchange))
        return;
    if (call->request.operation)
        compute_etag(exchange);
    char joined[HEAD_BYTES];
    span required = list_header_of(exchange, MHD_HTTP_HEADER_IF_MATCH, joined);
    if (!span_empty(required) && !span_is(required, "*") && !lists_etag(exchange, required, false))
        fail(&call->error, PRECONDITION_FAILED, "If-Match does not list this reply's ETag");
    span held = list_header_of(exchange, MHD_HTTP_HEADER_IF_NONE_MATCH, joined);
    exchange->client_has_this = lists_etag(exchange, held, true);
    exchange->client_has_any = span_is(held, "*");
}

const char *cache_control(const exchange *exchange)
{
    const request *request = &exchange->call.request;
    const operation *operation = request->operation;
    bool lasting = operation->is_lasting && operation->is_lasting(&request->arguments);
    if (exchange->server->settings->token)
        return lasting ? "private, max-age=31536000, immutable" : "private, no-cache";
    return lasting ? "public, max-age=31536000, immutable" : "no-cache";
}
