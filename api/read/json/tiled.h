/* What the two halves of the Tiled reader share: the choice of a layer, and its tiles. */
#ifndef API_READ_TILED_H
#define API_READ_TILED_H

#include "read/reader.h"

static inline span text_member(node object, const char *name)
{
    return json_span(member_of(object, name).json);
}

bool read_tile_layer(reader *reader, node layer, int land_tile);

#endif
