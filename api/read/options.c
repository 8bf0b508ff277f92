/* The parameters that say how to read a board. */
#include "read/sinks/sinks.h"

#include <assert.h>

enum { MOST_CHARACTERS = 255, MOST_CELL_PIXELS = 65536 };

static_assert(MOST_CHARACTERS / 2 < MOST_RANGES, "each range takes a digit and a comma");

const parameter open_parameter = {"open", CHARACTERS, 1, MOST_CHARACTERS,
                                  .help =
                                      "these characters are the cells, and all others are removed"};

const parameter open_values_parameter = {
    "open_values",
    CHARACTERS,
    1,
    MOST_CHARACTERS,
    .is_list = true,
    .help = "in a table or array, these numbers are the cells: 12 or -1,3 or 128..255"};

const parameter threshold_parameter = {
    "threshold",
    DECIMAL,
    0,
    MILLION,
    810000,
    .help = "a pixel is light, and so a cell, at this grey level or above; default 0.81"};

const parameter invert_parameter = {"invert", BOOLEAN, .help = "swap a picture's light and dark"};

const parameter cell_parameter = {
    "cell", INTEGER,
    1,      MOST_CELL_PIXELS,
    1,      .help = "the pixels in a side of a cell, which any dark one removes; default 1"};

const parameter outside_parameter = {
    "outside", CHOICE, .choices = CHOICES({"keep", false}, {"remove", true}),
    .help = "keep (the default) or remove the cells that connect to the board's rim"};

const parameter min_part_parameter = {
    "min_part", INTEGER,
    1,          GW_MAX_CELLS,
    1,          .help = "remove the connected parts that have fewer cells than this; default 1"};

const parameter layer_parameter = {"layer", CHARACTERS, 1, MOST_CHARACTERS,
                                   .help = "the tile layer to read, of a Tiled map with several"};

reading_options reading_options_of(const arguments *arguments, bool labelled_as_form)
{
    return (reading_options){
        .open = span_of(argument_text(arguments, &open_parameter)),
        .open_values = span_of(argument_text(arguments, &open_values_parameter)),
        .layer = span_of(argument_text(arguments, &layer_parameter)),
        .threshold = argument(arguments, &threshold_parameter),
        .cell = (int)argument(arguments, &cell_parameter),
        .invert = argument(arguments, &invert_parameter),
        .remove_outside = argument(arguments, &outside_parameter),
        .min_part = argument(arguments, &min_part_parameter),
        .labelled_as_form = labelled_as_form,
    };
}

bool has_picture_arguments(const arguments *arguments)
{
    return argument(arguments, &threshold_parameter) != threshold_parameter.fallback ||
           argument(arguments, &cell_parameter) != cell_parameter.fallback;
}

static bool read_range(span text, struct range *range)
{
    const char *dots = memmem(text.start, span_length(text), "..", 2);
    span least = {text.start, dots ? dots : text.end};
    span most = {dots ? dots + 2 : text.start, text.end};
    return read_signed(span_trim(least), &range->least) && !span_starts(most, ".") &&
           read_signed(span_trim(most), &range->most) && range->least <= range->most;
}

bool read_ranges(span text, ranges *ranges, error *error)
{
    for (ranges->count = 0; !span_empty(text);) {
        span item = take_until(&text, ',');
        if (!read_range(item, &ranges->ranges[ranges->count++]))
            return fail(error, INVALID_PARAMETER,
                        "open_values must be numbers or rising ranges, such as 12 or -1,3 or "
                        "128..255, not %s",
                        quote(item).text);
    }
    return true;
}
