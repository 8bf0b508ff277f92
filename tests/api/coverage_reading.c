/* Plans in GeoJSON, seen through POST /coverage/plan. */
#include "api/coverage_cases.h"

#include "read/plan/plan.h"

#include <stdlib.h>

#define WALL FEATURE("'kind':'wall'", DIVIDER)
#define LAYER(name, geometry) FEATURE("'Layer':'" name "'", geometry)
#define COLLECTION(members) "{'type':'GeometryCollection','geometries':[" members "]}"
#define THRICE(members) COLLECTION(COLLECTION(COLLECTION(members)))

/* A door that is hinged at 4,1 and opens from 4,2 to 5,1. */
#define ARC "[4,2],[4.28,1.96],[4.6,1.8],[4.8,1.6],[4.96,1.28],[5,1]"
#define LEAF "[[4,1],[5,1],[5,1.04],[4,1.04],[4,1]]"
#define DRAWN_DOOR(lines) ROOM_AND(LAYER("D", SHAPE("MultiLineString", "[" lines "]")) "," WALL)
#define DOOR(line) ROOM_AND(FEATURE("'kind':'door'", SHAPE("LineString", line)) "," WALL)

static const struct {
    const char *query, *untidy, *clean;
} equals[] = {
    {"units=m", AREA, PLAN_WITH("", ROOM)},
    {"units=m", "{'type':'Feature','properties':null,'geometry':" AREA "}", PLAN_WITH("", ROOM)},
    {"units=m", SHAPE("polygon", "[[[0,0,3],['8','0',3],[8,5,null],[0,5,3,1]],[]]"),
     PLAN_WITH("", ROOM)},
    {"units=m", COLLECTION(AREA "," THRICE(DIVIDER) "," SPOT), ROOM_AND(WALL)},
    {"", "\xef\xbb\xbf\r\n" PLAN_WITH("'name':'x','bbox':[0,0,8,5],\r\n", ROOM),
     PLAN_WITH("", ROOM)},
    {"", "```json\n" PLAN_WITH("", ROOM) "\n```\n", PLAN_WITH("", ROOM)},
    {"", ROOM_AND(FEATURE("'kind':'wall'", "null") ",null," FEATURE("", SHAPE("LineString", "[]"))),
     PLAN_WITH("", ROOM)},
    {"", ROOM_AND(FEATURE("'kind':'reach'", AREA) "," FEATURE("'kind':'Gap'", AREA)),
     PLAN_WITH("", ROOM)},
    {"", ROOM_AND(FEATURE("'KIND':' Wall ','material':'','loss':null,'need':9", DIVIDER)),
     ROOM_AND(WALL)},
    {"", ROOM_AND(FEATURE("'layer':'Level 1'", DIVIDER)), ROOM_AND(WALL)},
    {"", ROOM_AND(FEATURE("", SHAPE("MultiLineString", "[[[4,0],[4,5]],[[4,0],[4,5]]]"))),
     ROOM_AND(WALL "," WALL)},
    {"", PLAN_WITH("", FEATURE("'kind':'floor','material':'carpet'", SHAPE("LineString", RING))),
     PLAN_WITH("", ROOM)},
    {"", ROOM_AND(FEATURE("'kind':'zone','need':'2','Worth':'1.5','mount':'No'", AREA)),
     ROOM_AND(FEATURE("'kind':'zone','need':2,'worth':1.5,'mount':false", AREA))},
    {"", ROOM_AND(FEATURE("'kind':'door'", AREA)),
     ROOM_AND(FEATURE("'kind':'door','material':'wood'", SHAPE("LineString", RING)))},
    {"",
     ROOM_AND(FEATURE("'kind':'device','heading':-90,'name':7", SHAPE("MultiPoint", "[[1,2]]"))),
     ROOM_AND(FEATURE("'kind':'device','heading':270,'name':'7'", SPOT))},
    {"layers=a-glaz*:Glass, *a-*l:wall,x:[1]?:floor",
     PLAN_WITH(
         "",
         LAYER("X:[1]?", SHAPE("LineString", RING)) "," LAYER("A-GLAZ-WALL", DIVIDER) "," LAYER(
             "ref$A-WALL", DIVIDER) "," LAYER("A-WALL", SPOT) "," LAYER("A-WALL-TEXT", DIVIDER)),
     ROOM_AND(FEATURE("'material':'glass'", DIVIDER) "," WALL)},
    {"layers=D:door", DRAWN_DOOR(LEAF ",[" ARC "]"), DOOR("[[4,2],[4,1]]")},
    {"layers=D:door", DRAWN_DOOR("[" ARC ",[4,1]]"), DOOR("[[4,2],[4,1]]")},
    {"layers=D:door", DRAWN_DOOR("[[4,1]," ARC ",[4,1]]"), DOOR("[[4,2],[4,1],[5,1]]")},
    {"layers=D:door", DRAWN_DOOR("[" ARC "]"), DOOR("[" ARC "]")},
    {"",
     ROOM_AND(FEATURE("'indoor':'wall','level':'1'",
                      DIVIDER) "," FEATURE("'indoor':'wall','level':'0;1'", DIVIDER)),
     ROOM_AND(WALL "," WALL)},
};

START_TEST(an_untidy_plan_is_read_as_a_clean_one)
{
    call *untidy = run_plan(SHOW, equals[_i].query, equals[_i].untidy);
    call *clean = run_plan(SHOW, "", equals[_i].clean);
    ck_assert_str_eq(reply_of(untidy), reply_of(clean));
    free_call(untidy);
    free_call(clean);
}
END_TEST

START_TEST(a_plan_is_written_as_it_was_given)
{
    static const char plan[] =
        "{'type':'FeatureCollection','units':'ft','crs':{'type':'name','properties':"
        "{'name':'urn:ogc:def:crs:EPSG::2232'}},'title':'Zoë','features':[\n"
        "{'type':'Feature','properties':{'kind':'floor','name':'Hall'},"
        "'geometry':{'type':'Polygon','coordinates':"
        "[[[5432109.125,-3],[5432209,-3],[5432209,40.000001],[5432109.125,-3]]]}},\n"
        "{'type':'Feature','properties':{'kind':'wall','material':'brick','loss':9.5,"
        "'traced':true},"
        "'geometry':{'type':'LineString','coordinates':[[5432150,0],[5432150,-0.5]]}},\n"
        "{'type':'Feature','properties':{'kind':'zone','need':0,'worth':0.25,'mount':false},"
        "'geometry':{'type':'Polygon','coordinates':"
        "[[[5432150,0],[5432160,0],[5432160,1],[5432150,0]]]}},\n"
        "{'type':'Feature','properties':{'kind':'site'},"
        "'geometry':{'type':'Point','coordinates':[5432200,1]}},\n"
        "{'type':'Feature','properties':{'kind':'placed','heading':12.5,'type':'dome',"
        "'name':'A\\n1'},'geometry':{'type':'Point','coordinates':[5432200,2]}}\n]}\n";
    call *call = run_plan(SHOW, "", plan);
    ck_assert_str_eq(reply_of(call), plan);
    free_call(call);
}
END_TEST

START_TEST(walls_enclose_a_floor_once_gaps_are_closed)
{
    const char *walls =
        PLAN_WITH("", FEATURE("", SHAPE("LineString", "[[1,0],[8,0],[8,5],[0,5],[0,0]]")));
    call *closed = run_plan(SHOW, "", walls), *open = run_plan(SHOW, "close=0.5", walls);
    assert_contains(reply_of(closed), "'kind':'floor'");
    ck_assert_int_eq(open->error.code, NO_FLOOR);
    free_call(closed);
    free_call(open);
}
END_TEST

/* Of two rooms, the one of 4 by 5 m has a window of 2 m that is not drawn. */
START_TEST(floor_that_a_gap_loses_is_told)
{
    const char *walls = PLAN_WITH(
        "", WALL "," FEATURE("", SHAPE("LineString", "[[3,0],[8,0],[8,5],[0,5],[0,0],[1,0]]")));
    call *call = run_plan(COVER, "range=9&budget=0", walls);
    const char *told = strstr(reply_of(call), "'unenclosed':");
    ck_assert_ptr_nonnull(told);
    ck_assert_double_eq_tol(strtod(strchr(told, ':') + 1, NULL), 20, 0.1);
    free_call(call);
}
END_TEST

static const struct {
    error_code code;
    const char *detail, *query, *body;
} faults[] = {
    {INVALID_PLAN, "the plan is empty", "", " \n"},
    {INVALID_PLAN, "not GeoJSON", "", "{'grid':['..']}"},
    {INVALID_PLAN, "no array of features", "", "{'type':'FeatureCollection'}"},
    {INVALID_JSON, "line 1, column", "", "{'type':'Polygon',}"},
    {INVALID_JSON, "begins with a comment", "", "// Level 1\n" AREA},
    {INVALID_PLAN, "send those again", "", PLAN_WITH("'ground':true,", ROOM)},
    {NO_FLOOR, "no floor and no walls", "", PLAN_WITH("", )},
    {MISSING_PARAMETER, "8 by 5, but in what units?", "", AREA},
    {INVALID_PLAN, "not longitudes", "units=degrees", SHAPE("LineString", "[[0,0],[0,95]]")},
    {INVALID_PLAN, "Web Mercator", "",
     PLAN_WITH("'crs':{'properties':{'name':'urn:ogc:def:crs:EPSG::3857'}},", ROOM)},
    {INVALID_PLAN, "Web Mercator", "",
     PLAN_WITH("'crs':{'properties':{'name':'ESRI:102100'}},", ROOM)},
    {PLAN_TOO_LARGE, "limit of 1000 km", "",
     ROOM_AND(FEATURE("'kind':'device'", SHAPE("Point", "[0,2e6]")))},
    {INVALID_PLAN, "feature 2, 'North': kind must be floor, wall,", "",
     ROOM_AND(FEATURE("'kind':'window','name':'North'", DIVIDER))},
    {INVALID_PLAN, "feature 3: it is on level -1, and an earlier one on level 0", "",
     ROOM_AND(FEATURE("'indoor':'room','level':'0'",
                      AREA) "," FEATURE("'indoor':'room','level':'-1'", AREA))},
    {INVALID_PLAN, "feature 2: material must be glass,", "",
     ROOM_AND(FEATURE("'material':'straw'", DIVIDER))},
    {INVALID_PLAN, "loss must be a number from 0 to 1000, not '3,5'", "",
     ROOM_AND(FEATURE("'loss':'3,5'", DIVIDER))},
    {INVALID_PLAN, "need must be a whole number", "",
     ROOM_AND(FEATURE("'kind':'zone','need':1.5", AREA))},
    {INVALID_PLAN, "need must be a number from 0 to 4", "",
     ROOM_AND(FEATURE("'kind':'zone','need':5", AREA))},
    {INVALID_PLAN, "mount must be true or false", "",
     ROOM_AND(FEATURE("'kind':'zone','mount':'wall'", AREA))},
    {INVALID_PLAN, "void must be a polygon, not a line that is not closed", "",
     ROOM_AND(FEATURE("'kind':'void'", DIVIDER))},
    {INVALID_PLAN, "device must be a point, not a polygon", "",
     ROOM_AND(FEATURE("'kind':'device'", AREA))},
    {INVALID_PLAN, "nested too little", "", SHAPE("Polygon", RING)},
    {INVALID_PLAN, "nested too deeply", "", SHAPE("LineString", "[" RING "]")},
    {INVALID_PLAN, "two numbers", "", SHAPE("LineString", "[[0,0],['1,5',2]]")},
    {INVALID_PLAN, "past the limit of 1e+12", "", SHAPE("LineString", "[[1e300,0]]")},
    {INVALID_PLAN, "not 'Circle'", "", FEATURE("", SHAPE("Circle", "[0,0]"))},
    {INVALID_PLAN, "its Polygon has no array", "", "{'type':'Polygon'}"},
    {INVALID_PLAN, "feature 2: it is neither", "", ROOM_AND("[1,2]")},
    {INVALID_PLAN, "nested past the limit of 8", "", THRICE(THRICE(THRICE(AREA)))},
    {MISSING_PARAMETER, "layers are 'A', '*B'", "",
     PLAN_WITH("", LAYER("A", AREA) "," LAYER("xref$0$B", SPOT) "," LAYER("A", SPOT))},
    {INVALID_PARAMETER, "fits no layer", "layers=B*:wall", PLAN_WITH("", LAYER("A", AREA))},
    {INVALID_PARAMETER, "not 'A:window'", "layers=B:wall,A:window",
     PLAN_WITH("", LAYER("A", AREA))},
    {CONFLICTING_PARAMETERS, "resolution applies to a picture", "resolution=1",
     PLAN_WITH("", ROOM)},
};

START_TEST(a_fault_names_its_cause)
{
    call *call = run_plan(SHOW, faults[_i].query, faults[_i].body);
    assert_contains(call->error.detail, faults[_i].detail);
    ck_assert_int_eq(call->error.code, faults[_i].code);
    free_call(call);
}
END_TEST

START_TEST(a_grid_that_lost_its_line_ends_is_told_so)
{
    call *call = new_call(SHOW, "", span_of("ncols 1nrows 1xllcorner 0yllcorner 0cellsize 17"));
    call->request.labelled_as_form = true;
    assert_contains(finished(call)->error.detail, "--data-binary");
    free_call(call);
}
END_TEST

/* Arrays this long are parsed in pieces, here one within another. */
START_TEST(devices_are_read_up_to_their_limit)
{
    call *call = new_call(
        SHOW, "units=m",
        span_of(
            "{\"type\":\"FeatureCollection\",\"features\":[{\"properties\":{\"kind\":\"device\"},"
            "\"geometry\":{\"type\":\"MultiPoint\",\"coordinates\":[[0,0]"));
    for (int i = 1; i < GW_MAX_DEVICES + _i; i++)
        buffer_puts(&call->request.body, ",[0,0]");
    buffer_puts(&call->request.body, "]}}]}");
    ck_assert_int_eq(finished(call)->error.code, _i ? PLAN_TOO_LARGE : NO_FLOOR);
    free_call(call);
}
END_TEST

START_TEST(vertices_are_limited)
{
    error error = {0};
    scope scope = scope_without_limits(&error);
    plan plan = empty_plan(&scope, METRES);
    static const gw_point points[GW_MAX_VERTICES / 1000];
    gw_feature wall = {GW_WALL, .line = {points, COUNT_OF(points)}};
    for (int i = 0; i < 1000; i++)
        ck_assert(plan_add_feature(&plan, &wall, (feature_note){0}));
    wall.line.count = 1;
    ck_assert(!plan_add_feature(&plan, &wall, (feature_note){0}));
    ck_assert_int_eq(error.code, PLAN_TOO_LARGE);
    free_plan(&plan);
}
END_TEST

void add_coverage_reading_tests(TCase *tests)
{
    ADD_TABLE(tests, an_untidy_plan_is_read_as_a_clean_one, equals);
    tcase_add_test(tests, a_plan_is_written_as_it_was_given);
    tcase_add_test(tests, walls_enclose_a_floor_once_gaps_are_closed);
    tcase_add_test(tests, floor_that_a_gap_loses_is_told);
    ADD_TABLE(tests, a_fault_names_its_cause, faults);
    tcase_add_test(tests, a_grid_that_lost_its_line_ends_is_told_so);
    tcase_add_loop_test(tests, devices_are_read_up_to_their_limit, 0, 2);
    tcase_add_test(tests, vertices_are_limited);
}
