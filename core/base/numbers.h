/* Small integer helpers, and the seeded generator. Saved maps depend on its exact output. */
#ifndef GRIDWARD_NUMBERS_H
#define GRIDWARD_NUMBERS_H

#include <stdint.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline int64_t clamp(int64_t value, int64_t low, int64_t high)
{
    return value < low ? low : MIN(value, high);
}

/* The largest integer whose square is at most `value`. */
static inline int64_t square_root(int64_t value)
{
    int64_t root = 0;
    for (int64_t bit = value ? INT64_C(1) << (63 - __builtin_clzll((uint64_t)value)) / 2 : 0; bit;
         bit /= 2)
        root += (root + bit) * (root + bit) <= value ? bit : 0;
    return root;
}

/* SplitMix64 (Steele, Lea and Flood, 2014). */
static inline uint64_t random_next(uint64_t *state)
{
    uint64_t z = *state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

/* A number from `low` to `high`, both included. */
static inline int random_between(uint64_t *state, int low, int high)
{
    return low + (int)((random_next(state) >> 32) * (uint64_t)(high - low + 1) >> 32);
}

#endif
