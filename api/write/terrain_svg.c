/* A world as an SVG: filled contours for depths and biomes, and translucent ones for the light. */
#include "write/contours.h"
#include "write/terrain.h"

#include <math.h>

enum { MOST_SAMPLES_PER_CELL = 16, FULL = 1 << 14 };

/* A map with a longer side than this has its biomes and rivers in less detail than its cells. */
enum { MOST_SCENERY_SAMPLES = 1024 };

typedef enum channel { LAND_CHANNEL, HEIGHT_CHANNEL, LIGHT_CHANNEL, SHADOW_CHANNEL } channel;

typedef struct sheet {
    buffer *out;
    sampler sampler;
    field field; /* one channel at a time */
    int step;    /* of the biomes and rivers, in samples */
} sheet;

static float value_of(sample at, channel channel)
{
    if (channel == HEIGHT_CHANNEL)
        return limited(at.height, -INT16_MAX, INT16_MAX);
    return (float)FULL * (channel == LAND_CHANNEL    ? at.land
                          : channel == LIGHT_CHANNEL ? at.light
                                                     : -at.light);
}

static bool load(sheet *sheet, channel channel)
{
    const field *field = &sheet->field;
    for (int y = 0; y < field->height; y++) {
        const sample *samples = sample_row(&sheet->sampler, y);
        for (int x = 0; x < field->width; x++)
            values_of(field)[y * field->stride + x] = (int16_t)value_of(samples[x], channel);
        if (!scope_tick(sheet->out->scope, 8 * (size_t)field->width))
            return false;
    }
    return true;
}

static bool draw_depths(sheet *sheet)
{
    bool drawn = load(sheet, HEIGHT_CHANNEL);
    for (const tint *tint = tints + 1; drawn && tint < tints + TINT_COUNT; tint++)
        drawn = buffer_printf(sheet->out, "<path fill=\"#%06x\"", tint->colour) &&
                trace_level(&sheet->field, tint->from);
    return drawn;
}

/* Returns the set of biomes that it saw. */
static unsigned sample_biomes(const sheet *sheet, const field *field, uint8_t *samples)
{
    unsigned seen = 0;
    int step = sheet->step;
    for (int y = 0; y < field->height && scope_tick(sheet->out->scope, 32 * (size_t)field->width);
         y++) {
        for (int x = 0; x < field->width; x++, samples++) {
            *samples = (uint8_t)biomes_at(sheet->sampler.map, sheet->sampler.scale,
                                          x * step + step / 2, y * step + step / 2)
                           .first;
            seen |= 1U << *samples;
        }
    }
    return seen;
}

/* A thin stroke of its own colour closes the seams between biomes. */
static bool draw_biome(const field *field, const uint8_t *samples, int biome)
{
    for (int y = 0; y < field->height && scope_tick(field->out->scope, (size_t)field->width); y++)
        for (int x = 0; x < field->width; x++)
            values_of(field)[y * field->stride + x] = *samples++ == biome ? FULL : -FULL;
    return buffer_printf(field->out, "<path class=\"%s\" fill=\"#%06x\" stroke=\"#%06x\"",
                         biomes[biome].name, biomes[biome].colour, biomes[biome].colour) &&
           trace_level(field, 0);
}

/* They lie on the beach, and under a rim of it. */
static bool draw_biomes(const sheet *sheet)
{
    buffer *out = sheet->out, samples = {.scope = out->scope};
    field field;
    int step = sheet->step, shift = (step - 1) * PARTS / 2;
    bool drawn = field_open(&field, out, (sheet->field.height + step - 1) / step,
                            (sheet->field.width + step - 1) / step) &&
                 buffer_reserve(&samples, (size_t)field.height * (size_t)field.width) &&
                 buffer_printf(out,
                               "<g transform=\"translate(%d %d) scale(%d)\" stroke-width=\"4\" "
                               "stroke-linejoin=\"round\">\n",
                               shift, shift, step);
    unsigned seen = drawn ? sample_biomes(sheet, &field, (uint8_t *)samples.data) : 0;
    for (int biome = GW_BEACH + 1; drawn && biome < BIOME_COUNT; biome++)
        drawn = !(seen >> biome & 1) || draw_biome(&field, (const uint8_t *)samples.data, biome);
    buffer_free(&samples);
    field_close(&field);
    return drawn &&
           buffer_printf(
               out,
               "</g>\n<use href=\"#land\" fill=\"none\" stroke=\"#%06x\" stroke-width=\"%d\"/>\n",
               biomes[GW_BEACH].colour, 2 * sheet->sampler.scale + 1);
}

/* The layers add up, so that the steepest slopes get the most. */
static bool draw_shading(sheet *sheet, channel channel, uint32_t colour, double opacity, int layers)
{
    bool drawn = load(sheet, channel);
    for (int i = 0; drawn && i < layers; i++)
        drawn = buffer_printf(sheet->out, "<path fill=\"#%06x\" fill-opacity=\"%g\"", colour,
                              opacity) &&
                trace_level(&sheet->field, FULL * (2 * i + 1) / (2 * layers + 1));
    return drawn;
}

/* A point in the coordinates of the contours, which start at the middle of a sample. */
static void write_point(const sheet *sheet, char before, river_point point)
{
    float per_cell = (float)(sheet->sampler.scale * PARTS), half = (float)PARTS / 2;
    buffer_printf(sheet->out, "%c%ld %ld", before, lroundf(point.x * per_cell - half),
                  lroundf(point.y * per_cell - half));
}

/* A stroke has one width, so a river starts a new path wherever it has grown by a fifth. */
static bool draw_river(const sheet *sheet, const gw_river *river)
{
    float radius = 0;
    river_point last = {0};
    for (int64_t i = 0; i < river->count && scope_tick(sheet->out->scope, 512); i++) {
        if (i % sheet->step && i + 1 < river->count)
            continue;
        bend bend = bend_of(sheet->sampler.map, river, i);
        if (bend.control.radius > 1.2F * radius) {
            radius = bend.control.radius;
            buffer_printf(sheet->out, "%s<path stroke-width=\"%.3g\" d=\"", i ? "\"/>" : "",
                          2.2 * (double)radius * (sheet->sampler.scale * PARTS));
            write_point(sheet, 'M', i ? last : bend.from);
        }
        write_point(sheet, 'Q', bend.control);
        write_point(sheet, ' ', last = bend.to);
    }
    return buffer_puts(sheet->out, "\"/>\n");
}

static bool draw_rivers(const sheet *sheet)
{
    const gw_world *world = sheet->sampler.map->world;
    bool drawn = buffer_printf(
        sheet->out,
        "<g class=\"rivers\" fill=\"none\" stroke=\"#%06x\" stroke-linecap=\"round\">\n",
        RIVER_COLOUR);
    for (int64_t i = 0; drawn && i < world->river_count; i++)
        drawn = draw_river(sheet, &world->rivers[i]);
    return buffer_puts(sheet->out, "</g>\n");
}

/* The land's layers are clipped to the coast, since their own samples would put it a little off. */
static bool draw_layers(sheet *sheet)
{
    buffer *out = sheet->out;
    double per_cell = sheet->sampler.scale * PARTS;
    return buffer_printf(out,
                         "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n"
                         "<g transform=\"scale(%.9g) translate(%g %g)\">\n",
                         tints[0].colour, 1 / per_cell, (double)PARTS / 2, (double)PARTS / 2) &&
           draw_depths(sheet) && load(sheet, LAND_CHANNEL) &&
           buffer_puts(out, "<defs><path id=\"land\"") && trace_level(&sheet->field, 1) &&
           buffer_printf(out,
                         "<clipPath id=\"coast\"><use href=\"#land\"/></clipPath></defs>\n"
                         "<use href=\"#land\" fill=\"#%06x\" stroke=\"#%06x\" stroke-width=\"2.5\" "
                         "stroke-linejoin=\"round\"/>\n<g clip-path=\"url(#coast)\">\n",
                         biomes[GW_BEACH].colour, COAST_COLOUR) &&
           draw_biomes(sheet) && draw_shading(sheet, LIGHT_CHANNEL, SUNLIGHT_COLOUR, 0.13, 2) &&
           draw_shading(sheet, SHADOW_CHANNEL, SHADOW_COLOUR, 0.15, 3) && draw_rivers(sheet) &&
           buffer_puts(out, "</g>\n</g>\n");
}

/* A marker is 24 units wide. */
static bool draw_markers(buffer *out, const island_map *map)
{
    for (int i = 0; i < map->world->start_count; i++)
        buffer_printf(
            out,
            "<g class=\"start\" transform=\"translate(%d.5 %d.5) scale(%.4g)\"><circle r=\"11\" "
            "fill=\"#%06x\" stroke=\"#fff\" stroke-width=\"2\"/><text y=\"4.5\" fill=\"#fff\" "
            "font-family=\"sans-serif\" font-size=\"13\" font-weight=\"bold\" "
            "text-anchor=\"middle\">%d</text></g>\n",
            map->world->starts[i].column, map->world->starts[i].row, (double)start_radius(map) / 12,
            player_colours[i], i + 1);
    return scope_check(out->scope);
}

static bool draw_terrain(canvas *canvas)
{
    const island_map *map = canvas->scene.subject;
    int side = map->height > map->width ? map->height : map->width;
    int scale = (LEAST_SVG_SAMPLES - 1) / side + 1;
    scale = scale < MOST_SAMPLES_PER_CELL ? scale : MOST_SAMPLES_PER_CELL;
    sheet sheet = {canvas->out, .sampler.memory.scope = canvas->out->scope,
                   .step = (side - 1) / MOST_SCENERY_SAMPLES + 1};
    bool drawn = field_open(&sheet.field, sheet.out, map->height * scale, map->width * scale) &&
                 sampler_open(&sheet.sampler, sheet.out->scope, map, scale) &&
                 draw_layers(&sheet) && draw_markers(sheet.out, map);
    buffer_free(&sheet.sampler.memory);
    field_close(&sheet.field);
    return drawn;
}

bool write_terrain_svg(buffer *out, const island_map *map)
{
    return write_svg(out, (scene){map->height, map->width, map}, map->scale, "A map of islands",
                     draw_terrain);
}
