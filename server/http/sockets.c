#include "http/http.h"

#include "base/text.h"

#include <errno.h>
#include <netdb.h>
#include <poll.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

enum { BACKLOG = 4096 };

static bool start_listening(int socket, const struct addrinfo *address)
{
    int yes = 1;
    return !setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) &&
           !bind(socket, address->ai_addr, address->ai_addrlen) && !listen(socket, BACKLOG);
}

/* Linux takes a wildcard address to mean the loopback one. */
static bool start_talking(int socket, const struct addrinfo *address)
{
    struct timeval patience = {.tv_sec = 2};
    return !setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) &&
           !setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) &&
           !connect(socket, address->ai_addr, address->ai_addrlen);
}

static int open_socket(const settings *settings, bool listening, error *error)
{
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses = NULL;
    int lookup = getaddrinfo(settings->host, settings->port, &wanted, &addresses);
    int opened = -1, cause = 0;
    /* A taken port must not send a second server to the name's other address. */
    for (struct addrinfo *at = addresses; at && opened < 0 && cause != EADDRINUSE;
         at = at->ai_next) {
        opened =
            socket(at->ai_family, SOCK_STREAM | SOCK_CLOEXEC | (listening ? SOCK_NONBLOCK : 0), 0);
        if (opened >= 0 && (listening ? start_listening : start_talking)(opened, at))
            break;
        cause = errno;
        if (opened >= 0)
            close(opened);
        opened = -1;
    }
    if (addresses)
        freeaddrinfo(addresses);
    if (opened < 0)
        fail(error, INTERNAL_ERROR, "cannot %s %s, port %s: %s",
             listening ? "listen on" : "connect to", quote(span_of(settings->host)).text,
             settings->port, lookup ? gai_strerror(lookup) : strerror(cause));
    return opened;
}

int open_listener(const settings *settings, error *error)
{
    return open_socket(settings, true, error);
}

int connect_to_server(const settings *settings, error *error)
{
    return open_socket(settings, false, error);
}

const char *url_of(int listener, char out[URL_SIZE])
{
    struct sockaddr_storage address = {0};
    socklen_t length = sizeof address;
    char host[80] = "", port[8] = "";
    if (!getsockname(listener, (struct sockaddr *)&address, &length))
        getnameinfo((struct sockaddr *)&address, length, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV);
    bool six = address.ss_family == AF_INET6;
    snprintf(out, URL_SIZE, "http://%s%s%s:%s", six ? "[" : "", host, six ? "]" : "", port);
    return out;
}

bool peer_has_left(int socket)
{
    struct pollfd watched = {socket, POLLRDHUP, 0};
    return poll(&watched, 1, 0) > 0;
}
