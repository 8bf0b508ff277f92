/* A JSON array of rows: of strings, as in a drawing, or of arrays, as in a table. */
#include "read/text/text.h"

#include <inttypes.h>

/* ---- Row strings. They are joined into lines, so that they are parsed only once ---- */

/* Rows that were read from a file may have kept their line ends. */
static bool append_row(const reader *reader, const json_t *row, size_t number, buffer *lines)
{
    span text = json_span(row);
    text.end -= span_ends(text, "\n");
    text.end -= span_ends(text, "\r");
    if (!json_is_string(row))
        return REFUSE(reader, "row %zu is not a string, as the first is", number);
    if (span_find(text, '\n'))
        return REFUSE(reader, "row %zu has a line end inside it; give each row its own string",
                      number);
    return buffer_append(lines, text) && buffer_puts(lines, "\n");
}

/* Empty rows at the end are what splitting a file at its line ends leaves. */
static bool join_rows(const reader *reader, node rows, buffer *lines)
{
    items items = items_of(rows);
    node row;
    bool joined = true;
    for (size_t number = 1; joined && take_item(&items, &row); number++)
        joined = append_row(reader, row.json, number, lines);
    while (span_ends(buffer_span(lines), "\n\n"))
        lines->length--;
    return items_close(&items);
}

static bool measure_lines(const reader *reader, span lines, int64_t *height, int64_t *width)
{
    bool padded = span_find(reader->hints.open, ' ');
    for (*height = *width = 0; !span_empty(lines) && *height <= GW_MAX_SIDE; ++*height) {
        int64_t length = (int64_t)count_characters(take_until(&lines, '\n'));
        if (*height && length != *width && !padded)
            return REFUSE(reader,
                          "row %" PRId64 " has %" PRId64 " cell%s, but the first has %" PRId64,
                          *height + 1, length, plural(length), *width);
        *width = length > *width ? length : *width;
    }
    return true;
}

static bool read_lines(reader *reader, span lines)
{
    span open = reader->hints.open, unknown;
    dialect dialect = dialect_of_row(lines, open);
    alphabet alphabet = alphabet_of(dialect, open);
    int64_t height, width;
    if (is_regular_table(&(source){reader, lines}))
        return REFUSE(reader, "these row strings hold values with separators between them; write "
                              "a row as an array, or as a string without separators");
    if (!measure_lines(reader, lines, &height, &width) ||
        !begin_rows(reader, (header){content_of(dialect, open), height, width}))
        return false;
    for (int row = 0; row < height; row++) {
        span text = take_until(&lines, '\n');
        if (!read_character_row(reader, &alphabet, row, text, &unknown))
            return fail_in(
                reader, (place){row, (int)count_characters((span){text.start, unknown.start})},
                "unknown character %s; %s. " OPEN_HINT, quote(unknown).text, alphabet.rule);
    }
    return true;
}

static bool read_row_strings(reader *reader, node rows)
{
    buffer lines = {.scope = reader->scope};
    bool read = join_rows(reader, rows, &lines) && read_lines(reader, buffer_span(&lines));
    buffer_free(&lines);
    return read;
}

/* ---- Rows of values ---- */

/* A string of one character means what it does in a drawing, but a pin needs a row string. */
static bool put_string(reader *reader, const alphabet *alphabet, place place, span text)
{
    double number;
    if (read_number(text, &number))
        return put_field(reader, place, text);
    bool drawn = count_characters(text) == 1 && !takes_any_number(reader) && reader->board.cells;
    meaning meaning = drawn ? meaning_of(alphabet, text) : MEANS_NOTHING;
    if (meaning == MEANS_NOTHING || meaning == MEANS_PIN)
        return drawn ? fail_in(reader, place, "unknown string %s. " OPEN_HINT, quote(text).text)
                     : fail_on_value(reader, place, text);
    gw_grid_set(reader->board.cells, place.row, place.column, meaning == MEANS_CELL);
    return true;
}

static bool put_value(reader *reader, const alphabet *alphabet, place place, const json_t *value)
{
    char text[SCALAR_SIZE];
    if (json_is_number(value))
        return put_number(reader, place, json_number_value(value));
    if (json_is_boolean(value))
        return put_number(reader, place, json_is_true(value));
    return json_is_string(value) ? put_string(reader, alphabet, place, json_span(value))
                                 : fail_on_value(reader, place, json_as_text(value, text));
}

static bool read_array_row(reader *reader, const alphabet *alphabet, node row, int index)
{
    items values = items_of(row);
    node value;
    int width = (int)reader->header.width;
    if (!json_is_array(row.json))
        return REFUSE(reader, "row %d is not an array, as the first is", index + 1);
    if (values.count != (size_t)width)
        return REFUSE(reader, "row %d has %zu cell%s, but the first has %d", index + 1,
                      values.count, plural((int64_t)values.count), width);
    for (place place = {index};
         take_item(&values, &value) && put_value(reader, alphabet, place, value.json);)
        place.column++;
    return items_close(&values) && scope_tick(reader->scope, 8 * values.count);
}

static bool read_arrays(reader *reader, node grid)
{
    alphabet alphabet = alphabet_of(DOTS, reader->hints.open);
    items rows = items_of(grid);
    node row;
    size_t width = take_item(&rows, &row) ? items_of(row).count : 0;
    if (!width)
        REFUSE(reader,
               "a grid must be an array of rows, each a string or an array, and none empty");
    else if (begin_rows(reader, (header){NUMBERS, (int64_t)rows.count, (int64_t)width}))
        for (int index = 0;
             read_array_row(reader, &alphabet, row, index) && take_item(&rows, &row);)
            index++;
    return items_close(&rows) && end_rows(reader);
}

bool read_json_rows(reader *reader, node rows)
{
    return begins_with_string(rows) ? read_row_strings(reader, rows) : read_arrays(reader, rows);
}
