/* The limits of a picture, which can be asked before there is anything to draw. */
#include "write/write.h"

/* libpng reads no longer side unless it is told to. */
enum { LONGEST_PNG_SIDE = 1000000 };

bool png_fits(error *error, int height, int width, int scale)
{
    scale = scale_for(&(scene){height, width}, scale);
    height *= scale;
    width *= scale;
    if ((int64_t)height * width > MOST_PIXELS)
        return fail(error, PICTURE_TOO_LARGE,
                    "%d x %d pixels is past the limit of %d; use a smaller scale", height, width,
                    MOST_PIXELS);
    return (height <= LONGEST_PNG_SIDE && width <= LONGEST_PNG_SIDE) ||
           fail(error, PICTURE_TOO_LARGE,
                "%d x %d pixels is past the limit of %d a side; use a smaller scale", height, width,
                LONGEST_PNG_SIDE);
}

bool svg_fits(error *error, int64_t bytes)
{
    return bytes <= MOST_SVG_BYTES ||
           fail(error, PICTURE_TOO_LARGE, "the SVG is past the limit of %d bytes; use format=png",
                MOST_SVG_BYTES);
}
