/* The page, with its heading and its scale bar. */
#include "write/plan/sheet/sheet.h"

#include <math.h>
#include <stdio.h>

#define SCALE_BAR_ROOM 56

static void write_conditions(buffer *words, const sheet *sheet)
{
    const installation *installation = sheet->installation;
    if (sheet->coverage && installation->options->need > 1)
        buffer_printf(words, "Each point needs %d devices. ", installation->options->need);
    if (sheet->coverage)
        write_proof(words, installation);
    if (sheet->strips > 1)
        buffer_printf(words, "Drawn in %d parts. ", sheet->strips);
    if (sheet->unnumbered)
        buffer_printf(words, "%zu numbers did not fit. ", sheet->unnumbered);
    if (installation->plan->unenclosed > 0 && write_area(words, "", installation->plan->unenclosed))
        buffer_puts(words, " behind gaps in the walls are left out. ");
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

/* A line along which the plan is cut. Both of its sides carry its letter. */
static void draw_cut(const sheet *sheet, gw_point middle, int cut, int side)
{
    double half = sheet->strip_size.y / 2 - 3;
    buffer_printf(sheet->out,
                  "<path d=\"M%.2f %.2fv%.2f\" stroke=\"" GREY
                  "\" stroke-width=\".25\" stroke-dasharray=\"3 .8 .5 .8\"/>\n",
                  middle.x, middle.y - half, 2 * half);
    write_text(sheet->out, (gw_point){middle.x + 2.2 * side, middle.y - half + 2.6}, 3.4,
               " font-weight=\"bold\" text-anchor=\"middle\" fill=\"" GREY "\"",
               span_from(&"ABCDEFGH"[cut], 1));
}

/* The plan is drawn once, about the window's middle, and each strip shows a part of it. */
static void draw_strips(const sheet *sheet)
{
    gw_point middle = on_page(sheet, sheet->centre), size = sheet->strip_size;
    for (int strip = 0; strip < sheet->strips; strip++) {
        gw_point shift = strip_shift(sheet, strip);
        bool is_last = strip == sheet->strips - 1;
        double left = strip ? middle.x - size.x / 2 : sheet->window.least.x, y = middle.y + shift.y;
        double right = is_last ? sheet->window.most.x : middle.x + size.x / 2;
        buffer_printf(
            sheet->out,
            "<clipPath id=\"strip%d\"><path d=\"M%.2f %.2fH%.2fv%.2fH%.2fZ\"/></clipPath>\n"
            "<g clip-path=\"url(#strip%d)\"><g transform=\"translate(%.3f %.3f)\">\n",
            strip, left, y - size.y / 2, right, size.y, left, strip, shift.x, shift.y);
        if (strip)
            buffer_puts(sheet->out, "<use xlink:href=\"#plan\"/>");
        else
            draw_plan(sheet);
        buffer_puts(sheet->out, "</g></g>\n");
        if (strip)
            draw_cut(sheet, (gw_point){left, y}, strip - 1, -1);
        if (!is_last)
            draw_cut(sheet, (gw_point){right, y}, strip, 1);
    }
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
    draw_strips(sheet);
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
