/* Guardians as a layer: positions in JSON or in a table, a drawing with G, or a reply. */
#include "read/sinks/sinks.h"
#include "read/text/positions.h"

#include <inttypes.h>

/* Whatever the form, the guardians end in the `start` of the reader's board. */
typedef struct guardian_sink {
    reader reader;
    const board *on;
    misfits misfits;
} guardian_sink;

static bool make_guardians(reader *reader)
{
    return scope_new_grid(reader->scope, reader->hints.height, reader->hints.width,
                          &reader->board.start);
}

static bool put_guardian(const guardian_sink *sink, int64_t row, int64_t column)
{
    const reader *reader = &sink->reader;
    if (has_position(sink->on->cells, row, column))
        gw_grid_set(reader->board.start, (int)row, (int)column, true);
    else if (sink->misfits == REFUSE_MISFITS)
        return REFUSE(reader,
                      "the position [%" PRId64 ", %" PRId64 "] is no cell of the board; a position "
                      "is [row, column], from 0",
                      row, column);
    return scope_tick(reader->scope, 16);
}

static bool read_json_positions(guardian_sink *sink, node list)
{
    items items = items_of(list);
    node item;
    bool read = make_guardians(&sink->reader);
    for (size_t i = 1; read && take_item(&items, &item); i++) {
        int64_t row, column;
        read = read_position(item.json, &row, &column)
                   ? put_guardian(sink, row, column)
                   : REFUSE(&sink->reader, "position %zu is not two integers, [row, column]", i);
    }
    return items_close(&items);
}

/* A guardian's pixel tells whether the list was made with another cell size. */
static bool check_pixel(const position_table *table, const position *at, int side)
{
    return !side || !at->has_pixel || (at->y / side == at->row && at->x / side == at->column) ||
           FAIL_AT(&table->source, at->in_text,
                   "the pixel x,y is not in that row and column with cell=%d; use the cell that "
                   "the list was made with, or remove x and y",
                   side);
}

static bool read_positions(guardian_sink *sink, position_table *table)
{
    bool read = check_position_names(table) && make_guardians(&sink->reader);
    for (position at; read && take_position(table, &at);)
        read =
            check_pixel(table, &at, sink->on->cell_pixels) && put_guardian(sink, at.row, at.column);
    return !sink->reader.scope->error->code;
}

static bool begin_drawing(reader *reader)
{
    return reader->header.content == DOTS_AND_GUARDIANS
               ? make_cells(reader, reader->header.height, reader->header.width)
               : REFUSE(reader, "it must be positions (in CSV, the columns row and column), a "
                                "drawing with G, or a reply");
}

static bool read_drawn(guardian_sink *sink, const input *input)
{
    reader *reader = &sink->reader;
    board *drawn = &reader->board;
    if (!read_input(reader, input))
        return false;
    if (drawn->pins) {
        drawn->start = drawn->pins;
        drawn->pins = NULL;
    }
    if (!drawn->start)
        return make_guardians(reader);
    place misfit;
    if (sink->misfits == REFUSE_MISFITS && find_off_board(drawn->start, sink->on->cells, &misfit))
        return fail_in(reader, misfit, "the guardian here is on no cell of the board");
    keep_on_board(drawn->start, sink->on->cells);
    return true;
}

/* Text in a JSON string is as raw as a file. */
static bool read_any(guardian_sink *sink, const input *input, buffer *copy)
{
    reader *reader = &sink->reader;
    if (is_position_list(node_of(input)))
        return read_json_positions(sink, node_of(input));
    if (input->json ? !json_is_string(input->json) : input->binary != NULL)
        return read_drawn(sink, input);
    reader->text = input->json ? json_span(input->json) : input->text;
    if (input->json && !normalise(&reader->text, copy))
        return false;
    position_table table;
    return find_positions(&(source){reader, reader->text}, &table) ? read_positions(sink, &table)
                                                                   : read_drawn(sink, input);
}

bool read_guardians(scope *scope, const input *input, const char *name, const board *on,
                    misfits misfits, gw_grid **guardians)
{
    guardian_sink sink = {
        {scope, {begin_drawing}, layer_hints(name, on->cells, ZEROS_AND_ONES)}, on, misfits};
    buffer copy = {.scope = scope};
    bool read = read_any(&sink, input, &copy) || name_the_layer(scope->error, name);
    buffer_free(&copy);
    *guardians = sink.reader.board.start;
    sink.reader.board.start = NULL;
    board_free(&sink.reader.board);
    return read;
}
