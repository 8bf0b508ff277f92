/* What the libFuzzer targets share. An input is a first line of options, and then a body. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "base/text.h"
#include "support/calls.h"
#include "support/require.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline gw_order wrap_up_at_once(void *context, const gw_progress *progress)
{
    (void)context;
    return progress->searching ? GW_WRAP_UP : GW_GO_ON;
}

static inline void prepare_once(void)
{
    static bool prepared;
    if (!prepared)
        calls_prepare();
    prepared = true;
}

/* Takes the first line as a query. Limits keep each run short. */
static inline call *call_from(const operation *operation, span *input)
{
    prepare_once();
    char query[256];
    span line = take_until(input, '\n');
    snprintf(query, sizeof query, "%.*s", (int)span_length(line), line.start);
    call *call = new_call(operation, query, *input);
    call->scope.max_cells = 100;
    arguments *arguments = &call->request.arguments;
    for (struct given *given = arguments->given; given < arguments->given + arguments->count;
         given++)
        if (given->parameter == &scale_parameter)
            given->value = given->value % 8 + 1;
    call->scope.watch.supervise = wrap_up_at_once;
    return call;
}

/* A message is one line of UTF-8, and never the server's own fault. */
static inline void require_readable(const call *call)
{
    REQUIRE(call->error.code != INTERNAL_ERROR);
    bool ruled = !call->error.code && call->request.operation->ruling;
    for (span rest = span_of(ruled ? ruling_of(call)->reason : call->error.detail);
         !span_empty(rest);) {
        uint32_t character = take_character(&rest);
        REQUIRE(character >= ' ' && character < STRAY_BYTE);
    }
}

#endif
