/* The kernels with AVX2, where a block of 16-bit values is one vector. */
#include "guardians/windows/kernels.h"

#if defined(VECTORS_AVX2)
#define VECTOR_BYTES 32
#define TARGET VECTOR_TARGET

#include <immintrin.h>

#include "guardians/windows/loops.h"
#endif

const kernels *gwi_kernels_for(const gw_problem *problem)
{
#if defined(VECTORS_AVX2)
    static const kernels avx2_kernels = KERNELS;
    if (uses_vectors(problem))
        return &avx2_kernels;
#endif
    (void)problem;
    return &gwi_portable_kernels;
}
