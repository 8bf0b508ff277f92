/* POST /guardians and gridward guardians. */
#include "guardians/guardians.h"

#include "write/board.h"

#include <inttypes.h>
#include <stdio.h>

static const parameter certificate_parameter = {
    "certificate", BOOLEAN, .help = "add the dominoes that prove the optimum; not for text"};

enum { POSITIONS = 1, COVERAGE = 2 };

static const parameter include_parameter = {
    "include", CHOICE, .choices = CHOICES({"positions", POSITIONS}, {"coverage", COVERAGE}),
    .is_list = true,
    .help = "add the guardians' rows and columns, or the defended cells; for JSON"};

static const parameter format_parameter = {
    "format", CHOICE,
    .choices = CHOICES({"json", FORMAT_JSON}, {"text", FORMAT_TEXT}, {"svg", FORMAT_SVG},
                       {"png", FORMAT_PNG}, {"csv", FORMAT_CSV}, {"events", FORMAT_EVENTS}),
    .help = "the reply's form"};

static const parameter *const parameters[] = {
    RULE_PARAMETERS,    &method_parameter,       &certificate_parameter, &ways_parameter,
    READING_PARAMETERS, SEARCH_LIMIT_PARAMETERS, &seed_parameter,        &format_parameter,
    &scale_parameter,   &include_parameter,      &note_parameter,        NULL};

static const layer layers[] = {RULE_LAYERS, START_LAYER, {0}};

static const char *conflict_with_format(const request *request)
{
    const arguments *arguments = &request->arguments;
    format format = request_format(request);
    bool is_json = format == FORMAT_JSON || format == FORMAT_EVENTS;
    if (argument(arguments, &certificate_parameter) &&
        (format == FORMAT_TEXT || format == FORMAT_CSV))
        return "certificate needs format json, png or svg: no other form has a place for it";
    if (argument(arguments, &ways_parameter) && !is_json)
        return "ways needs format=json: no other form has a place for it";
    int64_t included = argument(arguments, &include_parameter);
    if (included && !is_json && (format != FORMAT_CSV || included != POSITIONS))
        return "include needs format=json; format=csv also lists the positions";
    if (included & COVERAGE && argument(arguments, &goal_parameter) == GW_MOST)
        return "include=coverage needs goal=fewest or goal=cover";
    return NULL;
}

static bool includes(const task *task, int64_t member)
{
    return argument(&task->request->arguments, &include_parameter) & member;
}

static bool lists_guardians(const task *task)
{
    return includes(task, POSITIONS) || request_format(task->request) == FORMAT_CSV;
}

/* The fewest guardians that any valid placement has, as far as its size alone can tell. */
static int64_t least_guardians(const task *task)
{
    if (task_is_ranged(task))
        return 0;
    bool takes_half = !task->board.pins && gw_problem_can_certify(task->problem);
    return gw_grid_count(task->board.cells) /
           (takes_half ? 2 : argument(&task->request->arguments, &neighbors_parameter) + 1);
}

static bool require_room_for_picture(const task *task)
{
    const request *request = task->request;
    const gw_grid *cells = task->board.cells;
    if (request_format(request) == FORMAT_SVG)
        return svg_fits(request->scope->error, least_board_svg_bytes(cells, least_guardians(task)));
    return require_picture_fits(request, gw_grid_height(cells), gw_grid_width(cells));
}

static bool take_arguments(task *task)
{
    const request *request = task->request;
    const arguments *arguments = &request->arguments;
    if (!read_search_limit(request, &task->limit) || !task_pose(task))
        return false;
    gw_problem_set_method(task->problem, (gw_method)argument(arguments, &method_parameter));
    gw_problem_set_certificate(task->problem, argument(arguments, &certificate_parameter));
    gw_problem_set_ways(task->problem, argument(arguments, &ways_parameter));
    gw_problem_set_seed(task->problem, (uint64_t)argument(arguments, &seed_parameter));
    task->limit.shows_guardians = argument(arguments, &include_parameter);
    task->limit.render_seconds = picture_seconds(request, task_cells(task)) +
                                 (lists_guardians(task) ? linear_seconds(task_cells(task)) / 4 : 0);
    return true;
}

static bool admit(const task *task)
{
    const request *request = task->request;
    const char *conflict = conflict_with_format(request);
    if (!task_admit(task))
        return false;
    return conflict ? fail(request->scope->error, CONFLICTING_PARAMETERS, "%s", conflict)
                    : require_picture_for_scale(request) && require_room_for_picture(task);
}

static bool parse(void *state, request *request)
{
    task *task = &((placing *)state)->task;
    task_begin(task, request);
    return task_read(task) && take_arguments(task) && admit(task);
}

static double estimate(const void *state)
{
    const task *task = &((const placing *)state)->task;
    return task_seconds(task) + task->limit.render_seconds;
}

/* The most that the reply and its writer hold. A buffer grows by a quarter at a time. */
static size_t reply_bytes(const task *task)
{
    enum { SPRITES = 1 << 18, PER_SHADE = 2, PER_DRAWN_CELL = 512, PER_LISTED_GUARDIAN = 32 };
    const gw_grid *board = task->board.cells;
    format format = request_format(task->request);
    int64_t cells = task_cells(task), bytes = 2 * (cells + 3 * (int64_t)gw_grid_height(board));
    if (format == FORMAT_SVG || format == FORMAT_PNG)
        bytes = SPRITES + PER_SHADE * cells +
                (cells < MOST_SVG_BYTES / PER_DRAWN_CELL ? PER_DRAWN_CELL * cells : MOST_SVG_BYTES);
    if (includes(task, COVERAGE))
        bytes *= 2;
    if (lists_guardians(task))
        bytes += PER_LISTED_GUARDIAN * gw_grid_count(board);
    return (size_t)(bytes + bytes / 4 + ERROR_REPLY_SIZE);
}

static size_t memory(const void *state)
{
    const task *task = &((const placing *)state)->task;
    return gw_problem_memory(task->problem) + reply_bytes(task);
}

static bool solve(void *state)
{
    placing *placing = state;
    gw_cause cause;
    gw_status status = task_solve(&placing->task, &placing->solution, &cause);
    return task_accepts(&placing->task, status, &cause);
}

static placement result_of(const placing *placing)
{
    const task *task = &placing->task;
    const arguments *arguments = &task->request->arguments;
    const gw_solution *found = placing->solution;
    return (placement){
        .cells = task->board.cells,
        .pins = task->board.pins,
        .sites = task->sites,
        .targets = task->targets,
        .cell_pixels = task->board.cell_pixels,
        .pixel_height = task->board.pixel_height,
        .pixel_width = task->board.pixel_width,
        .radius = (double)argument(arguments, &radius_parameter) / MILLION,
        .passes_walls = argument(arguments, &walls_parameter) == GW_IGNORE,
        .guardians = gw_solution_guardians(found),
        .coverage = gw_solution_coverage(found),
        .across = gw_solution_across(found),
        .down = gw_solution_down(found),
        .count = gw_solution_count(found),
        .value = gw_solution_value(found),
        .bound = gw_solution_bound(found),
        .target_count = gw_solution_targets(found),
        .defended = gw_solution_defended(found),
        .weighted = task_is_weighted(task),
        .optimal = gw_solution_optimal(found),
        .with_positions = includes(task, POSITIONS),
        .with_coverage = includes(task, COVERAGE),
        .method = gw_method_name(gw_solution_method(found)),
        .ways = gw_solution_ways(found),
    };
}

static bool render(const void *state, buffer *reply)
{
    const request *request = ((const placing *)state)->task.request;
    placement placement = result_of(state);
    int scale = (int)argument(&request->arguments, &scale_parameter);
    switch (request_format(request)) {
    case FORMAT_TEXT:
        return write_board_text(reply, &placement);
    case FORMAT_CSV:
        return write_board_csv(reply, &placement);
    case FORMAT_SVG:
        return write_board_svg(reply, &placement, scale);
    case FORMAT_PNG:
        return write_board_png(reply, &placement, scale);
    default:
        return write_board_json(reply, &placement);
    }
}

static bool write_progress(const void *state, const standing *standing, buffer *out)
{
    const task *task = &((const placing *)state)->task;
    gw_hooks hooks = scope_hooks(out->scope);
    gw_grid *coverage = NULL;
    begin_reply(out);
    write_count(out, "value", standing->value);
    write_count(out, "bound", standing->bound);
    if (write_key(out, "seconds"))
        buffer_printf(out, "%.3f", standing->seconds);
    if (includes(task, POSITIONS))
        write_positions(out, standing->guardians);
    if (includes(task, COVERAGE) &&
        scope_accepts(out->scope,
                      gw_check_coverage(task->problem, standing->guardians, &hooks, &coverage)))
        write_coverage(out, task->board.cells, coverage);
    gw_grid_free(coverage);
    return end_reply(out);
}

static void remark(const void *state, char out[REMARK_SIZE])
{
    const task *task = &((const placing *)state)->task;
    placement placement = result_of(state);
    int64_t pins = task->drawn_pins;
    int used = 0;
    if (pins)
        used += snprintf(out, REMARK_SIZE,
                         "the board has %" PRId64 " pinned guardian%s (G), which had to stay; "
                         "to let guardians move, give them as --start\n",
                         pins, plural(pins));
    if (task_goal(task) == GW_COVER)
        used += snprintf(out + used, REMARK_SIZE - (size_t)used,
                         "%" PRId64 " of %" PRId64 " targets are defended\n", placement.defended,
                         placement.target_count);
    if (!placement.optimal)
        snprintf(out + used, REMARK_SIZE - (size_t)used,
                 "unproven: the best found is %" PRId64 ", and the proven bound is %" PRId64,
                 placement.value, placement.bound);
}

static void release(void *state)
{
    placing *placing = state;
    gw_solution_free(placing->solution);
    task_free(&placing->task);
}

const operation guardians_operation = {
    .command = "guardians",
    .parameters = parameters,
    .format = &format_parameter,
    .layers = layers,
    .state_size = sizeof(placing),
    .parse = parse,
    .estimate = estimate,
    .solve = solve,
    .render = render,
    .release = release,
    .memory = memory,
    .remark = remark,
    .write_progress = write_progress,
};
