/*
 * Judges a king.out. The solver is a witness, not a judge: its placement and its dominoes count
 * only once the core's checkers have passed them.
 */
#include "operations/operations.h"

#include "base/unicode.h"
#include "read/answer.h"
#include "read/body.h"
#include "read/normalise.h"
#include "read/text.h"

#include <inttypes.h>

static void compare_boards(call *call, const gw_grid *answered)
{
    int width = gw_grid_width(answered);
    for (int row = 0; row < gw_grid_height(answered) && !call->ruling.verdict; row++) {
        if (!memcmp(gw_grid_row(answered, row), gw_grid_row(call->cells, row),
                    (size_t)(width + 63) / 64 * sizeof(uint64_t)))
            continue;
        int column = 0;
        while (gw_grid_get(answered, row, column) == gw_grid_get(call->cells, row, column))
            column++;
        rule(call, WRONG, "the board is changed at row %d, column %d, which is %s", row + 1,
             column + 1, gw_grid_get(call->cells, row, column) ? "a cell" : "removed");
    }
}

/* Without a board, the answer's own becomes the call's. */
static bool read_king_out(call *call, span text)
{
    span number = take_word(&text);
    int64_t claimed;
    if (span_empty(number))
        return rule(call, MALFORMED, "the answer is empty");
    if (!span_to_count(number, &claimed) || (*number.start == '0' && span_length(number) > 1))
        return rule(call, MALFORMED, "the answer begins with %s, not with the number of guardians",
                    quote(number).text);
    gw_grid *answered = NULL;
    answer_grid shape = {"G.#", .present = &call->cells};
    if (call->cells)
        shape = (answer_grid){"G.#", gw_grid_height(call->cells), gw_grid_width(call->cells),
                              &answered};
    bool read = read_answer_grid(call, text, &shape);
    if (read && answered)
        compare_boards(call, answered);
    gw_grid_free(answered);
    if (read && call->ruling.marked && claimed != gw_grid_count(call->ruling.marked))
        rule(call, WRONG, "the count is %s, but the grid holds %" PRId64, quote(number).text,
             gw_grid_count(call->ruling.marked));
    return read;
}

bool parse_placement(call *call)
{
    span body = without_bom(buffer_span(&call->body));
    bool bare = !call->separate_answer && !span_starts(span_trim_start(body), "{");
    if (bare && may_have_lost_line_ends(call, body))
        return fail_on_line_ends(call);
    if (bare && is_given(call, ARG_OPEN))
        return fail(&call->problem, CONFLICTING_PARAMETERS, "open needs a JSON body with a grid");
    return (bare || read_board(call)) && apply_time_limit(call) &&
           refuse_attacking_pins(call, INVALID_BOARD) &&
           read_king_out(call, bare ? body : without_bom(buffer_span(&call->answer)));
}

static bool find_fault(call *call, const gw_grid *guardians, gw_fault *fault)
{
    gw_board board = board_of(call);
    gw_hooks hooks = meter_hooks(&call->meter);
    int neighbors = guardians_options_of(call).neighbors;
    return meter_accepts(&call->meter,
                         gw_check_placement(&board, guardians, neighbors, &hooks, fault));
}

static bool check_rules(call *call)
{
    gw_fault at;
    if (!find_fault(call, call->ruling.marked, &at))
        return false;
    int row = at.row + 1, column = at.column + 1;
    if (at.kind == GW_ATTACK)
        return rule(call, WRONG,
                    "the guardian at row %d, column %d attacks the one at row %d, column %d", row,
                    column, at.other_row + 1, at.other_column + 1);
    if (at.kind == GW_PIN_MISSING)
        return rule(call, WRONG, "the pinned guardian at row %d, column %d is missing", row,
                    column);
    if (at.kind != GW_NO_FAULT)
        return rule(call, WRONG, "the cell at row %d, column %d is not defended", row, column);
    call->ruling.valid = true;
    return true;
}

static bool verify_witness(call *call, const gw_placement *best)
{
    gw_board board = board_of(call);
    gw_hooks hooks = meter_hooks(&call->meter);
    gw_fault fault;
    int64_t pieces = best->bound;
    if (!find_fault(call, best->guardians, &fault) ||
        (best->across &&
         !meter_accepts(&call->meter,
                        gw_check_certificate(&board, best->across, best->down, &hooks, &pieces))))
        return false;
    return (!fault.kind && pieces == best->bound) ||
           fail(&call->problem, INTERNAL_ERROR, "the solver's own answer did not pass the checks");
}

static bool beats(const call *call, int64_t count, int64_t other)
{
    return argument(call, ARG_GOAL) == GW_MOST ? count > other : count < other;
}

/* A last try at a proof. Where reach, time or memory ends first, the answer just stays unproven. */
static bool try_exact_dp(call *call)
{
    problem ignored = {0};
    meter trial = call->meter;
    trial.problem = &ignored;
    trial.deadline = meter_last_call(&trial);
    gw_board board = board_of(call);
    gw_hooks hooks = meter_hooks(&trial);
    gw_guardians_options options = guardians_options_of(call);
    options.method = GW_DP;
    gw_placement exact;
    if (gw_place_guardians(&board, &options, &hooks, &exact) == GW_OK &&
        verify_witness(call, &exact))
        call->placement.count = call->placement.bound = exact.count;
    gw_placement_free(&exact);
    return !call->problem.code;
}

/* Searches only until the fate of an answer with `count` guardians is known. */
static bool find_optimum(call *call, int64_t count)
{
    gw_board board = board_of(call);
    gw_hooks hooks = meter_hooks(&call->meter);
    gw_guardians_options options = guardians_options_of(call);
    gw_placement *best = &call->placement;
    options.certificate = options.goal == GW_MOST && options.neighbors == 4;
    call->meter.to_beat = &count;
    gw_status status = gw_place_guardians(&board, &options, &hooks, best);
    call->meter.to_beat = NULL;
    if (!meter_accepts(&call->meter, status) || !verify_witness(call, best))
        return false;
    return !call->ruling.valid || count == best->bound || beats(call, best->count, count) ||
           try_exact_dp(call);
}

bool judge_placement(call *call)
{
    if (!call->cells)
        return true;
    if (!call->ruling.verdict && !check_rules(call))
        return false;
    int64_t count = call->ruling.valid ? gw_grid_count(call->ruling.marked) : -1;
    if (!find_optimum(call, count))
        return false;
    const gw_placement *best = &call->placement;
    if (count == best->bound)
        return rule(call, ACCEPTED, "%" PRId64 " guardian%s: valid and optimal", count,
                    plural(count));
    if (beats(call, best->count, count))
        return rule(call, WRONG,
                    "valid but not optimal: it has %" PRId64 ", and %" PRId64 " is possible", count,
                    best->count);
    return rule(call, UNPROVEN,
                "valid with %" PRId64 " guardians, but the proven bound is only %" PRId64, count,
                best->bound);
}

bool render_placement_ruling(call *call)
{
    if (!write_verdict(call) || call_format(call) == FORMAT_TEXT)
        return !call->problem.code;
    if (call->ruling.marked)
        buffer_printf(&call->reply, ",\"guardians\":%" PRId64, gw_grid_count(call->ruling.marked));
    if (call->placement.guardians)
        buffer_printf(&call->reply, ",\"bound\":%" PRId64, call->placement.bound);
    return buffer_puts(&call->reply, "}\n");
}
