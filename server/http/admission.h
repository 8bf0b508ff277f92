/* What can be decided from a request's head. A refusal is recorded as the call's problem. */
#ifndef SERVER_ADMISSION_H
#define SERVER_ADMISSION_H

#include "http/server.h"

/* Sets the exchange's id, route and declared length, and the call's parameters. */
void admit(exchange *exchange, const char *path);

#endif
