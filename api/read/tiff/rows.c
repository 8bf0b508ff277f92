/* The rows of a TIFF, from its strips or tiles. */
#include "read/tiff/file.h"

static bool read_block(const tiff_file *file, uint32_t left, uint32_t top, char *out)
{
    bool is_tiled = TIFFIsTiled(file->tiff);
    size_t bytes = block_bytes(file);
    uint32_t block = is_tiled ? TIFFComputeTile(file->tiff, left, top, 0, 0)
                              : TIFFComputeStrip(file->tiff, top, 0);
    if (!TIFFGetStrileByteCount(file->tiff, block))
        return REFUSE(
            file->picture.reader,
            "this TIFF is sparse: it leaves out some blocks. Copy it with gdal_translate");
    memset(out, 0, bytes);
    return (is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(file->tiff, block, out,
                                                                   (tmsize_t)bytes) >= 0
               ? scope_tick(file->band.scope, bytes)
               : fail_on_tiff(file, "its pixels cannot be decoded");
}

/* Where there are several, each is decoded past the end of the band, and then copied into place. */
static bool read_band(tiff_file *file, uint32_t top, size_t across, size_t piece)
{
    size_t block_size = piece * file->block_height;
    if (!buffer_reserve(&file->band, (across + (across > 1)) * block_size))
        return false;
    if (across == 1)
        return read_block(file, 0, top, file->band.data);
    char *block = file->band.data + across * block_size;
    for (size_t i = 0; i < across; i++) {
        if (!read_block(file, (uint32_t)i * file->block_width, top, block))
            return false;
        for (size_t row = 0; row < file->block_height; row++)
            memcpy(file->band.data + (row * across + i) * piece, block + row * piece, piece);
    }
    return true;
}

const uint8_t *tiff_row(tiff_file *file, uint32_t y)
{
    size_t across = round_up(file->width, file->block_width) / file->block_width;
    size_t piece = block_bytes(file) / file->block_height; /* a row of one block */
    if (y % file->block_height == 0 && !read_band(file, y, across, piece))
        return NULL;
    return (const uint8_t *)file->band.data + y % file->block_height * across * piece;
}

const uint8_t *tiff_samples(tiff_page *page, uint32_t y)
{
    const uint8_t *packed = tiff_row(&page->file, y);
    unsigned bits = page->bits, held = 0, window = 0;
    if (!packed || bits % 8 == 0)
        return packed;
    uint8_t *row = (uint8_t *)page->file.picture.row.data;
    for (uint32_t x = 0, width = page->file.width; x < width; x++) {
        for (; held < bits; held += 8)
            window = window << 8 | *packed++;
        uint16_t sample = (uint16_t)(window >> (held -= bits) & ((1U << bits) - 1));
        if (bits < 8)
            row[x] = (uint8_t)sample;
        else
            memcpy(row + sizeof sample * x, &sample, sizeof sample);
    }
    return row;
}
