/* Numbers and users' text. */
#include "write/plan/writing.h"

#include "base/text.h"

#include <jansson.h>
#include <math.h>

/* A sheet has a million of these, for which printf would take longer than all the rest. */
bool write_decimal(buffer *out, const char *before, double number, int decimals)
{
    char *end = buffer_room(out, strlen(before) + sizeof "-." + 2 * (size_t)MOST_DIGITS);
    if (!end)
        return false;
    uint64_t unit = 1;
    for (int i = 0; i < decimals; i++)
        unit *= 10;
    uint64_t whole = (uint64_t)fabs(number);
    uint64_t fraction = (uint64_t)((fabs(number) - (double)whole) * (double)unit + 0.5);
    end = stpcpy(stpcpy(end, before), number < 0 && (whole || fraction) ? "-" : "");
    end = put_decimal(end, whole + fraction / unit);
    fraction %= unit;
    for (; fraction && fraction % 10 == 0; fraction /= 10)
        decimals--;
    if (fraction)
        end = put_fixed(stpcpy(end, "."), fraction, 10, decimals);
    out->length = (size_t)(end - out->data);
    return true;
}

int finest_decimals(plan_units units)
{
    return units == DEGREES ? 11 : (int)ceil(log10(metres_in(units) * 1e6) - 1e-9);
}

bool write_place(buffer *out, const plan *plan, const char *before_x, const char *before_y,
                 gw_point metres)
{
    gw_point own = from_metres(&plan->frame, metres);
    int decimals = finest_decimals(plan->units);
    return write_decimal(out, before_x, own.x, decimals) &&
           write_decimal(out, before_y, own.y, decimals);
}

bool write_percent(buffer *out, const char *before, double share)
{
    double steps = share >= 0.999 ? 1e4 : 1e3;
    return write_decimal(out, before, floor(round(share * 1e6) * steps / 1e6) * 100 / steps, 2) &&
           buffer_puts(out, "%");
}

bool write_area(buffer *out, const char *before, double area)
{
    bool in_kilometres = area >= 999999.5;
    area = in_kilometres ? area / 1e6 : area;
    long whole = lround(area);
    if (whole >= 1000)
        buffer_printf(out, "%s%ld,%03ld", before, whole / 1000, whole % 1000);
    else
        write_decimal(out, before, area, area >= 100 ? 0 : area >= 1 ? 1 : area >= 0.01 ? 2 : 4);
    return buffer_puts(out, in_kilometres ? " km²" : " m²");
}

static int append_piece(const char *piece, size_t length, void *out)
{
    return buffer_append(out, span_from(piece, length)) ? 0 : -1;
}

bool write_string(buffer *out, const char *before, span text)
{
    json_t *string = json_stringn(text.start, span_length(text));
    bool written = buffer_puts(out, before) && string &&
                   !json_dump_callback(string, append_piece, out, JSON_ENCODE_ANY);
    json_decref(string);
    return written || fail_on_malloc(out->scope->error);
}

span take_printable(span *rest)
{
    span character = take_sequence(rest);
    unsigned char first = (unsigned char)*character.start, last = (unsigned char)character.end[-1];
    bool is_control = first < ' ' || first == 0x7f || (first == 0xc2 && last < 0xa0);
    bool is_forbidden = span_starts(character, "\xef\xbf") && last >= 0xbe;
    return is_control || is_forbidden ? span_of(" ") : character;
}

span device_name(const installation *installation, size_t index)
{
    const given_device *origin = origin_of(installation, index);
    return plan_name(installation->plan, origin ? origin->name : (name){0});
}

span device_type_name(const installation *installation, size_t index)
{
    const name *names = installation->type_names;
    return plan_name(installation->plan,
                     names ? names[installation->coverage->devices[index].type] : (name){0});
}
