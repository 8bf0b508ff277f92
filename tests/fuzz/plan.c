/* Plans in GeoJSON. One that is understood is written as a request, and is covered in any format.
 */
#include "fuzz/fuzz.h"

#include "coverage/coverage.h"

#define MOST_SAMPLES 20000

static void require_written_plan_is_read(span input)
{
    call *shown = finished(call_from(&plan_operation, &input));
    require_readable(shown);
    /* A reply on heights does not carry them, and is refused without. */
    if (!shown->error.code && span_starts(buffer_span(&shown->reply), "{") &&
        !strstr((const char *)shown->reply.data, "\"ground\":true")) {
        call *again = finished(new_call(&plan_operation, "", buffer_span(&shown->reply)));
        REQUIRE(again->error.code != INVALID_JSON && again->error.code != INVALID_PLAN);
        free_call(again);
    }
    free_call(shown);
}

static void require_sound_cover(span input)
{
    call *call = call_from(&coverage_operation, &input);
    if (!call_is_finished(call))
        call_step(call);
    const covering *covering = call->state;
    if (!call->error.code && covering->size.samples <= MOST_SAMPLES && !finished(call)->error.code)
        REQUIRE(covering->coverage.covered >= 0 && covering->coverage.covered <= 1);
    require_readable(call);
    free_call(call);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    span input = span_from((const char *)data, size);
    require_written_plan_is_read(input);
    require_sound_cover(input);
    return 0;
}
