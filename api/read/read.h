/*
 * Readers take bytes and options, and give a board or a layer, or else record an error:
 *
 *     input_open, read_board or one of the layers' readers, input_close
 */
#ifndef API_READ_H
#define API_READ_H

#include "parameters.h"
#include "read/json/json.h"

/* ---- Text ---- */

span without_bom(span text);

/*
 * Turns what editors and spreadsheets write into UTF-8 with \n line ends and ordinary spaces.
 * Afterwards `text` points into `copy`, unless it was clean.
 */
bool normalise(span *text, buffer *copy);

/* Removes the fence around text that was pasted from Markdown. Lines keep their numbers. */
span without_fence(span text);

/* curl -d labels a body as a web form, and strips the line ends from a file. */
bool may_have_lost_line_ends(span text, bool labelled_as_form);

/* Says how to send line ends. Returns false. */
bool fail_on_line_ends(error *error);

/* ---- Inputs: a body, a part, a file, or a member of a JSON body ---- */

typedef struct input {
    const json_t *json;       /* NULL unless it is JSON */
    const document *document; /* the one that `json` is part of */
    span text;
    const struct form *binary; /* NULL for JSON and text */
    /* What an opened input owns. A member owns nothing. */
    buffer copy;
    document own;
} input;

/* Decodes the bytes, which must outlive the input. It must be closed whatever this returns. */
bool input_open(input *input, scope *scope, span bytes);
void input_close(input *input);

/* A value inside another input, which must outlive it. */
static inline input input_within(const input *outer, const json_t *value)
{
    return (input){.json = value, .document = outer->document};
}

static inline node node_of(const input *input)
{
    return (node){input->json, input->document};
}

/* Whether the bytes begin as a JSON object or array does, in any encoding that is read. */
bool holds_json(span bytes);

bool holds_picture(span bytes);

/* Whether the bytes begin with a header that names the columns `row` and `column`. */
bool holds_positions(span bytes);

/* Whether a member of a body is there because the body is one of gridward's replies. */
bool is_reply_member(const json_t *body, const char *name);

/* Whether a body is a document in another program's format, with members of its own. */
bool is_foreign_document(const json_t *body);

/* ---- What reading costs ---- */

/*
 * The most memory that reading takes besides the input, for a body and parts of `bytes` in all and
 * a board of `cells`. A picture's decoder also reserves its buffers, once it has read the header.
 */
size_t reading_memory(size_t bytes, int64_t cells);

/* A generous estimate for one body or part. */
double reading_seconds(span bytes);

/* ---- Boards and layers ---- */

/* Zero leaves an option out, except that a picture needs a `threshold` and a `cell`. */
typedef struct reading_options {
    span open;         /* the characters that are cells */
    span open_values;  /* the numbers and ranges that are cells */
    span layer;        /* the name of a Tiled map's tile layer */
    int64_t threshold; /* in millionths of white */
    int cell;          /* pixels a side */
    bool invert, remove_outside;
    int64_t min_part;
    bool labelled_as_form;
} reading_options;

/* The parameters behind those options, for the list of any operation that reads a board. */
extern const parameter open_parameter, open_values_parameter, threshold_parameter, invert_parameter,
    cell_parameter, outside_parameter, min_part_parameter, layer_parameter;
#define READING_PARAMETERS                                                                         \
    &open_parameter, &open_values_parameter, &threshold_parameter, &invert_parameter,              \
        &cell_parameter, &outside_parameter, &min_part_parameter, &layer_parameter

/* The options point into `arguments`. */
reading_options reading_options_of(const arguments *arguments, bool labelled_as_form);

/* Whether `threshold` or `cell` is other than its default. */
bool has_picture_arguments(const arguments *arguments);

typedef struct board {
    gw_grid *cells;
    gw_grid *pins;  /* NULL if it has none */
    gw_grid *start; /* the guardians of a reply that was sent as the board, or else NULL */
    /* For a picture, the side of a cell and the picture's size as it is shown. Otherwise 0. */
    int cell_pixels, pixel_height, pixel_width;
    double cell_aspect; /* a cell's height over its width on the ground; 0 if the file has none */
} board;

/* Reads any form; of a JSON object, its `grid`. The board must be freed whatever this returns. */
bool read_board(scope *scope, const input *input, const reading_options *options, board *board);
void board_free(board *board);

/*
 * A layer has the size of `cells`, and its `name` is for messages. What these three give must be
 * freed whatever they return.
 */

/* Reads any form of a board. Of the options, only a picture's two count. */
bool read_mask(scope *scope, const input *input, const reading_options *options, const char *name,
               const gw_grid *cells, board *mask);

typedef enum misfits { REFUSE_MISFITS, DROP_MISFITS } misfits; /* guardians that are on no cell */

/* Reads a list of positions, a drawing with G, or a reply. */
bool read_guardians(scope *scope, const input *input, const char *name, const board *on,
                    misfits misfits, gw_grid **guardians);

/* Reads any table or array, and fills `weights` with a uint32_t for each place, by rows. */
bool read_weights(const input *input, const char *name, const gw_grid *cells, buffer *weights);

#endif
