/* What the commands need of the HTTP service. */
#ifndef SERVER_HTTP_H
#define SERVER_HTTP_H

#include "settings.h"

/* Serves until SIGTERM or SIGINT, then drains. Returns false if it could not start. */
bool serve(const settings *settings, error *error);

/* ---- Sockets at the configured address. Both openers return -1 with an error on record ---- */

enum { URL_SIZE = 128 };

int open_listener(const settings *settings, error *error);

/* Every wait on the socket ends after two seconds. */
int connect_to_server(const settings *settings, error *error);

/* The URL that a listener really has. Returns `out`. */
const char *url_of(int listener, char out[URL_SIZE]);

/* Closing only its sending half looks the same, and counts too. */
bool peer_has_left(int socket);

#endif
