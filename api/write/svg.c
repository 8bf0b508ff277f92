/* An SVG of a scene, in units of one cell: one path for each layer. It holds no text of the user's.
 */
#include "write/looks.h"
#include "write/writers.h"

typedef struct canvas {
    buffer *out;
    scene scene;
    buffer glyphs;
} canvas;

#define GLYPH(glyph) (UINT32_C(1) << (glyph))
#define ON_ANY_DOMINO(figure) (UINT32_C(0x11111) << (figure))
#define WITH_ANY_FIGURE(side) (UINT32_C(0xf) << (side))

static bool within_limit(const canvas *canvas)
{
    return canvas->out->length <= MOST_SVG_BYTES ||
           fail(canvas->out->meter->problem, PICTURE_TOO_LARGE,
                "the SVG is past the limit of %d bytes; use format=png", MOST_SVG_BYTES);
}

/*
 * Writes the data of a path over the cells whose glyphs are in `chosen`, and closes the element.
 * It draws `mark` from the middle of each, or without one covers each run by a rectangle.
 */
static bool trace(canvas *canvas, uint32_t chosen, const char *mark)
{
    int width = canvas->scene.width;
    char *glyphs = buffer_room(&canvas->glyphs, (size_t)width + CHUNK);
    if (!glyphs || !buffer_puts(canvas->out, " d=\""))
        return false;
    for (int row = 0; row < canvas->scene.height; row++) {
        paint_row(&canvas->scene, row, glyphs);
        size_t before = canvas->out->length;
        for (int first = 0, end = 1; first < width; first = end++) {
            if (!(chosen & GLYPH(glyphs[first])))
                continue;
            while (!mark && end < width && chosen & GLYPH(glyphs[end]))
                end++;
            if (mark)
                buffer_printf(canvas->out, "M%d.5 %d.5%s", first, row, mark);
            else
                buffer_printf(canvas->out, "M%d %dh%dv1H%dz", first, row, end - first, first);
        }
        size_t work = (size_t)width + 8 * (canvas->out->length - before);
        if (!within_limit(canvas) || !meter_tick(canvas->out->meter, work))
            return false;
    }
    return buffer_puts(canvas->out, "\"/>\n");
}

static bool fill_cells(canvas *canvas, uint32_t chosen, uint32_t colour)
{
    return buffer_printf(canvas->out, "<path shape-rendering=\"crispEdges\" fill=\"#%06x\"",
                         colour) &&
           trace(canvas, chosen, NULL);
}

/* With round caps, a stroke of no length is a disc, and one of a cell's length is a domino. */
static bool stroke_cells(canvas *canvas, uint32_t chosen, const char *mark, uint32_t colour,
                         double radius)
{
    return buffer_printf(canvas->out,
                         "<path stroke-linecap=\"round\" stroke=\"#%06x\" stroke-width=\"%g\"",
                         colour, 2 * radius) &&
           trace(canvas, chosen, mark);
}

static bool draw_dominoes(canvas *canvas, uint32_t colour, double radius)
{
    return stroke_cells(canvas, WITH_ANY_FIGURE(TO_RIGHT), "h1", colour, radius) &&
           stroke_cells(canvas, WITH_ANY_FIGURE(TO_BELOW), "v1", colour, radius);
}

static bool draw_pins(canvas *canvas)
{
    return buffer_printf(canvas->out, "<path fill=\"#%06x\" stroke=\"#%06x\" stroke-width=\".07\"",
                         PIN_COLOUR, REMOVED_COLOUR) &&
           trace(canvas, ON_ANY_DOMINO(PINNED_GUARDIAN), "m-.37 0l.37-.37 .37 .37-.37 .37z");
}

static bool draw_board(canvas *canvas)
{
    const call *call = canvas->scene.call;
    return buffer_printf(
               canvas->out,
               "<pattern id=\"cell\" width=\"1\" height=\"1\" patternUnits=\"userSpaceOnUse\">"
               "<path d=\"M0 0h1v1H0z\" fill=\"#%06x\" stroke=\"#%06x\" stroke-width=\".05\"/>"
               "</pattern>\n<rect width=\"100%%\" height=\"100%%\" fill=\"url(#cell)\"/>\n",
               CELL_COLOUR, LINE_COLOUR) &&
           fill_cells(canvas, GLYPH(REMOVED_CELL), REMOVED_COLOUR) &&
           (!call->placement.across ||
            (draw_dominoes(canvas, DOMINO_EDGE_COLOUR, DOMINO_RADIUS) &&
             draw_dominoes(canvas, DOMINO_COLOUR, DOMINO_RADIUS - DOMINO_EDGE))) &&
           stroke_cells(canvas, ON_ANY_DOMINO(GUARDIAN), "h0", GUARDIAN_COLOUR, GUARDIAN_RADIUS) &&
           (!call->pins || draw_pins(canvas));
}

/* Each layer covers those above it too, so that runs are long and no seam shows. */
static bool draw_map(canvas *canvas)
{
    return buffer_printf(canvas->out, "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n",
                         terrain_colours[DEEP_SEA]) &&
           fill_cells(canvas, ~GLYPH(DEEP_SEA), terrain_colours[SHALLOW_SEA]) &&
           fill_cells(canvas, GLYPH(BEACH) | GLYPH(LAND), terrain_colours[BEACH]) &&
           fill_cells(canvas, GLYPH(LAND), terrain_colours[LAND]);
}

static bool write_svg(call *call, scene scene, const char *title, bool (*draw)(canvas *))
{
    canvas canvas = {&call->reply, scene, {.meter = &call->meter}};
    int scale = scale_of(&scene);
    bool written =
        buffer_printf(canvas.out,
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                      "viewBox=\"0 0 %d %d\" role=\"img\">\n<title>%s</title>\n",
                      scene.width * scale, scene.height * scale, scene.width, scene.height,
                      title) &&
        draw(&canvas) && buffer_puts(canvas.out, "</svg>\n") && within_limit(&canvas);
    buffer_free(&canvas.glyphs);
    return written;
}

bool write_board_svg(call *call)
{
    return write_svg(call, board_scene(call), "Guardians on a board", draw_board);
}

bool write_map_svg(call *call)
{
    return write_svg(call, terrain_scene(call), "A map of islands", draw_map);
}
