/* What an operation is given, what it must provide, and what all operations share. */
#ifndef API_OPERATION_H
#define API_OPERATION_H

#include "media.h"
#include "read/answer.h"
#include "read/read.h"

/* ---- What the program lends to a search, and how it follows one ---- */

/* How far a search has come. */
typedef struct standing {
    int64_t value, bound;
    double seconds;             /* since solving began */
    const gw_grid *guardians;   /* with include=positions, until the observer returns; else NULL */
    const gw_coverage *devices; /* on a plan, in place of the value and the bound */
} standing;

/* All zero is a program that lends no threads and observes nothing. */
typedef struct host {
    void *context; /* for both functions */
    gw_parallel *parallel;
    int most_threads, usual_threads; /* the limit of `threads`, and its default; 0 is 1 */
    /* Called at most five times a second, on any thread of the search, but never on two at once. */
    void (*observe)(void *context, const standing *standing);
    bool is_judge; /* an answer to one of the judge's problems must be in the judge's own form */
} host;

/* ---- Requests ---- */

/* An input besides the body: a member of a JSON body, a multipart part, or a file. */
typedef struct layer {
    const char *name; /* NULL past the last */
    const char *help; /* NULL if the command line has no flag for it */
} layer;

enum { MOST_PARTS = 8 };

typedef struct part {
    const char *name; /* static */
    buffer bytes;
} part;

typedef struct operation operation;

/* Its body and parts are freed once it is parsed. */
typedef struct request {
    scope *scope;
    const operation *operation; /* NULL for a page of the server's own */
    host host;                  /* set before it is parsed */
    arguments arguments;
    format usual_format; /* where no parameter names one */
    bool labelled_as_form;
    buffer body;
    size_t part_count;
    part parts[MOST_PARTS];
} request;

/* Prepares a request that is all zero. */
void request_begin(request *request, scope *scope);
void request_choose(request *request, const operation *operation);

bool request_set(request *request, span name, span value);
format request_format(const request *request);

/* NULL if the operation has no such layer. */
const layer *find_layer(const operation *operation, span name);

/* Returns the buffer to fill, or NULL if there is a part of that name already. */
buffer *request_add_part(request *request, const char *name);

/* NULL if there is none. */
const buffer *request_part(const request *request, const char *name);

/* Copies the body and the parts. */
bool request_copy_inputs(request *to, const request *from);
void request_free_inputs(request *request);

/*
 * Opens the body. The members of a JSON object that are neither `grid` nor a layer become
 * arguments. The input must be closed whatever this returns.
 */
bool open_body(request *request, input *body);

/* Makes one member of a JSON body an argument. */
void take_member(request *request, span name, node member);

/* The layer's member of an open body. NULL if it has none, or if it is null. */
const json_t *layer_member(const input *body, const char *name);

bool has_layer(const request *request, const input *body, const char *name);

/* Opens a layer that the request has. The input must be closed whatever this returns. */
bool open_layer(request *request, const input *body, const char *name, input *layer);

/* ---- Operations ---- */

enum { REMARK_SIZE = 512 };

/* Each step gets the operation's own state, which starts as zeros. False means an error. */
struct operation {
    const char *command;                /* on the command line */
    const parameter *const *parameters; /* ended by NULL */
    const parameter *format;            /* one of them */
    const layer *layers;                /* optional */
    size_t state_size;
    bool (*parse)(void *state, request *request);
    double (*estimate)(const void *state); /* seconds to solve and render; see call.h */
    bool (*solve)(void *state);
    bool (*render)(const void *state, buffer *reply);
    void (*release)(void *state); /* whichever steps have run */
    /* The rest are optional. */
    size_t (*memory)(const void *state); /* once parsed: the most further bytes that it will hold */
    bool (*is_lasting)(const arguments *arguments);           /* the same reply in every release */
    void (*remark)(const void *state, char out[REMARK_SIZE]); /* lines for a person, if any */
    const ruling *(*ruling)(const void *state);
    /* For a search: appends the data of a `progress` event, one line of JSON with its line end. */
    bool (*write_progress)(const void *state, const standing *standing, buffer *out);
    bool parses_slowly;     /* the size of its input does not limit the time to parse it */
    bool parts_may_suffice; /* an upload may have only parts that are named after layers */
};

extern const operation guardians_operation, check_guardians_operation, board_operation;
extern const operation islands_operation, check_islands_operation;
extern const operation coverage_operation, plan_operation;

/* ---- Shared by operations ---- */

extern const parameter seed_parameter, scale_parameter;

/* The `format` of replies that are JSON or a line of text. */
extern const parameter plain_format_parameter;

/* Estimates the seconds to read, solve or write a grid in linear time. */
double linear_seconds(int64_t cells);

/* Estimates the seconds to draw the reply; 0 unless it is a picture. */
double picture_seconds(const request *request, int64_t cells);

bool require_picture_for_scale(const request *request);

/* Refuses a PNG of so many cells if it would be too large. Any other format passes. */
bool require_picture_fits(const request *request, int height, int width);

/* "verdict: reason" */
bool write_ruling_text(buffer *out, const ruling *ruling);

/* A new object with `verdict` and `reason`, or an empty one if there is no verdict. */
json_t *ruling_json(const ruling *ruling);

#endif
