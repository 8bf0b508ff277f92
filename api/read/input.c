/* From bytes to the reader of their form. */
#include "read/text/text.h"
#include "read/tiff/tiff.h"

bool holds_json(span bytes)
{
    /* The byte order marks, and the NUL that strchr finds too, are UTF-16's other bytes. */
    while (!span_empty(bytes) && strchr(" \t\r\n\xef\xbb\xbf\xfe\xff", *bytes.start))
        bytes.start++;
    return span_starts(bytes, "{") || span_starts(bytes, "[");
}

static bool is_json(span text)
{
    source source = {.rest = span_trim_start(text)};
    return (span_starts(source.rest, "{") || span_starts(source.rest, "[")) &&
           !is_r_matrix(&source) && !is_matlab_matrix(&source);
}

bool input_open(input *input, scope *scope, span bytes)
{
    *input = (struct input){.text = bytes, .binary = binary_form_of(bytes), .copy.scope = scope};
    input->own.scope = scope;
    input->document = &input->own;
    if (input->binary)
        return input->binary->read || refuse_form(input->binary, scope->error);
    if (!normalise(&input->text, &input->copy))
        return false;
    input->text = without_fence(input->text);
    if (!is_json(input->text))
        return true;
    bool loaded = document_load(&input->own, scope, input->text);
    input->json = input->own.root;
    return loaded;
}

void input_close(input *input)
{
    document_free(&input->own);
    buffer_free(&input->copy);
}

bool may_have_lost_line_ends(span text, bool labelled_as_form)
{
    return labelled_as_form && !span_empty(text) && !span_find(text, '\n') &&
           !span_find(text, '\r');
}

bool fail_on_line_ends(error *error)
{
    return fail(error, LINE_ENDS_MISSING,
                "the body has no line end, and curl -d strips them from a file: use "
                "--data-binary @file, or end the body with a newline");
}

/* Where the loss of line ends may be why a form failed, that is said first. Returns false. */
static bool blame_line_ends(error *recorded, const char *reading)
{
    if (recorded->code && recorded->code != INVALID_BOARD && recorded->code != TOO_MANY_CELLS)
        return false;
    error why = withdraw(recorded), advice = {0};
    fail_on_line_ends(why.code ? &advice : recorded);
    return fail(recorded, advice.code, "%s. %s: %.300s", advice.detail, reading, why.detail);
}

/* Only a king.in is safe to read without line ends. */
static bool read_unbroken_text(reader *reader, span text)
{
    source source = {reader, reader->text = text};
    const form *form = text_form_of(&source);
    if (form && form->refusal)
        return refuse_form(form, reader->scope->error);
    return (is_king(&source) && read_king(&source)) ||
           blame_line_ends(reader->scope->error, "Read as a king.in");
}

bool read_input(reader *reader, const input *input)
{
    if (input->json)
        return read_json(reader, node_of(input));
    bool unbroken = may_have_lost_line_ends(input->text, reader->hints.labelled_as_form);
    if (!input->binary)
        return (unbroken ? read_unbroken_text : read_text)(reader, input->text);
    /* curl -d also ends a file at its first NUL. */
    return input->binary->read(&(source){reader, input->text}) ||
           (unbroken && !span_find(input->text, '\0') &&
            blame_line_ends(reader->scope->error, "As it came"));
}

/*
 * For each byte: 1.5 decoded from UTF-16, 3 in jansson, and 1.5 in a text taken out of JSON; or 4
 * in weights. For each cell: a bit in each grid, and 2 bytes to find the parts.
 */
size_t reading_memory(size_t bytes, int64_t cells)
{
    enum { FIXED = 128 << 10, TREE_BYTES_PER_BYTE = 128 };
    size_t tree = TREE_BYTES_PER_BYTE * bytes;
    return 6 * bytes + (tree < SPARE_TREE_BYTES ? tree : SPARE_TREE_BYTES) + FIXED +
           3 * (size_t)cells;
}

/* Escapes and UTF-16 could hide the word by which a Tiled layer says that it is compressed. */
static bool may_be_compressed(span bytes)
{
    const form *form = binary_form_of(bytes);
    if (form)
        return form->is_compressed;
    return span_find(glimpse(bytes), '{') &&
           (span_search(bytes, span_of("compression\"")) || span_search(bytes, span_of("\\u")) ||
            span_find(bytes, '\0'));
}

/*
 * JSON arrays are the slowest of the other forms. A byte of a PNG can hold 8,000 pixels. A text
 * that is longer than a glimpse counts as slow whatever it holds.
 */
double reading_seconds(span bytes)
{
    if (span_empty(bytes))
        return 0;
    /* A TIFF's tiles may all share the same few bytes. */
    if (is_tiff(&(source){.rest = bytes}))
        return 1;
    return (may_be_compressed(glimpse(bytes)) ? 8e-6 : 4.7e-8) * (double)span_length(bytes);
}
