/* gw_remove_parts as a library call. tests/api/forms_layers.c compares it with a flood fill. */
#include "suites.h"

#include "support/families.h"
#include "support/grids.h"

#include <stdlib.h>

#define PLAN "..#####/#.#..#./####.##/#.####./#######"

static void assert_cells(const gw_grid *cells, const char *expected)
{
    char *text = board_text(cells, NULL);
    ck_assert_str_eq(text, expected);
    free(text);
}

static gw_grid *plan(void)
{
    gw_grid *cells = empty_grid(5, 7);
    for (int i = 0; PLAN[i]; i++)
        gw_grid_set(cells, i / 8, i % 8, PLAN[i] == '.');
    return cells;
}

static const struct {
    gw_part_options options;
    const char *left;
} removals[] = {
    {{0}, PLAN},
    {{.outside = true}, "#######/###..##/####.##/#.#####/#######"},
    {{.min_part = 3}, "..#####/#.#..##/####.##/#######/#######"},
    {{true, 2}, "#######/###..##/####.##/#######/#######"},
    {{.min_part = INT64_MAX}, "#######/#######/#######/#######/#######"},
};

START_TEST(the_chosen_parts_are_removed)
{
    gw_grid *cells = plan();
    ck_assert_int_eq(gw_remove_parts(cells, &removals[_i].options, NULL), GW_OK);
    assert_cells(cells, removals[_i].left);
    gw_grid_free(cells);
}
END_TEST

static bool refuse(void *context, size_t bytes)
{
    (void)context, (void)bytes;
    return false;
}

START_TEST(a_refusal_changes_nothing)
{
    gw_grid *cells = plan();
    gw_part_options outside = {.outside = true};
    ck_assert_int_eq(gw_remove_parts(NULL, &outside, NULL), GW_INVALID);
    ck_assert_int_eq(gw_remove_parts(cells, &(gw_part_options){true, -1}, NULL), GW_INVALID);
    ck_assert_int_eq(gw_remove_parts(cells, &outside, &(gw_hooks){.reserve = refuse}),
                     GW_NO_MEMORY);
    ck_assert_int_eq(gw_remove_parts(cells, NULL, NULL), GW_OK);
    assert_cells(cells, PLAN);
    gw_grid_free(cells);
}
END_TEST

void add_parts_tests(TCase *tests)
{
    ADD_TABLE(tests, the_chosen_parts_are_removed, removals);
    tcase_add_test(tests, a_refusal_changes_nothing);
}
