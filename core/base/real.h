/* The few real functions that the core needs, since it does not link libm. */
#ifndef GRIDWARD_REAL_H
#define GRIDWARD_REAL_H

#include "gridward.h"

#define PI 3.14159265358979323846

static inline double real_root(double x)
{
    return __builtin_sqrt(x);
}

static inline double magnitude(double x)
{
    return __builtin_fabs(x);
}

/* These two take numbers whose result fits. */
static inline int64_t round_down(double x)
{
    int64_t whole = (int64_t)x;
    return whole - ((double)whole > x);
}

static inline int64_t round_up(double x)
{
    return -round_down(-x);
}

/* The cosine and the sine of an angle in radians. */
gw_point gwi_unit_vector(double angle);

/* The angle of a vector, anticlockwise from the x axis, from -PI to PI. */
double gwi_angle_of(gw_point vector);

/* 10 to a power from -300 to 300. */
double gwi_power_of_ten(double exponent);

#endif
