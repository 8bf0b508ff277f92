/* A drawing: a row a line, a character a cell. */
#include "read/text/text.h"

/* ---- With open=, any character may be a removed cell, so other text needs a second look ---- */

/* A character, a number or a word, with what a program puts around it. Not a stretch of a row. */
static bool is_token(span field, span open)
{
    field = span_skip(field, "([{'\"");
    while (!span_empty(field) && field.end[-1] && strchr(")]}'\"", field.end[-1]))
        field.end--;
    size_t letters = 0, drawn = 0;
    for (const char *c = field.start; c < field.end; c++) {
        letters += is_ascii(*c) && (is_letter(*c) || is_digit(*c));
        drawn += span_find(open, *c) || *c == *field.start;
    }
    double number;
    return count_characters(field) <= 1 || read_number(field, &number) ||
           (letters == span_length(field) && (drawn < letters || !span_find(open, *field.start)));
}

/* As in ". # ." or "yes,no". A separator that is a cell itself is none. */
static bool has_tokens(span row, span open)
{
    char separator = separator_of(row);
    size_t count = 0;
    span field;
    if (span_find(open, separator) || (separator == ' ' && !span_find(row, ' ')))
        return false;
    /* Bars are walls in many drawings, so they must part values. */
    if (separator == '|' &&
        (span_search(row, span_of("||")) || count_values(glimpse(row), '|') < 2))
        return false;
    for (fields fields = fields_of(glimpse(row), separator); take_field(&fields, &field); count++)
        if (!is_token(field, open))
            return false;
    return count > 1;
}

/* As in "..#", with or without a comma after it. */
static bool is_quoted(span row, span open)
{
    row.end -= span_ends(row, ",");
    return span_length(row) > 2 && (*row.start == '"' || *row.start == '\'') &&
           row.end[-1] == *row.start && !span_find(open, *row.start);
}

bool is_regular_table(const source *source)
{
    span open = source->reader->hints.open, rest = source->rest, row;
    bool regular = false;
    while (!span_empty(open) && !span_empty(row = span_trim(take_line(&rest)))) {
        if (is_rule(row))
            continue;
        regular = has_tokens(row, open) || is_quoted(row, open);
        if (!regular || !scope_tick(source->reader->scope, 8 * span_length(row) + 8))
            break;
    }
    return regular;
}

/* Padding would turn a title or a comment into a row. Three different letters make a word. */
static bool is_caption(span row, span open)
{
    size_t run = 0;
    for (const char *c = row.start; c < row.end && run < 3; c++) {
        bool fresh = (run < 1 || c[-1] != *c) && (run < 2 || c[-2] != *c);
        run = !is_ascii(*c) || !is_letter(*c) || span_find(open, *c) ? 0 : fresh ? run + 1 : 1;
    }
    return run == 3 || span_starts(row, ";");
}

/* ---- Rows ---- */

typedef struct layout {
    bool pads;         /* short rows end in removed cells */
    bool spaces_count; /* as characters of the board, rather than as padding */
    size_t indent;     /* of every row, where spaces do not count */
    size_t width;
    bool keeps_spaces; /* a line of spaces that is as wide as the drawing is a row */
} layout;

/* It is empty at the end. */
static span take_row(span *rest, const layout *layout)
{
    while (layout->keeps_spaces && !span_empty(*rest)) {
        span line = take_until(rest, '\n');
        if (!span_empty(span_trim(line)))
            return layout->spaces_count ? line : span_trim(line);
        if (span_length(line) == layout->indent + layout->width && span_empty(span_skip(line, " ")))
            return (span){line.start + layout->indent, line.end};
    }
    return span_trim(take_line(rest));
}

/* Spaces count where one is a cell, where one lies inside a row, and where the indents differ. */
static bool lay_out_with_open(const source *source, layout *layout)
{
    span first = first_line_of(source->rest);
    size_t indent = (size_t)(span_trim_start(first).start - first.start), widest = 0;
    layout->spaces_count = layout->pads = span_find(source->reader->hints.open, ' ');
    for (span rest = source->rest; !span_empty(rest);) {
        span line = take_until(&rest, '\n'), row = span_trim(line);
        size_t length = layout->pads ? count_characters(line) : 0;
        widest = length > widest ? length : widest;
        layout->spaces_count |=
            !span_empty(row) && (span_find(row, ' ') || row.start != line.start + indent);
        if (!scope_tick(source->reader->scope, span_length(line) + 8))
            return false;
    }
    layout->indent = layout->spaces_count ? 0 : indent;
    layout->width = widest;
    layout->keeps_spaces = true;
    return true;
}

static bool lay_out(const source *source, layout *layout)
{
    span rest = source->rest, first = take_line(&rest);
    if (!span_empty(source->reader->hints.open) && !lay_out_with_open(source, layout))
        return false;
    if (!layout->pads)
        layout->width = count_characters(layout->spaces_count ? first : span_trim(first));
    return layout->width || FAIL_AT(source, source->rest.start, "the board has no rows");
}

static int64_t count_rows(span rest, const layout *layout)
{
    int64_t count = 0;
    while (count <= GW_MAX_SIDE && !span_empty(take_row(&rest, layout)))
        count++;
    return count;
}

static bool fail_on_character(const source *source, const alphabet *alphabet, span character)
{
    return FAIL_AT(source, character.start, "unknown character %s; %s. " OPEN_HINT,
                   quote(character).text, alphabet->rule);
}

static bool check_length(const source *source, const layout *layout, span row, bool *ragged)
{
    size_t length = count_characters(row);
    *ragged |= length != layout->width;
    if (length == layout->width || layout->pads)
        return true;
    for (size_t i = 0; i < layout->width && !span_empty(row); i++)
        take_sequence(&row);
    return FAIL_AT(source, row.start, "this row has %zu character%s, but the first has %zu", length,
                   plural((int64_t)length), layout->width);
}

static bool read_rows(const source *source, const alphabet *alphabet, const layout *layout)
{
    int height = gw_grid_height(source->reader->board.cells);
    span rest = source->rest, caption = {0}, unknown;
    bool ragged = false;
    for (int i = 0; i < height; i++) {
        span row = take_row(&rest, layout);
        if (!read_character_row(source->reader, alphabet, i, row, &unknown))
            return fail_on_character(source, alphabet, unknown);
        if (!check_length(source, layout, row, &ragged))
            return false;
        if ((i == 0 || i == height - 1) && !caption.start && is_caption(row, alphabet->open))
            caption = row;
    }
    return !ragged || !caption.start ||
           FAIL_AT(source, caption.start, "%s looks like a title or a comment; remove it",
                   quote(caption).text);
}

static bool refuse_other_text(const source *source, const alphabet *alphabet)
{
    const char *stray = span_empty(alphabet->open) ? NULL : find_stray_byte(source->rest);
    if (stray)
        return fail_on_character(source, alphabet, span_from(stray, 1));
    return !is_regular_table(source) ||
           FAIL_AT(source, span_trim_start(source->rest).start,
                   "these look like values with separators or quotes around them; write a drawing "
                   "without those, or a table of 1 and 0");
}

bool read_drawing_in(const source *source, dialect dialect, declared size)
{
    reader *reader = source->reader;
    alphabet alphabet = alphabet_of(dialect, reader->hints.open);
    layout layout = {0};
    if ((size.place && !admit_declared(source, size)) || !refuse_other_text(source, &alphabet) ||
        !lay_out(source, &layout))
        return false;
    int64_t height = count_rows(source->rest, &layout), width = (int64_t)layout.width;
    return begin_rows(reader, (header){content_of(dialect, alphabet.open), height, width}) &&
           read_rows(source, &alphabet, &layout) && match_declared(source, size, height, width);
}

bool read_drawing(const source *source, declared size)
{
    span first = span_trim_start(source->rest);
    return read_drawing_in(source, dialect_of_row(first, source->reader->hints.open), size);
}
