/* A picture or an array of numbers, decoded whole, and where it lies on the ground. */
#ifndef API_READ_RASTER_H
#define API_READ_RASTER_H

#include "read/read.h"

typedef enum projection {
    NO_PROJECTION, /* the file names none, as an ESRI grid never does */
    GEOGRAPHIC,    /* x is a longitude and y a latitude, in degrees */
    PROJECTED,
    WEB_MERCATOR
} projection;

/* EPSG's and Esri's codes for Web Mercator, and for World Mercator, which stretches as much. */
static inline bool is_mercator_code(int64_t code)
{
    return code == 3857 || code == 3785 || code == 900913 || code == 102100 || code == 102113 ||
           code == 3395 || code == 54004;
}

/*
 * The frame that a GeoTIFF or an ASCII grid gives. The point `c` columns right of the raster's top
 * left corner and `r` rows below it lies at origin + c * column + r * row.
 */
typedef struct georeference {
    bool is_given; /* if not, the three vectors are zero */
    struct {
        double x, y;
    } origin, column, row;
    projection projection;
    int epsg;             /* the code of the coordinate system, or 0 */
    double unit_metres;   /* the length of a unit of x and y, or 0 if the file does not say */
    double height_metres; /* the same for the values, as heights */
} georeference;

/* How a pixel's channels become one grey level. */
typedef enum grey_rule {
    LUMA_ON_WHITE,  /* Rec. 601, as for a board: transparent is white */
    MEAN_AND_ALPHA, /* the mean of the colours, as ROS takes it, with the alpha kept apart */
} grey_rule;

/* Rows run from the top, as the picture is shown. Either `grey` or `numbers` is set. */
typedef struct raster {
    int height, width;
    uint8_t *grey;  /* 0 is black, and 255 white */
    uint8_t *alpha; /* 255 is opaque. NULL unless MEAN_AND_ALPHA finds a channel of it */
    float *numbers; /* NaN where there is no data */
    bool is_turned; /* the file stores its pixels another way round */
    georeference frame;
    buffer memory; /* holds the samples */
} raster;

/* Whether the input is a picture, a TIFF, a NumPy array or an ASCII grid. */
bool is_raster(const input *input);

/*
 * Decodes such an input. A picture has the limits of a board's picture, and an array those of a
 * board. The raster must be freed whatever this returns.
 */
bool read_raster(scope *scope, const input *input, grey_rule rule, raster *raster);
void raster_free(raster *raster);

#endif
