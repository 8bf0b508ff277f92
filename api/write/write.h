/*
 * What the writers of boards and of maps share. A writer appends a result to a buffer, and returns
 * false on an error. A buffer stops growing at the first one, so only the last step needs a check.
 */
#ifndef API_WRITE_H
#define API_WRITE_H

#include "base/buffer.h"
#include "write/scene.h"

#include <jansson.h>

/* ---- Rows ---- */

/* A row a line. */
bool write_text_rows(buffer *out, scene scene);

/* An array of row strings. The glyphs need no escaping, so they bypass jansson. */
bool write_json_rows(buffer *out, scene scene);

/* ---- JSON: jansson builds it, apart from the grids, which are streamed after their keys ---- */

/* A whole reply. It releases `value`, which is NULL if jansson had no memory. */
bool write_json(buffer *out, json_t *value);

/* Opens an object with these members, and releases them. More members may follow. */
bool begin_object(buffer *out, json_t *members);
bool end_object(buffer *out);

/* Starts a member of the open object. `name` needs no escaping. The caller writes its value. */
bool write_key(buffer *out, const char *name);

/*
 * The few scalars beside a solver's grid are streamed with it: through jansson, they would add a
 * third to the instructions of a small request. A word is the program's own, with nothing to
 * escape.
 */
bool begin_reply(buffer *out);
bool write_count(buffer *out, const char *name, int64_t count);
bool write_flag(buffer *out, const char *name, bool flag);
bool write_word(buffer *out, const char *name, const char *word);

/* Closes the outermost object. */
bool end_reply(buffer *out);

/* ---- Pictures ---- */

enum { MOST_PIXELS = 1 << 26, MOST_SVG_BYTES = 16 << 20 };

/* Pixels for each cell: `wanted`, or for 0 what makes the longer side about a thousand. */
static inline int scale_for(const scene *scene, int wanted)
{
    int fitting = 1024 / (scene->height > scene->width ? scene->height : scene->width);
    return wanted ? wanted : fitting > 32 ? 32 : fitting + !fitting;
}

/* Refuse a picture that is past the limits. The PNG's size is in cells. */
bool png_fits(error *error, int height, int width, int scale);
bool svg_fits(error *error, int64_t bytes);

/* Says how glyphs look: the colour, as 0xRRGGBB, of one pixel of a cell `scale` pixels wide. */
typedef struct sprite_set {
    int glyph_count;
    uint32_t (*colour_at)(int glyph, int column, int row, int scale);
} sprite_set;

bool write_png(buffer *out, scene scene, int scale, const sprite_set *sprites);

/* An SVG that is being drawn, in units of one cell. */
typedef struct canvas {
    buffer *out;
    scene scene;
    buffer glyphs;
} canvas;

/* `draw` adds the elements. `title` is never a user's text. */
bool write_svg(buffer *out, scene scene, int scale, const char *title, bool (*draw)(canvas *));

/* A set of glyphs, for the functions below. */
#define GLYPH(glyph) (UINT32_C(1) << (glyph))

/*
 * Writes the data of a path over the cells whose glyphs are in `chosen`, and closes the element.
 * It draws `mark` from the middle of each, or without one covers each run by a rectangle.
 */
bool svg_trace(canvas *canvas, uint32_t chosen, const char *mark);

bool svg_fill(canvas *canvas, uint32_t chosen, uint32_t colour);

/* With round caps, a stroke of no length is a disc, and one of a cell's length is a domino. */
bool svg_stroke(canvas *canvas, uint32_t chosen, const char *mark, uint32_t colour, double radius);

#endif
