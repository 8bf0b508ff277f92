/* POST /board and gridward board: a board and its layers as they were read, with no solving. */
#include "guardians/guardians.h"

#include "write/board.h"

static const parameter *const parameters[] = {READING_PARAMETERS, &plain_format_parameter, NULL};

static const layer layers[] = {RULE_LAYERS, START_LAYER, {0}};

static bool parse(void *state, request *request)
{
    task_begin(state, request);
    return task_read(state);
}

static double estimate(const void *state)
{
    return linear_seconds(task_cells(state));
}

/* A buffer grows by a quarter at a time. */
static size_t memory(const void *state)
{
    enum { GRIDS = 4, PER_AMOUNT = sizeof "1000000000" };
    const task *task = state;
    int64_t places = task_cells(task) + 3 * (int64_t)gw_grid_height(task->board.cells);
    int64_t bytes = places * (GRIDS + PER_AMOUNT * (!!task->weights.data + !!task->demand.data));
    return (size_t)(bytes + bytes / 4 + ERROR_REPLY_SIZE);
}

static bool solve(void *state)
{
    (void)state;
    return true;
}

static void write_layer(buffer *out, const char *name, const gw_grid *cells, const gw_grid *marked)
{
    if (cells && write_key(out, name))
        write_json_rows(out, board_scene(&(placement){.cells = cells, .guardians = marked}));
}

static void write_amounts(buffer *out, const char *name, const gw_grid *cells, const buffer *table)
{
    if (!table->data || !write_key(out, name))
        return;
    const uint32_t *amount = (const void *)table->data;
    int width = gw_grid_width(cells);
    for (int row = 0; row < gw_grid_height(cells) && scope_tick(out->scope, 8 * (size_t)width);
         row++)
        for (int column = 0; column < width; column++)
            buffer_number(out, column ? "," : row ? "],[" : "[[", *amount++);
    buffer_puts(out, "]]");
}

/* The JSON is a body that /guardians takes. */
static bool render(const void *state, buffer *reply)
{
    const task *task = state;
    const board *board = &task->board;
    if (request_format(task->request) == FORMAT_TEXT)
        return write_text_rows(
            reply, board_scene(&(placement){.cells = board->cells, .guardians = board->pins}));
    begin_reply(reply);
    write_layer(reply, "grid", board->cells, board->pins);
    write_layer(reply, "sites", task->sites, NULL);
    write_layer(reply, "targets", task->targets, NULL);
    write_layer(reply, "start", board->start ? board->cells : NULL, board->start);
    write_amounts(reply, "weights", board->cells, &task->weights);
    write_amounts(reply, "demand", board->cells, &task->demand);
    return end_reply(reply);
}

static void release(void *state)
{
    task_free(state);
}

const operation board_operation = {
    .command = "board",
    .parameters = parameters,
    .format = &plain_format_parameter,
    .layers = layers,
    .state_size = sizeof(task),
    .parse = parse,
    .estimate = estimate,
    .solve = solve,
    .render = render,
    .release = release,
    .memory = memory,
};
