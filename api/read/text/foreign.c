/* Recognises text that is no board as it stands, so that it can be refused by its name. */
#include "read/text/text.h"

#define DIGITS_AND_SIGNS "0123456789.+-"

static bool contains(span text, const char *part)
{
    return span_search(text, span_of(part));
}

/* Column numbers such as [,1], or row numbers such as [1,] on the first or second line. */
bool is_r_matrix(const source *source)
{
    span rest = glimpse(source->rest);
    if (span_starts(rest, "[,1]") || span_starts(rest, "[1,] ") || span_starts(rest, "[1] "))
        return true;
    take_line(&rest);
    return !span_starts(source->rest, "[") && span_starts(span_trim_start(rest), "[1,] ");
}

/* Without brackets it is one line, and 1,00;0,00 is rather a row with decimal commas. */
static bool has_rows_between_semicolons(span text)
{
    span rest = glimpse(text);
    if (!span_find(rest, ';') || !is_one_line(text))
        return false;
    span row = span_trim(take_until(&rest, ';')), field;
    size_t count = 0;
    for (fields fields = fields_of(row, separator_of(row)); take_field(&fields, &field); count++)
        if (!digit_of(field))
            return false;
    return count > 1 && !span_empty(span_trim(rest));
}

/* As in [1 0; 0 1], where JSON would have a comma or a bracket after the numbers. */
bool is_matlab_matrix(const source *source)
{
    span rest = source->rest;
    if (!take_prefix(&rest, "["))
        return has_rows_between_semicolons(rest);
    span first = span_trim_start(glimpse(rest)), after = span_skip(first, DIGITS_AND_SIGNS);
    span second = span_trim_start(after);
    return after.start > first.start &&
           (span_starts(span_skip(after, DIGITS_AND_SIGNS ", "), ";") ||
            (!span_empty(second) && is_digit(*second.start)));
}

/* Pairs of lines: a code, and its value. 999 is a comment's code. */
bool is_dxf(const source *source)
{
    span rest = glimpse(source->rest), code;
    while (span_is(code = span_trim(take_line(&rest)), "999"))
        take_until(&rest, '\n');
    return span_is(code, "0") && span_is(span_trim(take_line(&rest)), "SECTION");
}

/* Whether a line among the first few begins with this key of YAML. */
static bool has_key(span text, const char *key)
{
    enum { HEAD = 2048 };
    span head = span_length(text) > HEAD ? span_from(text.start, HEAD) : text;
    const char *found = span_find(head, ':') ? span_search(head, span_of(key)) : NULL;
    return found && (found == head.start || is_space(found[-1]));
}

bool is_ros_map(const source *source)
{
    return has_key(source->rest, "image:") && has_key(source->rest, "resolution:");
}

/* As `ros2 topic echo` prints it. */
bool is_printed_occupancy_grid(const source *source)
{
    return has_key(source->rest, "map_load_time:") && has_key(source->rest, "resolution:");
}

bool is_markup(const source *source)
{
    static const char *const starts[] = {"<?xml", "<!DOCTYPE", "<!doctype", "<!--",
                                         "<svg",  "<html",     "<table",    "<map "};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (span_starts(source->rest, starts[i]))
            return true;
    return false;
}

bool is_svg(const source *source)
{
    return is_markup(source) && contains(glimpse(source->rest), "<svg");
}

/* The quotes are gone if the text is a JSON member. */
bool is_json_in_a_string(const source *source)
{
    span text = span_trim(source->rest), inside = span_skip(text, "\"");
    if (!span_starts(inside, "[") && !span_starts(inside, "{"))
        return false;
    span first = span_skip(inside, "[{ \n");
    return !span_empty(first) && strchr("\"\\01tf", *first.start) && span_find(text, ',') &&
           strchr("\"]}", text.end[-1]);
}

/* As in array([[1, 0], [0, 1]]) or A = [1 0; 0 1]; and not as in a title such as "Floor (1)". */
bool is_program_literal(const source *source)
{
    span text = span_trim(source->rest);
    text.end -= span_ends(text, ";");
    if (span_empty(text) || !text.end[-1] || !strchr(")]}", text.end[-1]))
        return false;
    span rest = glimpse(text);
    while (!span_empty(rest) && !strchr("([{\n", *rest.start))
        rest.start++;
    span first = span_skip(rest, "([{c \n");
    return !span_starts(rest, "\n") && !span_empty(first) && strchr("\"'01TFtf", *first.start) &&
           (span_find(first, ',') || span_find(first, ' '));
}

/* Another name than these, as in sep=; or scale=2, is a title if lines follow it. */
bool is_form_field(const source *source)
{
    static const char *const names[] = {"board", "grid", "file", "data", "body", "text", "input"};
    span text = source->rest, value = span_skip(text, "abcdefghijklmnopqrstuvwxyz_");
    span name = {text.start, value.start};
    if (span_empty(name) || !take_prefix(&value, "="))
        return false;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (span_is(name, names[i]) && !span_empty(value) && !is_letter(*value.start))
            return true;
    return may_have_lost_line_ends(text, source->reader->hints.labelled_as_form) ||
           (is_one_line(text) && contains(value, "%0A"));
}

static span take_last_word(span *rest)
{
    span word = *rest = span_trim(*rest);
    while (!span_empty(*rest) && !is_space(rest->end[-1]))
        rest->end--;
    return (span){rest->end, word.end};
}

/* A whole row of a drawing or a table, which no row of a table has as one of its values. */
static bool is_whole_row(const reader *reader, span word)
{
    double number;
    bool any_number = takes_any_number(reader) || !span_empty(reader->hints.open);
    if (read_number(word, &number) && (any_number || digit_of(word)))
        return false;
    return span_length(word) > 1 && span_empty(span_skip(word, ".#G01,;")) &&
           !strchr(",;", word.end[-1]);
}

/* One line, with spaces where the line ends were, or with a backslash and an n. */
bool has_joined_lines(const source *source)
{
    span rest = source->rest, open = source->reader->hints.open;
    int64_t height, width;
    if (!is_one_line(rest) || span_find(open, ' ') || span_find(open, '\\'))
        return false;
    if (contains(rest, "\\n"))
        return true;
    span last = take_last_word(&rest), before = take_last_word(&rest);
    return span_length(last) == span_length(before) && is_whole_row(source->reader, last) &&
           is_whole_row(source->reader, before) && !read_size_line(source->rest, &height, &width);
}

bool fail_on_joined_lines(const source *source)
{
    return fail(
        source->reader->scope->error, LINE_ENDS_MISSING,
        contains(source->rest, "\\n")
            ? "the line ends are written as \\n; send real ones, as printf does, with "
              "--data-binary"
            : "the rows are joined into one line, as PowerShell joins those of Get-Content; "
              "use -InFile or Get-Content -Raw, or curl --data-binary @file");
}
