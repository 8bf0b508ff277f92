/* A map's parameters, "H W K" and Accept. Whatever is drawn must have k islands. */
#include "fuzz/fuzz.h"

#include "media.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    span input = span_from((const char *)data, size);
    call *call = call_from(ISLANDS, &input);
    call->max_cells = 2000;
    call->usual_format = negotiate(FORMAT_TILED, input);
    require_readable(finished(call));
    gw_census census;
    if (gw_count_islands(call->map.land, NULL, &census) == GW_OK)
        REQUIRE(census.islands == argument(call, ARG_K));
    gw_census_free(&census);
    free_call(call);
    return 0;
}
