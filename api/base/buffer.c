#include "base/buffer.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { SMALLEST_GROWTH = 512, USUAL_PRINT = 256 };

bool buffer_reserve(buffer *buffer, size_t capacity)
{
    if (buffer->scope->error->code)
        return false;
    if (capacity <= buffer->capacity)
        return true;
    size_t growth = capacity - buffer->capacity;
    if (!account_reserve(&buffer->scope->account, growth, buffer->scope->error))
        return false;
    char *data = realloc(buffer->data, capacity);
    if (!data) {
        account_release(&buffer->scope->account, growth);
        return fail_on_malloc(buffer->scope->error);
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

char *buffer_room(buffer *buffer, size_t bytes)
{
    size_t needed = buffer->length + bytes;
    bool has_room = needed <= buffer->capacity && buffer->data
                        ? !buffer->scope->error->code
                        : buffer_reserve(buffer, needed + buffer->length / 4 + SMALLEST_GROWTH);
    return has_room ? buffer->data + buffer->length : NULL;
}

bool buffer_append(buffer *buffer, span bytes)
{
    char *room = buffer_room(buffer, span_length(bytes));
    if (!room)
        return false;
    memcpy(room, bytes.start, span_length(bytes));
    buffer->length += span_length(bytes);
    return true;
}

bool buffer_number(buffer *buffer, const char *before, int64_t number)
{
    char *room = buffer_room(buffer, strlen(before) + MOST_DIGITS);
    if (room)
        buffer->length =
            (size_t)(put_decimal(stpcpy(room, before), (uint64_t)number) - buffer->data);
    return room != NULL;
}

bool buffer_printf(buffer *buffer, const char *format, ...)
{
    for (size_t size = USUAL_PRINT;;) {
        char *room = buffer_room(buffer, size);
        if (!room)
            return false;
        va_list arguments;
        va_start(arguments, format);
        size_t length = (size_t)vsnprintf(room, size, format, arguments);
        va_end(arguments);
        if (length < size) {
            buffer->length += length;
            return true;
        }
        size = length + 1;
    }
}

void buffer_trim(buffer *buffer)
{
    bool has_slack = buffer->length && buffer->length < buffer->capacity;
    char *data = has_slack ? realloc(buffer->data, buffer->length) : NULL;
    if (!data)
        return;
    account_release(&buffer->scope->account, buffer->capacity - buffer->length);
    buffer->data = data;
    buffer->capacity = buffer->length;
}

void buffer_free(buffer *buffer)
{
    if (buffer->capacity)
        account_release(&buffer->scope->account, buffer->capacity);
    free(buffer->data);
    *buffer = (struct buffer){.scope = buffer->scope};
}
