#include "http/body.h"

#include <stdio.h>

enum { MOST_DROPPED = 64 << 20, MULTIPART_BUFFER = 4096 };

static size_t max_body(const exchange *exchange)
{
    return size_setting(exchange->server->settings, SET_MAX_BODY);
}

static bool wants_body(const exchange *exchange)
{
    const call *call = &exchange->call;
    return call->operation && !call->problem.code && !strcmp(call->operation->method, "POST");
}

static bool within_limit(exchange *exchange, uint64_t bytes)
{
    return bytes <= max_body(exchange) ||
           fail(&exchange->call.problem, BODY_TOO_LARGE, "the body is past the limit of %zu bytes",
                max_body(exchange));
}

/* Memory is taken as bytes arrive, so a declared length alone holds none of the budget. */
static bool keep(exchange *exchange, span bytes)
{
    buffer *body = &exchange->call.body;
    size_t needed = body->length + span_length(bytes);
    if (needed > body->capacity && exchange->declared >= needed)
        buffer_reserve(body,
                       2 * needed < exchange->declared ? 2 * needed : (size_t)exchange->declared);
    return span_empty(bytes) || buffer_append(body, bytes);
}

static enum MHD_Result take_part(void *context, enum MHD_ValueKind kind, const char *name,
                                 const char *file_name, const char *type, const char *encoding,
                                 const char *data, uint64_t offset, size_t size)
{
    (void)kind, (void)file_name, (void)type, (void)encoding;
    exchange *exchange = context;
    /* A part's first piece may be empty, and then its second starts at 0 too. */
    bool same_name =
        !strncmp(exchange->part_name, name ? name : "", sizeof exchange->part_name - 1);
    exchange->parts +=
        offset == 0 && (!exchange->parts || !same_name || exchange->call.body.length);
    snprintf(exchange->part_name, sizeof exchange->part_name, "%s", name ? name : "");
    if (exchange->parts > 1)
        fail(&exchange->call.problem, INVALID_UPLOAD,
             "an upload has one part, the file; put parameters in the query string");
    return keep(exchange, span_from(data, size)) ? MHD_YES : MHD_NO;
}

static bool fail_on_multipart(exchange *exchange)
{
    return fail(&exchange->call.problem, INVALID_UPLOAD,
                "the multipart body is broken or cut short");
}

void begin_body(exchange *exchange)
{
    call *call = &exchange->call;
    if (!wants_body(exchange) || !within_limit(exchange, exchange->declared) ||
        !meter_could_hold(&call->meter, (size_t)exchange->declared))
        return;
    span options = header_of(exchange, MHD_HTTP_HEADER_CONTENT_TYPE);
    span type = span_trim(take_until(&options, ';'));
    call->labelled_as_form = span_is_any_case(type, MHD_HTTP_POST_ENCODING_FORM_URLENCODED);
    if (!span_is_any_case(type, MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA))
        return;
    exchange->multipart =
        MHD_create_post_processor(exchange->connection, MULTIPART_BUFFER, take_part, exchange);
    if (!exchange->multipart)
        fail(&call->problem, INVALID_UPLOAD,
             "multipart/form-data needs a boundary of two or more characters");
}

bool must_refuse_at_once(const exchange *exchange)
{
    problem_code code = exchange->call.problem.code;
    return code == INVALID_REQUEST ||
           (code &&
            (exchange->declared > max_body(exchange) + MOST_DROPPED ||
             span_is_any_case(header_of(exchange, MHD_HTTP_HEADER_EXPECT), "100-continue")));
}

bool receive_piece(exchange *exchange, span piece)
{
    exchange->received += span_length(piece);
    if (wants_body(exchange) && within_limit(exchange, exchange->received)) {
        if (!exchange->multipart)
            keep(exchange, piece);
        else if (MHD_post_process(exchange->multipart, piece.start, span_length(piece)) != MHD_YES)
            fail_on_multipart(exchange);
    }
    if (exchange->call.problem.code)
        buffer_free(&exchange->call.body);
    return exchange->received <= max_body(exchange) + MOST_DROPPED;
}

void end_body(exchange *exchange)
{
    if (exchange->multipart && MHD_destroy_post_processor(exchange->multipart) != MHD_YES)
        fail_on_multipart(exchange);
    exchange->multipart = NULL;
}
