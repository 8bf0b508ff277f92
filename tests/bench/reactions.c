/* How fast a full server answers, and how soon a solve stops. */
#include "base/scope.h"
#include "support/client.h"

#include <unistd.h>

enum { WORKERS = 2, QUEUE = 16, PROBES = 1000 };

#define SMALL_SEARCH "/guardians?goal=fewest&radius=2"

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const char *name, double *seconds, size_t count)
{
    qsort(seconds, count, sizeof *seconds, by_size);
    printf("| %s | %.2f | %.2f |\n", name, seconds[count / 2] * 1000,
           seconds[count * 99 / 100] * 1000);
}

/* Each probe opens a connection of its own, as a monitor does. */
static void probe(const process *server, const char *name, const char *target, const char *body,
                  long status)
{
    double seconds[PROBES];
    for (size_t i = 0; i < PROBES; i++) {
        usleep(1000);
        double start = clock_now();
        int socket = dial(server);
        send_request(socket, target, body);
        REQUIRE(receive(socket).status == status);
        seconds[i] = clock_now() - start;
        close(socket);
    }
    report(name, seconds, PROBES);
}

static void measure_full_server(void)
{
    process server = start_server("--log off --workers 2 --queue 16 --timeout 100");
    int solves[WORKERS + QUEUE];
    for (int i = 0; i < WORKERS + QUEUE; i++) {
        if (i == WORKERS + QUEUE - 1) {
            probe(&server, "a 100 x 100 map, every worker busy", "/islands?h=100&w=100&k=9", NULL,
                  200);
            probe(&server, "a search on 1 x 8 cells, the same", SMALL_SEARCH, "........\n", 200);
        }
        solves[i] = start_long_solve(&server, 100);
        EVENTUALLY(metric(&server, "workers_busy") + metric(&server, "queue_depth") == i + 1);
    }
    probe(&server, "`/health`, the queue full too", "/health", NULL, 200);
    probe(&server, "a 6 x 7 map, the same", "/islands?h=6&w=7&k=4", NULL, 200);
    probe(&server, "the 503 for more work", "/islands?h=900&w=900&k=4", NULL, 503);
    for (int i = 0; i < WORKERS + QUEUE; i++)
        close(solves[i]);
    stop_server(&server);
}

/* Their replies alone are more than the default budget. */
static void measure_unread_replies(void)
{
    process server = start_server("--log off --workers 2 --timeout 100");
    int sockets[70];
    for (size_t i = 0; i < COUNT_OF(sockets); i++) {
        sockets[i] = dial_narrowly(&server);
        send_request(sockets[i], "/islands?h=4096&w=4096&k=0", NULL);
    }
    EVENTUALLY(metric(&server, "memory_used_bytes") > 8e8 && metric(&server, "workers_busy") == 0);
    probe(&server, "that search, beside 70 unread maps", SMALL_SEARCH, "........\n", 200);
    REQUIRE(metric(&server, "queue_depth") > 0);
    for (size_t i = 0; i < COUNT_OF(sockets); i++)
        close(sockets[i]);
    stop_server(&server);
}

static void measure_stopping(void)
{
    enum { ROUNDS = 20 };
    static const char large[] = "/islands?h=4096&w=4096&k=50";
    double after_hang_up[ROUNDS], after_deadline[ROUNDS];
    process server = start_server("--log off --timeout 0.5");
    for (unsigned i = 0; i < ROUNDS; i++) {
        int socket = dial(&server);
        double start = clock_now();
        send_request(socket, large, NULL);
        REQUIRE(receive(socket).status == 504);
        after_deadline[i] = clock_now() - start - 0.5;
        send_request(socket, large, NULL);
        usleep(20000 * (i + 1));
        close(socket);
        for (start = clock_now(); metric(&server, "workers_busy") > 0;)
            REQUIRE(clock_now() < start + 10);
        after_hang_up[i] = clock_now() - start;
    }
    report("from the deadline to the 504", after_deadline, ROUNDS);
    report("from a hang-up to a free worker", after_hang_up, ROUNDS);
    stop_server(&server);
}

int main(void)
{
    puts("\n| ms | median | p99 |\n|---|--:|--:|");
    measure_full_server();
    measure_unread_replies();
    measure_stopping();
    return 0;
}
