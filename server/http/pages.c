#include "http/exchange.h"

static const char playground_policy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

static enum MHD_Result send_live(exchange *exchange, const char *content_type, span body)
{
    return queue_reply(exchange,
                       &(reply){MHD_HTTP_OK, content_type, body, .transient = true,
                                .headers = {{MHD_HTTP_HEADER_CACHE_CONTROL, "no-store"}}});
}

static enum MHD_Result send_metrics(exchange *exchange)
{
    error error = {0};
    scope scope = scope_without_limits(&error);
    buffer text = {.scope = &scope};
    enum MHD_Result sent = MHD_NO;
    if (write_metrics(&text, exchange->server))
        sent = send_live(exchange, "text/plain; version=0.0.4; charset=utf-8", buffer_span(&text));
    buffer_free(&text);
    return sent;
}

static enum MHD_Result send_fixed(exchange *exchange, const char *content_type, span body)
{
    return queue_reply(exchange,
                       &(reply){MHD_HTTP_OK, content_type, body,
                                .headers = {{MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache"},
                                            {"Content-Security-Policy", playground_policy}}});
}

enum MHD_Result send_page(exchange *exchange, const char *path)
{
    const char *json = content_type_of(FORMAT_JSON);
    switch (exchange->route) {
    case ROUTE_HEALTH:
        return send_live(exchange, json,
                         span_of("{\"status\":\"ok\",\"version\":\"" GW_VERSION "\"}\n"));
    case ROUTE_READY:
        return send_live(exchange, json, span_of("{\"status\":\"ready\"}\n"));
    case ROUTE_METRICS:
        return send_metrics(exchange);
    case ROUTE_TILES:
        return send_fixed(exchange, content_type_of(FORMAT_PNG), exchange->server->tile_set);
    case ROUTE_TERRAIN_TILES:
        return send_fixed(exchange, content_type_of(FORMAT_PNG),
                          exchange->server->terrain_tile_set);
    default: {
        const asset *asset = find_asset(path);
        return send_fixed(exchange, asset->content_type,
                          span_from((const char *)asset->bytes, asset->size));
    }
    }
}
