/* The covering engine and the checker against exhaustive search, which reads the rules itself. */
#include "suites.h"

#include "support/families.h"
#include "support/floors.h"

/* Boards of this many cells have at most 2^16 placements. */
enum { MOST_CELLS = 16, ROUNDS = 110 };

/* Cell i is bit i of every mask. */
typedef struct rules {
    int count;
    uint32_t defends[MOST_CELLS], clashes[MOST_CELLS];
    uint32_t cells, sites, targets, pins;
} rules;

static uint32_t mask_of(const gw_grid *grid, uint32_t otherwise)
{
    uint32_t mask = 0;
    int width = grid ? gw_grid_width(grid) : 0;
    for (int i = 0; grid && i < gw_grid_height(grid) * width; i++)
        mask |= (uint32_t)gw_grid_get(grid, i / width, i % width) << i;
    return grid ? mask : otherwise;
}

static rules rules_of(const floor_plan *plan)
{
    int width = gw_grid_width(plan->cells);
    rules rules = {gw_grid_height(plan->cells) * width, .cells = mask_of(plan->cells, 0)};
    rules.sites = rules.cells & mask_of(plan->sites, UINT32_MAX);
    rules.targets = rules.cells & mask_of(plan->targets, UINT32_MAX);
    rules.pins = mask_of(plan->pins, 0);
    for (int a = 0; a < rules.count; a++) {
        for (int b = 0; b < rules.count && rules.cells >> a & 1; b++) {
            position from = {a / width, a % width}, to = {b / width, b % width};
            uint32_t bit = rules.cells & 1U << b;
            rules.defends[a] |= bit && plan_defends(plan, from, to) ? bit : 0;
            rules.clashes[a] |= bit && a != b && plan_clashes(plan, from, to) ? bit : 0;
        }
    }
    return rules;
}

static int64_t total_of(uint32_t mask, const uint32_t *amounts)
{
    int64_t total = 0;
    for (; mask; mask &= mask - 1)
        total += amounts ? amounts[__builtin_ctz(mask)] : 1;
    return total;
}

static uint32_t reach_of(uint32_t guardians, const uint32_t *reach)
{
    uint32_t reached = 0;
    for (; guardians; guardians &= guardians - 1)
        reached |= reach[__builtin_ctz(guardians)];
    return reached;
}

/* The value of a placement, or -1 if it is not valid. */
static int64_t value_of(const floor_plan *plan, const rules *rules, uint32_t guardians)
{
    uint32_t rivals = reach_of(guardians, rules->clashes);
    if (rivals & guardians || rules->pins & ~guardians || guardians & ~rules->sites & ~rules->pins)
        return -1;
    uint32_t defended = reach_of(guardians, rules->defends) & rules->targets;
    if (plan->goal == GW_COVER)
        return total_of(guardians & ~rules->pins, NULL) <= plan->budget
                   ? total_of(defended, plan->demand)
                   : -1;
    bool complete =
        plan->goal == GW_MOST ? !(rules->sites & ~rivals & ~guardians) : defended == rules->targets;
    return complete ? total_of(guardians, plan->weights) : -1;
}

static int64_t best_value(const floor_plan *plan, const rules *rules)
{
    int64_t best = -1;
    uint32_t free = rules->sites & ~rules->pins, subset = 0;
    do {
        int64_t value = value_of(plan, rules, subset | rules->pins);
        if (value >= 0 && (best < 0 || (plan->goal == GW_FEWEST ? value < best : value > best)))
            best = value;
    } while ((subset = (subset - free) & free));
    return best;
}

static void assert_refusal(const rules *rules, gw_status status, gw_cause cause, int width)
{
    uint32_t attacked = reach_of(rules->pins, rules->clashes) & rules->pins;
    uint32_t lost = rules->targets & ~reach_of(rules->sites | rules->pins, rules->defends);
    int place = cause.row * width + cause.column;
    ck_assert_int_eq(status, attacked ? GW_PINS_ATTACK : lost ? GW_UNREACHABLE : GW_NONE_EXISTS);
    if (attacked) {
        ck_assert_int_eq(place, __builtin_ctz(attacked));
        ck_assert_int_eq(cause.other_row * width + cause.other_column,
                         __builtin_ctz(rules->clashes[place] & rules->pins));
    } else if (lost) {
        ck_assert_int_eq(place, __builtin_ctz(lost));
        ck_assert_int_eq(cause.count, total_of(lost, NULL));
    } else {
        ck_assert(rules->targets >> place & 1);
    }
}

static void assert_solution(const floor_plan *plan, const rules *rules, const gw_solution *solution,
                            int64_t best)
{
    uint32_t guardians = mask_of(gw_solution_guardians(solution), 0);
    ck_assert_int_eq(value_of(plan, rules, guardians), best);
    ck_assert_int_eq(gw_solution_value(solution), best);
    ck_assert_int_eq(gw_solution_bound(solution), best);
    if (plan->goal == GW_MOST)
        return;
    uint32_t covered = reach_of(guardians, rules->defends);
    ck_assert_uint_eq(mask_of(gw_solution_coverage(solution), 0), covered);
    ck_assert_int_eq(gw_solution_targets(solution), total_of(rules->targets, NULL));
    ck_assert_int_eq(gw_solution_defended(solution), total_of(covered & rules->targets, NULL));
    for (uint32_t rest = guardians & ~rules->pins; rest && plan->goal == GW_COVER; rest &= rest - 1)
        ck_assert_int_lt(value_of(plan, rules, guardians ^ (rest & -rest)), best);
}

/* Placements near a valid one are the hard ones to judge. */
static void assert_checker_agrees(const floor_plan *plan, const rules *rules,
                                  const gw_problem *problem, uint32_t near, uint64_t *random)
{
    int width = gw_grid_width(plan->cells);
    gw_grid *grid = empty_grid(gw_grid_height(plan->cells), width);
    for (int trial = 0; trial < 6; trial++) {
        uint32_t guardians = near;
        for (int flip = 0; flip < (trial + 1) / 2; flip++)
            guardians ^= 1U << random_below(random, (uint32_t)rules->count);
        for (int i = 0; i < rules->count; i++)
            gw_grid_set(grid, i / width, i % width, guardians >> i & 1);
        gw_report report;
        ck_assert_int_eq(gw_check(problem, grid, NULL, &report), GW_OK);
        ck_assert_int_eq(report.fault.kind ? -1 : report.value, value_of(plan, rules, guardians));
    }
    gw_grid_free(grid);
}

/* `_i` is the goal and the walls. Each round draws the shape, the distances and the layers. */
START_TEST(every_combination_matches_exhaustive_search)
{
    uint64_t random = (uint64_t)_i;
    int solved = 0;
    for (int round = 0; round < ROUNDS * 4; round++) {
        int height = 1 + (int)random_below(&random, 5);
        int width = MOST_CELLS / height - (int)random_below(&random, 2);
        floor_plan plan =
            random_plan((gw_goal)(_i % 3), (gw_walls)(_i / 3), height, width, 3, &random);
        rules rules = rules_of(&plan);
        int64_t best = best_value(&plan, &rules);
        gw_problem *problem = problem_of_plan(&plan);
        gw_solution *solution;
        gw_cause cause;
        gw_status status = gw_solve(problem, 2000, NULL, &solution, &cause);
        if (best < 0) {
            assert_refusal(&rules, status, cause, width);
        } else {
            ck_assert_int_eq(status, GW_OK);
            assert_solution(&plan, &rules, solution, best);
            solved++;
        }
        assert_checker_agrees(&plan, &rules, problem,
                              solution ? mask_of(gw_solution_guardians(solution), 0) : rules.pins,
                              &random);
        gw_solution_free(solution);
        gw_problem_free(problem);
        plan_free(&plan);
    }
    ck_assert_int_gt(solved, ROUNDS);
}
END_TEST

/* With one pin and no budget, the coverage is exactly that pin's window. */
static void assert_window(floor_plan *plan, position from)
{
    int height = gw_grid_height(plan->cells), width = gw_grid_width(plan->cells);
    gw_grid_set(plan->cells, from.row, from.column, true);
    plan->pins = empty_grid(height, width);
    gw_grid_set(plan->pins, from.row, from.column, true);
    gw_solution *solution = solve_plan(plan, 1);
    for (position to = {0, 0}; to.row < height; to.row++)
        for (to.column = 0; to.column < width; to.column++)
            if (gw_grid_get(gw_solution_coverage(solution), to.row, to.column) !=
                (gw_grid_get(plan->cells, to.row, to.column) && plan_defends(plan, from, to)))
                ck_abort_msg("from %d,%d to %d,%d", from.row, from.column, to.row, to.column);
    gw_solution_free(solution);
}

START_TEST(sight_follows_the_rule_in_fractions)
{
    uint64_t random = 5;
    for (int round = 0; round < 400; round++) {
        int side = round % 40 ? 24 : 140, percent = side == 24 ? 3 + round % 30 : 1;
        floor_plan plan = {sprinkled_board(side, side, percent, &random),
                           GW_COVER,
                           GW_SIGHT,
                           4,
                           (gw_shape)(round % 3),
                           side == 24 ? 1 + round % 23 : 64};
        assert_window(&plan, (position){(int)random_below(&random, (uint32_t)side),
                                        (int)random_below(&random, (uint32_t)side)});
        plan_free(&plan);
    }
}
END_TEST

/* A debug build compares the number defended with the checker's, which walks cell by cell. */
START_TEST(long_walks_agree_with_the_checker)
{
    uint64_t random = 6;
    for (int round = 0; round < 130; round++) {
        floor_plan plan = {sprinkled_board(40 + round, 170, round % 40, &random), GW_COVER, GW_WALK,
                           round & 1 ? 8 : 4, .radius = round % 65};
        plan.pins = empty_grid(40 + round, 170);
        gw_grid_set(plan.cells, round * 7 % 40, round, true);
        gw_grid_set(plan.pins, round * 7 % 40, round, true);
        gw_solution_free(solve_plan(&plan, 1));
        plan_free(&plan);
    }
}
END_TEST

void add_cover_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_combination_matches_exhaustive_search, 0, 9);
    tcase_add_test(tests, sight_follows_the_rule_in_fractions);
    tcase_add_test(tests, long_walks_agree_with_the_checker);
}
