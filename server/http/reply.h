/* Queues the reply to an exchange: its problem, its call's result, or any other. */
#ifndef SERVER_REPLY_H
#define SERVER_REPLY_H

#include "http/server.h"

enum MHD_Result send_problem(exchange *exchange);
enum MHD_Result send_result(exchange *exchange);
enum MHD_Result send_preflight(exchange *exchange);

typedef struct header {
    const char *name, *value; /* a header with no value is left out */
} header;

typedef struct reply {
    unsigned status;
    const char *content_type;
    span body;
    bool transient; /* the body ends before the exchange does, and must be copied */
    header headers[4];
} reply;

/* Adds the headers that every reply has. */
enum MHD_Result queue_reply(exchange *exchange, const reply *reply);

#endif
