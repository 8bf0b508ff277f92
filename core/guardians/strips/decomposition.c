/*
 * Lagrangian relaxation. The board is cut into strips, and the rules that link two strips are
 * dropped for a price. Under GW_FEWEST, a cell at a strip's edge may pay its price to stay
 * undefended, and each guardian beside it in another strip is refunded that price. Under GW_MOST, a
 * clique across a cut charges its price for each guardian, and refunds it once. No valid placement
 * pays more than its own cost, so the sum of the strips' least costs is a bound, whatever the
 * prices.
 *
 * The subgradient method, with momentum, tunes the prices: that of a broken rule rises, and that of
 * a slack one falls.
 */
#include "guardians/strips/strips.h"

#include "base/numbers.h"

enum { MOMENTUM_TENTHS = 7 };

/* Bit 3 * (1 + rows down) + 1 + (columns right) of a mask stands for that cell near an anchor. */
enum {
    BLOCK = 0777,
    CENTRE = 0020,
    CROSS = 0272,
    PAIR_ACROSS = 0060,
    PAIR_DOWN = 0220,
    SQUARE = 0660,
    TOP_ROW = 0007,
    BOTTOM_ROW = 0700,
    LEFT_COLUMN = 0111,
    RIGHT_COLUMN = 0444
};

static unsigned block_around(const gw_grid *grid, int row, int column)
{
    const uint64_t *word = row_words(grid, row - 1) + (column + 63) / 64 - 1;
    unsigned shift = (unsigned)(column + 63) % 64, block = 0;
    for (int k = 0; k < 3; k++, word += grid->stride)
        block |= (unsigned)((word[0] >> shift | (shift > 61 ? word[1] << (64 - shift) : 0)) & 7)
                 << 3 * k;
    return block;
}

static void set_price(const decomposition *decomposition, link *link, int32_t price)
{
    ptrdiff_t width = decomposition->chosen->width, anchor = link->row * width + link->column;
    int32_t change = link->inner ? link->price - price : price - link->price;
    for (unsigned cells = link->outer; cells; cells &= cells - 1) {
        int bit = lowest_bit(cells);
        decomposition->guard_cost[anchor + (bit / 3 - 1) * width + bit % 3 - 1] += change;
    }
    if (link->inner)
        decomposition->waive_cost[anchor] = price;
    link->price = price;
}

/* On the first pass there is no array yet, and it only counts the link. */
static void add_link(decomposition *decomposition, spot at, unsigned inner, unsigned outer,
                     int32_t price)
{
    if (decomposition->links) {
        link *link = &decomposition->links[decomposition->link_count];
        *link =
            (struct link){(uint16_t)at.row, (uint16_t)at.column, (uint16_t)inner, (uint16_t)outer};
        set_price(decomposition, link, price);
    }
    decomposition->link_count++;
}

/* `beyond` is the part of the cell's block that lies across a cut. */
static void link_cell(decomposition *decomposition, const linear_program *linear, spot at,
                      unsigned beyond)
{
    const task *task = decomposition->searcher->task;
    bool corners = reaches_corners(task->clash);
    unsigned cells = block_around(task->cells, at.row, at.column);
    int32_t price = linear->price[cell_index(linear, at)];
    if (task->goal == GW_FEWEST) {
        unsigned near = cells & (corners ? BLOCK : CROSS);
        if (cells & CENTRE && near & beyond)
            add_link(decomposition, at, near & ~beyond, near & beyond, price);
        return;
    }
    unsigned cliques[] = {cells & (corners ? SQUARE : PAIR_ACROSS),
                          corners ? 0 : cells & PAIR_DOWN};
    for (size_t k = 0; k < 2; k++)
        if (cliques[k] & beyond && count_bits(cliques[k]) > 1)
            add_link(decomposition, at, 0, cliques[k], k ? 0 : price);
}

/* Holds `before` if a cut lies just before this position, and `after` if one lies just after it. */
static unsigned sides_cut(cuts cuts, int part, int position, unsigned before, unsigned after)
{
    return (part && position == cuts.ends[part - 1] ? before : 0) |
           (position == cuts.ends[part] - 1 ? after : 0);
}

static bool link_strips(decomposition *decomposition, const linear_program *linear,
                        const layout *layout)
{
    cuts rows = layout->rows, columns = layout->columns;
    gwi_run *run = decomposition->searcher->task->run;
    decomposition->link_count = 0;
    for (int row = 0, band = 0; band < rows.count; band += ++row == rows.ends[band]) {
        unsigned level = sides_cut(rows, band, row, TOP_ROW, BOTTOM_ROW);
        int column = 0;
        for (int part = 0; part < columns.count; part += ++column == columns.ends[part]) {
            unsigned beyond = level | sides_cut(columns, part, column, LEFT_COLUMN, RIGHT_COLUMN);
            if (beyond)
                link_cell(decomposition, linear, (spot){row, column}, beyond);
        }
        if (!gwi_tick(run, (size_t)column))
            return false;
    }
    return true;
}

static bool set_plain_costs(const decomposition *decomposition)
{
    const task task = *decomposition->searcher->task;
    const gw_grid *cells = task.cells;
    size_t cell = 0;
    for (spot at = {0, 0}; at.row < cells->height; at.row++) {
        if (!gwi_tick(task.run, (size_t)cells->width))
            return false;
        for (at.column = 0; at.column < cells->width; at.column++, cell++) {
            bool present = bit_at(cells, at.row, at.column);
            decomposition->guard_cost[cell] =
                present ? lane_cost(&task, decomposition->scale, at) : PROHIBITIVE;
            decomposition->waive_cost[cell] = present ? PROHIBITIVE : 0;
        }
    }
    return true;
}

bool gwi_decomposition_begin(decomposition *decomposition, const linear_program *linear, int widest)
{
    const task *task = linear->searcher->task;
    size_t area = (size_t)task->cells->height * (size_t)task->cells->width;
    layout layout;
    *decomposition = (struct decomposition){linear->searcher, linear->scale};
    decomposition->chosen = gwi_grid_like(task->run, task->cells);
    decomposition->guard_cost = gwi_alloc(task->run, area, sizeof(int32_t));
    decomposition->waive_cost = gwi_alloc(task->run, area, sizeof(int32_t));
    if (!set_plain_costs(decomposition) || !gwi_cheapest_layout(&layout, task, widest) ||
        !gwi_list_strips(&decomposition->strips, task, &layout) ||
        !link_strips(decomposition, linear, &layout))
        return false;
    decomposition->links = gwi_alloc(task->run, decomposition->link_count, sizeof(link));
    if (!decomposition->links || !link_strips(decomposition, linear, &layout))
        return false;
    gwi_layout_free(&layout);
    return true;
}

void gwi_decomposition_end(const decomposition *decomposition)
{
    gwi_free(decomposition->strips.all);
    gwi_free(decomposition->links);
    gwi_free(decomposition->guard_cost);
    gwi_free(decomposition->waive_cost);
    gwi_free(decomposition->chosen);
}

static void load_strip(void *context, lane lane)
{
    const decomposition *decomposition = context;
    const strip strip = *lane.strip;
    ptrdiff_t width = decomposition->chosen->width;
    for (int line = 0; line < strip.length; line++) {
        int cell = line * lane.bundle->circuit->width;
        spot at = strip_spot(&strip, line, 0);
        ptrdiff_t index = at.row * width + at.column, step = strip.sideways ? width : 1;
        for (int offset = 0; offset < strip.width; offset++, cell++, index += step) {
            lane.bundle->guard_cost[cell][lane.index] = decomposition->guard_cost[index];
            lane.bundle->waive_cost[cell][lane.index] = decomposition->waive_cost[index];
        }
    }
}

static void store_strip(void *context, lane lane)
{
    decomposition *decomposition = context;
    for (int line = 0; line < lane.strip->length; line++)
        flip_in_line(decomposition->chosen, lane.strip, line, chosen_in_line(lane, line));
    decomposition->total += lane.bundle->least[lane.index];
}

/* Positive if the chosen cells break the rule, and negative if it has slack. */
static int excess(const decomposition *decomposition, const link *link)
{
    unsigned chosen = block_around(decomposition->chosen, link->row, link->column);
    int outer = (int)count_bits(chosen & link->outer);
    return link->inner ? !(chosen & link->inner) - outer : outer - 1;
}

/* Also offers the bound that the old prices gave. Returns whether any price has moved. */
static bool move_prices(const decomposition *decomposition, int32_t step)
{
    searcher *searcher = decomposition->searcher;
    int64_t total = decomposition->total;
    bool moved = false;
    for (link *link = decomposition->links; link < decomposition->links + decomposition->link_count;
         link++) {
        if (!gwi_tick(searcher->task->run, 3))
            return false;
        total -= link->inner ? 0 : link->price;
        int32_t push = step * excess(decomposition, link);
        link->trend = link->trend * MOMENTUM_TENTHS / 10 + push;
        int32_t price = (int32_t)clamp(link->price + link->trend + push, 0, LANE_UNIT);
        moved |= price != link->price;
        set_price(decomposition, link, price);
    }
    gwi_offer_bound(searcher, gwi_unscaled_bound(decomposition->scale, total));
    return moved;
}

/* Steps shrink along a parabola, from a twentieth of a typical weight to almost nothing. */
static int32_t step_size(scale scale, int64_t left, int64_t steps)
{
    return (int32_t)(scale.typical * left * left / (20 * steps * steps) + scale.typical / 500 + 1);
}

void gwi_bound_by_strips(decomposition *decomposition, int steps)
{
    searcher *searcher = decomposition->searcher;
    strip_job job = {load_strip, store_strip, decomposition};
    for (int left = steps; left && search_goes_on(searcher); left--) {
        gwi_grid_clear(decomposition->chosen);
        decomposition->total = 0;
        if (!gwi_solve_strips(searcher, &decomposition->strips, job) ||
            !move_prices(decomposition, step_size(decomposition->scale, left, steps)))
            return;
    }
}
