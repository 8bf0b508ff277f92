/* Pictures. A decoder hands over its rows as it makes them, and no picture is held whole. */
#ifndef API_PICTURE_H
#define API_PICTURE_H

#include "read/reader.h"

/* The limits. A side's is also libpng's. */
enum { PIXELS_PER_CELL = 16, LONGEST_PICTURE_SIDE = 1000000 };

/* A pixel has 1 to 4 channels: grey or red, green and blue, and then perhaps alpha. */
typedef struct pixel_format {
    int channels;
    unsigned white; /* a sample past 255 takes two bytes, the high one first */
} pixel_format;

/* How the stored pixels are turned to be shown: first flipped, and then transposed. */
typedef struct orientation {
    bool flip_x, flip_y, transpose;
} orientation;

typedef struct picture {
    reader *reader;
    int height, width; /* as stored */
    orientation orientation;
    pixel_format format;
    /* For each stored column, whether it has a pixel that removes a cell in the current band. */
    buffer marks;
    int band;       /* the row of cells, before transposing */
    buffer row;     /* for the decoder: room for a row of 4 channels */
    size_t decoder; /* bytes reserved for the decoder's own memory */
} picture;

static inline picture picture_for(reader *reader)
{
    return (picture){reader, .marks.scope = reader->scope, .row.scope = reader->scope};
}

/* Checks the size that a header declares, and makes the cells. The format and orientation are set.
 */
bool begin_picture(picture *picture, int64_t height, int64_t width);

/* Charges the scope, until the picture ends, for what a library is about to allocate. */
bool reserve_for_decoder(picture *picture, size_t bytes);

/* The pixels of row `y` at the columns `first`, `first + step` and so on. Rows may come again. */
typedef struct scan_line {
    int y, first, step;
} scan_line;

/* Both return false to stop the decoding. */
bool put_pixels(picture *picture, scan_line line, const uint8_t *pixels);

/* For a palette: `removes` has a mark for each index, as mark_pixels gives them. */
bool put_indices(picture *picture, scan_line line, const uint8_t *indices,
                 const uint8_t removes[256]);

/* Sets bit 0 of a mark for each of `count` pixels that would remove its cell. */
void mark_pixels(const picture *picture, const uint8_t *pixels, size_t count, uint8_t *marks);

/* A mark for an index that has no colour. */
enum { NO_COLOUR = 2 };

/* It must be called whatever went before. Returns whether there is no error. */
bool end_picture(picture *picture);

bool read_png(const source *source);
bool read_jpeg(const source *source);

/* These need no reader. A raw picture is binary, and a plain one is text. */
bool is_netpbm(const source *source);
bool is_raw_netpbm(const source *source);
bool read_netpbm(const source *source);

#endif
