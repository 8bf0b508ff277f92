/* What passes between a decoder and a sink, and faults at a place. */
#include "read/reader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

bool begin_rows(reader *reader, header header)
{
    if (header.height < 1 || header.width < 1)
        return REFUSE(reader, "a board has at least 1 row and 1 column, not %" PRId64 " x %" PRId64,
                      header.height, header.width);
    reader->header = header;
    return reader->sink.begin(reader);
}

bool end_rows(reader *reader)
{
    return !reader->scope->error->code && (!reader->sink.end || reader->sink.end(reader));
}

/* A half has 11 significant bits, and steps of 2^-24 at the least. */
double round_to_half(double number)
{
    int exponent;
    frexp(number, &exponent);
    int step = exponent < -13 ? -24 : exponent - 11;
    double rounded = ldexp(nearbyint(ldexp(number, -step)), step);
    return fabs(rounded) > 65504 ? (double)INFINITY : rounded;
}

bool fail_in(const reader *reader, place place, const char *format, ...)
{
    char detail[DETAIL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    return place.in_text
               ? fail_at(reader->scope->error, INVALID_BOARD, reader->text, place.in_text, "%s",
                         detail)
               : REFUSE(reader, "row %d, column %d: %s", place.row + 1, place.column + 1, detail);
}

bool fail_on_value(const reader *reader, place place, span value)
{
    bool any_number = takes_any_number(reader) || !span_empty(reader->hints.open);
    return fail_in(reader, place, "unknown value %s; %s", quote(value).text,
                   any_number ? "each value of a table must be a number"
                              : "a cell is 1 or TRUE, and a removed cell is 0 or FALSE");
}
