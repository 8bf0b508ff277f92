/* Every parameter, once. Query values, JSON members and flags all end in set_argument. */
#ifndef API_PARAMETERS_H
#define API_PARAMETERS_H

#include "base/problem.h"

typedef enum operation_id {
    GUARDIANS,
    ISLANDS,
    CHECK_GUARDIANS,
    CHECK_ISLANDS,
    OPERATION_COUNT
} operation_id;

typedef enum format { FORMAT_JSON, FORMAT_TEXT, FORMAT_SVG, FORMAT_PNG, FORMAT_TILED } format;

/* Where a parameter's value is kept. */
typedef enum slot {
    ARG_H,
    ARG_W,
    ARG_K,
    ARG_STYLE,
    ARG_LAND,
    ARG_MIN_SIZE,
    ARG_SIZES,
    ARG_GAP,
    ARG_BORDER,
    ARG_GOAL,
    ARG_NEIGHBORS,
    ARG_METHOD,
    ARG_CERTIFICATE,
    ARG_WAYS,
    ARG_OPEN,
    ARG_TIME_LIMIT,
    ARG_SEED,
    ARG_FORMAT,
    ARG_SCALE,
    SLOT_COUNT
} slot;

typedef enum value_kind {
    INTEGER,
    DECIMAL, /* kept in millionths */
    BOOLEAN,
    CHOICE, /* kept as the index of the choice */
    CHARACTERS
} value_kind;

enum { MILLION = 1000000, MOST_OPEN_BYTES = 255, MOST_SCALE = 64 };

typedef struct parameter {
    const char *name;
    slot slot;
    unsigned operations; /* bit i: operation i takes it */
    value_kind kind;
    int64_t least, most; /* for a choice, the range of indices */
    const char *const *choices;
    const char *help;
    int64_t fallback;
} parameter;

/* It ends with a row that has no name. */
extern const parameter parameters[];

/* The names of the core's gw_method and gw_style values. */
extern const char *const method_names[];
extern const char *const style_names[];

typedef struct arguments {
    operation_id operation;
    int64_t value[SLOT_COUNT];
    bool given[SLOT_COUNT];
    char open[MOST_OPEN_BYTES + 1];
} arguments;

static inline bool takes(operation_id operation, const parameter *parameter)
{
    return parameter->operations >> operation & 1;
}

void arguments_begin(arguments *arguments, operation_id operation);

/* NULL if the operation has no such parameter. */
const parameter *find_parameter(operation_id operation, span name);

/* The operation offers the formats up to this one. */
format last_format_of(operation_id operation);

bool set_argument(arguments *arguments, span name, span value, problem *problem);

/* Returns 1 or 0, or -1 if the text is neither. */
int read_boolean(span text);

/* Reads a plain or scientific decimal number that is not negative. */
bool read_decimal(span text, double *number);

#endif
