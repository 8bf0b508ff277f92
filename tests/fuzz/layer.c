/* Every form of every kind of layer, over one board. Guardians that are read stand on its cells. */
#include "fuzz/fuzz.h"

#include "support/readings.h"

static void read_as(const char *name, const char *query, span layer)
{
    call *call = parsed(with_part(new_call(GUARDIANS, query, span_of("...\n.#.\n")), name, layer));
    require_readable(call);
    if (!call->error.code) {
        const board *board = board_of(call);
        REQUIRE(!board->pins || !gw_grid_get(board->pins, 1, 1));
        REQUIRE(!board->start || !gw_grid_get(board->start, 1, 1));
    }
    free_call(call);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    span layer = span_from((const char *)data, size);
    prepare_once();
    take_until(&layer, '\n'); /* a seed's query */
    read_as("sites", "", layer);
    read_as("weights", "", layer);
    read_as("pins", "", layer);
    read_as("start", "goal=fewest", layer);
    return 0;
}
