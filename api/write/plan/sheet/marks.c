/* Colours, text and symbols. */
#include "write/plan/sheet/sheet.h"

#include <math.h>

#define DEGREE (M_PI / 180)

/* Each is dark enough for white figures, and none is the red of a gap. */
const char *const device_colours[COLOUR_COUNT + 1] = {"#1463c2", "#0e8245", "#7b3fc4",
                                                      "#a86a00", "#00808f", "#a8328f",
                                                      "#5f7a00", "#33409c", "#3e4c59"};

const char *const band_colours[GW_SIGNAL_BANDS] = {"#f3efae", "#a9dba4", "#4db6a0"};

const pen pens[PEN_COUNT] = {
    [DRYWALL] = {INK, 1},          [GLASS] = {"#2bb0ed", 1},      [WOOD] = {"#6b4423", 1},
    [BRICK] = {"#84321c", 1.5},    [CONCRETE] = {INK, 2},         [METAL] = {"#52606d", 2},
    [DOOR_PEN] = {"#c99a2e", 0.9}, [TRACED_PEN] = {"#e8590c", 1},
};

int pen_of(const gw_feature *feature, feature_note note)
{
    if (feature->kind != GW_WALL && feature->kind != GW_DOOR)
        return PEN_COUNT;
    return note.traced ? TRACED_PEN : feature->kind == GW_DOOR ? DOOR_PEN : (int)note.material;
}

/* Of the devices just before it, those nearest to a device have other colours than its own. */
static char farthest_colour(const sheet *sheet, size_t index)
{
    enum { RECALLED = 256 };
    const gw_device *devices = sheet->coverage->devices;
    double nearest[COLOUR_COUNT + 1];
    for (int colour = 0; colour <= COLOUR_COUNT; colour++)
        nearest[colour] = INFINITY;
    for (size_t i = index > RECALLED ? index - RECALLED : 0; i < index; i++) {
        double dx = devices[i].at.x - devices[index].at.x,
               dy = devices[i].at.y - devices[index].at.y;
        double *least = &nearest[(int)sheet->colours.data[i]];
        *least = fmin(*least, dx * dx + dy * dy);
    }
    int best = 0;
    for (int colour = 1; colour < COLOUR_COUNT; colour++)
        best = nearest[colour] > nearest[best] ? colour : best;
    return (char)best;
}

/* Colour tells the types apart, or with one type a device's reach from its neighbours'. */
bool colour_devices(sheet *sheet)
{
    const gw_coverage_options *options = sheet->installation->options;
    bool by_type = options->type_count > 1 || options->model == GW_BY_SIGNAL;
    char *colours = buffer_room(&sheet->colours, sheet->coverage->device_count);
    for (size_t i = 0; colours && i < sheet->coverage->device_count; i++) {
        const gw_device *device = &sheet->coverage->devices[i];
        colours[i] = (char)(device->existing ? EXISTING_COLOUR
                            : by_type        ? device->type
                                             : farthest_colour(sheet, i));
    }
    return colours != NULL;
}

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
        ems += span_length(character) > 2 || strchr("mwMW%", first) ? 0.95
               : first >= 'A' && first <= 'Z'                       ? 0.72
               : strchr(" ,.:;fijlrt()-", first)                    ? 0.32
                                                                    : 0.57;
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
