/* A table of positions: under a header that names `row` and `column`, or of those two alone. */
#include "read/text/positions.h"

static bool is_column_name(span name)
{
    return span_is_any_case(name, "column") || span_is_any_case(name, "col");
}

/* Returns whether it names both. A name that comes twice leaves its index at NAMED_TWICE. */
static bool read_names(span header, position_table *table)
{
    span name;
    table->row = table->column = table->x = table->y = NOT_NAMED;
    fields fields = fields_of(header, table->separator);
    for (table->names = 0; take_field(&fields, &name); table->names++) {
        int *index = span_is_any_case(name, "row") ? &table->row
                     : is_column_name(name)        ? &table->column
                     : span_is(name, "x")          ? &table->x
                     : span_is(name, "y")          ? &table->y
                                                   : NULL;
        if (index)
            *index = *index == NOT_NAMED ? table->names : NAMED_TWICE;
    }
    return table->row != NOT_NAMED && table->column != NOT_NAMED;
}

/* A title may have the words "row" and "column" too, but then has no table of as many below it. */
static bool heads_words(span rest, const position_table *table)
{
    span first = take_filled_record(&rest, ' ');
    return table->names == 2 || count_values(first, ' ') >= (size_t)table->names;
}

/* The file's one separator is the one under which a record has both names. */
static bool find_header(position_table *table)
{
    span text = table->source.rest;
    for (const char *separator = "\t;,| "; *separator; separator++) {
        table->separator = *separator;
        span rest = span_find(glimpse(text), *separator) ? glimpse(text) : span_of(""), record;
        for (int i = 0;
             i < MOST_TITLES && !span_empty(record = take_filled_record(&rest, *separator)); i++)
            if (read_names(record, table) && (*separator != ' ' || heads_words(rest, table))) {
                table->titles = record;
                table->source.rest.start = rest.start;
                return true;
            }
    }
    return false;
}

/* A drawing may begin with two numbers too, but its rows follow. */
static bool find_pairs(position_table *table)
{
    span text = table->source.rest, rows = skip_titles(table->source.reader->scope, text);
    span rest = rows, first = take_line(&rest);
    int64_t row, column;
    *table = (position_table){{table->source.reader, rows},
                              {text.start, rows.start},
                              separator_of(first),
                              .x = NOT_NAMED,
                              .y = NOT_NAMED};
    return read_size_line(first, &row, &column) &&
           (span_empty(first_line_of(rest)) || is_numbers(first_line_of(rest)));
}

bool find_positions(const source *source, position_table *table)
{
    table->source = *source;
    return find_header(table) || find_pairs(table);
}

bool is_list_of_guardians(const source *source)
{
    span header = first_line_of(glimpse(source->rest)), start = span_skip(header, "\"");
    if (span_empty(start) || !is_letter(*start.start))
        return false;
    position_table table = {.separator = separator_of(header)};
    return read_names(header, &table) && (table.separator != ' ' || table.row + table.column == 1);
}

static bool has_word(span text, const char *word)
{
    while (!span_empty(text)) {
        const char *start = text.start;
        while (!span_empty(text) && is_letter(*text.start))
            text.start++;
        if (span_is_any_case((span){start, text.start}, word))
            return true;
        text.start += !span_empty(text);
    }
    return false;
}

/* Two columns under other names, such as x and y, may well be in the other order. */
bool check_position_names(const position_table *table)
{
    const source *source = &table->source;
    if (table->names)
        return (table->row != NAMED_TWICE && table->column != NAMED_TWICE) ||
               FAIL_AT(source, table->titles.start, "the header names row or column twice");
    span titles = table->titles, title;
    while (!span_empty(title = take_filled_record(&titles, table->separator)))
        if (count_values(title, table->separator) > 1 ||
            (has_word(title, "x") && has_word(title, "y")))
            return FAIL_AT(source, title.start,
                           "%s may name the columns, but not as row and column; use those names, "
                           "or remove this line",
                           quote(span_trim(title)).text);
    return true;
}

/*
 * A separator in a name that has no quotes moves the later fields. Empty fields past the header's
 * show that only if a last one that may be empty follows the position.
 */
static bool fits_header(const position_table *table, int count, int filled)
{
    int last = table->row > table->column ? table->row : table->column;
    if (table->separator == ' ')
        return count == table->names;
    return (last > 1 && last + 1 < table->names ? count : filled) <= table->names;
}

static bool is_total(span name)
{
    name.end -= span_ends(name, ":");
    return span_is_any_case(name, "total") || span_is_any_case(name, "totals") ||
           span_is_any_case(name, "grand total") || span_is_any_case(name, "sum");
}

/* A spreadsheet's last line of totals may well name a cell of the board. */
static bool refuse_totals(const position_table *table, span record)
{
    span field;
    bool is_last = span_empty(span_skip(table->source.rest, " \t\n,;|"));
    for (fields fields = fields_of(record, table->separator);
         is_last && take_field(&fields, &field);)
        if (is_total(field))
            return FAIL_AT(&table->source, record.start,
                           "this last line looks like totals; remove it");
    return true;
}

static bool read_named(const position_table *table, span record, position *position)
{
    int count = 0, filled = 0, found = 0, pixel = 0;
    span field;
    for (fields fields = fields_of(record, table->separator); take_field(&fields, &field);
         count++) {
        filled = span_empty(field) ? filled : count + 1;
        if (count == table->row || count == table->column)
            found +=
                whole_number_of(field, count == table->row ? &position->row : &position->column);
        else if (count == table->x || count == table->y)
            pixel += whole_number_of(field, count == table->x ? &position->x : &position->y);
    }
    position->has_pixel = pixel == 2;
    return found == 2 &&
           (fits_header(table, count, filled) ||
            FAIL_AT(&table->source, record.start,
                    "this line has %d fields, but the header has %d; put a field that holds the "
                    "separator in double quotes",
                    count, table->names));
}

bool take_position(position_table *table, position *position)
{
    source *source = &table->source;
    for (span record; !span_empty(record = take_filled_record(&source->rest, table->separator));) {
        *position = (struct position){record.start};
        if (!scope_tick(source->reader->scope, 8 * span_length(record)))
            return false;
        if (span_length(record) > LONGEST_ROW)
            return FAIL_AT(source, record.start, "this line is too long to be a position");
        if (table->names ? read_named(table, record, position)
                         : read_pair(record, table->separator, &position->row, &position->column))
            return refuse_totals(table, record);
        if (count_values(record, table->separator) && !is_rule(record))
            return FAIL_AT(source, record.start, "a position is a row and a column, from 0, not %s",
                           quote(record).text);
    }
    return false;
}
