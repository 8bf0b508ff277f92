/* Text and symbols. */
#include "write/plan/sheet/sheet.h"

#include <math.h>

#define DEGREE (M_PI / 180)

void write_point(buffer *out, const char *before, gw_point point)
{
    write_decimal(out, before, point.x, 2);
    write_decimal(out, " ", point.y, 2);
}

/* A character of three bytes or more is likely to be as wide as it is high. */
double text_width(span text, double size)
{
    double ems = 0;
    while (!span_empty(text)) {
        span character = take_printable(&text);
        char first = *character.start;
        ems += span_length(character) > 2 || strchr("mwMW%", first) ? 1
               : first >= 'A' && first <= 'Z'                       ? 0.74
               : strchr(" ,.:;fijlrt()-", first)                    ? 0.36
                                                                    : 0.62;
    }
    return ems * size;
}

void write_escaped(buffer *out, span text)
{
    while (!span_empty(text)) {
        span character = take_printable(&text);
        if (strchr("<>&", *character.start))
            buffer_printf(out, "&#%d;", *character.start);
        else
            buffer_append(out, character);
    }
}

void write_text(buffer *out, gw_point at, double size, const char *attributes, span text)
{
    write_decimal(out, "<text x=\"", at.x, 2);
    write_decimal(out, "\" y=\"", at.y, 2);
    write_decimal(out, "\" font-size=\"", size, 2);
    buffer_printf(out, "\"%s>", attributes);
    write_escaped(out, text);
    buffer_puts(out, "</text>\n");
}

gw_point toward(gw_point from, double heading, double distance)
{
    return (gw_point){from.x + distance * sin(heading * DEGREE),
                      from.y - distance * cos(heading * DEGREE)};
}

/* A dot, or for an existing device a square. One that is aimed has a sector for its field of view.
 */
void write_symbol(buffer *out, gw_point at, const gw_device *device, double fov, const char *colour,
                  double size)
{
    double radius = SYMBOL_RADIUS * size, sector = SECTOR_RADIUS * size;
    buffer_printf(out, "<g fill=\"%s\" stroke=\"#fff\" stroke-width=\"%.2f\">", colour,
                  0.25 * size);
    if (fov < 360) {
        double half = fmax(fov, 20) / 2;
        write_point(out, "<path d=\"M", at);
        write_point(out, "L", toward(at, device->heading - half, sector));
        write_point(out, "A", (gw_point){sector, sector});
        write_point(out, fov > 180 ? " 0 1 1 " : " 0 0 1 ",
                    toward(at, device->heading + half, sector));
        buffer_puts(out, "Z\"/>");
    }
    radius *= fov < 360 ? 0.75 : 1;
    if (device->existing)
        buffer_printf(out, "<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\"/></g>\n",
                      at.x - radius, at.y - radius, 2 * radius, 2 * radius);
    else
        buffer_printf(out, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\"/></g>\n", at.x, at.y,
                      radius);
}

static void describe_zone(buffer *words, const gw_feature *zone, span name)
{
    buffer_append(words, name);
    if (zone->exact_need && zone->need)
        buffer_printf(words, ", needs %d device%s", zone->need, plural(zone->need));
    else if (zone->exact_need)
        buffer_puts(words, ", needs no cover");
    if (zone->exact_worth)
        write_decimal(words, ", worth ×", zone->worth, 2);
    buffer_puts(words, zone->no_mount ? ", no mounting" : "");
}

/* A caption stands above the zone's top corner, the left one of two. */
void caption_zones(const sheet *sheet)
{
    const plan *plan = sheet->installation->plan;
    buffer words = {.scope = sheet->out->scope};
    for (size_t i = 0; i < sheet->installation->geometry.feature_count; i++, words.length = 0) {
        const gw_feature *zone = &sheet->installation->geometry.features[i];
        if (zone->kind != GW_ZONE)
            continue;
        gw_path outline = zone->polygon.rings[0];
        gw_point top = outline.points[0];
        for (const gw_point *point = outline.points; point < outline.points + outline.count;
             point++)
            top = point->y > top.y || (point->y == top.y && point->x < top.x) ? *point : top;
        describe_zone(&words, zone, plan_name(plan, plan_notes(plan)[i].name));
        top = on_page(sheet, top);
        write_text(sheet->out, (gw_point){top.x + 0.5, top.y - 0.9}, 2.5,
                   " fill=\"#6b4e05\" font-style=\"italic\"", span_skip(buffer_span(&words), ", "));
    }
    buffer_free(&words);
}
