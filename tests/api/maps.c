/* Requests for maps: what is refused and when, what replies hold, and the check of a map. */
#include "suites.h"

#include "support/calls.h"
#include "support/grids.h"
#include "support/maps.h"
#include "write/map.h"

#include <stdio.h>
#include <stdlib.h>

#define HUGE_MAP "h=4096&w=4096&"

static const struct {
    error_code code;
    const char *query, *words;
} early_refusals[] = {
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&layout=chain", "layout needs style=terrain"},
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&roughness=0", "roughness needs"},
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&lakes=0&style=lattice", "lakes needs"},
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&include=labels,heights", "include=heights needs"},
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&format=heightmap", "format=heightmap needs"},
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&format=raw", "format=raw needs"},
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&starts=2", "starts needs"},
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&climate=arid", "climate needs"},
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&include=biomes", "include=biomes needs style"},
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&include=rivers", "include=rivers needs style"},
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&style=terrain&include=starts", "number of players"},
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&style=terrain&include=biomes,rivers&format=geojson",
     "include=biomes needs format=json"},
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&include=islands&format=text", "format=json"},
    {WISH_UNMET, HUGE_MAP "k=0&style=terrain&starts=2", "k=1 or more"},
    {WISH_UNMET, HUGE_MAP "k=3&style=terrain&starts=4&sizes=equal", "a k that divides starts"},
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&style=terrain&format=heightmap&scale=2", "scale"},
    {CONFLICTING_PARAMETERS, HUGE_MAP "k=1&style=lattice&sizes=equal", "single cells"},
    {WISH_UNMET, HUGE_MAP "k=100&land=0.000001", "land=6e-06 or more"},
    {WISH_UNMET, HUGE_MAP "k=100&min_size=200000", "Lower min_size"},
    {IMPOSSIBLE_MAP, HUGE_MAP "k=5000000&format=geojson", "at most 4194304"},
    {PICTURE_TOO_LARGE, HUGE_MAP "k=1&style=terrain&format=png&scale=3", "smaller scale"},
    {PICTURE_TOO_LARGE, "h=1&w=65536&k=1&format=png&scale=16", "a side"},
    {PICTURE_TOO_LARGE, HUGE_MAP "k=1100000&format=svg", "format=png"},
    {PICTURE_TOO_LARGE, HUGE_MAP "k=1200000&style=terrain&format=svg", "format=png"},
};

/* The budget is far too small to draw any of these maps. */
START_TEST(a_request_is_refused_before_the_work)
{
    call *call = new_call(ISLANDS, early_refusals[_i].query, span_of(NULL));
    call->scope.account.budget->limit = 4096;
    call_run(call, INFINITY);
    ck_assert_int_eq(call->error.code, early_refusals[_i].code);
    assert_contains(call->error.detail, early_refusals[_i].words);
    free_call(call);
}
END_TEST

static const struct {
    const char *query, *part;
} replies[] = {
    {"h=1&w=3&k=2&style=lattice&min_size=1&sizes=varied&layout=scattered&roughness=0.5", "#.#"},
    {"h=1&w=10&k=2&land=0.9&sizes=equal", "\"land_cells\":9"},
    {"h=1&w=3&k=2&style=lattice&include=islands,labels",
     "\"islands\":[{\"id\":1,\"cells\":1,\"box\":[0,0,0,0],\"centre\":[0,0]},"
     "{\"id\":2,\"cells\":1,\"box\":[0,2,0,2],\"centre\":[0,2]}],\"labels\":[[1,0,2]]}"},
    {"h=1&w=2&k=0&style=terrain&include=islands", "\"lakes\":0,\"grid\":[\"..\"],\"islands\":[]}"},
    {"h=1&w=1&k=2&style=terrain&include=heights", "\"possible\":false,\"max_islands\":1}"},
    {"h=1&w=1&k=0&format=geojson", "{\"type\":\"FeatureCollection\",\"features\":[]}"},
    {"h=4&w=4&k=1&land=0.75&style=terrain&lakes=1&format=geojson",
     "[[[0,0],[4,0],[4,4],[0,4],[0,0]],[[1,3],[3,3],[3,1],[1,1],[1,3]]]}}]}"},
    {"h=9&w=9&k=2&style=terrain&lakes=9", "lakes=9 was not met"},
    {"h=12&w=12&k=4&style=terrain&starts=4", "3.0 cells between them. Lower starts"},
    {"h=1&w=2&k=0&style=terrain&include=biomes,rivers&climate=polar",
     "\"w\":\"snow\"},\"rivers\":[],\"flows\":[]}"},
    {"h=1&w=3&k=2&style=lattice&climate=temperate&format=tiled", "\"tiledversion\":\"1.8.2\""},
};

START_TEST(a_reply_says_what_was_asked)
{
    call *call = run_call(ISLANDS, replies[_i].query, NULL);
    assert_contains(call->error.code ? call->error.detail : call->reply.data, replies[_i].part);
    free_call(call);
}
END_TEST

START_TEST(every_option_and_every_number_passes_between_request_and_core)
{
    call *call = run_call(ISLANDS,
                          "h=40&w=70&k=12&style=terrain&seed=5&layout=chain&roughness=0.8&lakes=2&"
                          "include=heights,labels",
                          NULL);
    gw_terrain terrain;
    gw_labels labels;
    ck_assert(!gw_draw_terrain(40, 70, 12, &(gw_islands_options){.seed = 5},
                               &(gw_terrain_options){GW_CHAIN, true, 800000, true, true, 2}, NULL,
                               &terrain));
    ck_assert(!gw_label_islands(terrain.map.land, NULL, &labels));
    json_t *reply = json_loads(call->reply.data, 0, NULL), *heights, *ids;
    int lakes;
    ck_assert(
        !json_unpack(reply, "{si so so}", "lakes", &lakes, "heights", &heights, "labels", &ids));
    bool same = lakes == 2;
    for (size_t cell = 0; cell < (size_t)40 * 70; cell++)
        same &= json_integer_value(json_array_get(json_array_get(heights, cell / 70), cell % 70)) ==
                    terrain.heights[cell] &&
                json_integer_value(json_array_get(json_array_get(ids, cell / 70), cell % 70)) ==
                    labels.ids[cell];
    ck_assert(same);
    json_decref(reply);
    gw_labels_free(&labels);
    gw_terrain_free(&terrain);
    free_call(call);
}
END_TEST

static const char *const sizes[] = {"h=1&w=1&k=1", "h=3&w=1100&k=5", "h=150&w=150&k=2&land=0.9",
                                    "h=120&w=120&k=3000"};
static const char *const forms[] = {"format=text",
                                    "include=islands,labels",
                                    "format=png&scale=5",
                                    "format=svg",
                                    "format=tiled",
                                    "format=geojson",
                                    "style=terrain&include=islands,labels,heights",
                                    "style=terrain&include=biomes,rivers",
                                    "style=terrain&format=png&scale=3",
                                    "style=terrain&format=tiled",
                                    "style=terrain&format=geojson&roughness=1&include=rivers",
                                    "style=terrain&format=heightmap",
                                    "style=terrain&format=raw",
                                    "style=terrain&format=svg"};

START_TEST(the_memory_that_a_map_asks_for_is_enough)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        char query[200];
        snprintf(query, sizeof query, "%s&%s", sizes[_i], forms[i]);
        call *call = new_call(ISLANDS, query, span_of(NULL));
        call_step(call);
        call->scope.account.budget->limit = call->scope.account.held + call_memory(call);
        call_run(call, INFINITY);
        ck_assert_msg(!call->error.code, "%s: %s", query, call->error.detail);
        free_call(call);
    }
}
END_TEST

static const char *const crowds[] = {"h=1&w=1201&k=601", "h=1201&w=1&k=601", "h=25&w=520&k=3380",
                                     "h=30&w=600&k=200&gap=3", "h=21&w=21&k=121"};

START_TEST(an_svg_is_no_shorter_than_its_bound)
{
    static const char *const styles[] = {"lattice", "natural", "terrain"};
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        char query[200];
        snprintf(query, sizeof query, "%s&style=%s&format=svg", crowds[_i], styles[i]);
        call *call = run_call(ISLANDS, query, NULL);
        ck_assert_int_eq(call->error.code, NO_ERROR);
        const drawing *drawing = call->state;
        map_size size = drawing->size;
        ck_assert_int_ge(
            (int64_t)call->reply.length,
            least_map_svg_bytes(size.height, size.width, size.islands, is_terrain(drawing)));
        free_call(call);
    }
}
END_TEST

/* Most of these have straight plots, and some go on to the later plans. The hash is FNV-1a. */
START_TEST(small_maps_stay_as_released)
{
    static const char *const wishes[] = {"", "&gap=2&sizes=equal", "&gap=3&border=1", "&land=0.5"};
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (int seed = 0; seed < 400; seed++) {
        char query[200];
        snprintf(query, sizeof query, "h=%d&w=%d&k=%d&seed=%d&format=text%s", 3 + seed % 13,
                 3 + seed % 17, 1 + seed % 7, seed, wishes[seed % 4]);
        call *call = run_call(ISLANDS, query, NULL);
        for (size_t i = 0; i < call->reply.length; i++)
            hash = (hash ^ (unsigned char)call->reply.data[i]) * UINT64_C(0x100000001b3);
        free_call(call);
    }
    ck_assert_uint_eq(hash, UINT64_C(0xc0c34b5dc5bad122));
}
END_TEST

/* ---- The check ---- */

static const struct {
    verdict verdict;
    const char *query, *answer, *words;
} verdicts[] = {
    {ACCEPTED, "h=1&w=3&k=2", "{\"k\": 7, \"possible\": true, \"grid\": [\"#.#\"]}", "2 islands"},
    {WRONG, "h=1&w=3&k=1", "{\"grid\": [\"#.#\"], \"labels\": [[1, 0, 2]]}", "not 1"},
    {ACCEPTED, "h=1&w=3&k=3", "{\"possible\": false}", "at most 2"},
    {WRONG, "h=1&w=3&k=2", "{\"possible\": false}", "up to 2"},
    {MALFORMED, "h=1&w=3&k=2", "{\"grid\": [\"#.#\"", ""},
    {MALFORMED, "h=1&w=3&k=2", "{\"h\": 1}", ""},
    {MALFORMED, "h=1&w=3&k=2", "{\\rtf1 #.#}", ""},
    {ACCEPTED, "h=1&w=3&k=2&gap=2", "IMPOSSIBLE\n", "at most 1"},
    {ACCEPTED, "h=2&w=9&k=1&border=1", "IMPOSSIBLE\n", "at most 0"},
    {WRONG, "h=1&w=4&k=2&gap=2", ".#.#\n",
     "row 1, column 4 is closer than a gap of 2 to the island at row 1, column 2"},
    {WRONG, "h=3&w=3&k=1&border=1", "...\n.##\n...\n", "row 2, column 3 is in the border"},
    {ACCEPTED, "h=4&w=5&k=1&border=1&gap=9", ".....\n.#.#.\n..#..\n.....\n", "1 island"},
};

START_TEST(a_map_gets_its_verdict)
{
    call *call = run_call(CHECK_ISLANDS, verdicts[_i].query, verdicts[_i].answer);
    ck_assert_msg(!call->error.code, "%s", call->error.detail);
    ck_assert_int_eq(ruling_of(call)->verdict, verdicts[_i].verdict);
    assert_contains(ruling_of(call)->reason, verdicts[_i].words);
    free_call(call);
}
END_TEST

START_TEST(a_reply_is_an_answer_but_not_from_a_contestant)
{
    call *map = run_call(
        ISLANDS, "h=30&w=40&k=6&gap=3&border=2&style=terrain&include=islands,labels,heights", NULL);
    call *check = run_call(CHECK_ISLANDS, "h=30&w=40&k=6&gap=3&border=2", map->reply.data);
    call *count = run_call(CHECK_ISLANDS, "", map->reply.data);
    call *contest = finished(new_check(CHECK_ISLANDS, "", "30 40 6", buffer_span(&map->reply)));
    ck_assert_int_eq(ruling_of(check)->verdict, ACCEPTED);
    assert_contains(count->reply.data, "{\"islands\":6,");
    ck_assert_int_eq(ruling_of(contest)->verdict, MALFORMED);
    free_call(map);
    free_call(check);
    free_call(count);
    free_call(contest);
}
END_TEST

START_TEST(a_reply_with_every_member_is_a_board_and_an_answer)
{
    call *map = run_call(
        ISLANDS,
        "h=60&w=60&k=2&style=terrain&starts=2&include=islands,labels,heights,biomes,rivers", NULL);
    call *board = run_call(GUARDIANS, "", map->reply.data);
    call *check = run_call(CHECK_ISLANDS, "h=60&w=60&k=2", map->reply.data);
    ck_assert_msg(!board->error.code, "%s", board->error.detail);
    ck_assert(same_grids(board_of(board)->cells, land_of(map)));
    ck_assert_int_eq(ruling_of(check)->verdict, ACCEPTED);
    free_call(map);
    free_call(board);
    free_call(check);
}
END_TEST

/* Maps of the product never touch at a corner, so regions by edges are the checker's islands. */
START_TEST(a_gap_is_faulted_exactly_where_it_is_too_wide_for_the_map)
{
    int faulted = 0;
    for (int round = 0; round < 300; round++) {
        gw_islands_options options = {.seed = (uint64_t)round,
                                      .gap = 1 + round % 3,
                                      .exact_land = true,
                                      .land = 8 + round % 60};
        gw_map map;
        gw_map_fault fault;
        ck_assert(!gw_draw_islands(20, 24, 2 + round % 5, &options, NULL, &map));
        options.gap = 2 + round % 7;
        ck_assert(!gw_check_sea(map.land, options.gap, 0, NULL, &fault));
        ck_assert(keeps_promises(map.land, 2 + round % 5, &options) == !fault.kind);
        ck_assert(!fault.kind || (gw_grid_get(map.land, fault.other_row, fault.other_column) &&
                                  fault.row - fault.other_row <= options.gap &&
                                  abs(fault.column - fault.other_column) <= options.gap));
        faulted += fault.kind == GW_TOO_CLOSE;
        gw_map_free(&map);
    }
    ck_assert(faulted > 50 && faulted < 250);
}
END_TEST

void add_maps_tests(TCase *tests)
{
    ADD_TABLE(tests, a_request_is_refused_before_the_work, early_refusals);
    ADD_TABLE(tests, a_reply_says_what_was_asked, replies);
    tcase_add_test(tests, every_option_and_every_number_passes_between_request_and_core);
    ADD_TABLE(tests, the_memory_that_a_map_asks_for_is_enough, sizes);
    ADD_TABLE(tests, an_svg_is_no_shorter_than_its_bound, crowds);
    tcase_add_test(tests, small_maps_stay_as_released);
    ADD_TABLE(tests, a_map_gets_its_verdict, verdicts);
    tcase_add_test(tests, a_reply_is_an_answer_but_not_from_a_contestant);
    tcase_add_test(tests, a_reply_with_every_member_is_a_board_and_an_answer);
    tcase_add_test(tests, a_gap_is_faulted_exactly_where_it_is_too_wide_for_the_map);
}
