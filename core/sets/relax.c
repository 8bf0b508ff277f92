/* The linear relaxation of a part's core. Its shares and prices carry over from core to core. */
#include "sets/solver.h"

#include "base/numbers.h"
#include "sets/program/relaxation.h"

enum { ROUNDS_PER_RESTART = 60 };

/* A cover has a few high prices, and a budget many low ones. */
#define COVER_BALANCE 2.0F
#define WORTH_BALANCE 0.03F

typedef struct core_relaxation {
    solver *solver;
    part *part;
    relaxation relaxation;
    node root;
    float *caps, *first_prices; /* by row of the core, in the relaxation's unit */
} core_relaxation;

static void take_values(core_relaxation *core)
{
    solver *solver = core->solver;
    const part *part = core->part;
    relaxation *relaxation = &core->relaxation;
    for (int column = 0; column < part->core.column_count; column++) {
        core->root.value[column] = UNDECIDED;
        relaxation->share[column] = MIN(solver->shares[part->core_sets[column]], 1);
    }
    for (int i = 0; i < part->row_count; i++) {
        int row = core_row_of(part, i);
        float cap = gwi_price_cap(solver, part->rows[i]),
              *price = &solver->rows[part->rows[i]].price;
        *price = MIN(*price, cap);
        core->caps[row] += cap / relaxation->unit;
        relaxation->price[row] = core->first_prices[row] += *price / relaxation->unit;
    }
    gwi_tick(solver->run, 3 * (size_t)part->row_count);
}

/*
 * Rows that were merged go the same part of the way to 0 or to their caps. So they keep their
 * differences, which matter to sets outside the core.
 */
static void give_values(const core_relaxation *core)
{
    solver *solver = core->solver;
    const part *part = core->part;
    for (int column = 0; column < part->core.column_count; column++)
        solver->shares[part->core_sets[column]] = core->relaxation.share[column];
    for (int i = 0; i < part->row_count; i++) {
        int row = core_row_of(part, i);
        float first = core->first_prices[row], last = core->relaxation.price[row];
        float *price = &solver->rows[part->rows[i]].price;
        if (last < first)
            *price *= last / first;
        else if (first < core->caps[row])
            *price += (gwi_price_cap(solver, part->rows[i]) - *price) * (last - first) /
                      (core->caps[row] - first);
    }
    gwi_tick(solver->run, 3 * (size_t)part->row_count);
}

static void iterate(core_relaxation *core, int rounds)
{
    relaxation *relaxation = &core->relaxation;
    part *part = core->part;
    if (part->balance == 0)
        part->balance = core->solver->rate > 0 ? WORTH_BALANCE : COVER_BALANCE;
    relaxation->caps = core->caps;
    for (; rounds > 0 && gwi_may_search(core->solver->run); rounds -= ROUNDS_PER_RESTART) {
        relaxation->balance = part->balance;
        gwi_relaxation_load(relaxation, &core->root);
        gwi_relax(relaxation, &core->root, MIN(rounds, ROUNDS_PER_RESTART));
        part->balance = gwi_better_balance(relaxation);
    }
}

double gwi_relax_core(solver *solver, part *part, int rounds)
{
    size_t columns = (size_t)part->core.column_count, rows = (size_t)part->core.row_count;
    core_relaxation core = {solver, part};
    core.root.value = gwi_alloc(solver->run, columns, 1);
    core.root.chosen = gwi_alloc_zeroed(solver->run, rows, sizeof(int));
    core.caps = gwi_alloc_zeroed(solver->run, 2 * rows, sizeof(float));
    if (!gwi_relaxation_begin(&core.relaxation, &part->core))
        return 0;
    core.first_prices = core.caps + rows;
    take_values(&core);
    iterate(&core, rounds);
    give_values(&core);
    double cost = 0;
    for (size_t column = 0; column < columns; column++)
        cost += core.relaxation.share[column] * (double)part->core.costs[column];
    gwi_relaxation_end(&core.relaxation);
    gwi_free(core.root.value);
    gwi_free(core.root.chosen);
    gwi_free(core.caps);
    return cost;
}
