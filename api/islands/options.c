/* The parameters of a map, and which of them go together. */
#include "islands/islands.h"

#include "write/map.h"

const parameter style_parameter = {
    "style", CHOICE, .fallback = GW_NATURAL,
    .choices = CHOICES({"natural", GW_NATURAL}, {"lattice", GW_LATTICE}, {"terrain", GW_TERRAIN}),
    .help = "coasts and varied sizes (the default), single cells, or a game's world with heights"};

static const parameter land_parameter = {
    "land", DECIMAL, 0, MILLION,
    .help = "the exact share of land; by default about 0.3, or what fits"};

static const parameter min_size_parameter = {
    "min_size",   INTEGER,       1,
    GW_MAX_CELLS, .fallback = 1, .help = "the cells of the smallest island; default 1"};

static const parameter sizes_parameter = {"sizes", CHOICE,
                                          .choices = CHOICES({"varied", false}, {"equal", true}),
                                          .help = "whether islands differ in size; default varied"};

static const parameter layout_parameter = {
    "layout", CHOICE, .fallback = GW_SCATTERED,
    .choices = CHOICES({"scattered", GW_SCATTERED}, {"clusters", GW_CLUSTERS}, {"chain", GW_CHAIN}),
    .help = "for terrain: how the islands lie; default scattered"};

_Static_assert(GW_MAX_ROUGHNESS == MILLION, "a decimal is kept in millionths");

static const parameter roughness_parameter = {
    "roughness",
    DECIMAL,
    0,
    MILLION,
    .fallback = MILLION / 2,
    .help = "for terrain: from smooth shores to fjords; default 0.5"};

static const parameter lakes_parameter = {
    "lakes", INTEGER, 0, MOST_EXACT,
    .help = "for terrain: the exact number of lakes; the default suits the islands"};

static const parameter starts_parameter = {
    "starts", INTEGER, 2, GW_MAX_STARTS,
    .help = "for terrain: fair places for this many players to start"};

static const parameter climate_parameter = {
    "climate", CHOICE, .fallback = GW_TEMPERATE,
    .choices = CHOICES({"temperate", GW_TEMPERATE}, {"tropical", GW_TROPICAL}, {"arid", GW_ARID},
                       {"polar", GW_POLAR}),
    .help = "for terrain: which biomes there are; default temperate"};

static const parameter include_parameter = {
    "include", CHOICE, .is_list = true,
    .choices = CHOICES({"islands", INCLUDE_ISLANDS}, {"labels", INCLUDE_LABELS},
                       {"heights", INCLUDE_HEIGHTS}, {"biomes", INCLUDE_BIOMES},
                       {"rivers", INCLUDE_RIVERS}, {"starts", INCLUDE_STARTS}),
    .help = "more members of a JSON reply; from heights on they are for terrain"};

const parameter map_format_parameter = {
    "format", CHOICE,
    .choices = CHOICES({"json", FORMAT_JSON}, {"text", FORMAT_TEXT}, {"svg", FORMAT_SVG},
                       {"png", FORMAT_PNG}, {"tiled", FORMAT_TILED}, {"geojson", FORMAT_GEOJSON},
                       {"heightmap", FORMAT_HEIGHTMAP}, {"raw", FORMAT_RAW}),
    .help = "the reply's form"};

const parameter *const drawing_parameters[] = {&h_parameter,
                                               &w_parameter,
                                               &k_parameter,
                                               &style_parameter,
                                               &land_parameter,
                                               &min_size_parameter,
                                               &sizes_parameter,
                                               &gap_parameter,
                                               &border_parameter,
                                               &layout_parameter,
                                               &roughness_parameter,
                                               &lakes_parameter,
                                               &starts_parameter,
                                               &climate_parameter,
                                               &seed_parameter,
                                               &include_parameter,
                                               &map_format_parameter,
                                               &scale_parameter,
                                               NULL};

static gw_islands_options options_of(const arguments *arguments, int64_t cells)
{
    return (gw_islands_options){
        .style = (gw_style)argument(arguments, &style_parameter),
        .seed = (uint64_t)argument(arguments, &seed_parameter),
        .gap = (int)argument(arguments, &gap_parameter),
        .border = (int)argument(arguments, &border_parameter),
        .exact_land = is_given(arguments, &land_parameter),
        .land = (argument(arguments, &land_parameter) * cells + MILLION / 2) / MILLION,
        .min_size = argument(arguments, &min_size_parameter),
        .equal_sizes = argument(arguments, &sizes_parameter),
    };
}

static gw_terrain_options terrain_options_of(const arguments *arguments)
{
    return (gw_terrain_options){
        .layout = (gw_layout)argument(arguments, &layout_parameter),
        .exact_roughness = true,
        .roughness = (int)argument(arguments, &roughness_parameter),
        .exact_lakes = is_given(arguments, &lakes_parameter),
        .lakes = argument(arguments, &lakes_parameter),
    };
}

/* Generated clients send the stated defaults with every request, so those ask for nothing. */
static bool is_changed(const arguments *arguments, const parameter *parameter)
{
    return argument(arguments, parameter) != parameter->fallback;
}

/* The first thing asked for that only terrain has, or NULL. */
static const char *terrain_feature(const drawing *drawing)
{
    const arguments *arguments = &drawing->request->arguments;
    if (is_changed(arguments, &layout_parameter))
        return "layout";
    if (is_changed(arguments, &roughness_parameter))
        return "roughness";
    if (is_given(arguments, &lakes_parameter))
        return "lakes";
    if (is_given(arguments, &starts_parameter))
        return "starts";
    if (is_changed(arguments, &climate_parameter))
        return "climate";
    if (drawing->included & INCLUDE_HEIGHTS)
        return "include=heights";
    if (drawing->included & INCLUDE_BIOMES)
        return "include=biomes";
    if (drawing->included & INCLUDE_RIVERS)
        return "include=rivers";
    format format = request_format(drawing->request);
    return format == FORMAT_HEIGHTMAP ? "format=heightmap"
           : format == FORMAT_RAW     ? "format=raw"
                                      : NULL;
}

bool require_included_within(const drawing *drawing, unsigned offered)
{
    unsigned others = drawing->included & ~offered;
    return !others ||
           fail(drawing->request->scope->error, CONFLICTING_PARAMETERS,
                "include=%s needs format=json", choice_name(&include_parameter, others & -others));
}

bool choose_options(drawing *drawing)
{
    const request *request = drawing->request;
    const arguments *arguments = &request->arguments;
    error *error = request->scope->error;
    drawing->options = options_of(arguments, cells_of(drawing));
    drawing->terrain_options = terrain_options_of(arguments);
    drawing->world_options.starts = (int)argument(arguments, &starts_parameter);
    drawing->world_options.climate = (gw_climate)argument(arguments, &climate_parameter);
    drawing->included = (unsigned)argument(arguments, &include_parameter);
    bool wishes = is_given(arguments, &land_parameter) ||
                  is_changed(arguments, &min_size_parameter) ||
                  is_changed(arguments, &sizes_parameter);
    if (wishes && drawing->options.style == GW_LATTICE)
        return fail(error, CONFLICTING_PARAMETERS,
                    "land, min_size and sizes need style=natural or style=terrain: a lattice is "
                    "single cells");
    if (!is_terrain(drawing) && terrain_feature(drawing))
        return fail(error, CONFLICTING_PARAMETERS, "%s needs style=terrain",
                    terrain_feature(drawing));
    if (drawing->included & INCLUDE_STARTS && !drawing->world_options.starts)
        return fail(error, CONFLICTING_PARAMETERS,
                    "include=starts needs starts, the number of players");
    return require_picture_for_scale(request);
}
