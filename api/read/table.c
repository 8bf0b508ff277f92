/* A table of 0 and 1, as spreadsheets, pandas and numpy write it. */
#include "read/forms.h"

#include <inttypes.h>

typedef struct table {
    const source *source;
    char separator;
    span rows; /* from the first row with a value to the last */
    int64_t height;
    int64_t first, end; /* the fields in use; whole empty columns at either side are not */
    int64_t fields;     /* the most in any row, empty ones included */
    int64_t numbered;   /* how many rows count up from 0 or 1 in their first value */
    int64_t first_number;
} table;

/* Widens the table to hold a line. Returns whether the line has a value. */
static bool measure_row(table *table, span line)
{
    bool filled = false;
    int64_t index = 0, number;
    span field;
    for (fields fields = fields_of(line, table->separator); take_field(&fields, &field); index++) {
        if (span_empty(field))
            continue;
        if (!filled && table->numbered == table->height && whole_number_of(field, &number)) {
            table->first_number = table->height ? table->first_number : number;
            table->numbered +=
                table->first_number <= 1 && number == table->first_number + table->height;
        }
        filled = true;
        table->first = index < table->first ? index : table->first;
        table->end = index >= table->end ? index + 1 : table->end;
    }
    table->fields = filled && index > table->fields ? index : table->fields;
    return filled;
}

static bool measure(table *table)
{
    const source *source = table->source;
    const char *empty_row = NULL;
    for (span rest = source->rest; !span_empty(rest);) {
        span line = take_until(&rest, '\n');
        if (!meter_tick(&source->call->meter, 8 * span_length(line) + 8))
            return false;
        if (!measure_row(table, line)) {
            if (!empty_row && table->separator != ' ' && span_find(line, table->separator))
                empty_row = line.start;
            continue;
        }
        if (empty_row && table->height)
            return FAIL_AT(
                source, empty_row,
                "an empty row lies between rows of the table; fill it with 0 or remove it");
        empty_row = NULL;
        table->rows = (span){table->height++ ? table->rows.start : line.start, line.end};
    }
    return true;
}

static bool has_cell_value(span line, char separator)
{
    span field;
    for (fields fields = fields_of(line, separator); take_field(&fields, &field);)
        if (digit_of(field) == '0' || digit_of(field) == '1')
            return true;
    return false;
}

/* A skipped line with the table's own shape may be a row with a typing error, or show an index. */
static bool refuse_doubtful_titles(table *table, span titles)
{
    size_t width = (size_t)(table->end - table->first);
    for (span line = take_line(&titles); !span_empty(line); line = take_line(&titles)) {
        size_t values = count_values(line, table->separator);
        if (values == width && has_cell_value(line, table->separator))
            return FAIL_AT(table->source, line.start,
                           "%s may be a title or a row with a typing error; mend or remove it",
                           quote(span_trim(line)).text);
        if (values > width && table->separator != ' ' && table->end < table->fields)
            table->end++; /* a column with a name and no values is not padding */
        bool unnamed_first = table->separator != ' ' && table->first == 0 &&
                             (*line.start == table->separator || span_starts(line, "\"\""));
        if (unnamed_first && values == width - 1 && table->numbered == table->height)
            table->numbered = INT64_MAX;
    }
    return true;
}

static bool read_row(const table *table, const alphabet *alphabet, span line, int row)
{
    const source *source = table->source;
    int64_t width = table->end - table->first;
    fields fields = fields_of(line, table->separator);
    span field;
    for (int64_t column = -table->first; column < width; column++) {
        if (!take_field(&fields, &field))
            return FAIL_AT(source, span_trim(line).end,
                           "this row has %" PRId64 " value%s, but the longest has %" PRId64, column,
                           plural(column), width);
        if (column >= 0 && span_empty(field))
            return FAIL_AT(source, field.start,
                           "an empty cell lies inside the table; write 0 for a removed cell");
        if (column >= 0 && !read_number_cell(source, alphabet, field, row, (int)column))
            return false;
    }
    return meter_tick(&source->call->meter, 8 * span_length(line));
}

bool read_table(const source *source, span titles, declared size)
{
    span rest = source->rest;
    span first_line = take_line(&rest);
    table table = {source, separator_of(first_line), .first = INT64_MAX};
    if (!refuse_numbered_header(source, first_line) || !measure(&table))
        return false;
    if (!table.height)
        return FAIL_AT(source, first_line.start, "the table has no values");
    if (!refuse_doubtful_titles(&table, titles))
        return false;
    int64_t width = table.end - table.first;
    if (table.numbered > 2 && table.numbered >= table.height)
        return FAIL_AT(
            source, table.rows.start,
            "the first column looks like a numbered index; remove it (pandas: index=False)");
    if (!call_new_grid(source->call, table.height, width, &source->call->cells))
        return false;
    alphabet alphabet = alphabet_of(DIGITS, source->call->arguments.open);
    rest = table.rows;
    for (int row = 0; row < table.height;) {
        span line = take_line(&rest);
        if (count_values(line, table.separator) && !read_row(&table, &alphabet, line, row++))
            return false;
    }
    return match_declared(source, size, table.height, width);
}
