/*
 * Vectors for loops.h, in the compiler's vector operators. A comparison gives all ones in each lane
 * where it holds. The includer defines VECTOR_BYTES, and TARGET as its functions' attribute.
 */
#define LANES TARGET KERNEL

/* 16-bit and 32-bit lanes, at any alignment. */
typedef uint16_t shorts __attribute__((vector_size(VECTOR_BYTES), aligned(2), may_alias));
typedef uint32_t longs __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));
typedef int32_t signed_longs __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));

enum { SHORTS = VECTOR_BYTES / 2, LONGS = VECTOR_BYTES / 4 };

/* The lanes that a block's mask chooses, from its cell `first` on. */
LANES shorts chosen_shorts(unsigned cells, int first)
{
    static const uint16_t bits[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                    256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    shorts own = *(const shorts *)(bits + first);
    return (shorts)((own & (uint16_t)cells) == own);
}

LANES longs chosen_longs(unsigned cells, int first)
{
    static const uint32_t bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    longs own = *(const longs *)bits << first;
    return (longs)((own & cells) == own);
}

LANES shorts larger(shorts a, shorts b)
{
    return a ^ ((a ^ b) & (shorts)(b > a));
}

/* Adds the lanes in pairs. */
LANES longs widened(shorts values)
{
    return ((longs)values & 0xffff) + ((longs)values >> 16);
}

LANES uint32_t total_of(longs values)
{
    uint32_t total = 0;
    for (int lane = 0; lane < LONGS; lane++)
        total += values[lane];
    return total;
}

/* A bit for each lane that is all ones. */
LANES unsigned bits_of(shorts chosen)
{
#if VECTOR_BYTES == 32
    __m128i low = _mm256_castsi256_si128((__m256i)chosen);
    __m128i high = _mm256_extracti128_si256((__m256i)chosen, 1);
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16(low, high));
#else
    return total_of(widened(chosen & (shorts){1, 2, 4, 8, 16, 32, 64, 128}));
#endif
}
