/* Ground with heights, from a raster or from a reply of /islands. */
#include "read/survey/reading.h"

#include <math.h>

static void set_ground(plan *plan, int rows, int columns, const gw_frame *frame)
{
    plan->ground = (gw_ground){rows,          columns,       (const void *)plan->heights.data,
                               plan->land,    frame->corner, frame->across.x,
                               -frame->down.y};
}

static bool copy_row(plan *plan, const raster *heights, int row)
{
    size_t width = (size_t)heights->width;
    const float *from = heights->numbers + (size_t)row * width;
    float *to = (void *)buffer_room(&plan->heights, width * sizeof *to);
    double unit = heights->frame.height_metres != 0 ? heights->frame.height_metres : 1;
    for (size_t column = 0; to && column < width; column++) {
        double height = from[column] * unit;
        if (height < LOWEST_GROUND || height > HIGHEST_GROUND)
            return REFUSE_SURVEY(plan->scope,
                                 "row %d, column %zu has the height %g m. If that means no data, "
                                 "say so: gdal_translate -a_nodata %.9g in.tif out.tif",
                                 row, column, height, from[column]);
        to[column] = (float)height;
    }
    plan->heights.length += to ? width * sizeof *to : 0;
    return scope_tick(plan->scope, width * sizeof *to);
}

bool read_ground(plan *plan, const raster *heights, gw_frame frame)
{
    int rows = heights->height;
    if (frame.across.y != 0 || frame.down.x != 0 || frame.across.x < 0)
        return REFUSE_SURVEY(plan->scope,
                             "these heights are turned, but their rows must run from "
                             "west to east; convert them with gdalwarp in.tif out.tif");
    bool from_south = frame.down.y > 0;
    buffer_reserve(&plan->heights, (size_t)rows * (size_t)heights->width * sizeof(float));
    for (int row = 0; row < rows; row++)
        if (!copy_row(plan, heights, from_south ? rows - 1 - row : row))
            return false;
    if (from_south) {
        frame.corner.y += rows * frame.down.y;
        frame.down.y = -frame.down.y;
    }
    set_ground(plan, rows, heights->width, &frame);
    return true;
}

/* What is seen over water is its surface, not its bed. */
static bool read_world_row(plan *plan, node cells, int row, double relief)
{
    size_t width = (size_t)gw_grid_width(plan->land);
    float *heights = (void *)buffer_room(&plan->heights, width * sizeof *heights);
    items items = items_of(cells);
    if (items.count != width)
        REFUSE_SURVEY(plan->scope, "row %d of heights has %zu values, but the first has %zu", row,
                      items.count, width);
    node cell;
    for (int column = 0; !plan->scope->error->code && take_item(&items, &cell); column++) {
        double height = json_number_value(cell.json);
        if (!json_is_number(cell.json) || height < INT16_MIN || height > INT16_MAX)
            REFUSE_SURVEY(plan->scope, "row %d, column %d of heights is no number from %d to %d",
                          row, column, INT16_MIN, INT16_MAX);
        heights[column] = (float)(fmin(fmax(height, 0), INT16_MAX) * relief / INT16_MAX);
        gw_grid_set(plan->land, row, column, height > 0);
    }
    plan->heights.length += heights ? width * sizeof *heights : 0;
    return items_close(&items);
}

static bool begin_world(plan *plan, size_t rows, node first_row)
{
    items cells = items_of(first_row);
    size_t columns = cells.count;
    return items_close(&cells) && columns &&
           scope_new_grid(plan->scope, (int64_t)rows, (int64_t)columns, &plan->land) &&
           buffer_reserve(&plan->heights, rows * columns * sizeof(float));
}

bool read_world(plan *plan, node reply, const survey_options *options)
{
    if (!json_is_array(member_of(reply, "heights").json))
        return REFUSE_SURVEY(plan->scope, "this JSON has no heights; ask /islands for "
                                          "style=terrain and include=heights");
    if (options->resolution == 0 || options->relief == 0 || !span_empty(options->frame))
        return fail(plan->scope->error, MISSING_PARAMETER,
                    "a world from /islands takes no frame, but needs resolution, a cell's side in "
                    "metres, and relief, the metres of height %d",
                    INT16_MAX);
    items rows = items_of(member_of(reply, "heights"));
    node cells;
    for (int row = 0; take_item(&rows, &cells); row++)
        if (!(row || begin_world(plan, rows.count, cells)) ||
            !read_world_row(plan, cells, row, options->relief))
            break;
    if (!items_close(&rows) || !plan->land)
        return REFUSE_SURVEY(plan->scope, "heights must be an array of rows of numbers");
    raster size = {gw_grid_height(plan->land), gw_grid_width(plan->land)};
    gw_frame frame;
    if (!place_raster(plan, &size, &(frame_file){0}, options->resolution, &frame))
        return false;
    set_ground(plan, size.height, size.width, &frame);
    return true;
}
