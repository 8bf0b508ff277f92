/* Titles, column names and numbers, and an index. */
#include "read/text/text.h"

static bool has_letter(span text)
{
    while (!span_empty(text) && !is_letter(*text.start))
        text.start++;
    return !span_empty(text);
}

static bool is_cell_value(span field)
{
    return digit_of(field) == '0' || digit_of(field) == '1';
}

/* What programs write for a missing number is a value too, so that its row is not skipped. */
static bool is_value(span field)
{
    static const char *const missing[] = {"NA", "N/A", "#N/A", "<NA>", "None", "null"};
    for (size_t i = 0; i < COUNT_OF(missing); i++)
        if (span_is_any_case(field, missing[i]))
            return true;
    double number;
    span whole = field;
    whole.start += span_starts(field, "-");
    return read_number(field, &number) || read_decimal(take_until(&whole, ','), &number) ||
           (span_starts(field, "#") && has_letter(field) && field.end[-1] == '!');
}

static bool could_be_drawn(span line)
{
    return span_empty(span_skip(span_trim(line), ".#G01"));
}

bool is_rule(span line)
{
    return span_empty(span_skip(line, "|-: ")) && span_find(line, '|') &&
           span_search(line, span_of("--"));
}

/* A line of words, with no more cells than words in it; or one of separators alone. */
static bool is_title(span line)
{
    int64_t words = 0, cells = 0, others = 0;
    span field;
    for (fields fields = fields_of(line, separator_of(line)); take_field(&fields, &field);) {
        bool word = has_letter(field) && !is_value(field);
        cells += is_cell_value(field);
        words += word;
        others += !word && !span_empty(field);
        if (cells > words + 2)
            return false;
    }
    return words ? cells <= words && !could_be_drawn(line) : !others || is_rule(line);
}

bool is_numbers(span line)
{
    span values[2] = {{0}}, field;
    size_t count = 0;
    fields fields = fields_of(glimpse(line), separator_of(line));
    while (count < 2 && take_field(&fields, &field))
        if (!span_empty(field))
            values[count++] = field;
    if (count == 1)
        return digit_of(values[0]) && !strchr(".+", *values[0].start) && values[0].end[-1] != '.';
    return count == 2 && (is_value(values[0]) || is_value(values[1]));
}

span skip_titles(scope *scope, span text)
{
    for (span rest = text; !span_empty(rest); text = rest) {
        span line = take_filled_record(&rest, ANY_SEPARATOR);
        text.start = line.start;
        if (span_length(line) > LONGEST_ROW || !is_title(line) ||
            !scope_tick(scope, 8 * span_length(line) + 8))
            break;
    }
    return text;
}

bool refuse_numbered_header(const source *source, span line, int least)
{
    int64_t count = 0, first = 0, number;
    span field;
    for (fields fields = fields_of(glimpse(line), separator_of(line));
         take_field(&fields, &field);) {
        if (span_empty(field))
            continue;
        if (!span_to_count(field, &number) || (count ? number != first + count : number > 1))
            return true;
        first = count++ ? first : number;
    }
    return count < least || (count < 3 && first == 1) ||
           FAIL_AT(
               source, line.start,
               "this looks like a numbered header; remove it (pandas: header=False, index=False)");
}

bool refuse_text(const source *records, char separator, bool may_have_titles)
{
    span rest = records->rest, record, field;
    while (!span_empty(record = take_filled_record(&rest, separator)) &&
           scope_tick(records->reader->scope, 8 * span_length(record))) {
        span text = span_of("");
        double number;
        for (fields fields = fields_of(glimpse(record), separator); take_field(&fields, &field);)
            if (read_number(field, &number))
                may_have_titles = false;
            else if (span_empty(text) && fields.rest.start < record.start + GLIMPSE)
                text = field;
        if (!may_have_titles && !span_empty(text))
            return fail_on_value(records->reader, (place){.in_text = text.start}, text);
    }
    return !records->reader->scope->error->code;
}

static bool is_expected_value(const reader *reader, span field)
{
    return takes_any_number(reader) ? is_value(field) : is_cell_value(field);
}

/* As in 5,6,ok above 7,8. */
static bool is_row_with_note(const reader *reader, fields fields, size_t first, size_t width)
{
    span field;
    for (size_t i = 0; i < first + width; i++)
        if (!take_field(&fields, &field) || (i >= first && !is_expected_value(reader, field)))
            return false;
    return fields.separator != ' ' || width > 1;
}

/* A line as wide as the table is taken for names only if they differ and none is a cell. */
bool refuse_row_like_title(const source *source, span title, char separator, size_t first,
                           size_t width)
{
    size_t values = 0, like_first = 0, cells = 0;
    span first_name = {0}, field;
    if (is_row_with_note(source->reader, fields_of(title, separator), first, width) &&
        !refuse_text(&(struct source){source->reader, title}, separator, false))
        return false;
    for (fields fields = fields_of(title, separator); take_field(&fields, &field);) {
        if (span_empty(field))
            continue;
        first_name = values++ ? first_name : field;
        like_first += span_length(field) == span_length(first_name) &&
                      !memcmp(field.start, first_name.start, span_length(first_name));
        cells += is_expected_value(source->reader, field);
    }
    return values != width || is_rule(title) || (!cells && (like_first < values || values == 1)) ||
           FAIL_AT(source, title.start,
                   "%s may be a title or a row with a typing error; mend or remove it",
                   quote(span_trim(title)).text);
}

bool leaves_index_unnamed(span title, char separator, int64_t first, size_t width)
{
    span name = span_of("");
    fields fields = fields_of(title, separator);
    for (int64_t i = 0; i <= first; i++)
        take_field(&fields, &name);
    bool blank = separator == ' ' ? *title.start == ' ' : span_empty(name);
    return span_starts(name, "Unnamed:") || (blank && count_values(title, separator) == width - 1);
}
