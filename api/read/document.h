/*
 * A parsed JSON body, within the request's budget and deadline.
 *
 * jansson crashes or misreads when its allocator returns NULL. So a document is built in an arena
 * of its own, and a refusal jumps out of the parser and drops the arena whole.
 */
#ifndef API_DOCUMENT_H
#define API_DOCUMENT_H

#include "base/meter.h"

#include <jansson.h>

typedef struct document {
    meter *meter;
    json_t *root; /* read it, but never change or release any part of it */
    struct chunk *chunks;
    size_t bytes;
} document;

/* Call it before any thread starts. */
void documents_prepare(void);

/* The document must be freed whatever this returns. */
bool document_load(document *document, meter *meter, span text);
void document_free(document *document);

static inline span json_span(const json_t *string)
{
    return span_from(json_string_value(string), json_string_length(string));
}

#endif
