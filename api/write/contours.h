/* SVG paths around the samples of a field that are at or above a level. */
#ifndef API_WRITE_CONTOURS_H
#define API_WRITE_CONTOURS_H

#include "write/write.h"

/* Coordinates are in parts of a sample. */
enum { PARTS = 5 };

/* Samples inside a margin of INT16_MIN, which is below every level. */
typedef struct field {
    buffer *out;
    int height, width;
    ptrdiff_t stride;
    buffer values, traced; /* an int16_t and a bool for each sample */
} field;

/* Close it whatever this returns. */
bool field_open(field *field, buffer *out, int height, int width);
void field_close(field *field);

static inline int16_t *values_of(const field *field)
{
    return (int16_t *)field->values.data + field->stride + 1;
}

/* Writes the data of the path, and closes its element. */
bool trace_level(const field *field, int level);

#endif
