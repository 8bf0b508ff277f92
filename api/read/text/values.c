/* The number that a field holds. */
#include "read/text/text.h"

#include <math.h>

/* Digits with a leading zero are a row of a drawing, not a number. */
static bool has_leading_zero(span digits)
{
    return span_length(digits) > 1 && digits.start[0] == '0' && is_digit(digits.start[1]);
}

static bool read_numeral(span field, double *number)
{
    char text[64];
    int64_t count;
    if (has_leading_zero(span_skip(field, "+-")) || span_length(field) >= sizeof text)
        return false;
    if (span_to_count(field, &count) && count < INT64_MAX) {
        *number = (double)count;
        return true;
    }
    memcpy(text, field.start, span_length(field));
    char *comma = memchr(text, ',', span_length(field));
    if (comma)
        *comma = '.';
    return read_signed(span_from(text, span_length(field)), number);
}

/* Spreadsheets write booleans in their user's language. */
static const struct {
    const char *word;
    double value;
} words[] = {
    {"true", 1},
    {"false", 0},
    {"wahr", 1},
    {"falsch", 0},
    {"vrai", 1},
    {"faux", 0},
    {"vero", 1},
    {"verdadero", 1},
    {"verdadeiro", 1},
    {"falso", 0},
    {"waar", 1},
    {"onwaar", 0},
    {"nan", (double)NAN},
    {"-nan", (double)NAN},
    {"inf", HUGE_VAL},
    {"+inf", HUGE_VAL},
    {"-inf", -HUGE_VAL},
    {"infinity", HUGE_VAL},
    {"-infinity", -HUGE_VAL},
};

bool read_number(span field, double *number)
{
    if (span_length(field) == 1 && is_digit(*field.start)) {
        *number = *field.start - '0';
        return true;
    }
    if (read_numeral(field, number))
        return true;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (span_is_any_case(field, words[i].word)) {
            *number = words[i].value;
            return true;
        }
    return false;
}

bool whole_number_of(span field, int64_t *number)
{
    double value;
    if (span_empty(field) || !is_digit(*field.start) || has_leading_zero(field))
        return false;
    if (span_to_count(field, number))
        return true;
    if (!read_numeral(field, &value) || value > 1e15)
        return false;
    *number = (int64_t)value;
    return (double)*number == value;
}

char digit_of(span field)
{
    double number;
    bool is_one =
        read_number(field, &number) && number >= 0 && number <= 9 && number == (int)number;
    return (char)(is_one ? '0' + (int)number : 0);
}

bool read_pair(span record, char separator, int64_t *first, int64_t *second)
{
    int count = 0;
    span field;
    for (fields fields = fields_of(record, separator); take_field(&fields, &field);)
        if (!span_empty(field) &&
            (++count > 2 || !whole_number_of(field, count == 1 ? first : second)))
            return false;
    return count == 2;
}

/* As in 1,000 or 12.000, which are a thousand times more in one country than in the next. */
static bool may_group_thousands(span field)
{
    size_t length = span_length(field);
    return length >= 5 && length <= 7 && *field.start != '0' && strchr(".,", field.end[-4]) &&
           span_empty(span_skip(field, "0123456789.,"));
}

bool put_field(reader *reader, place place, span field)
{
    double number;
    if (!read_number(field, &number))
        return fail_on_value(reader, place, field);
    if (reader->hints.numbers == AMOUNTS && may_group_thousands(field))
        return fail_in(reader, place,
                       "%s may have decimals or a mark between thousands; write "
                       "integers with neither",
                       quote(field).text);
    return put_number(reader, place, number);
}
