/* Large bodies: JSON arrays that are parsed in pieces, and the memory that reading takes. */
#include "suites.h"

#include "support/readings.h"

#include <stdio.h>
#include <stdlib.h>

/* A text in which each piece stands so many times. */
typedef struct repeat {
    const char *text;
    int count;
} repeat;

enum { MOST_REPEATS = 8 };

static char *expand(const repeat repeats[MOST_REPEATS])
{
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    for (int i = 0; i < MOST_REPEATS && repeats[i].text; i++)
        for (int j = 0; j < (repeats[i].count ? repeats[i].count : 1); j++)
            fputs(repeats[i].text, out);
    fclose(out);
    return text;
}

#define ROW "[1,0,1,1,1,1,1,0]"

/* Each is read within reading_memory, and gives so many cells, or else that error. */
static const struct {
    repeat body[MOST_REPEATS];
    const char *query, *detail;
    int64_t cells, places;
} bodies[] = {
    {{{"["}, {ROW ",\n", 9000}, {ROW "]"}}, .cells = 6 * 9001, .places = 8 * 9001},
    {{{"[["}, {"1,0,", 12000}, {"1],["}, {"0,true,", 12000}, {"1]]"}},
     .cells = 24002,
     .places = 48002},
    {{{"{\"include\": [\"positions\"], \"open\": \"\\\\[\\\"\", \"grid\": ["},
      {"\"]\\\"[,\\\\\",", 9000},
      {"\"[[[[[\"]}"}},
     .cells = 3 * 9000 + 5,
     .places = 5 * 9001},
    {{{"{\"grid\": \""}, {".#......................\\r\\n", 30000}, {"\"}"}},
     .cells = 23 * 30000,
     .places = 24 * 30000},
    {{{"{\"weights\": ["}, {ROW ",", 9000}, {ROW "], \"grid\": ["}, {ROW ",", 9000}, {ROW "]}"}},
     .cells = 6 * 9001,
     .places = 8 * 9001},
    {{{"{\"grid\": [\".\"], \"pins\": ["}, {"[0,0],", 30000}, {"[0,0]]}"}},
     .cells = 1,
     .places = 1},
    {{{".#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#\r\n", 20000}},
     "outside=remove",
     .cells = 0,
     .places = 32 * 20000},
    {{{"[\n"}, {ROW ",\n", 5000}, {"[1,0,1 1]]"}}, .detail = "line 5002, column 8: broken JSON"},
    {{{"{\"grid\": [\n"}, {ROW ",\n", 5000}, {ROW "],\n x}"}},
     .detail = "line 5003, column 2: broken JSON"},
    {{{"["}, {ROW ",", 5000}, {"]"}}, .detail = "broken JSON"},
    {{{"[" ROW}, {" ", 40000}, {",]"}}, .detail = "a value is missing"},
    {{{"["}, {ROW ",", 5000}, {ROW "}"}}, .detail = "broken JSON"},
    {{{"["}, {ROW ",", 5000}, {"[1]]"}}, .detail = "row 5001 has 1 cell,"},
    {{{"["}, {" ", 40000}, {"]"}}, .detail = "array of rows"},
    {{{"["}, {"{},", 200000}}, .detail = "never closed"},
    {{{"["}, {"{},", 200000}, {"{}]"}}, .detail = "array of rows"},
    {{{"["}, {"{},", 10000}, {"{}]"}}, .detail = "array of rows"},
    {{{"[", 100000}, {"]", 100000}}, .detail = "unknown value"},
    {{{"{\"grid\": [[1]], \"open_values\": ["}, {"1,", 20000}, {"1]}"}}, .detail = "too long"},
};

START_TEST(a_large_body_is_read_within_the_stated_memory)
{
    char *body = expand(bodies[_i].body);
    call *call = new_call(GUARDIANS, bodies[_i].query, span_of(body));
    call->scope.account.budget->limit =
        call->scope.account.held + reading_memory(strlen(body), bodies[_i].places);
    if (bodies[_i].detail) {
        assert_contains(parsed(call)->error.detail, bodies[_i].detail);
    } else {
        ck_assert_str_eq(parsed(call)->error.detail, "");
        ck_assert_int_eq(gw_grid_count(board_of(call)->cells), bodies[_i].cells);
    }
    free_call(call);
    free(body);
}
END_TEST

/* Megabytes of a single string, so that the fixed part of reading_memory does not hide its cost. */
START_TEST(a_long_string_takes_three_bytes_a_byte)
{
    enum { LENGTH = (1 << 20) + 64 };
    char *body = expand((repeat[MOST_REPEATS]){{"[\""}, {"........", LENGTH / 8}, {"\"]"}});
    call *call = new_call(GUARDIANS, "", span_of(body));
    call->scope.account.budget->limit = call->scope.account.held + 3 * LENGTH + (128 << 10);
    ck_assert_int_eq(parsed(call)->error.code, TOO_MANY_CELLS);
    free_call(call);
    free(body);
}
END_TEST

START_TEST(a_cell_and_its_weight_take_under_six_bytes_besides_their_text)
{
    enum { SIDE = 500 };
    char *row = expand((repeat[MOST_REPEATS]){{"["}, {"1,", SIDE - 1}, {"1],"}});
    char *last = strndup(row, strlen(row) - 1);
    char *body = expand((repeat[MOST_REPEATS]){{"{\"grid\": ["},
                                               {row, SIDE - 1},
                                               {last},
                                               {"], \"weights\": ["},
                                               {row, SIDE - 1},
                                               {last},
                                               {"]}"}});
    call *call = new_call(GUARDIANS, "", span_of(body));
    call->scope.account.budget->limit = call->scope.account.held + 6 * SIDE * SIDE;
    ck_assert_str_eq(parsed(call)->error.detail, "");
    ck_assert_int_eq(gw_grid_count(board_of(call)->cells), SIDE * SIDE);
    free_call(call);
    free(body);
    free(last);
    free(row);
}
END_TEST

START_TEST(a_tree_of_too_many_values_is_refused)
{
    char *body, *values = expand((repeat[MOST_REPEATS]){{"["}, {"{},", 10000}, {"{}]"}});
    size_t length;
    FILE *out = open_memstream(&body, &length);
    for (int i = 0; i < 20; i++)
        fprintf(out, "%s\"%d\": %s", i ? "," : "{", i, values);
    fputs("}", out);
    fclose(out);
    call *call = new_call(GUARDIANS, "", span_of(body));
    call->scope.account.budget->limit = call->scope.account.held + reading_memory(length, 0);
    ck_assert_int_eq(parsed(call)->error.code, BODY_TOO_LARGE);
    free_call(call);
    free(body);
    free(values);
}
END_TEST

START_TEST(a_small_picture_is_not_taken_for_a_quick_job)
{
    static const char png[10000] = "\x89PNG", text[10000] = "1 1";
    ck_assert(reading_seconds(span_from(png, sizeof png)) > 0.05);
    ck_assert(reading_seconds(span_from(text, sizeof text)) < 0.0005);
}
END_TEST

void add_forms_large_tests(TCase *tests)
{
    ADD_TABLE(tests, a_large_body_is_read_within_the_stated_memory, bodies);
    tcase_add_test(tests, a_long_string_takes_three_bytes_a_byte);
    tcase_add_test(tests, a_cell_and_its_weight_take_under_six_bytes_besides_their_text);
    tcase_add_test(tests, a_tree_of_too_many_values_is_refused);
    tcase_add_test(tests, a_small_picture_is_not_taken_for_a_quick_job);
}
