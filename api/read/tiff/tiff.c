/* Tells a TIFF that is a picture from one that is an array, and reads the arrays. */
#include "read/arrays/samples.h"
#include "read/tiff/file.h"

bool is_tiff(const source *source)
{
    enum { MAGIC = 4 };
    static const char magics[][MAGIC + 1] = {"II*\0", "MM\0*", "II+\0", "MM\0+"};
    for (size_t i = 0; i < COUNT_OF(magics) && span_length(source->rest) >= MAGIC; i++)
        if (!memcmp(source->rest.start, magics[i], MAGIC))
            return true;
    return false;
}

/* ---- Arrays ---- */

static bool lacks_data(const tiff_page *page, precision precision, double number)
{
    return page->has_marker && is_no_data(precision, number, page->marker);
}

/* A second sample is alpha, which is 0 where there is no data. */
static bool put_samples(const tiff_page *page, sample_type type, const uint8_t *row, int y)
{
    reader *reader = page->file.picture.reader;
    size_t width = page->file.width, step = page->is_interleaved ? page->samples : 1;
    span rest = span_from((const char *)row, width * step * (size_t)type.size);
    for (place place = {y}; !span_empty(rest); place.column++) {
        double number = take_sample(type, &rest);
        bool is_masked = step == 2 && take_sample(type, &rest) == 0;
        if (!is_masked && !lacks_data(page, reader->header.precision, number) &&
            !put_number(reader, place, number))
            return false;
    }
    return scope_tick(reader->scope, 4 * width);
}

static bool read_array(tiff_page *page)
{
    tiff_file *file = &page->file;
    const char *kinds = "uuifu"; /* by the tag SampleFormat */
    sample_type type = {kinds[page->format], (int)(page->bits + 7) / 8,
                        __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__};
    header header = {NUMBERS, file->height, file->width, file->picture.header.frame,
                     precision_of(type)};
    if (!begin_rows(file->picture.reader, header) ||
        !buffer_reserve(&file->picture.row, sizeof(uint16_t) * file->width))
        return false;
    for (uint32_t y = 0; y < file->height; y++) {
        const uint8_t *row = tiff_samples(page, y);
        if (!row || !put_samples(page, type, row, (int)y))
            return false;
    }
    return true;
}

/* As a picture, a mask of 0 and 1 would be all black. A picture shows itself in its first rows. */
static bool is_mask(tiff_page *page)
{
    for (uint32_t y = 0; y < page->file.height; y++) {
        const uint8_t *row = tiff_samples(page, y);
        for (uint32_t x = 0; x < page->file.width; x++)
            if (!row || (row[x] > 1 && !lacks_data(page, DOUBLE_PRECISION, row[x])))
                return false;
    }
    return true;
}

static bool is_array(tiff_page *page)
{
    if (page->bits > 8 || page->format == SAMPLEFORMAT_INT ||
        takes_any_number(page->file.picture.reader))
        return true;
    /* GDAL fills a palette for classes. A picture's palette may have white at 0. */
    bool is_painted =
        page->photometric == PHOTOMETRIC_PALETTE && !page->file.picture.header.frame.is_given;
    return page->bits == 8 && page->samples == 1 && !is_painted && is_mask(page);
}

/* ---- Any of them ---- */

static void read_tags(tiff_page *page)
{
    tiff_file *file = &page->file;
    page->bits = tiff_short(file, TIFFTAG_BITSPERSAMPLE, 1);
    page->samples = tiff_short(file, TIFFTAG_SAMPLESPERPIXEL, 1);
    page->format = tiff_short(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    page->photometric = tiff_short(file, TIFFTAG_PHOTOMETRIC,
                                   page->samples >= 3 ? PHOTOMETRIC_RGB
                                   : page->bits == 1  ? PHOTOMETRIC_MINISWHITE
                                                      : PHOTOMETRIC_MINISBLACK);
    page->is_interleaved = tiff_short(file, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_CONTIG;
    uint16_t extra_count = 0, *extras = NULL;
    TIFFGetFieldDefaulted(file->tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    page->alpha = extra_count ? extras[0] : EXTRASAMPLE_UNSPECIFIED;
    page->has_marker = tiff_no_data(file, &page->marker);
    file->picture.header.frame = tiff_frame(file);
    file->picture.header.orientation =
        orientation_numbered(tiff_short(file, TIFFTAG_ORIENTATION, 0));
}

static bool has_plain_samples(const tiff_page *page)
{
    unsigned bits = page->bits;
    bool is_word = bits == 16 || bits == 32 || bits == 64;
    if (page->format == SAMPLEFORMAT_IEEEFP)
        return is_word;
    bool may_be_packed = page->format == SAMPLEFORMAT_UINT && page->samples == 1;
    return page->format <= SAMPLEFORMAT_VOID &&
           (is_word || bits == 8 || (may_be_packed && bits >= 1 && bits < 16));
}

static bool read_page(tiff_page *page)
{
    const reader *reader = page->file.picture.reader;
    read_tags(page);
    bool has_alpha = page->alpha != EXTRASAMPLE_UNSPECIFIED;
    if (page->photometric > PHOTOMETRIC_MINISBLACK && page->photometric != PHOTOMETRIC_PALETTE)
        return read_tiff_colours(&page->file, has_alpha);
    if (page->samples > 1U + has_alpha)
        return REFUSE(reader, "this TIFF has %u bands; choose one with: gdal_translate -b 1",
                      page->samples);
    if (!has_plain_samples(page))
        return REFUSE(reader,
                      "this TIFF has samples of a rare kind, in %u bits; convert it with: "
                      "gdal_translate -ot Float32",
                      page->bits);
    if (is_array(page))
        return read_array(page);
    if (reader->scope->error->code)
        return false;
    return has_alpha && !page->is_interleaved ? read_tiff_colours(&page->file, true)
                                              : read_tiff_shades(page);
}

bool read_tiff(const source *source)
{
    tiff_page page;
    if (tiff_open(&page.file, source))
        read_page(&page);
    return tiff_close(&page.file);
}
