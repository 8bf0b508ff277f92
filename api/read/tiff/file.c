/* libtiff over bytes in memory, within a scope's limits. */
#include "read/tiff/file.h"

#include <stdio.h>

enum { CODEC_BYTES = 256 << 10, SPARE_PIXELS = 1 << 24, MOST_DIRECTORIES = 64 };

/* ---- What libtiff calls ---- */

static tmsize_t on_read(thandle_t handle, void *out, tmsize_t wanted)
{
    tiff_file *file = handle;
    if (file->offset >= span_length(file->bytes))
        return 0;
    size_t left = span_length(file->bytes) - (size_t)file->offset;
    size_t count = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(out, file->bytes.start + file->offset, count);
    file->offset += count;
    return (tmsize_t)count;
}

static toff_t on_size(thandle_t handle)
{
    return span_length(((tiff_file *)handle)->bytes);
}

static toff_t on_seek(thandle_t handle, toff_t offset, int whence)
{
    tiff_file *file = handle;
    toff_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file->offset : on_size(handle);
    return file->offset = base + offset;
}

static int on_close(thandle_t handle)
{
    (void)handle;
    return 0;
}

/* libtiff then decodes blocks where they lie. It writes to none. */
static int on_map(thandle_t handle, void **start, toff_t *size)
{
    *start = (void *)((tiff_file *)handle)->bytes.start;
    *size = on_size(handle);
    return 1;
}

bool fail_on_tiff(const tiff_file *file, const char *message)
{
    return REFUSE(file->picture.reader, "this TIFF is cut short, corrupt or of a rare kind: %s",
                  quote(span_of(message)).text);
}

__attribute__((format(printf, 4, 0))) static int
on_error(TIFF *tiff, void *file, const char *module, const char *format, va_list arguments)
{
    (void)tiff, (void)module;
    char message[DETAIL_SIZE];
    vsnprintf(message, sizeof message, format, arguments);
    fail_on_tiff(file, message);
    return 1;
}

/* These codecs only warn of broken data, and go on to make up pixels. Other warnings are of tags.
 */
__attribute__((format(printf, 4, 0))) static int
on_warning(TIFF *tiff, void *file, const char *module, const char *format, va_list arguments)
{
    span name = span_of(module);
    if (span_starts(name, "Fax") || span_is(name, "JPEGLib") || span_is(name, "PackBitsDecode"))
        on_error(tiff, file, module, format, arguments);
    return 1;
}

/* ---- Opening ---- */

unsigned tiff_short(const tiff_file *file, uint32_t tag, unsigned fallback)
{
    uint16_t value;
    return TIFFGetFieldDefaulted(file->tiff, tag, &value) ? value : fallback;
}

static uint64_t round_up(uint64_t length, uint32_t block)
{
    return (length + block - 1) / block * block;
}

static size_t block_bytes(const tiff_file *file)
{
    return (size_t)(TIFFIsTiled(file->tiff) ? TIFFTileSize : TIFFStripSize)(file->tiff);
}

/* Tiles are decoded whole, so the part of them past the picture's edges has a limit too. */
static bool measure(tiff_file *file)
{
    const reader *reader = file->picture.reader;
    TIFFGetField(file->tiff, TIFFTAG_IMAGELENGTH, &file->height);
    TIFFGetField(file->tiff, TIFFTAG_IMAGEWIDTH, &file->width);
    if (!admit_pixels(reader, file->height, file->width))
        return false;
    if (TIFFIsTiled(file->tiff)) {
        TIFFGetField(file->tiff, TIFFTAG_TILELENGTH, &file->block_height);
        TIFFGetField(file->tiff, TIFFTAG_TILEWIDTH, &file->block_width);
    } else {
        TIFFGetFieldDefaulted(file->tiff, TIFFTAG_ROWSPERSTRIP, &file->block_height);
        file->block_height = file->block_height < file->height ? file->block_height : file->height;
        file->block_width = file->width;
    }
    if (!file->height || !file->width || !file->block_height || !file->block_width ||
        (file->block_width < file->width && file->block_width % 8) || !block_bytes(file))
        return fail_on_tiff(file, "its strips or tiles have an impossible size");
    uint64_t most = (uint64_t)(PIXELS_PER_CELL * reader->scope->max_cells + SPARE_PIXELS);
    return round_up(file->height, file->block_height) <=
               most / round_up(file->width, file->block_width) ||
           fail(reader->scope->error, PICTURE_TOO_LARGE,
                "this TIFF's tiles reach far past its edges; save it with smaller ones");
}

/* libtiff insists on a function to write with, which it never calls on a file that is read. */
bool tiff_open(tiff_file *file, const source *source)
{
    scope *scope = source->reader->scope;
    *file = (tiff_file){picture_for(source->reader), source->rest, .band.scope = scope};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return fail_on_malloc(scope->error);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, file);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, file);
    file->tiff = TIFFClientOpenExt("file", "r", file, on_read, on_read, on_seek, on_close, on_size,
                                   on_map, NULL, options);
    TIFFOpenOptionsFree(options);
    if (!file->tiff)
        return fail_on_tiff(file, "it has no page");
    /* What libtiff opens in spite of an error, such as a tag out of range, it can decode. */
    withdraw(scope->error);
    /* Some codecs keep a block of their own, and a block in the other bit order is copied. */
    return measure(file) &&
           reserve_for_decoder(&file->picture,
                               block_bytes(file) + span_length(file->bytes) + CODEC_BYTES);
}

/* Thumbnails, overviews and masks are no pages. */
static bool refuse_second_page(const tiff_file *file)
{
    for (int i = 0; i < MOST_DIRECTORIES && TIFFReadDirectory(file->tiff); i++) {
        uint32_t kind = 0;
        TIFFGetField(file->tiff, TIFFTAG_SUBFILETYPE, &kind);
        if (!(kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)))
            return REFUSE(file->picture.reader, "this TIFF has several pages; take one out, as "
                                                "with: magick 'plan.tif[0]' page.tif");
    }
    return true;
}

bool tiff_close(tiff_file *file)
{
    if (file->tiff && !file->picture.reader->scope->error->code)
        refuse_second_page(file);
    if (file->tiff)
        TIFFClose(file->tiff);
    buffer_free(&file->band);
    return end_picture(&file->picture);
}

/* ---- Rows ---- */

/* Each tile is decoded past the end of the band, and its rows are then copied into place. */
static bool read_tiles(tiff_file *file, uint32_t top, size_t row_bytes)
{
    size_t piece = (size_t)TIFFTileRowSize(file->tiff);
    char *tile = file->band.data + row_bytes * file->block_height;
    for (size_t i = 0; i < row_bytes / piece; i++) {
        if (TIFFReadTile(file->tiff, tile, (uint32_t)i * file->block_width, top, 0, 0) < 0 ||
            !scope_tick(file->band.scope, piece * file->block_height))
            return false;
        for (size_t row = 0; row < file->block_height; row++)
            memcpy(file->band.data + row * row_bytes + i * piece, tile + row * piece, piece);
    }
    return true;
}

static bool read_band(tiff_file *file, uint32_t top, size_t row_bytes)
{
    bool is_tiled = TIFFIsTiled(file->tiff);
    size_t band_bytes = row_bytes * file->block_height;
    if (!buffer_reserve(&file->band, band_bytes + (is_tiled ? block_bytes(file) : 0)))
        return false;
    memset(file->band.data, 0, band_bytes);
    bool read = is_tiled ? read_tiles(file, top, row_bytes)
                         : TIFFReadEncodedStrip(file->tiff, top / file->block_height,
                                                file->band.data, (tmsize_t)band_bytes) >= 0;
    return read ? scope_tick(file->band.scope, band_bytes)
                : fail_on_tiff(file, "its pixels cannot be decoded");
}

const uint8_t *tiff_row(tiff_file *file, uint32_t y)
{
    size_t across = round_up(file->width, file->block_width) / file->block_width;
    size_t row_bytes = across * (block_bytes(file) / file->block_height);
    if (y % file->block_height == 0 && !read_band(file, y, row_bytes))
        return NULL;
    return (const uint8_t *)file->band.data + y % file->block_height * row_bytes;
}
