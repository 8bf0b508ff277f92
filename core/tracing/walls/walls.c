/* Prepares a picture and the given floor for tracing, and takes the steps in turn. */
#include "tracing/walls/walls.h"

enum { FEW_RUNS = 20000, PIXELS_PER_RUN = 10 };

/* Finer pictures are reduced to about this many metres a pixel. */
static const double WORKING_PIXEL = 0.025;

/* A pixel of the copy has ink if any of its own pixels has. Their frame becomes the copy's. */
static const gw_grid *reduced(gwi_run *run, const gw_grid *ink, gw_frame *frame)
{
    double width = norm(frame->across), height = norm(frame->down);
    double side = MAX(WORKING_PIXEL, MAX(width, height));
    int across = (int)MIN(side / width + 0.25, GW_MAX_SIDE);
    int down = (int)MIN(side / height + 0.25, GW_MAX_SIDE);
    if (across == 1 && down == 1)
        return ink;
    frame->across = moved((gw_point){0}, frame->across, across);
    frame->down = moved((gw_point){0}, frame->down, down);
    gw_grid *copy = gwi_grid_new(run, (ink->height - 1) / down + 1, (ink->width - 1) / across + 1);
    for (int row = 0; copy && row < ink->height && gwi_tick(run, (size_t)ink->width / 8); row++)
        for (int word = 0; word < ink->stride; word++)
            for (uint64_t bits = row_words(ink, row)[word]; bits; bits &= bits - 1)
                set_bit(copy, row / down, (64 * word + lowest_bit(bits)) / across);
    return copy;
}

/* Noise and halftones would give a seed in every few pixels, and short strokes without end. */
static bool is_line_drawing(const drawing *drawing)
{
    const gw_grid *ink = drawing->ink;
    uint64_t runs = 0;
    for (ptrdiff_t i = 0; i < word_count(ink); i++)
        runs += count_bits(ink->words[i] & ~left_of(&ink->words[i]));
    return runs <= MAX(FEW_RUNS, (uint64_t)ink->height * (uint64_t)ink->width / PIXELS_PER_RUN) ||
           gwi_fail(drawing->run, GW_TOO_LARGE);
}

static bool fill_floor(drawing *drawing, const gw_frame *frame, const gw_plan *plan)
{
    gw_grid *floor = NULL;
    for (size_t i = 0; i < plan->feature_count; i++) {
        if (plan->features[i].kind != GW_FLOOR)
            continue;
        drawing->floor = floor = floor ? floor : gwi_grid_like(drawing->run, drawing->ink);
        if (!floor || !gwi_mask_fill(drawing->run, floor, frame, plan->features[i].polygon))
            return false;
    }
    return true;
}

/* Floors are united, so only the stretches of an edge with floor to one side stand for walls. */
static bool add_edge(network *network, const line *edge)
{
    const drawing *drawing = network->drawing;
    double step = 2 * drawing->pixel;
    double radius = norm((gw_point){drawing->ink->width, drawing->ink->height}) * drawing->pixel;
    double origin = along_line(edge, (gw_point){0}), first = MAX(origin - radius, 0);
    double last = MIN(origin + radius, edge->length), start = first;
    for (int i = 0; first + (i - 1) * step < last && gwi_tick(drawing->run, 4); i++) {
        double along = MIN(first + i * step, last), middle = MIN(along + step / 2, last);
        if (along < last && holds(drawing, drawing->floor, point_by(edge, middle, step)) !=
                                holds(drawing, drawing->floor, point_by(edge, middle, -step)))
            continue;
        double from = MAX(start - step, first), to = MIN(along + step, last);
        if (along > start + step / 4 &&
            !gwi_add_wall(network, (stroke){part_of(edge, from, to), step, true, FLOOR_EDGE}))
            return false;
        start = along + step;
    }
    return drawing->run->status == GW_OK;
}

/* `metres` leads from the drawing's coordinates to the plan's. */
static bool add_edges(network *network, const gw_frame *metres, const gw_plan *plan)
{
    for (size_t i = 0; i < plan->feature_count; i++) {
        gw_polygon floor = plan->features[i].polygon;
        for (size_t k = 0; k < floor.count && plan->features[i].kind == GW_FLOOR; k++) {
            gw_path ring = floor.rings[k];
            for (size_t at = 0; at < ring.count; at++) {
                line edge = line_through(into_frame(metres, ring.points[at]),
                                         into_frame(metres, ring.points[(at + 1) % ring.count]));
                if (!add_edge(network, &edge))
                    return false;
            }
        }
    }
    return true;
}

static bool trace(network *network)
{
    strokes candidates = {0};
    return gwi_find_strokes(network->drawing, false, &candidates) &&
           gwi_choose_main_walls(network, &candidates) &&
           gwi_choose_short_walls(network, &candidates) && gwi_straighten_walls(network) &&
           gwi_join_walls(network) && gwi_find_doors(network) && gwi_mend_walls(network) &&
           gwi_drop_strays(network) && gwi_mend_walls(network);
}

static bool draft_walls(draft *draft, const network *network)
{
    for (size_t i = 0; i < network->count; i++) {
        const stroke *wall = &network->walls[i];
        if (wall->role <= DOOR &&
            !(gwi_draft_feature(draft, wall->role == DOOR ? GW_DOOR : GW_WALL) &&
              gwi_draft_path(draft, (gw_point[]){wall->axis.from, end_of(&wall->axis)}, 2)))
            return false;
    }
    return true;
}

gw_status gw_trace_walls(const gw_grid *ink, const gw_frame *frame, const gw_plan *within,
                         const gw_hooks *hooks, gw_tracing *walls)
{
    *walls = (gw_tracing){0};
    const gw_plan *plan = within ? within : &(gw_plan){0};
    if (!gwi_valid_frame(frame, ink) || !gwi_traceable_plan(plan))
        return GW_INVALID;
    gwi_run run;
    gwi_begin(&run, hooks);
    gw_frame pixels = *frame;
    drawing drawing = {&run, reduced(&run, ink, &pixels)};
    drawing.pixel = (norm(pixels.across) + norm(pixels.down)) / 2;
    draft draft = {&run,
                   {pixels.corner, moved((gw_point){0}, pixels.across, 1 / drawing.pixel),
                    moved((gw_point){0}, pixels.down, 1 / drawing.pixel)}};
    network network;
    if (drawing.ink && is_line_drawing(&drawing) && gwi_learn_style(&drawing) &&
        fill_floor(&drawing, &pixels, plan) && gwi_begin_network(&network, &drawing) &&
        add_edges(&network, &draft.frame, plan) && trace(&network))
        draft_walls(&draft, &network);
    return gwi_end_draft(&draft, walls);
}
