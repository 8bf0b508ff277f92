/*
 * JSON, parsed by jansson within a scope's budget and deadline. jansson needs about 50 bytes for a
 * number, so a long array stays text until it is read, and is then parsed a piece at a time. Read
 * any array that may be long through `items`: in the tree it is only a stand-in.
 */
#ifndef API_JSON_H
#define API_JSON_H

#include "base/buffer.h"

#include <jansson.h>

/* The trees of one text may hold 3 bytes for each of its bytes, which a string needs, and this. */
enum { SPARE_TREE_BYTES = 16 << 20 };

typedef struct document {
    scope *scope;
    json_t *root; /* read it, but never change or release any part of it */
    span text;    /* all of it, even where this document is only a piece */
    buffer long_arrays;
    struct chunk *chunks, *large_chunks;
    size_t bytes, most_bytes;
} document;

/* Call it before any thread starts. */
void documents_prepare(void);

/* The text must outlive the document, which must be freed whatever this returns. */
bool document_load(document *document, scope *scope, span text);
void document_free(document *document);

/* A value, which may be NULL, and the document that it is part of. */
typedef struct node {
    const json_t *json;
    const document *document;
} node;

static inline node member_of(node object, const char *name)
{
    return (node){json_object_get(object.json, name), object.document};
}

/* Goes through an array. Any other value has no items. */
typedef struct items {
    size_t count;
    node array; /* or the piece of it that is parsed */
    size_t next;
    span unparsed;
    const document *outer;
    document piece;
} items;

items items_of(node array);

/* The item lasts until the next is taken. Returns false at the end, and on an error. */
bool take_item(items *items, node *item);

/* Returns whether there is no error on record. */
bool items_close(items *items);

bool begins_with_string(node array);

static inline span json_span(const json_t *string)
{
    return span_from(json_string_value(string), json_string_length(string));
}

enum { SCALAR_SIZE = 32 };

/* A value as the text that a query would carry. What has no such text is named instead. */
span json_as_text(const json_t *value, char out[SCALAR_SIZE]);

#endif
