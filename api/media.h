/* The forms of replies, their media types, and the choice between them by an Accept header. */
#ifndef API_MEDIA_H
#define API_MEDIA_H

#include "parameters.h"

typedef enum format {
    FORMAT_JSON,
    FORMAT_TEXT,
    FORMAT_SVG,
    FORMAT_PNG,
    FORMAT_TILED,
    FORMAT_GEOJSON,
    FORMAT_HEIGHTMAP,
    FORMAT_RAW,
    FORMAT_CSV,
    FORMAT_EVENTS /* the operation renders JSON, which the program sends as the last event */
} format;

const char *content_type_of(format format);

/* The format that `accept` likes best, of a `format` parameter's choices. The first wins ties. */
format negotiate(const parameter *offered, span accept);

#endif
