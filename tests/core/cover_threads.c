/* Under a limited effort, neither threads nor vector kernels change a search's result. */
#include "suites.h"

#include "support/families.h"
#include "support/floors.h"
#include "support/sabotage.h"
#include "support/threads.h"

/* Gives all the pieces to the last thread's state, and starts no thread. */
static void run_in_turn(void *context, void (*work)(void *argument, int thread), void *argument,
                        int threads)
{
    ++*(int *)context;
    work(argument, threads - 1);
    work(argument, 0);
}

START_TEST(threads_do_not_change_the_result)
{
    floor_plan plan = search_variant(_i, _i == 1 || _i == 4 ? 440 : 330);
    gw_problem *problem = problem_of_plan(&plan);
    int batches = 0;
    gw_solution *alone = solve_problem(problem, 40);
    gw_problem_set_threads(problem, 3, _i & 1 ? run_on_new_threads : run_in_turn, &batches);
    gw_solution *together = solve_problem(problem, 40);
    ck_assert(same_solutions(alone, together));
    ck_assert(_i & 1 || batches > 0);
    gw_solution_free(alone);
    gw_solution_free(together);
    gw_problem_free(problem);
    plan_free(&plan);
}
END_TEST

static gw_order stop_at_first_placement(void *context, const gw_progress *progress)
{
    (void)context;
    return progress->searching ? GW_ABORT : GW_GO_ON;
}

/* A board this high is cut into bands, which the threads fill at once. */
START_TEST(threads_share_the_first_placement)
{
    uint64_t random = 1;
    floor_plan plan = {
        sprinkled_board(1100, 20, 10, &random), GW_FEWEST, (gw_walls)_i, 4, GW_CIRCLE, 4, 3};
    gw_problem *problem = problem_of_plan(&plan);
    gw_solution *alone = solve_problem(problem, 1), *stopped;
    gw_problem_set_threads(problem, 3, run_on_new_threads, NULL);
    gw_solution *together = solve_problem(problem, 1);
    ck_assert(same_solutions(alone, together));
    int batches = 0;
    gw_problem_set_threads(problem, 3, run_in_turn, &batches);
    ck_assert_int_eq(
        gw_solve(problem, 1, &(gw_hooks){NULL, stop_at_first_placement}, &stopped, NULL),
        GW_ABORTED);
    ck_assert_int_ge(batches, 2);
    gw_solution_free(alone);
    gw_solution_free(together);
    gw_problem_free(problem);
    plan_free(&plan);
}
END_TEST

START_TEST(vectors_do_not_change_the_result)
{
    floor_plan plan = search_variant(_i, 70);
    gw_problem *problem = problem_of_plan(&plan);
    gw_solution *vector = solve_problem(problem, 8);
    gw_problem_set_vector_limit(problem, 0);
    gw_solution *portable = solve_problem(problem, 8);
    ck_assert(same_solutions(vector, portable));
    gw_solution_free(vector);
    gw_solution_free(portable);
    gw_problem_free(problem);
    plan_free(&plan);
}
END_TEST

START_TEST(the_estimate_allows_for_threads)
{
    floor_plan plan = search_variant(0, 260);
    plan.radius = 1.5;
    gw_problem *problem = problem_of_plan(&plan);
    gw_problem_set_threads(problem, 2, run_on_new_threads, NULL);
    limited_solve solve = {problem, 1};
    ck_assert_uint_le(peak_bytes(solve_and_free, &solve), gw_problem_memory(problem));
    gw_problem_free(problem);
    plan_free(&plan);
}
END_TEST

/* Threads for which the board has no tile add nothing to it. */
START_TEST(the_estimate_is_near_the_peak_with_many_threads)
{
    floor_plan plan = {family_board("rooms", 316, 1), GW_FEWEST, GW_SIGHT, 4, GW_CIRCLE, 12, 0};
    gw_problem *problem = problem_of_plan(&plan);
    int batches = 0;
    gw_problem_set_threads(problem, _i ? 16 : 1, run_in_turn, &batches);
    size_t peak = peak_bytes(solve_and_free, &(limited_solve){problem, 1});
    ck_assert_uint_le(peak, gw_problem_memory(problem));
    ck_assert_uint_le(gw_problem_memory(problem), _i ? 2 * peak : 3 * peak);
    ck_assert_uint_le(gw_problem_memory(problem), 300 << 20);
    gw_problem_free(problem);
    plan_free(&plan);
}
END_TEST

void add_cover_threads_tests(TCase *tests)
{
    tcase_add_loop_test(tests, threads_do_not_change_the_result, 0, 8);
    tcase_add_loop_test(tests, vectors_do_not_change_the_result, 0, SEARCH_VARIANTS);
    tcase_add_loop_test(tests, threads_share_the_first_placement, 0, 3);
    tcase_add_test(tests, the_estimate_allows_for_threads);
    tcase_add_loop_test(tests, the_estimate_is_near_the_peak_with_many_threads, 0, 2);
}
