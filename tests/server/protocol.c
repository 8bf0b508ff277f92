/* Routes, headers and queries, on the real server. */
#include "suites.h"

#include "support/client.h"

#include <unistd.h>

#define MAP "/islands?h=6&w=7&k=4"

static const struct {
    request request;
    long status;
    const char *head, *body;
} exchanges[] = {
    {{"/guardians", "3 5 1 1 1 0 0 1 0 0 0 1 1 1 0 1 1"},
     200,
     "Type: application/json",
     "\"guardians\":5"},
    {{"/guardians", "...\n", .headers = {"Accept: text/plain"}},
     200,
     "Type: text/plain",
     "2\nG.G\n"},
    {{"/guardians?format=png", "...\n", .headers = {"Accept: text/plain"}},
     200,
     "Type: image/png",
     "PNG"},
    {{"/guardians?open=%23&format=text", "#.#\n"}, 200, "Vary: Accept", "2\nG#G\n"},
    {{"/guardians", "..."}, 400, "Type: application/problem+json", "--data-binary"},
    {{"/guardians", "...", .headers = {"Content-Type: text/plain"}}, 200, ", solve;dur=", "G.G"},
    {{"/guardians", ""}, 400, "X-Request-Id: ", "empty"},
    {{"/guardians", "GG\n"}, 422, "Server-Timing: queue;dur=0.000, parse;dur=", "pins_attack"},
    {{"/guardians?time_limit=31", ".\n"}, 400, "", "at most 30"},
    {{"/guardians/check", "2\nG.G\n"}, 200, "Server-Timing", "accepted"},
    {{"/islands/check?h=2&w=4&k=3", "IMPOSSIBLE"}, 200, "", "accepted"},
    {{"/guardians"}, 405, "Allow: POST", "method_not_allowed"},
    {{MAP, "x"}, 405, "Allow: GET, HEAD", ""},
    {{"/health", .method = "OPTIONS", .headers = {"Origin: http://a"}},
     405,
     "Allow: GET, HEAD",
     ""},
    {{MAP}, 200, "Cache-Control: no-cache", "\"style\":\"natural\""},
    {{MAP "&style=natural&&"}, 200, "Cache-Control: public, max-age=31536000", ""},
    {{MAP, "9 9 9", "GET"}, 200, "ETag: \"", "\"h\":6"},
    {{"/islands?h=2&w=4&k=3&format=text", .method = "HEAD"}, 200, "Content-Length: 11", ""},
    {{MAP "&seed"}, 400, "", "seed must be"},
    {{MAP "&seed=1%002"}, 400, "", "1\\\\x002"},
    {{MAP "&seed%00=1"}, 400, "", "unknown_parameter"},
    {{MAP "&H=6"}, 400, "", "unknown_parameter"},
    {{MAP "&k=4"}, 400, "", "repeated_parameter"},
    {{"/islands?h=x&format=text"},
     400,
     "Type: text/plain",
     "h must be an integer from 1 to 65536, not 'x'\n"},
    {{"/health?probe=1"}, 200, "no-store", "{\"status\":\"ok\",\"version\":\""},
    {{"/health", .headers = {"X-Request-Id: abc-1.2_3"}}, 200, "X-Request-Id: abc-1.2_3\r\n", ""},
    {{"/ready"}, 200, "", "ready"},
    {{"/openapi.yaml"}, 200, "Type: application/yaml", "openapi: 3.1"},
    {{"/tiles.png"}, 200, "Type: image/png", "PNG"},
    {{"/"}, 200, "Content-Security-Policy: default-src 'none'", "<!doctype html>"},
    {{"/playground/absent.js"}, 404, "", "not_found"},
    {{"/%ff%0a", .headers = {"Accept: text/plain"}}, 404, "Type: text/plain", "'/\\xFF\\x0A'"},
};

START_TEST(requests_get_their_replies)
{
    process server = start_server("");
    for (size_t i = 0; i < COUNT_OF(exchanges); i++) {
        response response = fetch(&server, exchanges[i].request);
        ck_assert_msg(response.status == exchanges[i].status, "row %zu: %.900s", i, response.body);
        assert_contains(response.head, exchanges[i].head);
        assert_contains(response.body, exchanges[i].body);
    }
    stop_server(&server);
}
END_TEST

/* libmicrohttpd 0.9 would cut the path short; 1.0 refuses it by itself. */
START_TEST(a_nul_in_the_path_reaches_no_route)
{
    process server = start_server("");
    long status = FETCH(&server, "/health%00x").status;
    ck_assert(status == 404 || status == 400);
    stop_server(&server);
}
END_TEST

START_TEST(an_etag_is_per_format_and_saves_the_body)
{
    process server = start_server("");
    response first = FETCH(&server, MAP);
    char condition[64];
    snprintf(condition, sizeof condition, "If-None-Match: \"x\", W/%.18s",
             strstr(first.head, "ETag: ") + 6);
    response again = FETCH(&server, MAP, .headers = {condition});
    ck_assert(again.status == 304 && again.length == 0);
    ck_assert_int_eq(FETCH(&server, MAP, .headers = {condition, "Accept: text/plain"}).status, 200);
    stop_server(&server);
}
END_TEST

START_TEST(a_connection_is_kept_across_results_and_errors)
{
    process server = start_server("");
    int socket = dial(&server);
    send_request(socket, "/absent", "a body");
    ck_assert_int_eq(receive(socket).status, 404);
    send_request(socket, "/islands?h=99&w=99&k=9", NULL);
    ck_assert_int_eq(receive(socket).status, 200);
    send_request(socket, "http://test/health", NULL);
    ck_assert_int_eq(receive(socket).status, 200);
    close(socket);
    stop_server(&server);
}
END_TEST

START_TEST(a_token_guards_only_solving_and_checking)
{
    static const char *const wrong[] = {NULL, "Authorization: Bearer sesam",
                                        "Authorization: Bearer sesamesesame",
                                        "Authorization: Basic sesame", "Authorization: Bearer"};
    process server = start_server_after("GRIDWARD_TOKEN=sesame", "");
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        response response = FETCH(&server, MAP "&bad=1", .headers = {wrong[i]});
        ck_assert_int_eq(response.status, 401);
        assert_contains(response.head, "WWW-Authenticate: Bearer");
    }
    ck_assert_int_eq(FETCH(&server, "/islands/check", "#\n").status, 401);
    response allowed =
        FETCH(&server, MAP "&style=lattice", .headers = {"Authorization: bearer sesame"});
    assert_contains(allowed.head, "Cache-Control: private, max-age");
    ck_assert_int_eq(FETCH(&server, "/health").status, 200);
    ck_assert(!strstr(errors_of(&server), "sesam"));
    stop_server(&server);
}
END_TEST

START_TEST(cors_admits_the_named_origins)
{
    process server =
        start_server_after("GRIDWARD_TOKEN=t", "--cors-origin 'https://a.test, https://b.test'");
    response preflight =
        FETCH(&server, "/guardians", .method = "OPTIONS", .headers = {"Origin: https://b.test"});
    ck_assert_int_eq(preflight.status, 204);
    assert_contains(preflight.head, "Access-Control-Allow-Origin: https://b.test");
    assert_contains(preflight.head, "Access-Control-Allow-Methods: POST");
    assert_contains(preflight.head, "Authorization");
    response refusal = FETCH(&server, MAP, .headers = {"Origin: https://a.test"});
    assert_contains(refusal.head, "Access-Control-Allow-Origin: https://a.test");
    response stranger = FETCH(&server, "/health", .headers = {"Origin: https://a.test.example"});
    ck_assert(!strstr(stranger.head, "Access-Control") &&
              strstr(stranger.head, "Vary: Accept, Origin"));
    stop_server(&server);
}
END_TEST

void add_protocol_tests(TCase *tests)
{
    tcase_add_test(tests, requests_get_their_replies);
    tcase_add_test(tests, a_nul_in_the_path_reaches_no_route);
    tcase_add_test(tests, an_etag_is_per_format_and_saves_the_body);
    tcase_add_test(tests, a_connection_is_kept_across_results_and_errors);
    tcase_add_test(tests, a_token_guards_only_solving_and_checking);
    tcase_add_test(tests, cors_admits_the_named_origins);
}
