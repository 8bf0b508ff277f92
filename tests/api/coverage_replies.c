/* POST /coverage: its parameters, its formats, and replies that are sent back. */
#include "api/coverage_cases.h"

#include "write/plan/writing.h"

#include <stdio.h>

#define QUICK "effort=5&step=0.5&"
#define CONCRETE_WALL FEATURE("'material':'concrete'", DIVIDER)
#define TWO_ROOMS(features) ROOM_AND(CONCRETE_WALL features)
#define DEVICE(kind, properties) "," FEATURE("'kind':'" kind "'" properties, SPOT)
#define TYPES                                                                                      \
    "'types':[{'name':'Dome','range':9,'cost':2.5},{'name':'=cam,1','fov':90,'range':null}],"
#define TYPED(features) PLAN_WITH(TYPES "'range':3,", ROOM features)

static const struct {
    error_code code;
    const char *detail, *query, *body;
} faults[] = {
    {MISSING_PARAMETER, "range is missing", ""},
    {INVALID_PARAMETER, "range must be a number from 0.000001 to 1000000, not '0'", "range=0"},
    {INVALID_PARAMETER, "min_signal must be a number from -200 to 0, not '67'", "min_signal=67"},
    {INVALID_PARAMETER, "power must be", "power=-1e300"},
    {REPEATED_PARAMETER, "range is given twice", "range=1&range=1"},
    {CONFLICTING_PARAMETERS, "share or budget", "range=5&share=1&budget=1"},
    {CONFLICTING_PARAMETERS, "fov needs model=sight", "range=5&model=walk&fov=90"},
    {CONFLICTING_PARAMETERS, "power needs model=signal", "range=5", PLAN_WITH("'power':3,", ROOM)},
    {CONFLICTING_PARAMETERS, "height applies to ground", "range=5&height=3"},
    {CONFLICTING_PARAMETERS, "kind site", "range=5&mount=sites"},
    {CONFLICTING_PARAMETERS, "mount=wall needs", "range=5&mount=wall&resolution=1&relief=1",
     "{'heights':[[1]]}"},
    {INVALID_PARAMETER, "types must be an array of objects in JSON", "types=[{name:1}]"},
    {INVALID_PARAMETER, "1 to 8 objects", "types=[]"},
    {INVALID_PARAMETER, "type 1 of types: it must be an object with a name", "types=[3]"},
    {MISSING_PARAMETER, "type 1 of types: range is missing", "types=[{\"name\":\"a\"}]"},
    {UNKNOWN_PARAMETER, "type 1 of types: unknown parameter 'need'", "types=[{\"need\":2}]"},
    {INVALID_PARAMETER, "also named 'A'", "range=5&types=[{\"name\":\"a\"},{\"name\":\"A\"}]"},
    {INVALID_PLAN, "feature 2: a device's type must be", "",
     TYPED(DEVICE("device", ",'type':'eye'"))},
    {INVALID_PLAN, "feature 3: a device with a field of view of 90", "range=5&fov=90",
     TWO_ROOMS(DEVICE("device", ""))},
    {INVALID_PLAN, "needs a heading", "range=5&fov=90&budget=0", TWO_ROOMS(DEVICE("placed", ""))},
    {PLAN_TOO_LARGE, "past the limit of 8000000", "range=5&step=0.001"},
    {NO_FLOOR, "no floor to cover", "range=5&units=mm"},
    {SHARE_UNMET, "a share of 0.5", QUICK "range=9&share=0.9&mount=sites",
     TWO_ROOMS(DEVICE("site", ""))},
};

START_TEST(a_fault_names_its_cause)
{
    call *call =
        run_plan(COVER, faults[_i].query, faults[_i].body ? faults[_i].body : PLAN_WITH("", ROOM));
    assert_contains(call->error.detail, faults[_i].detail);
    ck_assert_int_eq(call->error.code, faults[_i].code);
    free_call(call);
}
END_TEST

#define NAMED TWO_ROOMS(DEVICE("device", ",'name':'<A>\\u001b&'"))
#define AIMED                                                                                      \
    TYPED(DEVICE("placed", ",'type':'=CAM,1','heading':90") DEVICE("device", ",'type':'dome'"))

static const struct {
    const char *query, *body, *parts[4];
} replies[] = {
    {"range=9",
     NAMED,
     {"{'count':1,'cost':1,'bound':1,'optimal':true,'area':36.48,'covered':1,'step':0.5,'units':'m'"
      ",'devices':[{'id':1,'x':1,'y':2,'name':'<A>\\u001B&','area':",
      ",'existing':true},{'id':2,", "'gaps':[]}\n"}},
    {"range=9&budget=0", NAMED, {"'count':0,'cost':0,", "'covered':0.5,", "'reachable':true}]}"}},
    {"range=9&format=text",
     NAMED,
     {"1 new and 1 existing devices cover 100% of 36.5 m². Among the places tried, no fewer will "
      "do.\n",
      "1.00     2.00       18.2  <A> &  (existing)\n"}},
    {"range=9&budget=0&format=text", NAMED, {"1 existing device covers 50% of", "\n   gap "}},
    {"search=false",
     AIMED,
     {"{'count':1,'cost':1,'bound':0,'optimal':false,",
      "{'id':2,'x':1,'y':2,'heading':90,'type':'=cam,1',"}},
    {"search=false&format=csv",
     AIMED,
     {"id,type,x,y,heading,cost,existing\n1,Dome,1,2,,0,1\n2,''=cam,1',1,2,90,1,0\n"}},
    {"budget=0&format=geojson",
     AIMED,
     {"'range':3,'types':[{'name':'Dome',", "'result':{'count':0,",
      "{'kind':'placed','id':2,'heading':90,", "{'kind':'reach','id':2}"}},
    {"range=9",
     PLAN_WITH("", ROOM DEVICE("placed", ",'name':'Kept','type':'any'")),
     {"'count':1,", "'x':1,'y':2,'name':'Kept'"}},
    {"", TYPED(DEVICE("placed", ",'type':'withdrawn'")), {"'count':1,'cost':2.5,"}},
    {"model=signal&min_signal=-60.5&budget=0&format=geojson",
     NAMED,
     {"'min_signal':-60.5,", "'id':1,'signal':-60.5}", "'id':1,'signal':-40.5}"}},
    {"model=signal&format=svg",
     NAMED,
     {"viewBox='0 0 297 210'", ">-57 dBm or more<", ">Concrete<", "14 dBm at 5200 MHz"}},
    {"range=9&budget=0&format=svg&title=<A>",
     NAMED,
     {"<title>&#60;A&#62;</title>", "<g id='gaps'>\n<path", ">Not covered<", ">1:35 on A4<"}},
};

START_TEST(a_reply_has_its_parts)
{
    char query[128];
    snprintf(query, sizeof query, QUICK "%s", replies[_i].query);
    call *call = run_plan(COVER, query, replies[_i].body);
    for (size_t i = 0; i < COUNT_OF(replies->parts) && replies[_i].parts[i]; i++)
        assert_contains(reply_of(call), replies[_i].parts[i]);
    free_call(call);
}
END_TEST

static const struct {
    const char *query, *members;
} changes[] = {
    {"search=false",
     "'range':9,'fov':90,'mount':'wall','share':0.9,'step':0.5,'result':{'count':1,"},
    {"search=false&range=20", "'range':20,'fov':90,'mount':'wall','share':0.9,"},
    {"budget=0", "'mount':'wall','budget':0,'step':0.5,'result':{'count':0,'cost':0,"},
    {"search=false&model=walk", "'model':'walk','range':9,'mount':'wall',"},
    {"search=false&model=signal", "'model':'signal','mount':'wall',"},
    {"fov=360", "'fov':360,'mount':'wall','share':0.9,'step':0.5,'result':{'count':2,"},
};

START_TEST(a_reply_can_be_sent_back_with_changes)
{
    char query[128];
    snprintf(query, sizeof query, "format=geojson&effort=5&%s", changes[_i].query);
    call *first =
        run_plan(COVER, QUICK "range=9&fov=90&mount=wall&share=0.9&search=false&format=geojson",
                 TWO_ROOMS(DEVICE("placed", ",'heading':90")));
    call *second = run_plan(COVER, query, reply_of(first));
    assert_contains(reply_of(second), changes[_i].members);
    free_call(first);
    free_call(second);
}
END_TEST

static const struct {
    double number;
    int decimals;
    const char *text;
} decimals[] = {
    {0, 6, "0"},
    {-1e-9, 6, "0"},
    {-0.05, 6, "-0.05"},
    {9.9999996, 6, "10"},
    {1200.0004, 3, "1200"},
    {-2.5, 0, "-3"},
    {1e12, 6, "1000000000000"},
    {-179.00000000001, 11, "-179.00000000001"},
};

START_TEST(a_decimal_is_rounded_and_short)
{
    error error = {0};
    scope scope = scope_without_limits(&error);
    buffer out = {.scope = &scope};
    ck_assert(write_decimal(&out, "", decimals[_i].number, decimals[_i].decimals));
    ck_assert(span_is(buffer_span(&out), decimals[_i].text));
    buffer_free(&out);
}
END_TEST

START_TEST(a_backdrop_is_embedded_in_base64)
{
    static const char *const encoded[] = {"/w==", "/wA=", "/wBn", "/wBndw=="};
    error error = {0};
    scope scope = scope_without_limits(&error);
    buffer out = {.scope = &scope};
    plan plan = empty_plan(&scope, METRES);
    plan.backdrop.media_type = "image/png";
    buffer_append(&plan.backdrop.bytes, span_from("\xff\0gw", (size_t)_i + 1));
    ck_assert(write_backdrop_url(&out, &plan));
    span url = buffer_span(&out);
    ck_assert(take_prefix(&url, "data:image/png;base64,") && span_is(url, encoded[_i]));
    buffer_free(&out);
    free_plan(&plan);
}
END_TEST

START_TEST(relief_is_the_backdrop_of_ground)
{
    call *call = run_plan(
        SHOW, "include=backdrop&units=m",
        "ncols 5\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\n0 5 10 5 0\n0 5 10 5 0\n");
    assert_contains(reply_of(call),
                    "'ground':true,'backdrop':{'href':'data:image/png;base64,iVBOR");
    assert_contains(reply_of(call), "'corners':[[100,220],[150,220],[100,200]]}");
    free_call(call);
}
END_TEST

void add_coverage_replies_tests(TCase *tests)
{
    ADD_TABLE(tests, a_fault_names_its_cause, faults);
    ADD_TABLE(tests, a_reply_has_its_parts, replies);
    ADD_TABLE(tests, a_reply_can_be_sent_back_with_changes, changes);
    ADD_TABLE(tests, a_decimal_is_rounded_and_short, decimals);
    tcase_add_loop_test(tests, a_backdrop_is_embedded_in_base64, 0, 4);
    tcase_add_test(tests, relief_is_the_backdrop_of_ground);
}
