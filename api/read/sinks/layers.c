/* Layers: inputs besides the board, and of its size. Those of cells, and those of amounts. */
#include "read/sinks/sinks.h"

#include <inttypes.h>

/* Of a Tiled map, the tile layer of the same name is read. */
hints layer_hints(const char *name, const gw_grid *cells, expected numbers)
{
    return (hints){span_of(""), span_of(name), numbers, gw_grid_height(cells),
                   gw_grid_width(cells)};
}

bool match_board(const reader *reader, int64_t height, int64_t width)
{
    const hints *board = &reader->hints;
    return !is_layer(reader) || (height == board->height && width == board->width) ||
           REFUSE(reader, "it has %" PRId64 " row%s of %" PRId64 ", but the board has %d of %d",
                  height, plural(height), width, board->height, board->width);
}

/* Too many cells are just the wrong size. */
bool name_the_layer(error *recorded, const char *name)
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

/* ---- Masks ---- */

/* An empty layer is a choice. One whose cells are all removed ones was read the wrong way round. */
static bool meets_board(const gw_grid *mask, const gw_grid *cells, error *error)
{
    uint64_t shared = 0;
    for (int row = 0; row < gw_grid_height(mask); row++)
        for (int i = 0; i * 64 < gw_grid_width(mask); i++)
            shared |= gw_grid_row(mask, row)[i] & gw_grid_row(cells, row)[i];
    return shared || !gw_grid_count(mask) ||
           fail(error, INVALID_BOARD,
                "none of its cells (. or 1 or light) is a cell of the board, so it looks "
                "inverted; open and invert apply only to the board");
}

bool read_mask(scope *scope, const input *input, const reading_options *options, const char *name,
               const gw_grid *cells, board *mask)
{
    reading_options pictures = {.threshold = options->threshold, .cell = options->cell};
    return (read_cells(scope, input, &pictures, layer_hints(name, cells, ZEROS_AND_ONES), mask) &&
            meets_board(mask->cells, cells, scope->error)) ||
           name_the_layer(scope->error, name);
}

/* ---- Amounts ---- */

typedef struct amount_sink {
    reader reader;
    buffer *amounts;
} amount_sink;

static bool begin_amounts(reader *reader)
{
    const header *header = &reader->header;
    buffer *amounts = ((amount_sink *)reader)->amounts;
    size_t bytes = (size_t)reader->hints.height * (size_t)reader->hints.width * sizeof(uint32_t);
    if (header->content != NUMBERS && header->content != TILES)
        return REFUSE(reader, "it must be rows of integers, not a drawing or a picture");
    if (!match_board(reader, header->height, header->width) || !buffer_reserve(amounts, bytes))
        return false;
    memset(amounts->data, 0, bytes);
    return true;
}

static bool put_amount(reader *reader, place place, double number)
{
    if (!(number >= 0 && number <= GW_MAX_WEIGHT) || number != (uint32_t)number)
        return fail_in(reader, place, "%.15g is not an integer from 0 to %d", number,
                       GW_MAX_WEIGHT);
    uint32_t *amounts = (void *)((amount_sink *)reader)->amounts->data;
    amounts[place.row * reader->hints.width + place.column] = (uint32_t)number;
    return true;
}

bool read_weights(const input *input, const char *name, const gw_grid *cells, buffer *weights)
{
    scope *scope = weights->scope;
    amount_sink sink = {{scope, {begin_amounts, put_amount}, layer_hints(name, cells, AMOUNTS)},
                        weights};
    return read_input(&sink.reader, input) || name_the_layer(scope->error, name);
}
