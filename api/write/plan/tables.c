/* The list of devices, as CSV and as a table to read. */
#include "write/plan/writing.h"

#include <math.h>

enum { MOST_LISTED_GAPS = 10 };

/* ---- CSV ---- */

/* A spreadsheet would run a field that starts as a formula does, unless an apostrophe leads it. */
static void write_field(buffer *out, span text)
{
    span bare = span_trim_start(text);
    bool is_formula = !span_empty(bare) && strchr("=+-@", *bare.start);
    bool is_quoted =
        is_formula || span_find(text, ',') || span_find(text, ';') || span_find(text, '"');
    buffer_puts(out, is_formula ? "\"'" : is_quoted ? "\"" : "");
    while (!span_empty(text)) {
        span character = take_printable(&text);
        buffer_append(out, span_is(character, "\"") ? span_of("\"\"") : character);
    }
    buffer_puts(out, is_quoted ? "\"" : "");
}

bool write_installation_csv(buffer *out, const installation *installation)
{
    buffer_puts(out, "id,type,x,y,heading,cost,existing");
    for (size_t i = 0; i < installation->coverage->device_count; i++) {
        const gw_device *device = &installation->coverage->devices[i];
        buffer_number(out, "\n", (int64_t)i + 1);
        buffer_puts(out, ",");
        write_field(out, device_type_name(installation, i));
        write_place(out, installation->plan, ",", ",", device->at);
        buffer_puts(out, ",");
        if (is_aimed(installation, i))
            write_decimal(out, "", device->heading, FINE_DECIMALS);
        write_decimal(out, ",", device->existing ? 0 : type_of_device(installation, i)->cost,
                      FINE_DECIMALS);
        buffer_number(out, ",", device->existing);
    }
    return buffer_puts(out, "\n");
}

/* ---- Text ---- */

bool write_headline(buffer *out, const installation *installation)
{
    const gw_coverage *coverage = installation->coverage;
    size_t total = coverage->device_count, existing = total - coverage->count;
    if (existing && coverage->count)
        buffer_printf(out, "%zu new and ", coverage->count);
    buffer_printf(out, "%zu %sdevice%s cover%s", existing ? existing : total,
                  existing ? "existing " : "", plural((int64_t)total), total == 1 ? "s" : "");
    write_percent(out, " ", coverage->covered);
    return write_area(out, " of ", coverage->area);
}

static bool has_unit_costs(const gw_coverage_options *options)
{
    for (int i = 0; i < options->type_count; i++)
        if (options->types[i].cost != 1)
            return false;
    return true;
}

static void write_bound(buffer *out, const installation *installation, bool counts)
{
    const gw_coverage *coverage = installation->coverage;
    bool has_budget = installation->options->goal == GW_BUDGET;
    buffer_puts(out, "Among the places tried, ");
    if (coverage->optimal)
        buffer_puts(out, has_budget ? "this budget covers no more"
                         : counts   ? "no fewer will do"
                                    : "nothing cheaper will do");
    else if (has_budget)
        buffer_printf(out, "this budget covers at most %.4g%%", ceil(coverage->bound * 1000) / 10);
    else
        write_decimal(out, counts ? "the fewest is at least " : "the cost is at least ",
                      coverage->bound, FINE_DECIMALS);
    buffer_puts(out, ". ");
}

void write_proof(buffer *out, const installation *installation)
{
    bool counts = has_unit_costs(installation->options);
    if (!counts && write_decimal(out, "Cost ", installation->coverage->cost, FINE_DECIMALS))
        buffer_puts(out, ". ");
    bool is_trivial =
        installation->options->goal == GW_BUDGET && installation->coverage->bound > 0.999;
    if (!installation->is_report && !is_trivial)
        write_bound(out, installation, counts);
}

/* Columns for x and y that show a centimetre, and are wide enough for any point of the plan. */
typedef struct columns {
    int width, decimals;
} columns;

static columns columns_for(const plan *plan)
{
    int decimals = finest_decimals(plan->units) - 4;
    double farthest = fmax(fabs(plan->frame.origin.x), fabs(plan->frame.origin.y));
    decimals = decimals > 0 ? decimals : 0;
    return (columns){(int)log10(2 * farthest + 100 / plan->frame.scale.y + 1) + 4 + decimals,
                     decimals};
}

static void write_columns(buffer *out, const plan *plan, gw_point metres)
{
    columns columns = columns_for(plan);
    gw_point own = from_metres(&plan->frame, metres);
    buffer_printf(out, " %*.*f %*.*f", columns.width, columns.decimals, own.x, columns.width,
                  columns.decimals, own.y);
}

static void write_words(buffer *out, span text)
{
    buffer_puts(out, span_empty(text) ? "" : "  ");
    while (!span_empty(text))
        buffer_append(out, take_printable(&text));
}

static void write_device_rows(buffer *out, const installation *installation)
{
    const gw_coverage *coverage = installation->coverage;
    int width = columns_for(installation->plan).width;
    bool any_aimed = false;
    for (size_t i = 0; i < coverage->device_count; i++)
        any_aimed |= is_aimed(installation, i);
    buffer_printf(out, "\n    id %*s %*s%s    area m²\n", width, "x", width, "y",
                  any_aimed ? "  heading" : "");
    for (size_t i = 0; i < coverage->device_count; i++) {
        const gw_device *device = &coverage->devices[i];
        buffer_printf(out, "%6zu", i + 1);
        write_columns(out, installation->plan, device->at);
        if (is_aimed(installation, i))
            buffer_printf(out, " %8.1f", device->heading);
        else if (any_aimed)
            buffer_printf(out, " %8s", "-");
        buffer_printf(out, " %10.1f", device->area);
        write_words(out, device_type_name(installation, i));
        write_words(out, device_name(installation, i));
        buffer_puts(out, device->existing ? "  (existing)\n" : "\n");
    }
}

static void write_gap_rows(buffer *out, const installation *installation)
{
    const gw_coverage *coverage = installation->coverage;
    int width = columns_for(installation->plan).width;
    buffer_printf(out, "\n   gap %*s %*s    area m²\n", width, "x", width, "y");
    for (size_t i = 0; i < coverage->gap_count && i < MOST_LISTED_GAPS; i++) {
        buffer_printf(out, "%6zu", i + 1);
        write_columns(out, installation->plan, coverage->gaps[i].at);
        buffer_printf(out, " %10.2f%s\n", coverage->gaps[i].area,
                      coverage->gaps[i].reachable ? "" : "  out of reach");
    }
    if (coverage->gap_count > MOST_LISTED_GAPS)
        buffer_puts(out, "       and smaller ones, which format=json lists\n");
}

bool write_installation_text(buffer *out, const installation *installation)
{
    write_headline(out, installation);
    buffer_puts(out, ". ");
    write_proof(out, installation);
    out->length = span_length(span_trim(buffer_span(out)));
    buffer_puts(out, "\n");
    if (installation->coverage->device_count)
        write_device_rows(out, installation);
    if (installation->coverage->gap_count)
        write_gap_rows(out, installation);
    return !out->scope->error->code;
}
