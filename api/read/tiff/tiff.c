/* Tells a TIFF that is a picture from one that is an array, and reads those of one band. */
#include "read/arrays/samples.h"
#include "read/tiff/file.h"

typedef struct decoder {
    tiff_file file;
    unsigned bits, samples, format, photometric; /* as their tags have them */
    unsigned alpha;                              /* what the first extra sample is */
    bool is_interleaved, has_marker;
    double marker; /* of no data */
} decoder;

bool is_tiff(const source *source)
{
    static const char magics[][4] = {"II*\0", "MM\0*", "II+\0", "MM\0+"};
    for (size_t i = 0; i < COUNT_OF(magics) && span_length(source->rest) >= sizeof *magics; i++)
        if (!memcmp(source->rest.start, magics[i], sizeof *magics))
            return true;
    return false;
}

/* A row of one band, with a byte for each sample of fewer bits. NULL on an error. */
static const uint8_t *row_of(decoder *decoder, uint32_t y)
{
    const uint8_t *packed = tiff_row(&decoder->file, y);
    unsigned bits = decoder->bits;
    if (!packed || bits >= 8)
        return packed;
    uint8_t *row = (uint8_t *)decoder->file.picture.row.data;
    for (uint32_t x = 0, width = decoder->file.width; x < width; x++)
        row[x] = (uint8_t)((packed[x * bits / 8] << x * bits % 8 & UINT8_MAX) >> (8 - bits));
    return row;
}

/* ---- Arrays ---- */

static bool lacks_data(const decoder *decoder, precision precision, double number)
{
    return decoder->has_marker && is_no_data(precision, number, decoder->marker);
}

/* A second sample is alpha, which is 0 where there is no data. */
static bool put_samples(const decoder *decoder, sample_type type, const uint8_t *row, int y)
{
    reader *reader = decoder->file.picture.reader;
    size_t width = decoder->file.width, step = decoder->is_interleaved ? decoder->samples : 1;
    span rest = span_from((const char *)row, width * step * (size_t)type.size);
    for (place place = {y}; !span_empty(rest); place.column++) {
        double number = take_sample(type, &rest);
        bool is_masked = step == 2 && take_sample(type, &rest) == 0;
        if (!is_masked && !lacks_data(decoder, reader->header.precision, number) &&
            !put_number(reader, place, number))
            return false;
    }
    return scope_tick(reader->scope, 4 * width);
}

static bool read_array(decoder *decoder)
{
    tiff_file *file = &decoder->file;
    sample_type type = {decoder->format == SAMPLEFORMAT_IEEEFP ? 'f'
                        : decoder->format == SAMPLEFORMAT_INT  ? 'i'
                                                               : 'u',
                        (int)(decoder->bits + 7) / 8, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__};
    header header = {NUMBERS, file->height, file->width, file->picture.header.frame,
                     precision_of(type)};
    if (!begin_rows(file->picture.reader, header) ||
        !buffer_reserve(&file->picture.row, file->width))
        return false;
    for (uint32_t y = 0; y < file->height; y++) {
        const uint8_t *row = row_of(decoder, y);
        if (!row || !put_samples(decoder, type, row, (int)y))
            return false;
    }
    return true;
}

/* As a picture, a mask of 0 and 1 would be all black. A picture shows itself in its first rows. */
static bool is_mask(decoder *decoder)
{
    for (uint32_t y = 0; y < decoder->file.height; y++) {
        const uint8_t *row = row_of(decoder, y);
        for (uint32_t x = 0; x < decoder->file.width; x++)
            if (!row || (row[x] > 1 && !lacks_data(decoder, DOUBLE_PRECISION, row[x])))
                return false;
    }
    return true;
}

static bool is_array(decoder *decoder)
{
    if (decoder->bits > 8 || decoder->format == SAMPLEFORMAT_INT ||
        takes_any_number(decoder->file.picture.reader))
        return true;
    /* GDAL fills a palette for classes. A picture's palette may have white at 0. */
    bool is_painted =
        decoder->photometric == PHOTOMETRIC_PALETTE && !decoder->file.picture.header.frame.is_given;
    return decoder->bits == 8 && decoder->samples == 1 && !is_painted && is_mask(decoder);
}

/* ---- Pictures of one band: bilevel, grey, or with a palette ---- */

static void fill_palette(const decoder *decoder, uint8_t palette[256][3])
{
    uint16_t *colours[3];
    bool has_colours =
        decoder->photometric == PHOTOMETRIC_PALETTE &&
        TIFFGetField(decoder->file.tiff, TIFFTAG_COLORMAP, &colours[0], &colours[1], &colours[2]);
    for (unsigned i = 0, last = (1U << decoder->bits) - 1; i <= last; i++) {
        unsigned grey =
            (decoder->photometric == PHOTOMETRIC_MINISWHITE ? last - i : i) * 255 / last;
        for (size_t channel = 0; channel < 3; channel++)
            palette[i][channel] = (uint8_t)(has_colours ? colours[channel][i] >> 8 : grey);
    }
}

/* libtiff's conversion to RGBA misplaces such pixels in the tiles at the right edge. */
static const uint8_t *with_alpha(const decoder *decoder, uint8_t palette[256][3],
                                 const uint8_t *pairs)
{
    uint8_t *row = (uint8_t *)decoder->file.picture.row.data, *out = row;
    for (uint32_t x = 0; x < decoder->file.width; x++, pairs += 2) {
        for (size_t channel = 0; channel < 3; channel++) {
            uint8_t sample = palette[pairs[0]][channel];
            *out++ =
                decoder->alpha == EXTRASAMPLE_ASSOCALPHA ? unmultiplied(sample, pairs[1]) : sample;
        }
        *out++ = pairs[1];
    }
    return row;
}

static bool read_shades(decoder *decoder)
{
    tiff_file *file = &decoder->file;
    bool has_alpha = decoder->samples == 2;
    uint8_t palette[256][3] = {{0}};
    fill_palette(decoder, palette);
    file->picture.header.format = (pixel_format){3 + has_alpha, UINT8_MAX};
    file->picture.header.palette = has_alpha ? NULL : (const uint8_t *)palette;
    bool read = begin_picture(&file->picture, file->height, file->width);
    for (uint32_t y = 0; read && y < file->height; y++) {
        const uint8_t *row = row_of(decoder, y);
        read = row && put_line(&file->picture, (scan_line){(int)y, .step = 1},
                               has_alpha ? with_alpha(decoder, palette, row) : row);
    }
    file->picture.header.palette = NULL;
    return read;
}

/* ---- Any of them ---- */

static void read_tags(decoder *decoder)
{
    tiff_file *file = &decoder->file;
    decoder->bits = tiff_short(file, TIFFTAG_BITSPERSAMPLE, 1);
    decoder->samples = tiff_short(file, TIFFTAG_SAMPLESPERPIXEL, 1);
    decoder->format = tiff_short(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    decoder->photometric = tiff_short(file, TIFFTAG_PHOTOMETRIC,
                                      decoder->samples >= 3 ? PHOTOMETRIC_RGB
                                      : decoder->bits == 1  ? PHOTOMETRIC_MINISWHITE
                                                            : PHOTOMETRIC_MINISBLACK);
    decoder->is_interleaved = tiff_short(file, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_CONTIG;
    uint16_t extra_count = 0, *extras = NULL;
    TIFFGetFieldDefaulted(file->tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    decoder->alpha = extra_count ? extras[0] : EXTRASAMPLE_UNSPECIFIED;
    decoder->has_marker = tiff_no_data(file, &decoder->marker);
    file->picture.header.frame = tiff_frame(file);
    file->picture.header.orientation =
        orientation_numbered(tiff_short(file, TIFFTAG_ORIENTATION, 0));
}

static bool has_plain_samples(const decoder *decoder)
{
    unsigned bits = decoder->bits;
    unsigned least = decoder->format == SAMPLEFORMAT_IEEEFP                        ? 16
                     : decoder->format == SAMPLEFORMAT_INT || decoder->samples > 1 ? 8
                                                                                   : 1;
    return decoder->format <= SAMPLEFORMAT_VOID && bits >= least && bits <= 64 &&
           !(bits & (bits - 1));
}

static bool read_page(decoder *decoder)
{
    const reader *reader = decoder->file.picture.reader;
    read_tags(decoder);
    bool has_alpha = decoder->alpha != EXTRASAMPLE_UNSPECIFIED;
    if (decoder->photometric > PHOTOMETRIC_MINISBLACK &&
        decoder->photometric != PHOTOMETRIC_PALETTE)
        return read_tiff_colours(&decoder->file, has_alpha);
    if (decoder->samples > 1U + has_alpha)
        return REFUSE(reader, "this TIFF has %u bands; choose one with: gdal_translate -b 1",
                      decoder->samples);
    if (!has_plain_samples(decoder))
        return REFUSE(reader,
                      "this TIFF has samples of a rare kind, in %u bits; convert it with: "
                      "gdal_translate -ot Float32",
                      decoder->bits);
    if (is_array(decoder))
        return read_array(decoder);
    if (reader->scope->error->code)
        return false;
    return has_alpha && !decoder->is_interleaved ? read_tiff_colours(&decoder->file, true)
                                                 : read_shades(decoder);
}

bool read_tiff(const source *source)
{
    decoder decoder;
    if (tiff_open(&decoder.file, source))
        read_page(&decoder);
    return tiff_close(&decoder.file);
}
