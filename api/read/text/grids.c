/* Grids under a header of keys and values: ESRI's and GRASS's ASCII grids, and Octave's text. */
#include "read/text/text.h"

#include <float.h>
#include <math.h>

static bool is_any_of(span key, const char *names)
{
    for (span rest = span_of(names), name; !span_empty(name = take_word(&rest));)
        if (span_length(name) == span_length(key) &&
            !strncasecmp(name.start, key.start, span_length(key)))
            return true;
    return false;
}

static bool take_side(const source *source, span value, int64_t *side)
{
    return (*side < 0 && whole_number_of(value, side)) ||
           FAIL_AT(source, value.start, "the header must give each side once, as an integer");
}

static bool read_under_header(const source *values, const stream *stream, const char *missing)
{
    return stream->size.height < 0 || stream->size.width < 0
               ? FAIL_AT(values, stream->size.place, "%s", missing)
               : read_stream(values, stream);
}

/* ---- ASCII grids: a key and a value on each line, in any order and case ---- */

typedef enum key {
    ROWS,
    COLUMNS,
    NO_DATA,
    WEST,
    SOUTH,
    WEST_CENTRE,
    SOUTH_CENTRE,
    EAST,
    NORTH,
    CELL_SIDE,
    CELL_WIDTH,
    CELL_HEIGHT,
    TYPE,
    KEY_COUNT
} key;

/* ESRI's name, and GRASS's. */
static const char *const key_names[KEY_COUNT] = {
    [ROWS] = "nrows rows:",
    [COLUMNS] = "ncols cols:",
    [NO_DATA] = "nodata_value null:",
    [WEST] = "xllcorner west:",
    [SOUTH] = "yllcorner south:",
    [WEST_CENTRE] = "xllcenter",
    [SOUTH_CENTRE] = "yllcenter",
    [EAST] = "east:",
    [NORTH] = "north:",
    [CELL_SIDE] = "cellsize",
    [CELL_WIDTH] = "dx",
    [CELL_HEIGHT] = "dy",
    [TYPE] = "type:",
};

/* KEY_COUNT if the word is none. */
static key key_named(span word)
{
    key found = 0;
    while (found < KEY_COUNT && !is_any_of(word, key_names[found]))
        found++;
    return found;
}

/* Two keys, since a title may have one. */
bool is_ascii_grid(const source *source)
{
    span rest = glimpse(source->rest);
    if (span_empty(rest) || !is_letter(*rest.start))
        return false;
    span first = take_line(&rest);
    return key_named(take_word(&first)) < KEY_COUNT && key_named(take_word(&rest)) < KEY_COUNT;
}

/* The first of two that is a number. */
static double either(double first, double second)
{
    return isnan(first) ? second : first;
}

/* `given` has NaN for each key that has no number. */
static georeference frame_of(const double given[KEY_COUNT], declared size)
{
    double width = either(either(given[CELL_WIDTH], given[CELL_SIDE]),
                          (given[EAST] - given[WEST]) / (double)size.width);
    double height = either(either(given[CELL_HEIGHT], given[CELL_SIDE]),
                           (given[NORTH] - given[SOUTH]) / (double)size.height);
    double west = either(either(given[WEST], given[WEST_CENTRE] - width / 2), 0);
    double south = either(either(given[SOUTH], given[SOUTH_CENTRE] - height / 2), 0);
    if (!(width > 0 && height > 0))
        return (georeference){0};
    return (georeference){
        true, {west, south + height * (double)size.height}, {width, 0}, {0, -height}};
}

/* As in GDAL, a grid with a fraction in it holds 32-bit floats, unless its marker is none. */
static precision precision_in(span values, span type, double marker)
{
    bool fits = !(fabs(marker) > 1.00001 * FLT_MAX) && !span_is_any_case(type, "double");
    return fits && (span_find(values, '.') || span_find(values, ',')) ? SINGLE_PRECISION
                                                                      : DOUBLE_PRECISION;
}

bool read_ascii_grid(const source *source)
{
    struct source values = *source;
    bool is_grass = span_ends(take_word(&(span){source->rest.start, source->rest.end}), ":");
    stream stream = {{source->rest.start, -1, -1}, .no_data = span_of(is_grass ? "*" : "-9999")};
    span type = span_of("");
    double given[KEY_COUNT];
    for (size_t i = 0; i < KEY_COUNT; i++)
        given[i] = NAN;
    key key;
    for (span rest = values.rest; (key = key_named(take_word(&rest))) < KEY_COUNT;
         values.rest = rest) {
        span value = take_word(&rest);
        if ((key == ROWS && !take_side(source, value, &stream.size.height)) ||
            (key == COLUMNS && !take_side(source, value, &stream.size.width)) ||
            !scope_tick(source->reader->scope, 256))
            return false;
        if (!read_number(value, &given[key]))
            given[key] = NAN;
        stream.no_data = key == NO_DATA ? value : stream.no_data;
        type = key == TYPE ? value : type;
    }
    stream.frame = frame_of(given, stream.size);
    stream.precision = precision_in(values.rest, type, given[NO_DATA]);
    return read_under_header(&values, &stream, "an ESRI ASCII grid needs both nrows and ncols");
}

/* ---- Octave: "# rows:" and "# columns:" over rows, or "# ndims:" and a size over columns ---- */

bool is_octave(const source *source)
{
    span rest = source->rest;
    if (span_starts(rest, "# Created by Octave"))
        return true;
    return span_starts(rest, "# name:") && !span_empty(take_line(&rest)) &&
           span_starts(rest, "# type:");
}

static bool is_full_matrix(span type)
{
    return span_is(type, "matrix") || span_is(type, "bool matrix") ||
           span_is(type, "float matrix") ||
           (span_search(type, span_of("int")) && span_ends(type, " matrix"));
}

static bool take_octave_key(source *values, span line, stream *stream)
{
    if (span_starts(line, "# type: float"))
        stream->precision = SINGLE_PRECISION;
    if (take_prefix(&line, "# type:"))
        return is_full_matrix(span_trim(line)) ||
               FAIL_AT(values, line.start, "this Octave variable is a %s; save a full matrix",
                       quote(span_trim(line)).text);
    if (take_prefix(&line, "# rows:"))
        return take_side(values, span_trim(line), &stream->size.height);
    if (take_prefix(&line, "# columns:"))
        return take_side(values, span_trim(line), &stream->size.width);
    if (!take_prefix(&line, "# ndims:"))
        return scope_tick(values->reader->scope, 64);
    stream->by_columns = true;
    return read_size_line(take_line(&values->rest), &stream->size.height, &stream->size.width) ||
           FAIL_AT(values, line.start, "this Octave matrix does not have two dimensions");
}

bool read_octave(const source *source)
{
    struct source values = *source;
    stream stream = {{source->rest.start, -1, -1}};
    while (span_starts(values.rest = span_trim_start(values.rest), "#"))
        if (!take_octave_key(&values, take_line(&values.rest), &stream))
            return false;
    const char *next = span_search(values.rest, span_of("# name:"));
    return next ? FAIL_AT(source, next, "this Octave file has a second variable; save only one")
                : read_under_header(&values, &stream, "this Octave file gives no matrix's size");
}
