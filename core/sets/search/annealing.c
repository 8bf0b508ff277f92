/*
 * Annealing under a budget. A step drops a column and draws the next from all that fit, the
 * better ones more often. Where costs differ it may trade several for one, and take that back.
 */
#include "sets/search/choice.h"

#include "base/numbers.h"

#include <string.h>

enum { MOST_FLIPS = 32, MOST_NOISE = 12 };

/* Temperatures, as parts of what a chosen column's cost would buy. */
#define HOT 0.4
#define COLD 0.001

/* About exponential: it passes each further unit half as often. */
static double noise(uint64_t *random)
{
    uint64_t bits = random_next(random);
    return __builtin_clzll(bits | UINT64_C(1) << (64 - MOST_NOISE)) +
           (double)(bits & 0xffff) / 0x10000;
}

/* Draws by gain for each unit of cost, where all costs count as at least `least_cost`. */
static int draw_column(choice *choice, int64_t room, int64_t least_cost, double temperature,
                       int hint)
{
    const int64_t *costs = choice->program->costs, *scores = choice->scores;
    int best = NOT_LISTED, count = choice->program->column_count;
    double most = 0;
    int64_t hopeless = 0; /* no score up to this can win */
    for (int i = 0, column = hint; i < count; i++, column = column + 1 < count ? column + 1 : 0) {
        if (scores[column] <= hopeless || costs[column] > room || is_chosen(choice, column))
            continue;
        double value = ((double)scores[column] + temperature * noise(&choice->random)) /
                       (double)MAX(costs[column], least_cost);
        choice->program->run->work += 2;
        if (value > most) {
            best = column;
            most = value;
            hopeless =
                (int64_t)MAX(most * (double)least_cost - (double)MOST_NOISE * temperature, 0);
        }
    }
    gwi_tick(choice->program->run, (size_t)count / 5);
    return best;
}

static void take_step(choice *choice, int64_t budget, double temperature)
{
    const program *program = choice->program;
    int flips[MOST_FLIPS], count = 0;
    int64_t missing = choice->missing;
    int64_t wanted = program->costs[random_between(&choice->random, 0, program->column_count - 1)];
    while (choice->chosen_count && count < MOST_FLIPS / 2 &&
           (!count || budget - choice->cost < wanted)) {
        flips[count] = choice->chosen[random_between(&choice->random, 0, choice->chosen_count - 1)];
        gwi_flip(choice, flips[count++]);
    }
    int dropped = count;
    gwi_tick(program->run, 8);
    for (; count < MOST_FLIPS && choice->cost < budget; count++) {
        flips[count] = draw_column(choice, budget - choice->cost, count == dropped ? wanted : 1,
                                   temperature, dropped ? flips[0] : 0);
        if (flips[count] == NOT_LISTED)
            break;
        gwi_flip(choice, flips[count]);
    }
    bool one_for_one =
        dropped == 1 && count == 2 && program->costs[flips[0]] == program->costs[flips[1]];
    if (!one_for_one && (double)(choice->missing - missing) > temperature * noise(&choice->random))
        while (count)
            gwi_flip(choice, flips[--count]);
}

/* Makes just those columns the chosen ones. Their overlaps serve as marks. */
static void return_to(choice *choice, const int *columns, int count)
{
    for (int i = 0; i < count; i++)
        choice->overlaps[columns[i]] = 1;
    for (int i = choice->chosen_count; i--;)
        if (!choice->overlaps[choice->chosen[i]])
            gwi_flip(choice, choice->chosen[i]);
    for (int i = 0; i < count; i++) {
        choice->overlaps[columns[i]] = 0;
        if (!is_chosen(choice, columns[i]))
            gwi_flip(choice, columns[i]);
    }
}

void gwi_anneal_choice(choice *choice, int64_t budget, int64_t allowed, cooling cooling)
{
    gwi_run *run = choice->program->run;
    int *best = choice->overlapping, best_count = 0;
    gwi_fit_budget(choice, budget);
    for (int64_t least = INT64_MAX;;) {
        if (choice->missing < least) {
            least = choice->missing;
            best_count = choice->chosen_count;
            memcpy(best, choice->chosen, (size_t)best_count * sizeof *best);
        }
        if (least <= allowed || run->work >= cooling.end || !gwi_may_search(run))
            break;
        double left = (double)(cooling.end - run->work) / (double)(cooling.end - cooling.start);
        double typical = cooling.rate * (double)choice->cost / MAX(choice->chosen_count, 1);
        take_step(choice, budget, typical * (HOT * left * left + COLD));
    }
    return_to(choice, best, best_count);
}
