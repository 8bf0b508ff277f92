/* What the sinks share: those that make cells, and all that read a layer. */
#ifndef API_READ_SINKS_H
#define API_READ_SINKS_H

#include "read/reader.h"

enum { MOST_RANGES = 128, MOST_UNKNOWN = 8 };

/* The numbers that `open_values` names. */
typedef struct ranges {
    size_t count;
    struct range {
        double least, most;
    } ranges[MOST_RANGES];
} ranges;

bool read_ranges(span text, ranges *ranges, error *error);

/* ---- Cells ---- */

typedef struct cell_sink {
    reader reader;
    reading_options options;
    ranges ranges;
    /* Numbers that are neither cells nor removed are gathered, so that one message lists them. */
    size_t unknown_count;
    double unknown[MOST_UNKNOWN];
    place first_unknown;
    double tile; /* the one that is a cell, where no option says */
    /* For each stored column, whether it has a pixel that removes a cell in the current band. */
    buffer marks;
    int band;             /* the row of cells, before transposing */
    uint8_t removes[256]; /* the mark for each colour of a palette */
} cell_sink;

static inline cell_sink *cell_sink_of(reader *reader)
{
    return (cell_sink *)reader;
}

/* Reads any form into `board`, which must be freed whatever this returns. */
bool read_cells(scope *scope, const input *input, const reading_options *options, hints hints,
                board *board);

/* Makes the board's cells, all removed. */
bool make_cells(reader *reader, int64_t height, int64_t width);

bool begin_numbers(cell_sink *sink);
bool begin_pixels(cell_sink *sink);

/* Finds the first bit of `grid` that `cells` lacks. */
bool find_off_board(const gw_grid *grid, const gw_grid *cells, place *found);

void keep_on_board(gw_grid *grid, const gw_grid *cells);

/* ---- Pixels ---- */

/* Rec. 601, in thousandths of a sample. */
static inline uint32_t luma(uint32_t red, uint32_t green, uint32_t blue)
{
    return 299 * red + 587 * green + 114 * blue;
}

static inline uint32_t sample_at(const uint8_t *samples, size_t index, bool wide)
{
    return wide ? (uint32_t)samples[2 * index] << 8 | samples[2 * index + 1] : samples[index];
}

/* ---- Layers ---- */

hints layer_hints(const char *name, const gw_grid *cells, expected numbers);

/* Refuses a layer that has not the board's size. */
bool match_board(const reader *reader, int64_t height, int64_t width);

/* Tells a layer's fault with its name. Returns false. */
bool name_the_layer(error *recorded, const char *name);

#endif
