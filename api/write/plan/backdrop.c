/* The picture behind a drawing: the plan's own, or the shaded relief of its ground. */
#include "write/plan/writing.h"

#include <math.h>
#include <png.h>

enum { LONGEST_RELIEF_SIDE = 1600, SHADES = 254, NO_DATA = SHADES, SEA, COLOURS };

/* So many cells make the side of one pixel of the relief. */
static int stride_of(const gw_ground *ground)
{
    return ((ground->rows > ground->columns ? ground->rows : ground->columns) - 1) /
               LONGEST_RELIEF_SIDE +
           1;
}

bool locate_backdrop(const plan *plan, backdrop *located)
{
    const gw_ground *ground = &plan->ground;
    *located = plan->backdrop;
    if (located->bytes.length || !ground->rows)
        return located->bytes.length;
    int stride = stride_of(ground);
    located->media_type = "image/png";
    located->width = (ground->columns + stride - 1) / stride;
    located->height = (ground->rows + stride - 1) / stride;
    located->corner = ground->corner;
    located->right = (gw_point){ground->cell_width * ground->columns / located->width, 0};
    located->down = (gw_point){0, -ground->cell_height * ground->rows / located->height};
    return true;
}

gw_point backdrop_point(const backdrop *picture, int across, int down)
{
    return (gw_point){picture->corner.x + across * picture->right.x + down * picture->down.x,
                      picture->corner.y + across * picture->right.y + down * picture->down.y};
}

/* ---- Shaded relief ---- */

static double height_or(const gw_ground *ground, int row, int column, double otherwise)
{
    if (row < 0 || row >= ground->rows || column < 0 || column >= ground->columns)
        return otherwise;
    double height = ground->heights[(size_t)row * (size_t)ground->columns + (size_t)column];
    return isfinite(height) ? height : otherwise;
}

/* The light is in the north-west, 45 degrees up, as on most maps. */
static uint8_t shade_at(const gw_ground *ground, int row, int column, int stride)
{
    double here = height_or(ground, row, column, NAN);
    if (isnan(here))
        return NO_DATA;
    if (ground->land && !gw_grid_get(ground->land, row, column))
        return SEA;
    double east = (height_or(ground, row, column + stride, here) -
                   height_or(ground, row, column - stride, here)) /
                  (2 * stride * ground->cell_width);
    double north = (height_or(ground, row - stride, column, here) -
                    height_or(ground, row + stride, column, here)) /
                   (2 * stride * ground->cell_height);
    double light = (east / 2 - north / 2 + M_SQRT1_2) / sqrt(1 + east * east + north * north);
    return (uint8_t)lround(fmin(fmax(light, 0), 1) * (SHADES - 1));
}

static void fill_palette(uint8_t palette[COLOURS][3])
{
    for (int shade = 0; shade < SHADES; shade++)
        memset(palette[shade], (int)fmin(255, 45 + shade), 3);
    memcpy(palette[NO_DATA], "\xff\xff\xff", 3);
    memcpy(palette[SEA], "\xc4\xdc\xec", 3);
}

static bool write_relief(buffer *out, const gw_ground *ground, int width, int height)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .flags = PNG_IMAGE_FLAG_FAST,
                       .colormap_entries = COLOURS};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t palette[COLOURS][3];
    buffer shades = {.scope = out->scope};
    uint8_t *next = (uint8_t *)buffer_room(&shades, (size_t)width * (size_t)height);
    for (int y = 0; next && y < height && scope_tick(out->scope, (size_t)width); y++)
        for (int x = 0; x < width; x++)
            *next++ = shade_at(ground, (int)((y + 0.5) * ground->rows / height),
                               (int)((x + 0.5) * ground->columns / width), stride_of(ground));
    fill_palette(palette);
    bool written =
        buffer_reserve(out, size) &&
        (png_image_write_to_memory(&image, out->data, &size, 0, shades.data, 0, palette) ||
         fail_on_malloc(out->scope->error));
    out->length = written ? size : 0;
    buffer_free(&shades);
    return written;
}

/* ---- data: URLs ---- */

static bool write_base64(buffer *out, span bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = span_length(bytes);
    char *end = buffer_room(out, (length + 2) / 3 * 4);
    for (size_t i = 0; end && i < length; i += 3) {
        uint32_t group = 0;
        for (size_t j = 0; j < 3; j++)
            group = group << 8 | (i + j < length ? (uint8_t)bytes.start[i + j] : 0U);
        for (size_t j = 0; j < 4; j++)
            *end++ = (char)(i + j <= length ? digits[group >> (18 - 6 * j) & 63] : '=');
        out->length += 4;
    }
    return end != NULL;
}

bool write_backdrop_url(buffer *out, const plan *plan)
{
    backdrop picture;
    buffer relief = {.scope = out->scope};
    locate_backdrop(plan, &picture);
    if (!picture.bytes.length)
        write_relief(&relief, &plan->ground, picture.width, picture.height);
    buffer_printf(out, "data:%s;base64,", picture.media_type);
    bool written = write_base64(out, buffer_span(picture.bytes.length ? &picture.bytes : &relief));
    buffer_free(&relief);
    return written;
}
