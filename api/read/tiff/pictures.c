/* TIFFs that are pictures. */
#include "read/tiff/file.h"

static uint8_t unmultiplied(uint32_t sample, uint32_t alpha)
{
    return (uint8_t)(sample >= alpha ? UINT8_MAX : (sample * UINT8_MAX + alpha / 2) / alpha);
}

/* ---- Pictures of one band: bilevel, grey, or with a palette ---- */

static void fill_palette(const tiff_page *page, uint8_t palette[256][3])
{
    uint16_t *colours[3];
    bool has_colours =
        page->photometric == PHOTOMETRIC_PALETTE &&
        TIFFGetField(page->file.tiff, TIFFTAG_COLORMAP, &colours[0], &colours[1], &colours[2]);
    for (unsigned i = 0, last = (1U << page->bits) - 1; i <= last; i++) {
        unsigned grey = (page->photometric == PHOTOMETRIC_MINISWHITE ? last - i : i) * 255 / last;
        for (size_t channel = 0; channel < 3; channel++)
            palette[i][channel] = (uint8_t)(has_colours ? colours[channel][i] >> 8 : grey);
    }
}

/* libtiff's conversion to RGBA misplaces such pixels in the tiles at the right edge. */
static const uint8_t *with_alpha(const tiff_page *page, uint8_t palette[256][3],
                                 const uint8_t *pairs)
{
    uint8_t *row = (uint8_t *)page->file.picture.row.data, *out = row;
    for (uint32_t x = 0; x < page->file.width; x++, pairs += 2) {
        for (size_t channel = 0; channel < 3; channel++) {
            uint8_t sample = palette[pairs[0]][channel];
            *out++ =
                page->alpha == EXTRASAMPLE_ASSOCALPHA ? unmultiplied(sample, pairs[1]) : sample;
        }
        *out++ = pairs[1];
    }
    return row;
}

bool read_tiff_shades(tiff_page *page)
{
    tiff_file *file = &page->file;
    bool has_alpha = page->samples == 2;
    uint8_t palette[256][3] = {{0}};
    fill_palette(page, palette);
    file->picture.header.format = (pixel_format){3 + has_alpha, UINT8_MAX};
    file->picture.header.palette = has_alpha ? NULL : (const uint8_t *)palette;
    bool read = begin_picture(&file->picture, file->height, file->width);
    for (uint32_t y = 0; read && y < file->height; y++) {
        const uint8_t *row = tiff_samples(page, y);
        read = row && put_line(&file->picture, (scan_line){(int)y, .step = 1},
                               has_alpha ? with_alpha(page, palette, row) : row);
    }
    file->picture.header.palette = NULL;
    return read;
}

/* ---- Several channels. libtiff makes RGBA of them, with the colours multiplied by alpha ---- */

static void unpack_row(const picture *picture, const uint32_t *packed)
{
    uint8_t *out = (uint8_t *)picture->row.data;
    bool has_alpha = picture->header.format.channels == 4;
    for (const uint32_t *end = packed + picture->header.width; packed < end; packed++) {
        uint32_t alpha = has_alpha ? TIFFGetA(*packed) : UINT8_MAX;
        uint32_t colours[] = {TIFFGetR(*packed), TIFFGetG(*packed), TIFFGetB(*packed)};
        for (size_t i = 0; i < COUNT_OF(colours); i++)
            *out++ = alpha < UINT8_MAX ? unmultiplied(colours[i], alpha) : (uint8_t)colours[i];
        if (has_alpha)
            *out++ = (uint8_t)alpha;
    }
}

static bool read_bands(tiff_file *file, TIFFRGBAImage *image)
{
    const picture *picture = &file->picture;
    uint32_t *band = (void *)file->band.data;
    for (uint32_t y = 0; y < file->height; y++) {
        uint32_t row = y % file->block_height, left = file->height - y;
        image->row_offset = (int)y;
        if (!row && !TIFFRGBAImageGet(image, band, file->width,
                                      left < file->block_height ? left : file->block_height))
            return fail_on_tiff(file, "its pixels cannot be decoded");
        unpack_row(picture, band + (size_t)row * file->width);
        if (!put_line(picture, (scan_line){(int)y, .step = 1}, (uint8_t *)picture->row.data))
            return false;
    }
    return true;
}

bool read_tiff_colours(tiff_file *file, bool has_alpha)
{
    enum { MESSAGE_SIZE = 1024, MOST_PIXEL_BYTES = 8 };
    size_t block_pixels = (size_t)file->block_height * file->block_width;
    file->picture.header.format = (pixel_format){3 + has_alpha, UINT8_MAX};
    if (!begin_picture(&file->picture, file->height, file->width) ||
        !reserve_for_decoder(&file->picture, MOST_PIXEL_BYTES * block_pixels) ||
        !buffer_reserve(&file->band, sizeof(uint32_t) * file->block_height * file->width))
        return false;
    TIFFRGBAImage image;
    char message[MESSAGE_SIZE];
    if (!TIFFRGBAImageBegin(&image, file->tiff, true, message))
        return fail_on_tiff(file, message);
    image.req_orientation = image.orientation; /* so rows come as stored; the sink turns them */
    bool read = read_bands(file, &image);
    TIFFRGBAImageEnd(&image);
    return read;
}
