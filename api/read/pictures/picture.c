/* From pixels to cells: a cell stays only if all of its pixels are light. */
#include "read/pictures/picture.h"

#include <inttypes.h>

/* ---- Light and dark, in exact integers ---- */

/* Rec. 601, in thousandths of a sample. */
static inline uint32_t luma(uint32_t red, uint32_t green, uint32_t blue)
{
    return 299 * red + 587 * green + 114 * blue;
}

static inline uint32_t sample_at(const uint8_t *samples, size_t index, bool wide)
{
    return wide ? (uint32_t)samples[2 * index] << 8 | samples[2 * index + 1] : samples[index];
}

/*
 * A pixel lies on white, so it is as far below white as its own colour is, times its alpha. Inlined
 * with constants, this gives a loop for each format, which the compiler can vectorise.
 */
__attribute__((always_inline)) static inline void mark_as(const picture *picture,
                                                          const uint8_t *restrict pixels,
                                                          size_t count, uint8_t *restrict marks,
                                                          size_t channels, bool wide)
{
    uint32_t white = picture->format.white;
    uint64_t allowed = (uint64_t)(MILLION - picture->reader->options.threshold) * white;
    uint32_t most_opaque = (uint32_t)(allowed / 1000), most_grey = (uint32_t)(allowed / MILLION);
    uint64_t most = allowed * white / 1000;
    uint8_t invert = picture->reader->options.invert, least_byte = (uint8_t)(white - most_grey);
    for (size_t i = 0, at = 0; i < count; i++, at += channels) {
        uint32_t first = sample_at(pixels, at, wide);
        uint32_t darkness =
            1000 * white - (channels < 3 ? 1000 * first
                                         : luma(first, sample_at(pixels, at + 1, wide),
                                                sample_at(pixels, at + 2, wide)));
        uint32_t alpha = sample_at(pixels, at + channels - 1, wide);
        bool dark = channels == 1 && !wide ? pixels[i] < least_byte
                    : channels % 2         ? darkness > most_opaque
                    : wide                 ? (uint64_t)darkness * alpha > most
                                           : darkness * alpha > (uint32_t)most;
        marks[i] |= dark ^ invert;
    }
}

void mark_pixels(const picture *picture, const uint8_t *pixels, size_t count, uint8_t *marks)
{
    int channels = picture->format.channels;
    if (picture->format.white > UINT8_MAX)
        mark_as(picture, pixels, count, marks, (size_t)channels, true);
    else if (channels == 1)
        mark_as(picture, pixels, count, marks, 1, false);
    else if (channels == 2)
        mark_as(picture, pixels, count, marks, 2, false);
    else if (channels == 3)
        mark_as(picture, pixels, count, marks, 3, false);
    else
        mark_as(picture, pixels, count, marks, 4, false);
}

/* ---- Cells ---- */

static bool admit_pixels(const reader *reader, int64_t height, int64_t width)
{
    error *error = reader->scope->error;
    int64_t most = PIXELS_PER_CELL * reader->scope->max_cells;
    if (height > LONGEST_PICTURE_SIDE || width > LONGEST_PICTURE_SIDE)
        return fail(error, PICTURE_TOO_LARGE, "this picture is past the limit of %d pixels a side",
                    LONGEST_PICTURE_SIDE);
    return height * width <= most ||
           fail(error, PICTURE_TOO_LARGE,
                "this picture of %" PRId64 " x %" PRId64 " pixels is past the limit of %" PRId64
                " pixels; scale it down",
                width, height, most);
}

static bool make_cells(const picture *picture)
{
    reader *reader = picture->reader;
    error *recorded = reader->scope->error;
    board *board = reader->board;
    int cell = board->cell_pixels = reader->options.cell;
    board->pixel_height = picture->orientation.transpose ? picture->width : picture->height;
    board->pixel_width = picture->orientation.transpose ? picture->height : picture->width;
    if (begin_cells(reader, PIXELS, (board->pixel_height + cell - 1) / cell,
                    (board->pixel_width + cell - 1) / cell))
        return true;
    if (recorded->code == TOO_MANY_CELLS) {
        error why = withdraw(recorded);
        fail(recorded, why.code, "%.400s; make a cell of more pixels with cell=", why.detail);
    }
    return false;
}

static void fill(gw_grid *cells)
{
    int width = gw_grid_width(cells);
    for (int row = 0; row < gw_grid_height(cells); row++)
        for (int column = 0; column < width; column += 64)
            gw_grid_edit_row(cells, row)[column / 64] =
                width - column >= 64 ? UINT64_MAX : (UINT64_C(1) << (width - column)) - 1;
}

bool begin_picture(picture *picture, int64_t height, int64_t width)
{
    if (!admit_pixels(picture->reader, height, width))
        return false;
    picture->height = (int)height;
    picture->width = (int)width;
    size_t pixel_bytes = picture->format.white > UINT8_MAX ? 8 : 4;
    /* The second half of the marks is for a line with gaps. */
    if (!make_cells(picture) || !buffer_reserve(&picture->marks, 2 * (size_t)width) ||
        !buffer_reserve(&picture->row, pixel_bytes * (size_t)width))
        return false;
    memset(picture->marks.data, 0, (size_t)width);
    fill(picture->reader->board->cells);
    return true;
}

bool reserve_for_decoder(picture *picture, size_t bytes)
{
    scope *scope = picture->reader->scope;
    if (!account_reserve(&scope->account, bytes, scope->error))
        return false;
    picture->decoder += bytes;
    return true;
}

/* Removes the cells that the band's marks fall in, and clears the marks. */
static bool end_band(const picture *picture)
{
    const reader *reader = picture->reader;
    orientation turned = picture->orientation;
    int width = picture->width, cell = reader->options.cell;
    char *marks = picture->marks.data;
    if (memchr(marks, NO_COLOUR, (size_t)width) || memchr(marks, NO_COLOUR | 1, (size_t)width))
        return REFUSE(reader, "this picture is corrupt: a pixel has no colour in the palette");
    for (int x = 0; x < width; x++) {
        if (!marks[x])
            continue;
        int across = (turned.flip_x ? width - 1 - x : x) / cell;
        gw_grid_set(reader->board->cells, turned.transpose ? across : picture->band,
                    turned.transpose ? picture->band : across, false);
    }
    memset(marks, 0, (size_t)width);
    return true;
}

static size_t count_pixels(const picture *picture, scan_line line)
{
    return (size_t)((picture->width - line.first + line.step - 1) / line.step);
}

/* Returns where to mark the line's pixels, side by side. */
static uint8_t *begin_line(picture *picture, scan_line line)
{
    int y = picture->orientation.flip_y ? picture->height - 1 - line.y : line.y;
    int band = y / picture->reader->options.cell;
    uint8_t *marks = (uint8_t *)picture->marks.data;
    if (band != picture->band)
        end_band(picture);
    picture->band = band;
    return line.step == 1 ? marks : memset(marks + picture->width, 0, count_pixels(picture, line));
}

static bool end_line(const picture *picture, scan_line line)
{
    uint8_t *marks = (uint8_t *)picture->marks.data;
    const uint8_t *packed = marks + picture->width;
    for (int x = line.first; line.step > 1 && x < picture->width; x += line.step)
        marks[x] |= *packed++;
    return scope_tick(picture->reader->scope, (size_t)picture->width + 16);
}

bool put_pixels(picture *picture, scan_line line, const uint8_t *pixels)
{
    mark_pixels(picture, pixels, count_pixels(picture, line), begin_line(picture, line));
    return end_line(picture, line);
}

bool put_indices(picture *picture, scan_line line, const uint8_t *indices,
                 const uint8_t removes[256])
{
    uint8_t *marks = begin_line(picture, line);
    for (size_t i = 0, count = count_pixels(picture, line); i < count; i++)
        marks[i] |= removes[indices[i]];
    return end_line(picture, line);
}

bool end_picture(picture *picture)
{
    scope *scope = picture->reader->scope;
    bool whole = !scope->error->code && end_band(picture);
    buffer_free(&picture->marks);
    buffer_free(&picture->row);
    account_release(&scope->account, picture->decoder);
    return whole;
}
