/* The legend, whose entries flow in rows. It lists only what the sheet shows. */
#include "write/plan/sheet/sheet.h"

#include <math.h>
#include <stdio.h>

#define TEXT_SIZE 2.8
#define ROW_HEIGHT 5.6
#define SAMPLE_WIDTH 7.0

typedef struct legend {
    const sheet *sheet;
    buffer *out;
    buffer words; /* of the entry that is being made */
    gw_point next;
} legend;

/* Writes the words, and returns the middle of the room for the sample before them. */
static gw_point add_entry(legend *legend, const char *last_words)
{
    buffer_puts(&legend->words, last_words);
    span words = buffer_span(&legend->words);
    double width = SAMPLE_WIDTH + 1.8 + text_width(words, TEXT_SIZE);
    if (legend->next.x > PAGE_MARGIN && legend->next.x + width > legend->sheet->width - PAGE_MARGIN)
        legend->next = (gw_point){PAGE_MARGIN, legend->next.y + ROW_HEIGHT};
    gw_point at = legend->next;
    write_text(legend->out, (gw_point){at.x + SAMPLE_WIDTH + 1.8, at.y + 0.35 * TEXT_SIZE},
               TEXT_SIZE, "", words);
    legend->next.x += width + 5;
    legend->words.length = 0;
    return (gw_point){at.x + SAMPLE_WIDTH / 2, at.y};
}

static void add_patch(legend *legend, const char *words, const char *attributes)
{
    gw_point at = add_entry(legend, words);
    buffer_printf(legend->out, "<rect x=\"%.2f\" y=\"%.2f\" width=\"%g\" height=\"3.4\" %s/>\n",
                  at.x - SAMPLE_WIDTH / 2, at.y - 1.7, SAMPLE_WIDTH, attributes);
}

static void add_line(legend *legend, const char *words, const char *attributes)
{
    gw_point at = add_entry(legend, words);
    buffer_printf(legend->out, "<path d=\"M%.2f %.2fh%g\" %s/>\n", at.x - SAMPLE_WIDTH / 2, at.y,
                  SAMPLE_WIDTH, attributes);
}

static void describe_type(buffer *words, const installation *installation,
                          const gw_device_type *type)
{
    static const char *const reaches[] = {
        [GW_BY_SIGHT] = " m range", [GW_BY_SIGNAL] = " m range", [GW_BY_WALK] = " m walk"};
    static const char *const mounts[] = {
        [GW_ANYWHERE] = "", [GW_ON_WALLS] = ", on walls", [GW_ON_SITES] = ", on sites"};
    const gw_coverage_options *options = installation->options;
    if (options->model == GW_BY_SIGNAL) {
        write_decimal(words, ", ", type->power, 1);
        write_decimal(words, " dBm at ", options->frequency, 1);
        buffer_puts(words, " MHz");
    }
    if (type->range > 0 && write_decimal(words, ", ", type->range, 2))
        buffer_puts(words, reaches[options->model]);
    if (type->fov < 360 && write_decimal(words, ", ", type->fov, 1))
        buffer_puts(words, "° view");
    if (installation->geometry.ground && write_decimal(words, ", ", options->height, 1))
        buffer_puts(words, " m high");
    buffer_puts(words, mounts[type->mount]);
}

static void add_devices(legend *legend, int type, bool existing)
{
    const installation *installation = legend->sheet->installation;
    const gw_coverage *coverage = installation->coverage;
    const gw_device_type *facts = &installation->options->types[type];
    size_t count = 0, last = 0;
    for (size_t i = 0; i < coverage->device_count; i++)
        if (coverage->devices[i].type == type && coverage->devices[i].existing == existing)
            count++, last = i;
    if (!count)
        return;
    span name = device_type_name(installation, last);
    buffer_printf(&legend->words, "%zu %s%s", count, span_empty(name) ? "" : "× ",
                  existing ? "existing " : "");
    buffer_append(&legend->words,
                  span_empty(name) ? span_of(count == 1 ? "device" : "devices") : name);
    describe_type(&legend->words, installation, facts);
    gw_point at = add_entry(legend, "");
    at.x -= facts->fov <= 180 ? 1.2 : 0;
    write_symbol(legend->out, at, &(gw_device){.heading = 90, .existing = existing}, facts->fov,
                 device_colours[existing ? EXISTING_COLOUR : type_colour(legend->sheet, type)],
                 0.85);
}

static void add_reach(legend *legend)
{
    const gw_coverage_options *options = legend->sheet->installation->options;
    const char *colour = device_colours[type_colour(legend->sheet, 0)];
    char attributes[128];
    for (int band = GW_SIGNAL_BANDS - 1; options->model == GW_BY_SIGNAL && band >= 0; band--) {
        snprintf(attributes, sizeof attributes, "fill=\"%s\" opacity=\"" BANDS_OPACITY "\"",
                 band_colours[band]);
        write_decimal(&legend->words, "", options->min_signal + band * GW_BAND_DB, 1);
        add_patch(legend, " dBm or more", attributes);
    }
    snprintf(attributes, sizeof attributes,
             "fill=\"%s\" fill-opacity=\"%s\" stroke=\"%s\" stroke-width=\".12\"", colour,
             reach_opacity(legend->sheet), colour);
    if (options->model != GW_BY_SIGNAL)
        add_patch(legend,
                  options->model == GW_BY_WALK ? "Within a walk of a device"
                                               : "In view of a device",
                  attributes);
}

static void add_gaps(legend *legend)
{
    const sheet *sheet = legend->sheet;
    bool reachable = false, unreachable = false, ringed = false;
    for (size_t i = 0; i < sheet->coverage->gap_count; i++) {
        reachable |= sheet->coverage->gaps[i].reachable;
        unreachable |= !sheet->coverage->gaps[i].reachable;
        ringed |= needs_ring(sheet, &sheet->coverage->gaps[i]);
    }
    if (reachable)
        add_patch(legend,
                  sheet->coverage->gap_count == GW_MAX_GAPS ? "Not covered: the largest gaps"
                                                            : "Not covered",
                  gap_style(sheet, true));
    if (unreachable)
        add_patch(legend, "Out of reach of any device", gap_style(sheet, false));
    if (ringed) {
        gw_point at = add_entry(legend, "Small gap");
        buffer_printf(legend->out, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%g\" " RING_STYLE "/>\n",
                      at.x, at.y, RING_RADIUS);
    }
}

static void add_features(legend *legend)
{
    static const char *const names[PEN_COUNT] = {
        [DRYWALL] = "Wall",      [GLASS] = "Glass",
        [WOOD] = "Wood",         [BRICK] = "Brick",
        [CONCRETE] = "Concrete", [METAL] = "Metal",
        [DOOR_PEN] = "Door",     [TRACED_PEN] = "Wall traced from the picture"};
    const installation *installation = legend->sheet->installation;
    const plan *plan = installation->plan;
    bool used[PEN_COUNT + 1] = {false};
    char attributes[64];
    for (size_t i = 0; i < installation->geometry.feature_count; i++)
        used[pen_of(&installation->geometry.features[i], plan_notes(plan)[i])] = true;
    for (int pen = 0; pen < PEN_COUNT; pen++) {
        snprintf(attributes, sizeof attributes, "stroke=\"%s\" stroke-width=\"%.2f\"",
                 pens[pen].colour, 0.6 * pens[pen].weight);
        if (used[pen])
            add_line(legend, names[pen], attributes);
    }
    if (plan_has(plan, GW_VOID))
        add_patch(legend, "Void", VOID_STYLE);
    if (plan_has(plan, GW_ZONE))
        add_patch(legend, "Zone", ZONE_STYLE);
    if (plan_has(plan, GW_SITE))
        add_line(legend, "Site", SITE_STYLE);
}

/* Returns the height. */
static double write_legend(const sheet *sheet, buffer *out, double top)
{
    legend legend = {sheet, out, {.scope = out->scope}, {PAGE_MARGIN, top + ROW_HEIGHT / 2}};
    if (sheet->coverage) {
        for (int type = 0; type < sheet->installation->options->type_count; type++) {
            add_devices(&legend, type, false);
            add_devices(&legend, type, true);
        }
        add_reach(&legend);
        add_gaps(&legend);
    }
    add_features(&legend);
    buffer_free(&legend.words);
    return legend.next.y + ROW_HEIGHT / 2 - top;
}

double legend_height(const sheet *sheet)
{
    buffer discarded = {.scope = sheet->out->scope};
    double height = write_legend(sheet, &discarded, 0);
    buffer_free(&discarded);
    return height;
}

void draw_legend(const sheet *sheet, double top)
{
    buffer_puts(sheet->out, "<g id=\"legend\">\n");
    write_legend(sheet, sheet->out, top);
    buffer_puts(sheet->out, "</g>\n");
}
