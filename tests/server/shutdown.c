#include "suites.h"

#include "support/client.h"

#include <signal.h>
#include <unistd.h>

static bool refuses_connections(const process *server)
{
    int socket = dial(server);
    if (socket >= 0)
        close(socket);
    return socket < 0;
}

/*
 * libmicrohttpd aborts if it is stopped with a connection suspended, as these solves are. An
 * endless one holds the worker until the drain has begun.
 */
START_TEST(requests_under_way_finish)
{
    process server = start_server("--workers 1 --timeout 1000");
    int idle = dial(&server), uploading = dial(&server);
    send_text(uploading, "POST /guardians HTTP/1.1\r\nHost: test\r\nContent-Length: 4\r\n\r\n..");
    EVENTUALLY(metric(&server, "memory_used_bytes") > 0);
    int endless = start_long_solve(&server, 1000);
    EVENTUALLY(metric(&server, "workers_busy") == 1);
    int solves[] = {start_long_solve(&server, 1), start_long_solve(&server, 1)};
    EVENTUALLY(metric(&server, "queue_depth") == 2 && metric(&server, "workers_busy") == 1);
    kill(server.pid, SIGTERM);
    EVENTUALLY(refuses_connections(&server));
    send_request(idle, "/islands?h=1&w=1&k=1", NULL);
    response late = receive(idle);
    assert_contains(late.body, "shutting_down");
    assert_contains(late.head, "Connection: close");
    send_text(uploading, ".\n");
    ck_assert_int_eq(receive(uploading).status, 200);
    close(endless);
    ck_assert_int_eq(receive(solves[0]).status, 200);
    ck_assert_int_eq(receive(solves[1]).status, 200);
    ck_assert_int_eq(await_process(&server).status, 0);
}
END_TEST

START_TEST(the_delay_changes_only_ready_and_a_second_signal_stops_at_once)
{
    process server = start_server("--drain-delay 1000 --timeout 1000");
    int solve = start_long_solve(&server, 1000);
    kill(server.pid, SIGTERM);
    EVENTUALLY(FETCH(&server, "/ready").status == 503);
    ck_assert_int_eq(FETCH(&server, "/health").status, 200);
    ck_assert_int_eq(FETCH(&server, "/islands?h=99&w=99&k=1").status, 200);
    kill(server.pid, SIGINT);
    ck_assert_int_eq(await_process(&server).status, 128 + SIGINT);
    close(solve);
}
END_TEST

START_TEST(stopping_under_traffic_exits_0)
{
    for (int round = 0; round < 10; round++) {
        process server = start_server("--log off");
        int sockets[12];
        for (size_t i = 0; i < COUNT_OF(sockets); i++) {
            sockets[i] = dial(&server);
            send_request(sockets[i], "/islands?h=80&w=80&k=4", NULL);
        }
        ck_assert_int_eq(receive(sockets[0]).status, 200);
        kill(server.pid, SIGTERM);
        ck_assert_int_eq(await_process(&server).status, 0);
        for (size_t i = 0; i < COUNT_OF(sockets); i++)
            close(sockets[i]);
    }
}
END_TEST

void add_shutdown_tests(TCase *tests)
{
    tcase_add_test(tests, requests_under_way_finish);
    tcase_add_test(tests, the_delay_changes_only_ready_and_a_second_signal_stops_at_once);
    tcase_add_test(tests, stopping_under_traffic_exits_0);
}
