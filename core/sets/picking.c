/* Which sets go into a core. Every row gets enough of them to be met. */
#include "sets/solver.h"

#include "base/numbers.h"

enum { MOST_PICKS = 8 };

#define LEAST_SHARE 0.001F

/* Sets of different groups, by falling merit. */
typedef struct ranking {
    int sets[MOST_PICKS + 1], count, most;
} ranking;

static void rank_set(const solver *solver, ranking *ranking, int set)
{
    const int *groups = solver->sets->groups;
    int at = 0;
    while (at < ranking->count && groups[ranking->sets[at]] != groups[set])
        at++;
    if (at < ranking->count && solver->merits[ranking->sets[at]] >= solver->merits[set])
        return;
    ranking->count += at == ranking->count && at < ranking->most;
    for (; at && solver->merits[ranking->sets[at - 1]] < solver->merits[set]; at--)
        ranking->sets[at] = ranking->sets[at - 1];
    ranking->sets[at] = set;
}

/* Picks the row's sets of the highest merit, which is returned. A merit of 0 is never picked. */
static double pick_for_row(solver *solver, int row, int most)
{
    const double *merits = solver->merits;
    ranking ranking = {.most = MIN(most, MOST_PICKS)};
    double least = 0;
    size_t work = (size_t)solver->sets->rows[row].size / 4;
    const set_interval *end = intervals_end(solver->sets, row);
    for (const set_interval *at = intervals_of(solver->sets, row); at < end; at++, work++) {
        for (int set = at->first; set < at->end; set++) {
            if (merits[set] <= least)
                continue;
            rank_set(solver, &ranking, set);
            least = ranking.count == ranking.most ? merits[ranking.sets[ranking.count - 1]] : 0;
            work += 4 + (size_t)ranking.count / 2;
        }
    }
    for (int i = 0; i < ranking.count; i++)
        solver->picked[ranking.sets[i]] = true;
    gwi_tick(solver->run, work);
    return ranking.count ? merits[ranking.sets[0]] : 0;
}

/* With a row's cheapest sets in the core, the core can add to a choice whenever any set can. */
static void pick_cheapest(solver *solver, const part *part)
{
    for (int i = 0; i < solver->listed_count; i++)
        solver->merits[solver->listed[i]] = 1 / (double)solver->costs[solver->listed[i]];
    for (int i = 0; i < part->row_count && solver->run->status == GW_OK; i++)
        pick_for_row(solver, part->rows[i], solver->sets->rows[part->rows[i]].need);
}

double gwi_pick_sets(solver *solver, const part *part, int breadth, double enough)
{
    double extra = gwi_rate_sets(solver, part), highest = 0;
    for (int i = 0; i < solver->listed_count; i++) {
        int set = solver->listed[i];
        solver->picked[set] = solver->shares[set] > LEAST_SHARE || solver->merits[set] > enough;
    }
    for (int i = 0; i < part->row_count && solver->run->status == GW_OK; i++) {
        int row = part->rows[i];
        double best = pick_for_row(solver, row, solver->sets->rows[row].need + breadth);
        double fitted = (solver->rows[row].price + extra) / best;
        solver->rows[row].fitted = (float)MIN(fitted, gwi_price_cap(solver, row));
        highest = MAX(highest, best);
    }
    if (solver->request->goal == MOST_WORTH && solver->cheapest < solver->dearest)
        pick_cheapest(solver, part);
    return highest;
}

int gwi_pick_promising(solver *solver, dual_bound dual, int64_t most)
{
    int count = 0;
    for (int i = 0; i < solver->listed_count; i++) {
        int set = solver->listed[i];
        int64_t reduced = solver->costs[set] * dual.per_cost - solver->loads[set];
        solver->picked[set] = reduced <= most - dual.value && solver->costs[set] <= solver->budget;
        count += solver->picked[set];
    }
    gwi_tick(solver->run, (size_t)solver->listed_count);
    return count;
}
