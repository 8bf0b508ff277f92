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

/* For a slope from 0 to 1. Halving the angle twice brings it below 0.2. */
static double arctangent(double slope)
{
    for (int halving = 0; halving < 2; halving++)
        slope /= 1 + real_root(1 + slope * slope);
    double sum = 0;
    for (int n = 21; n > 0; n -= 2)
        sum = 1.0 / n - sum * slope * slope;
    return 4 * slope * sum;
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
