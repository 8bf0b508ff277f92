/* Receives a request's body, plain or as a multipart upload, within the limits. */
#ifndef SERVER_BODY_H
#define SERVER_BODY_H

#include "http/server.h"

void begin_body(exchange *exchange);

/*
 * libmicrohttpd can reply only before a body or after it. So a refused body is read and dropped,
 * unless the client waits to be asked for it, or it is too long for that.
 */
bool must_refuse_at_once(const exchange *exchange);

/* Returns false once too much has been dropped. */
bool receive_piece(exchange *exchange, span piece);

/* It may be called again, and before the body is whole. */
void end_body(exchange *exchange);

#endif
