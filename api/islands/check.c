/*
 * Judges a map against h, w and k, or without them just counts its islands. The map is the body.
 * On the command line it is the part "answer", and the body is the judge's "H W K".
 */
#include "islands/islands.h"

#include "base/text.h"
#include "write/write.h"

#include <inttypes.h>

typedef struct map_check {
    request *request;
    bool judged;   /* or else only counted */
    map_size size; /* all 0 unless judged */
    int gap, border;
    gw_grid *land; /* NULL unless the answer's grid could be read */
    gw_census census;
    ruling ruling;
} map_check;

static const parameter *const parameters[] = {&h_parameter,
                                              &w_parameter,
                                              &k_parameter,
                                              &gap_parameter,
                                              &border_parameter,
                                              &plain_format_parameter,
                                              NULL};

/* A square of side gap + 1 holds land of at most one island, and a cell in each reaches that. */
static int64_t fit(const map_check *check, int length)
{
    int64_t inside = length - 2 * (int64_t)check->border;
    return inside > 0 ? (inside + check->gap) / ((int64_t)check->gap + 1) : 0;
}

static bool rule_on_impossible(map_check *check, span rest)
{
    ruling *ruling = &check->ruling;
    int64_t most = fit(check, check->size.height) * fit(check, check->size.width);
    span extra = take_word(&rest);
    if (!span_empty(extra))
        return rule(ruling, MALFORMED, "%s follows IMPOSSIBLE", quote(extra).text);
    if (check->size.islands > most)
        return rule(ruling, ACCEPTED, "no such map exists: at most %" PRId64 " can fit", most);
    return rule(ruling, WRONG, "the answer is IMPOSSIBLE, but up to %" PRId64 " can fit", most);
}

static answer_grid shape_of(map_check *check)
{
    return (answer_grid){"#.", check->size.height, check->size.width, &check->land};
}

static bool read_output(map_check *check, span text)
{
    scope *scope = check->request->scope;
    ruling *ruling = &check->ruling;
    span rest = text;
    span first = take_word(&rest);
    if (check->judged && span_is(first, "IMPOSSIBLE"))
        return rule_on_impossible(check, rest);
    if (may_have_lost_line_ends(text, check->request->labelled_as_form))
        return fail_on_line_ends(scope->error);
    if (span_empty(first))
        rule(ruling, MALFORMED, "the answer is empty");
    answer_grid shape = shape_of(check);
    return read_answer_grid(scope, text, &shape, ruling);
}

static bool read_reply(map_check *check, span body)
{
    scope *scope = check->request->scope;
    answer_grid shape = shape_of(check);
    input reply;
    bool read = input_open(&reply, scope, body);
    if (read && check->judged && json_is_false(json_object_get(reply.json, "possible")))
        rule_on_impossible(check, span_of(""));
    else
        read = read && read_json_answer_grid(scope, &reply, &shape, &check->ruling);
    input_close(&reply);
    /* Like any other answer that cannot be read, broken JSON gets a verdict. */
    if (error_kinds[scope->error->code].status == 400)
        read = rule(&check->ruling, MALFORMED, "%s", withdraw(scope->error).detail);
    return read;
}

/* A contestant's answer on the command line is only ever the judge's output. */
static bool read_map(map_check *check, const buffer *answer)
{
    span bytes = buffer_span(answer ? answer : &check->request->body);
    return (!answer && holds_json(bytes) ? read_reply(check, bytes)
                                         : read_output(check, without_bom(bytes))) &&
           (check->judged || !check->ruling.verdict ||
            fail(check->request->scope->error, INVALID_MAP, "%s", check->ruling.reason));
}

static bool parse(void *state, request *request)
{
    map_check *check = state;
    const buffer *answer = request_part(request, "answer");
    check->request = request;
    if (answer && !read_map_size(request))
        return false;
    check->judged = mentions_map_size(request);
    check->gap = (int)argument(&request->arguments, &gap_parameter);
    check->border = (int)argument(&request->arguments, &border_parameter);
    if (!check->judged && (check->gap > 1 || check->border > 0))
        return fail(request->scope->error, CONFLICTING_PARAMETERS,
                    "gap and border need h, w and k: without them the islands are only counted");
    return (!check->judged || require_map_size(request, &check->size)) && read_map(check, answer);
}

static double estimate(const void *state)
{
    const gw_grid *land = ((const map_check *)state)->land;
    return land ? linear_seconds((int64_t)gw_grid_height(land) * gw_grid_width(land)) : 0;
}

/* The census has a stack and the sizes, 5 bytes a cell. A gap adds a second one, with ids. */
static size_t memory(const void *state)
{
    const map_check *check = state;
    if (!check->land)
        return 0;
    size_t cells =
        ((size_t)gw_grid_height(check->land) + 2) * ((size_t)gw_grid_width(check->land) + 16);
    return cells * (check->gap > 1 ? 16 : 7) + 4096;
}

static bool rule_on_sea(map_check *check, const gw_hooks *hooks)
{
    gw_map_fault fault;
    if (!scope_accepts(check->request->scope,
                       gw_check_sea(check->land, check->gap, check->border, hooks, &fault)))
        return false;
    if (fault.kind == GW_IN_BORDER)
        return rule(&check->ruling, WRONG, "the land at row %d, column %d is in the border of %d",
                    fault.row + 1, fault.column + 1, check->border);
    if (fault.kind == GW_TOO_CLOSE)
        return rule(&check->ruling, WRONG,
                    "the land at row %d, column %d is closer than a gap of %d to the island at row "
                    "%d, column %d",
                    fault.row + 1, fault.column + 1, check->gap, fault.other_row + 1,
                    fault.other_column + 1);
    return true;
}

static bool solve(void *state)
{
    map_check *check = state;
    scope *scope = check->request->scope;
    gw_hooks hooks = scope_hooks(scope);
    if (!check->land)
        return true;
    if (!scope_accepts(scope, gw_count_islands(check->land, &hooks, &check->census)))
        return false;
    int64_t found = check->census.islands, wanted = check->size.islands;
    if (!check->judged)
        return true;
    if (!rule_on_sea(check, &hooks))
        return false;
    if (found == wanted)
        return rule(&check->ruling, ACCEPTED, "the map has %" PRId64 " island%s", found,
                    plural(found));
    return rule(&check->ruling, WRONG, "the map has %" PRId64 " island%s, not %" PRId64, found,
                plural(found), wanted);
}

/* There may be millions, so they are streamed. */
static bool write_sizes(buffer *out, const gw_census *census)
{
    buffer_puts(out, "[");
    for (int64_t i = 0; i < census->islands && scope_tick(out->scope, 16); i++)
        buffer_number(out, i ? "," : "", census->sizes[i]);
    return buffer_puts(out, "]");
}

static bool render(const void *state, buffer *reply)
{
    const map_check *check = state;
    if (request_format(check->request) == FORMAT_TEXT)
        return check->judged ? write_ruling_text(reply, &check->ruling)
                             : buffer_printf(reply, "%" PRId64 "\n", check->census.islands);
    json_t *members = ruling_json(&check->ruling);
    if (!check->land)
        return write_json(reply, members);
    json_object_set_new(members, "islands", json_integer(check->census.islands));
    return begin_object(reply, members) && write_key(reply, "sizes") &&
           write_sizes(reply, &check->census) && end_reply(reply);
}

static void release(void *state)
{
    map_check *check = state;
    gw_grid_free(check->land);
    gw_census_free(&check->census);
}

static const ruling *ruling_of(const void *state)
{
    return &((const map_check *)state)->ruling;
}

const operation check_islands_operation = {
    .command = "check islands",
    .parameters = parameters,
    .format = &plain_format_parameter,
    .state_size = sizeof(map_check),
    .parse = parse,
    .estimate = estimate,
    .solve = solve,
    .render = render,
    .release = release,
    .memory = memory,
    .ruling = ruling_of,
};
