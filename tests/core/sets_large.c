/* The solver for explicit sets, on problems that a greedy gets wrong and whose best is known. */
#include "suites.h"

#include "sets/sets.h"
#include "support/require.h"

/*
 * On a torus whose side is a multiple of 5, the crosses of five cells have a perfect cover. Each
 * cross comes with a subset, which is dominated. A problem is some such tori, side by side.
 */
enum { SIDE = 15, CELLS = SIDE * SIDE, FEWEST = CELLS / 5, EFFORT = 300 };

typedef struct tori {
    int count, need;
    int lazy; /* unless 0, one in so many of the cells that a choice misses becomes a row */
    int start[CELLS], start_count;
    int chosen[3 * CELLS]; /* the answer's, which outlive the run */
    sets sets;
    sets_answer answer;
    gwi_run run;
} tori;

static int distance(int a, int b)
{
    int apart = abs(a - b);
    return apart < SIDE - apart ? apart : SIDE - apart;
}

static bool reaches(int set, int cell)
{
    int middle = set / 2;
    int steps =
        distance(middle % SIDE, cell % SIDE) + distance(middle % CELLS / SIDE, cell % CELLS / SIDE);
    return middle / CELLS == cell / CELLS && steps <= set % 2;
}

static void add_cell(tori *tori, int cell)
{
    int members[6], count = 0, first = cell / CELLS * 2 * CELLS;
    for (int set = first; set < first + 2 * CELLS; set++)
        if (reaches(set, cell))
            members[count++] = set;
    REQUIRE(gwi_sets_add_row(&tori->sets, members, count, tori->need, 1));
}

static bool is_met(const tori *tori, const int *chosen, int count, int cell)
{
    int places = 0;
    for (int i = 0, last = -1; i < count; i++) {
        if (chosen[i] / 2 != last && reaches(chosen[i], cell)) {
            last = chosen[i] / 2;
            places++;
        }
    }
    return places >= tori->need;
}

static bool add_some_missed_cells(void *context, const int *chosen, int count)
{
    tori *tori = context;
    int missed = 0;
    for (int cell = 0; cell < tori->count * CELLS; cell++)
        if (!is_met(tori, chosen, count, cell) && missed++ % tori->lazy == 0)
            add_cell(tori, cell);
    return !missed;
}

/* Returns the number of cells that are met. */
static int solve(tori *tori, sets_goal goal, int64_t amount, int64_t effort)
{
    gwi_begin(&tori->run, NULL);
    REQUIRE(gwi_sets_begin(&tori->sets, &tori->run, 2 * tori->count * CELLS));
    for (int set = 0; set < tori->sets.set_count; set++)
        tori->sets.groups[set] = set / 2;
    for (int cell = 0; cell < tori->count * CELLS && !tori->lazy; cell++)
        add_cell(tori, cell);
    gwi_limit_work(&tori->run, effort);
    sets_request request = {goal,
                            amount,
                            tori->start,
                            tori->start_count,
                            .context = tori,
                            .accepts = tori->lazy ? add_some_missed_cells : NULL};
    REQUIRE(gwi_sets_solve(&tori->sets, &request, &tori->answer));
    memcpy(tori->chosen, tori->answer.chosen, (size_t)tori->answer.count * sizeof(int));
    int met = 0;
    for (int cell = 0; cell < tori->count * CELLS; cell++)
        met += is_met(tori, tori->answer.chosen, tori->answer.count, cell);
    REQUIRE(gwi_end(&tori->run) == GW_OK);
    return met;
}

static const tori covers[] = {{1, 1}, {3, 1}, {3, 1, 3}, {1, 2}, {1, 2, 3}};

START_TEST(the_perfect_cover_is_found_and_proven_early)
{
    tori tori = covers[_i];
    int fewest = tori.count * tori.need * FEWEST;
    ck_assert_int_eq(solve(&tori, CHEAPEST_COVER, 0, 0), tori.count * CELLS);
    ck_assert_int_gt(tori.answer.cost, fewest);
    ck_assert_int_gt(tori.answer.bound, fewest / 2);
    ck_assert_int_eq(solve(&tori, CHEAPEST_COVER, 0, EFFORT), tori.count * CELLS);
    ck_assert_int_eq(tori.answer.cost, fewest);
    ck_assert_int_eq(tori.answer.bound, fewest);
    ck_assert_int_lt(tori.run.work, tori.run.work_limit);
}
END_TEST

START_TEST(a_start_that_lacks_a_set_is_completed)
{
    tori tori = {1, 1, 40};
    for (int cell = 1; cell < CELLS; cell++)
        if ((cell % SIDE + 2 * (cell / SIDE)) % 5 == 0)
            tori.start[tori.start_count++] = 2 * cell + 1;
    ck_assert_int_eq(solve(&tori, CHEAPEST_COVER, 0, 0), CELLS);
    ck_assert_int_le(tori.answer.cost, FEWEST + 2);
}
END_TEST

/* Its crosses overlap, so one that the first rows do not need may be needed by later ones. */
START_TEST(a_valid_start_only_loses_sets)
{
    tori tori = {1, 1, 10};
    bool is_in_start[2 * CELLS] = {0};
    for (int cell = 0; cell < CELLS; cell++)
        if (cell / SIDE % 3 == 0 || cell % 4 == 0) {
            tori.start[tori.start_count++] = 2 * cell + 1;
            is_in_start[2 * cell + 1] = true;
        }
    ck_assert_int_eq(solve(&tori, CHEAPEST_COVER, 0, 0), CELLS);
    for (int i = 0; i < tori.answer.count; i++)
        ck_assert(is_in_start[tori.chosen[i]]);
}
END_TEST

START_TEST(annealing_finds_crosses_that_do_not_overlap)
{
    enum { BUDGET = FEWEST - 8 };
    tori tori = {1, 1};
    ck_assert_int_lt(solve(&tori, MOST_WORTH, BUDGET, 0), 5 * BUDGET);
    ck_assert_int_eq(tori.answer.bound, 5 * BUDGET);
    ck_assert_int_eq(solve(&tori, MOST_WORTH, BUDGET, EFFORT), 5 * BUDGET);
    solve(&tori, CHEAPEST_SHARE, 5 * BUDGET, 0);
    ck_assert_int_gt(tori.answer.cost, BUDGET);
    ck_assert_int_eq(tori.answer.bound, BUDGET);
    ck_assert_int_eq(solve(&tori, CHEAPEST_SHARE, 5 * BUDGET, EFFORT), 5 * BUDGET);
    ck_assert_int_eq(tori.answer.cost, BUDGET);
}
END_TEST

START_TEST(an_effort_always_ends_at_one_point)
{
    tori first = {3, 1, 3 * (_i == CHEAPEST_COVER)}, second = first;
    int64_t amount = _i == MOST_WORTH ? 3 * FEWEST : 3 * CELLS - 5;
    ck_assert_int_eq(solve(&first, (sets_goal)_i, amount, 3),
                     solve(&second, (sets_goal)_i, amount, 3));
    ck_assert_int_eq(first.answer.cost, second.answer.cost);
    ck_assert_int_eq(first.run.work, second.run.work);
    ck_assert_int_lt(first.run.work, first.run.work_limit + WORK_PER_EFFORT);
}
END_TEST

void add_sets_large_tests(TCase *tests)
{
    ADD_TABLE(tests, the_perfect_cover_is_found_and_proven_early, covers);
    tcase_add_test(tests, a_start_that_lacks_a_set_is_completed);
    tcase_add_test(tests, a_valid_start_only_loses_sets);
    tcase_add_test(tests, annealing_finds_crosses_that_do_not_overlap);
    tcase_add_loop_test(tests, an_effort_always_ends_at_one_point, 0, 3);
}
