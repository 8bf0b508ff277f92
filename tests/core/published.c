/* Open square boards, against the On-Line Encyclopedia of Integer Sequences. */
#include "suites.h"

#include "support/families.h"

/* A321684 and A397749: the fewest guardians on n x n, from n = 1, and the ways to place them. */
static const int fewest[] = {1, 2, 3, 4, 7, 10, 12, 16, 21, 24, 30, 35, 40, 47, 53, 60};
static const char *const fewest_ways[] = {"1",   "2", "8",    "2",   "2",  "24",  "2", "2",
                                          "934", "4", "2940", "120", "18", "360", "2", "214"};

/* A018807: the ways to place the most kings on 2n x 2n, from n = 1. The last passes 2^64. */
static const char *const king_ways[] = {"4",
                                        "79",
                                        "3600",
                                        "281571",
                                        "32572756",
                                        "5109144543",
                                        "1027533353168",
                                        "254977173389319",
                                        "75925129079783308",
                                        "26568150968269086211"};

static void assert_open_square(int side, gw_guardians_options options, int count, const char *ways)
{
    gw_grid *cells = family_board("full", side, 0);
    gw_placement placement;
    ck_assert_int_eq(gw_place_guardians(&(gw_board){cells}, &options, NULL, &placement), GW_OK);
    ck_assert_int_eq(placement.count, count);
    ck_assert_str_eq(placement.ways, ways);
    gw_placement_free(&placement);
    gw_grid_free(cells);
}

START_TEST(fewest_guardians)
{
    assert_open_square(_i + 1, (gw_guardians_options){GW_FEWEST, .ways = true}, fewest[_i],
                       fewest_ways[_i]);
}
END_TEST

START_TEST(most_kings)
{
    int n = _i + 1;
    assert_open_square(2 * n, (gw_guardians_options){.neighbors = 8, .ways = true}, n * n,
                       king_ways[_i]);
}
END_TEST

/* Each separate domino can be guarded in two ways. */
START_TEST(ways_multiply_across_parts)
{
    gw_grid *cells = empty_grid(1, 600);
    for (int column = 0; column < 600; column++)
        gw_grid_set(cells, 0, column, column % 3 != 2);
    gw_placement placement;
    ck_assert_int_eq(gw_place_guardians(&(gw_board){cells}, &(gw_guardians_options){.ways = true},
                                        NULL, &placement),
                     GW_OK);
    ck_assert_str_eq(placement.ways,
                     "1606938044258990275541962092341162602522202993782792835301376");
    gw_placement_free(&placement);
    gw_grid_free(cells);
}
END_TEST

static gw_order wrap_up_soon(void *context, const gw_progress *progress)
{
    return progress->searching && ++*(int *)context > 600 ? GW_WRAP_UP : GW_GO_ON;
}

/* Crevals and Östergård (2015): floor((m + 2)(n + 2) / 5) - 4 for sides of 16 or more. */
START_TEST(the_search_brackets_the_open_board_formula)
{
    gw_grid *cells = family_board("full", 70, 0);
    int polls = 0, best = 72 * 72 / 5 - 4;
    gw_placement placement;
    ck_assert_int_eq(gw_place_guardians(&(gw_board){cells}, &(gw_guardians_options){GW_FEWEST},
                                        &(gw_hooks){&polls, wrap_up_soon}, &placement),
                     GW_OK);
    ck_assert(placement.value >= best && placement.value <= best + 4);
    ck_assert(placement.bound <= best && placement.bound >= best * 95 / 100);
    gw_placement_free(&placement);
    gw_grid_free(cells);
}
END_TEST

void add_published_tests(TCase *tests)
{
    ADD_TABLE(tests, fewest_guardians, fewest);
    ADD_TABLE(tests, most_kings, king_ways);
    tcase_add_test(tests, ways_multiply_across_parts);
    tcase_add_test(tests, the_search_brackets_the_open_board_formula);
}
