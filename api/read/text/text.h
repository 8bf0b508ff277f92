/* What the readers of normalised text share. */
#ifndef API_READ_TEXT_H
#define API_READ_TEXT_H

#include "read/text/alphabet.h"

/* ---- Records and fields: how every table parts, whatever it holds ---- */

/* LONGEST_ROW holds the widest board, even in numbers such as 1.000000000000000000e+00. */
enum { LONGEST_ROW = 32 << 16, GLIMPSE = 1 << 18 };

/* The start of a line, which is enough to tell its kind. A line may be as long as the body. */
static inline span glimpse(span line)
{
    return span_length(line) > GLIMPSE ? span_from(line.start, GLIMPSE) : line;
}

static inline span first_line_of(span text)
{
    return glimpse(take_line(&text));
}

static inline bool is_one_line(span text)
{
    return !span_find(span_trim(text), '\n');
}

/* The separator ' ' stands for any run of white space. This is for a table that has none yet. */
enum { ANY_SEPARATOR = 0 };

/* Takes a line, and those that line breaks in quotes join to it. */
span take_record(span *rest, char separator);

/* The same, after any blank lines. It is empty at the end. */
static inline span take_filled_record(span *rest, char separator)
{
    *rest = from_first_filled_line(*rest);
    return take_record(rest, separator);
}

/* A record being split. */
typedef struct fields {
    span rest;
    char separator;
    bool ended;
} fields;

/* The separator that a record of numbers uses. */
char separator_of(span record);

static inline fields fields_of(span record, char separator)
{
    return (fields){record, separator, false};
}

/* Takes the next field, without padding or quotes. It may be empty. Returns false at the end. */
bool take_field(fields *fields, span *field);

/* The fields that are not empty. */
size_t count_values(span record, char separator);

/* ---- What a field holds ---- */

/* Reads a field by its value, however it is written: 1, -0.1e1, 1,00, TRUE or nan. */
bool read_number(span field, double *number);

/* The digit that a field's value is, or else 0. */
char digit_of(span field);

/* Reads a whole number that is not negative, which a spreadsheet may have written as 3.0. */
bool whole_number_of(span field, int64_t *number);

/* Whether a record holds two whole numbers and nothing else. */
bool read_pair(span record, char separator, int64_t *first, int64_t *second);

static inline bool read_size_line(span line, int64_t *height, int64_t *width)
{
    return read_pair(glimpse(line), separator_of(line), height, width);
}

/* Takes one field of a table as a number. */
bool put_field(reader *reader, place place, span field);

/* ---- Declared sizes ---- */

/* What a size line or a header declares. */
typedef struct declared {
    const char *place; /* NULL if nothing is declared */
    int64_t height, width;
} declared;

/* Refuses a declared size that is empty or past the limits. */
bool admit_declared(const source *source, declared size);

/* Refuses a declared size that is not the one found. */
bool match_declared(const source *source, declared size, int64_t height, int64_t width);

/* Numbers of a declared size, parted by any white space, so that line ends mean nothing. */
typedef struct stream {
    declared size;
    bool by_columns;
    span no_data; /* the value that stands for a removed cell, if any */
    precision precision;
    georeference frame;
} stream;

bool read_stream(const source *source, const stream *stream);

/* ---- Forms that do not name themselves ---- */

/* Tells a king.in, a table and a drawing apart. */
bool read_plain_text(const source *source);

bool is_king(const source *source);
bool read_king(const source *source);
bool read_table(const source *source, span titles, declared size);
bool read_drawing(const source *source, declared size);
bool read_drawing_in(const source *source, dialect dialect, declared size);

/* With open=, anything could be a drawing. Whether every line is rather values and separators. */
bool is_regular_table(const source *source);

/* ---- Forms that name themselves. A source for these begins with no white space ---- */

/* NULL for a king.in, a table or a drawing. */
const form *text_form_of(const source *source);

bool is_moving_ai(const source *source);
bool read_moving_ai(const source *source);
bool is_ascii_grid(const source *source);
bool read_ascii_grid(const source *source);
bool is_octave(const source *source);
bool read_octave(const source *source);
bool is_king_out(const source *source);
bool read_king_out(const source *source);

/* These are only refused. The first three need no reader. */
bool is_r_matrix(const source *source);
bool is_matlab_matrix(const source *source);
bool is_list_of_guardians(const source *source);
bool is_dxf(const source *source);
bool is_ros_map(const source *source);
bool is_printed_occupancy_grid(const source *source);
bool is_svg(const source *source);
bool is_markup(const source *source);
bool is_json_in_a_string(const source *source);
bool is_program_literal(const source *source);
bool is_form_field(const source *source);
bool has_joined_lines(const source *source);
bool fail_on_joined_lines(const source *source);

/*
 * ---- Labels: what stands around a board's numbers ----
 * Titles and column names are skipped. Column numbers and an index would be read as cells, so they
 * are refused.
 */

/* Any byte past ASCII counts as one. */
static inline bool is_letter(char c)
{
    return !is_ascii(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

/* Whether a line belongs to a king.in or a table, rather than to a drawing or a title. */
bool is_numbers(span line);

/* The line under a Markdown table's header: |---|:-:| */
bool is_rule(span line);

/* Returns the text from its first line that is not a title. */
span skip_titles(scope *scope, span text);

/* Refuses a line of `least` or more values that count up from 0 or 1. */
bool refuse_numbered_header(const source *source, span line, int least);

/* Refuses a title that may as well be a row of a table whose values are the fields from `first`. */
bool refuse_row_like_title(const source *source, span title, char separator, size_t first,
                           size_t width);

/* Refuses the first field of these records that is no number. Titles have no number at all. */
bool refuse_text(const source *records, char separator, bool may_have_titles);

/* Whether these names leave a table's first column, which is its field `first`, without one. */
bool leaves_index_unnamed(span title, char separator, int64_t first, size_t width);

#endif
