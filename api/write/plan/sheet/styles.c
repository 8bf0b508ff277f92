/* Colours, pens and hatchings, which the drawing and the legend share. */
#include "write/plan/sheet/sheet.h"

#include <math.h>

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
    if (feature->kind != GW_WALL && feature->kind != GW_DOOR &&
        !(feature->kind == GW_FLOOR && note.traced))
        return PEN_COUNT;
    if (feature->kind == GW_DOOR)
        return DOOR_PEN;
    /* A traced wall that was given a material has been checked. */
    bool is_draft = note.traced && (feature->kind == GW_FLOOR || note.material == DRYWALL);
    return is_draft ? TRACED_PEN : (int)note.material;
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

/* On ground, blue would be taken for water. */
int type_colour(const sheet *sheet, int type)
{
    return sheet->installation->geometry.ground ? (type + 1) % COLOUR_COUNT : type;
}

/* Colour tells the types apart, or with one type in a building, a device's reach from its
 * neighbours'. */
bool colour_devices(sheet *sheet)
{
    const gw_coverage_options *options = sheet->installation->options;
    bool by_type = options->type_count > 1 || options->model == GW_BY_SIGNAL ||
                   sheet->installation->geometry.ground;
    char *colours = buffer_room(&sheet->colours, sheet->coverage->device_count);
    for (size_t i = 0; colours && i < sheet->coverage->device_count; i++) {
        const gw_device *device = &sheet->coverage->devices[i];
        colours[i] = (char)(device->existing ? EXISTING_COLOUR
                            : by_type        ? type_colour(sheet, device->type)
                                             : farthest_colour(sheet, i));
    }
    return colours != NULL;
}

const char *reach_opacity(const sheet *sheet)
{
    return sheet->installation->geometry.ground ? ".3" : ".17";
}

/* Hatching would hide the relief. */
const char *gap_style(const sheet *sheet, bool reachable)
{
    if (sheet->installation->geometry.ground)
        return reachable ? "fill=\"#ff5a36\" fill-opacity=\".3\""
                         : "fill=\"#a3120a\" fill-opacity=\".45\"";
    return reachable ? "fill=\"url(#gap)\" stroke=\"#d6181f\" stroke-width=\".2\""
                     : "fill=\"url(#unreachable)\" stroke=\"#7a1016\" stroke-width=\".2\"";
}

static void write_hatching(buffer *out, const char *id, const char *ground, const char *ink,
                           const char *lines)
{
    buffer_printf(out,
                  "<pattern id=\"%s\" width=\"1.2\" height=\"1.2\" patternUnits=\"userSpaceOnUse\" "
                  "patternTransform=\"rotate(45)\"><path d=\"M0 0h1.2v1.2H0Z\" %s/>"
                  "<path d=\"%s\" stroke=\"%s\" stroke-width=\".25\"/></pattern>\n",
                  id, ground, lines, ink);
}

void define_hatchings(const sheet *sheet)
{
    buffer_puts(sheet->out, "<defs>\n");
    write_hatching(sheet->out, "void", "fill=\"#fff\" fill-opacity=\".8\"", "#cbd2d9", "M0 .6h1.2");
    write_hatching(sheet->out, "gap", "fill=\"#ff5a52\" fill-opacity=\".4\"", "#d6181f",
                   "M.6 0v1.2");
    write_hatching(sheet->out, "unreachable", "fill=\"#ff5a52\" fill-opacity=\".4\"", "#7a1016",
                   "M.6 0v1.2M0 .6h1.2");
    buffer_puts(sheet->out, "</defs>\n");
}
