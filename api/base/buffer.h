/* Growing bytes, charged to a scope. Once there is an error on record, a buffer stops growing. */
#ifndef API_BUFFER_H
#define API_BUFFER_H

#include "base/scope.h"

typedef struct buffer {
    scope *scope;
    char *data;
    size_t length, capacity;
} buffer;

/* Grows to hold exactly `capacity` bytes, unless it already holds as many. */
bool buffer_reserve(buffer *buffer, size_t capacity);

/* Returns room for `bytes` more at the end, or NULL. The caller adds what it uses to `length`. */
char *buffer_room(buffer *buffer, size_t bytes);

bool buffer_append(buffer *buffer, span bytes);

static inline bool buffer_puts(buffer *buffer, const char *string)
{
    return buffer_append(buffer, span_of(string));
}

/* Appends `before`, and then a number that is not negative. */
bool buffer_number(buffer *buffer, const char *before, int64_t number);

bool buffer_printf(buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Gives back the capacity past the length, unless the buffer is empty. */
void buffer_trim(buffer *buffer);

/* Leaves the buffer empty and usable. */
void buffer_free(buffer *buffer);

static inline span buffer_span(const buffer *buffer)
{
    return span_from(buffer->data, buffer->length);
}

#endif
