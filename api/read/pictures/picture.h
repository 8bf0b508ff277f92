/* What the decoders of pictures share. They hand over rows as they make them. */
#ifndef API_PICTURE_H
#define API_PICTURE_H

#include "read/reader.h"

/* The limits. A side's is also libpng's. */
enum { PIXELS_PER_CELL = 16, LONGEST_PICTURE_SIDE = 1000000 };

typedef struct picture {
    reader *reader;
    header header;
    buffer row;     /* room for a row of 4 channels */
    size_t decoder; /* bytes reserved for a library's own memory */
} picture;

static inline picture picture_for(reader *reader)
{
    return (picture){reader, {PIXELS}, .row.scope = reader->scope};
}

/* Refuses a size past the limits for pictures. */
bool admit_pixels(const reader *reader, int64_t height, int64_t width);

/* Checks the size, and begins the rows. The rest of the header is set. */
bool begin_picture(picture *picture, int64_t height, int64_t width);

/* Charges the scope, until the picture ends, for what a library is about to allocate. */
bool reserve_for_decoder(picture *picture, size_t bytes);

/* Returns false to stop the decoding. */
bool put_line(const picture *picture, scan_line line, const uint8_t *pixels);

/* It must be called whatever went before. Returns whether there is no error. */
bool end_picture(picture *picture);

/* By the value of the Orientation tag, which Exif has from TIFF. */
orientation orientation_numbered(size_t value);

/* Of an Exif block, with or without the "Exif" that JPEG puts before it. */
orientation exif_orientation(span exif);

bool read_png(const source *source);
bool read_jpeg(const source *source);

/* These need no reader. A raw picture is binary, and a plain one is text. */
bool is_netpbm(const source *source);
bool is_raw_netpbm(const source *source);
bool read_netpbm(const source *source);

#endif
