#include "operations/operations.h"

#include "read/body.h"
#include "write/writers.h"

#include <inttypes.h>

static int64_t cells_of(const call *call)
{
    return argument(call, ARG_H) * argument(call, ARG_W);
}

static gw_islands_options options_of(const call *call)
{
    return (gw_islands_options){
        .style = (gw_style)argument(call, ARG_STYLE),
        .seed = (uint64_t)argument(call, ARG_SEED),
        .gap = (int)argument(call, ARG_GAP),
        .border = (int)argument(call, ARG_BORDER),
        .exact_land = is_given(call, ARG_LAND),
        .land = (argument(call, ARG_LAND) * cells_of(call) + MILLION / 2) / MILLION,
        .min_size = argument(call, ARG_MIN_SIZE),
        .equal_sizes = argument(call, ARG_SIZES),
    };
}

static int64_t max_islands_of(const call *call)
{
    gw_islands_options options = options_of(call);
    return gw_max_islands((int)argument(call, ARG_H), (int)argument(call, ARG_W), &options);
}

bool require_map_size(call *call)
{
    for (slot slot = ARG_H; slot <= ARG_K; slot++)
        if (!is_given(call, slot))
            return fail(&call->problem, MISSING_PARAMETER,
                        "%c is missing; a map needs h (height), w (width) and k (islands)",
                        "hwk"[slot - ARG_H]);
    return call_admits(call, argument(call, ARG_H), argument(call, ARG_W));
}

bool parse_islands(call *call)
{
    if ((call->body.data && !read_map_request(call)) || !require_map_size(call))
        return false;
    bool wishes =
        is_given(call, ARG_LAND) || is_given(call, ARG_MIN_SIZE) || is_given(call, ARG_SIZES);
    if (wishes && argument(call, ARG_STYLE) == GW_LATTICE)
        return fail(&call->problem, CONFLICTING_PARAMETERS,
                    "land, min_size and sizes need style=natural: a lattice is single cells");
    return refuse_idle_scale(call);
}

effort islands_effort(const call *call)
{
    return effort_for(call, cells_of(call));
}

/* A share that gives exactly `land` cells where six decimals can, and else errs in `direction`. */
static double share_of(const call *call, int64_t land, int direction)
{
    int64_t cells = cells_of(call);
    int64_t millionths = (land * MILLION + (direction > 0 ? cells - 1 : 0)) / cells;
    return (double)millionths / MILLION;
}

static bool fail_on_wish(call *call, const gw_islands_options *options)
{
    const gw_map *map = &call->map;
    if (argument(call, ARG_K) == 0)
        return fail(&call->problem, WISH_UNMET, "a map with no islands has no land; use land=0");
    if (!map->most_land)
        return fail(&call->problem, WISH_UNMET,
                    "min_size=%" PRId64 " was not met: with this many islands the smallest reached "
                    "%" PRId64 " cell%s. Lower min_size, k, gap or border",
                    options->min_size, map->most_min_size, plural(map->most_min_size));
    return fail(&call->problem, WISH_UNMET,
                "land asks for %" PRId64 " cell%s, but with the other wishes kept, %" PRId64
                " to %" PRId64 " can be reached: land=%.6g to %.6g",
                options->land, plural(options->land), map->least_land, map->most_land,
                share_of(call, map->least_land, 1), share_of(call, map->most_land, -1));
}

bool solve_islands(call *call)
{
    gw_islands_options options = options_of(call);
    gw_hooks hooks = meter_hooks(&call->meter);
    gw_status status = gw_draw_islands((int)argument(call, ARG_H), (int)argument(call, ARG_W),
                                       argument(call, ARG_K), &options, &hooks, &call->map);
    if (status == GW_WISH_UNMET)
        return fail_on_wish(call, &options);
    return status == GW_IMPOSSIBLE || meter_accepts(&call->meter, status);
}

static bool write_json(call *call)
{
    buffer *out = &call->reply;
    const gw_grid *land = call->map.land;
    buffer_number(out, "{\"h\":", argument(call, ARG_H));
    buffer_number(out, ",\"w\":", argument(call, ARG_W));
    buffer_number(out, ",\"k\":", argument(call, ARG_K));
    buffer_puts(out, land ? ",\"possible\":true" : ",\"possible\":false");
    buffer_number(out, ",\"max_islands\":", max_islands_of(call));
    if (land) {
        buffer_puts(out, ",\"style\":\"");
        buffer_puts(out, style_names[argument(call, ARG_STYLE)]);
        buffer_number(out, "\",\"seed\":", argument(call, ARG_SEED));
        buffer_number(out, ",\"land_cells\":", gw_grid_count(land));
        buffer_puts(out, ",\"grid\":");
        write_json_rows(out, map_scene(call));
    }
    return buffer_puts(out, "}\n");
}

bool render_islands(call *call)
{
    format format = call_format(call);
    if (format == FORMAT_JSON)
        return write_json(call);
    if (format == FORMAT_TEXT)
        return call->map.land ? write_text_rows(&call->reply, map_scene(call))
                              : buffer_puts(&call->reply, "IMPOSSIBLE\n");
    if (!call->map.land)
        return fail(&call->problem, IMPOSSIBLE_MAP,
                    "there is no such map to draw: k can be at most %" PRId64 " here",
                    max_islands_of(call));
    if (format == FORMAT_TILED)
        return write_tiled(call);
    return format == FORMAT_SVG ? write_map_svg(call) : write_map_png(call);
}
