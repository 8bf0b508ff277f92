#include "parameters.h"

#include "base/unicode.h"
#include "gridward.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The largest integer that every JSON reader holds exactly. */
#define MOST_EXACT INT64_C(9007199254740991)

enum { DESCRIPTION_SIZE = 96 };

enum {
    PLACE = 1 << GUARDIANS,
    DRAW = 1 << ISLANDS,
    JUDGE = 1 << CHECK_GUARDIANS,
    COUNT = 1 << CHECK_ISLANDS
};

const char *const method_names[] = {"auto", "matching", "mincut", "dp", "search"};
const char *const style_names[] = {"natural", "lattice"};
static const char *const goals[] = {"most", "fewest"};
static const char *const neighbourhoods[] = {"4", "8"};
static const char *const sizes[] = {"varied", "equal"};
static const char *const formats[] = {"json", "text", "svg", "png", "tiled"};

/* clang-format off */
const parameter parameters[] = {
    {"h", ARG_H, DRAW | COUNT, INTEGER, 1, GW_MAX_SIDE, .help = "the map's height"},
    {"w", ARG_W, DRAW | COUNT, INTEGER, 1, GW_MAX_SIDE, .help = "the map's width"},
    {"k", ARG_K, DRAW | COUNT, INTEGER, 0, MOST_EXACT, .help = "the number of islands"},
    {"style", ARG_STYLE, DRAW, CHOICE, 0, GW_LATTICE, style_names,
     .help = "coasts and varied sizes (the default), or single cells"},
    {"land", ARG_LAND, DRAW, DECIMAL, 0, MILLION,
     .help = "the exact share of land; by default about 0.3, or what fits"},
    {"min_size", ARG_MIN_SIZE, DRAW, INTEGER, 1, GW_MAX_CELLS,
     .help = "the cells of the smallest island; default 1", .fallback = 1},
    {"sizes", ARG_SIZES, DRAW, CHOICE, 0, 1, sizes,
     .help = "whether islands differ in size; default varied"},
    {"gap", ARG_GAP, DRAW, INTEGER, 1, INT32_MAX,
     .help = "the least sea between two islands; default 1", .fallback = 1},
    {"border", ARG_BORDER, DRAW, INTEGER, 0, INT32_MAX, .help = "a frame of sea; default 0"},
    {"goal", ARG_GOAL, PLACE | JUDGE, CHOICE, 0, GW_FEWEST, goals,
     .help = "as many guardians as possible (the default), or as few"},
    {"neighbors", ARG_NEIGHBORS, PLACE | JUDGE, CHOICE, 0, 1, neighbourhoods,
     .help = "with 8, guardians also attack across corners; default 4"},
    {"method", ARG_METHOD, PLACE, CHOICE, 0, GW_SEARCH, method_names,
     .help = "the solver; default auto"},
    {"certificate", ARG_CERTIFICATE, PLACE, BOOLEAN, 0, 1,
     .help = "add the dominoes that prove the optimum; not for text"},
    {"ways", ARG_WAYS, PLACE, BOOLEAN, 0, 1, .help = "count the optimal placements; for JSON"},
    {"open", ARG_OPEN, PLACE | JUDGE, CHARACTERS, 1, MOST_OPEN_BYTES,
     .help = "these characters are the cells, and all others are removed"},
    {"time_limit", ARG_TIME_LIMIT, PLACE | JUDGE, DECIMAL, 0, INT64_C(86400) * MILLION,
     .help = "seconds in which a search improves its placement; default 2",
     .fallback = INT64_C(2) * MILLION},
    {"seed", ARG_SEED, PLACE | DRAW, INTEGER, 0, MOST_EXACT,
     .help = "varies a search or a map; default 0"},
    {"format", ARG_FORMAT, PLACE, CHOICE, 0, FORMAT_PNG, formats, .help = "the reply's form"},
    {"format", ARG_FORMAT, DRAW, CHOICE, 0, FORMAT_TILED, formats, .help = "the reply's form"},
    {"format", ARG_FORMAT, JUDGE | COUNT, CHOICE, 0, FORMAT_TEXT, formats,
     .help = "the reply's form"},
    {"scale", ARG_SCALE, PLACE | DRAW, INTEGER, 1, MOST_SCALE,
     .help = "pixels for each cell, for png and svg; the default suits the size"},
    {0},
};
/* clang-format on */

void arguments_begin(arguments *arguments, operation_id operation)
{
    *arguments = (struct arguments){.operation = operation};
    for (const parameter *parameter = parameters; parameter->name; parameter++)
        arguments->value[parameter->slot] = parameter->fallback;
}

const parameter *find_parameter(operation_id operation, span name)
{
    for (const parameter *parameter = parameters; parameter->name; parameter++)
        if (takes(operation, parameter) && span_is(name, parameter->name))
            return parameter;
    return NULL;
}

format last_format_of(operation_id operation)
{
    const parameter *parameter = parameters;
    while (parameter->slot != ARG_FORMAT || !takes(operation, parameter))
        parameter++;
    return (format)parameter->most;
}

static void append(char *out, size_t size, const char *separator, const char *item)
{
    size_t used = strlen(out);
    snprintf(out + used, size - used, "%s%s", used ? separator : "", item);
}

/* Says what values are allowed. */
static const char *describe_values(const parameter *parameter, char out[DESCRIPTION_SIZE])
{
    int64_t least = parameter->least, most = parameter->most;
    out[0] = '\0';
    switch (parameter->kind) {
    case INTEGER:
        snprintf(out, DESCRIPTION_SIZE, "an integer from %" PRId64 " to %" PRId64, least, most);
        break;
    case DECIMAL:
        snprintf(out, DESCRIPTION_SIZE, "a number from 0 to %" PRId64, most / MILLION);
        break;
    case BOOLEAN:
        return "true, false, 1 or 0";
    case CHOICE:
        for (int64_t i = 0; i <= most; i++)
            append(out, DESCRIPTION_SIZE, i == most ? " or " : ", ", parameter->choices[i]);
        break;
    case CHARACTERS:
        snprintf(out, DESCRIPTION_SIZE, "one or more printable characters, up to %" PRId64 " bytes",
                 most);
    }
    return out;
}

int read_boolean(span text)
{
    if (span_is(text, "true") || span_is(text, "1"))
        return 1;
    return span_is(text, "false") || span_is(text, "0") ? 0 : -1;
}

bool read_decimal(span text, double *number)
{
    char digits[64] = "";
    if (span_empty(text) || span_length(text) >= sizeof digits)
        return false;
    memcpy(digits, text.start, span_length(text));
    char *end;
    *number = strtod(digits, &end);
    return (is_digit(digits[0]) || digits[0] == '.') && end == digits + span_length(text) &&
           !digits[strspn(digits, "0123456789.eE+-")];
}

static bool is_printable(span text)
{
    while (!span_empty(text)) {
        uint32_t character = take_character(&text);
        if (character < ' ' || character >= STRAY_BYTE)
            return false;
    }
    return true;
}

/* Returns -1 if the text is no value of the parameter's kind. */
static int64_t read_value(const parameter *parameter, span text)
{
    int64_t count;
    double number;
    switch (parameter->kind) {
    case INTEGER:
        return span_to_count(text, &count) ? count : -1;
    case DECIMAL:
        if (!read_decimal(text, &number) || number * MILLION > (double)parameter->most)
            return -1;
        return llround(number * MILLION);
    case BOOLEAN:
        return read_boolean(text);
    case CHOICE:
        for (count = parameter->most; count >= 0 && !span_is(text, parameter->choices[count]);)
            count--;
        return count;
    default:
        return is_printable(text) ? (int64_t)span_length(text) : -1;
    }
}

static bool fail_unknown(operation_id operation, span name, problem *problem)
{
    if (operation == GUARDIANS && span_is(name, "weights"))
        return fail(problem, UNKNOWN_PARAMETER, "weights can only be a member of a JSON body");
    char names[DETAIL_SIZE / 2] = "";
    for (const parameter *parameter = parameters; parameter->name; parameter++)
        if (takes(operation, parameter))
            append(names, sizeof names, ", ", parameter->name);
    return fail(problem, UNKNOWN_PARAMETER, "unknown parameter %s; the parameters here are %s",
                quote(name).text, names);
}

bool set_argument(arguments *arguments, span name, span value, problem *problem)
{
    const parameter *parameter = find_parameter(arguments->operation, name);
    if (!parameter)
        return fail_unknown(arguments->operation, name, problem);
    if (arguments->given[parameter->slot])
        return fail(problem, REPEATED_PARAMETER, "%s is given twice; give it once",
                    parameter->name);
    int64_t number = read_value(parameter, value);
    char allowed[DESCRIPTION_SIZE];
    if (number < parameter->least || number > parameter->most)
        return fail(problem, INVALID_PARAMETER, "%s must be %s, not %s", parameter->name,
                    describe_values(parameter, allowed), quote(value).text);
    if (parameter->kind == CHARACTERS)
        memcpy(arguments->open, value.start, span_length(value));
    arguments->value[parameter->slot] = number;
    arguments->given[parameter->slot] = true;
    return true;
}
