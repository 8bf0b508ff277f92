/*
 * The judge's forms. A king.in is M and N, then M times N numbers, parted by any white space. A
 * king.out is the number of guardians, and then a drawing.
 */
#include "read/text/text.h"

/* Line breaks carry no meaning, except that N lines of M numbers give away a swapped size. */
static bool refuse_swapped(const source *source, span numbers, declared size)
{
    if (size.height == size.width || size.height == 1 || size.width == 1 ||
        !span_empty(span_trim(take_until(&numbers, '\n'))))
        return true;
    for (span line = take_line(&numbers); !span_empty(line); line = take_line(&numbers))
        if (!scope_tick(source->reader->scope, 4 * span_length(line)) ||
            span_length(line) > LONGEST_ROW || count_values(line, ' ') != (size_t)size.height)
            return !source->reader->scope->error->code;
    return match_declared(source, size, size.width, size.height);
}

static bool take_side(const source *source, fields *fields, const char *name, int64_t *side)
{
    span field;
    take_field(fields, &field);
    return whole_number_of(field, side) ||
           FAIL_AT(source, field.start, "expected the number of %s, found %s", name,
                   span_empty(field) ? "nothing" : quote(field).text);
}

bool read_king(const source *source)
{
    declared size = {.place = span_trim(source->rest).start};
    fields fields = fields_of(source->rest, ' ');
    return take_side(source, &fields, "rows", &size.height) &&
           take_side(source, &fields, "columns", &size.width) &&
           read_stream(&(struct source){source->reader, fields.rest}, &(stream){size}) &&
           refuse_swapped(source, fields.rest, size);
}

/* With open=, digits may be drawn too, and a number as long as the row below it may be a row. */
bool is_king_out(const source *source)
{
    span rest = source->rest, count = span_trim(take_line(&rest));
    int64_t number;
    if (!span_to_count(count, &number))
        return false;
    span row = span_trim(take_line(&rest));
    return !span_empty(row) && span_empty(span_skip(row, ".#G")) &&
           (span_empty(source->reader->hints.open) || span_length(row) != span_length(count));
}

/* The number may also be the side of a square, as some judges write it. The board is the same. */
bool read_king_out(const source *source)
{
    struct source rows = *source;
    span count = span_trim(take_line(&rows.rest));
    int64_t number, guardians = 0;
    span_to_count(count, &number);
    for (const char *c = rows.rest.start; c < rows.rest.end; c++)
        guardians += *c == 'G';
    return read_drawing(&rows, (declared){0}) &&
           (number == guardians || number == gw_grid_height(source->reader->board.cells) ||
            FAIL_AT(source, count.start,
                    "%s is neither the number of guardians nor of rows below it; remove this line",
                    quote(count).text));
}
