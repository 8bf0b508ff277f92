/* Making a board's cells, and what the numbers of a table or an array mean for them. */
#include "read/reader.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

bool fail_in(const reader *reader, place place, const char *format, ...)
{
    char detail[DETAIL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    return place.in_text
               ? fail_at(reader->scope->error, INVALID_BOARD, reader->text, place.in_text, "%s",
                         detail)
               : REFUSE(reader, "row %d, column %d: %s", place.row + 1, place.column + 1, detail);
}

/* An option that did nothing would leave the user with another board than the one meant. */
static const char *conflict_with(const reading_options *options, content content)
{
    bool by_values = !span_empty(options->open_values);
    if (content == PIXELS && (by_values || !span_empty(options->open)))
        return "open and open_values do not apply to a picture; use threshold and invert";
    if (content != PIXELS && options->invert)
        return "invert applies only to a picture; name the cells with open or open_values";
    if (content != NUMBERS && by_values)
        return "open_values applies to a table or an array; name a drawing's cells with open";
    return NULL;
}

static bool match_board(const reader *reader, int64_t height, int64_t width)
{
    const gw_grid *like = reader->like;
    return !like || (height == gw_grid_height(like) && width == gw_grid_width(like)) ||
           REFUSE(reader, "it has %" PRId64 " row%s of %" PRId64 ", but the board has %d of %d",
                  height, plural(height), width, gw_grid_height(like), gw_grid_width(like));
}

static bool begin_amounts(const reader *reader, size_t count)
{
    if (count > reader->bytes)
        return REFUSE(reader, "its rows are too short to hold a number for each place");
    if (!buffer_reserve(reader->amounts, count * sizeof(uint32_t)))
        return false;
    memset(reader->amounts->data, 0, count * sizeof(uint32_t));
    return true;
}

bool begin_cells(reader *reader, content content, int64_t height, int64_t width)
{
    const char *conflict = conflict_with(&reader->options, content);
    if (conflict)
        return fail(reader->scope->error, CONFLICTING_PARAMETERS, "%s", conflict);
    if (reader->wants_guardians && content != DOTS_AND_GUARDIANS)
        return REFUSE(reader, "it must be positions (in CSV, the columns row and column), a "
                              "drawing with G, or a reply");
    if (reader->amounts && content != NUMBERS)
        return REFUSE(reader, "it must be rows of integers, not a drawing or a picture");
    if (height < 1 || width < 1)
        return REFUSE(reader, "a board has at least 1 row and 1 column, not %" PRId64 " x %" PRId64,
                      height, width);
    return match_board(reader, height, width) &&
           scope_new_grid(reader->scope, height, width, &reader->board->cells) &&
           (!reader->amounts || begin_amounts(reader, (size_t)(height * width)));
}

static meaning meaning_in_ranges(const ranges *ranges, double number)
{
    for (const struct range *range = ranges->ranges; range < ranges->ranges + ranges->count;
         range++)
        if (number >= range->least && number <= range->most)
            return MEANS_CELL;
    return MEANS_REMOVED;
}

/* open=12 may have been meant as twelve, so larger numbers are only known if it is one digit. */
static meaning meaning_by_digit(span open, double number)
{
    if (number != trunc(number))
        return MEANS_NOTHING;
    if (number >= 0 && number <= 9)
        return span_find(open, (char)('0' + (int)number)) ? MEANS_CELL : MEANS_REMOVED;
    return span_length(open) == 1 ? MEANS_REMOVED : MEANS_NOTHING;
}

static meaning meaning_of_number(const reader *reader, double number)
{
    if (reader->ranges)
        return meaning_in_ranges(reader->ranges, number);
    if (!span_empty(reader->options.open))
        return meaning_by_digit(reader->options.open, number);
    return number == 0 || number == 1 ? (meaning)(number == 1) : MEANS_NOTHING;
}

static bool note_unknown(reader *reader, place place, double number)
{
    for (size_t i = 0; i < reader->unknown_count; i++)
        if (reader->unknown[i] == number || (isnan(number) && isnan(reader->unknown[i])))
            return true;
    if (!reader->unknown_count)
        reader->first_unknown = place;
    reader->unknown[reader->unknown_count++] = number;
    return reader->unknown_count < MOST_UNKNOWN || end_numbers(reader);
}

static bool put_amount(const reader *reader, place place, double number)
{
    if (!(number >= 0 && number <= GW_MAX_WEIGHT) || number != (uint32_t)number)
        return fail_in(reader, place, "%.15g is not an integer from 0 to %d", number,
                       GW_MAX_WEIGHT);
    uint32_t *amounts = (void *)reader->amounts->data;
    amounts[place.row * gw_grid_width(reader->like) + place.column] = (uint32_t)number;
    return true;
}

bool put_number(reader *reader, place place, double number)
{
    if (reader->amounts)
        return put_amount(reader, place, number);
    meaning meaning = meaning_of_number(reader, number);
    if (meaning == MEANS_NOTHING)
        return note_unknown(reader, place, number);
    gw_grid_edit_row(reader->board->cells, place.row)[place.column / 64] |= (uint64_t)meaning
                                                                            << place.column % 64;
    return true;
}

bool fail_on_value(const reader *reader, place place, span value)
{
    bool any_number = takes_any_number(reader) || !span_empty(reader->options.open);
    return fail_in(reader, place, "unknown value %s; %s", quote(value).text,
                   any_number ? "each value of a table must be a number"
                              : "a cell is 1 or TRUE, and a removed cell is 0 or FALSE");
}

bool end_numbers(const reader *reader)
{
    if (!reader->unknown_count)
        return !reader->scope->error->code;
    char list[MOST_UNKNOWN * SCALAR_SIZE], *out = list;
    for (size_t i = 0; i < reader->unknown_count; i++)
        out += snprintf(out, SCALAR_SIZE, "%s'%.15g'", i ? ", " : "", reader->unknown[i]);
    return fail_in(reader, reader->first_unknown, "unknown value%s %s%s; %s",
                   plural((int64_t)reader->unknown_count), list,
                   reader->unknown_count == MOST_UNKNOWN ? ", ..." : "",
                   reader->like
                       ? "a layer holds only 1 and 0"
                       : "a cell is 1 and a removed cell is 0. To read other numbers, name "
                         "those that are cells with open_values=");
}

bool find_off_board(const gw_grid *grid, const gw_grid *cells, place *found)
{
    for (int row = 0; row < gw_grid_height(grid); row++) {
        const uint64_t *words = gw_grid_row(grid, row), *allowed = gw_grid_row(cells, row);
        for (int i = 0; i * 64 < gw_grid_width(grid); i++)
            if (words[i] & ~allowed[i]) {
                *found = (place){row, i * 64 + __builtin_ctzll(words[i] & ~allowed[i])};
                return true;
            }
    }
    return false;
}

void keep_on_board(gw_grid *grid, const gw_grid *cells)
{
    for (int row = 0; row < gw_grid_height(grid); row++)
        for (int i = 0; i * 64 < gw_grid_width(grid); i++)
            gw_grid_edit_row(grid, row)[i] &= gw_grid_row(cells, row)[i];
}
