/*
 * PBM, PGM and PPM: P1 to P3 in decimal, and P4 to P6 in bytes. The header has the width before the
 * height, and then, except in a PBM, the value of white. In a PBM, 1 is black.
 */
#include "read/pictures/picture.h"

#include <inttypes.h>

typedef struct decoder {
    picture picture;
    span rest;
    bool is_bitmap, is_raw;
} decoder;

static void skip_gap(span *rest)
{
    for (*rest = span_trim_start(*rest); span_starts(*rest, "#"); *rest = span_trim_start(*rest))
        while (!span_empty(*rest) && *rest->start != '\n' && *rest->start != '\r')
            rest->start++;
}

static bool take_number(span *rest, int64_t *number)
{
    skip_gap(rest);
    const char *start = rest->start;
    while (!span_empty(*rest) && is_digit(*rest->start))
        rest->start++;
    return span_to_count((span){start, rest->start}, number) &&
           (span_empty(*rest) || is_space(*rest->start) || *rest->start == '#');
}

/* P1 alone may be the title of a table. */
static bool has_header(span text, const char *kinds)
{
    int64_t width, height;
    if (span_length(text) < 3 || !take_prefix(&text, "P") || !*text.start ||
        !strchr(kinds, *text.start++))
        return false;
    return (is_space(*text.start) || *text.start == '#') && take_number(&text, &width) &&
           take_number(&text, &height);
}

bool is_netpbm(const source *source)
{
    return has_header(source->rest, "123456");
}

bool is_raw_netpbm(const source *source)
{
    return has_header(source->rest, "456");
}

static bool fail_on_data(const decoder *decoder, const char *what)
{
    const picture *picture = &decoder->picture;
    return REFUSE(picture->reader, "this %s declares %" PRId64 " x %" PRId64 " pixels, but %s",
                  decoder->is_bitmap                     ? "PBM"
                  : picture->header.format.channels == 1 ? "PGM"
                                                         : "PPM",
                  picture->header.width, picture->header.height, what);
}

static bool read_header(decoder *decoder)
{
    picture *picture = &decoder->picture;
    span *rest = &decoder->rest;
    int kind = rest->start[1] - '1';
    int64_t width, height, white = 1;
    decoder->is_bitmap = kind % 3 == 0;
    decoder->is_raw = kind >= 3;
    rest->start += 2;
    if (!take_number(rest, &width) || !take_number(rest, &height) ||
        (!decoder->is_bitmap && (!take_number(rest, &white) || white < 1 || white > UINT16_MAX)))
        return REFUSE(picture->reader,
                      "after its size, a PGM or PPM has the value of white, from 1 to %d",
                      UINT16_MAX);
    /* One byte of white space, which may end a comment, comes before raw samples. */
    if (span_starts(*rest, "#"))
        take_until(rest, '\n');
    else
        rest->start += !span_empty(*rest);
    picture->header.format = (pixel_format){kind % 3 == 2 ? 3 : 1, (unsigned)white};
    return begin_picture(picture, height, width);
}

/* The digits of a PBM need no space between them. */
static bool take_plain_sample(decoder *decoder, int64_t *sample)
{
    span *rest = &decoder->rest;
    if (!decoder->is_bitmap)
        return take_number(rest, sample) && *sample <= decoder->picture.header.format.white;
    skip_gap(rest);
    *sample = take_prefix(rest, "0");
    return *sample || take_prefix(rest, "1");
}

static bool take_plain_row(decoder *decoder, uint8_t *out)
{
    const picture *picture = &decoder->picture;
    for (int i = 0; i < picture->header.width * picture->header.format.channels; i++) {
        int64_t sample;
        skip_gap(&decoder->rest);
        if (span_empty(decoder->rest))
            return fail_on_data(decoder, "has fewer");
        if (!take_plain_sample(decoder, &sample))
            return fail_on_data(decoder, "one of them is no number from 0 to its maximum");
        if (picture->header.format.white > UINT8_MAX)
            *out++ = (uint8_t)(sample >> 8);
        *out++ = (uint8_t)sample;
    }
    return true;
}

static bool passes_white(const uint8_t *samples, size_t bytes, unsigned white)
{
    unsigned most = 0;
    for (size_t i = 0; white != UINT8_MAX && i < bytes; i++) {
        unsigned sample = samples[i];
        sample = white > UINT8_MAX ? sample << 8 | samples[++i] : sample;
        most = sample > most ? sample : most;
    }
    return most > white;
}

static bool take_raw_row(decoder *decoder, uint8_t *out)
{
    pixel_format format = decoder->picture.header.format;
    size_t width = (size_t)decoder->picture.header.width,
           sample_bytes = format.white > UINT8_MAX ? 2 : 1;
    size_t bytes =
        decoder->is_bitmap ? (width + 7) / 8 : width * (size_t)format.channels * sample_bytes;
    const uint8_t *in = (const uint8_t *)decoder->rest.start;
    if (span_length(decoder->rest) < bytes)
        return fail_on_data(decoder, "has fewer");
    decoder->rest.start += bytes;
    if (!decoder->is_bitmap)
        return !passes_white(memcpy(out, in, bytes), bytes, format.white) ||
               fail_on_data(decoder, "one of them is past its maximum");
    for (size_t x = 0; x < width; x++)
        out[x] = !(in[x / 8] << x % 8 & 0x80);
    return true;
}

static bool read_rows(decoder *decoder)
{
    picture *picture = &decoder->picture;
    uint8_t *row = (uint8_t *)picture->row.data;
    for (scan_line line = {.step = 1}; line.y < picture->header.height; line.y++)
        if (!(decoder->is_raw ? take_raw_row : take_plain_row)(decoder, row) ||
            !put_line(picture, line, row))
            return false;
    if (!decoder->is_raw)
        skip_gap(&decoder->rest);
    return span_empty(span_trim_start(decoder->rest)) || fail_on_data(decoder, "has more");
}

bool read_netpbm(const source *source)
{
    decoder decoder = {picture_for(source->reader), source->rest};
    if (read_header(&decoder))
        read_rows(&decoder);
    return end_picture(&decoder.picture);
}
