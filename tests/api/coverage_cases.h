/* GeoJSON for the tests of plans. It is written with ' for ", which run_plan turns back. */
#ifndef TESTS_COVERAGE_CASES_H
#define TESTS_COVERAGE_CASES_H

#include "suites.h"

#include "support/calls.h"

#define COVER (&coverage_operation)
#define SHOW (&plan_operation)

#define SHAPE(type, coordinates) "{'type':'" type "','coordinates':" coordinates "}"
#define FEATURE(properties, geometry)                                                              \
    "{'type':'Feature','properties':{" properties "},'geometry':" geometry "}"
#define PLAN_WITH(members, features)                                                               \
    "{'type':'FeatureCollection','units':'m'," members "'features':[" features "]}"

#define RING "[[0,0],[8,0],[8,5],[0,5],[0,0]]"
#define AREA SHAPE("Polygon", "[" RING "]")
#define DIVIDER SHAPE("LineString", "[[4,0],[4,5]]")
#define SPOT SHAPE("Point", "[1,2]")
#define ROOM FEATURE("'kind':'floor'", AREA)
#define ROOM_AND(features) PLAN_WITH("", ROOM "," features)

static inline call *run_plan(const operation *operation, const char *query, const char *body)
{
    call *call = new_call(operation, query, span_of(body));
    buffer *bytes = &call->request.body;
    for (size_t i = 0; i < bytes->length; i++)
        if (bytes->data[i] == '\'')
            bytes->data[i] = '"';
    return finished(call);
}

/* The reply, with ' for ". */
static inline const char *reply_of(call *call)
{
    ck_assert_msg(!call->error.code, "%s", call->error.detail);
    for (char *c = call->reply.data; (c = strchr(c, '"'));)
        *c = '\'';
    return call->reply.data;
}

#endif
