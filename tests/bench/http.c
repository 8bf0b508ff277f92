/* A small map against nginx's `return 200`, in alternating runs of wrk on loopback. */
#include "support/client.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { ROUNDS = 5 };

static double requests_per_second(int port)
{
    char script[128];
    snprintf(script, sizeof script, "wrk -t1 -c128 -d3s 'http://127.0.0.1:%d/islands?h=6&w=7&k=4'",
             port);
    outcome outcome = run_script(script);
    const char *rate = strstr(outcome.out, "Requests/sec:");
    REQUIRE(rate && !strstr(outcome.out, "Non-2xx") && !strstr(outcome.out, "Socket errors"));
    return strtod(rate + strlen("Requests/sec:"), NULL);
}

static process start_nginx(void)
{
    process borrower = start_server(""); /* just to learn a free port */
    stop_server(&borrower);
    char script[1024];
    snprintf(
        script, sizeof script,
        "echo 'daemon off; master_process off; pid nginx.pid; events {} http { access_log off; "
        "keepalive_requests 100000000; client_body_temp_path t; proxy_temp_path t; "
        "fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t; "
        "server { listen 127.0.0.1:%d; return 200 ok; } }' >nginx.conf\n"
        "PATH=$PATH:/usr/sbin nginx -p . -e stderr -c nginx.conf & trap 'kill $!' TERM; wait; wait",
        borrower.port);
    process nginx = start_script(script);
    nginx.port = borrower.port;
    EVENTUALLY(FETCH(&nginx, "/").status == 200);
    return nginx;
}

int main(void)
{
    process nginx = start_nginx(), server = start_server("--log off");
    puts("\n| requests a second | gridward | nginx | ratio |\n|---|--:|--:|--:|");
    for (int round = 1; round <= ROUNDS; round++) {
        double ours = requests_per_second(server.port), theirs = requests_per_second(nginx.port);
        printf("| run %d | %.0f | %.0f | %.2f |\n", round, ours, theirs, ours / theirs);
    }
    stop_server(&server);
    kill(nginx.pid, SIGTERM);
    await_process(&nginx);
    return 0;
}
