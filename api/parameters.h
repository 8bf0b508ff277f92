/*
 * A parameter is a constant, defined once beside the code that uses it, and an operation lists
 * those that it takes. Query values, JSON members and flags all end in set_argument.
 */
#ifndef API_PARAMETERS_H
#define API_PARAMETERS_H

#include "base/error.h"

typedef enum value_kind {
    INTEGER,
    DECIMAL, /* kept in millionths */
    BOOLEAN,
    CHOICE,     /* kept as the choice's value */
    CHARACTERS, /* kept as text; `least` and `most` count its characters */
    JSON_TEXT   /* the same, for any value of a JSON body. Its user parses it */
} value_kind;

#define MILLION 1000000

enum { DESCRIPTION_SIZE = 160 };

/* The largest integer that every JSON reader holds exactly. */
#define MOST_EXACT INT64_C(9007199254740991)

typedef struct choice {
    const char *name; /* NULL past the last */
    int64_t value;
} choice;

#define CHOICES(...) ((const choice[]){__VA_ARGS__, {0}})

typedef struct parameter {
    const char *name;
    value_kind kind;
    int64_t least, most;
    int64_t fallback; /* its value when it is left out */
    const choice *choices;
    choice (*list_choices)(size_t index); /* in place of `choices`, for those that the core lists */
    /* Items parted by commas, or a JSON array. Listed choices are bit flags, and are kept ORed. */
    bool is_list;
    bool is_operand; /* on the command line, so the help lists no flag for it */
    const char *help;
} parameter;

enum { MOST_ARGUMENTS = 32, ARGUMENT_TEXT_SIZE = 3072 };

/* The values that one request gives. It holds no pointer into itself, so it may be copied. */
typedef struct arguments {
    const parameter *const *parameters; /* those that may be given, ended by NULL */
    size_t count, text_used;
    struct given {
        const parameter *parameter;
        int64_t value; /* for characters, their offset in `text` */
    } given[MOST_ARGUMENTS];
    char text[ARGUMENT_TEXT_SIZE];
} arguments;

/* NULL if there is none of that name. */
const parameter *find_parameter(const arguments *arguments, span name);

bool set_argument(arguments *arguments, span name, span value, error *error);

bool is_given(const arguments *arguments, const parameter *parameter);

/* The value that was given, or else the fallback. */
int64_t argument(const arguments *arguments, const parameter *parameter);

static inline double decimal_argument(const arguments *arguments, const parameter *parameter)
{
    return (double)argument(arguments, parameter) / MILLION;
}

/* The characters that were given, or else "". */
const char *argument_text(const arguments *arguments, const parameter *parameter);

choice choice_at(const parameter *parameter, size_t index);

/* The name of the choice that has this value. There must be one. */
const char *choice_name(const parameter *parameter, int64_t value);

/* Says what values are allowed. */
const char *describe_values(const parameter *parameter, char out[DESCRIPTION_SIZE]);

#endif
