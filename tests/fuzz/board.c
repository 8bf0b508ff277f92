/* Every form of a board. Whatever is read must get a valid placement. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    span input = span_from((const char *)data, size);
    call *call = call_from(GUARDIANS, &input);
    call->request.labelled_as_form = size % 4 == 0;
    require_readable(finished(call));
    if (!call->error.code) {
        gw_report report;
        REQUIRE(!gw_check(placing_of(call)->task.problem, guardians_of(call), NULL, &report));
        REQUIRE(report.fault.kind == GW_NO_FAULT);
    }
    free_call(call);
    return 0;
}
