/* What the libFuzzer targets share. An input is a first line of options, and then a body. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "base/unicode.h"
#include "support/calls.h"
#include "support/require.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Takes the first line as a query. Limits keep each run short. */
static inline call *call_from(operation_id operation, span *input)
{
    static bool prepared;
    if (!prepared)
        calls_prepare();
    prepared = true;
    char query[256];
    span line = take_until(input, '\n');
    snprintf(query, sizeof query, "%.*s", (int)span_length(line), line.start);
    call *call = new_call(operation, query, *input);
    call->max_cells = 100;
    call->arguments.value[ARG_TIME_LIMIT] = 0;
    call->arguments.value[ARG_SCALE] %= 8;
    call->arguments.value[ARG_SCALE] += is_given(call, ARG_SCALE);
    return call;
}

/* A message is one line of UTF-8, and never the server's own fault. */
static inline void require_readable(const call *call)
{
    REQUIRE(call->problem.code != INTERNAL_ERROR);
    for (span rest = span_of(call->problem.code ? call->problem.detail : call->ruling.reason);
         !span_empty(rest);) {
        uint32_t character = take_character(&rest);
        REQUIRE(character >= ' ' && character < STRAY_BYTE);
    }
}

#endif
