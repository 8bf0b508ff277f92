/* Pictures of several channels. libtiff turns every colour space and layout into 8-bit RGBA, with
 * the colours multiplied by alpha. */
#include "read/tiff/file.h"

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
