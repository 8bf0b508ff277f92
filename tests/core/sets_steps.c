/* The steps of the solver for explicit sets, each on its own, on random programs. */
#include "suites.h"

#include "base/numbers.h"
#include "sets/search/choice.h"
#include "support/require.h"

enum { COLUMNS = 12, ROWS = 16, TRIALS = 100, GROUP = 2 };

/* A choice of columns is a mask. Each row has its need of different groups. */
static void draw_program(program *program, gwi_run *run, unsigned *rows, int most_need,
                         uint64_t random)
{
    gwi_begin(run, NULL);
    REQUIRE(gwi_program_begin(program, run, COLUMNS, COLUMNS));
    for (int column = 0; column < COLUMNS; column++)
        program->costs[column] = random_between(&random, 2, 5);
    for (int row = 0; row < ROWS; row++) {
        int first = random_between(&random, 0, COLUMNS - 1);
        rows[row] = 1U << first | 1U << (first + COLUMNS / 2) % COLUMNS;
        uint64_t bits = random_next(&random);
        rows[row] |= (unsigned)(bits & bits >> COLUMNS) % (1U << COLUMNS);
        for (int column = 0; column < COLUMNS; column++)
            REQUIRE(!(rows[row] >> column & 1) || gwi_add_member(program, column));
        REQUIRE(gwi_end_row(program, -random_between(&random, 1, most_need)));
    }
}

static int64_t weight_missed(const choice *choice, const unsigned *rows, unsigned chosen)
{
    int64_t missed = 0;
    for (int row = 0; row < ROWS; row++) {
        unsigned groups = 0;
        for (int column = 0; column < COLUMNS; column++)
            groups |= ((rows[row] & chosen) >> column & 1) << column / GROUP;
        missed +=
            __builtin_popcount(groups) < choice->rows[row].need ? choice->rows[row].weight : 0;
    }
    return missed;
}

START_TEST(a_score_is_the_weight_that_a_flip_changes)
{
    for (uint64_t seed = 0, random = 0; seed < TRIALS; seed++) {
        gwi_run run;
        program program;
        choice choice;
        unsigned rows[ROWS], chosen = 0;
        draw_program(&program, &run, rows, 2, seed);
        REQUIRE(gwi_choice_begin(&choice, &program, seed));
        for (int column = 0; column < COLUMNS; column++)
            choice.columns[column].group = column / GROUP;
        for (int row = 0; row < ROWS; row++)
            REQUIRE(gwi_choice_add_row(&choice, 1));
        gwi_set_credit(&choice, 0);
        for (int step = 0; step < 20; step++) {
            int column = random_between(&random, 0, COLUMNS - 1);
            int64_t score = choice.scores[column], before = choice.missing;
            gwi_flip(&choice, column);
            chosen ^= 1U << column;
            REQUIRE(llabs(choice.missing - before) == score);
            before = choice.missing + 3 * (int64_t)choice.unmet_count;
            for (int i = 0; i < choice.unmet_count; i++)
                gwi_raise_weight(&choice, choice.unmet[i], 3);
            REQUIRE(choice.missing == before && before == weight_missed(&choice, rows, chosen));
        }
        ck_assert_int_eq(gwi_end(&run), GW_OK);
    }
}
END_TEST

/* INT64_MAX if it is no cover. */
static int64_t cost_of_cover(const program *program, const unsigned *rows, unsigned chosen)
{
    int64_t cost = 0;
    for (int row = 0; row < ROWS; row++)
        if (__builtin_popcount(rows[row] & chosen) < row_need(program, row))
            return INT64_MAX;
    for (int column = 0; column < COLUMNS; column++)
        cost += (chosen >> column & 1) * program->costs[column];
    return cost;
}

START_TEST(branch_and_bound_finds_the_cheapest_cover)
{
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        gwi_run run;
        program program;
        unsigned rows[ROWS], found = 0;
        bool chosen[COLUMNS] = {0};
        draw_program(&program, &run, rows, 1 + (int)seed % 2, seed);
        int64_t least = INT64_MAX;
        for (unsigned mask = 0; mask < 1U << COLUMNS; mask++)
            least = MIN(least, cost_of_cover(&program, rows, mask));
        verdict verdict = {1000, chosen};
        REQUIRE(gwi_branch_and_bound(&program, INT32_MAX, &verdict));
        for (int column = 0; column < COLUMNS; column++)
            found |= (unsigned)chosen[column] << column;
        REQUIRE(verdict.cost == least && verdict.bound == least);
        ck_assert_int_eq(cost_of_cover(&program, rows, found), least);
        gwi_end(&run);
    }
}
END_TEST

/* Discs at random points, too many for branch and bound: the bound is the relaxation's. */
START_TEST(prices_bring_the_bound_near_to_the_cost)
{
    enum { POINTS = 1000, SIDE = 1000, RADIUS = 70 };
    int x[POINTS], y[POINTS], members[POINTS];
    uint64_t random = 1;
    gwi_run run;
    sets sets;
    sets_answer answer;
    gwi_begin(&run, NULL);
    REQUIRE(gwi_sets_begin(&sets, &run, POINTS));
    for (int i = 0; i < POINTS; i++) {
        x[i] = random_between(&random, 0, SIDE);
        y[i] = random_between(&random, 0, SIDE);
    }
    for (int row = 0; row < POINTS; row++) {
        int count = 0;
        for (int set = 0; set < POINTS; set++)
            if ((x[set] - x[row]) * (x[set] - x[row]) + (y[set] - y[row]) * (y[set] - y[row]) <=
                RADIUS * RADIUS)
                members[count++] = set;
        REQUIRE(gwi_sets_add_row(&sets, members, count, 1, 1));
    }
    gwi_limit_work(&run, 20);
    REQUIRE(gwi_sets_solve(&sets, &(sets_request){0}, &answer));
    ck_assert_int_le(answer.cost, answer.bound * 106 / 100);
    gwi_end(&run);
}
END_TEST

void add_sets_steps_tests(TCase *tests)
{
    tcase_add_test(tests, a_score_is_the_weight_that_a_flip_changes);
    tcase_add_test(tests, branch_and_bound_finds_the_cheapest_cover);
    tcase_add_test(tests, prices_bring_the_bound_near_to_the_cost);
}
