/* The files that are compiled into the program. */
#ifndef SERVER_ASSETS_H
#define SERVER_ASSETS_H

#include <stddef.h>

typedef struct asset {
    const char *path, *content_type;
    const unsigned char *bytes;
    size_t size;
} asset;

/* NULL if there is none at that path. */
const asset *find_asset(const char *path);

#endif
