/* PNG, through libpng. An interlaced picture is taken pass by pass, so it needs no more memory. */
#include "read/pictures/picture.h"

#include <png.h>

enum { ZLIB_BYTES = 64 << 10 };

typedef struct decoder {
    picture picture;
    span unread;
    png_structp png;
    png_infop info;
    int colours; /* in the palette */
    uint8_t palette[256][4];
} decoder;

static void on_error(png_structp png, const char *message)
{
    const decoder *decoder = png_get_error_ptr(png);
    REFUSE(decoder->picture.reader, "this PNG is cut short or corrupt: %s",
           quote(span_of(message)).text);
    png_longjmp(png, 1);
}

/* libpng warns only of what leaves the pixels whole. */
static void on_warning(png_structp png, const char *message)
{
    (void)png;
    (void)message;
}

static void feed(png_structp png, png_bytep out, size_t count)
{
    decoder *decoder = png_get_io_ptr(png);
    if (count > span_length(decoder->unread) ||
        !scope_tick(decoder->picture.reader->scope, count + 16))
        png_error(png, "the file ends too soon");
    memcpy(out, decoder->unread.start, count);
    decoder->unread.start += count;
}

/* libpng would give an eXIf chunk that follows the pixels only once they are read. */
static orientation orientation_of(span file)
{
    enum { SIGNATURE = 8, LENGTH = 4, TYPE = 4, FRAMING = LENGTH + TYPE + 4 };
    for (size_t at = SIGNATURE, length; at + FRAMING <= span_length(file); at += FRAMING + length) {
        const char *chunk = file.start + at;
        length = png_get_uint_32((png_const_bytep)chunk);
        if (length > span_length(file) - at - FRAMING || !memcmp(chunk + LENGTH, "IEND", TYPE))
            break;
        if (!memcmp(chunk + LENGTH, "eXIf", TYPE))
            return exif_orientation(span_from(chunk + LENGTH + TYPE, length));
    }
    return (orientation){0};
}

static void read_palette(decoder *decoder)
{
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_get_PLTE(decoder->png, decoder->info, &colours, &decoder->colours);
    png_get_tRNS(decoder->png, decoder->info, &alphas, &alpha_count, NULL);
    memset(decoder->palette, UINT8_MAX, sizeof decoder->palette);
    for (int i = 0; i < decoder->colours; i++) {
        uint8_t *pixel = decoder->palette[i];
        pixel[0] = colours[i].red;
        pixel[1] = colours[i].green;
        pixel[2] = colours[i].blue;
        pixel[3] = i < alpha_count ? alphas[i] : UINT8_MAX;
    }
    decoder->picture.header.palette = (const uint8_t *)decoder->palette;
    decoder->picture.header.format.channels = 4;
}

/* A transparent colour is expanded into a channel of alpha. */
static void read_format(decoder *decoder)
{
    png_structp png = decoder->png;
    png_infop info = decoder->info;
    decoder->picture.header.format =
        (pixel_format){png_get_channels(png, info) + !!png_get_valid(png, info, PNG_INFO_tRNS),
                       png_get_bit_depth(png, info) == 16 ? UINT16_MAX : UINT8_MAX};
    bool has_palette = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    (has_palette ? png_set_packing : png_set_expand)(png);
    if (has_palette)
        read_palette(decoder);
}

/* No gamma is set, so the samples come as they are stored. */
static bool read_header(decoder *decoder)
{
    png_structp png = decoder->png;
    png_infop info = decoder->info;
    picture *picture = &decoder->picture;
    picture->header.orientation = orientation_of(decoder->unread);
    png_set_read_fn(png, decoder, feed);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* begin_picture has its own */
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all but PLTE and tRNS */
    png_set_check_for_invalid_index(png, 0);                            /* has_colours does */
    png_read_info(png, info);
    read_format(decoder);
    if (!begin_picture(picture, png_get_image_height(png, info), png_get_image_width(png, info)) ||
        !reserve_for_decoder(picture, 2 * picture->row.capacity + ZLIB_BYTES))
        return false;
    png_read_update_info(png, info);
    return true;
}

static bool has_colours(const decoder *decoder, const uint8_t *indices, size_t count)
{
    uint8_t most = 0;
    for (size_t i = 0; i < count; i++)
        most = indices[i] > most ? indices[i] : most;
    return most < decoder->colours ||
           REFUSE(decoder->picture.reader,
                  "this picture is corrupt: a pixel has no colour in the palette");
}

/* libpng skips a pass that has no pixels. */
static bool read_pass(decoder *decoder, scan_line line, int row_step)
{
    picture *picture = &decoder->picture;
    uint8_t *row = (uint8_t *)picture->row.data;
    for (; line.y < picture->header.height && line.first < picture->header.width;
         line.y += row_step) {
        png_read_row(decoder->png, row, NULL);
        if ((picture->header.palette &&
             !has_colours(decoder, row, count_pixels(&picture->header, line))) ||
            !put_line(picture, line, row))
            return false;
    }
    return true;
}

static bool read_passes(decoder *decoder)
{
    if (png_get_interlace_type(decoder->png, decoder->info) == PNG_INTERLACE_NONE)
        return read_pass(decoder, (scan_line){.step = 1}, 1);
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) {
        scan_line line = {PNG_PASS_START_ROW(pass), PNG_PASS_START_COL(pass),
                          PNG_PASS_COL_OFFSET(pass)};
        if (!read_pass(decoder, line, PNG_PASS_ROW_OFFSET(pass)))
            return false;
    }
    return true;
}

static void decode(decoder *decoder)
{
    if (setjmp(png_jmpbuf(decoder->png)))
        return;
    if (read_header(decoder) && read_passes(decoder))
        png_read_end(decoder->png, NULL);
}

bool read_png(const source *source)
{
    decoder decoder = {picture_for(source->reader), source->rest};
    decoder.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning);
    decoder.info = png_create_info_struct(decoder.png);
    if (decoder.info)
        decode(&decoder);
    else
        fail_on_malloc(source->reader->scope->error);
    png_destroy_read_struct(&decoder.png, &decoder.info, NULL);
    return end_picture(&decoder.picture);
}
