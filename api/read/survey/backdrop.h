/* The picture behind a sheet. */
#ifndef API_SURVEY_BACKDROP_H
#define API_SURVEY_BACKDROP_H

#include "read/plan/plan.h"

typedef struct grey_picture {
    int height, width;
    const uint8_t *pixels;
} grey_picture;

/* Keeps the picture's file if a sheet can embed it, and otherwise makes a PNG of its greys. */
bool keep_backdrop(plan *plan, span file, grey_picture picture, const gw_frame *frame);

#endif
