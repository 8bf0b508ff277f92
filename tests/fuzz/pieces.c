/*
 * JSON that is parsed in pieces. Tabs, which no JSON string may hold, are stretched until the
 * arrays around them are long. A board that is read from the short text must be read from the long
 * one.
 */
#include "fuzz/fuzz.h"

#include "support/grids.h"
#include "support/readings.h"

enum { STRETCH = 33 << 10, MOST_STRETCHED = 3 };

static call *read_stretched(span input, size_t stretch)
{
    span query = input;
    query.end = take_until(&input, '\n').end;
    call *call = call_from(GUARDIANS, &query);
    buffer *body = &call->request.body;
    for (int tabs = 0; !span_empty(input); input.start++) {
        size_t count = *input.start == '\t' && tabs++ < MOST_STRETCHED ? stretch : 1;
        char *room = buffer_room(body, count);
        if (!room)
            break;
        memset(room, *input.start, count);
        body->length += count;
    }
    require_readable(parsed(call));
    return call;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    span input = span_from((const char *)data, size), body = input;
    take_until(&body, '\n');
    if (!holds_json(body) || span_find(input, '\0'))
        return 0;
    call *whole = read_stretched(input, 1), *cut = read_stretched(input, STRETCH);
    if (!whole->error.code && span_starts(span_trim_start(body), "{"))
        REQUIRE(!cut->error.code && same_grids(board_of(whole)->cells, board_of(cut)->cells));
    /* Only an array that is never read may be broken and go unseen. */
    if (whole->error.code && whole->error.code != INVALID_JSON)
        REQUIRE(cut->error.code);
    free_call(whole);
    free_call(cut);
    return 0;
}
