/*
 * Uploads as multipart/form-data (RFC 7578), parsed as they arrive. libmicrohttpd's post processor
 * loses a name that has no quotes, as .NET sends it, and misreads Content-Type and epilogues.
 */
#include "http/exchange.h"

#include "http/memory.h"

#include <stdio.h>
#include <stdlib.h>

/* RFC 2046 allows a boundary of 70 characters. */
enum { MOST_BOUNDARY = 256, LONGEST_LINE = 4096, LINE_END = 2 };

typedef enum section { PREAMBLE, DELIMITER_LINE, HEADERS, CONTENT, EPILOGUE } section;

struct upload {
    section section;
    char delimiter[MOST_BOUNDARY + sizeof "\r\n--"];
    /* The latest bytes match so much of it. The first `implied` of those were the headers' own. */
    size_t matched, implied;
    char line[LONGEST_LINE];
    size_t line_length;
    size_t part_count;
    bool has_body_part;
    struct arriving {
        const layer *layer; /* that it is named after, if any */
        bool has_empty_file_name;
        buffer *bytes; /* NULL until it is known to count */
    } part;
};

/* ---- Parameters of a header ---- */

/* Takes a parameter's value, which may be in quotes, and the semicolon after it. */
static span take_value(span *parameters)
{
    *parameters = span_trim_start(*parameters);
    if (!take_prefix(parameters, "\""))
        return span_trim(take_until(parameters, ';'));
    span value = take_until(parameters, '"');
    take_until(parameters, ';');
    return value;
}

static bool find_value(span parameters, const char *wanted, span *value)
{
    while (!span_empty(parameters)) {
        span name = span_trim(take_until(&parameters, '='));
        *value = take_value(&parameters);
        if (span_is_any_case(name, wanted))
            return true;
    }
    return false;
}

/* ---- Parts ---- */

/* A part that is named after a layer is that layer, and one more is the body. */
static buffer *buffer_for_part(upload *upload, request *request)
{
    if (upload->part.layer)
        return request_add_part(request, upload->part.layer->name);
    if (upload->has_body_part) {
        fail(request->scope->error, INVALID_UPLOAD,
             "an upload has one part for the board or plan, and others only for layers; put "
             "parameters in the query string");
        return NULL;
    }
    upload->has_body_part = true;
    return &request->body;
}

static void keep_content(exchange *exchange, span bytes)
{
    upload *upload = exchange->upload;
    if (upload->section != CONTENT || span_empty(bytes))
        return;
    if (!upload->part.bytes)
        upload->part.bytes = buffer_for_part(upload, &exchange->call.request);
    if (upload->part.bytes)
        keep_bytes(upload->part.bytes, bytes, exchange->allowed);
}

/* A browser sends a file input that was left unfilled as an empty file with an empty name. */
static void end_part(upload *upload, request *request)
{
    if (upload->part.bytes)
        buffer_trim(upload->part.bytes);
    else if (!upload->part.has_empty_file_name)
        buffer_for_part(upload, request);
    upload->part = (struct arriving){0};
    upload->part_count++;
}

static void read_header(upload *upload, const request *request, span line)
{
    span value;
    if (!span_is_any_case(span_trim(take_until(&line, ':')), "Content-Disposition"))
        return;
    take_until(&line, ';');
    if (find_value(line, "name", &value))
        upload->part.layer = find_layer(request->operation, value);
    upload->part.has_empty_file_name = find_value(line, "filename", &value) && span_empty(value);
}

/* ---- Framing ---- */

static void fail_on_framing(exchange *exchange)
{
    fail(&exchange->call.error, INVALID_UPLOAD, "the multipart body is broken or cut short");
}

/* Takes bytes up to the next delimiter. That holds only one \r, so a match never starts within one.
 */
static void take_content(exchange *exchange, span *piece)
{
    upload *upload = exchange->upload;
    const char *delimiter = upload->delimiter;
    if (!upload->matched) {
        const char *found = span_search(*piece, span_of(delimiter));
        const char *end = found ? found : memrchr(piece->start, '\r', span_length(*piece));
        keep_content(exchange, (span){piece->start, end ? end : piece->end});
        piece->start = end ? end : piece->end;
    }
    for (; !span_empty(*piece) && delimiter[upload->matched]; piece->start++, upload->matched++)
        if (*piece->start != delimiter[upload->matched]) {
            keep_content(exchange,
                         (span){delimiter + upload->implied, delimiter + upload->matched});
            upload->matched = upload->implied = 0;
            return;
        }
    if (delimiter[upload->matched])
        return;
    if (upload->section == CONTENT)
        end_part(upload, &exchange->call.request);
    upload->section = DELIMITER_LINE;
}

/* A part with no content may share the line end after its headers with the next delimiter. */
static void end_line(exchange *exchange, span line)
{
    upload *upload = exchange->upload;
    if (upload->section == DELIMITER_LINE) {
        upload->section = HEADERS;
        if (!span_empty(line))
            fail_on_framing(exchange);
    } else if (span_empty(line)) {
        upload->section = CONTENT;
        upload->matched = upload->implied = LINE_END;
    } else {
        read_header(upload, &exchange->call.request, line);
    }
}

static void take_line_byte(exchange *exchange, char byte)
{
    upload *upload = exchange->upload;
    upload->line[upload->line_length++] = byte;
    span line = span_from(upload->line, upload->line_length);
    if (upload->section == DELIMITER_LINE && span_is(line, "--")) {
        upload->section = EPILOGUE;
    } else if (byte == '\n') {
        upload->line_length = 0;
        end_line(exchange, span_trim(line));
    } else if (upload->line_length == LONGEST_LINE) {
        fail(&exchange->call.error, INVALID_UPLOAD, "a part's header is past the limit of %d bytes",
             LONGEST_LINE);
    }
}

void begin_upload(exchange *exchange, span parameters)
{
    error *error = &exchange->call.error;
    span boundary;
    if (!find_value(parameters, "boundary", &boundary) || span_empty(boundary) ||
        span_length(boundary) > MOST_BOUNDARY || span_find(boundary, '\r')) {
        fail(error, INVALID_UPLOAD, "multipart/form-data needs a boundary of 1 to %d characters",
             MOST_BOUNDARY);
        return;
    }
    upload *upload = exchange->upload = calloc(1, sizeof *upload);
    if (!upload) {
        fail_on_malloc(error);
        return;
    }
    snprintf(upload->delimiter, sizeof upload->delimiter, "\r\n--%.*s", (int)span_length(boundary),
             boundary.start);
    upload->matched = LINE_END; /* the first delimiter needs none */
}

void receive_upload(exchange *exchange, span piece)
{
    const upload *upload = exchange->upload;
    while (!span_empty(piece) && upload->section != EPILOGUE && !exchange->call.error.code)
        if (upload->section == PREAMBLE || upload->section == CONTENT)
            take_content(exchange, &piece);
        else
            take_line_byte(exchange, *piece.start++);
}

/* A lone part is the board, whatever its name. */
static void find_board_among_layers(const upload *upload, request *request)
{
    if (upload->part_count == 1 && request->part_count)
        request->body = request->parts[--request->part_count].bytes;
    else if (request->part_count)
        fail(
            request->scope->error, INVALID_UPLOAD,
            "every filled part of the upload is named after a layer; add one that holds the board");
}

void end_upload(exchange *exchange)
{
    upload *upload = exchange->upload;
    request *request = &exchange->call.request;
    if (upload->section != EPILOGUE)
        fail_on_framing(exchange);
    if (!upload->has_body_part && !request->operation->parts_may_suffice)
        find_board_among_layers(upload, request);
    free(upload);
    exchange->upload = NULL;
}
