/* Each function reduces its argument to a short interval, where a Taylor series is exact enough. */
#include "base/real.h"

gw_point gwi_unit_vector(double angle)
{
    int64_t quarters = round_down(angle / (PI / 2) + 0.5);
    double x = angle - (double)quarters * (PI / 2), cosine = 1, sine = 1;
    for (int n = 16; n > 0; n -= 2) {
        cosine = 1 - cosine * x * x / (n * (n - 1));
        sine = 1 - sine * x * x / (n * (n + 1));
    }
    gw_point unit = quarters & 1 ? (gw_point){-sine * x, cosine} : (gw_point){cosine, sine * x};
    return quarters & 2 ? (gw_point){-unit.x, -unit.y} : unit;
}

/* For a slope from 0 to 1. The series gives the angle from the nearest slope in eighths. */
static double arctangent(double slope)
{
    static const double of_eighths[] = {0.0,
                                        0.12435499454676144,
                                        0.24497866312686414,
                                        0.35877067027057225,
                                        0.4636476090008061,
                                        0.5585993153435624,
                                        0.6435011087932844,
                                        0.7188299996216245,
                                        0.7853981633974483};
    int eighths = (int)(slope * 8 + 0.5);
    double rest = (8 * slope - eighths) / (8 + slope * eighths), x = rest * rest;
    double sum = 1 - x * (1.0 / 3 - x * (1.0 / 5 - x * (1.0 / 7 - x * (1.0 / 9 - x * (1.0 / 11)))));
    return of_eighths[eighths] + rest * sum;
}

double gwi_angle_of(gw_point vector)
{
    double x = magnitude(vector.x), y = magnitude(vector.y);
    double angle = y > x ? PI / 2 - arctangent(x / y) : x > 0 ? arctangent(y / x) : 0;
    angle = vector.x < 0 ? PI - angle : angle;
    return vector.y < 0 ? -angle : angle;
}

double gwi_power_of_ten(double exponent)
{
    int64_t whole = round_down(exponent);
    double x = (exponent - (double)whole) * 2.30258509299404568402, power = 1;
    for (int n = 26; n > 0; n--)
        power = 1 + power * x / n;
    for (; whole > 0; whole--)
        power *= 10;
    for (; whole < 0; whole++)
        power /= 10;
    return power;
}
