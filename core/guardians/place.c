/* The entry point for guardians: checks the request, removes pins and chooses the engine. */
#include "guardians/dp/exact.h"
#include "guardians/matching/matching.h"
#include "guardians/mincut/mincut.h"
#include "guardians/search/search.h"

static bool is_bipartite(const gw_guardians_options *options)
{
    return options->goal == GW_MOST && options->neighbors != 8;
}

const char *gw_guardians_conflict(const gw_guardians_options *options, bool weighted)
{
    if (!options)
        return NULL;
    gw_method method = options->method;
    bool matching_applies = is_bipartite(options) && !weighted;
    if ((unsigned)options->goal > GW_FEWEST || (unsigned)method > GW_SEARCH)
        return "the goal or the method is unknown";
    if (options->neighbors != 0 && options->neighbors != 4 && options->neighbors != 8)
        return "neighbors must be 4 or 8";
    if (method == GW_MATCHING && !matching_applies)
        return "method=matching needs goal=most, neighbors=4 and no weights";
    if (method == GW_MINCUT && !is_bipartite(options))
        return "method=mincut needs goal=most and neighbors=4";
    if (options->certificate && (!matching_applies || (method != GW_AUTO && method != GW_MATCHING)))
        return "certificate needs goal=most, neighbors=4, no weights, and method auto or matching";
    if (options->ways && (weighted || (method != GW_AUTO && method != GW_DP)))
        return "ways needs method auto or dp, and no weights";
    return NULL;
}

static bool valid_board(const gw_board *board)
{
    if (!board || !board->cells || (board->pins && !same_size(board->pins, board->cells)))
        return false;
    const gw_grid *cells = board->cells;
    uint64_t invalid = 0;
    for (ptrdiff_t i = 0; board->pins && i < word_count(cells); i++)
        invalid |= board->pins->words[i] & ~cells->words[i];
    for (size_t i = 0; board->weights && i < (size_t)cells->height * (size_t)cells->width; i++)
        invalid |= board->weights[i] > GW_MAX_WEIGHT;
    return !invalid;
}

static bool remove_pins(task *task, const gw_grid *pins)
{
    gw_grid *rest = gwi_grid_copy(task->run, task->cells);
    if (!rest)
        return false;
    for (ptrdiff_t i = 0; i < word_count(rest); i++) {
        uint64_t hit = attacked(pins, i, task->diagonal);
        if (hit & pins->words[i])
            return gwi_fail(task->run, GW_PINS_ATTACK);
        rest->words[i] &= ~(hit | pins->words[i]);
        task->guardians->words[i] = pins->words[i];
    }
    task->cells = rest;
    return true;
}

static gw_method first_method(const gw_guardians_options *options, bool weighted)
{
    if (options->certificate)
        return GW_MATCHING;
    if (options->ways)
        return GW_DP;
    if (options->method == GW_AUTO && is_bipartite(options))
        return weighted ? GW_MINCUT : GW_MATCHING;
    return options->method;
}

/* Solves the narrow parts exactly, and searches whatever is left. */
static bool solve_mixed(task *task, uint64_t seed, gw_placement *out, int64_t *gap)
{
    gw_grid *wide = gwi_grid_like(task->run, task->cells);
    if (!wide || !gwi_solve_narrow_parts(task, wide))
        return false;
    out->method = gw_grid_count(wide) ? GW_SEARCH : GW_DP;
    task->cells = wide;
    return out->method == GW_DP || gwi_search(task, seed, gap);
}

/* `gap` is how much better than the placement the best one might still be. */
static bool solve(task *task, const gw_guardians_options *options, gw_placement *out, int64_t *gap)
{
    if (options->ways && !gwi_count_ways(task, &out->ways))
        return false;
    out->method = first_method(options, task->weights != NULL);
    switch (out->method) {
    case GW_MATCHING:
        return gwi_solve_by_matching(task, options->certificate, &out->across, &out->down);
    case GW_MINCUT:
        return gwi_solve_by_mincut(task);
    case GW_DP:
        return gwi_solve_all_parts(task);
    case GW_SEARCH:
        return gwi_search(task, options->seed, gap);
    default:
        return solve_mixed(task, options->seed, out, gap);
    }
}

gw_status gw_place_guardians(const gw_board *board, const gw_guardians_options *options,
                             const gw_hooks *hooks, gw_placement *placement)
{
    gw_guardians_options chosen = options ? *options : (gw_guardians_options){0};
    *placement = (gw_placement){0};
    if (!valid_board(board) || gw_guardians_conflict(&chosen, board->weights != NULL))
        return GW_INVALID;

    gwi_run run;
    gwi_begin(&run, hooks);
    gw_placement out = {.guardians = gwi_grid_like(&run, board->cells)};
    task task = {&run,        board->cells,          board->weights,
                 chosen.goal, chosen.neighbors == 8, out.guardians};
    int64_t gap = 0;
    if (out.guardians && gwi_poll(&run) && (!board->pins || remove_pins(&task, board->pins)) &&
        solve(&task, &chosen, &out, &gap) && run.status == GW_OK) {
        out.count = gw_grid_count(out.guardians);
        out.value = task.weights ? gwi_total_weight(&task, out.guardians) : out.count;
        out.bound = out.value - cost_sign(&task) * gap;
        out.optimal = gap == 0;
        gwi_keep(out.guardians);
        gwi_keep(out.across);
        gwi_keep(out.down);
        gwi_keep(out.ways);
        *placement = out;
    }
    return gwi_end(&run);
}

void gw_placement_free(gw_placement *placement)
{
    gwi_free(placement->guardians);
    gwi_free(placement->across);
    gwi_free(placement->down);
    gwi_free(placement->ways);
    *placement = (gw_placement){0};
}
