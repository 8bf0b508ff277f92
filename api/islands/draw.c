/* GET /islands and gridward islands. */
#include "islands/islands.h"

#include "write/terrain.h"

#include <inttypes.h>
#include <math.h>

static int64_t max_islands_of(const drawing *drawing)
{
    return gw_max_islands(drawing->size.height, drawing->size.width, &drawing->options);
}

/* ---- What each form of reply needs, and its writers ---- */

typedef bool map_writer(buffer *out, const island_map *map);

enum { SCENERY = INCLUDE_BIOMES | INCLUDE_RIVERS | INCLUDE_STARTS };

static const struct form {
    map_writer *write, *write_terrain;
    unsigned needs, terrain_needs; /* as if these were included */
    unsigned offers;               /* what may be included */
    bool says_impossible;
} forms[] = {
    [FORMAT_JSON] = {write_map_json, write_map_json, .offers = ~0U, .says_impossible = true},
    [FORMAT_TEXT] = {write_map_text, write_map_text, .says_impossible = true},
    [FORMAT_SVG] = {write_map_svg, write_terrain_svg, 0, INCLUDE_HEIGHTS | SCENERY, SCENERY},
    [FORMAT_PNG] = {write_map_png, write_terrain_png, 0, INCLUDE_HEIGHTS | SCENERY, SCENERY},
    [FORMAT_TILED] = {write_tiled, write_terrain_tiled, 0,
                      INCLUDE_HEIGHTS | INCLUDE_ISLANDS | SCENERY, SCENERY},
    [FORMAT_GEOJSON] = {write_geojson, write_geojson, INCLUDE_ISLANDS, INCLUDE_ISLANDS,
                        INCLUDE_RIVERS | INCLUDE_STARTS},
    [FORMAT_HEIGHTMAP] = {NULL, write_heightmap, 0, INCLUDE_HEIGHTS},
    [FORMAT_RAW] = {NULL, write_raw_heights, 0, INCLUDE_HEIGHTS},
};

static const struct form *form_of(const drawing *drawing)
{
    return &forms[request_format(drawing->request)];
}

/* ---- Refusals ---- */

/* A share that gives exactly `land` cells where six decimals can, and else errs in `direction`. */
static double share_of(const drawing *drawing, int64_t land, int direction)
{
    int64_t cells = cells_of(drawing);
    int64_t millionths = (land * MILLION + (direction > 0 ? cells - 1 : 0)) / cells;
    return (double)millionths / MILLION;
}

static bool require_room_for_picture(const drawing *drawing)
{
    const request *request = drawing->request;
    map_size size = drawing->size;
    if (request_format(request) != FORMAT_SVG)
        return require_picture_fits(request, size.height, size.width);
    return svg_fits(request->scope->error, least_map_svg_bytes(size.height, size.width,
                                                               size.islands, is_terrain(drawing)));
}

static bool require_islands_for_starts(const drawing *drawing)
{
    error *error = drawing->request->scope->error;
    int starts = drawing->world_options.starts;
    int64_t islands = drawing->size.islands;
    if (!islands)
        return !starts || fail(error, WISH_UNMET, "starts=%d needs land; use k=1 or more", starts);
    if (drawing->options.equal_sizes && islands < starts && starts % islands)
        return fail(error, WISH_UNMET,
                    "starts=%d cannot be shared fairly among %" PRId64 " equal islands. Use "
                    "sizes=varied, or a k that divides starts or is at least as large",
                    starts, islands);
    return true;
}

/* Refuses, before any work, what no map of this size could give. */
static bool require_feasible(const drawing *drawing)
{
    error *error = drawing->request->scope->error;
    const gw_islands_options *options = &drawing->options;
    map_size size = drawing->size;
    if (size.islands > max_islands_of(drawing))
        return form_of(drawing)->says_impossible ||
               fail(error, IMPOSSIBLE_MAP,
                    "there is no such map to draw: k can be at most %" PRId64 " here",
                    max_islands_of(drawing));
    int64_t least = size.islands * options->min_size;
    if (options->exact_land && size.islands == 0 && options->land > 0)
        return fail(error, WISH_UNMET, "a map with no islands has no land; use land=0");
    if (least > cells_of(drawing))
        return fail(error, WISH_UNMET,
                    "min_size=%" PRId64 " was not met: k times that is more than the map's %" PRId64
                    " cell%s. Lower min_size or k",
                    options->min_size, cells_of(drawing), plural(cells_of(drawing)));
    if (options->exact_land && options->land < least)
        return fail(error, WISH_UNMET,
                    "land asks for %" PRId64 " cell%s, but k times min_size is %" PRId64
                    ": use land=%.6g or more",
                    options->land, plural(options->land), least, share_of(drawing, least, 1));
    return require_islands_for_starts(drawing) && require_room_for_picture(drawing);
}

static bool fail_on_starts(const drawing *drawing)
{
    int starts = drawing->world_options.starts;
    return fail(drawing->request->scope->error, WISH_UNMET,
                "starts=%d was not met: no places were found with equal shares, 5 x 5 cells of "
                "land each, and %.1f cells between them. Lower starts, or raise h, w or land. Up "
                "to 8 starts fit from 100 cells a side, with up to 20 islands and no other wish",
                starts, sqrt((double)cells_of(drawing) / starts) / 2);
}

static bool fail_on_wish(const drawing *drawing)
{
    error *error = drawing->request->scope->error;
    const gw_islands_options *options = &drawing->options;
    const gw_map *map = &drawing->map;
    if (drawing->world.starts_unmet)
        return fail_on_starts(drawing);
    if (drawing->terrain.lakes_unmet)
        return fail(error, WISH_UNMET,
                    "lakes=%" PRId64
                    " was not met: a lake takes 4 cells, and 12 of land around them. "
                    "Lower lakes or k, or change land",
                    drawing->terrain_options.lakes);
    if (!map->most_land)
        return fail(error, WISH_UNMET,
                    "min_size=%" PRId64 " was not met: with this many islands the smallest reached "
                    "%" PRId64 " cell%s. Lower min_size, k, gap or border",
                    options->min_size, map->most_min_size, plural(map->most_min_size));
    return fail(error, WISH_UNMET,
                "land asks for %" PRId64 " cell%s, but with the other wishes kept, %" PRId64
                " to %" PRId64 " can be reached: land=%.6g to %.6g",
                options->land, plural(options->land), map->least_land, map->most_land,
                share_of(drawing, map->least_land, 1), share_of(drawing, map->most_land, -1));
}

/* ---- The steps ---- */

static bool parse(void *state, request *request)
{
    drawing *drawing = state;
    drawing->request = request;
    if ((request->body.data && !read_map_size(request)) ||
        !require_map_size(request, &drawing->size) || !choose_options(drawing))
        return false;
    const struct form *form = form_of(drawing);
    drawing->needs = drawing->included | (is_terrain(drawing) ? form->terrain_needs : form->needs);
    drawing->terrain_options.heights = drawing->needs & INCLUDE_HEIGHTS;
    drawing->world_options.biomes = drawing->needs & INCLUDE_BIOMES;
    drawing->world_options.rivers = drawing->needs & INCLUDE_RIVERS;
    return require_included_within(drawing, form->offers) && require_feasible(drawing);
}

static gw_status draw(drawing *drawing, const gw_hooks *hooks)
{
    map_size size = drawing->size;
    if (is_terrain(drawing))
        return gw_draw_world(size.height, size.width, size.islands, &drawing->options,
                             &drawing->terrain_options, &drawing->world_options, hooks,
                             &drawing->world);
    return gw_draw_islands(size.height, size.width, size.islands, &drawing->options, hooks,
                           &drawing->map);
}

static bool solve(void *state)
{
    drawing *drawing = state;
    scope *scope = drawing->request->scope;
    gw_hooks hooks = scope_hooks(scope);
    gw_status status = draw(drawing, &hooks);
    if (status == GW_OK && drawing->needs & (INCLUDE_ISLANDS | INCLUDE_LABELS))
        status = gw_label_islands(drawing->map.land, &hooks, &drawing->labels);
    if (status == GW_OK && request_format(drawing->request) == FORMAT_GEOJSON)
        status = gw_trace_outlines(&drawing->labels, &hooks, &drawing->outlines);
    if (status == GW_WISH_UNMET)
        return fail_on_wish(drawing);
    return status == GW_IMPOSSIBLE || scope_accepts(scope, status);
}

static bool render(const void *state, buffer *reply)
{
    const drawing *drawing = state;
    island_map map = {
        .height = drawing->size.height,
        .width = drawing->size.width,
        .islands = drawing->size.islands,
        .max_islands = max_islands_of(drawing),
        .style = choice_name(&style_parameter, drawing->options.style),
        .seed = (int64_t)drawing->options.seed,
        .land = drawing->map.land,
        .lakes = is_terrain(drawing) ? drawing->terrain.lakes : -1,
        .included = drawing->included,
        .scale = (int)argument(&drawing->request->arguments, &scale_parameter),
        .heights = drawing->terrain.heights,
        .world = &drawing->world,
        .labels = &drawing->labels,
        .outlines = &drawing->outlines,
    };
    return (is_terrain(drawing) ? form_of(drawing)->write_terrain : form_of(drawing)->write)(reply,
                                                                                             &map);
}

static void release(void *state)
{
    drawing *drawing = state;
    gw_world_free(&drawing->world);
    gw_labels_free(&drawing->labels);
    gw_outlines_free(&drawing->outlines);
}

/* Only a named style promises the same map for good. */
static bool is_lasting(const arguments *arguments)
{
    return is_given(arguments, &style_parameter);
}

const operation islands_operation = {
    .command = "islands",
    .parameters = drawing_parameters,
    .format = &map_format_parameter,
    .state_size = sizeof(drawing),
    .parse = parse,
    .estimate = drawing_seconds,
    .solve = solve,
    .render = render,
    .release = release,
    .memory = drawing_bytes,
    .is_lasting = is_lasting,
};
