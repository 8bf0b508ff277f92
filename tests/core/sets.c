/* The solver for explicit sets, against a search through every choice. */
#include "suites.h"

#include "base/numbers.h"
#include "sets/sets.h"
#include "support/require.h"
#include "support/sabotage.h"

enum { MOST_SETS = 14, MOST_ROWS = 24, TRIALS = 300, EFFORT = 25 };

/* A choice of sets is a mask. */
typedef struct instance {
    int set_count, row_count;
    int64_t costs[MOST_SETS];
    int groups[MOST_SETS];
    struct {
        unsigned members;
        int need;
        int64_t worth;
    } rows[MOST_ROWS];
    sets_goal goal;
    int64_t amount;
    unsigned start;
    bool lazy, grouped_needs;
} instance;

typedef struct attempt {
    const instance *instance;
    sets sets;
    sets_answer answer, told;
    unsigned chosen, added; /* sets, and rows */
    int tellings;
} attempt;

static int groups_in(const instance *instance, unsigned mask)
{
    unsigned groups = 0;
    for (; mask; mask &= mask - 1)
        groups |= 1U << instance->groups[__builtin_ctz(mask)];
    return __builtin_popcount(groups);
}

static bool meets(const instance *instance, unsigned chosen, int row)
{
    return groups_in(instance, chosen & instance->rows[row].members) >= instance->rows[row].need;
}

static int64_t cost_of(const instance *instance, unsigned chosen)
{
    int64_t cost = 0;
    for (; chosen; chosen &= chosen - 1)
        cost += instance->costs[__builtin_ctz(chosen)];
    return cost;
}

static int64_t worth_of(const instance *instance, unsigned chosen)
{
    int64_t worth = 0;
    for (int row = 0; row < instance->row_count; row++)
        worth += meets(instance, chosen, row) ? instance->rows[row].worth : 0;
    return worth;
}

/* A cover's rows are all worth 1, and its amount is their number. */
static bool is_valid(const instance *instance, unsigned chosen)
{
    return instance->goal == MOST_WORTH ? cost_of(instance, chosen) <= instance->amount
                                        : worth_of(instance, chosen) >= instance->amount;
}

/* Lower is better. */
static int64_t value_of(const instance *instance, unsigned chosen)
{
    return instance->goal == MOST_WORTH ? -worth_of(instance, chosen) : cost_of(instance, chosen);
}

static unsigned best_choice(const instance *instance)
{
    unsigned all = (1U << instance->set_count) - 1, best = instance->goal == MOST_WORTH ? 0 : all;
    int64_t least = value_of(instance, best);
    for (unsigned chosen = 0; chosen <= all; chosen++) {
        if (instance->goal == MOST_WORTH
                ? !is_valid(instance, chosen) || value_of(instance, chosen) >= least
                : value_of(instance, chosen) >= least || !is_valid(instance, chosen))
            continue;
        best = chosen;
        least = value_of(instance, chosen);
    }
    return best;
}

static int pick(uint64_t *random, const int *options, int count)
{
    return options[random_between(random, 0, count - 1)];
}

static void draw_rows(instance *instance, uint64_t *random, bool grouped)
{
    int most_need = pick(random, (int[]){1, 1, 2, MOST_NEED}, 4),
        percent = random_between(random, 10, 50);
    int64_t worth_unit = random_between(random, 0, 1) ? 1 : MOST_TOTAL_WORTH / MOST_ROWS / 9;
    for (int row = 0; row < instance->row_count; row++) {
        unsigned members = 0;
        for (int set = 0; set < instance->set_count; set++)
            members |= (unsigned)(random_between(random, 0, 99) < percent) << set;
        int need = random_between(random, 1, most_need);
        int64_t worth = random_between(random, 0, 9) * worth_unit;
        if (instance->goal == CHEAPEST_COVER) {
            members |= 1U << random_between(random, 0, instance->set_count - 1);
            need = MIN(need, groups_in(instance, members));
            worth = 1;
        }
        instance->rows[row].members = members;
        instance->rows[row].need = need;
        instance->rows[row].worth = worth;
        instance->grouped_needs |= grouped && need > 1;
    }
}

static instance random_instance(sets_goal goal, uint64_t random)
{
    instance instance = {random_between(&random, 1, MOST_SETS), .goal = goal};
    instance.row_count = random_between(&random, 0, MOST_ROWS);
    int dearest = pick(&random, (int[]){1, 1, 4, 100, MOST_SET_COST / 3}, 5),
        unit = random_between(&random, 1, 3);
    bool grouped = random_between(&random, 0, 1);
    for (int set = 0; set < instance.set_count; set++) {
        instance.costs[set] = unit * random_between(&random, 1, dearest);
        instance.groups[set] =
            set && grouped && random_between(&random, 0, 1) ? instance.groups[set - 1] : set;
    }
    draw_rows(&instance, &random, grouped);
    unsigned all = (1U << instance.set_count) - 1;
    int percent =
        goal == CHEAPEST_COVER ? 100 : random_between(&random, 0, goal == MOST_WORTH ? 60 : 100);
    instance.amount = (goal == MOST_WORTH ? cost_of : worth_of)(&instance, all) * percent / 100;
    instance.start = random_between(&random, 0, 2) ? 0 : (unsigned)random_next(&random) & all;
    instance.lazy = goal == CHEAPEST_COVER && random_between(&random, 0, 1);
    return instance;
}

static int list_mask(unsigned mask, int *sets)
{
    int count = 0;
    for (; mask; mask &= mask - 1)
        sets[count++] = __builtin_ctz(mask);
    return count;
}

static unsigned mask_of(const int *sets, int count)
{
    unsigned mask = 0;
    for (int i = 0; i < count; i++) {
        REQUIRE(!i || sets[i] > sets[i - 1]);
        mask |= 1U << sets[i];
    }
    return mask;
}

static void add_row(attempt *attempt, int row)
{
    const instance *instance = attempt->instance;
    int members[MOST_SETS], count = list_mask(instance->rows[row].members, members);
    gwi_sets_add_row(&attempt->sets, members, count, instance->rows[row].need,
                     instance->rows[row].worth);
}

/* It also adds a row that the choice meets, if one is left. */
static bool add_a_missed_row(void *context, const int *chosen, int count)
{
    attempt *attempt = context;
    bool has_added[2] = {false, false};
    for (int row = 0; row < attempt->instance->row_count; row++) {
        bool is_met = meets(attempt->instance, mask_of(chosen, count), row);
        REQUIRE(is_met || !(attempt->added >> row & 1));
        if (!has_added[is_met] && !(attempt->added >> row & 1)) {
            add_row(attempt, row);
            attempt->added |= 1U << row;
            has_added[is_met] = true;
        }
    }
    return !has_added[false];
}

static void watch(void *context, const sets_answer *answer)
{
    attempt *attempt = context;
    const sets_answer *last = &attempt->told;
    REQUIRE(is_valid(attempt->instance, mask_of(answer->chosen, answer->count)));
    if (attempt->tellings++)
        REQUIRE(attempt->instance->goal == MOST_WORTH
                    ? answer->worth >= last->worth && answer->bound <= last->bound
                    : answer->cost <= last->cost && answer->bound >= last->bound);
    attempt->told = *answer;
}

static gw_status solve(attempt *attempt, int64_t effort, const gw_hooks *hooks)
{
    const instance *instance = attempt->instance;
    int start[MOST_SETS];
    sets_request request = {instance->goal,
                            instance->amount,
                            start,
                            list_mask(instance->start, start),
                            1,
                            attempt,
                            instance->lazy ? add_a_missed_row : NULL,
                            watch};
    gwi_run run;
    gwi_begin(&run, hooks);
    gwi_limit_work(&run, effort);
    if (gwi_sets_begin(&attempt->sets, &run, instance->set_count)) {
        for (int set = 0; set < instance->set_count; set++) {
            attempt->sets.costs[set] = instance->costs[set];
            attempt->sets.groups[set] = instance->groups[set];
        }
        for (int row = 0; row < instance->row_count && !instance->lazy; row++)
            add_row(attempt, row);
        if (gwi_sets_solve(&attempt->sets, &request, &attempt->answer))
            attempt->chosen = mask_of(attempt->answer.chosen, attempt->answer.count);
    }
    return gwi_end(&run);
}

static void require_nothing_wasted(const instance *instance, unsigned chosen)
{
    for (int set = 0; set < instance->set_count; set++) {
        unsigned other = chosen ^ 1U << set;
        if (instance->goal != MOST_WORTH)
            REQUIRE(other > chosen || !is_valid(instance, other));
        else if (other < chosen)
            REQUIRE(worth_of(instance, other) < worth_of(instance, chosen));
        else
            REQUIRE(!is_valid(instance, other) ||
                    worth_of(instance, other) == worth_of(instance, chosen));
    }
}

/* Returns the value and the bound, of which lower is better and higher is tighter. */
static int64_t solve_soundly(const instance *instance, int64_t effort, int64_t *bound)
{
    attempt attempt = {instance};
    REQUIRE(solve(&attempt, effort, NULL) == GW_OK);
    const sets_answer *answer = &attempt.answer;
    REQUIRE(is_valid(instance, attempt.chosen) &&
            answer->cost == cost_of(instance, attempt.chosen));
    REQUIRE(instance->goal == CHEAPEST_COVER ||
            answer->worth == worth_of(instance, attempt.chosen));
    REQUIRE(attempt.tellings && attempt.told.cost == answer->cost &&
            attempt.told.bound == answer->bound);
    REQUIRE(!is_valid(instance, instance->start) ||
            value_of(instance, attempt.chosen) <= value_of(instance, instance->start));
    require_nothing_wasted(instance, attempt.chosen);
    *bound = instance->goal == MOST_WORTH ? -answer->bound : answer->bound;
    return value_of(instance, attempt.chosen);
}

START_TEST(answers_and_bounds_agree_with_exhaustive_search)
{
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        instance instance = random_instance((sets_goal)_i, seed);
        int64_t least = value_of(&instance, best_choice(&instance)), bound;
        int64_t value = solve_soundly(&instance, 0, &bound);
        REQUIRE(bound <= least && least <= value);
        value = solve_soundly(&instance, EFFORT, &bound);
        bool may_stay_open = _i == CHEAPEST_COVER && instance.grouped_needs && bound < least;
        ck_assert_msg(value == least && (bound == least || may_stay_open), "seed %d", (int)seed);
    }
}
END_TEST

START_TEST(a_share_out_of_reach_says_what_can_be_had)
{
    instance instance = {2, 3, {1, 1}, {0, 0}, {{1, 1, 5}, {3, 2, 7}, {0, 1, 9}}, CHEAPEST_SHARE,
                         6};
    attempt attempt = {&instance};
    ck_assert_int_eq(solve(&attempt, EFFORT, NULL), GW_SHARE_UNMET);
    ck_assert_int_eq(attempt.answer.worth, 5);
}
END_TEST

static gw_status solve_through(const void *instance, const gw_hooks *hooks)
{
    return solve(&(attempt){instance}, 1, hooks);
}

START_TEST(a_solve_survives_every_failure)
{
    int allocations = 0;
    for (uint64_t seed = 0; seed < 3; seed++) {
        instance instance = random_instance((sets_goal)_i, seed);
        allocations += fail_every_allocation(solve_through, &instance);
        ck_assert_int_ge(abort_at_every_poll(solve_through, &instance), 1);
    }
    ck_assert_int_ge(allocations, 100);
}
END_TEST

void add_sets_tests(TCase *tests)
{
    tcase_add_loop_test(tests, answers_and_bounds_agree_with_exhaustive_search, 0, 3);
    tcase_add_test(tests, a_share_out_of_reach_says_what_can_be_had);
    tcase_add_loop_test(tests, a_solve_survives_every_failure, 0, 3);
}
