/*
 * Server-sent events. A stream holds one `progress` event at a time, and a search that finds it
 * still unsent skips its own. So a client that stops reading never delays a worker.
 */
#include "http/exchange.h"

enum { BLOCK_BYTES = 16 << 10 };

static bool wants_events(const exchange *exchange)
{
    return request_format(&exchange->call.request) == FORMAT_EVENTS;
}

void offer_progress(void *context, const standing *standing)
{
    exchange *exchange = context;
    stream *stream = &exchange->stream;
    const call *call = &exchange->call;
    if (!wants_events(exchange) || stream->has_event)
        return;
    stream->refusal.code = NO_ERROR;
    stream->scope = scope_within(&exchange->server->limits, clock_now(), &stream->refusal);
    stream->data.scope = &stream->scope;
    if (call->request.operation->write_progress(call->state, standing, &stream->data))
        announce_event(exchange);
    else
        buffer_free(&stream->data);
}

bool ends_in_event(const exchange *exchange)
{
    const call *call = &exchange->call;
    unsigned status = error_kinds[call->error.code].status;
    return wants_events(exchange) &&
           (!call->error.code || exchange->stream.has_event ||
            (call_has_solved(call) && status >= MHD_HTTP_INTERNAL_SERVER_ERROR));
}

/* `data` is one line, with its line end. */
static void frame(stream *stream, const char *opening, span data)
{
    stream->unsent[0] = span_of(opening);
    stream->unsent[1] = data;
    stream->unsent[2] = span_of("\n");
}

static bool write_error(stream *stream, const error *error)
{
    char text[ERROR_REPLY_SIZE];
    stream->refusal.code = NO_ERROR;
    stream->scope = scope_without_limits(&stream->refusal);
    stream->data.scope = &stream->scope;
    return buffer_append(&stream->data, error_write(error, false, text));
}

/* Returns false if there is nobody to tell, or no memory to tell it with. */
static bool frame_next_event(exchange *exchange)
{
    stream *stream = &exchange->stream;
    const call *call = &exchange->call;
    stream->is_last = !stream->has_event;
    if (!stream->is_last)
        frame(stream, "event: progress\ndata: ", buffer_span(&stream->data));
    else if (!call->error.code)
        frame(stream, "event: result\ndata: ", buffer_span(&call->reply));
    else if (call->error.code != CANCELLED && write_error(stream, &call->error))
        frame(stream, "event: error\ndata: ", buffer_span(&stream->data));
    return !span_empty(stream->unsent[0]);
}

static bool has_unsent(const stream *stream)
{
    return !span_empty(stream->unsent[COUNT_OF(stream->unsent) - 1]);
}

static size_t copy_unsent(stream *stream, char *out, size_t room)
{
    size_t copied = 0;
    for (span *piece = stream->unsent; piece < stream->unsent + COUNT_OF(stream->unsent); piece++) {
        size_t count = span_length(*piece) < room - copied ? span_length(*piece) : room - copied;
        memcpy(out + copied, piece->start, count);
        piece->start += count;
        copied += count;
    }
    return copied;
}

static ssize_t read_events(void *context, uint64_t position, char *out, size_t room)
{
    exchange *exchange = context;
    stream *stream = &exchange->stream;
    if (!has_unsent(stream)) {
        if (stream->is_last)
            return MHD_CONTENT_READER_END_OF_STREAM;
        if (suspend_until_event(exchange))
            return 0;
        if (!frame_next_event(exchange))
            return MHD_CONTENT_READER_END_WITH_ERROR;
    }
    size_t copied = copy_unsent(stream, out, room);
    exchange->reply_bytes = (size_t)position + copied;
    if (!has_unsent(stream) && !stream->is_last) {
        buffer_free(&stream->data);
        stream->has_event = false;
    }
    return (ssize_t)copied;
}

struct MHD_Response *create_event_response(exchange *exchange)
{
    return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, read_events, exchange,
                                             NULL);
}
