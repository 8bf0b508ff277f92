/* The writers of a board with its guardians. */
#ifndef API_WRITE_BOARD_H
#define API_WRITE_BOARD_H

#include "write/write.h"

/* A solved board. It owns nothing. */
typedef struct placement {
    const gw_grid *cells, *guardians;
    const gw_grid *pins, *sites, *targets; /* optional */
    const gw_grid *across, *down; /* optional: the certificate's dominoes, by their first cells */
    int64_t count, value, bound;
    bool weighted, optimal, with_positions, with_coverage;
    const char *method;
    const char *ways;                           /* optional */
    int cell_pixels, pixel_height, pixel_width; /* if the board was a picture, or else 0 */
    /* Optional: the defended cells. The members after it count only then. */
    const gw_grid *coverage;
    int64_t target_count, defended;
    double radius;
    bool passes_walls;
} placement;

/* The judge's king.out. */
bool write_board_text(buffer *out, const placement *placement);
bool write_board_json(buffer *out, const placement *placement);
bool write_board_csv(buffer *out, const placement *placement);

/* The member `positions` of an open object. */
bool write_positions(buffer *out, const gw_grid *guardians);

/* The member `coverage`: rows of + for a defended cell, . for another, and # where there is none.
 */
bool write_coverage(buffer *out, const gw_grid *cells, const gw_grid *coverage);

/* The cells as . and #, with G for any guardians. The scene points to the placement. */
scene board_scene(const placement *placement);

/* A scale of 0 suits the size. */
bool write_board_png(buffer *out, const placement *placement, int scale);
bool write_board_svg(buffer *out, const placement *placement, int scale);

/* No SVG of this board with so many guardians is shorter, if that is anywhere near the limit. */
int64_t least_board_svg_bytes(const gw_grid *cells, int64_t guardians);

/* ---- For painters ---- */

/* A glyph for the half of each domino whose other half is right, left, below, above. */
void put_dominoes(const placement *placement, int row, int chunk, char glyphs[CHUNK],
                  const char by_side[4]);

enum { SHADES = 5 };

/* Figures differ in shape and in lightness, so nothing depends on seeing colour. */
enum {
    CELL_COLOUR = 0xf7f4ea,
    LINE_COLOUR = 0xd9d3c1,
    REMOVED_COLOUR = 0x23272f,
    GUARDIAN_COLOUR = 0x2a6fc9,
    RINGED_COLOUR = 0x123f85,
    RING_COLOUR = 0xffffff,
    PIN_COLOUR = 0xf0a020,
    DOMINO_COLOUR = 0xd3e3d0,
    DOMINO_EDGE_COLOUR = 0x5f7a5c,
    UNDEFENDED_COLOUR = 0xfbd9cf,
    CROSS_COLOUR = 0xc8402a,
    HATCH_COLOUR = 0x8d97a6
};

/* Of defended cells, from the nearest to a guardian. */
extern const uint32_t shade_colours[SHADES];

#endif
