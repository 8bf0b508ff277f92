/* Uploads, framing, and the limits on bodies and memory. */
#include "suites.h"

#include "support/client.h"

#include <unistd.h>

#define POST "POST /guardians HTTP/1.1\r\nHost: test\r\n"
#define TYPE "Content-Type: multipart/form-data; "
#define PART(disposition, content)                                                                 \
    "--XX\r\nContent-Disposition: form-data" disposition "\r\n\r\n" content "\r\n"
#define BOARD PART("; name=\"board\"; filename=\"b\"", "...")
#define UNFILLED(name) PART("; name=\"" name "\"; filename=\"\"", "")
#define WEIGHTS PART("; name=\"weights\"", "[[1, 5, 1]]")

static const struct {
    const char *body;
    long status;
    const char *reply, *type, *query;
} uploads[] = {
    {BOARD "--XX--\r\n", 200, "G.G"},
    {PART("", "...") "--XX--\r\n", 200, "G.G"},
    {BOARD PART("; name=\"goal\"", "fewest") "--XX--\r\n", 400, "query string"},
    {PART("; name=\"goal\"", "") BOARD "--XX--\r\n", 400, "query string"},
    {BOARD BOARD "--XX--\r\n", 400, "query string"},
    {BOARD WEIGHTS "--XX--\r\n", 200, ".G."},
    {WEIGHTS BOARD "--XX--\r\n", 200, "\"weight\":5"},
    {PART("; name=\"weights\"", "...") "--XX--\r\n", 200, "G.G"},
    {WEIGHTS BOARD WEIGHTS "--XX--\r\n", 400, "weights is given twice"},
    {PART("", "{\"grid\": [\".\"], \"weights\": [[1]]}") WEIGHTS "--XX--\r\n", 400, "twice"},
    {BOARD "--XX--", 200, "G.G"},
    {"a preamble\r\n" BOARD "--XX-- \r\nan epilogue\r\n--XX\r\n", 200, "G.G"},
    {PART("", "...\r\r\n\r") "--XX--\r\n\r\n", 200, "G.G"},
    {BOARD "--XX--\r\n", 200, "G.G", TYPE "boundary=XX; charset=utf-8"},
    {BOARD "--XX--\r\n", 200, "G.G", TYPE "a=\"; boundary=no\";Boundary=\"XX\" ; b=c"},
    {BOARD PART("; name=weights; filename=w; filename*=utf-8''w", "1 5 1") "--XX--\r\n", 200,
     ".G."},
    {BOARD PART("; filename=\"; name=b\"; NAME=\"weights\"", "1 5 1") "--XX--\r\n", 200, ".G."},
    {UNFILLED("sites") BOARD UNFILLED("weights") UNFILLED("other") "--XX--\r\n", 200, "G.G"},
    {BOARD "--XX\r\ncontent-disposition: form-data; name=pins; filename=\"\"\r\n\r\n--XX--", 200,
     "G.G"},
    {BOARD PART("; name=\"weights\"; filename=\"\"", "1 5 1") "--XX--\r\n", 200, ".G."},
    {BOARD PART("; name=\"weights\"; filename=\"w\"", "") "--XX--\r\n", 400, "the layer is empty"},
    {UNFILLED("board") WEIGHTS "--XX--\r\n", 400, "holds the board"},
    {UNFILLED("board") "--XX--\r\n", 400, "the board is empty"},
    {PART("", "-..\r\n--X\r\n-.-") "--XX--\r\n", 200, "[\"#G.\",\"###\",\"#G#\"]",
     .query = "?open=."},
    {BOARD "--XXY\r\n\r\n\r\n--XX--\r\n", 400, "broken"},
    {BOARD "--XX--\r\n", 400, "boundary", TYPE "charset=utf-8"},
    {BOARD, 400, "cut short"},
    {BOARD "--XX--\r\n", 400, "boundary", TYPE "boundary="},
};

START_TEST(an_upload_has_a_board_and_layers)
{
    process server = start_server("");
    for (size_t i = 0; i < COUNT_OF(uploads); i++) {
        const char *type = uploads[i].type ? uploads[i].type : TYPE "boundary=XX";
        char target[32];
        snprintf(target, sizeof target, "/guardians%s", uploads[i].query ? uploads[i].query : "");
        response response = FETCH(&server, target, uploads[i].body, .headers = {type});
        assert_contains(response.body, uploads[i].reply);
        ck_assert_int_eq(response.status, uploads[i].status);
    }
    stop_server(&server);
}
END_TEST

START_TEST(an_upload_may_arrive_a_byte_at_a_time)
{
    process server = start_server("");
    int socket = dial(&server);
    send_text(socket, POST TYPE "boundary=XX\r\nTransfer-Encoding: chunked\r\n\r\n");
    for (const char *c = WEIGHTS BOARD "--XX--\r\nan epilogue"; *c; c++)
        send_text(socket, (char[]){'1', '\r', '\n', *c, '\r', '\n', '\0'});
    send_text(socket, "0\r\n\r\n");
    response response = receive(socket);
    assert_contains(response.body, "\"weight\":5");
    close(socket);
    stop_server(&server);
}
END_TEST

static const struct {
    const char *request;
    long status;
} heads[] = {
    {POST "Content-Length: 2\r\nContent-Length: 3\r\n\r\n.\n", 400},
    {POST "Content-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n", 400},
    {POST "Transfer-Encoding: gzip\r\n\r\n", 400},
    {POST "Content-Length: 18446744073709551615\r\n\r\n", 413},
    {POST "Content-Length: 1001\r\nExpect: 100-continue\r\n\r\n", 413},
    {POST "Transfer-Encoding: chunked\r\n\r\n1\r\n.\r\n2\r\n.\n\r\n0\r\n\r\n", 200},
};

/* Newer versions of libmicrohttpd refuse some of these themselves, with a status of their own. */
START_TEST(doubtful_framing_is_refused_without_waiting_for_a_body)
{
    process server = start_server("--max-body 1000 --timeout 1000");
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        int socket = dial(&server);
        send_text(socket, heads[i].request);
        long status = receive(socket).status;
        ck_assert_msg(status == heads[i].status || (heads[i].status == 400 && status == 501),
                      "row %zu: %ld", i, status);
        close(socket);
    }
    stop_server(&server);
}
END_TEST

START_TEST(a_client_that_sends_all_first_still_reads_its_413)
{
    process server = start_server("--max-body 1M");
    char *body = drawing_of(20000000);
    int socket = dial(&server);
    send_request(socket, "/guardians", body);
    response plain = receive(socket);
    assert_contains(plain.body, "1048576 bytes");
    response chunked =
        FETCH(&server, "/guardians", body, .headers = {"Transfer-Encoding: chunked"});
    assert_contains(chunked.body, "body_too_large");
    close(socket);
    free(body);
    stop_server(&server);
}
END_TEST

START_TEST(an_endless_body_is_cut_off)
{
    process server = start_server("--max-body 1M");
    char *chunk = drawing_of(1 << 20);
    int socket = dial(&server), sent = 0;
    send_text(socket, POST "Transfer-Encoding: chunked\r\n\r\n");
    while (sent < 200 && send_text(socket, "100000\r\n") && send_text(socket, chunk) &&
           send_text(socket, "\r\n"))
        sent++;
    ck_assert(sent >= 64 && sent < 200);
    close(socket);
    free(chunk);
    stop_server(&server);
}
END_TEST

START_TEST(the_memory_budget_is_shared_and_comes_back)
{
    process server = start_server("--max-memory 4M");
    char *body = drawing_of(3000000);
    int holder = dial(&server);
    send_text(holder, POST "Content-Length: 3000001\r\n\r\n");
    send_text(holder, body);
    EVENTUALLY(metric(&server, "memory_used_bytes") >= 3000000);
    body[1500000] = '\0';
    response crowded =
        FETCH(&server, "/guardians", body, .headers = {_i ? "Transfer-Encoding: chunked" : NULL});
    assert_contains(crowded.body, "memory_full");
    assert_contains(crowded.head, "Retry-After");
    close(holder);
    EVENTUALLY(metric(&server, "memory_used_bytes") == 0);
    ck_assert_int_eq(FETCH(&server, "/guardians", body).status, 200);
    response hopeless = FETCH(&server, "/islands?h=2000&w=2000&k=5");
    ck_assert_int_eq(hopeless.status, 413);
    assert_contains(hopeless.body, "4194304 bytes");
    free(body);
    stop_server(&server);
}
END_TEST

void add_bodies_tests(TCase *tests)
{
    tcase_add_test(tests, an_upload_has_a_board_and_layers);
    tcase_add_test(tests, an_upload_may_arrive_a_byte_at_a_time);
    tcase_add_test(tests, doubtful_framing_is_refused_without_waiting_for_a_body);
    tcase_add_test(tests, a_client_that_sends_all_first_still_reads_its_413);
    tcase_add_test(tests, an_endless_body_is_cut_off);
    tcase_add_loop_test(tests, the_memory_budget_is_shared_and_comes_back, 0, 2);
}
