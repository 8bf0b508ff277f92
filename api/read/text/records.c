/*
 * Records and fields, as in RFC 4180: a field in double quotes may hold separators, line breaks and
 * doubled quotes. A quote that does not enclose a whole field is an ordinary character.
 */
#include "read/text/text.h"

static bool parts_fields(char c, char separator)
{
    if (separator == ANY_SEPARATOR)
        return c == ',' || c == ';' || c == '|' || is_space(c);
    return c == separator || c == '\n' || (separator == ' ' && is_space(c));
}

static bool is_padding(char c, char separator)
{
    return (c == ' ' || c == '\t') && !parts_fields(c, separator);
}

/* The end of the field in quotes that `rest` begins with, or NULL if that is no such field. */
static const char *end_of_quoted(span rest, char separator)
{
    const char *c = rest.start;
    do {
        if (!(c = span_find((span){c + 1, rest.end}, '"')))
            return NULL;
    } while (++c < rest.end && *c == '"');
    while (c < rest.end && is_padding(*c, separator))
        c++;
    return c == rest.end || parts_fields(*c, separator) ? c : NULL;
}

static bool begins_field(const char *record, const char *c, char separator)
{
    while (c > record && is_padding(c[-1], separator))
        c--;
    return c == record || parts_fields(c[-1], separator);
}

/* Takes the text up to the next field in quotes on this line, and skips that field. */
static span take_unquoted(span *rest, const char *record, const char *line_end, char separator)
{
    span taken = {rest->start, line_end};
    for (const char *c = rest->start; (c = span_find((span){c, line_end}, '"')); c++) {
        const char *end = begins_field(record, c, separator)
                              ? end_of_quoted((span){c, rest->end}, separator)
                              : NULL;
        if (end) {
            rest->start = end;
            return (span){taken.start, c};
        }
    }
    rest->start = line_end;
    return taken;
}

span take_record(span *rest, char separator)
{
    const char *record = rest->start, *line_end = NULL;
    while (rest->start != line_end) {
        if (!line_end || rest->start > line_end)
            line_end = span_find(*rest, '\n');
        line_end = line_end ? line_end : rest->end;
        take_unquoted(rest, record, line_end, separator);
    }
    rest->start += line_end < rest->end;
    return (span){record, line_end};
}

static bool has_unquoted(span record, char wanted)
{
    for (span rest = record; !span_empty(rest);)
        if (span_find(take_unquoted(&rest, record.start, record.end, ANY_SEPARATOR), wanted))
            return true;
    return false;
}

/* Spaces and commas beside a tab make it padding. A comma within a field is a decimal one. */
static bool is_parted_by_tabs(span record)
{
    span rest = span_trim(record);
    if (!span_find(rest, '\t'))
        return false;
    while (!span_empty(rest)) {
        span field = span_trim(take_until(&rest, '\t'));
        if (span_find(field, ' ') || span_starts(field, ",") || span_ends(field, ","))
            return false;
    }
    return true;
}

static bool is_parted_by(span record, char separator)
{
    return span_find(record, separator) && has_unquoted(record, separator);
}

char separator_of(span record)
{
    record = glimpse(record);
    if (is_parted_by(record, ';'))
        return ';';
    if (is_parted_by_tabs(record))
        return '\t';
    if (is_parted_by(record, '|'))
        return '|';
    return is_parted_by(record, ',') ? ',' : ' ';
}

static span unquoted(span field)
{
    bool quoted = span_length(field) >= 2 && (*field.start == '"' || *field.start == '\'') &&
                  field.end[-1] == *field.start;
    return quoted ? span_trim((span){field.start + 1, field.end - 1}) : field;
}

static bool take_spaced_field(fields *fields, span *field)
{
    span word = take_word(&fields->rest);
    const char *end =
        span_starts(word, "\"") ? end_of_quoted((span){word.start, fields->rest.end}, ' ') : NULL;
    if (end)
        word.end = fields->rest.start = end;
    *field = unquoted(word);
    return !span_empty(word);
}

bool take_field(fields *fields, span *field)
{
    char separator = fields->separator;
    if (separator == ' ')
        return take_spaced_field(fields, field);
    if (fields->ended)
        return false;
    span rest = fields->rest;
    while (!span_empty(rest) && *rest.start != separator && is_space(*rest.start))
        rest.start++;
    const char *end = span_starts(rest, "\"") ? end_of_quoted(rest, separator) : NULL;
    for (end = end ? end : rest.start; end < rest.end && *end != separator;)
        end++;
    *field = unquoted(span_trim((span){rest.start, end}));
    fields->ended = end == rest.end;
    fields->rest.start = end + !fields->ended;
    return true;
}

size_t count_values(span record, char separator)
{
    size_t count = 0;
    span field;
    for (fields fields = fields_of(record, separator); take_field(&fields, &field);)
        count += !span_empty(field);
    return count;
}
