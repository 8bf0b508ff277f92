/* Layers in each of their forms, replies sent back, and the parts of a board. */
#include "suites.h"

#include "support/families.h"
#include "support/grids.h"
#include "support/readings.h"

#include <stdlib.h>

#define BOARD "...\n.#.\n"
#define TILED(layers) "{\"type\":\"map\",\"layers\":[" layers "]}"
#define TILES(name, data)                                                                          \
    "{\"type\":\"tilelayer\",\"name\":\"" name "\",\"width\":3,\"height\":2,\"data\":[" data "]}"

static void assert_grid(const gw_grid *grid, const char *expected)
{
    ck_assert_ptr_nonnull(grid);
    char *text = board_text(grid, NULL);
    ck_assert_str_eq(text, expected);
    free(text);
}

static call *read_layer(const char *query, const char *board, const char *name, span layer)
{
    return parsed(with_part(new_call(GUARDIANS, query, span_of(board)), name, layer));
}

static const struct {
    span layer;
    uint32_t weights[6];
    const char *board;
} weights[] = {
    {LITERAL("[[1, 2, 3], [4, 0, 1e9]]"), {1, 2, 3, 4, 0, 1000000000}},
    {LITERAL("1,2,3\r\n4,5,6\r\n"), {1, 2, 3, 4, 5, 6}},
    {LITERAL("Costs\na;b;c\n0;1,0;2\n1;50;6e1\n"), {0, 1, 2, 1, 50, 60}},
    {LITERAL("2 3 7\n8 9 10\n"), {2, 3, 7, 8, 9, 10}},
    {LITERAL("2 3 7 8 9 10 11 12"), {7, 8, 9, 10, 11, 12}},
    {LITERAL("2,3\n7,8,9\n10,11,12\n"), {7, 8, 9, 10, 11, 12}},
    {LITERAL("3 2\n7 8\n9 10\n"), {3, 2, 7, 8, 9, 10}, "..\n..\n..\n"},
    {LITERAL("3,2\n7,8\n9,10\n11,12\n"), {7, 8, 9, 10, 11, 12}, "..\n..\n..\n"},
    {LITERAL("10\n11\n1\n0\n100\n7\n"), {10, 11, 1, 0, 100, 7}, ".\n.\n.\n.\n.\n.\n"},
    {LITERAL("\"cost\nwest\",\"2\"\" mid\",east\n1,2,3\n4,5,6\n"), {1, 2, 3, 4, 5, 6}},
    {LITERAL(TILED(TILES("a", "0,0,0,0,0,0") "," TILES("weights", "1,2,3,4,5,6"))),
     {1, 2, 3, 4, 5, 6}},
    {LITERAL("ncols 3\nnrows 2\nnodata_value -1\n5 6 7 8 -1 9\n"), {5, 6, 7, 8, 0, 9}},
    {LITERAL("\x93NUMPY\1\0\x32\0{'descr':'|u1','fortran_order':True,'shape':(2,3)}\1\2\3\4\5\6"),
     {1, 3, 5, 2, 4, 6}},
};

START_TEST(weights_come_in_any_table_form)
{
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        call *call = read_layer("", weights[i].board ? weights[i].board : BOARD, "weights",
                                weights[i].layer);
        ck_assert_msg(!call->error.code, "%zu: %s", i, call->error.detail);
        ck_assert_mem_eq(placing_of(call)->task.weights.data, weights[i].weights,
                         sizeof weights[i].weights);
        free_call(call);
    }
}
END_TEST

START_TEST(a_mask_comes_in_any_form_of_a_board)
{
    static const char *const forms[] = {
        ".#G\n##.\n",
        "1,0,1\n0,0,1\n",
        "[[1,0,1],[0,0,1]]",
        TILED(TILES("paint", "7,0,7,0,0,7")),
        TILED(TILES("floor", "1,1,1,1,1,1") "," TILES("sites", "3,0,3,0,0,3")),
        "P2 5 3 9  5 5 0 9 5  5 5 9 9 5  0 9 4 4 9"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *query = *forms[i] == 'P' ? "open=o&cell=2&threshold=0.5" : "open=o";
        call *call = read_layer(query, "ooo\noxo\n", "sites", span_of(forms[i]));
        ck_assert_str_eq(call->error.detail, "");
        assert_grid(placing_of(call)->task.sites, ".#./##.");
        free_call(call);
    }
}
END_TEST

START_TEST(guardians_come_as_positions_a_drawing_or_a_reply)
{
    static const char *const forms[] = {
        "[[0, 0], [1, 2]]",
        "row,column,pinned,x,y\r\n0,0,1,5,5\r\n1,2,0,25,15\r\n",
        "\"row\";\"column\"\n1;2\n;\n0;0\n",
        "0,0\n1,2\n",
        "name\trow\tcolumn\nRoom 4\t0\t0\nhall, east; 2\t1\t2\n",
        "sensor id\tROW\tColumn\tfloor\n3\t0\t0\t2\n4\t1\t2\t\n",
        "name,floor,row,column\n\"24\"\" dome, north\",1,0,0\n24\" dome,1,1,2\n",
        "name,row,column\n\"two\n0,1\nlines\",0,0\nhall; east,1,2,\n",
        "Plan of 2024\n12/03/2024;;\ncolumn;note, long;row\n0;a,b;0\n2;;1\n",
        "name row column\n\"Room 4\" 0 0\nhall  1 2\n",
        "| row | column |\n|---|---|\n| 0 | 0 |\n| 1 | 2 |\n",
        "Sensors,\n0,0\n1,2\n",
        "Sensors by row and column\n0,0\n1,2\n",
        "sep=,\nname,col,row\ndoor,0,0\nhall,2,1\n",
        "G..\n.#G\n",
        "2 3\nG..\n.#G\n",
        "2\nG..\n.#G\n",
        "[\"G..\", \".#G\"]",
        "{\"h\": 2, \"w\": 3, \"guardians\": 2, \"grid\": [\"G..\", \".#G\"]}"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        call *call = read_layer("", BOARD, "pins", span_of(forms[i]));
        ck_assert_str_eq(call->error.detail, "");
        assert_grid(board_of(call)->pins, ".##/##.");
        free_call(call);
    }
}
END_TEST

START_TEST(an_answer_is_a_list_under_any_such_header)
{
    call *call = finished(with_part(new_call(CHECK_GUARDIANS, "", span_of("...\n")), "answer",
                                    span_of("\"Column\";name;\"Row\"\r\n0;a;0\r\n2;b;0\r\n")));
    ck_assert_int_eq(ruling_of(call)->verdict, ACCEPTED);
    free_call(call);
}
END_TEST

START_TEST(a_list_made_with_another_cell_is_refused)
{
    static const char picture[] = "P1 4 4 0000 0000 0000 0000",
                      list[] = "row,column,pinned,x,y\n1,0,0,1,3\n";
    call *same = read_layer("cell=2", picture, "pins", span_of(list));
    call *other = read_layer("cell=1", picture, "pins", span_of(list));
    assert_grid(board_of(same)->pins, "##/.#");
    assert_contains(other->error.detail, "with cell=1");
    free_call(same);
    free_call(other);
}
END_TEST

START_TEST(a_start_drops_what_does_not_fit)
{
    static const char *const forms[] = {"[[0, 0], [1, 1], [-1, 0], [4294967296, 2]]", "G..\n.G.\n"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        call *call = read_layer("goal=fewest", BOARD, "start", span_of(forms[i]));
        assert_grid(board_of(call)->start, ".##/###");
        free_call(call);
    }
}
END_TEST

static const struct {
    const char *name, *layer, *detail;
} refused[] = {
    {"weights", "1,2,3\n4,5,-6\n", "weights: line 2, column 5: -6 is not an integer"},
    {"weights", "1;2;3\n4;5;1.000\n", "between thousands"},
    {"weights", "0,1,2\n1,2,3\n4,5,6\n", "it has 3 rows of 3, but the board has 2 of 3"},
    {"weights", "[\"101\", \"111\"]", "rows of integers"},
    {"weights", "P1 3 2 000000", "rows of integers"},
    {"weights", "[[1, 2, 3], [4, 5, null]]", "row 2, column 3"},
    {"weights", "x,20,30\n4,5,6\n", "typing error"},
    {"weights", ",20,30\n4,5,6\n", "line 1, column 1: an empty cell"},
    {"pins", "x,y\n0,0\n2,1\n", "not as row and column"},
    {"pins", "100\n001\n", "a drawing with G"},
    {"sites", "..\n..\n..\n", "sites: it has 3 rows of 2"},
    {"sites", "99999 99999\n1\n", "sites: the height is past"},
    {"sites", "1,0,1\n1,7,1\n", "'7'"},
    {"sites", "###\n#.#\n", "looks inverted"},
    {"weights", "P1 2 2 0000", "not a drawing or a picture"},
    {"pins", "[[1, 1]]", "[1, 1] is no cell"},
    {"pins", "[[0, 0], [0, 0.5]]", "position 2"},
    {"pins", "...\n.G.\n", "row 2, column 2"},
    {"pins", "1,0,0\n0,0,1\n", "a drawing with G"},
    {"pins", "row,column\n0,x\n", "line 2"},
    {"pins", "x / y\n0,0\n", "not as row and column"},
    {"pins", "name,row,column\na,0,0\nb,1,2\nTotal,1,2\n,,\n",
     "line 4, column 1: this last line looks like totals"},
    {"weights", "a,b,c\n-,-,-\n1,2,3\n4,5,6\n", "line 2, column 1: unknown value '-'"},
    {"pins", "row,column,row\n0,0,1\n", "twice"},
    {"pins", "name,row,column\nhall,1,0,2\n", "4 fields, but the header has 3"},
    {"pins", "name,row,column,note\nhall,1,0,2,\n", "double quotes"},
    {"pins", "name row column\nRoom 1 0 2\n", "double quotes"},
    {"pins", "0,0\n1 2\n", "line 2"},
    {"weights", "a,b,note\n5,6,ok\n7,8,ok\n", "line 2, column 5: unknown value 'ok'"},
    {"weights", "a,b,c,note\n4,5,6,ok\n7,8,9,\n", "line 2, column 7: unknown value 'ok'"},
    {"weights", "4,5,6,\n7,8,9,ok\n", "line 2, column 7: unknown value 'ok'"},
    {"sites", TILED(TILES("a", "1,2,1,0,0,0")), "one kind of tile"},
    {"sites", TILED(TILES("a", "") "," TILES("b", "")), "name the one to read 'sites'"},
    {"targets", "P2 3 2 255 1 0 1 1 0 1", "no light cell"},
};

START_TEST(a_layers_fault_is_named)
{
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        call *call = read_layer("", BOARD, refused[i].name, span_of(refused[i].layer));
        assert_contains(call->error.detail, refused[i].detail);
        ck_assert_int_eq(call->error.code, INVALID_PARAMETER);
        free_call(call);
    }
}
END_TEST

/* ---- Whatever gridward writes, it reads. The larger replies have long arrays ---- */

static const struct {
    const char *drawn, *read;
} maps[] = {
    {"h=9&w=14&k=3", ""},
    {"h=190&w=200&k=6&style=terrain&include=islands,labels,heights", ""},
    {"h=190&w=200&k=6&style=terrain&format=tiled", "open_values=2"},
    {"h=9&w=14&k=3&format=tiled", "open_values=2"},
    {"h=9&w=14&k=3&format=tiled", ""},
    {"h=60&w=70&k=3&style=terrain&format=heightmap", "threshold=0.50002"},
};

START_TEST(a_map_is_read_back_as_its_land)
{
    call *map = run_call(ISLANDS, maps[_i].drawn, NULL);
    ck_assert_str_eq(map->error.detail, "");
    call *board = read_body(maps[_i].read, buffer_span(&map->reply));
    ck_assert_str_eq(board->error.detail, "");
    ck_assert(same_grids(board_of(board)->cells, land_of(map)));
    free_call(map);
    free_call(board);
}
END_TEST

static const struct {
    const char *query;
    int side;
} placements[] = {{"certificate=1&include=positions", 200},
                  {"ways=1&goal=fewest", 6},
                  {"goal=cover&budget=2&radius=2&effort=1&note=a", 12}};

START_TEST(a_reply_is_a_board_with_a_start)
{
    char *text = family_king_in("holes15", placements[_i].side, 1);
    call *first = run_call(GUARDIANS, placements[_i].query, text);
    call *second = read_body("", buffer_span(&first->reply));
    ck_assert_str_eq(second->error.detail, "");
    ck_assert(same_grids(board_of(second)->cells, board_of(first)->cells));
    ck_assert(same_grids(board_of(second)->start, guardians_of(first)));
    ck_assert(!board_of(second)->pins && !second->request.arguments.count);
    free_call(first);
    free_call(second);
    free(text);
}
END_TEST

START_TEST(any_reply_is_a_list_of_pins)
{
    static const char *const queries[] = {"format=json", "format=text", "format=csv"};
    char *text = family_king_in("holes15", 20, 1);
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        call *first = run_call(GUARDIANS, queries[i], text);
        call *second = read_layer("", text, "pins", buffer_span(&first->reply));
        ck_assert_str_eq(second->error.detail, "");
        ck_assert(same_grids(board_of(second)->pins, guardians_of(first)));
        free_call(first);
        free_call(second);
    }
    free(text);
}
END_TEST

START_TEST(a_replys_other_members_are_parameters_and_layers)
{
    call *call = run_call(GUARDIANS, "",
                          "{\"guardians\": 2, \"method\": \"matching\", \"grid\": [\"G.G\"], "
                          "\"goal\": \"fewest\", \"targets\": [\".##\"]}");
    ck_assert_str_eq(call->error.detail, "");
    assert_grid(placing_of(call)->task.targets, ".##");
    ck_assert_int_eq(gw_grid_count(guardians_of(call)), 1);
    free_call(call);
}
END_TEST

/* ---- outside and min_part, against a flood fill ---- */

/* Moves a part from one grid to the other. Returns whether it touches the rim. */
static bool flood(gw_grid *from, gw_grid *to, int row, int column) // NOLINT(misc-no-recursion)
{
    if (!gw_grid_get(from, row, column))
        return row < 0 || column < 0 || row == gw_grid_height(from) ||
               column == gw_grid_width(from);
    gw_grid_set(from, row, column, false);
    gw_grid_set(to, row, column, true);
    int sides = flood(from, to, row - 1, column) + flood(from, to, row + 1, column) +
                flood(from, to, row, column - 1) + flood(from, to, row, column + 1);
    return sides > 0;
}

static gw_grid *kept_parts(gw_grid *cells, bool remove_outside, int min_part)
{
    int height = gw_grid_height(cells), width = gw_grid_width(cells);
    gw_grid *kept = empty_grid(height, width);
    for (int i = 0; i < height * width; i++) {
        if (!gw_grid_get(cells, i / width, i % width))
            continue;
        gw_grid *part = empty_grid(height, width);
        bool on_rim = flood(cells, part, i / width, i % width);
        if (!(on_rim && remove_outside) && gw_grid_count(part) >= min_part)
            flood(part, kept, i / width, i % width);
        gw_grid_free(part);
    }
    return kept;
}

START_TEST(unwanted_parts_are_removed)
{
    uint64_t random = 1;
    for (int width = 3; width <= 135; width++) {
        gw_grid *cells = sprinkled_board(1 + width % 13, width, 5 + width % 7 * 9, &random);
        char query[64], *text = king_in(cells);
        int min_part = 1 + width % 5 * 2;
        snprintf(query, sizeof query, "outside=%s&min_part=%d", width % 3 ? "remove" : "keep",
                 min_part);
        call *call = read_body(query, span_of(text));
        gw_grid *expected = kept_parts(cells, width % 3, min_part);
        ck_assert_msg(same_grids(board_of(call)->cells, expected), "width %d", width);
        free_call(call);
        free(text);
        gw_grid_free(expected);
        gw_grid_free(cells);
    }
}
END_TEST

void add_forms_layers_tests(TCase *tests)
{
    tcase_add_test(tests, weights_come_in_any_table_form);
    tcase_add_test(tests, a_mask_comes_in_any_form_of_a_board);
    tcase_add_test(tests, guardians_come_as_positions_a_drawing_or_a_reply);
    tcase_add_test(tests, an_answer_is_a_list_under_any_such_header);
    tcase_add_test(tests, a_list_made_with_another_cell_is_refused);
    tcase_add_test(tests, a_start_drops_what_does_not_fit);
    tcase_add_test(tests, a_layers_fault_is_named);
    ADD_TABLE(tests, a_map_is_read_back_as_its_land, maps);
    ADD_TABLE(tests, a_reply_is_a_board_with_a_start, placements);
    tcase_add_test(tests, any_reply_is_a_list_of_pins);
    tcase_add_test(tests, a_replys_other_members_are_parameters_and_layers);
    tcase_add_test(tests, unwanted_parts_are_removed);
}
