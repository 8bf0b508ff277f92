/* From pixels to cells: a cell stays only if all of its pixels are light. */
#include "read/sinks/sinks.h"

/* ---- Light and dark, in exact integers ---- */

/*
 * A pixel lies on white, so it is as far below white as its own colour is, times its alpha. Inlined
 * with constants, this gives a loop for each format, which the compiler can vectorise.
 */
__attribute__((always_inline)) static inline void mark_as(const cell_sink *sink,
                                                          const uint8_t *restrict pixels,
                                                          size_t count, uint8_t *restrict marks,
                                                          size_t channels, bool wide)
{
    uint32_t white = sink->reader.header.format.white;
    uint64_t allowed = (uint64_t)(MILLION - sink->options.threshold) * white;
    uint32_t most_opaque = (uint32_t)(allowed / 1000), most_grey = (uint32_t)(allowed / MILLION);
    uint64_t most = allowed * white / 1000;
    uint8_t invert = sink->options.invert, least_byte = (uint8_t)(white - most_grey);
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

/* Sets the mark of each pixel that would remove its cell. */
static void mark_pixels(const cell_sink *sink, const uint8_t *pixels, size_t count, uint8_t *marks)
{
    int channels = sink->reader.header.format.channels;
    if (sink->reader.header.format.white > UINT8_MAX)
        mark_as(sink, pixels, count, marks, (size_t)channels, true);
    else if (channels == 1)
        mark_as(sink, pixels, count, marks, 1, false);
    else if (channels == 2)
        mark_as(sink, pixels, count, marks, 2, false);
    else if (channels == 3)
        mark_as(sink, pixels, count, marks, 3, false);
    else
        mark_as(sink, pixels, count, marks, 4, false);
}

/* ---- Cells ---- */

/* Removes the cells that the band's marks fall in, and clears the marks. */
static void end_band(const cell_sink *sink)
{
    const reader *reader = &sink->reader;
    orientation turned = reader->header.orientation;
    int width = (int)reader->header.width, cell = sink->options.cell;
    char *marks = sink->marks.data;
    for (int x = 0; x < width; x++) {
        if (!marks[x])
            continue;
        int across = (turned.flip_x ? width - 1 - x : x) / cell;
        gw_grid_set(reader->board.cells, turned.transpose ? across : sink->band,
                    turned.transpose ? sink->band : across, false);
    }
    memset(marks, 0, (size_t)width);
}

static void mark_indices(const cell_sink *sink, const uint8_t *restrict indices, size_t count,
                         uint8_t *restrict marks)
{
    for (size_t i = 0; i < count; i++)
        marks[i] |= sink->removes[indices[i]];
}

/* A line with gaps is marked side by side in the second half of the marks, and then spread. */
static bool put_pixels(reader *reader, scan_line line, const uint8_t *pixels)
{
    cell_sink *sink = cell_sink_of(reader);
    const header *header = &reader->header;
    int y = header->orientation.flip_y ? (int)header->height - 1 - line.y : line.y;
    if (y / sink->options.cell != sink->band)
        end_band(sink);
    sink->band = y / sink->options.cell;
    size_t count = count_pixels(header, line);
    uint8_t *marks = (uint8_t *)sink->marks.data;
    uint8_t *packed = line.step == 1 ? marks : memset(marks + header->width, 0, count);
    (header->palette ? mark_indices : mark_pixels)(sink, pixels, count, packed);
    for (int x = line.first; line.step > 1 && x < header->width; x += line.step)
        marks[x] |= *packed++;
    return true;
}

/* An empty board would be solved at once, and called optimal. */
static bool end_pixels(reader *reader)
{
    const cell_sink *sink = cell_sink_of(reader);
    end_band(sink);
    return gw_grid_count(reader->board.cells) ||
           REFUSE(reader, "this picture has no %s cell; change threshold%s, or %s",
                  sink->options.invert ? "dark" : "light",
                  sink->options.cell > 1 ? ", make cell smaller" : "",
                  is_layer(reader) ? "swap its light and dark: invert applies only to the board"
                  : sink->options.invert ? "leave out invert"
                                         : "swap light and dark with invert");
}

static bool make_pixel_cells(reader *reader, int cell)
{
    error *recorded = reader->scope->error;
    const header *header = &reader->header;
    board *board = &reader->board;
    board->cell_pixels = cell;
    board->pixel_height = (int)(header->orientation.transpose ? header->width : header->height);
    board->pixel_width = (int)(header->orientation.transpose ? header->height : header->width);
    if (make_cells(reader, (board->pixel_height + cell - 1) / cell,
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

bool begin_pixels(cell_sink *sink)
{
    reader *reader = &sink->reader;
    size_t width = (size_t)reader->header.width;
    if (!make_pixel_cells(reader, sink->options.cell) || !buffer_reserve(&sink->marks, 2 * width))
        return false;
    memset(sink->marks.data, 0, width);
    fill(reader->board.cells);
    if (reader->header.palette)
        mark_pixels(sink, reader->header.palette, COUNT_OF(sink->removes), sink->removes);
    reader->sink.put_pixels = put_pixels;
    reader->sink.end = end_pixels;
    return true;
}
