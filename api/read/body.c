#include "read/body.h"

#include "base/unicode.h"
#include "read/json.h"
#include "read/normalise.h"
#include "read/text.h"

/* A board pasted from Markdown. The first line end stays, so that lines keep their numbers. */
static span without_fence(span text)
{
    span inside = span_trim(text);
    if (!span_starts(inside, "```") || !span_find(inside, '\n') ||
        !span_starts((span){inside.end - 4, inside.end}, "\n```"))
        return text;
    return (span){span_find(inside, '\n'), inside.end - 3};
}

static bool with_normalised_body(call *call, bool (*read)(struct call *call, span text))
{
    buffer copy = {.meter = &call->meter};
    span text = buffer_span(&call->body);
    bool done = normalise(&text, &copy) && read(call, without_fence(text));
    buffer_free(&copy);
    return done;
}

static bool read_any_form(call *call, span text)
{
    span start = span_trim_start(text);
    bool json = span_starts(start, "{") || span_starts(start, "[");
    return json ? read_json_body(call, text) : read_text_body(call, text);
}

bool read_board(call *call)
{
    return with_normalised_body(call, read_any_form);
}

static bool read_three_numbers(call *call, span text)
{
    span rest = text;
    for (const char *name = "hwk"; *name; name++) {
        span word = take_word(&rest);
        if (span_empty(word))
            return fail_at(&call->problem, MISSING_PARAMETER, text, word.start,
                           "%c is missing; the input is three numbers, H W K", *name);
        if (!call_set(call, span_from(name, 1), word))
            return false;
    }
    span extra = take_word(&rest);
    return span_empty(extra) || fail_at(&call->problem, INVALID_PARAMETER, text, extra.start,
                                        "%s follows the three numbers H W K", quote(extra).text);
}

bool read_map_request(call *call)
{
    return with_normalised_body(call, read_three_numbers);
}
