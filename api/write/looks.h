/*
 * How pictures look, for PNG and SVG alike. Lengths are in cells. Figures differ in shape and in
 * lightness, so nothing depends on seeing colour.
 */
#ifndef API_LOOKS_H
#define API_LOOKS_H

#include "write/scene.h"

enum {
    CELL_COLOUR = 0xf7f4ea,
    LINE_COLOUR = 0xd9d3c1,
    REMOVED_COLOUR = 0x23272f,
    GUARDIAN_COLOUR = 0x2a6fc9,
    PIN_COLOUR = 0xf0a020,
    DOMINO_COLOUR = 0xd3e3d0,
    DOMINO_EDGE_COLOUR = 0x5f7a5c
};

#define GUARDIAN_RADIUS 0.29
#define PIN_RADIUS 0.42 /* a diamond with a dark edge */
#define PIN_EDGE 0.1
#define DOMINO_RADIUS 0.44
#define DOMINO_EDGE 0.06

/* Below this scale there is no room for shapes, so a cell has one colour. */
enum { SMALLEST_SHAPED_SCALE = 5 };

static const uint32_t terrain_colours[TERRAIN_COUNT] = {
    [DEEP_SEA] = 0x24598f, [LAND] = 0x5f9e4f, [SHALLOW_SEA] = 0x4f9bc9, [BEACH] = 0xead9a2};

/* The default makes the longer side about a thousand pixels. */
static inline int scale_of(const scene *scene)
{
    if (is_given(scene->call, ARG_SCALE))
        return (int)argument(scene->call, ARG_SCALE);
    int scale = 1024 / (scene->height > scene->width ? scene->height : scene->width);
    return scale > 32 ? 32 : scale + !scale;
}

#endif
