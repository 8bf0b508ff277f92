/* From the numbers of a table, an array or a Tiled map to cells. */
#include "read/sinks/sinks.h"

#include <math.h>
#include <stdio.h>

static bool set_cell(reader *reader, place place, bool is_cell)
{
    gw_grid_edit_row(reader->board.cells, place.row)[place.column / 64] |= (uint64_t)is_cell
                                                                           << place.column % 64;
    return true;
}

static const char *rule_of(const reader *reader)
{
    if (!is_layer(reader))
        return "a cell is 1 and a removed cell is 0. To read other numbers, name those that are "
               "cells with open_values=";
    return reader->header.content == TILES ? "paint a layer's cells with one kind of tile"
                                           : "a layer holds only 1 and 0";
}

static bool end_numbers(reader *reader)
{
    const cell_sink *sink = cell_sink_of(reader);
    if (!sink->unknown_count)
        return true;
    char list[MOST_UNKNOWN * SCALAR_SIZE], *out = list;
    for (size_t i = 0; i < sink->unknown_count; i++)
        out += snprintf(out, SCALAR_SIZE, "%s'%.15g'", i ? ", " : "", sink->unknown[i]);
    return fail_in(reader, sink->first_unknown, "unknown value%s %s%s; %s",
                   plural((int64_t)sink->unknown_count), list,
                   sink->unknown_count == MOST_UNKNOWN ? ", ..." : "", rule_of(reader));
}

static bool note_unknown(reader *reader, place place, double number)
{
    cell_sink *sink = cell_sink_of(reader);
    for (size_t i = 0; i < sink->unknown_count; i++)
        if (sink->unknown[i] == number || (isnan(number) && isnan(sink->unknown[i])))
            return true;
    if (!sink->unknown_count)
        sink->first_unknown = place;
    sink->unknown[sink->unknown_count++] = number;
    return sink->unknown_count < MOST_UNKNOWN || end_numbers(reader);
}

static bool put_bit(reader *reader, place place, double number)
{
    return number == 0 || number == 1 ? set_cell(reader, place, number == 1)
                                      : note_unknown(reader, place, number);
}

static bool put_by_ranges(reader *reader, place place, double number)
{
    const ranges *ranges = &cell_sink_of(reader)->ranges;
    number = round_to(reader->header.precision, number);
    for (const struct range *range = ranges->ranges; range < ranges->ranges + ranges->count;
         range++)
        if (number >= range->least && number <= range->most)
            return set_cell(reader, place, true);
    return true;
}

/* open=12 may have been meant as twelve, so larger numbers are only known if it is one digit. */
static bool put_by_digit(reader *reader, place place, double number)
{
    span open = reader->hints.open;
    bool is_whole = number == trunc(number);
    if (is_whole && number >= 0 && number <= 9)
        return set_cell(reader, place, span_find(open, (char)('0' + (int)number)));
    return (is_whole && span_length(open) == 1) || note_unknown(reader, place, number);
}

static bool put_land(reader *reader, place place, double tile)
{
    return set_cell(reader, place, tile == reader->header.land_tile);
}

/* No option applies to a layer, so its cells are wherever its one kind of tile is painted. */
static bool put_painted(reader *reader, place place, double tile)
{
    cell_sink *sink = cell_sink_of(reader);
    sink->tile = sink->tile != 0 ? sink->tile : tile;
    return tile == 0 ||
           (tile == sink->tile ? set_cell(reader, place, true) : note_unknown(reader, place, tile));
}

static bool fit_ranges(const reader *reader, ranges *ranges)
{
    for (struct range *range = ranges->ranges; range < ranges->ranges + ranges->count; range++) {
        if (reader->header.content == TILES && range->least > (double)LAST_TILE)
            return fail(reader->scope->error, INVALID_PARAMETER,
                        "open_values takes a tile's number without Tiled's flip bits, and then "
                        "matches it however it is flipped: give %.15g, not %.15g",
                        fmod(range->least, (double)LAST_TILE + 1), range->least);
        range->least = round_to(reader->header.precision, range->least);
        range->most = round_to(reader->header.precision, range->most);
    }
    return true;
}

bool begin_numbers(cell_sink *sink)
{
    reader *reader = &sink->reader;
    if (sink->ranges.count)
        reader->sink.put_number = put_by_ranges;
    else if (!span_empty(reader->hints.open))
        reader->sink.put_number = put_by_digit;
    else if (reader->header.land_tile)
        reader->sink.put_number = put_land;
    else if (reader->header.content == TILES && is_layer(reader))
        reader->sink.put_number = put_painted;
    else
        reader->sink.put_number = put_bit;
    reader->sink.takes_bits = reader->sink.put_number == put_bit;
    reader->sink.end = end_numbers;
    return fit_ranges(reader, &sink->ranges);
}
