/* Which vector instructions may be used. Kernels for them are compiled beside portable ones. */
#ifndef GRIDWARD_VECTORS_H
#define GRIDWARD_VECTORS_H

#include "base/problem.h"

/* VECTOR_TARGET marks a function that runs only where uses_vectors. */
#if defined(__x86_64__)
#define VECTORS_AVX2 1
#define VECTOR_TARGET __attribute__((target("avx2,bmi,popcnt")))
#else
#define VECTOR_TARGET
#endif

#if defined(__aarch64__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define VECTORS_NEON 1
#endif

/* Marks one body that is compiled into a portable function and into a VECTOR_TARGET one. */
#define KERNEL static inline __attribute__((always_inline))

/* The width of the widest kernels that this machine can run within a limit, or 0. */
int gwi_vector_bits(int limit);

static inline bool uses_vectors(const gw_problem *problem)
{
    return gwi_vector_bits(problem->vector_limit) > 0;
}

#endif
