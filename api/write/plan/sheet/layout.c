/* The page's orientation, the scale, and the strips into which a long and crowded plan is cut. */
#include "write/plan/sheet/sheet.h"

#include <math.h>

enum { A4_SHORT = 210, A4_LONG = 297, PADDING = 4, MOST_STRIPS = 6 };

#define LEAST_SYMBOL_SIZE 0.7
#define EASY_SPACING 20 /* between devices, at which symbols have their full size */
#define CROWDED_SPACING 12
#define WORTHWHILE_GAIN 1.25 /* in scale, for more strips */

static void include_path(box *bounds, gw_path path)
{
    for (size_t i = 0; i < path.count; i++)
        box_include(bounds, path.points[i]);
}

/* Zones and sites may run past the building, and a picture has margins, so they count last. */
static box bounds_of(const installation *installation)
{
    box bounds = empty_box(), others = empty_box();
    backdrop picture;
    for (size_t i = 0; i < installation->geometry.feature_count; i++) {
        const gw_feature *feature = &installation->geometry.features[i];
        box *into = feature->kind <= GW_DOOR ? &bounds : &others;
        include_path(into, feature->polygon.count ? feature->polygon.rings[0] : feature->line);
    }
    if (!plan_has(installation->plan, GW_FLOOR) && locate_backdrop(installation->plan, &picture))
        for (int corner = 0; corner < 4; corner++)
            box_include(&bounds, backdrop_point(&picture, corner % 2 * picture.width,
                                                corner / 2 * picture.height));
    for (size_t i = 0; installation->coverage && i < installation->coverage->device_count; i++)
        box_include(&bounds, installation->coverage->devices[i].at);
    return box_is_empty(bounds) ? others : bounds;
}

/* The least ratio from this one up that is a round number. */
static double round_ratio(double ratio)
{
    static const double steps[] = {1,   1.1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 3,
                                   3.5, 4,   4.5,  5,   6,    7, 7.5,  8,   9};
    double power = pow(10, floor(log10(ratio)));
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (ceil(steps[i] * power - 1e-6) >= ratio)
            return ceil(steps[i] * power - 1e-6);
    return 10 * power;
}

/* The legend's entries depend on the scale, and the scale on the legend's height: so twice. */
static sheet fitted(sheet sheet, bool is_upright, int strips, gw_point sides)
{
    sheet.width = is_upright ? A4_SHORT : A4_LONG;
    sheet.height = is_upright ? A4_LONG : A4_SHORT;
    sheet.strips = strips;
    sheet.ratio = INFINITY;
    for (int pass = 0; pass < 2; pass++) {
        box window = {
            {PAGE_MARGIN, PAGE_MARGIN + HEADING_HEIGHT + 1},
            {sheet.width - PAGE_MARGIN, sheet.height - PAGE_MARGIN - legend_height(&sheet) - 1}};
        double across = sides.x / strips / (window.most.x - window.least.x - 2 * PADDING);
        double down = sides.y / ((window.most.y - window.least.y) / strips - 2 * PADDING);
        sheet.window = window;
        sheet.ratio = round_ratio(fmax(1000 * fmax(across, down), 1));
    }
    sheet.strip_size =
        (gw_point){1000 * sides.x / strips / sheet.ratio,
                   fmin((sheet.window.most.y - sheet.window.least.y) / strips,
                        strips > 1 ? 1000 * sides.y / sheet.ratio + 6 * PADDING : INFINITY)};
    return sheet;
}

static sheet fitted_either_way(const sheet *blank, int strips, gw_point sides)
{
    sheet upright = fitted(*blank, true, strips, sides),
          lying = fitted(*blank, false, strips, sides);
    return upright.ratio < lying.ratio ? upright : lying;
}

/* The millimetres between devices, if they were spread evenly. */
static double spacing_of(const sheet *sheet, gw_point sides)
{
    size_t devices = sheet->coverage ? sheet->coverage->device_count : 0;
    return devices > 1 ? sqrt(sides.x * sides.y / (double)devices) * 1000 / sheet->ratio : INFINITY;
}

void lay_out(sheet *sheet)
{
    box bounds = bounds_of(sheet->installation);
    gw_point sides = {bounds.most.x - bounds.least.x, bounds.most.y - bounds.least.y};
    sheet->centre = (gw_point){bounds.least.x + sides.x / 2, bounds.least.y + sides.y / 2};
    *sheet = fitted_either_way(sheet, 1, sides);
    for (int strips = 2; strips <= MOST_STRIPS && spacing_of(sheet, sides) < CROWDED_SPACING;
         strips++) {
        struct sheet cut = fitted_either_way(sheet, strips, sides);
        if (cut.ratio * WORTHWHILE_GAIN <= sheet->ratio)
            *sheet = cut;
    }
    sheet->wall_width = fmin(fmax(100 / sheet->ratio, 0.28), 0.7);
    sheet->symbol_size = fmin(fmax(spacing_of(sheet, sides) / EASY_SPACING, LEAST_SYMBOL_SIZE), 1);
}

gw_point strip_shift(const sheet *sheet, int strip)
{
    double from_middle = strip - (sheet->strips - 1) / 2.0;
    return (gw_point){-from_middle * sheet->strip_size.x, from_middle * sheet->strip_size.y};
}

gw_point shift_at(const sheet *sheet, gw_point metres)
{
    double from_middle = (metres.x - sheet->centre.x) * 1000 / sheet->ratio / sheet->strip_size.x;
    return strip_shift(sheet,
                       (int)fmin(fmax(from_middle + sheet->strips / 2.0, 0), sheet->strips - 1));
}
