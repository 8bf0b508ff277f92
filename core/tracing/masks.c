/* Morphology on grids, a word at a time. */
#include "tracing/tracing.h"

static void clear_past_width(const gw_grid *mask, uint64_t *words)
{
    words[mask->width / 64] &= (UINT64_C(1) << mask->width % 64) - 1;
}

void gwi_mask_invert(gw_grid *mask)
{
    for (int row = 0; row < mask->height; row++) {
        uint64_t *words = row_words(mask, row);
        for (int i = 0; i <= mask->width / 64; i++)
            words[i] = ~words[i];
        clear_past_width(mask, words);
    }
}

static void widen_rows(gw_grid *mask)
{
    for (int row = 0; row < mask->height; row++) {
        uint64_t *words = row_words(mask, row), carry = 0;
        for (int i = 0; i <= mask->width / 64; i++) {
            uint64_t word = words[i];
            words[i] |= word << 1 | carry | right_of(&words[i]);
            carry = word >> 63;
        }
        clear_past_width(mask, words);
    }
}

/* A disc is a stack of rows that grow wider towards its middle. */
gw_grid *gwi_mask_dilated(gwi_run *run, const gw_grid *mask, double radius)
{
    gw_grid *wide = gwi_grid_copy(run, mask), *all = gwi_grid_like(run, mask);
    if (!wide || !all)
        return NULL;
    for (int rise = (int)radius, reach = 0; rise >= 0; rise--) {
        for (; (reach + 1) * (reach + 1) + rise * rise <= radius * radius; reach++)
            widen_rows(wide);
        ptrdiff_t shift = rise * mask->stride;
        for (ptrdiff_t i = shift; i < word_count(mask); i++) {
            all->words[i] |= wide->words[i - shift];
            all->words[i - shift] |= wide->words[i];
        }
        if (!gwi_tick(run, (size_t)word_count(mask)))
            return NULL;
    }
    gwi_free(wide);
    return all;
}

/* The first cell whose centre is at or past a coordinate. */
static int first_past(double coordinate, int count)
{
    return coordinate < 0 ? 0 : coordinate > count ? count : (int)round_up(coordinate - 0.5);
}

/* Flips a bit wherever an edge crosses a row. Then a running parity gives the inside. */
bool gwi_mask_fill(gwi_run *run, gw_grid *mask, const gw_frame *frame, gw_polygon polygon)
{
    gw_grid *flips = gwi_grid_like(run, mask);
    if (!flips)
        return false;
    for (const gw_path *ring = polygon.rings; ring < polygon.rings + polygon.count; ring++) {
        for (size_t i = 0; i < ring->count; i++) {
            gw_point a = into_frame(frame, ring->points[i]);
            gw_point b = into_frame(frame, ring->points[(i + 1) % ring->count]);
            int top = first_past(MIN(a.y, b.y), mask->height);
            int end = first_past(MAX(a.y, b.y), mask->height);
            for (int row = top; row < end; row++) {
                int column =
                    first_past(a.x + (b.x - a.x) * (row + 0.5 - a.y) / (b.y - a.y), mask->width);
                row_words(flips, row)[column / 64] ^= UINT64_C(1) << column % 64;
            }
            if (!gwi_tick(run, (size_t)(end - top)))
                return false;
        }
    }
    uint64_t inside = 0;
    for (ptrdiff_t i = 0; i < word_count(mask); i++) {
        uint64_t parity = flips->words[i];
        for (int shift = 1; shift < 64; shift *= 2)
            parity ^= parity << shift;
        parity ^= inside;
        mask->words[i] |= parity;
        inside = -(parity >> 63);
    }
    gwi_free(flips);
    return gwi_tick(run, (size_t)word_count(mask));
}
