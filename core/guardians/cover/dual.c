/* Which rows the dual has, and its passes over the board. */
#include "guardians/cover/dual.h"

/* Limits on the rows in one window. Past MOST_ROWS, further rows hardly raise the bound. */
enum { FEWEST_ROWS = 6, MOST_ROWS = 120 };

enum { FIRST_ROUNDS = 20, MOST_ROUNDS = 240, WORK_PER_CELL = 128, SAMPLED_CELLS = 1 << 20 };

static int64_t work_of_round(const dual *dual)
{
    return 2 + dual->kind.window.pieces * 3 / 4;
}

/* The work of one visit to a row. Its other steps take about as much as six rounds. */
static int64_t work_of_row(const dual *dual, int rounds)
{
    return (rounds + 6) * work_of_round(dual) + dual->kind.window.work;
}

/* Windows that are slow to make are used for more rounds. */
static int first_rounds(const dual *dual)
{
    return (int)clamp(2 * dual->kind.window.work / work_of_round(dual), FIRST_ROUNDS,
                      MOST_ROUNDS / 4);
}

/* The level that leaves about MOST_ROWS in a window on open ground. */
static int finest_level(const dual *dual)
{
    return highest_bit((uint64_t)square_root(dual->kind.window.cells / MOST_ROWS) | 1);
}

/* Counts the rows of each level. On a large board it takes a sample of the blocks. */
static void count_rows(dual *dual, int64_t cells)
{
    const frame *frame = &dual->cover->frame;
    int stride = (int)(cells / SAMPLED_CELLS) + 1;
    uint64_t random = 0;
    for (int block = 0; block < (int)frame_blocks(frame) && gwi_tick(dual->cover->run, BLOCK_CELLS);
         block += random_between(&random, 1, 2 * stride - 1))
        for (unsigned rest = dual->kind.cells[block]; rest; rest &= rest - 1)
            dual->row_count[gwi_level_of(dual, frame, block * BLOCK_CELLS + lowest_bit(rest))] +=
                stride;
    for (int level = LEVELS; level--;)
        dual->row_count[level] += dual->row_count[level + 1];
}

/* A large board starts with few rows, so that a first bound comes soon. */
static int first_level(const dual *dual, int64_t cells)
{
    /* Only with walls is counting so far off that a costly first pass pays. */
    int64_t work = dual->kind.reach->rule.walls == GW_IGNORE ? 0 : WORK_PER_CELL * cells;
    int64_t most =
        clamp(work, FIRST_PASS_WORK / 4, FIRST_PASS_WORK) / work_of_row(dual, FIRST_ROUNDS);
    int64_t fewest = dual->kind.fewest_rows * cells / dual->kind.window.cells;
    int level = finest_level(dual);
    while (level < LEVELS && dual->row_count[level] > most && dual->row_count[level + 1] >= fewest)
        level++;
    return level;
}

row_kind gwi_target_rows(const cover *cover)
{
    row_kind kind = {gwi_price_targets, 1, cover->targets, &cover->defence, cover->window};
    kind.fewest_rows = FEWEST_ROWS;
    return kind;
}

bool gwi_dual_begin(dual *dual, cover *cover, row_kind kind)
{
    size_t cells = frame_cells(&cover->frame);
    dual->cover = cover;
    dual->kind = kind;
    dual->scale = dual->unit = MIN((1 << 30) / kind.reach->area, 1 << 24);
    dual->price = gwi_alloc_zeroed(cover->run, cells, sizeof *dual->price);
    dual->load = gwi_alloc_zeroed(cover->run, cells, sizeof *dual->load);
    dual->share = gwi_alloc_zeroed(cover->run, cells, sizeof *dual->share);
    if (!gwi_pool_begin(&dual->pool, cover, DUAL_SIDE, DUAL_SCRATCH))
        return false;
    int64_t open = gwi_set_size(&cover->frame, kind.cells);
    count_rows(dual, open);
    /* Under a budget, a target without a row would count as defended for nothing. */
    dual->level = has_budget(cover) ? 0 : first_level(dual, open);
    /* With no walls and a row for every cell, the first guess is good without iterating. */
    if (dual->level || cover->defence.rule.walls != GW_IGNORE)
        dual->rounds = first_rounds(dual);
    return cover->run->status == GW_OK;
}

int64_t gwi_site_term(const dual *dual, int cell)
{
    int64_t weight = scaled_amount(dual, site_weight(dual->cover, &dual->cover->frame, cell));
    return MIN(dual->load[cell] - weight, 0);
}

/* Costs are whole numbers, so the bound rounds up. */
int64_t gwi_bound_of_total(const dual *dual, int64_t total)
{
    if (dual->kind.sign > 0 && total <= 0)
        return 0;
    int64_t rest = total % dual->scale * dual->heaviest;
    return total / dual->scale * dual->heaviest + rest / dual->scale + (rest % dual->scale > 0);
}

int64_t gwi_dual_work(const dual *dual)
{
    return dual->row_count[dual->level] * work_of_row(dual, dual->rounds);
}

void gwi_dual_pass(dual *dual)
{
    dual->shares = 0;
    gwi_visit_tiles(&dual->pool, 1000 * WORK_PER_EFFORT, dual->kind.visit, dual);
    int most = is_one_tile(&dual->pool) && !has_budget(dual->cover) ? MOST_ROUNDS : MOST_ROUNDS / 4;
    dual->has_shares = dual->rounds > 0;
    dual->passes++;
    /* More rows gain more than more rounds do. */
    if (dual->level > finest_level(dual))
        dual->level--;
    else
        dual->rounds = (int)clamp(2 * dual->rounds, FIRST_ROUNDS, most);
}
