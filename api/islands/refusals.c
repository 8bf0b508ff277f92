/* Why a map cannot be drawn as asked, and what would work. */
#include "islands/islands.h"

#include "write/map.h"

#include <inttypes.h>
#include <math.h>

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

bool require_feasible(const drawing *drawing, bool says_impossible)
{
    error *error = drawing->request->scope->error;
    const gw_islands_options *options = &drawing->options;
    map_size size = drawing->size;
    if (size.islands > max_islands_of(drawing))
        return says_impossible ||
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

bool fail_on_wish(const drawing *drawing)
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
