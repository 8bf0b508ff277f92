/* The log, on stderr. Each line is one write, so lines never mix. If nobody reads them, they are
 * dropped. */
#ifndef SERVER_LOG_H
#define SERVER_LOG_H

#include "http/server.h"

/* The server's own news, which is printed even with the log off. It holds no text of a client's. */
void log_event(const settings *settings, const char *event, const char *detail);

/* Returns false if the line was dropped. */
bool log_exchange(const exchange *exchange, double seconds);

#endif
