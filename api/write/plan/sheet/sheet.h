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
#define RING_STYLE "fill=\"none\" stroke=\"#d6181f\" stroke-width=\".3\""
#define BANDS_OPACITY ".7"

#define SYMBOL_RADIUS 1.3
#define SECTOR_RADIUS 3.4
#define RING_RADIUS 1.5

#define PAGE_MARGIN 12
#define HEADING_HEIGHT 18

enum { COLOUR_COUNT = GW_MAX_TYPES, EXISTING_COLOUR = COLOUR_COUNT };

extern const char *const device_colours[COLOUR_COUNT + 1];
extern const char *const band_colours[GW_SIGNAL_BANDS];

/* A pen for each material of wall, and these. */
enum { DOOR_PEN = MATERIAL_COUNT, TRACED_PEN, PEN_COUNT };

typedef struct pen {
    const char *colour;
    double weight; /* as a multiple of an ordinary wall's width */
} pen;

extern const pen pens[PEN_COUNT];

typedef struct sheet {
    buffer *out;
    const installation *installation;
    const gw_coverage *coverage; /* NULL for a plan alone */
    double width, height;
    box window;      /* the part of the page that shows the plan */
    gw_point centre; /* the point of the plan, in metres, that is in the middle of the window */
    double ratio;    /* the scale is 1 to this */
    int strips;      /* the plan is cut from left to right into so many, one under another */
    gw_point strip_size;
    double wall_width, symbol_size; /* the latter is 1, or less where devices crowd */
    buffer colours;                 /* for each device, a byte that indexes device_colours */
    size_t unnumbered;              /* devices whose number found no room */
} sheet;

/* Where a point is before its strip is shifted. */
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

/* ---- layout.c ---- */

/* Sets the page's size, and all that follows from it. */
void lay_out(sheet *sheet);

/* How far a strip is moved on the page, and how far the one is that holds a point. */
gw_point strip_shift(const sheet *sheet, int strip);
gw_point shift_at(const sheet *sheet, gw_point metres);

/* ---- marks.c ---- */

/* Appends `before` and a point of the page. */
void write_point(buffer *out, const char *before, gw_point point);

/* The point of the page that is so far from another, at a heading in degrees. */
gw_point toward(gw_point from, double heading, double distance);

/* An estimate that also holds for DejaVu Sans, the widest of the usual fonts. */
double text_width(span text, double size);

void write_escaped(buffer *out, span text);

/* `attributes` is empty, or starts with a space. The text may be a user's. */
void write_text(buffer *out, gw_point at, double size, const char *attributes, span text);

/* The symbol of a device. `size` is as the sheet's. */
void write_symbol(buffer *out, gw_point at, const gw_device *device, double fov, const char *colour,
                  double size);

void caption_zones(const sheet *sheet);

/* ---- styles.c ---- */

/* PEN_COUNT unless the feature is a wall, a door or a traced floor. */
int pen_of(const gw_feature *feature, feature_note note);

/* An index of device_colours. */
int type_colour(const sheet *sheet, int type);
bool colour_devices(sheet *sheet);

const char *reach_opacity(const sheet *sheet);
const char *gap_style(const sheet *sheet, bool reachable);
void define_hatchings(const sheet *sheet);

/* ---- The parts of the sheet ---- */

/* Whether a gap matters, and yet is too small on the page to be seen without a ring around it. */
bool needs_ring(const sheet *sheet, const gw_gap *gap);

void draw_plan(const sheet *sheet);
void draw_devices(sheet *sheet);

/* The height of the legend on a page of this width. */
double legend_height(const sheet *sheet);
void draw_legend(const sheet *sheet, double top);

#endif
