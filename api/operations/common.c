#include "operations/operations.h"

enum { TINY_CELLS = 2500, BRIEF_CELLS = 1 << 18, BRIEF_PIXELS = 1 << 22 };

static bool wants_picture(const call *call)
{
    return call_format(call) == FORMAT_PNG || call_format(call) == FORMAT_SVG;
}

effort effort_for(const call *call, int64_t cells)
{
    int64_t scale = argument(call, ARG_SCALE);
    if (cells > BRIEF_CELLS || cells * scale * scale > BRIEF_PIXELS)
        return EFFORT_ANY;
    return cells > TINY_CELLS || wants_picture(call) ? EFFORT_BRIEF : EFFORT_TINY;
}

double picture_seconds(const call *call, int64_t cells)
{
    int64_t scale = argument(call, ARG_SCALE);
    return wants_picture(call) ? 1e-8 * (double)(cells * (scale * scale + 4)) : 0;
}

bool refuse_idle_scale(call *call)
{
    return !is_given(call, ARG_SCALE) || wants_picture(call) ||
           fail(&call->problem, CONFLICTING_PARAMETERS, "scale needs format=png or format=svg");
}

bool write_verdict(call *call)
{
    const ruling *ruling = &call->ruling;
    const char *verdict = verdict_names[ruling->verdict];
    char reason[2 * DETAIL_SIZE];
    if (call_format(call) == FORMAT_TEXT)
        return buffer_printf(&call->reply, "%s: %s\n", verdict, ruling->reason);
    return buffer_printf(&call->reply, "{\"verdict\":\"%s\",\"reason\":%s", verdict,
                         json_quote(ruling->reason, reason));
}
