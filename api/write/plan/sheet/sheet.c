/* The page: its size, the scale, the heading and the scale bar. */
#include "write/plan/sheet/sheet.h"

#include <math.h>
#include <stdio.h>

enum { A4_SHORT = 210, A4_LONG = 297, HEADING_HEIGHT = 18, PADDING = 4, SCALE_BAR_ROOM = 56 };

/* ---- Layout ---- */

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
static void fit_page(sheet *sheet, double width, double height, gw_point sides)
{
    sheet->width = width;
    sheet->height = height;
    sheet->ratio = INFINITY;
    for (int pass = 0; pass < 2; pass++) {
        box window = {{PAGE_MARGIN, PAGE_MARGIN + HEADING_HEIGHT + 1},
                      {width - PAGE_MARGIN, height - PAGE_MARGIN - legend_height(sheet) - 1}};
        double across = sides.x / (window.most.x - window.least.x - 2 * PADDING);
        double down = sides.y / (window.most.y - window.least.y - 2 * PADDING);
        sheet->window = window;
        sheet->ratio = round_ratio(fmax(1000 * fmax(across, down), 1));
    }
}

static void lay_out(sheet *sheet)
{
    box bounds = bounds_of(sheet->installation);
    gw_point sides = {bounds.most.x - bounds.least.x, bounds.most.y - bounds.least.y};
    sheet->centre = (gw_point){bounds.least.x + sides.x / 2, bounds.least.y + sides.y / 2};
    fit_page(sheet, A4_SHORT, A4_LONG, sides);
    double upright_ratio = sheet->ratio;
    fit_page(sheet, A4_LONG, A4_SHORT, sides);
    if (upright_ratio < sheet->ratio)
        fit_page(sheet, A4_SHORT, A4_LONG, sides);
    double scale = 1000 / sheet->ratio,
           devices = sheet->coverage ? (double)sheet->coverage->device_count : 0;
    sheet->wall_width = fmin(fmax(0.1 * scale, 0.28), 0.7);
    sheet->symbol_size = fmin(fmax(sqrt(sides.x * sides.y / (devices + 1)) * scale / 20, 0.7), 1);
}

/* ---- The heading ---- */

static void write_conditions(buffer *words, const sheet *sheet)
{
    const installation *installation = sheet->installation;
    if (sheet->coverage && installation->options->need > 1)
        buffer_printf(words, "Each point needs %d devices. ", installation->options->need);
    if (sheet->coverage && write_proof(words, installation))
        buffer_puts(words, " ");
    if (sheet->unnumbered)
        buffer_printf(words, "%zu numbers did not fit. ", sheet->unnumbered);
    if (installation->plan->traced)
        buffer_puts(words, "Walls were traced from the picture: check them.");
}

static void write_contents(buffer *words, const gw_plan *geometry)
{
    static const char *const names[] = {
        [GW_FLOOR] = "floor", [GW_WALL] = "wall", [GW_DOOR] = "door",
        [GW_VOID] = "void",   [GW_ZONE] = "zone", [GW_SITE] = "site"};
    int64_t counts[COUNT_OF(names)] = {0};
    for (size_t i = 0; i < geometry->feature_count; i++)
        counts[geometry->features[i].kind]++;
    if (geometry->ground)
        buffer_printf(words, "%d × %d heights", geometry->ground->columns, geometry->ground->rows);
    for (size_t kind = 0; kind < COUNT_OF(names); kind++)
        if (counts[kind] && buffer_number(words, words->length ? ", " : "", counts[kind]))
            buffer_printf(words, " %s%s", names[kind], plural(counts[kind]));
}

/* A line that is too long is set smaller. */
static void draw_line(const sheet *sheet, double baseline, double size, const char *attributes,
                      span words)
{
    double room = sheet->width - 2 * PAGE_MARGIN - SCALE_BAR_ROOM;
    write_text(sheet->out, (gw_point){PAGE_MARGIN, PAGE_MARGIN + baseline},
               size * fmin(1, room / (1.06 * text_width(words, size) + 1)), attributes, words);
}

static void draw_heading(const sheet *sheet, span title)
{
    buffer words = {.scope = sheet->out->scope};
    draw_line(sheet, 4.4, 6, " font-weight=\"bold\"", title);
    if (sheet->coverage)
        write_headline(&words, sheet->installation);
    else
        write_contents(&words, &sheet->installation->geometry);
    draw_line(sheet, 10.6, 4, "", buffer_span(&words));
    words.length = 0;
    write_conditions(&words, sheet);
    draw_line(sheet, 15.4, 2.8, " fill=\"" GREY "\"", span_trim(buffer_span(&words)));
    buffer_free(&words);
}

/* It is 1, 2, 4 or 5 times a power of ten long, in five parts or four. */
static void draw_scale_bar(const sheet *sheet)
{
    double longest = 0.045 * sheet->ratio, power = pow(10, floor(log10(longest)));
    int first_digit = longest >= 5 * power   ? 5
                      : longest >= 4 * power ? 4
                      : longest >= 2 * power ? 2
                                             : 1;
    int parts = first_digit == 2 || first_digit == 4 ? 4 : 5;
    double metres = first_digit * power, length = 1000 * metres / sheet->ratio;
    double right = sheet->width - PAGE_MARGIN, left = right - length, top = PAGE_MARGIN + 9;
    char words[64];
    buffer_puts(sheet->out, "<g id=\"scale\">\n");
    for (int i = 0; i < parts; i++)
        buffer_printf(
            sheet->out,
            "<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"1.4\" fill=\"%s\" stroke=\"" INK
            "\" stroke-width=\".2\"/>\n",
            left + length * i / parts, top, length / parts, i % 2 ? "#fff" : INK);
    write_text(sheet->out, (gw_point){left, top - 1.3}, 2.8, "", span_of("0"));
    snprintf(words, sizeof words, metres >= 1000 ? "%g km" : "%g m",
             metres >= 1000 ? metres / 1000 : metres);
    write_text(sheet->out, (gw_point){right, top - 1.3}, 2.8, " text-anchor=\"end\"",
               span_of(words));
    snprintf(words, sizeof words, "1:%.0f on A4%s", sheet->ratio,
             sheet->installation->plan->units == DEGREES ? ", north up" : "");
    write_text(sheet->out, (gw_point){right, PAGE_MARGIN + 15.4}, 2.8,
               " text-anchor=\"end\" fill=\"" GREY "\"", span_of(words));
    buffer_puts(sheet->out, "</g>\n");
}

static void draw_rule(const sheet *sheet, double y)
{
    buffer_printf(sheet->out, "<path d=\"M%d %.2fH%g\" stroke=\"#9aa5b1\" stroke-width=\".2\"/>\n",
                  PAGE_MARGIN, y, sheet->width - PAGE_MARGIN);
}

static void draw_sheet(sheet *sheet)
{
    span title = sheet->installation->title;
    if (span_empty(title))
        title = span_of(sheet->coverage ? "Coverage plan" : "Plan");
    buffer_printf(
        sheet->out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%gmm\" height=\"%gmm\" viewBox=\"0 0 %g %g\" fill=\"" INK
        "\" stroke-linejoin=\"round\" "
        "font-family=\"Arial, Helvetica, sans-serif\">\n<title>",
        sheet->width, sheet->height, sheet->width, sheet->height);
    write_escaped(sheet->out, title);
    buffer_printf(sheet->out, "</title>\n<rect width=\"%g\" height=\"%g\" fill=\"#fff\"/>\n",
                  sheet->width, sheet->height);
    draw_plan(sheet);
    if (sheet->coverage)
        draw_devices(sheet);
    draw_heading(sheet, title);
    draw_scale_bar(sheet);
    draw_rule(sheet, PAGE_MARGIN + HEADING_HEIGHT);
    draw_rule(sheet, sheet->window.most.y + 1);
    draw_legend(sheet, sheet->window.most.y + 2.5);
}

bool write_installation_svg(buffer *out, const installation *installation)
{
    sheet sheet = {out, installation, installation->coverage, .colours.scope = out->scope};
    lay_out(&sheet);
    if (!sheet.coverage || colour_devices(&sheet))
        draw_sheet(&sheet);
    buffer_free(&sheet.colours);
    return buffer_puts(out, "</svg>\n");
}
