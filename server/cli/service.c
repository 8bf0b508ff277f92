/* gridward serve, and gridward health, which probes it from an image that has no curl. */
#include "cli/cli.h"

#include "http/http.h"

#include <sys/socket.h>
#include <unistd.h>

int serve_command(char **words)
{
    invocation invocation;
    if (!read_server_words(&invocation, words))
        return explain(&invocation, "serve", EXIT_USAGE);
    return serve(&invocation.settings, &invocation.error)
               ? EXIT_DONE
               : complain(&invocation.error, EXIT_FAILED);
}

static bool answers_ok(int socket)
{
    static const char request[] =
        "GET /health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    char reply[1024];
    ssize_t count = -1;
    if (send(socket, request, sizeof request - 1, MSG_NOSIGNAL) > 0)
        count = recv(socket, reply, sizeof reply, MSG_WAITALL);
    return count > 0 && span_starts(span_from(reply, (size_t)count), "HTTP/1.1 200 ");
}

/* Docker reserves the status 2, so every failure is 1. */
int health_command(char **words)
{
    invocation invocation;
    error *error = &invocation.error;
    if (!read_server_words(&invocation, words))
        return explain(&invocation, "health", EXIT_FAILED);
    int socket = connect_to_server(&invocation.settings, error);
    if (socket >= 0) {
        if (!answers_ok(socket))
            fail(error, INTERNAL_ERROR, "the server did not answer /health with 200");
        close(socket);
    }
    return error->code ? complain(error, EXIT_FAILED) : EXIT_DONE;
}
