/* A result as a grid of one-byte glyphs, made 64 cells at a time. Every writer draws from one. */
#ifndef API_SCENE_H
#define API_SCENE_H

#include "call.h"

enum { CHUNK = 64 };

typedef struct scene scene;

/* Fills in the glyphs of columns 64 * chunk and on. Those past the width do not matter. */
typedef void painter(const scene *scene, int row, int chunk, char glyphs[CHUNK]);

struct scene {
    int height, width;
    const call *call;
    painter *paint;
};

/* The glyphs of a terrain scene. */
enum { DEEP_SEA, LAND, SHALLOW_SEA, BEACH, TERRAIN_COUNT };

/* The glyphs of a board scene are a figure plus the side that its domino goes on to. */
enum { EMPTY_CELL, REMOVED_CELL, GUARDIAN, PINNED_GUARDIAN, FIGURE_MASK = 3 };
enum { TO_RIGHT = 4, TO_LEFT = 8, TO_BELOW = 12, TO_ABOVE = 16, BOARD_GLYPH_COUNT = 20 };

/* The characters of the judges and of the certificate. */
scene placement_scene(const call *call);
scene certificate_scene(const call *call);
scene map_scene(const call *call);

/* For pictures. */
scene board_scene(const call *call);
scene terrain_scene(const call *call);

/* Paints a whole row. `glyphs` has room for the width plus CHUNK. */
void paint_row(const scene *scene, int row, char *glyphs);

#endif
