#include "read/text.h"

#include "read/forms.h"

#include <stdio.h>

static bool is_letter(char c)
{
    return (unsigned char)c >= 0x80 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

static bool has_letter(span text)
{
    while (!span_empty(text) && !is_letter(*text.start))
        text.start++;
    return !span_empty(text);
}

/* What programs write for a missing number is a value, so that its row is not skipped. */
static bool is_value(span field)
{
    double number;
    return digit_of(field) || read_decimal(field, &number) || span_is_any_case(field, "nan") ||
           span_is(field, "NA") || span_is(field, "#N/A");
}

static bool could_be_drawn(span line)
{
    line = span_trim(line);
    while (!span_empty(line) && *line.start && strchr(".#G01", *line.start))
        line.start++;
    return span_empty(line);
}

/* A line of words, with no more cells than words in it; or one of separators alone. */
static bool is_title(span line)
{
    int64_t words = 0, cells = 0, others = 0;
    span field;
    for (fields fields = fields_of(line, separator_of(line)); take_field(&fields, &field);) {
        bool cell = digit_of(field) == '0' || digit_of(field) == '1';
        bool word = has_letter(field) && !is_value(field);
        cells += cell;
        words += word;
        others += !cell && !word && !span_empty(field);
        if (cells > words + 2)
            return false;
    }
    return words ? cells <= words && !could_be_drawn(line) : !cells && !others;
}

/* Whether a line belongs to a king.in or a table, rather than to a drawing. */
static bool is_numbers(span line)
{
    span values[2] = {{0}}, field;
    size_t count = 0;
    fields fields = fields_of(line, separator_of(line));
    while (count < 2 && take_field(&fields, &field))
        if (!span_empty(field))
            values[count++] = field;
    if (count == 1)
        return digit_of(values[0]) && values[0].end[-1] != '.';
    return count == 2 && (is_value(values[0]) || is_value(values[1]));
}

static span first_line_of(span text)
{
    return take_line(&text);
}

/* Returns the text from its first line that is not a title. */
static span skip_titles(call *call, span text)
{
    for (span rest = text; !span_empty(rest); text = rest) {
        span line = take_line(&rest);
        if (!is_title(line) || !meter_tick(&call->meter, 8 * span_length(line) + 8))
            break;
    }
    return text;
}

/* Only a table has such a title, so what follows is told off as a table, not as a drawing. */
static bool has_column_names(const call *call, span titles)
{
    return !is_given(call, ARG_OPEN) && separator_of(first_line_of(titles)) != ' ';
}

static bool is_moving_ai(span text)
{
    span first = take_line(&text);
    span second = take_word(&text);
    return span_is(take_word(&first), "type") &&
           (span_is(take_word(&first), "octile") || span_is(second, "height") ||
            span_is(second, "width"));
}

/* A table begins with two cells, and so does a king.in of 1 x 1, which has just three numbers. */
static bool is_king(const source *source, span first_line)
{
    span values[4];
    size_t count = 0;
    fields fields = fields_of(source->rest, ' ');
    while (count < 4 && take_field(&fields, &values[count]))
        count++;
    char separator = separator_of(first_line);
    if (count < 2 || separator == ',' || separator == ';')
        return false;
    char rows = digit_of(values[0]), columns = digit_of(values[1]);
    if (rows && rows <= '1' && columns && columns <= '1')
        return count == 3 && span_is(values[0], "1") && span_is(values[1], "1");
    int64_t height, width;
    if (!whole_number_of(values[0], &height) || !whole_number_of(values[1], &width))
        return count_values(first_line, ' ') == 2 && !rows && !columns;
    /* With open=, other digits are cells too, so only the count tells a table from a king.in. */
    return !is_given(source->call, ARG_OPEN) || !rows || !columns ||
           count_values(first_line, ' ') <= 2 ||
           count_values(source->rest, ' ') == (size_t)(height * width + 2);
}

static bool is_one_value(span text)
{
    return !span_find(text, '\n') && count_values(text, separator_of(text)) == 1;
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

bool read_text_board(call *call, span text)
{
    source source = {call, text, text};
    if (span_empty(span_trim(text)))
        return fail(&call->problem, INVALID_BOARD, "the board is empty");
    if (is_moving_ai(text))
        return read_moving_ai(&source);
    source.rest = skip_titles(call, text);
    span titles = {text.start, source.rest.start};
    span first_line = first_line_of(source.rest);
    if (!is_numbers(first_line))
        return has_column_names(call, titles)
                   ? read_table(&source, titles, (declared){0})
                   : read_drawing(&(struct source){call, text, text}, (declared){0});

    struct source below = source;
    declared size = {0};
    if (take_size_line(&below.rest, &size)) {
        span row = first_line_of(below.rest);
        if (!is_numbers(row) && count_values(row, separator_of(row)))
            return read_drawing(&below, size);
        if (separator_of(row) == ',' || separator_of(row) == ';' || !is_king(&source, first_line))
            return admit_declared(&source, size) && read_table(&below, span_of(""), size);
    }
    if (is_king(&source, first_line))
        return refuse_numbered_header(&source, first_line) && read_king(&source);
    return read_table(&source, titles, (declared){0});
}

bool may_have_lost_line_ends(const call *call, span text)
{
    return call->labelled_as_form && !span_empty(text) && !span_find(text, '\n') &&
           !span_find(text, '\r');
}

bool fail_on_line_ends(call *call)
{
    return fail(&call->problem, LINE_ENDS_MISSING,
                "the body has no line end, and curl -d strips them from a file: use "
                "--data-binary @file, or end the body with a newline");
}

bool read_text_body(call *call, span text)
{
    if (!may_have_lost_line_ends(call, text))
        return read_text_board(call, text);
    source source = {call, text, text};
    if (is_king(&source, text) && read_king(&source))
        return true;
    problem why = call->problem;
    if (why.code != NO_PROBLEM && why.code != INVALID_BOARD && why.code != TOO_MANY_CELLS)
        return false;
    call->problem = (problem){0};
    fail_on_line_ends(call);
    size_t used = strlen(call->problem.detail);
    if (why.code)
        snprintf(call->problem.detail + used, DETAIL_SIZE - used, ". Read as a king.in: %.300s",
                 why.detail);
    return false;
}
