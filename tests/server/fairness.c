/* Requests that need little do not wait for those that take much, or that only might. */
#include "suites.h"

#include "support/client.h"
#include "support/grids.h"

#include <sys/socket.h>
#include <unistd.h>

#define ENDLESS 1000

START_TEST(a_small_search_passes_long_ones_which_are_still_answered)
{
    process server = start_server("--workers 1 --timeout 1000");
    int running = start_long_solve(&server, ENDLESS);
    EVENTUALLY(metric(&server, "workers_busy") == 1 && metric(&server, "queue_depth") == 0);
    int queued = start_long_solve(&server, 2); /* even on a busy machine, it outlasts its trials */
    EVENTUALLY(metric(&server, "queue_depth") == 1);
    assert_contains(FETCH(&server, "/guardians?goal=fewest&radius=2", "........\n").body,
                    "\"guardians\":2,");
    ck_assert(metric(&server, "queue_depth") == 1);
    close(running);
    assert_contains(receive(queued).body, "\"optimal\":false");
    close(queued);
    stop_server(&server);
}
END_TEST

/* From its size alone, each of these boards might need more than half of the budget. */
START_TEST(searches_are_charged_what_they_use)
{
    process server = start_server("--workers 2 --max-memory 200M --timeout 1000");
    char *board = family_king_in("holes15", 100, 1);
    int sockets[] = {dial(&server), dial(&server)};
    for (size_t i = 0; i < COUNT_OF(sockets); i++)
        send_request(sockets[i], "/guardians?neighbors=8&time_limit=1000", board);
    EVENTUALLY(metric(&server, "workers_busy") == 2 && metric(&server, "queue_depth") == 0);
    ck_assert(metric(&server, "memory_used_bytes") < 100e6);
    for (size_t i = 0; i < COUNT_OF(sockets); i++)
        close(sockets[i]);
    free(board);
    stop_server(&server);
}
END_TEST

/* Each map is a tenth of the budget. The last ones wait for the memory that the first ones hold. */
START_TEST(unread_replies_delay_only_large_requests)
{
    enum { CLIENTS = 12, REPLY_BYTES = 3000000 };
    process server = start_server("--workers 2 --max-memory 32M --timeout 1000");
    int sockets[CLIENTS];
    for (int i = 0; i < CLIENTS; i++) {
        sockets[i] = dial_narrowly(&server);
        send_request(sockets[i], "/islands?h=1000&w=3000&k=0", NULL);
    }
    EVENTUALLY(metric(&server, "memory_used_bytes") > 5 * REPLY_BYTES &&
               metric(&server, "workers_busy") == 0 && metric(&server, "queue_depth") > 0);
    char *board = family_king_in("rooms", 20, 1);
    ck_assert_int_eq(FETCH(&server, "/guardians?neighbors=8&goal=fewest&effort=5", board).status,
                     200);
    ck_assert_int_eq(
        FETCH(&server, "/guardians?goal=fewest&radius=3&walls=sight&effort=5", board).status, 200);
    ck_assert(metric(&server, "queue_depth") > 0);
    /* Those that ran out of memory were not refused: each is answered once the others leave. */
    for (int i = 0, left = CLIENTS; left; i = (i + 1) % CLIENTS) {
        char start[sizeof "HTTP/1.1 200"] = "";
        if (sockets[i] < 0 || recv(sockets[i], start, sizeof start - 1, MSG_DONTWAIT) < 0) {
            nap();
            continue;
        }
        ck_assert_str_eq(start, "HTTP/1.1 200");
        close(sockets[i]);
        sockets[i] = -1;
        left--;
    }
    free(board);
    stop_server(&server);
}
END_TEST

void add_fairness_tests(TCase *tests)
{
    tcase_add_test(tests, a_small_search_passes_long_ones_which_are_still_answered);
    tcase_add_test(tests, searches_are_charged_what_they_use);
    tcase_add_test(tests, unread_replies_delay_only_large_requests);
}
