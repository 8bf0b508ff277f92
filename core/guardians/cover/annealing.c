/*
 * Simulated annealing for a budget. A random guardian is lifted, and offered the best other site
 * for an undefended target: mostly one of its own, and sometimes one anywhere in the tile.
 */
#include "guardians/cover/moves.h"

enum { HEAVIEST = 255, DISTANT_MOVE = 4 };

/* Weights only guide the choice of a site, so the leading 8 bits of the demand are enough. */
static void weigh_by_demand(moves *moves)
{
    tile *tile = moves->tile;
    coverage *coverage = &moves->coverage;
    size_t cells = frame_cells(&tile->frame);
    uint32_t heaviest = 1;
    coverage->weight = gwi_tile_take(tile, cells, sizeof(uint16_t));
    for (size_t i = 0; coverage->demand && i < cells; i++)
        heaviest = MAX(heaviest, coverage->demand[i]);
    int shift = MAX(highest_bit(heaviest) - highest_bit(HEAVIEST), 0);
    for (size_t i = 0; i < cells; i++)
        coverage->weight[i] =
            (uint16_t)(coverage->demand ? MAX(coverage->demand[i] >> shift, 1) : 1);
    tile->run->work += (int64_t)cells / 16;
}

static int random_id(moves *moves)
{
    int id;
    do
        id = random_between(&moves->tile->random, 0, moves->id_count - 1);
    while (moves->site[id] == NO_SITE);
    return id;
}

/* An undefended target in reach of a site, or else any. */
static int target_near(moves *moves, int site)
{
    window window = window_of(&moves->tile->of_site, site);
    int count = 0;
    for (int i = 0; i < window.count; i++) {
        moves->cells[count] = i;
        count += piece_in(window, i, moves->coverage.undefended) != 0;
    }
    if (!count)
        return gwi_random_undefended(moves);
    int piece = moves->cells[random_between(&moves->tile->random, 0, count - 1)];
    return random_cell(block_of(window, piece), piece_in(window, piece, moves->coverage.undefended),
                       random_next(&moves->tile->random));
}

static int64_t gain_of(moves *moves, int site)
{
    window window = window_of(&moves->tile->of_site, site);
    int64_t gain = 0;
    for (int i = 0; i < window.count; i++)
        gain += demand_of(&moves->coverage, block_of(window, i),
                          piece_in(window, i, moves->coverage.undefended));
    moves->tile->run->work += window.count;
    return gain;
}

static void try_move(moves *moves, int64_t most, float temperature)
{
    uint64_t *random = &moves->tile->random;
    int64_t tolerated = moves->coverage.unmet + tolerance_at(temperature, random_next(random));
    /* A spacing may leave no room for the whole budget, so a spare guardian is not always tried. */
    int home = NO_SITE;
    if (moves->placed == most || (moves->placed && random_next(random) & 1)) {
        gwi_remove_guardian(moves, random_id(moves));
        home = moves->last_removed;
    }
    bool distant = home == NO_SITE || random_between(random, 0, DISTANT_MOVE) == 0;
    int site =
        gwi_best_site(moves, distant ? gwi_random_undefended(moves) : target_near(moves, home));
    if (site != NO_SITE && moves->coverage.unmet - gain_of(moves, site) <= tolerated)
        gwi_add_guardian(moves, site);
    else if (home != NO_SITE)
        gwi_add_guardian(moves, home);
    moves->tile->run->work += 16;
    gwi_note_if_best(moves);
}

void gwi_anneal_tile(tile *tile, void *context)
{
    const improver *improver = context;
    moves moves;
    gwi_moves_begin(&moves, tile);
    weigh_by_demand(&moves);
    gwi_moves_restore(&moves);
    int64_t most = moves.placed + MIN(tile->spare_budget, MOST_MOVED);
    cooling cooling = cooling_for(tile, improver, improver->steps * most);
    while (moves.best_unmet && keeps_cooling(&cooling))
        try_move(&moves, most, improver->typical_loss * cooling.temperature);
    gwi_moves_commit(&moves);
}
