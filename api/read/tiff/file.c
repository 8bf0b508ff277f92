/* libtiff over bytes in memory, within a scope's limits. */
#include "read/tiff/file.h"

#include <stdio.h>

enum {
    CODEC_BYTES = 256 << 10,
    SPARE_PIXELS = 1 << 24,
    MOST_DIRECTORIES = 64,
    SPARE_BYTES = 64 << 10
};

bool fail_on_tiff(const tiff_file *file, const char *message)
{
    return REFUSE(file->picture.reader, "this TIFF is cut short, corrupt or of a rare kind: %s",
                  quote(span_of(message)).text);
}

/* ---- What libtiff calls ---- */

static tmsize_t on_read(thandle_t handle, void *out, tmsize_t wanted)
{
    tiff_file *file = handle;
    if (file->offset >= span_length(file->bytes))
        return 0;
    size_t left = span_length(file->bytes) - (size_t)file->offset;
    size_t count = (size_t)wanted < left ? (size_t)wanted : left;
    if (count > file->allowance)
        fail_on_tiff(file, "its tags share their data");
    if (!scope_tick(file->band.scope, count))
        return 0;
    file->allowance -= count;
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

/* What libtiff opens in spite of an error, such as a tag out of range, it can decode. */
__attribute__((format(printf, 4, 0))) static int
on_error(TIFF *tiff, void *handle, const char *module, const char *format, va_list arguments)
{
    (void)tiff, (void)module;
    tiff_file *file = handle;
    vsnprintf(file->message, sizeof file->message, format, arguments);
    if (file->tiff)
        fail_on_tiff(file, file->message);
    return 1;
}

/* Some codecs only warn of broken data, and make up pixels. A tag past the end is only dropped. */
__attribute__((format(printf, 4, 0))) static int
on_warning(TIFF *tiff, void *file, const char *module, const char *format, va_list arguments)
{
    (void)tiff;
    span name = span_of(module);
    char message[DETAIL_SIZE];
    vsnprintf(message, sizeof message, format, arguments);
    if (span_starts(name, "Fax") || span_is(name, "JPEGLib") || span_is(name, "PackBitsDecode") ||
        span_starts(span_of(message), "IO error"))
        fail_on_tiff(file, message);
    return 1;
}

/* ---- Opening ---- */

unsigned tiff_short(const tiff_file *file, uint32_t tag, unsigned fallback)
{
    uint16_t value;
    return TIFFGetFieldDefaulted(file->tiff, tag, &value) ? value : fallback;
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

/* libtiff keeps a copy of each tag's data, however many tags point to the same bytes. */
static void allow_tags(tiff_file *file)
{
    file->allowance = 2 * span_length(file->bytes) + SPARE_BYTES;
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
    allow_tags(file);
    file->tiff = TIFFClientOpenExt("file", "r", file, on_read, on_read, on_seek, on_close, on_size,
                                   NULL, NULL, options);
    file->allowance = SIZE_MAX;
    TIFFOpenOptionsFree(options);
    if (!file->tiff || scope->error->code)
        return fail_on_tiff(file, *file->message ? file->message : "it has no page");
    /* libtiff holds a block as it is stored, and some codecs hold it decoded too. */
    return measure(file) &&
           reserve_for_decoder(&file->picture,
                               span_length(file->bytes) + block_bytes(file) + CODEC_BYTES);
}

/* Thumbnails and overviews are no pages. Nor is a mask, but an array would have other values. */
static bool check_other_directories(tiff_file *file)
{
    const reader *reader = file->picture.reader;
    allow_tags(file);
    for (int i = 0; i < MOST_DIRECTORIES && TIFFReadDirectory(file->tiff); i++) {
        uint32_t kind = 0;
        TIFFGetField(file->tiff, TIFFTAG_SUBFILETYPE, &kind);
        if (!(kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)))
            return REFUSE(reader, "this TIFF has several pages; take one out, as with: magick "
                                  "'plan.tif[0]' page.tif");
        if (kind & FILETYPE_MASK && reader->header.content == NUMBERS)
            return REFUSE(reader, "this TIFF marks missing data by a mask; mark it by a value, "
                                  "with: gdalwarp -ot Float32 -dstnodata nan");
    }
    return true;
}

bool tiff_close(tiff_file *file)
{
    if (file->tiff && !file->picture.reader->scope->error->code)
        check_other_directories(file);
    if (file->tiff)
        TIFFClose(file->tiff);
    buffer_free(&file->band);
    return end_picture(&file->picture);
}
