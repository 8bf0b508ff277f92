/*
 * Reading has two halves. A decoder knows one form: it gives a header, and then rows of numbers or
 * pixels. A sink (sinks/) knows what they are for: cells, amounts or a raster. A reader joins them.
 */
#ifndef API_READER_H
#define API_READER_H

#include "base/text.h"
#include "read/raster.h"

#include <math.h>

/* ---- What a decoder gives ---- */

/* Characters mean cells by their own alphabet, so a drawing is decoded straight into a board. */
typedef enum content { NUMBERS, TILES, PIXELS, DOTS_AND_GUARDIANS, OTHER_CHARACTERS } content;

/* Of the floating-point numbers that a file stored. Integers and decimal text count as doubles. */
typedef enum precision { DOUBLE_PRECISION, SINGLE_PRECISION, HALF_PRECISION } precision;

double round_to_half(double number);

/* The number as a file of that precision would store it, unless it is too large for one. */
static inline double round_to(precision precision, double number)
{
    if (precision == DOUBLE_PRECISION)
        return number;
    double rounded = precision == SINGLE_PRECISION ? (float)number : round_to_half(number);
    return isfinite(rounded) ? rounded : number;
}

/* In Tiled, the four bits above a tile's number say how it is flipped and turned. */
enum { LAST_TILE = (1 << 28) - 1 };

/* A pixel has 1 to 4 channels: grey or red, green and blue, and then perhaps alpha. */
typedef struct pixel_format {
    int channels;
    unsigned white; /* a sample past 255 takes two bytes, the high one first */
} pixel_format;

/* How the stored pixels are turned to be shown: first flipped, and then transposed. */
typedef struct orientation {
    bool flip_x, flip_y, transpose;
} orientation;

typedef struct header {
    content content;
    int64_t height, width; /* as stored */
    georeference frame;
    precision precision;
    int land_tile; /* in one of gridward's own Tiled maps, or else 0 */
    /* For pixels: */
    orientation orientation;
    pixel_format format;
    const uint8_t *palette; /* 256 colours in that format, if a pixel is a byte that picks one */
} header;

/* Where a value stands: in a text, or else at a row and column of an array. */
typedef struct place {
    int row, column;
    const char *in_text;
} place;

/* The pixels of row `y` at the columns `first`, `first + step` and so on. Rows may come again. */
typedef struct scan_line {
    int y, first, step;
} scan_line;

static inline size_t count_pixels(const header *header, scan_line line)
{
    return (size_t)((header->width - line.first + line.step - 1) / line.step);
}

/* ---- Readers ---- */

typedef struct reader reader;

/*
 * `begin` refuses content that it has no use for, and sets the other members that the content
 * needs. A place that is given no number has no data.
 */
typedef struct sink {
    bool (*begin)(reader *reader);
    bool (*put_number)(reader *reader, place place, double number);
    bool (*put_pixels)(reader *reader, scan_line line, const uint8_t *pixels);
    bool (*end)(reader *reader); /* optional */
    bool takes_bits; /* 1 is a cell and 0 is none, so a decoder may set the board's bits itself */
} sink;

typedef enum expected { ZEROS_AND_ONES, ANY_NUMBERS, AMOUNTS } expected;

/* What the request says about an input. It settles what the bytes alone leave open. */
typedef struct hints {
    span open;  /* the characters that are cells */
    span layer; /* the name of a tile layer */
    expected numbers;
    int height, width; /* of the board, if the input is a layer; else 0 */
    bool labelled_as_form;
} hints;

/* One reading of one input. A sink with a state of its own has a reader as its first member. */
struct reader {
    scope *scope;
    sink sink;
    hints hints;
    header header; /* once the rows have begun */
    board board;   /* for a sink that makes cells */
    span text;     /* the whole of a text form, to count its lines for messages */
};

bool begin_rows(reader *reader, header header);

static inline bool put_number(reader *reader, place place, double number)
{
    return reader->sink.put_number(reader, place, number);
}

/* A text must still be there. Returns whether there is no error. */
bool end_rows(reader *reader);

static inline bool takes_any_number(const reader *reader)
{
    return reader->hints.numbers != ZEROS_AND_ONES;
}

static inline bool is_layer(const reader *reader)
{
    return reader->hints.height;
}

/* A reader, and the bytes that it has still to read. */
typedef struct source {
    reader *reader;
    span rest;
} source;

#define REFUSE(reader, ...) fail((reader)->scope->error, INVALID_BOARD, __VA_ARGS__)

#define FAIL_AT(source, place, ...)                                                                \
    fail_at((source)->reader->scope->error, INVALID_BOARD, (source)->reader->text, place,          \
            __VA_ARGS__)

bool fail_in(const reader *reader, place place, const char *format, ...) PRINTF_LIKE(3);

/* Refuses what stands in the place of a number. */
bool fail_on_value(const reader *reader, place place, span value);

/* ---- Forms ---- */

typedef struct form {
    span magic;                         /* the first bytes, with ? for any one; or else: */
    bool (*recognises)(const source *); /* for a binary form, the source has no reader */
    bool (*read)(const source *);       /* or else: */
    const char *refusal;                /* completes "this is" */
    bool is_compressed;
} form;

/* The form that the bytes name, before they are taken for text. NULL if they name none. */
const form *binary_form_of(span bytes);

/* It has two forms, as text and as JSON. */
#define OCCUPANCY_GRID                                                                             \
    "a ROS OccupancyGrid message; save the map with map_saver, and send its picture as the "       \
    "board, "                                                                                      \
    "or the picture and its YAML to /coverage"

bool refuse_form(const form *form, error *error);

/* Each reads whichever form it is given. The text is normalised. */
bool read_input(reader *reader, const input *input);
bool read_text(reader *reader, span text);
bool read_json(reader *reader, node json);

bool read_json_rows(reader *reader, node rows);
bool read_tiled_map(reader *reader, node map);

/* ---- Positions ---- */

/* Whether it is an array, and not one of row strings. */
bool is_position_list(node json);

bool read_position(const json_t *pair, int64_t *row, int64_t *column);

static inline bool has_position(const gw_grid *grid, int64_t row, int64_t column)
{
    return row == (int)row && column == (int)column && gw_grid_get(grid, (int)row, (int)column);
}

#endif
