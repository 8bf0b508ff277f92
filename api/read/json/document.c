/*
 * jansson crashes or misreads when its allocator returns NULL. So a document is built in an arena
 * of its own, and a refusal jumps out of the parser and drops the arena whole.
 */
#include "read/json/loading.h"

#include "base/text.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CHUNK = 1 << 12, USUAL_CHUNK = 1 << 16, LARGE_BLOCK = 1 << 13, ALIGNMENT = 8 };

typedef struct chunk {
    struct chunk *next;
    size_t size, used;
    _Alignas(ALIGNMENT) char bytes[];
} chunk;

/* jansson is fed the text with a stand-in for each long array, and in brackets if it is a piece. */
typedef struct loader {
    document *document;
    span text;
    bool is_piece;
    span feeding; /* what is left of the current segment */
    size_t next_segment;
    jmp_buf refused;
} loader;

/* jansson's allocator has no context argument. Outside a load, it is plain malloc. */
static _Thread_local loader *current;

/* ---- The arena ---- */

static chunk *add_chunk(document *document, chunk **list, size_t size)
{
    error *error = document->scope->error;
    if (document->bytes + size > document->most_bytes)
        fail(error, BODY_TOO_LARGE,
             "this JSON has so many values outside its long arrays that it passes the limit of %d "
             "MiB for them",
             SPARE_TREE_BYTES >> 20);
    if (error->code || !account_reserve(&document->scope->account, size, error))
        longjmp(current->refused, 1);
    document->bytes += size;
    chunk *added = malloc(sizeof *added + size);
    if (!added) {
        fail_on_malloc(error);
        longjmp(current->refused, 1);
    }
    *added = (chunk){*list, size, 0};
    return *list = added;
}

static void *allocate(size_t size)
{
    if (!current)
        return malloc(size);
    document *document = current->document;
    if (size >= LARGE_BLOCK)
        return add_chunk(document, &document->large_chunks, size)->bytes;
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    chunk *chunk = document->chunks;
    if (!chunk || size > chunk->size - chunk->used) {
        size_t grown = document->bytes + size + FIRST_CHUNK;
        chunk = add_chunk(document, &document->chunks, grown < USUAL_CHUNK ? grown : USUAL_CHUNK);
    }
    chunk->used += size;
    return chunk->bytes + chunk->used - size;
}

/* A buffer that grows is freed just after its successor is made. Other blocks wait for the end. */
static void release(void *memory)
{
    if (!current) {
        free(memory);
        return;
    }
    document *document = current->document;
    chunk *newest = document->large_chunks, *freed = newest ? newest->next : NULL;
    if (!freed || memory != freed->bytes)
        return;
    newest->next = freed->next;
    document->bytes -= freed->size;
    account_release(&document->scope->account, freed->size);
    free(freed);
}

void documents_prepare(void)
{
    json_set_alloc_funcs(allocate, release);
    json_object_seed(0);
}

static void free_chunks(chunk *first)
{
    for (chunk *chunk = first, *next; chunk; chunk = next) {
        next = chunk->next;
        free(chunk);
    }
}

void document_free(document *document)
{
    free_chunks(document->chunks);
    free_chunks(document->large_chunks);
    buffer_free(&document->long_arrays);
    if (document->bytes)
        account_release(&document->scope->account, document->bytes);
    *document = (struct document){0};
}

/* ---- Parsing ---- */

static size_t count_segments(const loader *loader)
{
    return 2 * count_long_arrays(loader->document) + 3;
}

/* The odd segments are the text's own, and the even ones are put around and between them. */
static span segment(const loader *loader, size_t index)
{
    const long_array *arrays = first_long_array(loader->document);
    size_t last = count_segments(loader) - 1;
    if (index == 0 || index == last)
        return span_of(!loader->is_piece ? "" : index ? "]" : "[");
    if (index % 2 == 0)
        return span_of("[null]");
    return (span){index > 1 ? arrays[index / 2 - 1].text.end : loader->text.start,
                  index + 1 < last ? arrays[index / 2].text.start : loader->text.end};
}

static size_t feed(void *out, size_t room, void *context)
{
    loader *loader = context;
    while (span_empty(loader->feeding) && loader->next_segment < count_segments(loader))
        loader->feeding = segment(loader, loader->next_segment++);
    size_t count = span_length(loader->feeding) < room ? span_length(loader->feeding) : room;
    if (!scope_tick(loader->document->scope, 8 * count))
        longjmp(loader->refused, 1);
    memcpy(out, loader->feeding.start, count);
    loader->feeding.start += count;
    return count;
}

static void parse(loader *loader, json_error_t *syntax)
{
    current = loader;
    if (!setjmp(loader->refused))
        loader->document->root =
            json_load_callback(feed, loader, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, syntax);
    current = NULL;
}

/* The last byte of the text among the first `count` that were fed. */
static const char *place_of(const loader *loader, size_t count)
{
    const char *place = loader->text.start;
    for (size_t i = 0; count && i < count_segments(loader); i++) {
        span fed = segment(loader, i);
        size_t taken = count < span_length(fed) ? count : span_length(fed);
        place = i % 2 && taken ? fed.start + taken - 1 : place;
        count -= taken;
    }
    return place;
}

/* jansson's message quotes the input after "near", and that may be any bytes. */
static bool fail_on_syntax(const loader *loader, const json_error_t *syntax)
{
    const document *document = loader->document;
    const char *near = strstr(syntax->text, " near '");
    span message = {syntax->text, near ? near : strchr(syntax->text, '\0')};
    span excerpt = span_of(near ? near + strlen(" near '") : "");
    excerpt.end -= !span_empty(excerpt);
    const char *hint =
        span_starts(document->text, "[[") ? ". From Python, use json.dumps or numpy.savetxt" : "";
    quoted safe = quote(message);
    return fail_at(document->scope->error, INVALID_JSON, document->text,
                   place_of(loader, (size_t)syntax->position), "broken JSON: %.*s%s%s%s",
                   (int)strlen(safe.text) - 2, safe.text + 1, near ? " near " : "",
                   near ? quote(excerpt).text : "", hint);
}

static bool load(document *document, span text, bool is_piece)
{
    error *error = document->scope->error;
    loader loader = {document, text, is_piece, span_of("")};
    json_error_t syntax = {0};
    const char *unclosed = find_long_arrays(document, text);
    parse(&loader, &syntax);
    if (error->code == BODY_TOO_LARGE && unclosed) {
        withdraw(error);
        fail_at(error, INVALID_JSON, document->text, unclosed,
                "broken JSON: this bracket is never closed");
    } else if (error->code == TOO_MUCH_MEMORY) {
        withdraw(error);
        fail(error, TOO_MUCH_MEMORY,
             "parsing this JSON needs more than the memory limit of %zu bytes; a grid needs least "
             "as a text body, or as row strings such as \"..#.\"",
             document->scope->account.budget->limit);
    }
    if (!document->root)
        return fail_on_syntax(&loader, &syntax);
    find_stand_ins(document, is_piece);
    return true;
}

bool document_load(document *document, scope *scope, span text)
{
    *document = (struct document){scope, .text = text, .long_arrays.scope = scope,
                                  .most_bytes = 3 * span_length(text) + SPARE_TREE_BYTES};
    const char *nul = span_find(text, '\0');
    return nul ? fail_at(scope->error, INVALID_JSON, text, nul, "broken JSON: a NUL byte")
               : load(document, text, false);
}

bool document_load_piece(document *piece, const document *outer, span items)
{
    *piece = (document){outer->scope, .text = outer->text, .long_arrays.scope = outer->scope,
                        .most_bytes = outer->most_bytes - outer->bytes};
    return load(piece, items, true);
}

span json_as_text(const json_t *value, char out[SCALAR_SIZE])
{
    static const char *const names[] = {[JSON_OBJECT] = "{...}",
                                        [JSON_ARRAY] = "[...]",
                                        [JSON_TRUE] = "true",
                                        [JSON_FALSE] = "false",
                                        [JSON_NULL] = "null"};
    if (json_is_string(value))
        return json_span(value);
    if (!json_is_number(value))
        return span_of(names[json_typeof(value)]);
    if (json_is_integer(value))
        snprintf(out, SCALAR_SIZE, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else
        snprintf(out, SCALAR_SIZE, "%.16g", json_real_value(value));
    return span_of(out);
}
