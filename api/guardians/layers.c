/* A task's board and its layers, each from a JSON member, a part or a file. */
#include "guardians/guardians.h"

#include <math.h>

typedef bool layer_reader(task *task, const input *layer, const char *name);

static reading_options options_of(const task *task)
{
    return reading_options_of(&task->request->arguments, task->request->labelled_as_form);
}

static bool read_mask_into(task *task, const input *layer, const char *name, gw_grid **mask)
{
    reading_options options = options_of(task);
    board read;
    bool is_read = read_mask(task->request->scope, layer, &options, name, task->board.cells, &read);
    task->has_picture |= read.cell_pixels > 0;
    *mask = read.cells;
    read.cells = NULL;
    board_free(&read);
    return is_read;
}

static bool read_sites(task *task, const input *layer, const char *name)
{
    return read_mask_into(task, layer, name, &task->sites);
}

static bool read_targets(task *task, const input *layer, const char *name)
{
    return read_mask_into(task, layer, name, &task->targets);
}

static bool read_guardian_weights(task *task, const input *layer, const char *name)
{
    return read_weights(layer, name, task->board.cells, &task->weights);
}

static bool read_demand(task *task, const input *layer, const char *name)
{
    return read_weights(layer, name, task->board.cells, &task->demand);
}

static void add_bits(gw_grid *to, const gw_grid *from)
{
    int words = (gw_grid_width(from) + 63) / 64;
    for (int row = 0; row < gw_grid_height(from); row++) {
        uint64_t *sum = gw_grid_edit_row(to, row);
        const uint64_t *added = gw_grid_row(from, row);
        for (int i = 0; i < words; i++)
            sum[i] |= added[i];
    }
}

/* They join those that are drawn on the board. */
static bool read_pins(task *task, const input *layer, const char *name)
{
    board *board = &task->board;
    gw_grid *drawn = board->pins;
    board->pins = NULL;
    bool read =
        read_guardians(task->request->scope, layer, name, board, REFUSE_MISFITS, &board->pins);
    if (read && drawn)
        add_bits(board->pins, drawn);
    gw_grid_free(drawn);
    return read;
}

/* It replaces the guardians of a reply that was sent as the board. */
static bool read_start(task *task, const input *layer, const char *name)
{
    board *board = &task->board;
    gw_grid_free(board->start);
    board->start = NULL;
    return read_guardians(task->request->scope, layer, name, board, DROP_MISFITS, &board->start);
}

static bool read_layer(task *task, const input *body, const char *name, layer_reader *reader)
{
    if (!has_layer(task->request, body, name))
        return true;
    input layer;
    bool read = open_layer(task->request, body, name, &layer) && reader(task, &layer, name);
    input_close(&layer);
    task->has_layers = true;
    return read;
}

/* A distance in cells would then be longer one way than the other. */
static bool refuse_oblong_cells(const task *task)
{
    const double tolerance = 0.01;
    const arguments *arguments = &task->request->arguments;
    double aspect = task->board.cell_aspect;
    bool by_radius = is_given(arguments, &radius_parameter);
    if (!(aspect > 0 && fabs(aspect - 1) > tolerance) ||
        !(by_radius || is_given(arguments, &spacing_parameter)))
        return true;
    return fail(task->request->scope->error, CONFLICTING_PARAMETERS,
                "this grid's cells are not square: on the ground they are %.3g times as high as "
                "wide, and %s counts cells. Use /coverage, which works in metres, or make square "
                "cells with gdalwarp -tr",
                aspect, by_radius ? "radius" : "spacing");
}

bool task_read_board(task *task, const input *body)
{
    reading_options options = options_of(task);
    if (!read_board(task->request->scope, body, &options, &task->board))
        return false;
    task->has_picture = task->board.cell_pixels > 0;
    task->drawn_pins = task->board.pins ? gw_grid_count(task->board.pins) : 0;
    return refuse_oblong_cells(task);
}

/* Only decoding tells whether a TIFF is a picture. */
static bool require_picture(const task *task)
{
    return task->has_picture || !has_picture_arguments(&task->request->arguments) ||
           fail(task->request->scope->error, CONFLICTING_PARAMETERS,
                "threshold and cell apply to pictures, and this request has none");
}

bool task_read_layers(task *task, const input *body)
{
    return read_layer(task, body, "sites", read_sites) &&
           read_layer(task, body, "targets", read_targets) && require_picture(task) &&
           read_layer(task, body, "weights", read_guardian_weights) &&
           read_layer(task, body, "demand", read_demand) &&
           read_layer(task, body, "pins", read_pins) && read_layer(task, body, "start", read_start);
}
