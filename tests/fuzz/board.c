/* Every form of a board. Whatever is read must get a valid placement. */
#include "fuzz/fuzz.h"

#include "operations/operations.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    span input = span_from((const char *)data, size);
    call *call = call_from(GUARDIANS, &input);
    call->labelled_as_form = size % 4 == 0;
    require_readable(finished(call));
    if (!call->problem.code) {
        gw_board board = board_of(call);
        gw_fault fault;
        REQUIRE(!gw_check_placement(&board, call->placement.guardians,
                                    guardians_options_of(call).neighbors, NULL, &fault));
        REQUIRE(fault.kind == GW_NO_FAULT);
    }
    free_call(call);
    return 0;
}
