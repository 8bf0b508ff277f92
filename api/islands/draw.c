/* GET /islands and gridward islands. */
#include "islands/islands.h"

#include "write/terrain.h"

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
    return require_included_within(drawing, form->offers) &&
           require_feasible(drawing, form->says_impossible);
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
