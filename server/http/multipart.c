/* Uploads as multipart/form-data, through libmicrohttpd's post processor. */
#include "http/exchange.h"

#include <stdio.h>
#include <stdlib.h>

/* The post processor needs two characters of a boundary, and RFC 2046 allows 70. */
enum { PROCESSOR_BYTES = 4096, LEAST_BOUNDARY = 2, MOST_BOUNDARY = 256 };

struct upload {
    struct MHD_PostProcessor *processor;
    buffer *part; /* receives the part that is arriving; NULL before the first */
    char part_name[32];
    bool has_board_part;
    char closing[MOST_BOUNDARY + sizeof "\r\n----"]; /* the delimiter after the last part */
    size_t matched;                                  /* of `closing`, by the latest bytes */
};

/* A part that is named after a layer is that layer, and one more is the board. */
static buffer *begin_part(upload *upload, request *request, const char *name)
{
    const layer *layer = find_layer(request->operation, span_of(name));
    snprintf(upload->part_name, sizeof upload->part_name, "%s", name);
    if (upload->part)
        buffer_trim(upload->part);
    if (layer)
        return request_add_part(request, layer->name);
    if (upload->has_board_part)
        fail(request->scope->error, INVALID_UPLOAD,
             "an upload has one part for the board, and others only for layers; %s",
             *name ? "put parameters in the query string"
                   : "give each layer's name in quotes, as name=\"weights\"");
    upload->has_board_part = true;
    return &request->body;
}

static enum MHD_Result take_part(void *context, enum MHD_ValueKind kind, const char *name,
                                 const char *file_name, const char *type, const char *encoding,
                                 const char *data, uint64_t offset, size_t size)
{
    (void)kind, (void)file_name, (void)type, (void)encoding;
    exchange *exchange = context;
    upload *upload = exchange->upload;
    if (exchange->call.error.code)
        return MHD_NO;
    name = name ? name : "";
    /* A part's first piece may be empty, and then its second starts at 0 too. */
    bool same_name = !strncmp(upload->part_name, name, sizeof upload->part_name - 1);
    if (!upload->part || (offset == 0 && (!same_name || upload->part->length)))
        upload->part = begin_part(upload, &exchange->call.request, name);
    return upload->part && keep_bytes(exchange, upload->part, span_from(data, size)) ? MHD_YES
                                                                                     : MHD_NO;
}

/* Takes a parameter's value, which may be in quotes, and the semicolon after it. */
static span take_value(span *parameters)
{
    *parameters = span_trim_start(*parameters);
    if (!span_starts(*parameters, "\""))
        return span_trim(take_until(parameters, ';'));
    parameters->start++;
    span value = take_until(parameters, '"');
    take_until(parameters, ';');
    return value;
}

static span boundary_in(span parameters)
{
    while (!span_empty(parameters)) {
        span name = span_trim(take_until(&parameters, '='));
        span value = take_value(&parameters);
        if (span_is_any_case(name, "boundary"))
            return value;
    }
    return parameters;
}

/*
 * The post processor reads Content-Type itself, and takes all that follows a lower-case "boundary="
 * as the boundary. So the parameters, which lie in the connection's own buffer, are rewritten as
 * just that, which is never longer.
 */
static void leave_only_boundary(span parameters, span boundary)
{
    char *end = stpcpy((char *)parameters.start, "boundary") + 1;
    end[-1] = '=';
    memmove(end, boundary.start, span_length(boundary));
    end[span_length(boundary)] = '\0';
}

void begin_upload(exchange *exchange, span parameters)
{
    error *error = &exchange->call.error;
    span boundary = boundary_in(parameters);
    if (span_length(boundary) < LEAST_BOUNDARY || span_length(boundary) > MOST_BOUNDARY) {
        fail(error, INVALID_UPLOAD, "multipart/form-data needs a boundary of %d to %d characters",
             LEAST_BOUNDARY, MOST_BOUNDARY);
        return;
    }
    upload *upload = exchange->upload = calloc(1, sizeof *upload);
    if (upload) {
        snprintf(upload->closing, sizeof upload->closing, "\r\n--%.*s--",
                 (int)span_length(boundary), boundary.start);
        leave_only_boundary(parameters, boundary);
        upload->processor =
            MHD_create_post_processor(exchange->connection, PROCESSOR_BYTES, take_part, exchange);
    }
    if (!upload || !upload->processor)
        fail_on_malloc(error);
}

static bool is_closed(const upload *upload)
{
    return !upload->closing[upload->matched];
}

/* The start of a piece, up to the end of the closing delimiter. That holds only one \r. */
static span before_epilogue(upload *upload, span piece)
{
    const char *at = piece.start;
    while (at < piece.end && !is_closed(upload)) {
        if (!upload->matched && !(at = span_find((span){at, piece.end}, '\r')))
            return piece;
        upload->matched =
            *at == upload->closing[upload->matched] ? upload->matched + 1 : *at == '\r';
        at++;
    }
    return (span){piece.start, at};
}

static void fail_on_framing(exchange *exchange)
{
    fail(&exchange->call.error, INVALID_UPLOAD, "the multipart body is broken or cut short");
}

/* RFC 2046 has an epilogue ignored, but the post processor would refuse it. */
void receive_upload(exchange *exchange, span piece)
{
    upload *upload = exchange->upload;
    span parts = before_epilogue(upload, piece);
    if (MHD_post_process(upload->processor, parts.start, span_length(parts)) != MHD_YES)
        fail_on_framing(exchange);
}

/* A lone part is the board, whatever its name. */
static void take_lone_part_as_board(request *request)
{
    if (request->part_count > 1)
        fail(request->scope->error, INVALID_UPLOAD,
             "every part of the upload is named after a layer; add one that holds the board");
    if (request->part_count == 1)
        request->body = request->parts[--request->part_count].bytes;
}

void end_upload(exchange *exchange)
{
    upload *upload = exchange->upload;
    if (MHD_destroy_post_processor(upload->processor) != MHD_YES)
        fail_on_framing(exchange);
    if (!upload->has_board_part && !exchange->call.request.operation->parts_may_suffice)
        take_lone_part_as_board(&exchange->call.request);
    free(upload);
    exchange->upload = NULL;
}
