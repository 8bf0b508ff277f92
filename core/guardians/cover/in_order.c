/* First placements that take one pass over the board. */
#include "guardians/cover/cover.h"

/* The sites weighed for one target are fewer where that would take more than GREEDY_WORK in all. */
enum { CANDIDATES = 30, FEWEST_CANDIDATES = 5, GREEDY_WORK = 100 * WORK_PER_EFFORT };

/* The edges of a band of rows waste guardians, so a band is at least so many windows high. */
enum { BAND_WINDOWS = 8, LOWEST_BAND = 128, MOST_BANDS = 16 };

/* A pass goes over the even bands of the board at once, and then over the odd ones. */
typedef struct pass {
    const cover *cover;
    const mask *sites;
    int candidates, bands, parity;
} pass;

static unsigned free_in_piece(const cover *cover, const pass *pass, window window, int piece)
{
    unsigned cells = piece_in(window, piece, pass->sites);
    return cover->clashes ? cells & cover->rivals.none[block_of(window, piece)] : cells;
}

/*
 * Cuts the free sites that reach a target into equal runs, and lists one site of each. Later sites
 * tend to defend more that is new, so it is the one that comes latest for its weight.
 */
static int sample_sites(cover *cover, const pass *pass, int target, int sites[CANDIDATES])
{
    window window = window_of(&cover->defence, target);
    int most = is_hurried(cover) ? 1 : pass->candidates, total = 0, count = 0, passed = 0;
    for (int i = 0; i < window.count; i++)
        total += mask_size(free_in_piece(cover, pass, window, i));
    int64_t best_place = 0, best_weight = 1;
    for (int i = 0; i < window.count; i++) {
        for (unsigned cells = free_in_piece(cover, pass, window, i); cells; cells &= cells - 1) {
            int site = block_of(window, i) * BLOCK_CELLS + lowest_bit(cells);
            int64_t weight = site_weight(cover, &cover->frame, site);
            if (++passed * best_weight >= best_place * weight) {
                sites[count] = site;
                best_place = passed;
                best_weight = weight;
            }
            if (passed * most >= (count + 1) * total) {
                count++;
                best_place = 0;
            }
        }
    }
    cover->run->work += cover->weights ? total : total / 2;
    return count;
}

/* Returns false if no site of the target is free. */
static bool defend(cover *cover, const pass *pass, int target)
{
    int sites[CANDIDATES], count = sample_sites(cover, pass, target, sites), best = -1;
    int64_t best_gain = 0, best_weight = 1;
    for (int i = 0; i < count; i++) {
        int64_t gain = gwi_gain_of(cover, sites[i]);
        int64_t weight = site_weight(cover, &cover->frame, sites[i]);
        if (gain * best_weight >= best_gain * weight &&
            (weight || best_weight || gain >= best_gain)) {
            best = sites[i];
            best_gain = gain;
            best_weight = weight;
        }
    }
    if (best >= 0)
        gwi_place(cover, best);
    return best >= 0;
}

static int walls_beside(const cover *cover, int cell)
{
    spot at = spot_of(&cover->frame, cell);
    return 4 - bit_at(cover->cells, at.row - 1, at.column) -
           bit_at(cover->cells, at.row + 1, at.column) -
           bit_at(cover->cells, at.row, at.column - 1) -
           bit_at(cover->cells, at.row, at.column + 1);
}

/*
 * Defends the targets with at least so many walls beside them, in some of the frame's rows of
 * blocks. In a hurry it stops at a target that has no free site, if every target must be defended
 * or most of the later ones will have none either.
 */
static void sweep(cover *cover, const pass *pass, int first, int end, int fewest_walls)
{
    frame above = cover->frame;
    above.rows = end;
    for (cursor at = {first * above.stride}; next_in_set(&above, cover->targets, &at);) {
        at.rest &= cover->defenders.none[at.block];
        if (!has_cell(cover->defenders.none, at.cell) ||
            (fewest_walls && gwi_tick(cover->run, 1) &&
             walls_beside(cover, at.cell) < fewest_walls))
            continue;
        if (!spare_budget(cover) || !gwi_tick(cover->run, 8))
            return;
        if (pass->sites != cover->sites && !gwi_any_near(&cover->defence, at.block, pass->sites))
            at.rest = 0;
        else if (!defend(cover, pass, at.cell) && is_hurried(cover) &&
                 (!has_budget(cover) || is_spread_out(cover)))
            return;
    }
}

/* With sight, targets in corners have the fewest sites, so they go first. */
static void defend_rows(cover *cover, const pass *pass, int first, int end)
{
    if (cover->defence.rule.walls == GW_SIGHT && !has_budget(cover))
        sweep(cover, pass, first, end, 2);
    sweep(cover, pass, first, end, 0);
}

/*
 * The copy shares the placement's planes, and has its own run and windows. A band reads and writes
 * at most two extents beyond its rows, so bands of one parity never touch the same block.
 */
static void defend_band(void *context, int thread, size_t piece)
{
    const pass *pass = context;
    cover own = *pass->cover;
    int band = 2 * (int)piece + pass->parity, rows = own.frame.rows;
    gwi_run *run = own.team->runs[thread];
    own.hurry_after += run->work - own.run->work;
    own.run = run;
    if (!gwi_reach_begin(&own.defence, run, own.task->defence, own.cells, &own.frame) ||
        !gwi_reach_begin(&own.clash, run, own.task->clash, own.cells, &own.frame))
        return;
    defend_rows(&own, pass, rows * band / pass->bands, rows * (band + 1) / pass->bands);
    gwi_reach_end(&own.defence);
    gwi_reach_end(&own.clash);
}

bool gwi_defend_in_order(cover *cover, const mask *sites)
{
    int64_t guardians = 2 * gwi_set_size(&cover->frame, cover->targets) / cover->window.cells + 1;
    int64_t candidates =
        clamp(GREEDY_WORK / (guardians * cover->window.work), FEWEST_CANDIDATES, CANDIDATES);
    int height =
        MAX(BAND_WINDOWS * 2 * round_up_to_block(farthest_extent(cover->task).row), LOWEST_BAND);
    int bands = has_budget(cover) ? 0 : MIN(cover->cells->height / height, MOST_BANDS) & -4;
    pass pass = {cover, sites, (int)candidates, bands};
    for (; bands && pass.parity < 2 && cover->run->status == GW_OK; pass.parity++)
        gwi_team_run(cover->team, (size_t)bands / 2, defend_band, &pass);
    cover->placed = gwi_set_size(&cover->frame, cover->chosen);
    /* A team leaves out pieces once the run wraps up. */
    if (!bands || cover->run->wrap_up)
        defend_rows(cover, &pass, 0, cover->frame.rows);
    return cover->run->status == GW_OK;
}

bool gwi_place_what_fits(cover *cover, const gw_grid *wanted)
{
    for (ptrdiff_t i = 0; wanted && i < word_count(wanted); i++) {
        for (uint64_t bits = wanted->words[i]; bits && spare_budget(cover); bits &= bits - 1) {
            spot at = first_in_word(wanted, i, bits);
            int site = cell_at(&cover->frame, at.row, at.column);
            if (!gwi_tick(cover->run, 2))
                return false;
            if (cover->defends ? gwi_gain_of(cover, site) > 0 : is_free(cover, site))
                gwi_place(cover, site);
        }
    }
    return true;
}
