/* TIFF, through libtiff: a picture, or a GIS raster of numbers. */
#ifndef API_READ_TIFF_H
#define API_READ_TIFF_H

#include "read/pictures/picture.h"

/* It needs no reader. */
bool is_tiff(const source *source);

bool read_tiff(const source *source);

#endif
