/* The JSON reply, and progress. It is streamed, since it may list 100,000 devices. */
#include "write/plan/writing.h"

static const char *json_flag(bool flag)
{
    return flag ? "true" : "false";
}

static bool write_standing_figures(buffer *out, const gw_coverage *coverage)
{
    buffer_number(out, "\"count\":", (int64_t)coverage->count);
    write_decimal(out, ",\"cost\":", coverage->cost, FINE_DECIMALS);
    return write_decimal(out, ",\"bound\":", coverage->bound, FINE_DECIMALS);
}

bool write_figures(buffer *out, const installation *installation)
{
    const gw_coverage *coverage = installation->coverage;
    write_standing_figures(out, coverage);
    buffer_printf(out, ",\"optimal\":%s", json_flag(coverage->optimal));
    write_decimal(out, ",\"area\":", coverage->area, AREA_DECIMALS);
    write_decimal(out, ",\"covered\":", coverage->covered, FINE_DECIMALS);
    write_decimal(out, ",\"step\":", coverage->step, FINE_DECIMALS);
    if (installation->plan->unenclosed > 0)
        write_decimal(out, ",\"unenclosed\":", installation->plan->unenclosed, AREA_DECIMALS);
    return buffer_printf(out, ",\"units\":\"%s\"%s", installation->units,
                         installation->plan->traced ? ",\"traced\":true" : "");
}

static bool write_identity(buffer *out, const installation *installation, size_t index)
{
    span name = device_name(installation, index);
    if (is_aimed(installation, index))
        write_decimal(out, ",\"heading\":", installation->coverage->devices[index].heading,
                      FINE_DECIMALS);
    if (installation->type_names)
        write_string(out, ",\"type\":", device_type_name(installation, index));
    return span_empty(name) || write_string(out, ",\"name\":", name);
}

bool write_device_facts(buffer *out, const installation *installation, size_t index)
{
    write_identity(out, installation, index);
    return write_decimal(out, ",\"area\":", installation->coverage->devices[index].area,
                         AREA_DECIMALS);
}

static bool write_devices(buffer *out, const installation *installation,
                          bool (*write_facts)(buffer *, const struct installation *, size_t))
{
    const gw_coverage *coverage = installation->coverage;
    buffer_puts(out, ",\"devices\":[");
    for (size_t i = 0; i < coverage->device_count; i++) {
        buffer_number(out, i ? ",{\"id\":" : "{\"id\":", (int64_t)i + 1);
        write_place(out, installation->plan, ",\"x\":", ",\"y\":", coverage->devices[i].at);
        write_facts(out, installation, i);
        buffer_puts(out, coverage->devices[i].existing ? ",\"existing\":true}" : "}");
    }
    return buffer_puts(out, "]");
}

bool write_gap_facts(buffer *out, const plan *plan, const gw_gap *gap)
{
    write_place(out, plan, "\"x\":", ",\"y\":", gap->at);
    write_decimal(out, ",\"area\":", gap->area, AREA_DECIMALS);
    return buffer_printf(out, ",\"reachable\":%s", json_flag(gap->reachable));
}

bool write_installation_json(buffer *out, const installation *installation)
{
    const gw_coverage *coverage = installation->coverage;
    buffer_puts(out, "{");
    write_figures(out, installation);
    write_devices(out, installation, write_device_facts);
    buffer_puts(out, ",\"gaps\":[");
    for (size_t i = 0; i < coverage->gap_count; i++) {
        buffer_puts(out, i ? ",{" : "{");
        write_gap_facts(out, installation->plan, &coverage->gaps[i]);
        buffer_puts(out, "}");
    }
    return buffer_puts(out, "]}\n");
}

bool write_installation_progress(buffer *out, const installation *installation, double seconds,
                                 bool with_devices)
{
    buffer_puts(out, "{");
    write_standing_figures(out, installation->coverage);
    write_decimal(out, ",\"covered\":", installation->coverage->covered, FINE_DECIMALS);
    write_decimal(out, ",\"seconds\":", seconds, 3);
    if (with_devices)
        write_devices(out, installation, write_identity);
    return buffer_puts(out, "}\n");
}
