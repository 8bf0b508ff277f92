#include "write/write.h"

/* Room for what a reply puts after its rows, so that the buffer need not grow again. */
enum { TAIL_ROOM = 256 };

static bool write_rows(buffer *out, const scene *scene, span before, span after)
{
    size_t width = (size_t)scene->width;
    size_t line = span_length(before) + width + span_length(after);
    if (!buffer_reserve(out, out->length + line * (size_t)scene->height + CHUNK + TAIL_ROOM))
        return false;
    for (int row = 0; row < scene->height && scope_tick(out->scope, line); row++) {
        char *at = out->data + out->length;
        memcpy(at, before.start, span_length(before));
        paint_row(scene, row, at + span_length(before));
        memcpy(at + span_length(before) + width, after.start, span_length(after));
        out->length += line;
    }
    return !out->scope->error->code;
}

bool write_text_rows(buffer *out, scene scene)
{
    return write_rows(out, &scene, span_of(""), span_of("\n"));
}

bool write_json_rows(buffer *out, scene scene)
{
    if (!buffer_puts(out, "[") || !write_rows(out, &scene, span_of("\""), span_of("\",")))
        return false;
    out->data[out->length - 1] = ']';
    return true;
}
