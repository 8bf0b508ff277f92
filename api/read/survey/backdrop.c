#include "read/survey/backdrop.h"

#include "write/raster.h"

/* XML parsers refuse an attribute past 10 MB, and base64 adds a third. */
enum { MOST_FILE_BYTES = 6 << 20, MOST_PIXELS_MADE = 6 << 20, GREYS = 256 };

typedef struct reduction {
    grey_picture picture;
    int factor;
    uint8_t *row;
} reduction;

/* Each pixel is the mean of a square. Those that do not fill one are cut off. */
static const uint8_t *reduced_row(void *subject, int y)
{
    const reduction *reduction = subject;
    size_t factor = (size_t)reduction->factor, width = (size_t)reduction->picture.width;
    const uint8_t *pixels = reduction->picture.pixels + (size_t)y * factor * width;
    for (size_t x = 0; factor > 1 && x < width / factor; x++) {
        size_t sum = 0;
        for (size_t down = 0; down < factor; down++)
            for (size_t across = 0; across < factor; across++)
                sum += pixels[down * width + x * factor + across];
        reduction->row[x] = (uint8_t)(sum / (factor * factor));
    }
    return factor > 1 ? reduction->row : pixels;
}

static bool encode(buffer *out, grey_picture picture, int factor)
{
    uint32_t palette[GREYS];
    for (uint32_t grey = 0; grey < GREYS; grey++)
        palette[grey] = grey * 0x010101;
    buffer row = {out->scope};
    bool written =
        buffer_reserve(&row, (size_t)picture.width) &&
        write_raster(out, &(raster){picture.height / factor, picture.width / factor, PALETTE_PIXELS,
                                    &(reduction){picture, factor, (uint8_t *)row.data}, reduced_row,
                                    palette, GREYS});
    buffer_free(&row);
    return written;
}

bool keep_backdrop(plan *plan, span file, grey_picture picture, const gw_frame *frame)
{
    bool is_jpeg = span_starts(file, "\xff\xd8\xff");
    bool as_it_is =
        (is_jpeg || span_starts(file, "\x89PNG")) && span_length(file) <= MOST_FILE_BYTES;
    int factor = 1;
    while (!as_it_is &&
           (int64_t)(picture.height / factor) * (picture.width / factor) > MOST_PIXELS_MADE)
        factor++;
    plan->backdrop = (backdrop){plan->backdrop.bytes,
                                as_it_is && is_jpeg ? "image/jpeg" : "image/png",
                                picture.width / factor,
                                picture.height / factor,
                                frame->corner,
                                {frame->across.x * factor, frame->across.y * factor},
                                {frame->down.x * factor, frame->down.y * factor}};
    return as_it_is ? buffer_append(&plan->backdrop.bytes, file)
                    : encode(&plan->backdrop.bytes, picture, factor);
}
