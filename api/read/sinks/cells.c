/* Cells from any form: a board, or a layer that marks some of a board's cells. */
#include "read/sinks/sinks.h"

#include <math.h>

/* An option that did nothing would leave the user with another board than the one meant. */
static const char *conflict_with(const reading_options *options, content content)
{
    bool by_values = !span_empty(options->open_values);
    if (content == PIXELS && (by_values || !span_empty(options->open)))
        return "open and open_values do not apply to a picture; use threshold and invert";
    if (content != PIXELS && options->invert)
        return "invert applies only to a picture; name the cells with open or open_values";
    if (content != NUMBERS && content != TILES && by_values)
        return "open_values applies to a table or an array; name a drawing's cells with open";
    if (content != TILES && !span_empty(options->layer))
        return "layer applies only to a Tiled map";
    return NULL;
}

bool make_cells(reader *reader, int64_t height, int64_t width)
{
    return match_board(reader, height, width) &&
           scope_new_grid(reader->scope, height, width, &reader->board.cells);
}

/* A degree of longitude shrinks towards the poles. */
static double aspect_of(const header *header)
{
    const georeference *frame = &header->frame;
    double latitude = frame->origin.y + frame->row.y * (double)header->height / 2;
    double shrink = frame->projection == GEOGRAPHIC ? cos(latitude * M_PI / 180) : 1;
    return frame->is_given ? hypot(frame->row.x * shrink, frame->row.y) /
                                 hypot(frame->column.x * shrink, frame->column.y)
                           : 0;
}

static bool begin_cells(reader *reader)
{
    cell_sink *sink = cell_sink_of(reader);
    const header *header = &reader->header;
    const char *conflict = conflict_with(&sink->options, header->content);
    if (conflict)
        return fail(reader->scope->error, CONFLICTING_PARAMETERS, "%s", conflict);
    reader->board.cell_aspect = aspect_of(header);
    if (header->content == PIXELS)
        return begin_pixels(sink);
    return make_cells(reader, header->height, header->width) && begin_numbers(sink);
}

bool read_cells(scope *scope, const input *input, const reading_options *options, hints hints,
                board *board)
{
    cell_sink sink = {{scope, {begin_cells}, hints}, *options, .marks.scope = scope};
    bool read = read_ranges(options->open_values, &sink.ranges, scope->error) &&
                read_input(&sink.reader, input);
    buffer_free(&sink.marks);
    *board = sink.reader.board;
    return read;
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

/* ---- Boards ---- */

static bool remove_unwanted_parts(scope *scope, const reading_options *options, const board *board)
{
    gw_hooks hooks = scope_hooks(scope);
    gw_part_options parts = {options->remove_outside, options->min_part};
    if (!scope_accepts(scope, gw_remove_parts(board->cells, &parts, &hooks)))
        return false;
    if (board->start)
        keep_on_board(board->start, board->cells);
    place pin;
    return !board->pins || !find_off_board(board->pins, board->cells, &pin) ||
           fail_in(&(reader){scope}, pin,
                   "outside or min_part removes the cell of this pinned guardian");
}

bool read_board(scope *scope, const input *input, const reading_options *options, board *board)
{
    bool by_values = !span_empty(options->open_values);
    hints hints = {options->open, options->layer, by_values ? ANY_NUMBERS : ZEROS_AND_ONES,
                   .labelled_as_form = options->labelled_as_form};
    *board = (struct board){0};
    if (by_values && !span_empty(options->open))
        return fail(scope->error, CONFLICTING_PARAMETERS, "give open or open_values, not both");
    return read_cells(scope, input, options, hints, board) &&
           remove_unwanted_parts(scope, options, board);
}

void board_free(board *board)
{
    gw_grid_free(board->cells);
    gw_grid_free(board->pins);
    gw_grid_free(board->start);
    *board = (struct board){0};
}
