#include "operations/operations.h"

#include "read/body.h"
#include "write/writers.h"

#include <inttypes.h>

/* No board this small keeps the exact DP busy for long. */
enum { BRIEF_DP_CELLS = 144 };

static int64_t cells_of(const call *call)
{
    return (int64_t)gw_grid_height(call->cells) * gw_grid_width(call->cells);
}

gw_board board_of(const call *call)
{
    return (gw_board){call->cells, call->pins, (const void *)call->weights.data};
}

gw_guardians_options guardians_options_of(const call *call)
{
    return (gw_guardians_options){
        .goal = (gw_goal)argument(call, ARG_GOAL),
        .neighbors = argument(call, ARG_NEIGHBORS) ? 8 : 4,
        .method = (gw_method)argument(call, ARG_METHOD),
        .certificate = argument(call, ARG_CERTIFICATE),
        .ways = argument(call, ARG_WAYS),
        .seed = (uint64_t)argument(call, ARG_SEED),
    };
}

bool apply_time_limit(call *call)
{
    meter *meter = &call->meter;
    meter->search_seconds = (double)argument(call, ARG_TIME_LIMIT) / MILLION;
    if (is_given(call, ARG_TIME_LIMIT) && meter->timeout > 0 &&
        meter->search_seconds > meter->timeout)
        return fail(&call->problem, INVALID_PARAMETER,
                    "time_limit must be at most %g, the server's timeout in seconds",
                    meter->timeout);
    return true;
}

bool refuse_attacking_pins(call *call, problem_code code)
{
    /* On a board of the pins alone, the only possible fault is an attack. */
    gw_board pins_alone = {.cells = call->pins};
    gw_hooks hooks = meter_hooks(&call->meter);
    gw_fault at = {0};
    if (call->pins &&
        !meter_accepts(&call->meter,
                       gw_check_placement(&pins_alone, call->pins,
                                          guardians_options_of(call).neighbors, &hooks, &at)))
        return false;
    return !at.kind ||
           fail(
               &call->problem, code,
               "the pinned guardians at row %d, column %d and row %d, column %d attack each other; "
               "unpin one",
               at.row + 1, at.column + 1, at.other_row + 1, at.other_column + 1);
}

static const char *conflict_in(const call *call)
{
    gw_guardians_options options = guardians_options_of(call);
    const char *conflict = gw_guardians_conflict(&options, call->weights.data != NULL);
    if (conflict)
        return conflict;
    if (options.certificate && call_format(call) == FORMAT_TEXT)
        return "certificate needs format json, png or svg: the judge's text has no place for it";
    if (options.ways && call_format(call) != FORMAT_JSON)
        return "ways needs format=json: no other form has a place for it";
    return NULL;
}

bool parse_guardians(call *call)
{
    if (!read_board(call) || !apply_time_limit(call))
        return false;
    const char *conflict = conflict_in(call);
    return conflict ? fail(&call->problem, CONFLICTING_PARAMETERS, "%s", conflict)
                    : refuse_idle_scale(call);
}

effort guardians_effort(const call *call)
{
    if (!call->cells)
        return EFFORT_TINY;
    int64_t cells = cells_of(call);
    gw_guardians_options options = guardians_options_of(call);
    effort least = effort_for(call, cells);
    bool polynomial = options.goal == GW_MOST && options.neighbors == 4 && !options.ways &&
                      options.method != GW_DP && options.method != GW_SEARCH;
    if (polynomial && !call->weights.data)
        return least;
    bool brief =
        polynomial ? least == EFFORT_TINY : cells <= BRIEF_DP_CELLS && options.method != GW_SEARCH;
    return brief && least != EFFORT_ANY ? EFFORT_BRIEF : EFFORT_ANY;
}

bool solve_guardians(call *call)
{
    gw_board board = board_of(call);
    gw_guardians_options options = guardians_options_of(call);
    gw_hooks hooks = meter_hooks(&call->meter);
    call->meter.render_seconds = picture_seconds(call, cells_of(call));
    gw_status status = gw_place_guardians(&board, &options, &hooks, &call->placement);
    if (status == GW_PINS_ATTACK)
        refuse_attacking_pins(call, PINS_ATTACK);
    if (status == GW_TOO_WIDE)
        fail(&call->problem, TOO_WIDE,
             "a connected part of this board is too wide for the exact DP, which reaches %d states "
             "at once and %d states times cells. %s",
             GW_DP_MAX_STATES, GW_DP_MAX_WORK, options.ways ? "Leave out ways" : "Use method=auto");
    return meter_accepts(&call->meter, status);
}

static bool write_json(call *call)
{
    const gw_placement *placement = &call->placement;
    buffer *out = &call->reply;
    buffer_printf(out, "{\"h\":%d,\"w\":%d,\"guardians\":%" PRId64, gw_grid_height(call->cells),
                  gw_grid_width(call->cells), placement->count);
    if (call->weights.data)
        buffer_printf(out, ",\"weight\":%" PRId64, placement->value);
    buffer_printf(out, ",\"optimal\":%s,\"bound\":%" PRId64 ",\"method\":\"%s\"",
                  placement->optimal ? "true" : "false", placement->bound,
                  method_names[placement->method]);
    if (placement->ways)
        buffer_printf(out, ",\"ways\":\"%s\"", placement->ways);
    if (buffer_puts(out, ",\"grid\":"))
        write_json_rows(out, placement_scene(call));
    if (placement->across && buffer_puts(out, ",\"certificate\":"))
        write_json_rows(out, certificate_scene(call));
    return buffer_puts(out, "}\n");
}

bool render_guardians(call *call)
{
    switch (call_format(call)) {
    case FORMAT_TEXT:
        return buffer_printf(&call->reply, "%" PRId64 "\n", call->placement.count) &&
               write_text_rows(&call->reply, placement_scene(call));
    case FORMAT_SVG:
        return write_board_svg(call);
    case FORMAT_PNG:
        return write_board_png(call);
    default:
        return write_json(call);
    }
}
