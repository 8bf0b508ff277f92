/* A PNG from rows of pixels, which are asked for one at a time, from the top. */
#ifndef API_RASTER_H
#define API_RASTER_H

#include "base/buffer.h"

/* A pixel is one byte, three, four, or two with the high one first. */
typedef enum pixel_kind { PALETTE_PIXELS, RGB_PIXELS, RGBA_PIXELS, DEEP_GREY_PIXELS } pixel_kind;

typedef struct raster {
    int height, width;
    pixel_kind kind;
    void *subject;
    const uint8_t *(*row)(void *subject, int y);
    const uint32_t *palette; /* as 0xRRGGBB */
    int colours;
} raster;

bool write_raster(buffer *out, const raster *raster);

static inline void put_rgb(uint8_t pixel[3], uint32_t colour)
{
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)(colour >> 8 * (2 - i));
}

#endif
