/* Judges a map against h, w and k, or without them just counts its islands. */
#include "operations/operations.h"

#include "base/unicode.h"
#include "read/answer.h"
#include "read/body.h"
#include "read/normalise.h"
#include "read/text.h"

#include <inttypes.h>

static bool is_judged(const call *call)
{
    return is_given(call, ARG_H) || is_given(call, ARG_W) || is_given(call, ARG_K);
}

/* A 2 x 2 block holds land of at most one island, and a cell in each block reaches that. */
static bool rule_on_impossible(call *call, span rest)
{
    int64_t most = (argument(call, ARG_H) + 1) / 2 * ((argument(call, ARG_W) + 1) / 2);
    span extra = take_word(&rest);
    if (!span_empty(extra))
        return rule(call, MALFORMED, "%s follows IMPOSSIBLE", quote(extra).text);
    if (argument(call, ARG_K) > most)
        return rule(call, ACCEPTED, "no such map exists: at most %" PRId64 " can fit", most);
    return rule(call, WRONG, "the answer is IMPOSSIBLE, but up to %" PRId64 " can fit", most);
}

bool parse_map(call *call)
{
    if ((call->separate_answer && !read_map_request(call)) ||
        (is_judged(call) && !require_map_size(call)))
        return false;
    span text = without_bom(buffer_span(call->separate_answer ? &call->answer : &call->body));
    span rest = text;
    span first = take_word(&rest);
    if (is_judged(call) && span_is(first, "IMPOSSIBLE"))
        return rule_on_impossible(call, rest);
    if (may_have_lost_line_ends(call, text))
        return fail_on_line_ends(call);
    if (span_empty(first))
        rule(call, MALFORMED, "the answer is empty");
    answer_grid shape = {"#.", argument(call, ARG_H), argument(call, ARG_W), NULL};
    if (!read_answer_grid(call, text, &shape))
        return false;
    return is_judged(call) || !call->ruling.verdict ||
           fail(&call->problem, INVALID_MAP, "%s", call->ruling.reason);
}

effort map_check_effort(const call *call)
{
    const gw_grid *land = call->ruling.marked;
    return effort_for(call, land ? (int64_t)gw_grid_height(land) * gw_grid_width(land) : 0);
}

bool judge_map(call *call)
{
    ruling *ruling = &call->ruling;
    gw_hooks hooks = meter_hooks(&call->meter);
    if (!ruling->marked)
        return true;
    if (!meter_accepts(&call->meter, gw_count_islands(ruling->marked, &hooks, &ruling->census)))
        return false;
    int64_t found = ruling->census.islands, wanted = argument(call, ARG_K);
    if (!is_judged(call))
        return true;
    if (found == wanted)
        return rule(call, ACCEPTED, "the map has %" PRId64 " island%s", found, plural(found));
    return rule(call, WRONG, "the map has %" PRId64 " island%s, not %" PRId64, found, plural(found),
                wanted);
}

static bool write_census(call *call)
{
    const gw_census *census = &call->ruling.census;
    buffer *out = &call->reply;
    buffer_number(out, "\"islands\":", census->islands);
    buffer_puts(out, ",\"sizes\":[");
    for (int64_t i = 0; i < census->islands && meter_tick(&call->meter, 16); i++)
        buffer_number(out, i ? "," : "", census->sizes[i]);
    return buffer_puts(out, "]");
}

bool render_map_ruling(call *call)
{
    buffer *out = &call->reply;
    bool judged = is_judged(call);
    if (call_format(call) == FORMAT_TEXT)
        return judged ? write_verdict(call)
                      : buffer_printf(out, "%" PRId64 "\n", call->ruling.census.islands);
    if (judged)
        write_verdict(call);
    if (call->ruling.marked && buffer_puts(out, judged ? "," : "{"))
        write_census(call);
    return buffer_puts(out, "}\n");
}
