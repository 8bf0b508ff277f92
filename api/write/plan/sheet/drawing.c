/* The plan itself, from the bottom up: floor, picture, reach, zones, gaps and walls. */
#include "write/plan/sheet/sheet.h"

#include <math.h>
#include <stdio.h>

#define LEAST_RINGED_AREA 0.05  /* in m² */
#define LEAST_RINGED_SHARE 0.05 /* of what is not covered */
#define LEAST_VISIBLE_AREA 4    /* in mm² of the page */

/* Points that are too close to tell apart on paper are left out. A lone point is a dot. */
static void write_path(const sheet *sheet, gw_path path)
{
    gw_point last = on_page(sheet, path.points[0]);
    write_point(sheet->out, "M", last);
    for (size_t i = 1; i < path.count; i++) {
        gw_point next = on_page(sheet, path.points[i]);
        if (i + 1 == path.count || fabs(next.x - last.x) + fabs(next.y - last.y) >= 0.03)
            write_point(sheet->out, " ", last = next);
    }
    buffer_puts(sheet->out, path.count == 1 ? "h0" : "");
    scope_tick(sheet->out->scope, 16 * path.count);
}

static void write_region(const sheet *sheet, gw_region region)
{
    for (size_t i = 0; i < region.count; i++) {
        for (size_t ring = 0; ring < region.polygons[i].count; ring++) {
            write_path(sheet, region.polygons[i].rings[ring]);
            buffer_puts(sheet->out, "Z");
        }
    }
}

static void draw_region(const sheet *sheet, gw_region region, const char *attributes)
{
    if (!region.count)
        return;
    buffer_printf(sheet->out, "<path%s%s d=\"", *attributes ? " " : "", attributes);
    write_region(sheet, region);
    buffer_puts(sheet->out, "\"/>\n");
}

static void draw_feature(const sheet *sheet, const gw_feature *feature)
{
    if (feature->polygon.count) {
        draw_region(sheet, (gw_region){&feature->polygon, 1}, "");
        return;
    }
    buffer_puts(sheet->out, "<path fill=\"none\" d=\"");
    write_path(sheet, feature->line);
    buffer_puts(sheet->out, "\"/>\n");
}

static void draw_features(const sheet *sheet, gw_feature_kind kind, const char *attributes)
{
    const gw_plan *geometry = &sheet->installation->geometry;
    if (!plan_has(sheet->installation->plan, kind))
        return;
    buffer_printf(sheet->out, "<g %s>\n", attributes);
    for (size_t i = 0; i < geometry->feature_count; i++)
        if (geometry->features[i].kind == kind)
            draw_feature(sheet, &geometry->features[i]);
    buffer_puts(sheet->out, "</g>\n");
}

/* Every outline goes under every fill, so that only the edge of the floors' union shows. */
static void draw_floor(const sheet *sheet)
{
    draw_features(sheet, GW_FLOOR, "fill=\"none\" stroke=\"" GREY "\" stroke-width=\".6\"");
    draw_features(sheet, GW_FLOOR, "fill=\"#f9fafb\" stroke=\"#f9fafb\" stroke-width=\".15\"");
}

static void draw_backdrop(const sheet *sheet)
{
    backdrop picture;
    if (!locate_backdrop(sheet->installation->plan, &picture))
        return;
    gw_point corner = on_page(sheet, picture.corner);
    double scale = 1000 / sheet->ratio;
    buffer_printf(sheet->out,
                  "<image width=\"%d\" height=\"%d\" preserveAspectRatio=\"none\" opacity=\"%s\" "
                  "transform=\"matrix(%.8g %.8g %.8g %.8g %.8g %.8g)\" xlink:href=\"",
                  picture.width, picture.height, picture.bytes.length ? ".55" : ".9",
                  picture.right.x * scale, -picture.right.y * scale, picture.down.x * scale,
                  -picture.down.y * scale, corner.x, corner.y);
    write_backdrop_url(sheet->out, sheet->installation->plan);
    bool is_coarse = picture.bytes.length && hypot(picture.right.x, picture.right.y) * scale > 0.5;
    buffer_puts(sheet->out, is_coarse ? "\" image-rendering=\"optimizeSpeed\"/>\n" : "\"/>\n");
}

/* Stronger bands hide weaker ones, so each point shows its best signal. */
static void draw_bands(const sheet *sheet)
{
    buffer_puts(sheet->out, "<g id=\"reach\" opacity=\"" BANDS_OPACITY "\">\n");
    for (int band = 0; band < GW_SIGNAL_BANDS; band++) {
        buffer_printf(sheet->out, "<g fill=\"%s\">\n", band_colours[band]);
        for (size_t i = 0; i < sheet->coverage->device_count; i++)
            draw_region(sheet, sheet->coverage->reaches[i].bands[band], "");
        buffer_puts(sheet->out, "</g>\n");
    }
    buffer_puts(sheet->out, "</g>\n");
}

/* Over ground a reach is in many small pieces, which outlines would only blacken. */
static void draw_reaches(const sheet *sheet)
{
    buffer_printf(
        sheet->out,
        "<g id=\"reach\" fill-opacity=\"%s\" stroke-opacity=\".55\" stroke-width=\"%.2f\">\n",
        reach_opacity(sheet), sheet->installation->geometry.ground ? 0 : 0.16 * sheet->symbol_size);
    for (size_t i = 0; i < sheet->coverage->device_count; i++) {
        char attributes[64];
        snprintf(attributes, sizeof attributes, "fill=\"%s\" stroke=\"%s\"", colour_of(sheet, i),
                 colour_of(sheet, i));
        draw_region(sheet, sheet->coverage->reaches[i].bands[0], attributes);
    }
    buffer_puts(sheet->out, "</g>\n");
}

bool needs_ring(const sheet *sheet, const gw_gap *gap)
{
    double uncovered = (1 - sheet->coverage->covered) * sheet->coverage->area;
    return gap->area >= LEAST_RINGED_AREA && gap->area >= LEAST_RINGED_SHARE * uncovered &&
           gap->area * 1e6 / (sheet->ratio * sheet->ratio) < LEAST_VISIBLE_AREA;
}

static void draw_gaps(const sheet *sheet)
{
    buffer_puts(sheet->out, "<g id=\"gaps\">\n");
    for (size_t i = 0; i < sheet->coverage->gap_count; i++) {
        const gw_gap *gap = &sheet->coverage->gaps[i];
        gw_point at = on_page(sheet, gap->at);
        draw_region(sheet, gap->outline, gap_style(sheet, gap->reachable));
        if (needs_ring(sheet, gap))
            buffer_printf(sheet->out, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%g\" " RING_STYLE "/>\n",
                          at.x, at.y, RING_RADIUS);
    }
    buffer_puts(sheet->out, "</g>\n");
}

static void draw_barriers(const sheet *sheet, int pen)
{
    const gw_plan *geometry = &sheet->installation->geometry;
    bool is_open = false;
    for (size_t i = 0; i < geometry->feature_count; i++) {
        if (pen_of(&geometry->features[i], plan_notes(sheet->installation->plan)[i]) != pen)
            continue;
        if (!is_open)
            buffer_printf(sheet->out, "<g fill=\"%s\" stroke=\"%s\" stroke-width=\"%.2f\">\n",
                          pens[pen].colour, pens[pen].colour, pens[pen].weight * sheet->wall_width);
        is_open = true;
        if (geometry->features[i].kind == GW_FLOOR)
            draw_region(sheet, (gw_region){&geometry->features[i].polygon, 1}, "fill=\"none\"");
        else
            draw_feature(sheet, &geometry->features[i]);
    }
    buffer_puts(sheet->out, is_open ? "</g>\n" : "");
}

void draw_plan(const sheet *sheet)
{
    const installation *installation = sheet->installation;
    define_hatchings(sheet);
    buffer_puts(sheet->out, "<g id=\"plan\" fill-rule=\"evenodd\" "
                            "stroke-linecap=\"round\">\n");
    draw_floor(sheet);
    draw_backdrop(sheet);
    if (installation->geometry.ground)
        draw_features(sheet, GW_FLOOR, "fill=\"none\" stroke=\"" INK "\" stroke-width=\".4\"");
    if (sheet->coverage)
        (installation->options->model == GW_BY_SIGNAL ? draw_bands : draw_reaches)(sheet);
    draw_features(sheet, GW_VOID, VOID_STYLE);
    draw_features(sheet, GW_ZONE, ZONE_STYLE);
    draw_features(sheet, GW_SITE, SITE_STYLE);
    if (sheet->coverage)
        draw_gaps(sheet);
    for (int pen = PEN_COUNT - 1; pen >= 0; pen--)
        draw_barriers(sheet, pen);
    caption_zones(sheet);
    buffer_puts(sheet->out, "</g>\n");
}
