/* Queues the reply to an exchange: its problem, its call's result, or a page. */
#ifndef SERVER_REPLY_H
#define SERVER_REPLY_H

#include "http/server.h"

/* The slow part of a finished call's reply, which any thread may do beforehand. */
void prepare_reply(exchange *exchange);

enum MHD_Result send_reply(exchange *exchange, const char *path);

/* For the pages. */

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
