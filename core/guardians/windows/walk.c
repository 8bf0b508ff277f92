/* Windows for GW_WALK, by a breadth-first search on rows of bits. */
#include "guardians/windows/windows.h"

#include <string.h>

typedef uint64_t bit_row[ROW_WORDS];

static inline uint64_t spread_sideways(const bit_row row, int word, int words)
{
    return row[word] | row[word] << 1 | row[word] >> 1 | (word ? row[word - 1] >> 63 : 0) |
           (word + 1 < words ? row[word + 1] << 63 : 0);
}

/*
 * One step into a row. A diagonal step is allowed where it can be made as two straight ones, so
 * with corners it is sideways and then vertical, or the reverse.
 */
static inline uint64_t step_into(const reach *reach, bit_row *reached, bit_row *open, bit_row out)
{
    int words = reach->words;
    bit_row vertical = {0};
    uint64_t changed = 0;
    for (int word = 0; word < words; word++)
        vertical[word] = (reached[-1][word] | reached[1][word]) & open[0][word];
    for (int word = 0; word < words; word++) {
        uint64_t next = spread_sideways(reached[0], word, words) | vertical[word];
        if (reaches_corners(reach->rule))
            next |= spread_sideways(vertical, word, words) |
                    (spread_sideways(reached[-1], word, words) & open[-1][word]) |
                    (spread_sideways(reached[1], word, words) & open[1][word]);
        out[word] = next & open[0][word];
        changed |= out[word] ^ reached[0][word];
    }
    return changed;
}

static bool is_empty(const bit_row row)
{
    uint64_t any = 0;
    for (int word = 0; word < ROW_WORDS; word++)
        any |= row[word];
    return !any;
}

void gwi_walk_around(reach *reach, spot from)
{
    /* Row 1 is the first that can be reached, so a clear row lies above and below. */
    enum { ROWS = 2 * GW_MAX_RADIUS + 3 };
    bit_row open[ROWS], first[ROWS], second[ROWS], *now = first, *next = second;
    int middle = reach->extent.row + 1, top = middle, bottom = middle;
    memset(first, 0, (size_t)(2 * middle + 1) * sizeof(bit_row));
    memset(second, 0, (size_t)(2 * middle + 1) * sizeof(bit_row));
    memset(open, 0, (size_t)(2 * middle + 1) * sizeof(bit_row));
    for (int i = 1, row = from.row - middle + 1; i < 2 * middle; i++, row++)
        for (int word = 0; word < reach->words && row >= 0 && row < reach->cells->height; word++)
            open[i][word] = bits_from(reach->cells, row, reach->corner.column + 64 * word);
    int column = from.column - reach->corner.column;
    now[middle][column >> 6] = UINT64_C(1) << (column & 63);
    uint64_t changed = 1;
    for (int step = 0; step < reach->rule.limit && changed; step++) {
        top -= top > 1 && !is_empty(now[top]);
        bottom += bottom < 2 * middle - 1 && !is_empty(now[bottom]);
        changed = 0;
        for (int i = top; i <= bottom; i++)
            changed |= step_into(reach, now + i, open + i, next[i]);
        reach->run->work += (bottom - top + 1) * reach->words;
        bit_row *used = now;
        now = next;
        next = used;
    }
    reach->first_row = from.row + top - middle;
    reach->last_row = from.row + bottom - middle;
    memcpy(reach->bits + (reach->first_row - reach->corner.row), now + top,
           (size_t)(bottom - top + 1) * sizeof(bit_row));
}
