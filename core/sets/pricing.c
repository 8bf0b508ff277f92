/*
 * Passes over all the sets of a part. The prices are floats, and only have to be good: the bound is
 * worked out in integers, and holds for any prices.
 */
#include "sets/solver.h"

#include "base/numbers.h"

/* Scaled prices, times their rows' needs, add up to less than this. */
#define MOST_TOTAL (INT64_C(1) << 58)

static void mark_interval(uint64_t *marks, set_interval interval)
{
    for (int set = interval.first; set < interval.end; set = (set | 63) + 1)
        marks[set / 64] |= UINT64_MAX >> (64 - MIN(interval.end - set, 64)) << set % 64;
}

void gwi_list_sets(solver *solver, const part *part)
{
    const sets *sets = solver->sets;
    int low = sets->set_count, high = 0;
    for (int i = 0; i < part->row_count; i++) {
        const set_interval *first = intervals_of(sets, part->rows[i]),
                           *end = intervals_end(sets, part->rows[i]);
        low = MIN(low, first->first);
        high = MAX(high, end[-1].end);
        for (const set_interval *at = first; at < end; at++)
            mark_interval(solver->marks, *at);
        gwi_tick(solver->run, (size_t)(end - first) / 2 + 1);
    }
    solver->listed_count = 0;
    for (int word = low / 64; word <= high / 64; word++)
        for (uint64_t *bits = solver->marks + word; *bits; *bits &= *bits - 1)
            solver->listed[solver->listed_count++] = word * 64 + __builtin_ctzll(*bits);
    gwi_tick(solver->run, (size_t)solver->listed_count + (size_t)MAX(high - low, 0) / 128);
}

float gwi_price_cap(const solver *solver, int row)
{
    const set_row *own = solver->sets->rows + row;
    double cap =
        solver->rate > 0 ? (double)own->worth / (solver->rate * own->need) : (double)MOST_SET_COST;
    return (float)MIN(cap, (double)solver->dearest);
}

static dual_bound units_of(const solver *solver, const part *part)
{
    if (solver->rate == 0)
        return (dual_bound){
            0, MAX(MOST_TOTAL / MOST_NEED / solver->dearest / (part->row_count + 1), 1)};
    int64_t per_worth = MOST_TOTAL / 16 / solver->total_worth;
    double per_cost =
        MIN(solver->rate * (double)per_worth, (double)MOST_TOTAL / (double)solver->dearest);
    return (dual_bound){0, MAX((int64_t)per_cost, 1), per_worth};
}

static int64_t scaled_price(const solver *solver, dual_bound units, int row, bool fitted)
{
    const set_row *own = solver->sets->rows + row;
    double price = fitted ? solver->rows[row].fitted : solver->rows[row].price;
    int64_t scaled =
        (int64_t)(MIN(MAX(price, 0), (double)solver->dearest) * (double)units.per_cost);
    return units.per_worth ? MIN(scaled, own->worth * units.per_worth / own->need) : scaled;
}

/* Loads are summed as differences from one set to the next. `extra` is added to every price. */
static void sum_loads(solver *solver, const part *part, dual_bound units, bool fitted,
                      int64_t extra)
{
    int64_t *loads = solver->loads;
    const int *listed = solver->listed;
    for (int i = 0; i < solver->listed_count; i++)
        loads[listed[i]] = loads[listed[i] + 1] = 0;
    for (int i = 0; i < part->row_count; i++) {
        int row = part->rows[i];
        int64_t price = scaled_price(solver, units, row, fitted) + extra;
        const set_interval *at = intervals_of(solver->sets, row),
                           *end = intervals_end(solver->sets, row);
        gwi_tick(solver->run, (size_t)(price ? end - at : 0) / 3 + 4);
        for (; at < end && price; at++) {
            loads[at->first] += price;
            loads[at->end] -= price;
        }
    }
    for (int i = 1; i < solver->listed_count; i++)
        loads[listed[i]] += listed[i - 1] == listed[i] - 1 ? loads[listed[i - 1]] : 0;
    gwi_tick(solver->run, (size_t)solver->listed_count);
}

static int64_t bound_at(solver *solver, const part *part, dual_bound units, bool fitted)
{
    int64_t bound = 0;
    sum_loads(solver, part, units, fitted, 0);
    for (int i = 0; i < part->row_count; i++)
        bound += solver->sets->rows[part->rows[i]].need *
                 scaled_price(solver, units, part->rows[i], fitted);
    for (int i = 0; i < solver->listed_count && bound > -MOST_TOTAL; i++) {
        int set = solver->listed[i];
        if (solver->costs[set] <= solver->budget)
            bound -= MAX(solver->loads[set] - solver->costs[set] * units.per_cost, 0);
    }
    return bound > -MOST_TOTAL ? bound : -MOST_TOTAL;
}

dual_bound gwi_dual_bound(solver *solver, const part *part)
{
    dual_bound bound = units_of(solver, part);
    int64_t plain = bound_at(solver, part, bound, false);
    bound.value = bound_at(solver, part, bound, true);
    if (plain > bound.value)
        bound.value = bound_at(solver, part, bound, false);
    return bound;
}

/* A little on every price breaks ties in favour of the sets with more rows. */
double gwi_rate_sets(solver *solver, const part *part)
{
    dual_bound units = units_of(solver, part);
    int64_t total = 0;
    for (int i = 0; i < part->row_count; i++)
        total += scaled_price(solver, units, part->rows[i], false);
    int64_t extra = total / (part->row_count + 1) / 0x10000 + 1;
    sum_loads(solver, part, units, false, extra);
    for (int i = 0; i < solver->listed_count; i++) {
        int set = solver->listed[i];
        double merit = (double)solver->loads[set] / (double)(solver->costs[set] * units.per_cost);
        solver->merits[set] = solver->costs[set] <= solver->budget ? merit : 0;
    }
    gwi_tick(solver->run, (size_t)solver->listed_count + 2 * (size_t)part->row_count);
    return (double)extra / (double)units.per_cost;
}
