/* GW_MOST: the heaviest placement that keeps the spacing, and leaves no site free. */
#include "guardians/cover/goals.h"

enum { WEIGHT_BANDS = 8, FEWEST_CLIQUES = 60 };

/* Puts guardians on the free sites of a box, and adds them to the cost. It never polls. */
static void fill(cover *cover, box box)
{
    for (int row = box.top; row < box.bottom && cover->run->status == GW_OK; row += BLOCK_SIDE) {
        int block = cell_at(&cover->frame, row, box.left) / BLOCK_CELLS;
        for (int column = box.left; column < box.right; column += BLOCK_SIDE, block++) {
            for (unsigned free; (free = cover->sites[block] & cover->rivals.none[block]);) {
                int site = block * BLOCK_CELLS + lowest_bit(free);
                gwi_place(cover, site);
                cover->cost -= site_weight(cover, &cover->frame, site);
            }
        }
        cover->run->work += (box.right - box.left) / 16;
    }
}

/* Fills the free sites in bands of weight, the heaviest first. In a hurry, any order does. */
static bool complete(cover *cover)
{
    int64_t heaviest = gwi_largest_amount(cover, cover->sites, cover->weights);
    for (int band = cover->weights ? WEIGHT_BANDS - 1 : 0; band >= 0; band--) {
        band = is_hurried(cover) ? 0 : band;
        for (cursor at = {0}; next_cell(cover, cover->sites, &at);) {
            if (is_free(cover, at.cell) &&
                site_weight(cover, &cover->frame, at.cell) * WEIGHT_BANDS >= heaviest * band)
                gwi_place(cover, at.cell);
            at.rest &= cover->rivals.none[at.block];
        }
    }
    return gwi_recount(cover);
}

static bool start(cover *cover)
{
    return gwi_place_what_fits(cover, cover->task->problem->start) && complete(cover) &&
           gwi_try_lattices(cover, &cover->clash, complete);
}

/* Without walls, the board is cut into the largest squares that hold only one guardian. */
static int64_t count_bound(cover *cover)
{
    rule rule = cover->clash.rule;
    int64_t side = 1;
    while (rule.walls == GW_IGNORE && gwi_rule_half_width(rule, (int)side) >= side)
        side++;
    int64_t squares =
        (cover->cells->height + side - 1) / side * ((cover->cells->width + side - 1) / side);
    return cover->settled - gwi_total_of_largest(cover, cover->sites, cover->weights, squares);
}

static bool begin_search(improver *improver, cover *cover)
{
    static const local_search plain = {gwi_pack_tile, PACKING_SCRATCH, 20, 2, 200, 8, 0.085F,
                                       0.05F},
                              weighted = {gwi_pack_tile, PACKING_SCRATCH, 6, 2, 200, 8, 0.1F,
                                          0.02F};
    return gwi_improver_begin(improver, cover, cover->weights ? &weighted : &plain);
}

static bool begin_dual(dual *dual, cover *cover)
{
    dual->clique = gwi_large_clique(&cover->clash);
    int64_t pieces = dual->clique.size / 12 + 3;
    /* A site's rivals cover about four cliques' area. */
    typical window = {4 * dual->clique.size, pieces, pieces};
    row_kind cliques = {gwi_price_cliques, -1, cover->sites, &cover->clash, window, FEWEST_CLIQUES};
    if (!gwi_dual_begin(dual, cover, cliques))
        return false;
    for (int i = 0; i < dual->pool.threads; i++) {
        gwi_reach_cliques(&dual->pool.tiles[i]->of_rival, &dual->clique);
        dual->pool.tiles[i]->run->work = 0; /* it must not depend on the number of threads */
    }
    dual->heaviest = gwi_largest_amount(cover, cover->sites, cover->weights);
    int64_t total = cover->weights ? 0 : -gwi_set_size(&cover->frame, cover->sites) * dual->unit;
    for (cursor at = {0}; cover->weights && next_cell(cover, cover->sites, &at);)
        total += gwi_site_term(dual, at.cell);
    dual->total = total;
    return cover->run->status == GW_OK;
}

const goal gwi_most_goal = {
    .per_weight = -1,
    .start = start,
    .count_bound = count_bound,
    .begin_search = begin_search,
    .begin_dual = begin_dual,
    .dual_pass = gwi_dual_pass,
    .refill = fill,
    .finish = gwi_recount,
};
