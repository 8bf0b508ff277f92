#include "base/vectors.h"

#include <limits.h>

int gwi_vector_bits(int limit)
{
#if defined(VECTORS_AVX2)
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("popcnt");
    return avx2 && limit >= 256 ? 256 : 0;
#elif defined(VECTORS_NEON)
    return limit >= 128 ? 128 : 0;
#else
    (void)limit;
    return 0;
#endif
}

const char *gw_vectors(void)
{
    int bits = gwi_vector_bits(INT_MAX);
    return bits == 256 ? "avx2" : bits == 128 ? "neon" : NULL;
}
