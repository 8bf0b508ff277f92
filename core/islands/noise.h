/* Fractal value noise in integers, so that it is the same on every machine. */
#ifndef GRIDWARD_NOISE_H
#define GRIDWARD_NOISE_H

#include "base/numbers.h"

/* Noise lies within about this much of zero. */
enum { NOISE_ONE = 1 << 15 };

typedef struct noise {
    uint32_t seed;
    int64_t cosine, sine; /* periods for each cell, times 2^24 */
    int octaves;
    int gain; /* of each octave over the one before, in 256ths */
} noise;

/* Noise at a random angle, in waves from `longest` cells down to about `shortest`. */
static inline noise noise_new(uint64_t *random, int64_t longest, int64_t shortest, int gain)
{
    noise made = {.seed = (uint32_t)random_next(random), .octaves = 1, .gain = gain};
    int64_t cosine = random_between(random, -255, 255);
    made.cosine = cosine * 65536 / longest;
    made.sine = square_root(65536 - cosine * cosine) * 65536 / longest;
    for (int64_t wave = longest / 2; wave >= shortest; wave /= 2)
        made.octaves++;
    return made;
}

static inline int64_t noise_corner(uint32_t key)
{
    return (int64_t)((key ^ key >> 15) * UINT32_C(0x2c1b3c6d) >> 16);
}

/* Smoothstep on the 16 bits of fraction in `position`. */
static inline int64_t noise_ease(int64_t position)
{
    int64_t t = (int64_t)((uint64_t)position & 0xffff);
    return t * t * (3 * INT64_C(65536) - 2 * t) >> 32;
}

static inline int64_t noise_octave(uint32_t seed, int64_t x, int64_t y)
{
    const uint32_t across = UINT32_C(0x9e3779b1), down = UINT32_C(0x85ebca77);
    uint32_t key =
        seed + (uint32_t)((uint64_t)x >> 16) * across + (uint32_t)((uint64_t)y >> 16) * down;
    int64_t u = noise_ease(x), v = noise_ease(y);
    int64_t top = noise_corner(key) * (65536 - u) + noise_corner(key + across) * u;
    int64_t bottom = noise_corner(key + down) * (65536 - u) + noise_corner(key + down + across) * u;
    return ((top * (65536 - v) + bottom * v) >> 32) - NOISE_ONE;
}

static inline int64_t noise_at(const noise *noise, int row, int column)
{
    int64_t x = (column * noise->cosine - row * noise->sine) / 256 + (noise->seed & 0xffff);
    int64_t y = (column * noise->sine + row * noise->cosine) / 256 + (noise->seed >> 16);
    int64_t sum = 0, weight = 65536;
    for (int octave = 0; octave < noise->octaves; octave++) {
        sum += noise_octave(noise->seed + (uint32_t)octave * UINT32_C(0x27d4eb2f), x, y) * weight;
        weight = weight * noise->gain / 256;
        /* Twice the frequency, turned so that no two octaves share their axes. */
        int64_t turned = (13 * x - 9 * y) / 8;
        y = (9 * x + 13 * y) / 8;
        x = turned;
    }
    return sum / 65536;
}

#endif
