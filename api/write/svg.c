/* An SVG of a scene: one path for each layer. */
#include "write/write.h"

bool svg_trace(canvas *canvas, uint32_t chosen, const char *mark)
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
        if (!svg_fits(canvas->out->scope->error, (int64_t)canvas->out->length) ||
            !scope_tick(canvas->out->scope, work))
            return false;
    }
    return buffer_puts(canvas->out, "\"/>\n");
}

bool svg_fill(canvas *canvas, uint32_t chosen, uint32_t colour)
{
    return buffer_printf(canvas->out, "<path shape-rendering=\"crispEdges\" fill=\"#%06x\"",
                         colour) &&
           svg_trace(canvas, chosen, NULL);
}

bool svg_stroke(canvas *canvas, uint32_t chosen, const char *mark, uint32_t colour, double radius)
{
    return buffer_printf(canvas->out,
                         "<path stroke-linecap=\"round\" stroke=\"#%06x\" stroke-width=\"%g\"",
                         colour, 2 * radius) &&
           svg_trace(canvas, chosen, mark);
}

bool write_svg(buffer *out, scene scene, int scale, const char *title, bool (*draw)(canvas *))
{
    canvas canvas = {out, scene, {.scope = out->scope}};
    scale = scale_for(&scene, scale);
    bool written =
        buffer_printf(canvas.out,
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                      "viewBox=\"0 0 %d %d\" role=\"img\">\n<title>%s</title>\n",
                      scene.width * scale, scene.height * scale, scene.width, scene.height,
                      title) &&
        draw(&canvas) && buffer_puts(canvas.out, "</svg>\n") &&
        svg_fits(out->scope->error, (int64_t)out->length);
    buffer_free(&canvas.glyphs);
    return written;
}
