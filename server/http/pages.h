/* The routes that solve nothing. They are answered at once, and outside the memory budget. */
#ifndef SERVER_PAGES_H
#define SERVER_PAGES_H

#include "http/server.h"

enum MHD_Result send_page(exchange *exchange, const char *path);

#endif
