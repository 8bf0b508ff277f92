/*
 * The SVG sheet: an A4 page with a heading, the plan to a round scale, and a legend. Lengths on the
 * page are in millimetres from its top left corner.
 */
#ifndef API_SHEET_H
#define API_SHEET_H

#include "write/plan/writing.h"

#define INK "#1f2933"
#define GREY "#616e7c"

/* The attributes of what is both drawn and shown in the legend. */
#define VOID_STYLE "fill=\"url(#void)\" stroke=\"#9aa5b1\" stroke-width=\".15\""
#define ZONE_STYLE                                                                                 \
    "fill=\"#f0b429\" fill-opacity=\".1\" stroke=\"#8d6708\" stroke-width=\".25\" "                \
    "stroke-dasharray=\"1.5 .8\""
#define SITE_STYLE "fill=\"none\" stroke=\"#199473\" stroke-opacity=\".7\" stroke-width=\"1.1\""
#define GAP_STYLE "fill=\"url(#gap)\" stroke=\"#d6181f\" stroke-width=\".2\""
#define UNREACHABLE_STYLE "fill=\"url(#unreachable)\" stroke=\"#7a1016\" stroke-width=\".2\""
#define RING_STYLE "fill=\"none\" stroke=\"#d6181f\" stroke-width=\".3\""
#define BANDS_OPACITY ".7"

#define SYMBOL_RADIUS 1.3
#define SECTOR_RADIUS 3.4
#define RING_RADIUS 1.5

enum { PAGE_MARGIN = 12, COLOUR_COUNT = GW_MAX_TYPES, EXISTING_COLOUR = COLOUR_COUNT };

extern const char *const device_colours[COLOUR_COUNT + 1];
extern const char *const band_colours[GW_SIGNAL_BANDS];

/* A pen for each material of wall, and these. */
enum { DOOR_PEN = MATERIAL_COUNT, TRACED_PEN, PEN_COUNT };

typedef struct pen {
    const char *colour;
    double weight; /* as a multiple of an ordinary wall's width */
} pen;

extern const pen pens[PEN_COUNT];

/* PEN_COUNT unless the feature is a wall or a door. */
int pen_of(const gw_feature *feature, feature_note note);

typedef struct sheet {
    buffer *out;
    const installation *installation;
    const gw_coverage *coverage; /* NULL for a plan alone */
    double width, height;
    box window;      /* the part of the page that shows the plan */
    gw_point centre; /* the point of the plan, in metres, that is in the middle of the window */
    double ratio;    /* the scale is 1 to this */
    double wall_width, symbol_size; /* the latter is 1, or less where devices crowd */
    buffer colours;                 /* for each device, a byte that indexes device_colours */
    size_t unnumbered;              /* devices whose number found no room */
} sheet;

static inline gw_point on_page(const sheet *sheet, gw_point metres)
{
    box window = sheet->window;
    double scale = 1000 / sheet->ratio;
    return (gw_point){(window.least.x + window.most.x) / 2 + (metres.x - sheet->centre.x) * scale,
                      (window.least.y + window.most.y) / 2 - (metres.y - sheet->centre.y) * scale};
}

static inline const char *colour_of(const sheet *sheet, size_t device)
{
    return device_colours[(int)sheet->colours.data[device]];
}

/* ---- marks.c ---- */

/* Appends `before` and a point of the page. */
void write_point(buffer *out, const char *before, gw_point point);

/* The point of the page that is so far from another, at a heading in degrees. */
gw_point toward(gw_point from, double heading, double distance);

/* An estimate, for a font with Helvetica's widths. */
double text_width(span text, double size);

void write_escaped(buffer *out, span text);

/* `attributes` is empty, or starts with a space. The text may be a user's. */
void write_text(buffer *out, gw_point at, double size, const char *attributes, span text);

/* The symbol of a device. `size` is as the sheet's. */
void write_symbol(buffer *out, gw_point at, const gw_device *device, double fov, const char *colour,
                  double size);

/* ---- The parts of the sheet ---- */

/* Chooses the colours. */
bool colour_devices(sheet *sheet);

/* Whether a gap matters, and yet is too small on the page to be seen without a ring around it. */
bool needs_ring(const sheet *sheet, const gw_gap *gap);

const char *reach_opacity(const sheet *sheet);

void draw_plan(const sheet *sheet);
void draw_devices(sheet *sheet);

/* The height of the legend on a page of this width. */
double legend_height(const sheet *sheet);
void draw_legend(const sheet *sheet, double top);

#endif
