/* ETags and Cache-Control, for the results of GET. */
#ifndef SERVER_CACHING_H
#define SERVER_CACHING_H

#include "http/server.h"

/* Sets the exchange's ETag, if its result may be cached. It reads the whole reply. */
void compute_etag(exchange *exchange);

bool client_has_reply(const exchange *exchange);

const char *cache_control(const exchange *exchange);

#endif
