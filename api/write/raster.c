#include "write/raster.h"

#include <png.h>

/* Higher levels take several times as long, and save little. */
enum { COMPRESSION_LEVEL = 3 };

static const struct encoding {
    int bits, colour_type, filter;
    size_t work; /* for each pixel, in bytes of plain writing */
} encodings[] = {
    [PALETTE_PIXELS] = {8, PNG_COLOR_TYPE_PALETTE, PNG_FILTER_NONE, 4},
    [RGB_PIXELS] = {8, PNG_COLOR_TYPE_RGB, PNG_FILTER_SUB, 24},
    [RGBA_PIXELS] = {8, PNG_COLOR_TYPE_RGBA, PNG_FILTER_SUB, 32},
    [DEEP_GREY_PIXELS] = {16, PNG_COLOR_TYPE_GRAY, PNG_FILTER_UP, 16},
};

static void on_bytes(png_structp png, png_bytep bytes, size_t count)
{
    if (!buffer_append(png_get_io_ptr(png), span_from((const char *)bytes, count)))
        png_longjmp(png, 1);
}

static void on_flush(png_structp png)
{
    (void)png;
}

static void on_message(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static void write_header(png_structp png, png_infop info, const raster *raster)
{
    const struct encoding *encoding = &encodings[raster->kind];
    png_color palette[256];
    for (int i = 0; i < raster->colours; i++) {
        uint32_t colour = raster->palette[i];
        palette[i] =
            (png_color){(png_byte)(colour >> 16), (png_byte)(colour >> 8), (png_byte)colour};
    }
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, encoding->filter);
    png_set_IHDR(png, info, (png_uint_32)raster->width, (png_uint_32)raster->height, encoding->bits,
                 encoding->colour_type, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    if (raster->kind == PALETTE_PIXELS)
        png_set_PLTE(png, info, palette, raster->colours);
    png_write_info(png, info);
}

static bool encode(png_structp png, png_infop info, buffer *out, const raster *raster)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_write_fn(png, out, on_bytes, on_flush);
    write_header(png, info, raster);
    for (int y = 0; y < raster->height; y++) {
        png_write_row(png, raster->row(raster->subject, y));
        if (!scope_tick(out->scope, encodings[raster->kind].work * (size_t)raster->width))
            return false;
    }
    png_write_end(png, info);
    return true;
}

bool write_raster(buffer *out, const raster *raster)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_message, NULL);
    png_infop info = png_create_info_struct(png);
    /* Its arguments are right, so libpng fails only for want of memory. */
    bool written = (info && encode(png, info, out, raster)) || fail_on_malloc(out->scope->error);
    png_destroy_write_struct(&png, &info);
    return written;
}
