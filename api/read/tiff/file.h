/* An open TIFF, and the rows of its first page. */
#ifndef API_READ_TIFF_FILE_H
#define API_READ_TIFF_FILE_H

#include "read/tiff/tiff.h"

#include <tiffio.h>

typedef struct tiff_file {
    picture picture; /* which also holds the header of an array */
    span bytes;
    uint64_t offset;  /* of libtiff's next read */
    size_t allowance; /* the bytes that it may still read */
    TIFF *tiff;
    char message[DETAIL_SIZE]; /* its latest error */
    uint32_t height, width;
    /* A block is a strip or a tile, and a band is the blocks that lie side by side. */
    uint32_t block_height, block_width;
    buffer band;
} tiff_file;

/* Checks the size. The file must be closed whatever this returns. */
bool tiff_open(tiff_file *file, const source *source);

/* Returns whether there is no error. */
bool tiff_close(tiff_file *file);

/* For when libtiff fails, which it may do without a message. Returns false. */
bool fail_on_tiff(const tiff_file *file, const char *message);

/* A tag of 16 bits, or else TIFF's default for it, or else `fallback`. */
unsigned tiff_short(const tiff_file *file, uint32_t tag, unsigned fallback);

static inline uint64_t round_up(uint64_t length, uint32_t block)
{
    return (length + block - 1) / block * block;
}

static inline size_t block_bytes(const tiff_file *file)
{
    return (size_t)(TIFFIsTiled(file->tiff) ? TIFFTileSize : TIFFStripSize)(file->tiff);
}

/* The samples of row `y`, in the machine's byte order, or NULL. Rows are taken from the top. */
const uint8_t *tiff_row(tiff_file *file, uint32_t y);

/* ---- GeoTIFF's tags, and GDAL's ---- */

georeference tiff_frame(const tiff_file *file);

/* Returns whether the file names a value for the places that have no data. */
bool tiff_no_data(const tiff_file *file, double *marker);

/* ---- What the samples are ---- */

typedef struct tiff_page {
    tiff_file file;
    unsigned bits, samples, format, photometric; /* as their tags have them */
    unsigned alpha;                              /* what the first extra sample is */
    bool is_interleaved, has_marker;
    double marker; /* of no data */
} tiff_page;

/* A row of one band, and its alpha. Packed samples are widened to whole bytes. NULL on an error. */
const uint8_t *tiff_samples(tiff_page *page, uint32_t y);

/* A picture of one band: bilevel, grey, or with a palette. */
bool read_tiff_shades(tiff_page *page);

/* A picture of several channels. */
bool read_tiff_colours(tiff_file *file, bool has_alpha);

#endif
