#include "read/arrays/samples.h"

#include <math.h>

precision precision_of(sample_type type)
{
    if (type.kind != 'f' || type.size == 8)
        return DOUBLE_PRECISION;
    return type.size == 4 ? SINGLE_PRECISION : HALF_PRECISION;
}

uint64_t take_bits(span *rest, int size, bool is_big_endian)
{
    uint64_t bits = 0;
    for (int i = 0; i < size; i++)
        bits = bits << 8 | (unsigned char)rest->start[is_big_endian ? i : size - 1 - i];
    rest->start += size;
    return bits;
}

static double half_float(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    double size = exponent == 31 ? (fraction ? (double)NAN : (double)INFINITY)
                  : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                 : ldexp(fraction, -24);
    return bits >> 15 ? -size : size;
}

double take_sample(sample_type type, span *rest)
{
    uint64_t bits = take_bits(rest, type.size, type.is_big_endian);
    union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    uint64_t sign = UINT64_C(1) << (8 * type.size - 1);
    switch (type.kind) {
    case 'b':
        return bits != 0;
    case 'i':
        return (double)(int64_t)((bits ^ sign) - sign);
    case 'u':
        return (double)bits;
    default:
        return type.size == 8 ? wide.value : type.size == 4 ? single.value : half_float(bits);
    }
}

/* A header may give the least float, the usual choice, to fewer digits than the values have. */
bool is_no_data(precision precision, double number, double marker)
{
    return round_to(precision, number) == round_to(precision, marker) ||
           (isnan(number) && isnan(marker)) ||
           (fabs(marker) > 1e30 && fabs(number / marker - 1) < 1e-5);
}
