/* Heights as an SVG: a filled contour for each tint, and translucent ones for the light. */
#include "write/terrain.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

/* Coordinates are in parts of a sample. */
enum { MOST_SAMPLES_PER_CELL = 16, PARTS = 5, FULL = 1 << 14 };

typedef enum channel { LAND_CHANNEL, HEIGHT_CHANNEL, LIGHT_CHANNEL, SHADOW_CHANNEL } channel;

typedef struct point {
    int x, y;
} point;

/* One channel of the samples, inside a margin that is below every level. */
typedef struct field {
    canvas *canvas;
    sampler sampler;
    int height, width;
    ptrdiff_t stride;
    buffer values, traced; /* an int16_t and a bool for each sample */
} field;

static int16_t *values_of(const field *field)
{
    return (int16_t *)field->values.data + field->stride + 1;
}

static float value_of(sample at, channel channel)
{
    if (channel == HEIGHT_CHANNEL)
        return fmaxf(fminf(at.height, INT16_MAX), -INT16_MAX);
    return (float)FULL * (channel == LAND_CHANNEL    ? at.land
                          : channel == LIGHT_CHANNEL ? at.light
                                                     : -at.light);
}

static bool load(field *field, channel channel)
{
    for (int y = 0; y < field->height; y++) {
        const sample *samples = sample_row(&field->sampler, y);
        for (int x = 0; x < field->width; x++)
            values_of(field)[y * field->stride + x] = (int16_t)value_of(samples[x], channel);
        if (!scope_tick(field->canvas->out->scope, 8 * (size_t)field->width))
            return false;
    }
    return true;
}

/* ---- Paths ---- */

/* A point is held back, and dropped if the line to the next one passes near enough. */
typedef struct pen {
    buffer *out;
    point written, held;
    int dropped_area; /* twice the area between the line and the points that it has dropped */
} pen;

static void write_step(pen *pen)
{
    char text[2 * (MOST_DIGITS + 1)], *end = text;
    int steps[2] = {pen->held.x - pen->written.x, pen->held.y - pen->written.y};
    for (int i = 0; i < 2; i++) {
        *end++ = steps[i] < 0 ? '-' : ' ';
        end = put_decimal(end, (uint64_t)abs(steps[i]));
    }
    buffer_append(pen->out, span_from(text, (size_t)(end - text)));
    pen->written = pen->held;
    pen->dropped_area = 0;
}

static void line_to(pen *pen, point next)
{
    enum { LONGEST_STEP = 100 * PARTS };
    point held = {pen->held.x - pen->written.x, pen->held.y - pen->written.y};
    point ahead = {next.x - pen->written.x, next.y - pen->written.y};
    int length = abs(ahead.x) + abs(ahead.y);
    pen->dropped_area += held.x * ahead.y - held.y * ahead.x;
    if (abs(pen->dropped_area) > length || length > LONGEST_STEP ||
        length < abs(held.x) + abs(held.y))
        write_step(pen);
    pen->held = next;
}

/* Where the level is crossed on the way from a sample above it to its neighbour below. */
static point crossing(const field *field, int level, point at, point outward)
{
    const int16_t *inside = values_of(field) + at.y * field->stride + at.x;
    int outside = inside[outward.y * field->stride + outward.x];
    int fall = *inside - outside;
    int parts = outside == INT16_MIN ? PARTS : ((*inside - level) * PARTS + fall / 2) / fall;
    return (point){at.x * PARTS + outward.x * parts, at.y * PARTS + outward.y * parts};
}

static bool is_above(const field *field, int level, int x, int y)
{
    return values_of(field)[y * field->stride + x] >= level;
}

/* Goes clockwise along the samples at or above the level, from the top of the one at `start`. */
static void trace_contour(const field *field, int level, point start)
{
    point at = start, way = {1, 0}, first = crossing(field, level, at, (point){0, -1});
    pen pen = {field->canvas->out, first, first};
    buffer_printf(pen.out, "M%d %dl", first.x, first.y);
    do {
        point outward = {way.y, -way.x};
        if (way.x > 0)
            field->traced.data[at.y * field->stride + at.x] = true;
        line_to(&pen, crossing(field, level, at, outward));
        if (!is_above(field, level, at.x + way.x, at.y + way.y)) {
            way = (point){-way.y, way.x};
        } else if (!is_above(field, level, at.x + way.x + outward.x, at.y + way.y + outward.y)) {
            at = (point){at.x + way.x, at.y + way.y};
        } else {
            at = (point){at.x + way.x + outward.x, at.y + way.y + outward.y};
            way = outward;
        }
    } while (at.x != start.x || at.y != start.y || way.x != 1);
    write_step(&pen);
    buffer_puts(pen.out, "z");
}

/* Writes the data of a path around all that is at or above the level, and closes the element. */
static bool trace_level(const field *field, int level)
{
    buffer *out = field->canvas->out;
    memset(field->traced.data, 0, (size_t)(field->height * field->stride));
    buffer_puts(out, " d=\"");
    for (int y = 0; y < field->height; y++) {
        size_t before = out->length;
        for (int x = 0; x < field->width; x++)
            if (is_above(field, level, x, y) && !is_above(field, level, x, y - 1) &&
                !field->traced.data[y * field->stride + x])
                trace_contour(field, level, (point){x, y});
        if (!svg_fits(out->scope->error, (int64_t)out->length) ||
            !scope_tick(out->scope, (size_t)field->width + 8 * (out->length - before)))
            return false;
    }
    return buffer_puts(out, "\"/>\n");
}

/* ---- Layers ---- */

static bool draw_tints(field *field, int first, int end)
{
    bool drawn = load(field, HEIGHT_CHANNEL);
    for (const tint *tint = tints + first; drawn && tint < tints + end; tint++)
        drawn = buffer_printf(field->canvas->out, "<path fill=\"#%06x\"", tint->colour) &&
                trace_level(field, tint->from);
    return drawn;
}

/* The layers add up, so that the steepest slopes get the most. */
static bool draw_shading(field *field, channel channel, uint32_t colour, double opacity, int layers)
{
    bool drawn = load(field, channel);
    for (int i = 0; drawn && i < layers; i++)
        drawn = buffer_printf(field->canvas->out, "<path fill=\"#%06x\" fill-opacity=\"%g\"",
                              colour, opacity) &&
                trace_level(field, FULL * (2 * i + 1) / (2 * layers + 1));
    return drawn;
}

/* The land's layers are clipped to the coast, since heights alone would put it a little off. */
static bool draw_layers(field *field)
{
    buffer *out = field->canvas->out;
    double per_cell = field->sampler.scale * PARTS;
    return buffer_printf(out,
                         "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n"
                         "<g transform=\"scale(%.9g) translate(%g %g)\">\n",
                         tints[0].colour, 1 / per_cell, (double)PARTS / 2, (double)PARTS / 2) &&
           draw_tints(field, 1, WATER_TINTS) && load(field, LAND_CHANNEL) &&
           buffer_puts(out, "<defs><path id=\"land\"") && trace_level(field, 1) &&
           buffer_printf(out,
                         "<clipPath id=\"coast\"><use href=\"#land\"/></clipPath></defs>\n"
                         "<use href=\"#land\" fill=\"#%06x\" stroke=\"#%06x\" stroke-width=\"2.5\" "
                         "stroke-linejoin=\"round\"/>\n<g clip-path=\"url(#coast)\">\n",
                         tints[WATER_TINTS].colour, COAST_COLOUR) &&
           draw_tints(field, WATER_TINTS + 1, TINT_COUNT) &&
           draw_shading(field, LIGHT_CHANNEL, SUNLIGHT_COLOUR, 0.14, 2) &&
           draw_shading(field, SHADOW_CHANNEL, SHADOW_COLOUR, 0.17, 3) &&
           buffer_puts(out, "</g>\n</g>\n");
}

static bool draw_terrain(canvas *canvas)
{
    const island_map *map = canvas->scene.subject;
    scope *scope = canvas->out->scope;
    int scale = (LEAST_SVG_SAMPLES - 1) / (map->height > map->width ? map->height : map->width) + 1;
    scale = scale < MOST_SAMPLES_PER_CELL ? scale : MOST_SAMPLES_PER_CELL;
    field field = {canvas,
                   .height = map->height * scale,
                   .width = map->width * scale,
                   .stride = map->width * scale + 2,
                   .values.scope = scope,
                   .traced.scope = scope};
    size_t size = (size_t)((field.height + 2) * field.stride);
    bool drawn = sampler_open(&field.sampler, scope, map, scale) &&
                 buffer_reserve(&field.values, size * sizeof(int16_t)) &&
                 buffer_reserve(&field.traced, size);
    for (size_t i = 0; drawn && i < size; i++)
        ((int16_t *)field.values.data)[i] = INT16_MIN;
    drawn = drawn && draw_layers(&field);
    buffer_free(&field.sampler.memory);
    buffer_free(&field.values);
    buffer_free(&field.traced);
    return drawn;
}

bool write_terrain_svg(buffer *out, const island_map *map)
{
    return write_svg(out, (scene){map->height, map->width, map}, map->scale, "A map of islands",
                     draw_terrain);
}
