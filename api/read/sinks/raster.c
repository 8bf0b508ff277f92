/* Keeps a picture whole as grey levels, or an array as floats. */
#include "read/sinks/sinks.h"

#include <math.h>

typedef struct shade {
    uint8_t grey, alpha;
} shade;

typedef struct raster_sink {
    reader reader;
    grey_rule rule;
    raster *raster;
    shade palette[256];
} raster_sink;

static bool put_float(reader *reader, place place, double number)
{
    const raster *raster = ((raster_sink *)reader)->raster;
    raster->numbers[place.row * raster->width + place.column] = (float)number;
    return true;
}

static bool begin_floats(reader *reader, raster *raster, size_t count)
{
    if (!buffer_reserve(&raster->memory, count * sizeof(float)))
        return false;
    raster->numbers = (void *)raster->memory.data;
    for (size_t i = 0; i < count; i++)
        raster->numbers[i] = NAN;
    reader->sink.put_number = put_float;
    return true;
}

static uint8_t byte_of(double share)
{
    return (uint8_t)(UINT8_MAX * share + 0.5);
}

static shade shade_of(const raster_sink *sink, const uint8_t *pixels, size_t index)
{
    pixel_format format = sink->reader.header.format;
    bool wide = format.white > UINT8_MAX;
    size_t channels = (size_t)format.channels, at = index * channels, step = channels >= 3;
    uint32_t red = sample_at(pixels, at, wide), green = sample_at(pixels, at + step, wide),
             blue = sample_at(pixels, at + 2 * step, wide);
    double white = format.white;
    double alpha = channels % 2 ? 1 : sample_at(pixels, at + channels - 1, wide) / white;
    if (sink->rule == MEAN_AND_ALPHA)
        return (shade){byte_of((red + green + blue) / (3 * white)), byte_of(alpha)};
    return (shade){byte_of(1 - (1 - luma(red, green, blue) / (1000 * white)) * alpha), UINT8_MAX};
}

/* Whether a pixel is one byte, whose shade can be looked up. */
static bool is_indexed(const header *header)
{
    return header->palette || (header->format.channels == 1 && header->format.white <= UINT8_MAX);
}

static bool put_shades(reader *reader, scan_line line, const uint8_t *pixels)
{
    const raster_sink *sink = (raster_sink *)reader;
    const header *header = &reader->header;
    uint8_t *grey = sink->raster->grey, *alpha = sink->raster->alpha;
    orientation turned = header->orientation;
    int64_t x = turned.flip_x ? header->width - 1 - line.first : line.first;
    int64_t y = turned.flip_y ? header->height - 1 - line.y : line.y;
    int64_t at = turned.transpose ? x * header->height + y : y * header->width + x;
    int64_t step = (turned.transpose ? header->height : 1) * (turned.flip_x ? -1 : 1) * line.step;
    bool indexed = is_indexed(header);
    for (size_t i = 0, count = count_pixels(header, line); i < count; i++, at += step) {
        shade shade = indexed ? sink->palette[pixels[i]] : shade_of(sink, pixels, i);
        grey[at] = shade.grey;
        if (alpha)
            alpha[at] = shade.alpha;
    }
    return true;
}

static bool begin_shades(raster_sink *sink, size_t count)
{
    const header *header = &sink->reader.header;
    raster *raster = sink->raster;
    bool has_alpha = !header->palette && header->format.channels % 2 == 0;
    for (unsigned i = 0; is_indexed(header) && i <= header->format.white; i++) {
        sink->palette[i] = header->palette ? shade_of(sink, header->palette, i)
                                           : shade_of(sink, &(uint8_t){(uint8_t)i}, 0);
        has_alpha |= sink->palette[i].alpha < UINT8_MAX;
    }
    has_alpha &= sink->rule == MEAN_AND_ALPHA;
    if (!buffer_reserve(&raster->memory, has_alpha ? 2 * count : count))
        return false;
    raster->grey = (uint8_t *)raster->memory.data;
    raster->alpha = has_alpha ? raster->grey + count : NULL;
    sink->reader.sink.put_pixels = put_shades;
    return true;
}

static bool begin_raster(reader *reader)
{
    raster_sink *sink = (raster_sink *)reader;
    const header *header = &reader->header;
    raster *raster = sink->raster;
    if (header->content != PIXELS && header->content != NUMBERS)
        return REFUSE(reader, "this is neither a picture nor a grid of numbers");
    if (header->content == NUMBERS && !scope_admits(reader->scope, header->height, header->width))
        return false;
    raster->height = (int)(header->orientation.transpose ? header->width : header->height);
    raster->width = (int)(header->orientation.transpose ? header->height : header->width);
    raster->is_turned =
        header->orientation.transpose || header->orientation.flip_x || header->orientation.flip_y;
    raster->frame = header->frame;
    size_t count = (size_t)(header->height * header->width);
    return header->content == PIXELS ? begin_shades(sink, count)
                                     : begin_floats(reader, raster, count);
}

bool read_raster(scope *scope, const input *input, grey_rule rule, raster *raster)
{
    *raster = (struct raster){.memory.scope = scope};
    raster_sink sink = {{scope, {begin_raster}, {span_of(""), span_of("")}}, rule, raster};
    return read_input(&sink.reader, input);
}

void raster_free(raster *raster)
{
    buffer_free(&raster->memory);
    *raster = (struct raster){0};
}
