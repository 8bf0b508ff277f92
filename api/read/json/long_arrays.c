/*
 * Finds where long arrays and their items end, by brackets and quotes alone. That decides nothing
 * but where to cut: jansson parses every piece that is read, and finds its faults.
 */
#include "read/json/loading.h"

#include <stdint.h>

enum { LONG_ARRAY_BYTES = 32 << 10, PIECE_BYTES = 8 << 10 };

/* From an opening quote to the closing one, or to the last byte. */
static const char *end_of_string(const char *quote, const char *end)
{
    for (const char *c = quote; (c = span_find((span){c + 1, end}, '"'));) {
        const char *escapes = c;
        while (escapes[-1] == '\\')
            escapes--;
        if ((c - escapes) % 2 == 0)
            return c;
    }
    return end - 1;
}

/* The comma or bracket that follows the item at `c`, or else `end`. */
static const char *end_of_item(const char *c, const char *end)
{
    static const int8_t nesting[256] = {['['] = 1, ['{'] = 1, [']'] = -1, ['}'] = -1};
    for (ptrdiff_t depth = 0; c < end; c++) {
        if (*c == '"')
            c = end_of_string(c, end);
        else if ((depth += nesting[(unsigned char)*c]) < (*c == ','))
            break;
    }
    return c;
}

static span inside(span array)
{
    return (span){array.start + 1, array.end - 1};
}

/* Its text is empty if it is never closed. */
static long_array measure_array(const char *bracket, const char *end)
{
    long_array array = {0};
    const char *c = bracket;
    do {
        c = end_of_item(c + 1, end);
        array.count++;
    } while (c < end && *c == ',');
    array.text = (span){bracket, c < end && *c == ']' ? c + 1 : bracket};
    return array;
}

const char *find_long_arrays(document *document, span text)
{
    size_t ordinal = 0;
    if (span_length(text) < LONG_ARRAY_BYTES)
        return NULL;
    for (const char *c = text.start; c < text.end; c++) {
        if (*c == '"')
            c = end_of_string(c, text.end);
        if (*c != '[' || c + 1 == text.end)
            continue;
        long_array array = measure_array(c, text.end);
        if (span_empty(array.text))
            return c;
        array.ordinal = ordinal++;
        if (span_length(array.text) >= LONG_ARRAY_BYTES &&
            !span_empty(span_trim_start(inside(array.text))))
            buffer_append(&document->long_arrays, span_from((char *)&array, sizeof array));
        c = array.text.end - 1;
    }
    return NULL;
}

typedef struct walk {
    long_array *next;
    size_t left, ordinal;
} walk;

/* jansson keeps members in the text's order, and limits the depth. */
static void visit(walk *walk, json_t *value) // NOLINT(misc-no-recursion)
{
    const char *name;
    json_t *member;
    if (walk->left && json_is_array(value) && walk->ordinal++ == walk->next->ordinal) {
        walk->next++->stand_in = value;
        walk->left--;
    }
    json_object_foreach (value, name, member)
        visit(walk, member);
}

void find_stand_ins(document *document, bool is_piece)
{
    walk walk = {first_long_array(document), count_long_arrays(document)};
    if (!is_piece && walk.left)
        visit(&walk, document->root);
    for (size_t i = 0; is_piece && walk.left && i < json_array_size(document->root); i++)
        visit(&walk, json_array_get(document->root, i));
}

items items_of(node array)
{
    items items = {json_array_size(array.json), array, .outer = array.document};
    for (size_t i = 0; items.count && i < count_long_arrays(array.document); i++) {
        const long_array *found = &first_long_array(array.document)[i];
        if (found->stand_in == array.json) {
            items.count = found->count;
            items.array.json = NULL;
            items.unparsed = (span){found->text.start + 1, found->text.end};
        }
    }
    return items;
}

/* A piece ends before a comma or the closing bracket, which is the last unparsed byte. */
static bool parse_piece(items *items)
{
    const char *start = items->unparsed.start, *last = items->unparsed.end - 1;
    const char *end = end_of_item(start, last);
    while (end < last && end - start < PIECE_BYTES)
        end = end_of_item(end + 1, last);
    items->unparsed.start = end + 1;
    document_free(&items->piece);
    bool loaded = document_load_piece(&items->piece, items->outer, (span){start, end});
    items->array = (node){items->piece.root, &items->piece};
    items->next = 0;
    return loaded && (json_array_size(items->piece.root) ||
                      fail_at(items->outer->scope->error, INVALID_JSON, items->outer->text, end,
                              "broken JSON: a value is missing"));
}

bool take_item(items *items, node *item)
{
    if (items->next == json_array_size(items->array.json) &&
        (span_empty(items->unparsed) || !parse_piece(items)))
        return false;
    *item = (node){json_array_get(items->array.json, items->next++), items->array.document};
    return true;
}

bool items_close(items *items)
{
    document_free(&items->piece);
    return !items->outer->scope->error->code;
}

bool begins_with_string(node array)
{
    items items = items_of(array);
    return span_empty(items.unparsed) ? json_is_string(json_array_get(array.json, 0))
                                      : span_starts(span_trim_start(items.unparsed), "\"");
}
