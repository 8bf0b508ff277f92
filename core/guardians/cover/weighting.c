/*
 * Row weighting local search (Gao, Yao, Weise and Li, 2015). It keeps one guardian too few. Each
 * step removes the guardian that defends the least weight alone, adds the best site for a random
 * undefended target, and raises the weight of the targets that stay undefended.
 */
#include "guardians/cover/moves.h"

/* With a spacing, one step in EVICTING_STEP removes rivals even where a site is free. */
enum { EVICTING_STEP = 64 };

/*
 * A target's weight starts at BASE_WEIGHT, and rises by 1 for each step that leaves it undefended.
 * With a smaller base, a few raises would outweigh how many targets a guardian defends.
 */
enum { BASE_WEIGHT = 16, HEAVIEST = 4000 };

static int least_loss_for_its_cost(const moves *moves)
{
    int best = NO_ID;
    float least = 0;
    for (int id = 0; id < moves->id_count; id++) {
        if (moves->coverage.loss[id] == INT32_MAX)
            continue;
        float ratio = (float)moves->coverage.loss[id] / moves->site_cost[moves->site[id]];
        if (best == NO_ID || ratio < least ||
            (ratio == least && moves->rank[id] < moves->rank[best])) {
            best = id;
            least = ratio;
        }
    }
    moves->tile->run->work += moves->id_count / 2;
    return best;
}

/* Ties go to the oldest. The newest is spared while there is another. */
static void remove_least_needed(moves *moves, int newest)
{
    int32_t *loss = moves->coverage.loss;
    bool spares = newest != NO_ID && moves->placed > 1;
    int32_t spared_loss = spares ? loss[newest] : 0;
    if (spares)
        loss[newest] = INT32_MAX;
    int id =
        moves->site_cost
            ? least_loss_for_its_cost(moves)
            : moves->kernels->least_loss(loss, moves->rank, (moves->id_count + 7) & -8) % MOST_IDS;
    if (spares)
        loss[newest] = spared_loss;
    moves->tile->run->work += moves->id_count / 16;
    gwi_remove_guardian(moves, id);
}

static void raise_weights(moves *moves)
{
    coverage *coverage = &moves->coverage;
    for (int i = 0; i < coverage->open_count; i++) {
        int block = coverage->open_blocks[i];
        uint16_t *weight = coverage->weight + block * BLOCK_CELLS;
        for (unsigned rest = coverage->undefended[block]; rest; rest &= rest - 1)
            weight[lowest_bit(rest)] = (uint16_t)MIN(weight[lowest_bit(rest)] + 1, HEAVIEST);
    }
    moves->tile->run->work += 3 * coverage->open_count;
}

static bool has_free_site(moves *moves, int target)
{
    window window = window_of(&moves->tile->of_target, target);
    unsigned free = 0;
    for (int i = 0; i < window.count; i++)
        free |= piece_in(window, i, moves->sites) & moves->rivals.none[block_of(window, i)];
    return free;
}

static int choose_site(moves *moves)
{
    int target = gwi_random_undefended(moves);
    if (moves->rivals.count &&
        (!has_free_site(moves, target) || random_next(&moves->tile->random) % EVICTING_STEP == 0))
        gwi_make_room(moves, target);
    return gwi_best_site(moves, target);
}

/* One step, after which the guardians cost at most `most`. `newest` is the last one's id. */
static void swap(moves *moves, int64_t most, int *newest)
{
    moves->step++;
    moves->tile->run->work += 12;
    while (moves->placed && (moves->cost >= most || moves->placed == MOST_IDS))
        remove_least_needed(moves, *newest);
    int site = moves->coverage.open_count ? choose_site(moves) : NO_SITE;
    if (site != NO_SITE)
        *newest = gwi_add_guardian(moves, site);
    while (moves->cost > most)
        remove_least_needed(moves, *newest);
    gwi_note_if_best(moves);
    raise_weights(moves);
}

/* Returns the steps that the visit may make. Raised weights carry over, but fade. */
static int64_t begin_visit(moves *moves, tile *tile, const improver *improver)
{
    gwi_moves_begin(moves, tile);
    uint16_t *weight = gwi_tile_load(tile, improver->weight, sizeof(uint16_t[BLOCK_CELLS]));
    for (size_t i = 0, cells = frame_cells(&tile->frame); i < cells; i++)
        weight[i] = (uint16_t)(weight[i] * 15 / 16 + BASE_WEIGHT);
    moves->coverage.weight = weight;
    gwi_moves_restore(moves);
    return improver->steps * (moves->placed + 1);
}

static void end_visit(moves *moves, improver *improver)
{
    uint16_t *weight = moves->coverage.weight;
    for (size_t i = 0, cells = frame_cells(&moves->tile->frame); i < cells; i++)
        weight[i] = (uint16_t)(weight[i] - BASE_WEIGHT);
    gwi_tile_store(moves->tile, improver->weight, weight, sizeof(uint16_t[BLOCK_CELLS]));
    gwi_moves_commit(moves);
}

void gwi_cheapen_tile(tile *tile, void *improver)
{
    moves moves;
    int newest = NO_ID;
    for (int64_t steps = begin_visit(&moves, tile, improver);
         steps-- && moves.best_cost && tile_goes_on(tile);)
        swap(&moves, moves.best_cost - 1, &newest);
    /* Ending on another cover of the same cost lets the next visit start somewhere new. */
    for (int i = moves.step / 4 + 1;
         i-- && moves.coverage.unmet && gwi_tick(tile->run, 0) && !tile->run->wrap_up;)
        swap(&moves, moves.best_cost, &newest);
    end_visit(&moves, improver);
}

static bool has_gap(tile *tile)
{
    const mask *undefended = gwi_tile_load(tile, tile->cover->defenders.none, sizeof(mask));
    unsigned gaps = 0;
    for (size_t i = 0; i < frame_blocks(&tile->frame); i++)
        gaps |= undefended[i] & tile->targets[i];
    return gaps;
}

void gwi_repair_tile(tile *tile, void *improver)
{
    if (!has_gap(tile))
        return;
    moves moves;
    int newest = NO_ID;
    for (int64_t steps = begin_visit(&moves, tile, improver);
         steps-- && moves.best_unmet && tile_goes_on(tile);)
        swap(&moves, INT64_MAX, &newest);
    end_visit(&moves, improver);
}
