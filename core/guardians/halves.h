/*
 * The board as two arrays, one for each chessboard colour, with no lists of neighbours.
 *
 * Cells are numbered along rows of an odd stride, so a cell's colour is its number's parity, and
 * half the number is its slot in the array of that colour. Slot s of the leading colour then lies
 * beside the other colour's slots s + step[0..3]. Two rows of margin lie above and below.
 */
#ifndef GRIDWARD_HALVES_H
#define GRIDWARD_HALVES_H

#include "base/bytes.h"
#include "base/grid.h"

/* The way from a leading cell to its neighbour. */
enum { FACING_UP, FACING_LEFT, FACING_RIGHT, FACING_DOWN, FACING_MASK = 3 };

/* A word's cells of one colour are converted all at once, even those past the end of the row. */
enum { SLOTS_PER_WORD = 32 };

typedef struct halves {
    int leading; /* the colour */
    size_t stride, size;
    ptrdiff_t step[4];
} halves;

static inline halves halves_of(const gw_grid *grid, int leading)
{
    size_t stride = (size_t)(grid->width + 1) | 1;
    ptrdiff_t half = (ptrdiff_t)stride / 2;
    size_t size = (size_t)(grid->height + 4) * stride / 2 + 4 + SLOTS_PER_WORD;
    return (halves){leading, stride, size, {-half - 1, -1, 0, half}};
}

static inline size_t slot_of(const halves *halves, int row, int column)
{
    return ((size_t)(row + 2) * halves->stride + (size_t)(column + 2 + halves->leading)) / 2;
}

/* The cell in a slot of the colour that does not lead. */
static inline spot trailing_cell(const halves *halves, size_t slot)
{
    uint32_t number = (uint32_t)(2 * slot - 1) - (uint32_t)halves->leading;
    uint32_t stride = (uint32_t)halves->stride;
    return (spot){(int)(number / stride) - 2, (int)(number % stride)};
}

/* The lowest eight fields of two bits, one in each byte. */
static inline uint64_t spread_pairs(uint64_t pairs)
{
    uint64_t spread = pairs & 0xffff;
    spread = (spread | spread << 24) & UINT64_C(0x000000ff000000ff);
    spread = (spread | spread << 12) & UINT64_C(0x000f000f000f000f);
    return (spread | spread << 6) & UINT64_C(0x0303030303030303);
}

/* The lowest bits of a word's slots, at the even positions of a word. */
static inline uint64_t gather_flags(const uint8_t bytes[SLOTS_PER_WORD])
{
    uint64_t bits = 0;
    for (int group = 0; group < 4; group++) {
        uint64_t packed = load_bytes(bytes + 8 * group) & UINT64_C(0x0101010101010101);
        packed = (packed | packed >> 6) & UINT64_C(0x000f000f000f000f);
        bits |= packed * UINT64_C(0x0001001001001000) >> 48 << 16 * group;
    }
    return bits;
}

#endif
