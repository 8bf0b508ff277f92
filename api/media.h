/* The media types of replies, and the choice between them by an Accept header. */
#ifndef API_MEDIA_H
#define API_MEDIA_H

#include "parameters.h"

const char *content_type_of(format format);

/* The format that `accept` likes best, of those up to `last`. JSON wins ties. */
format negotiate(format last, span accept);

#endif
