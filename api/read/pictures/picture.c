/* The limits of pictures, and the memory of their decoders. */
#include "read/pictures/picture.h"

#include <inttypes.h>

bool admit_pixels(const reader *reader, int64_t height, int64_t width)
{
    error *error = reader->scope->error;
    int64_t most = PIXELS_PER_CELL * reader->scope->max_cells;
    if (height > LONGEST_PICTURE_SIDE || width > LONGEST_PICTURE_SIDE)
        return fail(error, PICTURE_TOO_LARGE, "this picture is past the limit of %d pixels a side",
                    LONGEST_PICTURE_SIDE);
    return height * width <= most ||
           fail(error, PICTURE_TOO_LARGE,
                "this picture of %" PRId64 " x %" PRId64 " pixels is past the limit of %" PRId64
                " pixels; scale it down",
                width, height, most);
}

bool begin_picture(picture *picture, int64_t height, int64_t width)
{
    size_t pixel_bytes = picture->header.format.white > UINT8_MAX ? 8 : 4;
    picture->header.height = height;
    picture->header.width = width;
    return admit_pixels(picture->reader, height, width) &&
           begin_rows(picture->reader, picture->header) &&
           buffer_reserve(&picture->row, pixel_bytes * (size_t)width);
}

bool reserve_for_decoder(picture *picture, size_t bytes)
{
    scope *scope = picture->reader->scope;
    if (!account_reserve(&scope->account, bytes, scope->error))
        return false;
    picture->decoder += bytes;
    return true;
}

bool put_line(const picture *picture, scan_line line, const uint8_t *pixels)
{
    reader *reader = picture->reader;
    return reader->sink.put_pixels(reader, line, pixels) &&
           scope_tick(reader->scope, (size_t)picture->header.width + 16);
}

bool end_picture(picture *picture)
{
    buffer_free(&picture->row);
    account_release(&picture->reader->scope->account, picture->decoder);
    return end_rows(picture->reader);
}
