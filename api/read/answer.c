#include "read/answer.h"

#include "read/reader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

bool rule(ruling *ruling, verdict verdict, const char *format, ...)
{
    if (ruling->verdict)
        return true;
    ruling->verdict = verdict;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ruling->reason, sizeof ruling->reason, format, arguments);
    va_end(arguments);
    return true;
}

static void check_row(ruling *ruling, const char *alphabet, span text, int64_t row, int64_t width)
{
    bool allowed[256] = {false};
    for (const char *c = alphabet; *c; c++)
        allowed[(unsigned char)*c] = true;
    span bad = text;
    while (!span_empty(bad) && allowed[(unsigned char)*bad.start])
        bad.start++;
    if (!span_empty(bad)) {
        span after = bad;
        take_character(&after);
        rule(ruling, MALFORMED, "row %" PRId64 ", column %td has %s, which is none of %s", row + 1,
             bad.start - text.start + 1, quote((span){bad.start, after.start}).text, alphabet);
    } else if ((int64_t)span_length(text) != width) {
        rule(ruling, MALFORMED, "row %" PRId64 " has %s than %" PRId64 " character%s", row + 1,
             (int64_t)span_length(text) < width ? "fewer" : "more", width, plural(width));
    }
}

/* Fills in the size where the shape has none. */
static bool check_shape(scope *scope, span text, answer_grid *shape, ruling *ruling)
{
    int64_t rows = 0;
    for (span row = take_word(&text); !span_empty(row) && !ruling->verdict;
         row = take_word(&text)) {
        shape->width = shape->width ? shape->width : (int64_t)span_length(row);
        if (rows && rows == shape->height)
            return rule(ruling, MALFORMED, "%s follows the last row", quote(row).text);
        check_row(ruling, shape->alphabet, row, rows++, shape->width);
        if (!scope_tick(scope, span_length(row) + 32))
            return false;
    }
    if (!rows)
        return rule(ruling, MALFORMED, "the answer has no grid");
    if (rows < shape->height)
        return rule(ruling, MALFORMED, "the grid has %" PRId64 " row%s, not %" PRId64, rows,
                    plural(rows), shape->height);
    shape->height = rows;
    return true;
}

static void mark_row(gw_grid *grid, int row, span text, char character, bool equal)
{
    uint64_t *words = gw_grid_edit_row(grid, row);
    for (size_t column = 0; column < span_length(text); column++)
        words[column / 64] |= (uint64_t)((text.start[column] == character) == equal) << column % 64;
}

bool read_answer_grid(scope *scope, span text, const answer_grid *shape, ruling *ruling)
{
    answer_grid found = *shape;
    if (!check_shape(scope, text, &found, ruling) || ruling->verdict)
        return !scope->error->code;
    if (!scope_new_grid(scope, found.height, found.width, found.marked) ||
        (found.present && !scope_new_grid(scope, found.height, found.width, found.present)))
        return false;
    char absent = found.alphabet[strlen(found.alphabet) - 1];
    for (int row = 0; row < found.height && scope_tick(scope, (size_t)found.width); row++) {
        span word = take_word(&text);
        mark_row(*found.marked, row, word, found.alphabet[0], true);
        if (found.present)
            mark_row(*found.present, row, word, absent, false);
    }
    return !scope->error->code;
}

/* A long array is parsed only as it is read, and a fault in it is the answer's. */
static bool close_answer(items *items, ruling *ruling)
{
    error *error = items->outer->scope->error;
    return items_close(items) ||
           (error->code == INVALID_JSON && rule(ruling, MALFORMED, "%s", withdraw(error).detail));
}

bool read_json_answer_grid(scope *scope, const input *answer, const answer_grid *shape,
                           ruling *ruling)
{
    node rows = node_of(answer), item;
    items items = items_of(json_is_object(rows.json) ? member_of(rows, "grid") : rows);
    buffer text = {.scope = scope};
    for (size_t number = 1; !ruling->verdict && take_item(&items, &item); number++) {
        span row = json_span(item.json), rest = row;
        if (span_empty(row) || span_length(take_word(&rest)) != span_length(row))
            rule(ruling, MALFORMED, "row %zu is not a string of %s", number, shape->alphabet);
        buffer_append(&text, row);
        buffer_puts(&text, "\n");
    }
    bool read =
        close_answer(&items, ruling) && read_answer_grid(scope, buffer_span(&text), shape, ruling);
    buffer_free(&text);
    return read;
}

static void put_position(const json_t *pair, const gw_grid *board, gw_grid *guardians,
                         ruling *ruling)
{
    int64_t row, column;
    if (!read_position(pair, &row, &column))
        rule(ruling, MALFORMED, "a position is not two integers, [row, column]");
    else if (!has_position(board, row, column))
        rule(ruling, WRONG, "the position [%" PRId64 ", %" PRId64 "] is no cell of the board", row,
             column);
    else if (has_position(guardians, row, column))
        rule(ruling, WRONG, "the position [%" PRId64 ", %" PRId64 "] is listed twice", row, column);
    else
        gw_grid_set(guardians, (int)row, (int)column, true);
}

static bool read_positions(scope *scope, node list, const gw_grid *board, gw_grid **guardians,
                           ruling *ruling)
{
    if (!board)
        return rule(ruling, MALFORMED, "positions show no board; send it as grid");
    if (!scope_new_grid(scope, gw_grid_height(board), gw_grid_width(board), guardians))
        return false;
    items items = items_of(list);
    for (node item; !ruling->verdict && take_item(&items, &item);)
        put_position(item.json, board, *guardians, ruling);
    return close_answer(&items, ruling);
}

bool read_json_placement(scope *scope, const input *answer, const gw_grid *board,
                         answered_placement *placement, ruling *ruling)
{
    *placement = (answered_placement){0};
    if (is_position_list(node_of(answer)))
        return read_positions(scope, node_of(answer), board, &placement->guardians, ruling);
    answer_grid shape = {"G.#", board ? gw_grid_height(board) : 0, board ? gw_grid_width(board) : 0,
                         &placement->guardians, &placement->cells};
    if (!read_json_answer_grid(scope, answer, &shape, ruling))
        return false;
    const json_t *count = json_object_get(answer->json, "guardians");
    char text[SCALAR_SIZE];
    if (count && placement->guardians &&
        json_integer_value(count) != gw_grid_count(placement->guardians))
        rule(ruling, WRONG, "the count is %s, but the grid holds %" PRId64,
             quote(json_as_text(count, text)).text, gw_grid_count(placement->guardians));
    return true;
}
