/* Every engine against exhaustive search, against each other, and against its own proof. */
#include "suites.h"

#include "support/exhaustive.h"
#include "support/families.h"
#include "support/grids.h"

#include <stdlib.h>

static gw_order wrap_up_after(void *context, const gw_progress *progress)
{
    int *polls = context;
    return progress->searching && --*polls < 0 ? GW_WRAP_UP : GW_GO_ON;
}

/* Solves, and requires a valid placement whose figures are its own. */
static gw_placement place(const gw_board *board, gw_guardians_options options, int polls)
{
    gw_placement placement;
    gw_fault fault;
    gw_hooks hooks = {&polls, wrap_up_after};
    ck_assert_int_eq(gw_place_guardians(board, &options, &hooks, &placement), GW_OK);
    ck_assert_int_eq(
        gw_check_placement(board, placement.guardians, options.neighbors, NULL, &fault), GW_OK);
    ck_assert_int_eq(fault.kind, GW_NO_FAULT);
    int width = gw_grid_width(board->cells);
    int64_t value = 0;
    for (int i = 0; i < gw_grid_height(board->cells) * width; i++)
        if (gw_grid_get(placement.guardians, i / width, i % width))
            value += board->weights ? board->weights[i] : 1;
    ck_assert_int_eq(placement.value, value);
    ck_assert_int_eq(placement.count, gw_grid_count(placement.guardians));
    ck_assert(placement.optimal == (placement.value == placement.bound));
    return placement;
}

static int64_t proven_value(const gw_board *board, gw_guardians_options options)
{
    gw_placement placement = place(board, options, 0);
    int64_t value = placement.value, pieces;
    ck_assert(placement.optimal);
    if (options.certificate) {
        ck_assert_int_eq(
            gw_check_certificate(board, placement.across, placement.down, NULL, &pieces), GW_OK);
        ck_assert_int_eq(pieces, value);
    }
    gw_placement_free(&placement);
    return value;
}

static void assert_search_brackets(const gw_board *board, gw_guardians_options options,
                                   int64_t best, int polls)
{
    options.method = GW_SEARCH;
    gw_placement placement = place(board, options, polls);
    int64_t sign = options.goal == GW_MOST ? 1 : -1;
    ck_assert_int_le(sign * placement.value, sign * best);
    ck_assert_int_ge(sign * placement.bound, sign * best);
    gw_placement_free(&placement);
}

/* Now and then all weights are 0 or 1, or as large as they may be. */
static uint32_t *random_weights(int count, uint64_t *random)
{
    static const uint32_t limits[] = {2, 4, 101, GW_MAX_WEIGHT + 1};
    uint32_t limit = limits[random_below(random, COUNT_OF(limits))];
    uint32_t *weights = malloc((size_t)count * sizeof *weights);
    for (int i = 0; i < count; i++)
        weights[i] = random_below(random, limit);
    return weights;
}

/* Pins three apart never attack each other. */
static gw_grid *random_pins(const gw_grid *cells, int step, uint64_t *random)
{
    gw_grid *pins = empty_grid(gw_grid_height(cells), gw_grid_width(cells));
    for (int row = (int)random_below(random, (uint32_t)step); row < gw_grid_height(cells);
         row += step)
        for (int column = 0; column < gw_grid_width(cells); column += step)
            gw_grid_set(pins, row, column,
                        gw_grid_get(cells, row, column) && !random_below(random, 8));
    return pins;
}

static void compare_with_truth(const gw_board *board, gw_guardians_options options, truth truth)
{
    for (options.method = GW_AUTO; options.method < GW_SEARCH; options.method++)
        if (!gw_guardians_conflict(&options, board->weights != NULL))
            ck_assert_int_eq(proven_value(board, options), truth.best);
    assert_search_brackets(board, options, truth.best, (int)(options.seed % 30));
    if (board->weights)
        return;
    options.method = GW_AUTO;
    options.ways = true;
    gw_placement placement = place(board, options, 0);
    ck_assert_int_eq(strtol(placement.ways, NULL, 10), truth.ways);
    gw_placement_free(&placement);
}

/* The bits of `_i` are the goal, the neighbourhood, weights and pins. */
START_TEST(every_combination_matches_exhaustive_search)
{
    uint64_t random = (uint64_t)_i;
    for (uint64_t round = 0; round < 150; round++) {
        int height = 1 + (int)random_below(&random, 7);
        int width = 1 + (int)random_below(&random, (uint32_t)(26 / height));
        gw_grid *cells =
            sprinkled_board(height, width, (int)random_below(&random, 5) * 10, &random);
        gw_grid *pins = _i & 8 ? random_pins(cells, 1, &random) : NULL;
        uint32_t *weights = _i & 4 ? random_weights(height * width, &random) : NULL;
        gw_board board = {cells, pins, weights};
        gw_guardians_options options = {(gw_goal)(_i & 1), _i & 2 ? 8 : 4, .seed = round};
        truth truth = search_exhaustively(&board, options.goal, options.neighbors);
        gw_placement none;
        if (truth.ways)
            compare_with_truth(&board, options, truth);
        else
            ck_assert_int_eq(gw_place_guardians(&board, &options, NULL, &none), GW_PINS_ATTACK);
        free(weights);
        gw_grid_free(pins);
        gw_grid_free(cells);
    }
}
END_TEST

START_TEST(the_search_brackets_what_the_dp_knows)
{
    uint64_t random = (uint64_t)_i;
    for (int round = 0; round < 6; round++) {
        int narrow = 5 + round, lengthy = 20 + (int)random_below(&random, 60);
        gw_grid *cells = sprinkled_board(round & 1 ? narrow : lengthy, round & 1 ? lengthy : narrow,
                                         round * 4, &random);
        gw_grid *pins = _i & 8 ? random_pins(cells, 3, &random) : NULL;
        uint32_t *weights = _i & 4 ? random_weights(narrow * lengthy, &random) : NULL;
        gw_board board = {cells, pins, weights};
        gw_guardians_options options = {(gw_goal)(_i & 1), _i & 2 ? 8 : 4, GW_DP};
        assert_search_brackets(&board, options, proven_value(&board, options), round * round * 5);
        free(weights);
        gw_grid_free(pins);
        gw_grid_free(cells);
    }
}
END_TEST

START_TEST(the_exact_engines_agree)
{
    uint64_t random = 7;
    for (int round = 0; round < 120; round++) {
        int narrow = 1 + (int)random_below(&random, 11),
            lengthy = 1 + (int)random_below(&random, 140);
        gw_grid *cells = sprinkled_board(round & 1 ? narrow : lengthy, round & 1 ? lengthy : narrow,
                                         round % 40, &random);
        uint32_t *weights = random_weights(narrow * lengthy, &random);
        gw_board plain = {cells}, weighted = {cells, NULL, weights};
        ck_assert_int_eq(proven_value(&plain, (gw_guardians_options){.certificate = true}),
                         proven_value(&plain, (gw_guardians_options){.method = GW_DP}));
        ck_assert_int_eq(proven_value(&weighted, (gw_guardians_options){.method = GW_MINCUT}),
                         proven_value(&weighted, (gw_guardians_options){.method = GW_DP}));
        free(weights);
        gw_grid_free(cells);
    }
}
END_TEST

/* Widths around a word's end are where bit tricks go wrong. */
START_TEST(certificates_hold_on_random_shapes)
{
    static const int widths[] = {1, 2, 31, 62, 63, 64, 65, 127, 128, 129, 191, 192, 257};
    uint64_t random = 11;
    for (int round = 0; round < 520; round++) {
        gw_grid *cells = sprinkled_board(1 + (int)random_below(&random, 70), widths[round % 13],
                                         (int)random_below(&random, round & 1 ? 8 : 60), &random);
        gw_grid *pins = round % 3 ? NULL : random_pins(cells, 3, &random);
        gw_board board = {cells, pins};
        ck_assert_int_eq(proven_value(&board, (gw_guardians_options){.certificate = true}),
                         proven_value(&board, (gw_guardians_options){.method = GW_MINCUT}));
        gw_grid_free(pins);
        gw_grid_free(cells);
    }
}
END_TEST

START_TEST(certificates_hold_on_tall_strips)
{
    uint64_t random = 13;
    for (int round = 0; round < 140; round++) {
        gw_grid *cells = sprinkled_board(120 + round * 2, 1 + round % 14, round % 23, &random);
        gw_grid *pins = round % 3 ? NULL : random_pins(cells, 3, &random);
        gw_board board = {cells, pins};
        ck_assert_int_eq(proven_value(&board, (gw_guardians_options){.certificate = true}),
                         proven_value(&board, (gw_guardians_options){0}));
        gw_grid_free(pins);
        gw_grid_free(cells);
    }
}
END_TEST

START_TEST(large_boards_are_proven_and_repeatable)
{
    enum { SIDE = 600 };
    gw_grid *cells = family_board(family_names[_i], SIDE, 1);
    uint32_t *ones = malloc(sizeof(uint32_t[SIDE][SIDE]));
    for (int i = 0; i < SIDE * SIDE; i++)
        ones[i] = 1;
    gw_board board = {cells};
    ck_assert_int_eq(proven_value(&board, (gw_guardians_options){.certificate = true}),
                     proven_value(&(gw_board){cells, NULL, ones}, (gw_guardians_options){0}));
    gw_placement first = place(&board, (gw_guardians_options){0}, 0);
    gw_placement again = place(&board, (gw_guardians_options){.certificate = true}, 0);
    ck_assert(same_grids(first.guardians, again.guardians));
    gw_placement_free(&first);
    gw_placement_free(&again);
    free(ones);
    gw_grid_free(cells);
}
END_TEST

START_TEST(the_dp_reaches_20_by_200_either_way_round)
{
    uint64_t random = 3;
    gw_grid *cells = sprinkled_board(_i ? 20 : 200, _i ? 200 : 20, 12, &random);
    gw_board board = {cells};
    ck_assert_int_eq(proven_value(&board, (gw_guardians_options){.method = GW_DP}),
                     proven_value(&board, (gw_guardians_options){.certificate = true}));
    gw_grid_free(cells);
}
END_TEST

START_TEST(auto_searches_only_the_wide_parts)
{
    gw_grid *cells = family_board("full", 60, 1);
    gw_board board = {cells};
    gw_guardians_options options = {GW_FEWEST, .method = GW_DP};
    gw_placement placement;
    ck_assert_int_eq(gw_place_guardians(&board, &options, NULL, &placement), GW_TOO_WIDE);
    options.method = GW_AUTO;
    for (int wall = 5; wall < 60; wall += 6) {
        for (int row = 0; row < 60; row++)
            gw_grid_set(cells, row, wall, false);
        placement = place(&board, options, 3);
        ck_assert(wall > 11 || placement.method == GW_SEARCH);
        ck_assert(wall < 53 || (placement.method == GW_DP && placement.optimal));
        gw_placement_free(&placement);
    }
    gw_grid_free(cells);
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    gw_grid *cells = grid_from("..#", "."), *stray = grid_from("..G", "G"),
            *other = empty_grid(2, 2), *none;
    const uint32_t heavy[] = {1, GW_MAX_WEIGHT + 1, 1};
    const gw_board boards[] = {{NULL}, {cells, stray}, {cells, other}, {cells, NULL, heavy}};
    const gw_guardians_options options[] = {{.neighbors = 6},
                                            {GW_FEWEST, .method = GW_MATCHING},
                                            {.neighbors = 8, .certificate = true},
                                            {.method = GW_SEARCH, .ways = true}};
    gw_placement placement;
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        ck_assert_int_eq(gw_place_guardians(&boards[i], NULL, NULL, &placement), GW_INVALID);
        ck_assert_int_eq(gw_place_guardians(&(gw_board){cells}, &options[i], NULL, &placement),
                         GW_INVALID);
    }
    ck_assert_int_eq(gw_grid_new(0, 1, NULL, &none), GW_INVALID);
    ck_assert_int_eq(gw_grid_new(GW_MAX_SIDE, GW_MAX_SIDE, NULL, &none), GW_INVALID);
    gw_grid_free(cells);
    gw_grid_free(stray);
    gw_grid_free(other);
}
END_TEST

void add_guardians_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_combination_matches_exhaustive_search, 0, 16);
    tcase_add_loop_test(tests, the_search_brackets_what_the_dp_knows, 0, 16);
    tcase_add_test(tests, the_exact_engines_agree);
    tcase_add_test(tests, certificates_hold_on_random_shapes);
    tcase_add_test(tests, certificates_hold_on_tall_strips);
    ADD_TABLE(tests, large_boards_are_proven_and_repeatable, family_names);
    tcase_add_loop_test(tests, the_dp_reaches_20_by_200_either_way_round, 0, 2);
    tcase_add_test(tests, auto_searches_only_the_wide_parts);
    tcase_add_test(tests, bad_arguments_are_refused);
}
