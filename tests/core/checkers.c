/* The other tests trust the checkers, so these show that they can say no. */
#include "suites.h"

#include "support/families.h"
#include "support/grids.h"

/* P is a pin with its guardian, p one without, and X a guardian on a removed cell. */
static const struct {
    const char *rows;
    int neighbors;
    gw_fault fault;
} placements[] = {
    {"G.G##/.###G/G.#G.", 4, {GW_NO_FAULT}},
    {"G.G##/.###G/G.#G.", 8, {GW_ATTACK, 1, 4, 2, 3}},
    {"G../..G", 4, {GW_NO_FAULT}},
    {"G./..", 4, {GW_UNDEFENDED, 1, 1}},
    {"G./..", 8, {GW_NO_FAULT}},
    {".G/.G", 4, {GW_ATTACK, 0, 1, 1, 1}},
    {"G.X", 4, {GW_OFF_BOARD, 0, 2}},
    {"Gp.P", 4, {GW_PIN_MISSING, 0, 1}},
};

START_TEST(the_first_fault_is_found)
{
    const char *rows = placements[_i].rows;
    gw_grid *cells = grid_from(rows, ".GPp"), *pins = grid_from(rows, "Pp"),
            *guardians = grid_from(rows, "GPX");
    gw_fault fault, expected = placements[_i].fault;
    ck_assert_int_eq(gw_check_placement(&(gw_board){cells, pins}, guardians,
                                        placements[_i].neighbors, NULL, &fault),
                     GW_OK);
    ck_assert_mem_eq(&fault, &expected, sizeof fault);
    gw_grid_free(cells);
    gw_grid_free(pins);
    gw_grid_free(guardians);
}
END_TEST

static const struct {
    const char *rows;
    int pieces; /* -1 if it is no certificate */
} certificates[] = {{">.v/.#.", 3}, {"G.>.", 2}, {">>.", -1},   {">#", -1},
                    {".>", -1},     {"v", -1},   {".v/>.", -1}, {"G>.", -1}};

START_TEST(only_a_true_tiling_is_a_certificate)
{
    const char *rows = certificates[_i].rows;
    gw_grid *grids[] = {grid_from(rows, ".>vG"), grid_from(rows, "G"), grid_from(rows, ">"),
                        grid_from(rows, "v")};
    int64_t pieces;
    gw_status status =
        gw_check_certificate(&(gw_board){grids[0], grids[1]}, grids[2], grids[3], NULL, &pieces);
    ck_assert_int_eq(status == GW_OK ? pieces : -1, certificates[_i].pieces);
    for (size_t i = 0; i < 4; i++)
        gw_grid_free(grids[i]);
}
END_TEST

START_TEST(islands_follow_corners_and_lakes)
{
    gw_grid *land = grid_from("#.#####/..#...#/#.#.#.#/#.#...#/#..####/.#..###", "#");
    const uint32_t sizes[] = {18, 4, 1, 1};
    gw_census census;
    ck_assert_int_eq(gw_count_islands(land, NULL, &census), GW_OK);
    ck_assert_int_eq(census.islands, 4);
    ck_assert_mem_eq(census.sizes, sizes, sizeof sizes);
    gw_census_free(&census);
    gw_grid_free(land);
}
END_TEST

START_TEST(a_corridor_of_eight_million_cells_is_one_island)
{
    gw_grid *land = family_board("serpent", 4096, 0);
    gw_census census;
    ck_assert_int_eq(gw_count_islands(land, NULL, &census), GW_OK);
    ck_assert_int_eq(census.islands, 1);
    ck_assert_int_eq(census.sizes[0], gw_grid_count(land));
    gw_census_free(&census);
    gw_grid_free(land);
}
END_TEST

void add_checkers_tests(TCase *tests)
{
    ADD_TABLE(tests, the_first_fault_is_found, placements);
    ADD_TABLE(tests, only_a_true_tiling_is_a_certificate, certificates);
    tcase_add_test(tests, islands_follow_corners_and_lakes);
    tcase_add_test(tests, a_corridor_of_eight_million_cells_is_one_island);
}
