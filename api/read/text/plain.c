/* Text that does not name its form: a king.in, a table or a drawing. */
#include "read/text/text.h"

static bool has_open(const reader *reader)
{
    return !span_empty(reader->hints.open);
}

static bool has_two_like_lines(span text)
{
    size_t count = count_values(glimpse(take_line(&text)), ' ');
    return count > 2 && count == count_values(first_line_of(text), ' ');
}

/*
 * A king.in begins with its size, and a table with two cells. Only "1 1" can be either, and it is
 * a size if exactly one more number follows.
 */
bool is_king(const source *source)
{
    span values[4], first_line = first_line_of(source->rest);
    size_t count = 0;
    fields fields = fields_of(source->rest, ' ');
    while (count < 4 && take_field(&fields, &values[count]))
        count++;
    if (count < 2 || !is_space(separator_of(first_line)))
        return false;
    char rows = digit_of(values[0]), columns = digit_of(values[1]);
    if (rows && rows <= '1' && columns && columns <= '1')
        return count == 3 && span_is(values[0], "1") && span_is(values[1], "1");
    bool any_number = takes_any_number(source->reader);
    int64_t height, width;
    if (!whole_number_of(values[0], &height) || !whole_number_of(values[1], &width))
        return !any_number && count_values(first_line, ' ') == 2 && !rows && !columns;
    /* Where the two numbers may be values of a table, only the count tells it from a king.in. */
    bool may_be_table =
        has_open(source->reader) ? rows && columns : has_two_like_lines(source->rest);
    if (!any_number && (!may_be_table || count_values(first_line, ' ') <= 2))
        return true;
    return height <= GW_MAX_SIDE && width <= GW_MAX_SIDE &&
           count_values(source->rest, ' ') == (size_t)(height * width + 2);
}

static bool is_one_value(span text)
{
    return is_one_line(text) && count_values(glimpse(text), separator_of(text)) == 1;
}

/* Two numbers that could be cells are a size only if just one cell follows them. */
static bool take_size_line(span *text, declared *size)
{
    span rest = *text;
    span line = take_line(&rest);
    if (!read_size_line(line, &size->height, &size->width) || span_empty(span_trim(rest)))
        return false;
    if (size->height <= 1 && size->width <= 1 &&
        !(size->height && size->width && is_one_value(span_trim(rest))))
        return false;
    size->place = span_trim(line).start;
    *text = rest;
    return true;
}

/* "a b c" over "1 1 1" is a title over a king.in, or as well three names over a row. */
static bool refuse_names_over_king(const source *source, span titles)
{
    span last = span_of("");
    for (span line = take_line(&titles); !span_empty(line); line = take_line(&titles))
        last = line;
    return span_empty(last) || !is_one_line(source->rest) ||
           count_values(last, ' ') != count_values(source->rest, ' ') ||
           FAIL_AT(source, last.start,
                   "%s may be the title of a king.in or the column names of one row; remove it, or "
                   "give the size a line of its own",
                   quote(span_trim(last)).text);
}

static bool read_numbers(const source *source, span titles)
{
    struct source below = *source;
    declared size = {0};
    bool king = is_king(source);
    if (take_size_line(&below.rest, &size)) {
        span row = first_line_of(below.rest);
        if (!is_numbers(row) && !span_empty(span_skip(row, " \t,;")))
            return read_drawing(&below, size);
        if (!is_space(separator_of(row)) || !king)
            return admit_declared(source, size) && read_table(&below, span_of(""), size);
    }
    if (!king)
        return read_table(source, titles, (declared){0});
    return refuse_numbered_header(source, first_line_of(source->rest), 3) &&
           refuse_names_over_king(source, titles) && read_king(source);
}

static size_t count_rows(span text)
{
    size_t count = 0;
    for (span line; count <= GW_MAX_SIDE && !span_empty(line = glimpse(take_line(&text)));)
        count += !span_empty(span_skip(line, " \t,;|"));
    return count;
}

/*
 * Weights, and tables with open_values, may hold any number, so a row of two looks like a size.
 * Above rows of two, it is one only if it could be theirs: for weights, if there is a row to spare.
 */
static bool is_size_of_rows(const source *rows, declared size)
{
    span first = first_line_of(rows->rest);
    const hints *board = &rows->reader->hints;
    if (is_layer(rows->reader))
        return size.height == board->height && size.width == board->width &&
               count_rows(rows->rest) >= (size_t)size.height;
    return count_values(first, separator_of(first)) != 2 || size.width == 2 || size.height == 2;
}

static bool read_any_numbers(const source *source, span titles)
{
    const hints *board = &source->reader->hints;
    struct source below = *source;
    declared size = {0};
    /* Only two more numbers than the board has places can begin with a size. */
    bool has_spare = !is_layer(source->reader) || count_values(source->rest, ' ') - 2 ==
                                                      (size_t)board->height * (size_t)board->width;
    if (has_spare && is_king(source))
        return refuse_names_over_king(source, titles) && read_king(source);
    if (take_size_line(&below.rest, &size) && is_size_of_rows(&below, size))
        return admit_declared(source, size) && read_table(&below, span_of(""), size);
    return read_table(source, titles, (declared){0});
}

/* With open=, letters may be cells: "ax" above "10" is no title above a number. */
static bool is_drawn_in_letters(const reader *reader, span titles, span first_line)
{
    return has_open(reader) && count_values(first_line, separator_of(first_line)) == 1 &&
           span_length(span_trim(first_line_of(titles))) == span_length(span_trim(first_line));
}

bool read_plain_text(const source *whole)
{
    reader *reader = whole->reader;
    span filled = from_first_filled_line(whole->rest);
    if (span_empty(filled) && !(span_find(reader->hints.open, ' ') && span_find(whole->rest, ' ')))
        return REFUSE(reader, "the %s is empty", is_layer(reader) ? "layer" : "board");
    source source = {reader, skip_titles(reader->scope, filled)};
    span titles = {filled.start, source.rest.start}, first_line = first_line_of(source.rest);
    if (takes_any_number(reader) && !span_empty(first_line))
        return read_any_numbers(&source, titles);
    if (is_numbers(first_line) && !is_drawn_in_letters(reader, titles, first_line))
        return read_numbers(&source, titles);
    /* Rows with more words than cells were all taken for titles. */
    char separator = separator_of(take_filled_record(&filled, ANY_SEPARATOR));
    if (span_empty(first_line) && !has_open(reader) && separator != ' ' &&
        !refuse_text(whole, separator, true))
        return false;
    /* Only a table has column names, so its faults are told as a table's. */
    if (has_open(reader) || span_empty(titles) || separator == ' ')
        return read_drawing(whole, (declared){0});
    return read_table(span_empty(source.rest) ? whole : &source, span_of(""), (declared){0});
}
