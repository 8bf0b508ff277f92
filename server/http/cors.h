/* Which pages of other origins may call the server. */
#ifndef SERVER_CORS_H
#define SERVER_CORS_H

#include "http/server.h"

/* The value for Access-Control-Allow-Origin, or NULL. */
const char *allowed_origin(const exchange *exchange);

bool is_preflight(const exchange *exchange);

#endif
