/* Layers: inputs besides the board, and of its size. */
#include "read/reader.h"

/* A layer's fault is told with its name. Too many cells are just the wrong size. Returns false. */
static bool name_the_layer(error *recorded, const char *name)
{
    if (recorded->code != INVALID_BOARD && recorded->code != LINE_ENDS_MISSING &&
        recorded->code != TOO_MANY_CELLS)
        return false;
    error why = withdraw(recorded);
    fail(recorded, INVALID_PARAMETER, "%s: %.480s", name, why.detail);
    recorded->line = why.line;
    recorded->column = why.column;
    return false;
}

/* The options are those for a picture that nothing was said about. */
static reader layer_reader(scope *scope, const gw_grid *cells, board *layer)
{
    *layer = (board){0};
    return (reader){scope, reading_options_of(&(arguments){0}, false), layer, .like = cells};
}

/* An empty layer is a choice. One whose cells are all removed ones was read the wrong way round. */
static bool meets_board(const reader *reader)
{
    const gw_grid *mask = reader->board->cells;
    uint64_t shared = 0;
    for (int row = 0; row < gw_grid_height(mask); row++)
        for (int i = 0; i * 64 < gw_grid_width(mask); i++)
            shared |= gw_grid_row(mask, row)[i] & gw_grid_row(reader->like, row)[i];
    return shared || !gw_grid_count(mask) ||
           REFUSE(reader, "none of its cells (. or 1 or light) is a cell of the board, so it looks "
                          "inverted; open and invert apply only to the board");
}

bool read_mask(scope *scope, const input *input, const reading_options *options, const char *name,
               const gw_grid *cells, gw_grid **mask)
{
    board layer;
    reader reader = layer_reader(scope, cells, &layer);
    reader.options.threshold = options->threshold;
    reader.options.cell = options->cell;
    bool read =
        (read_input(&reader, input) && meets_board(&reader)) || name_the_layer(scope->error, name);
    *mask = layer.cells;
    layer.cells = NULL;
    board_free(&layer);
    return read;
}

bool read_weights(const input *input, const char *name, const gw_grid *cells, buffer *weights)
{
    board layer;
    reader reader = layer_reader(weights->scope, cells, &layer);
    reader.amounts = weights;
    bool read = read_input(&reader, input) || name_the_layer(weights->scope->error, name);
    board_free(&layer);
    return read;
}

bool read_guardians(scope *scope, const input *input, const char *name, const board *on,
                    misfits misfits, gw_grid **guardians)
{
    board layer;
    reader reader = layer_reader(scope, on->cells, &layer);
    reader.board_cell_pixels = on->cell_pixels;
    bool read = read_any_guardians(&reader, input, misfits) || name_the_layer(scope->error, name);
    *guardians = layer.start;
    layer.start = NULL;
    board_free(&layer);
    return read;
}
