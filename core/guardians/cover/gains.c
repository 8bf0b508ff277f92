/*
 * The best site for a target. Gains are not kept up to date, but found when they are needed: each
 * undefended target nearby adds its weight to the sites of its window.
 */
#include "guardians/cover/moves.h"

#include <string.h>

/* With more undefended targets nearby than this, a sample stands for them. */
enum { SAMPLES = 64 };

/* Lists the undefended targets that may share a site with this one, and totals their weight. */
static int list_nearby(moves *moves, int target, int64_t *total)
{
    const frame *frame = &moves->tile->frame;
    const coverage *coverage = &moves->coverage;
    spot at = spot_of(frame, target), extent = moves->tile->of_site.extent;
    int top = MAX(at.row - 2 * extent.row - frame->top, 0) / BLOCK_SIDE;
    int bottom = MIN((at.row + 2 * extent.row - frame->top) / BLOCK_SIDE, frame->rows - 1);
    int left = MAX(at.column - 2 * extent.column - frame->left, 0) / BLOCK_SIDE;
    int right = MIN((at.column + 2 * extent.column - frame->left) / BLOCK_SIDE, frame->stride - 1);
    int count = 0, *cells = moves->cells;
    int64_t weight = 0;
    for (int row = top; row <= bottom; row++) {
        for (int block = row * frame->stride + left; block <= row * frame->stride + right;
             block++) {
            for (unsigned rest = coverage->undefended[block]; rest; rest &= rest - 1) {
                cells[count] = block * BLOCK_CELLS + lowest_bit(rest);
                weight += coverage->weight[cells[count++]];
            }
        }
    }
    moves->tile->run->work += (bottom - top + 1) * (right - left + 1) / 3 + count;
    *total = weight;
    return count;
}

static void add_gain(moves *moves, int target, int64_t gain)
{
    moves->kernels->add_gain(moves->gain, window_of(&moves->tile->of_target, target),
                             (uint16_t)gain);
}

/*
 * Sets the gains of the target's sites, all above 0. Other sites' gains become garbage. A gain
 * counts in strides of weight: 1 where that fits 16 bits and the targets are few. A longer stride
 * is systematic sampling, which skips light targets but never a heavy one.
 */
static void find_gains(moves *moves, int target)
{
    window window = window_of(&moves->tile->of_target, target);
    for (int i = 0; i < window.count; i++)
        memset(moves->gain + block_of(window, i) * BLOCK_CELLS, 0, sizeof(uint16_t[BLOCK_CELLS]));
    int64_t total, passed = 0;
    int count = list_nearby(moves, target, &total);
    int64_t stride = total / (count > SAMPLES ? SAMPLES : INT16_MAX) + 1;
    if (stride > 1) {
        add_gain(moves, target, 1);
        passed = random_between(&moves->tile->random, 0, (int)stride - 1);
    }
    for (int i = 0; i < count; i++) {
        passed += moves->coverage.weight[moves->cells[i]];
        if (passed >= stride) {
            add_gain(moves, moves->cells[i], passed / stride);
            passed %= stride;
        }
    }
}

static int best_for_its_cost(moves *moves, window window)
{
    int best = NO_SITE;
    float most = 0;
    for (cursor at = {0}; next_in_window(window, moves->allowed, &at); moves->tile->run->work++) {
        float ratio = (float)moves->gain[at.cell] / moves->site_cost[at.cell];
        if (ratio > most) {
            best = at.cell;
            most = ratio;
        }
    }
    return best;
}

static int best_allowed(moves *moves, window window, int barred)
{
    for (int i = 0; i < window.count; i++) {
        int block = block_of(window, i);
        moves->allowed[block] =
            moves->sites[block] & (moves->rivals.none ? moves->rivals.none[block] : UINT16_MAX);
    }
    if (barred != NO_SITE)
        drop_cell(moves->allowed, barred);
    moves->tile->run->work += window.count + 4;
    if (moves->site_cost)
        return best_for_its_cost(moves, window);
    int count = moves->kernels->greatest_gains(moves->gain, window, moves->allowed, moves->cells);
    return count ? moves->cells[random_between(&moves->tile->random, 0, count - 1)] : NO_SITE;
}

int gwi_best_site(moves *moves, int target)
{
    find_gains(moves, target);
    window window = window_of(&moves->tile->of_target, target);
    int site = best_allowed(moves, window, moves->last_removed);
    return site == NO_SITE ? best_allowed(moves, window, NO_SITE) : site;
}
