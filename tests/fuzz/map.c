/* A map's parameters, "H W K" and Accept. Whatever is drawn must have k islands. */
#include "fuzz/fuzz.h"

#include "media.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    span input = span_from((const char *)data, size);
    call *call = call_from(ISLANDS, &input);
    call->scope.max_cells = 2000;
    call->request.usual_format = negotiate(ISLANDS->format, input);
    require_readable(finished(call));
    gw_census census = {0};
    if (!call->error.code && gw_count_islands(land_of(call), NULL, &census) == GW_OK)
        REQUIRE(census.islands == argument(&call->request.arguments, &k_parameter));
    gw_census_free(&census);
    free_call(call);
    return 0;
}
