/* libmicrohttpd's callbacks, in the order in which a request meets them. `context` is the server.
 */
#ifndef SERVER_EXCHANGE_H
#define SERVER_EXCHANGE_H

#include "http/server.h"

void on_connection(void *context, struct MHD_Connection *connection, void **socket_context,
                   enum MHD_ConnectionNotificationCode event);

/* Returns the new exchange. */
void *on_request_line(void *context, const char *target, struct MHD_Connection *connection);

/* Called for the head, for each piece of the body, at its end, and again after a job. */
enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *path,
                           const char *method, const char *version, const char *piece,
                           size_t *piece_size, void **request_context);

/* The only place that frees an exchange: after a hang-up, on_request is not called again. */
void on_completed(void *context, struct MHD_Connection *connection, void **request_context,
                  enum MHD_RequestTerminationCode how);

#endif
