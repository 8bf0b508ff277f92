/* A table of numbers, as spreadsheets, pandas, numpy and Markdown write it. */
#include "read/text/text.h"

#include <inttypes.h>

typedef struct table {
    const source *source;
    char separator;
    span rows; /* from the first row with a value to the last; only blank lines lie between */
    int64_t height;
    int64_t first, end;   /* the range of columns in use, without empty ones at either side */
    int64_t fields;       /* the most fields in any row, empty ones included */
    int64_t numbered;     /* how many rows from the top begin with 0, 1, 2... or 1, 2, 3... */
    int64_t first_number; /* where that numbering starts */
} table;

/* Extends the columns in use and the row numbering by one line. Returns whether it has a value. */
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
        span line = take_record(&rest, table->separator);
        if (!scope_tick(source->reader->scope, 8 * span_length(line) + 8))
            return false;
        if (span_length(line) > LONGEST_ROW)
            return scope_admits(source->reader->scope, 1, GW_MAX_SIDE + 1);
        if (!measure_row(table, line)) {
            bool blank = span_empty(span_trim(line)) &&
                         (table->separator == ' ' || !span_find(line, table->separator));
            if (!empty_row && !blank)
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

/*
 * How many values the first row must count up through to be taken for column numbers. Usually 3,
 * since "0,1" is also a row of cells. Fewer will do where the top left field is empty, as pandas
 * leaves it above an index, or where the cells below are written in another way, such as 1.0.
 */
static int least_column_numbers(const table *table)
{
    span rows = table->rows, corner, below;
    fields first = fields_of(take_line(&rows), table->separator);
    fields second = fields_of(take_line(&rows), table->separator);
    take_field(&first, &corner);
    if (span_empty(corner))
        return table->first == 0 ? 2 : 3;
    return take_field(&second, &below) && digit_of(below) && span_length(below) > 1 ? 1 : 3;
}

/* Refuses column numbers, an index column, and a title that may be a mistyped row. */
static bool refuse_labels(table *table, span titles)
{
    const source *source = table->source;
    size_t width = (size_t)(table->end - table->first);
    span rows = table->rows;
    bool has_index = table->height > 2;
    if (!refuse_numbered_header(source, take_line(&rows), least_column_numbers(table)))
        return false;
    for (span line; !span_empty(line = take_filled_record(&titles, table->separator));) {
        if (!scope_tick(source->reader->scope, 8 * span_length(line)) ||
            !refuse_row_like_title(source, line, table->separator, (size_t)table->first, width))
            return false;
        has_index |= leaves_index_unnamed(line, table->separator, table->first, width);
        /* A named column is part of the table even if it is empty, so that it is refused later. */
        table->end += table->end < table->fields && count_values(line, table->separator) > width;
    }
    return !has_index || table->numbered < table->height ||
           FAIL_AT(source, table->rows.start,
                   "the first column looks like a numbered index; remove it (pandas: index=False)");
}

/* Weights may count up, but their size gives away a label, or a row that was taken for a title. */
static bool refuse_lost_row(table *table, span titles)
{
    const source *source = table->source;
    bool is_short = table->height < source->reader->hints.height;
    for (span line; is_short && !span_empty(line = take_filled_record(&titles, table->separator));)
        if (!scope_tick(source->reader->scope, 8 * span_length(line)) ||
            !refuse_row_like_title(source, line, table->separator, (size_t)table->first,
                                   (size_t)(table->end - table->first)))
            return false;
    return true;
}

/* A layer that has not the board's size may have a column of names or notes, which says more. */
static bool refuse_text_in_misfit(const table *table)
{
    reader *reader = table->source->reader;
    return !is_layer(reader) ||
           (table->height == reader->hints.height &&
            table->end - table->first == reader->hints.width) ||
           refuse_text(&(source){reader, table->rows}, table->separator, false);
}

static bool read_row(const table *table, span line, int row)
{
    const source *source = table->source;
    int64_t width = table->end - table->first;
    fields fields = fields_of(line, table->separator);
    span field;
    if (table->separator == '|' && is_rule(line))
        return FAIL_AT(source, line.start,
                       "the line above may be this Markdown table's header or "
                       "its first row; remove this line, and that one too if it is a header");
    for (int64_t column = -table->first; column < width; column++) {
        if (!take_field(&fields, &field))
            return FAIL_AT(source, span_trim(line).end,
                           "this row has %" PRId64 " value%s, but the longest has %" PRId64, column,
                           plural(column), width);
        if (column >= 0 && span_empty(field))
            return FAIL_AT(source, field.start,
                           "an empty cell lies inside the table; write 0 for a removed cell");
        if (column >= 0 &&
            !put_field(source->reader, (place){row, (int)column, field.start}, field))
            return false;
    }
    return scope_tick(source->reader->scope, 8 * span_length(line));
}

bool read_table(const source *source, span titles, declared size)
{
    span rest = source->rest;
    span first_line = take_filled_record(&rest, ANY_SEPARATOR);
    table table = {source, separator_of(first_line), .first = INT64_MAX};
    if (!measure(&table))
        return false;
    if (!table.height)
        return FAIL_AT(source, first_line.start, "the table has no values");
    if (!(source->reader->hints.numbers == AMOUNTS ? refuse_lost_row : refuse_labels)(&table,
                                                                                      titles))
        return false;
    int64_t width = table.end - table.first;
    if (!refuse_text_in_misfit(&table) ||
        !begin_rows(source->reader, (header){NUMBERS, table.height, width}))
        return false;
    rest = table.rows;
    for (int row = 0; row < table.height; row++)
        if (!read_row(&table, take_filled_record(&rest, table.separator), row))
            return false;
    return match_declared(source, size, table.height, width) && end_rows(source->reader);
}
