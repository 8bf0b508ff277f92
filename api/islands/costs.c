/* The time and memory of a map, estimated from above before it is drawn. */
#include "islands/islands.h"

#include "write/map.h"

#include <math.h>

/* Terrain takes up to 3 times as long as a plain map, and its pictures up to 12 times. */
double drawing_seconds(const void *state)
{
    const drawing *drawing = state;
    double map = linear_seconds(cells_of(drawing));
    double picture = picture_seconds(drawing->request, cells_of(drawing));
    double lists = drawing->needs & (INCLUDE_ISLANDS | INCLUDE_LABELS) ? map : 0;
    if (!is_terrain(drawing))
        return map + picture + lists;
    double tile_set = request_format(drawing->request) == FORMAT_TILED ? 6e-3 : 0;
    double scenery = drawing->needs & (INCLUDE_BIOMES | INCLUDE_RIVERS) ? map + 2e-4 : 0;
    double starts = drawing->world_options.starts ? 4 * map + 0.1 : 0;
    return 3 * map + 12 * picture + lists + tile_set + scenery + starts;
}

/* The sizes that costs go by. */
typedef struct extent {
    double cells; /* with the margins that arrays have */
    double islands;
    double corners; /* of all coasts; fjords make the most */
    double pixels;
    double river_points;
} extent;

static extent extent_of(const drawing *drawing)
{
    map_size size = drawing->size;
    int wanted = (int)argument(&drawing->request->arguments, &scale_parameter);
    double scale = scale_for(&(scene){size.height, size.width}, wanted);
    double cells = (size.height + 2.0) * (size.width + 3.0);
    double islands = fmin((double)size.islands, cells);
    double shores = islands + (double)drawing->terrain_options.lakes;
    double corners = fmin(cells, 4 * sqrt(shores * cells) + 4 * pow(cells, 0.7));
    double river_points =
        drawing->needs & INCLUDE_RIVERS ? fmin(cells / 3, 4 * pow(cells, 0.75)) : 0;
    return (extent){cells, islands, corners, (double)cells_of(drawing) * scale * scale,
                    river_points};
}

static double json_bytes(const drawing *drawing, extent extent)
{
    return extent.cells + (drawing->included & INCLUDE_ISLANDS ? 90 * extent.islands : 0) +
           (drawing->included & INCLUDE_LABELS ? (log10(extent.islands + 1) + 2) * extent.cells
                                               : 0) +
           (drawing->included & INCLUDE_HEIGHTS ? 7 * extent.cells : 0) +
           (drawing->included & INCLUDE_BIOMES ? extent.cells + 4.0 * drawing->size.height : 0) +
           20 * extent.river_points;
}

/* The reply, and what its writer holds besides. */
static double reply_bytes(const drawing *drawing, extent extent)
{
    bool terrain = is_terrain(drawing);
    switch (request_format(drawing->request)) {
    case FORMAT_PNG:
        return terrain ? 3 * extent.pixels : extent.cells + extent.pixels / 32;
    case FORMAT_SVG:
        return fmin((double)MOST_SVG_BYTES,
                    60 * extent.corners +
                        (terrain ? 4 * extent.cells + 30 * extent.river_points : 0)) +
               (terrain ? 3 * extent.cells + 7 * fmin(256 * extent.cells, 1 << 20) : 0);
    case FORMAT_TILED:
        return terrain ? 18 * extent.cells + 200 * extent.islands + (1 << 18) : 4 * extent.cells;
    case FORMAT_GEOJSON:
        return 40 * extent.corners + 300 * extent.islands + 50 * extent.river_points;
    case FORMAT_HEIGHTMAP:
    case FORMAT_RAW:
        return 2 * extent.cells;
    default:
        return json_bytes(drawing, extent);
    }
}

/* The core frees what it draws with before the lists are made. A reply grows by quarters. */
size_t drawing_bytes(const void *state)
{
    const drawing *drawing = state;
    map_size size = drawing->size;
    if (size.islands > gw_max_islands(size.height, size.width, &drawing->options))
        return 0;
    extent extent = extent_of(drawing);
    gw_footprint map = gw_map_footprint(size.height, size.width, size.islands, &drawing->options,
                                        &drawing->terrain_options, &drawing->world_options);
    gw_footprint labels = drawing->needs & (INCLUDE_ISLANDS | INCLUDE_LABELS)
                              ? gw_labels_footprint(size.height, size.width, size.islands)
                              : (gw_footprint){0};
    bool is_large = drawing->needs || request_format(drawing->request) == FORMAT_PNG;
    double rows = is_large ? 150.0 * size.width + (1 << 17) : 4096;
    double written = (double)labels.kept + 1.25 * reply_bytes(drawing, extent);
    return (size_t)(rows +
                    fmax((double)map.peak, (double)map.kept + fmax((double)labels.peak, written)));
}
