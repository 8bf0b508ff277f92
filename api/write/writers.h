/* One writer for each form of reply. All append to a buffer, and return false on a problem. */
#ifndef API_WRITERS_H
#define API_WRITERS_H

#include "write/scene.h"

enum { MOST_PIXELS = 1 << 26, MOST_SVG_BYTES = 16 << 20, TILE_PIXELS = 16 };

/* A row a line. */
bool write_text_rows(buffer *out, scene scene);

/* An array of row strings. The glyphs need no escaping, so they bypass jansson. */
bool write_json_rows(buffer *out, scene scene);

/* A picture of the call's placement or map, at its scale. */
bool write_board_png(call *call);
bool write_map_png(call *call);
bool write_board_svg(call *call);
bool write_map_svg(call *call);

/* A Tiled map, and the tile set that it names. */
bool write_tiled(call *call);
bool write_tile_set(buffer *out);

#endif
