#include "suites.h"

#include "media.h"
#include "support/calls.h"

#include <stdio.h>

static const struct {
    const operation *operation;
    error_code code;
    const char *query, *detail, *body;
} faults[] = {
    {ISLANDS, MISSING_PARAMETER, "h=1&k=1", "w is missing"},
    {ISLANDS, REPEATED_PARAMETER, "h=1&h=1", "h is given twice"},
    {ISLANDS, UNKNOWN_PARAMETER, "H=1", "'H'; the parameters here are h, w, k,"},
    {ISLANDS, UNKNOWN_PARAMETER, "goal=most", "'goal'"},
    {ISLANDS, INVALID_PARAMETER, "h=0", "h must be an integer from 1 to 65536, not '0'"},
    {ISLANDS, INVALID_PARAMETER, "h=18446744073709551617", "h must be"},
    {ISLANDS, INVALID_PARAMETER, "k=-1", "k must be"},
    {ISLANDS, INVALID_PARAMETER, "k=", "k must be"},
    {ISLANDS, INVALID_PARAMETER, "k=1\n2", "'1\\x0A2'"},
    {ISLANDS, INVALID_PARAMETER, "seed=9007199254740992", "9007199254740991"},
    {ISLANDS, INVALID_PARAMETER, "land=1.01", "a number from 0 to 1"},
    {ISLANDS, INVALID_PARAMETER, "land=nan", "land must be"},
    {ISLANDS, INVALID_PARAMETER, "land=0x0", "land must be"},
    {ISLANDS, TOO_MANY_CELLS, "h=4097&w=4096&k=1", "16777216 cells"},
    {ISLANDS, CONFLICTING_PARAMETERS, "h=1&w=1&k=1&style=lattice&min_size=2", "style=natural"},
    {ISLANDS, CONFLICTING_PARAMETERS, "h=1&w=1&k=1&scale=2", "scale needs"},
    {ISLANDS, WISH_UNMET, "h=5&w=5&k=9&land=0.5",
     "13 cells, but with the other wishes kept, 9 to 9"},
    {ISLANDS, WISH_UNMET, "h=5&w=5&k=4&min_size=5", "the smallest reached 4 cells"},
    {ISLANDS, WISH_UNMET, "h=5&w=5&k=0&land=0.5", "land=0"},
    {ISLANDS, IMPOSSIBLE_MAP, "h=2&w=4&k=3&format=png", "at most 2"},
    {ISLANDS, IMPOSSIBLE_MAP, "h=2&w=4&k=3&format=tiled", "at most 2"},
    {ISLANDS, PICTURE_TOO_LARGE, "h=200&w=200&k=1&format=png&scale=64", "smaller scale"},
    {ISLANDS, PICTURE_TOO_LARGE, "h=2400&w=2400&k=1440000&style=lattice&format=svg", "format=png"},
    {ISLANDS, PICTURE_TOO_LARGE, "h=2400&w=2400&k=160000&gap=5&style=lattice&format=svg",
     "format=png"},
    {GUARDIANS, INVALID_PARAMETER, "format=tiled", "json, text, svg, png, csv or events", "."},
    {GUARDIANS, INVALID_PARAMETER, "ways=yes", "true, false, 1 or 0", "."},
    {GUARDIANS, INVALID_PARAMETER, "open=", "open must be", "."},
    {GUARDIANS, INVALID_PARAMETER, "", "not '[...]'", "{\"grid\": [\".\"], \"goal\": [\"most\"]}"},
    {GUARDIANS, UNKNOWN_PARAMETER, "", "'gaol'", "{\"grid\": [\".\"], \"gaol\": null}"},
    {GUARDIANS, INVALID_PARAMETER, "", "not '1.5'", "{\"grid\": [\".\"], \"seed\": 1.5}"},
    {GUARDIANS, UNKNOWN_PARAMETER, "weights=1", "JSON body", "."},
    {GUARDIANS, UNKNOWN_PARAMETER, "", "'gaol'", "{\"grid\": [\".\"], \"gaol\": \"most\"}"},
    {GUARDIANS, REPEATED_PARAMETER, "goal=most", "goal", "{\"grid\": [\".\"], \"goal\": \"most\"}"},
    {GUARDIANS, CONFLICTING_PARAMETERS, "goal=fewest&certificate=1", "certificate needs", "."},
    {GUARDIANS, CONFLICTING_PARAMETERS, "format=text&certificate=1", "certificate needs", "."},
    {GUARDIANS, CONFLICTING_PARAMETERS, "ways=1", "no weights",
     "{\"grid\": [\".\"], \"weights\": [[1]]}"},
    {GUARDIANS, INVALID_PARAMETER, "effort=0", "from 1 to 1000000", "."},
    {GUARDIANS, CONFLICTING_PARAMETERS, "effort=1&time_limit=1", "only one", "."},
    {GUARDIANS, PINS_ATTACK, "neighbors=8", "row 1, column 2 and row 2, column 1", ".G\nG.\n"},
    {GUARDIANS, TOO_MANY_CELLS, "", "65536 cells a side", "99999999999999999999 2\n1 1\n"},
    {GUARDIANS, TOO_MANY_CELLS, "", "5000 x 5000", "5000 5000\n1 1\n"},
    {CHECK_GUARDIANS, MISSING_PARAMETER, "", "answer", "{\"grid\": [\".\"]}"},
    {CHECK_GUARDIANS, INVALID_BOARD, "", "'x'", "{\"grid\": [\"x\"], \"answer\": \"\"}"},
    {CHECK_GUARDIANS, INVALID_BOARD, "", "pinned", "{\"grid\": [\"GG\"], \"answer\": \"\"}"},
    {CHECK_ISLANDS, MISSING_PARAMETER, "k=1", "h is missing", "#\n"},
    {CHECK_ISLANDS, INVALID_MAP, "", "row 2", "#\n##\n"},
};

START_TEST(a_bad_request_names_its_cause)
{
    call *call = run_call(faults[_i].operation, faults[_i].query, faults[_i].body);
    assert_contains(call->error.detail, faults[_i].detail);
    ck_assert_int_eq(call->error.code, faults[_i].code);
    free_call(call);
}
END_TEST

static const struct {
    const char *query;
    int cells;
} shares[] = {{"h=1&w=5&k=1&land=0.5", 3},
              {"h=10&w=10&k=1&land=0.285", 29},
              {"h=10&w=10&k=1&land=0.284999", 28},
              {"h=10&w=10&k=1&land=1", 100},
              {"h=10&w=10&k=1&land=5e-2", 5},
              {"h=10&w=10&k=0&land=0", 0},
              {"h=10&w=10&k=3", 30}};

START_TEST(land_is_rounded_half_up)
{
    call *call = run_call(ISLANDS, shares[_i].query, NULL);
    ck_assert_int_eq(gw_grid_count(land_of(call)), shares[_i].cells);
    free_call(call);
}
END_TEST

static const struct {
    const char *accept;
    format format;
} preferences[] = {
    {"", FORMAT_JSON},
    {"*/*", FORMAT_JSON},
    {"text/html", FORMAT_JSON},
    {"Text/Plain; charset=utf-8", FORMAT_TEXT},
    {"text/plain, application/json", FORMAT_JSON},
    {"application/json;q=0.5, text/*", FORMAT_TEXT},
    {"*/*;q=0.1, image/png ; Q=0.2", FORMAT_PNG},
    {"image/*, image/svg+xml;q=0", FORMAT_PNG},
    {"application/json;q=0, */*", FORMAT_TEXT},
};

START_TEST(accept_chooses_the_format)
{
    ck_assert_int_eq(negotiate(GUARDIANS->format, span_of(preferences[_i].accept)),
                     preferences[_i].format);
    format plain = negotiate(CHECK_ISLANDS->format, span_of(preferences[_i].accept));
    ck_assert(plain == FORMAT_JSON || plain == FORMAT_TEXT);
}
END_TEST

static const char *const faulty_members[] = {"\"goal\": \"best\"", "\"gaol\": 1", "\"open\": 1"};

START_TEST(format_decides_how_a_fault_is_told_wherever_it_stands)
{
    for (int last = 0; last < 2; last++) {
        const char *format = "\"format\": \"text\"", *fault = faulty_members[_i];
        char body[128];
        snprintf(body, sizeof body, "{%s, \"grid\": [\".\"], %s}", last ? fault : format,
                 last ? format : fault);
        call *call = run_call(GUARDIANS, "", body);
        ck_assert_uint_eq(error_kinds[call->error.code].status, 400);
        ck_assert_int_eq(request_format(&call->request), FORMAT_TEXT);
        free_call(call);
    }
}
END_TEST

static const parameter colours = {"colours", CHOICE, .is_list = true,
                                  .choices = CHOICES({"red", 1}, {"green", 2}, {"blue", 4})};
static const parameter words = {"words", CHARACTERS, 1, 9, .is_list = true};
static const operation listing = {.parameters = (const parameter *const[]){&colours, &words, NULL}};

static const struct {
    const char *query, *body;
    int64_t colours;
    const char *words, *detail;
} lists[] = {
    {"colours=blue,red&words=a,b", "{}", 5, "a,b", ""},
    {"", "{\"colours\": [\"green\", \"blue\"], \"words\": [-1, \"2..3\"]}", 6, "-1,2..3", ""},
    {"", "{\"colours\": \"red, green\", \"words\": 7}", 3, "7", ""},
    {"words=a", "{\"colours\": [], \"words\": null}", 0, "a", ""},
    {"colours=red,pink", "{}", 0, "",
     "colours must be red, green or blue, or several of them parted by commas, not 'red,pink'"},
};

START_TEST(a_list_is_parted_by_commas_or_an_array)
{
    call *call = new_call(&listing, lists[_i].query, span_of(lists[_i].body));
    input body;
    open_body(&call->request, &body);
    input_close(&body);
    ck_assert_str_eq(call->error.detail, lists[_i].detail);
    ck_assert_int_eq(argument(&call->request.arguments, &colours), lists[_i].colours);
    ck_assert_str_eq(argument_text(&call->request.arguments, &words), lists[_i].words);
    free_call(call);
}
END_TEST

void add_parameters_tests(TCase *tests)
{
    ADD_TABLE(tests, a_bad_request_names_its_cause, faults);
    ADD_TABLE(tests, land_is_rounded_half_up, shares);
    ADD_TABLE(tests, accept_chooses_the_format, preferences);
    ADD_TABLE(tests, format_decides_how_a_fault_is_told_wherever_it_stands, faulty_members);
    ADD_TABLE(tests, a_list_is_parted_by_commas_or_an_array, lists);
}
