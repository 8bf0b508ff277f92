/* What the readers of all forms share. Nothing outside this folder includes it. */
#ifndef API_READER_H
#define API_READER_H

#include "base/text.h"
#include "read/read.h"

enum { MOST_RANGES = 128, MOST_UNKNOWN = 8 };

/* The numbers that `open_values` names. */
typedef struct ranges {
    size_t count;
    struct range {
        double least, most;
    } ranges[MOST_RANGES];
} ranges;

bool read_ranges(span text, ranges *ranges, error *error);

/* Where a value stands: in a text, or else at a row and column of an array. */
typedef struct place {
    int row, column;
    const char *in_text;
} place;

/* One reading of one board or layer. */
typedef struct reader {
    scope *scope;
    reading_options options;
    board *board;          /* filled in */
    const ranges *ranges;  /* NULL without open_values */
    const gw_grid *like;   /* for a layer: the board, whose size it must have */
    int board_cell_pixels; /* for guardians: the side of a cell, if the board was a picture */
    buffer *amounts;       /* for weights: receives the numbers, and the cells stay clear */
    size_t bytes;          /* of the input */
    span text;             /* the whole of a text form, to count its lines for messages */
    bool wants_guardians;  /* so only a form that can show them will do */
    /* Numbers that are neither cells nor removed are gathered, so that one message lists them. */
    size_t unknown_count;
    double unknown[MOST_UNKNOWN];
    place first_unknown;
} reader;

/* Whether numbers other than 0 and 1 are to be expected. */
static inline bool takes_any_number(const reader *reader)
{
    return reader->ranges || reader->amounts;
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

bool refuse_form(const form *form, error *error);

/* Each reads whichever form it is given. The text is normalised. */
bool read_input(reader *reader, const input *input);
bool read_text(reader *reader, span text);
bool read_json(reader *reader, node json);

bool read_npy(const source *source);
bool read_json_rows(reader *reader, node rows);
bool read_tiled_map(reader *reader, node map);

/* ---- Positions ---- */

bool read_any_guardians(reader *reader, const input *input, misfits misfits);

/* Whether it is an array, and not one of row strings. */
bool is_position_list(node json);

bool read_position(const json_t *pair, int64_t *row, int64_t *column);

static inline bool has_position(const gw_grid *grid, int64_t row, int64_t column)
{
    return row == (int)row && column == (int)column && gw_grid_get(grid, (int)row, (int)column);
}

/* ---- Cells ---- */

typedef enum content { NUMBERS, DOTS_AND_GUARDIANS, OTHER_CHARACTERS, PIXELS } content;

/* Makes the board's cells, all removed, if the options suit that content and the size is right. */
bool begin_cells(reader *reader, content content, int64_t height, int64_t width);

/* Takes one number of a table or an array. */
bool put_number(reader *reader, place place, double number);

/* Refuses what stands in the place of a number. */
bool fail_on_value(const reader *reader, place place, span value);

/* Ends a table or an array, while its text is still there. */
bool end_numbers(const reader *reader);

/* Applies `outside` and `min_part`. */
bool remove_unwanted_parts(const reader *reader);

/* Finds the first bit of `grid` that `cells` lacks. */
bool find_off_board(const gw_grid *grid, const gw_grid *cells, place *found);

void keep_on_board(gw_grid *grid, const gw_grid *cells);

/* ---- Alphabets: what each character of a drawing means ---- */

/* Bit 0 says that there is a cell. */
typedef enum meaning {
    MEANS_REMOVED = 0,
    MEANS_CELL = 1,
    MEANS_NOTHING = 2,
    MEANS_PIN = 3
} meaning;

typedef struct alphabet {
    uint8_t ascii[256]; /* a meaning; bytes that begin longer characters mean nothing here */
    span open;          /* the `open` parameter, or empty */
    const char *rule;   /* completes "unknown character ...;" */
} alphabet;

typedef enum dialect { DIGITS, DOTS, MOVING_AI } dialect;

/* `open`, unless it is empty, overrides the dialect's own characters. */
alphabet alphabet_of(dialect dialect, span open);

/* The dialect of a drawing that begins with this row. */
dialect dialect_of_row(span row, span open);

static inline content content_of(dialect dialect, span open)
{
    return dialect == DOTS && span_empty(open) ? DOTS_AND_GUARDIANS : OTHER_CHARACTERS;
}

/* The character is valid UTF-8. */
meaning meaning_of(const alphabet *alphabet, span character);

/*
 * Reads a row of characters, at most as many as the board is wide. On failure, `unknown` is the
 * character that means nothing, or empty if an error is on record.
 */
bool read_character_row(const reader *reader, const alphabet *alphabet, int row, span text,
                        span *unknown);

#define OPEN_HINT "To read other characters, name those that are cells with open="

#endif
