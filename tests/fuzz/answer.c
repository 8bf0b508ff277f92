/* Contestants' answers. Against a sound input, any bytes at all must get a verdict. */
#include "fuzz/fuzz.h"

static void judge(const operation *operation, const char *input, span answer)
{
    call *call = new_check(operation, "", input, answer);
    require_readable(finished(call));
    REQUIRE(!call->error.code && ruling_of(call)->verdict != NO_VERDICT &&
            ruling_of(call)->verdict != UNPROVEN);
    free_call(call);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    span input;
    for (int i = 0; i < 2; i++) {
        input = span_from((const char *)data, size);
        call *call = call_from(i ? CHECK_ISLANDS : CHECK_GUARDIANS, &input);
        require_readable(finished(call));
        free_call(call);
    }
    judge(CHECK_GUARDIANS, "...\n.#G\n", input);
    judge(CHECK_ISLANDS, "2 3 2", input);
    return 0;
}
