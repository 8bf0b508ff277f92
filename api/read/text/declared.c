/* Sizes that a text declares, and the stream of numbers that follows one. */
#include "read/arrays/samples.h"
#include "read/text/text.h"

#include <inttypes.h>

bool admit_declared(const source *source, declared size)
{
    if (size.height == 0 || size.width == 0)
        return FAIL_AT(source, size.place,
                       "a board has at least 1 row and 1 column, not %" PRId64 " x %" PRId64,
                       size.height, size.width);
    return scope_admits(source->reader->scope, size.height, size.width);
}

bool match_declared(const source *source, declared size, int64_t height, int64_t width)
{
    if (!size.place || (size.height == height && size.width == width))
        return true;
    bool swapped = size.height == width && size.width == height;
    return FAIL_AT(source, size.place,
                   "the size says %" PRId64 " row%s of %" PRId64 ", but %" PRId64
                   " row%s of %" PRId64 " follow%s",
                   size.height, plural(size.height), size.width, height, plural(height), width,
                   swapped ? ": the dimensions look swapped (rows come first)" : "");
}

static bool fail_on_count(const source *source, const stream *stream)
{
    declared size = stream->size;
    int64_t expected = size.height * size.width, found = 0;
    const char *end = span_trim(source->reader->text).end;
    span field;
    double number;
    for (fields fields = fields_of(source->rest, ' '); take_field(&fields, &field); found++) {
        if (!read_number(field, &number) && span_empty(stream->no_data))
            return fail_on_value(source->reader, (place){.in_text = field.start}, field);
        end = found == expected ? field.start : end;
        if (!scope_tick(source->reader->scope, 16))
            return false;
    }
    return FAIL_AT(source, end,
                   "too %s numbers for a %" PRId64 " x %" PRId64 " board: expected %" PRId64
                   ", found %" PRId64,
                   found < expected ? "few" : "many", size.height, size.width, expected, found);
}

/*
 * The fast path for clean input: takes up to `most` numbers that are a 0 or 1 and one space, and
 * puts their bits in `words` from bit `column` on. Returns how many it took.
 */
static int take_plain_cells(span *rest, uint64_t *words, int column, int most)
{
    const uint64_t low_bits = UINT64_C(0x0001000100010001);
    const uint64_t zeros = low_bits * ('0' | ' ' << 8);
    const unsigned char *in = (const unsigned char *)rest->start;
    size_t available = span_length(*rest) / 2;
    int limit = available < (size_t)most ? (int)available : most;
    int taken = 0;
    /* Four cells at a time, where they cannot straddle two words. */
    for (; column % 4 == 0 && taken + 4 <= limit; taken += 4, in += 8) {
        uint64_t bytes = 0;
        for (int i = 0; i < 8; i++)
            bytes |= (uint64_t)in[i] << 8 * i;
        if ((bytes & ~low_bits) != zeros)
            break;
        unsigned at = (unsigned)(column + taken);
        words[at / 64] |= ((bytes & low_bits) * UINT64_C(0x1000200040008000) >> 60) << at % 64;
    }
    rest->start = (const char *)in;
    return taken;
}

/* The number that a stream's `no_data` is. */
typedef struct marker {
    bool is_number;
    double number;
} marker;

/* GRASS's marker is no number, so it is compared as text. */
static bool put_unless_marked(reader *reader, const stream *stream, marker marker, place at,
                              span field)
{
    double number;
    bool is_marked =
        marker.is_number
            ? read_number(field, &number) && is_no_data(stream->precision, number, marker.number)
            : !span_empty(field) && span_length(field) == span_length(stream->no_data) &&
                  span_search(field, stream->no_data);
    return is_marked || put_field(reader, at, field);
}

/* Reads one row, or one column. */
static bool read_line(const source *source, const stream *stream, fields *fields, int line)
{
    reader *reader = source->reader;
    int length = (int)(stream->by_columns ? stream->size.height : stream->size.width);
    marker marker = {0};
    marker.is_number = !span_empty(stream->no_data) && read_number(stream->no_data, &marker.number);
    bool is_plain = reader->sink.takes_bits && !stream->by_columns && marker.number != 1;
    uint64_t *words = is_plain ? gw_grid_edit_row(reader->board.cells, line) : NULL;
    span field;
    for (int i = 0; i < length; i++) {
        fields->rest = span_trim_start(fields->rest);
        if (words)
            i += take_plain_cells(&fields->rest, words, i, length - i - 1);
        if (!take_field(fields, &field))
            return fail_on_count(source, stream);
        place at =
            stream->by_columns ? (place){i, line, field.start} : (place){line, i, field.start};
        if (!put_unless_marked(reader, stream, marker, at, field))
            return false;
    }
    return scope_tick(reader->scope, (size_t)length * 2);
}

bool read_stream(const source *source, const stream *stream)
{
    declared size = stream->size;
    fields fields = fields_of(source->rest, ' ');
    span field;
    if (!admit_declared(source, size))
        return false;
    if ((span_length(source->rest) + 1) / 2 < (size_t)(size.height * size.width))
        return fail_on_count(source, stream);
    if (!begin_rows(source->reader,
                    (header){NUMBERS, size.height, size.width, stream->frame, stream->precision}))
        return false;
    for (int line = 0; line < (stream->by_columns ? size.width : size.height); line++)
        if (!read_line(source, stream, &fields, line))
            return false;
    return take_field(&fields, &field) ? fail_on_count(source, stream) : end_rows(source->reader);
}
