/* Plans over HTTP and on the command line. */
#include "server/script.h"

#include "support/client.h"

#include <sys/socket.h>
#include <unistd.h>

#define HALL                                                                                       \
    "{\"type\":\"Polygon\",\"units\":\"m\",\"coordinates\":[[[0,0],[30,0],[30,20],[0,20]]]}"
#define COUNT(status) "requests_total{route=\"/coverage\",status=\"" status "\"}"

/* A free space of 4 by 3 metres within a wall, as a plain PGM, and its frame. */
#define MAP                                                                                        \
    "P2 6 5 255\n0 0 0 0 0 0\n0 254 254 254 254 0\n0 254 254 254 254 0\n0 254 254 254 254 0\n0 0 " \
    "0 0 0 0\n"
#define YAML                                                                                       \
    "image: map.pgm\nresolution: 1\norigin: [100, 200, 0]\nnegate: 0\noccupied_thresh: "           \
    "0.65\nfree_thresh: 0.196\n"
#define SAVE_MAP "mkdir a; echo '" MAP "' >a/map.pgm; echo '" YAML "' >a/map.yaml; "
#define PART_HEAD(name) "--xx\r\nContent-Disposition: form-data; name=\"" name "\"\r\n\r\n"
#define PART(name, bytes) PART_HEAD(name) bytes "\r\n"

static const script scripts[] = {
    {"echo '" HALL "' | gridward coverage --model signal --min-signal -70 | head -c 20", 0,
     "1 device covers 100%"},
    {"echo '" HALL "' | gridward plan | gridward coverage --range 40 --format csv | wc -l", 0,
     "2\n"},
    {"echo '" HALL
     "' | gridward coverage --types '[\n{\"name\": \"eye\", \"range\": 40}]' | grep -c eye",
     0, "1\n"},
    {"echo '" HALL "' | gridward coverage --range 40 --share 1 --budget 1", 2, "", "not both"},
    {"echo '" HALL
     "' | gridward coverage --range 4 --effort 20 --format events --include devices | "
     "grep -m 1 -c '^data: {\"count\":.*\"seconds\":.*\"devices\":.{\"id\":1,\"x\":'",
     0, "1\n"},
    {SAVE_MAP
     "gridward coverage a/map.yaml --range 9 --format csv | grep -c '^1,,10[1-4][.0-9]*,20[1-3]'",
     0, "1\n", "traced"},
    {SAVE_MAP
     "gridward plan --picture a/map.pgm --frame a/map.yaml --format svg | grep -c '<image'",
     0, "1\n"},
    {SAVE_MAP "rm a/map.pgm; gridward plan a/map.yaml", 1, "", "cannot read 'a/map.pgm'"},
    {"gridward coverage --help | grep -c -e '--types JSON' -e '--picture FILE' -e --goal", 0,
     "2\n"},
};

START_TEST(a_command_behaves)
{
    assert_script(&scripts[_i]);
}
END_TEST

START_TEST(the_routes_answer_in_the_form_that_is_asked)
{
    process server = start_server("");
    assert_contains(FETCH(&server, "/coverage?range=40", HALL).body, "{\"count\":1,");
    response sheet =
        FETCH(&server, "/coverage?range=40", HALL, .headers = {"Accept: image/svg+xml"});
    assert_contains(sheet.head, "Content-Type: image/svg+xml");
    assert_contains(FETCH(&server, "/coverage/plan", HALL).head,
                    "Content-Type: application/geo+json");
    ck_assert_int_eq(FETCH(&server, "/coverage?range=4&step=0.001", HALL).status, 413);
    ck_assert_int_eq(FETCH(&server, "/coverage?range=4&units=mm", HALL).status, 422);
    EVENTUALLY(metric(&server, COUNT("200")) == 2 && metric(&server, "memory_used_bytes") == 0);
    stop_server(&server);
}
END_TEST

static const struct {
    const char *body;
    long status;
} uploads[] = {
    {PART("picture", MAP) PART("frame", YAML) "--xx--\r\n", 200},
    {PART("plan", MAP) PART("frame", YAML) "--xx--\r\n", 200},
    {PART("plan", YAML) PART("picture", MAP) "--xx--\r\n", 200},
    {PART("plan", YAML) "--xx--\r\n", 400},
    {PART("plan", MAP) PART("picture", MAP) "--xx--\r\n", 400},
    {PART("plan", HALL) PART("frame", YAML) "--xx--\r\n", 400},
};

START_TEST(an_upload_has_a_plan_a_picture_and_a_frame)
{
    process server = start_server("");
    for (size_t i = 0; i < COUNT_OF(uploads); i++) {
        response reply = FETCH(&server, "/coverage/plan", uploads[i].body,
                               .headers = {"Content-Type: multipart/form-data; boundary=xx"});
        ck_assert_msg(reply.status == uploads[i].status, "upload %zu: %.300s", i, reply.body);
        if (reply.status == 200)
            assert_contains(reply.body, "[105,204]");
    }
    stop_server(&server);
}
END_TEST

START_TEST(hanging_up_stops_the_search)
{
    process server = start_server("--timeout 1000");
    int socket = dial(&server);
    char byte = 0;
    send_request(socket, "/coverage?range=2&time_limit=1000&format=events", HALL);
    while (byte != '}')
        ck_assert_int_eq(recv(socket, &byte, 1, 0), 1);
    close(socket);
    EVENTUALLY(metric(&server, COUNT("499")) == 1);
    EVENTUALLY(metric(&server, "workers_busy") == 0 && metric(&server, "memory_used_bytes") == 0);
    stop_server(&server);
}
END_TEST

START_TEST(a_plan_that_needs_too_much_memory_is_refused)
{
    process server = start_server("--max-memory 16M");
    response refused = FETCH(&server, "/coverage?range=4&step=0.01", HALL);
    ck_assert_int_eq(refused.status, 413);
    assert_contains(refused.body, "too_much_memory");
    stop_server(&server);
}
END_TEST

void add_coverage_routes_tests(TCase *tests)
{
    ADD_TABLE(tests, a_command_behaves, scripts);
    tcase_add_test(tests, the_routes_answer_in_the_form_that_is_asked);
    tcase_add_test(tests, an_upload_has_a_plan_a_picture_and_a_frame);
    tcase_add_test(tests, hanging_up_stops_the_search);
    tcase_add_test(tests, a_plan_that_needs_too_much_memory_is_refused);
}
