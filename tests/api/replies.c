#include "suites.h"

#include "support/calls.h"
#include "support/grids.h"
#include "write/board.h"
#include "write/map.h"

#include <jansson.h>
#include <png.h>
#include <stdlib.h>

static const struct {
    const operation *operation;
    const char *query, *body, *reply;
} exact[] = {
    {GUARDIANS, "format=text", "...\n#.#\n", "3\nG.G\n#G#\n"},
    {GUARDIANS, "certificate=true", "G....\n.#G##\n",
     "{\"h\":2,\"w\":5,\"guardians\":3,\"pinned\":2,\"optimal\":true,\"bound\":3,\"method\":"
     "\"matching\","
     "\"grid\":[\"G...G\",\".#G##\"],\"certificate\":[\".xx><\",\"x#.##\"]}\n"},
    {GUARDIANS, "goal=fewest&ways=1", "...\n",
     "{\"h\":1,\"w\":3,\"guardians\":1,\"targets\":3,\"defended\":3,\"optimal\":true,\"bound\":1,"
     "\"method\":\"dp\",\"ways\":\"1\",\"grid\":[\".G.\"]}\n"},
    {GUARDIANS, "", "{\"grid\": [\"...\"], \"weights\": [[1000000000, 0, 1e9]]}",
     "{\"h\":1,\"w\":3,\"guardians\":2,\"weight\":2000000000,\"optimal\":true,\"bound\":2000000000,"
     "\"method\":\"mincut\",\"grid\":[\"G.G\"]}\n"},
    {GUARDIANS, "", "{\"grid\": [\"#\"], \"format\": \"text\", \"neighbors\": 8}", "0\n#\n"},
    {GUARDIANS, "format=text", "{\"grid\": [\"...\"], \"goal\": null, \"weights\": null}",
     "2\nG.G\n"},
    {ISLANDS, "h=2&w=4&k=2&style=lattice", NULL,
     "{\"h\":2,\"w\":4,\"k\":2,\"possible\":true,\"max_islands\":2,\"style\":\"lattice\",\"seed\":"
     "0,"
     "\"land_cells\":2,\"grid\":[\"#.#.\",\"....\"]}\n"},
    {ISLANDS, "h=2&w=4&k=3", NULL,
     "{\"h\":2,\"w\":4,\"k\":3,\"possible\":false,\"max_islands\":2}\n"},
    {ISLANDS, "h=2&w=4&k=3&format=text", NULL, "IMPOSSIBLE\n"},
    {ISLANDS, "h=3&w=7&k=2&style=lattice&gap=2&border=1&format=text", NULL,
     ".......\n.#..#..\n.......\n"},
    {CHECK_ISLANDS, "", "#.##\n", "{\"islands\":2,\"sizes\":[2,1]}\n"},
};

START_TEST(a_reply_is_exact)
{
    call *call = run_call(exact[_i].operation, exact[_i].query, exact[_i].body);
    ck_assert_str_eq(call->error.detail, "");
    ck_assert_str_eq(call->reply.data, exact[_i].reply);
    free_call(call);
}
END_TEST

START_TEST(a_search_by_effort_repeats_and_gains_from_more)
{
    char *board = family_king_in("holes15", 40, 1);
    call *first = run_call(GUARDIANS, "goal=fewest&method=search&effort=20", board);
    call *again = run_call(GUARDIANS, "goal=fewest&method=search&effort=20", board);
    call *brief = run_call(GUARDIANS, "goal=fewest&method=search&effort=1", board);
    ck_assert_str_eq(first->reply.data, again->reply.data);
    ck_assert_int_lt(gw_grid_count(guardians_of(first)), gw_grid_count(guardians_of(brief)));
    free_call(first);
    free_call(again);
    free_call(brief);
    free(board);
}
END_TEST

START_TEST(a_limit_past_the_timeout_is_refused)
{
    call *call = new_call(GUARDIANS, _i ? "effort=1501" : "time_limit=1.6", span_of("."));
    call->scope.watch.timeout = 1.5;
    assert_contains(finished(call)->error.detail, _i ? "at most 1500," : "at most 1.5,");
    free_call(call);
}
END_TEST

START_TEST(a_problem_is_json_whatever_it_quotes)
{
    call *call = run_call(GUARDIANS, "", "..\n.\"\n");
    char text[ERROR_REPLY_SIZE];
    json_t *error = json_loads(error_write(&call->error, false, text).start, 0, NULL);
    const char *type, *code, *title, *detail;
    int status, line, column;
    ck_assert(!json_unpack(error, "{ss si ss ss ss si si !}", "type", &type, "status", &status,
                           "code", &code, "title", &title, "detail", &detail, "line", &line,
                           "column", &column));
    ck_assert(status == 400 && line == 2 && column == 2);
    ck_assert_str_eq(code, "invalid_board");
    ck_assert_str_eq(type, "urn:gridward:problem:invalid_board");
    ck_assert_str_eq(detail, call->error.detail);
    json_decref(error);
    free_call(call);
}
END_TEST

typedef struct picture {
    png_image image;
    unsigned char (*pixels)[3];
} picture;

static picture decode(const call *call, unsigned height, unsigned width)
{
    picture picture = {{.version = PNG_IMAGE_VERSION}, malloc(3 * (size_t)height * width)};
    ck_assert(
        png_image_begin_read_from_memory(&picture.image, call->reply.data, call->reply.length));
    ck_assert(picture.image.height == height && picture.image.width == width);
    picture.image.format = PNG_FORMAT_RGB;
    ck_assert(png_image_finish_read(&picture.image, NULL, picture.pixels, 0, NULL));
    return picture;
}

static uint32_t colour_at(const picture *picture, unsigned y, unsigned x)
{
    const unsigned char *pixel = picture->pixels[y * picture->image.width + x];
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

START_TEST(a_png_shows_figures_and_dominoes)
{
    call *call = run_call(GUARDIANS, "format=png&scale=20&certificate=1", "G.#..\n");
    picture picture = decode(call, 20, 100);
    const uint32_t middles[] = {PIN_COLOUR, CELL_COLOUR, REMOVED_COLOUR};
    for (unsigned i = 0; i < COUNT_OF(middles); i++)
        ck_assert_uint_eq(colour_at(&picture, 10, 20 * i + 10), middles[i]);
    unsigned guarded = gw_grid_get(guardians_of(call), 0, 3) ? 70 : 90;
    ck_assert_uint_eq(colour_at(&picture, 10, guarded), GUARDIAN_COLOUR);
    ck_assert_uint_eq(colour_at(&picture, 10, 80), DOMINO_COLOUR);
    free(picture.pixels);
    free_call(call);
}
END_TEST

/* The pin defends five cells. The second cell is no site, and the last is no target. */
#define FLOOR                                                                                      \
    "{\"grid\": [\"G....#.....\"], \"sites\": [\".#.........\"], \"targets\": [\"..........#\"]}"
#define COVER_NOTHING_MORE "goal=cover&budget=0&radius=4&"

START_TEST(a_png_shades_the_coverage_and_marks_the_rest)
{
    call *call = run_call(GUARDIANS, COVER_NOTHING_MORE "format=png&scale=40", FLOOR);
    picture picture = decode(call, 40, 440);
    for (unsigned column = 0; column < SHADES; column++)
        ck_assert_uint_eq(colour_at(&picture, 2, 40 * column + 2), shade_colours[column]);
    ck_assert_uint_ne(colour_at(&picture, 10, 40 + 9), shade_colours[1]);
    ck_assert_uint_eq(colour_at(&picture, 10, 80 + 9), shade_colours[2]);
    ck_assert_uint_eq(colour_at(&picture, 20, 20), PIN_COLOUR);
    ck_assert_uint_eq(colour_at(&picture, 20, 260), CROSS_COLOUR);
    ck_assert_uint_eq(colour_at(&picture, 2, 242), UNDEFENDED_COLOUR);
    ck_assert_uint_eq(colour_at(&picture, 20, 420), CELL_COLOUR);
    free(picture.pixels);
    free_call(call);
}
END_TEST

START_TEST(an_svg_shades_the_coverage_and_marks_the_rest)
{
    call *call = run_call(GUARDIANS, COVER_NOTHING_MORE "format=svg", FLOOR);
    assert_contains(call->reply.data, "d=\"M0 0h5v1H0z\"");
    assert_contains(call->reply.data, "d=\"M0 0h2v1H0z\"");
    assert_contains(call->reply.data, "\"url(#undefended)\" d=\"M6 0h4v1H6z\"");
    assert_contains(call->reply.data, "\"url(#no-site)\" d=\"M1 0h1v1H1z\"");
    free_call(call);
}
END_TEST

#define NINE(text) text text text text text text text text text

START_TEST(shades_fall_away_alike_in_every_direction)
{
    call *call = run_call(GUARDIANS, "goal=fewest&radius=4&shape=square&format=png&scale=1",
                          "9 9" NINE(NINE(" 1")));
    picture picture = decode(call, 9, 9);
    for (unsigned i = 0; i < 81; i++) {
        int row = (int)i / 9, column = (int)i % 9;
        double share = hypot(row - 4, column - 4) / 4.5;
        ck_assert_uint_eq(colour_at(&picture, i / 9, i % 9),
                          i == 40 ? RINGED_COLOUR
                                  : shade_colours[(int)fmin(share * (double)SHADES, SHADES - 1)]);
    }
    free(picture.pixels);
    free_call(call);
}
END_TEST

/* Says what a cell should look like, one cell at a time. The map is small, so the reach is 1. */
static int terrain_at(const gw_grid *land, int row, int column)
{
    int sides = 0, around = 0;
    for (int i = 0; i < 9; i++) {
        bool bit = gw_grid_get(land, row + i / 3 - 1, column + i % 3 - 1);
        around += bit;
        sides += bit && i % 2;
    }
    if (gw_grid_get(land, row, column))
        return sides == 4 ? LAND : BEACH;
    return around ? SHALLOW_SEA : DEEP_SEA;
}

START_TEST(a_png_and_a_tiled_map_show_the_terrain)
{
    enum { HEIGHT = 30, WIDTH = 192 };
    call *png = run_call(ISLANDS, "h=30&w=192&k=9&land=0.5&format=png&scale=2", NULL);
    call *tiled = run_call(ISLANDS, "h=30&w=192&k=9&land=0.5&format=tiled", NULL);
    picture picture = decode(png, 2 * HEIGHT, 2 * WIDTH);
    json_t *map = json_loads(tiled->reply.data, 0, NULL), *base, *coast;
    ck_assert(!json_unpack(map, "{s[{so}{so}]}", "layers", "data", &base, "data", &coast));
    ck_assert_uint_eq(json_array_size(coast), (size_t)HEIGHT * WIDTH);
    for (unsigned i = 0; i < HEIGHT * WIDTH; i++) {
        int terrain = terrain_at(land_of(png), (int)i / WIDTH, (int)i % WIDTH);
        ck_assert_uint_eq(colour_at(&picture, i / WIDTH * 2 + 1, i % WIDTH * 2),
                          terrain_colours[terrain]);
        ck_assert_int_eq(json_integer_value(json_array_get(base, i)),
                         terrain == LAND || terrain == BEACH ? 2 : 1);
        ck_assert_int_eq(json_integer_value(json_array_get(coast, i)),
                         terrain > LAND ? terrain + 1 : 0);
    }
    json_decref(map);
    free(picture.pixels);
    free_call(png);
    free_call(tiled);
}
END_TEST

START_TEST(an_svg_has_a_path_for_each_layer)
{
    call *board = run_call(GUARDIANS, "format=svg&scale=10&certificate=1", "G.##..\n");
    assert_contains(board->reply.data, "width=\"60\" height=\"10\" viewBox=\"0 0 6 1\"");
    assert_contains(board->reply.data, "d=\"M2 0h2v1H2z\"");
    assert_contains(board->reply.data, "d=\"M4.5 0.5h1\"");
    assert_contains(board->reply.data, "d=\"M0.5 0.5m");
    call *map = run_call(ISLANDS, "h=1&w=5&k=1&style=lattice&format=svg", NULL);
    assert_contains(map->reply.data, "d=\"M0 0h2v1H0z\"");
    assert_contains(map->reply.data, "d=\"M0 0h1v1H0z\"");
    free_call(board);
    free_call(map);
}
END_TEST

void add_replies_tests(TCase *tests)
{
    ADD_TABLE(tests, a_reply_is_exact, exact);
    tcase_add_test(tests, a_search_by_effort_repeats_and_gains_from_more);
    tcase_add_loop_test(tests, a_limit_past_the_timeout_is_refused, 0, 2);
    tcase_add_test(tests, a_problem_is_json_whatever_it_quotes);
    tcase_add_test(tests, a_png_shows_figures_and_dominoes);
    tcase_add_test(tests, a_png_and_a_tiled_map_show_the_terrain);
    tcase_add_test(tests, a_png_shades_the_coverage_and_marks_the_rest);
    tcase_add_test(tests, an_svg_shades_the_coverage_and_marks_the_rest);
    tcase_add_test(tests, shades_fall_away_alike_in_every_direction);
    tcase_add_test(tests, an_svg_has_a_path_for_each_layer);
}
