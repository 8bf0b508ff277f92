/* The numbers of a king.in or a table: how lines part into fields, and what a field holds. */
#ifndef API_FIELDS_H
#define API_FIELDS_H

#include "read/alphabet.h"

/* No row of a table within the limits is longer, even of numbers such as 1.000000000000000000e+00.
 */
enum { LONGEST_ROW = 32 << 16, GLIMPSE = 1 << 18 };

/* The start of a line, which is enough to tell its kind. A line may be as long as the body. */
static inline span glimpse(span line)
{
    return span_length(line) > GLIMPSE ? span_from(line.start, GLIMPSE) : line;
}

/* A line being split. The separator ' ' stands for any run of white space. */
typedef struct fields {
    span rest;
    char separator;
    bool ended;
} fields;

/* The separator that a line of a table uses. */
char separator_of(span line);

static inline fields fields_of(span line, char separator)
{
    return (fields){line, separator, false};
}

/* Takes the next field, without padding or quotes. It may be empty. Returns false at the end. */
bool take_field(fields *fields, span *field);

/* The fields that are not empty. */
size_t count_values(span line, char separator);

/* The digit that a field stands for, as in 1, 1.0, 1.000e+00 or TRUE; or else 0. */
char digit_of(span field);

/* What a field means: by its digit, or as removed where open= names one digit and it is another
 * integer. */
meaning meaning_of_field(const alphabet *alphabet, span field);

/* Reads a whole number, which a spreadsheet may have written as 3.0. */
bool whole_number_of(span field, int64_t *number);

/* Whether a line holds two whole numbers and nothing else. */
bool read_size_line(span line, int64_t *height, int64_t *width);

#endif
