/* Fits weights of up to GW_MAX_WEIGHT into the lanes, which have 20 bits for them. */
#include "guardians/strips/strips.h"

#include "base/numbers.h"

enum {
    WEIGHT_BITS = 31,
    MEDIAN_BITS = 10,  /* on the fine scale, the median weight keeps at least so many bits */
    NEEDED_MARGIN = 8, /* GW_FEWEST caps weights at so many times the heaviest guardian's */
    LEAST_TYPICAL = 64
};

/* The weights at the set bits of a grid. */
typedef struct summary {
    int64_t count, heaviest;
    int64_t total;                  /* with no weight counted above `cap` */
    int64_t by_length[WEIGHT_BITS]; /* of those above 0, by their highest bit */
} summary;

static summary summarise(const task *task, const gw_grid *grid, int64_t cap)
{
    if (!task->weights)
        return (summary){1, 1, 1, {1}};
    summary summary = {.heaviest = 1};
    for (int row = 0; row < grid->height && gwi_tick(task->run, (size_t)grid->width / 2); row++) {
        for (int i = 0; i < grid->stride; i++) {
            uint64_t bits = row_words(grid, row)[i] & row_words(task->cells, row)[i];
            for (; bits; bits &= bits - 1) {
                int64_t weight = weight_at(task, row, i * 64 + lowest_bit(bits));
                summary.count += weight > 0;
                summary.heaviest = MAX(summary.heaviest, weight);
                summary.total += MIN(weight, cap);
                summary.by_length[highest_bit((uint64_t)weight | 1)] += weight > 0;
            }
        }
    }
    return summary;
}

static scale scale_up_to(const task *task, int64_t heaviest)
{
    scale scale = {heaviest, heaviest > 1 ? highest_bit((uint64_t)heaviest - 1) + 1 : 0};
    summary guardians = summarise(task, task->guardians, heaviest);
    int64_t mean = guardians.total / MAX(guardians.count, 1);
    scale.typical = (int32_t)MAX(mean * LANE_UNIT >> scale.unit_bits, LEAST_TYPICAL);
    return scale;
}

scale gwi_full_scale(const task *task)
{
    int64_t heaviest = summarise(task, task->cells, 0).heaviest;
    if (task->goal == GW_MOST)
        return scale_up_to(task, heaviest);
    int64_t needed = NEEDED_MARGIN * summarise(task, task->guardians, 0).heaviest;
    return scale_up_to(task, MIN(heaviest, needed));
}

scale gwi_fine_scale(const task *task)
{
    summary cells = summarise(task, task->cells, 0);
    int median = 0;
    for (int64_t lighter = cells.by_length[0]; 2 * lighter < cells.count;)
        lighter += cells.by_length[++median];
    int64_t cap = (int64_t)(LANE_UNIT >> MEDIAN_BITS) << median;
    return scale_up_to(task, MIN(cells.heaviest, cap));
}

int64_t gwi_unscaled_bound(scale scale, int64_t bound)
{
    int64_t unit = INT64_C(1) << scale.unit_bits, rest = bound % LANE_UNIT * unit;
    return bound / LANE_UNIT * unit + rest / LANE_UNIT + (rest % LANE_UNIT > 0);
}
