/* Which rows the dual has, and its passes over the board. */
#include "guardians/cover/dual.h"

/* The rows in one window. More than MOST_ROWS would add much work, and little to the bound. */
enum { FEWEST_ROWS = 6, MOST_ROWS = 120 };

enum { FIRST_ROUNDS = 20, MOST_ROUNDS = 240, FIRST_WORK = 100 * WORK_PER_EFFORT };

/* Keeps a square lattice of the cells, and of targets also a line along walls and all corners. */
static bool keeps_row(const cover *cover, spot at, int thinning)
{
    bool walls_count = cover->defends && cover->task->defence.walls != GW_IGNORE;
    bool wall_beside = walls_count && (!bit_at(cover->cells, at.row, at.column - 1) ||
                                       !bit_at(cover->cells, at.row, at.column + 1));
    bool wall_over = walls_count && (!bit_at(cover->cells, at.row - 1, at.column) ||
                                     !bit_at(cover->cells, at.row + 1, at.column));
    return (wall_over || at.row % thinning == 0) && (wall_beside || at.column % thinning == 0);
}

/* No row is ever removed, so the prices found so far still prove their bound. */
static void add_rows(dual *dual)
{
    const cover *cover = dual->cover;
    const mask *open = dual->kind.cells;
    for (size_t i = 0; dual->thinning == 1 && i < frame_blocks(&cover->frame); i++)
        dual->rows[i] = open[i];
    for (cursor at = {0};
         dual->thinning > 1 && next_in_set(&cover->frame, open, &at) && gwi_tick(cover->run, 2);)
        if (keeps_row(cover, spot_of(&cover->frame, at.cell), dual->thinning))
            add_cell(dual->rows, at.cell);
}

/* The work of one visit to a row, with so many rounds. */
static int64_t work_of_row(const dual *dual, int rounds)
{
    return (rounds + 6) * (2 + dual->kind.window.pieces * 3 / 4) + dual->kind.window.work;
}

/* The thinning, a power of two, that leaves about so many rows in a window. */
static int thinning_for(const dual *dual, int64_t rows)
{
    /* Under a budget, a target without a row would count as defended for nothing. */
    int64_t cells = has_budget(dual->cover) ? 1 : dual->kind.window.cells;
    return 1 << highest_bit((uint64_t)square_root(cells / rows) | 1);
}

/* A large board starts with few rows, so that a first bound comes soon. */
static int first_thinning(const dual *dual)
{
    int64_t cells = gwi_set_size(&dual->cover->frame, dual->kind.cells);
    int thinning = thinning_for(dual, MOST_ROWS);
    while (thinning < thinning_for(dual, dual->kind.fewest_rows) &&
           cells * work_of_row(dual, FIRST_ROUNDS) / thinning / thinning > FIRST_WORK)
        thinning *= 2;
    return thinning;
}

row_kind gwi_target_rows(const cover *cover)
{
    return (row_kind){gwi_price_targets, 1,          cover->targets, &cover->defence,
                      cover->window,     FEWEST_ROWS};
}

bool gwi_dual_begin(dual *dual, cover *cover, row_kind kind)
{
    size_t cells = frame_cells(&cover->frame);
    dual->cover = cover;
    dual->kind = kind;
    dual->scale = dual->unit = MIN((1 << 30) / kind.reach->area, 1 << 24);
    dual->rows = gwi_set_new(cover->run, &cover->frame);
    dual->price = gwi_alloc_zeroed(cover->run, cells, sizeof *dual->price);
    dual->load = gwi_alloc_zeroed(cover->run, cells, sizeof *dual->load);
    dual->share = gwi_alloc_zeroed(cover->run, cells, sizeof *dual->share);
    if (!gwi_pool_begin(&dual->pool, cover, DUAL_SIDE, DUAL_SCRATCH))
        return false;
    dual->thinning = first_thinning(dual);
    add_rows(dual);
    /* With no walls and a row for every cell, the first guess is good without iterating. */
    dual->rounds = dual->thinning == 1 && cover->defence.rule.walls == GW_IGNORE ? 0 : FIRST_ROUNDS;
    return cover->run->status == GW_OK;
}

int64_t gwi_site_term(const dual *dual, int cell)
{
    int64_t weight = scaled_amount(dual, site_weight(dual->cover, &dual->cover->frame, cell));
    return MIN(dual->load[cell] - weight, 0);
}

/* Costs are whole numbers, so the bound rounds up. */
int64_t gwi_dual_bound(const dual *dual, int64_t total)
{
    if (dual->kind.sign > 0 && total <= 0)
        return 0;
    int64_t rest = total % dual->scale * dual->heaviest;
    return total / dual->scale * dual->heaviest + rest / dual->scale + (rest % dual->scale > 0);
}

int64_t gwi_dual_work(const dual *dual)
{
    return gwi_set_size(&dual->cover->frame, dual->rows) * work_of_row(dual, dual->rounds);
}

void gwi_dual_pass(dual *dual)
{
    dual->shares = 0;
    gwi_visit_tiles(&dual->pool, 1000 * WORK_PER_EFFORT, dual->kind.visit, dual);
    int most = is_one_tile(&dual->pool) && !has_budget(dual->cover) ? MOST_ROUNDS : MOST_ROUNDS / 4;
    dual->has_shares = dual->rounds > 0;
    dual->passes++;
    /* More rows gain more than more rounds do. */
    if (dual->thinning > thinning_for(dual, MOST_ROWS)) {
        dual->thinning /= 2;
        add_rows(dual);
    } else {
        dual->rounds = (int)clamp(2 * dual->rounds, FIRST_ROUNDS, most);
    }
}
