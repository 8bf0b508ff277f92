/* Chooses where the bound cuts the board. Cuts along walls lose nothing, so it looks for those. */
#include "guardians/strips/strips.h"

#include "base/numbers.h"

/* The rows or the columns. Arrays are by position, from 0 to `size`. */
typedef struct axis {
    int size;
    int64_t *parted; /* the pairs of neighbours that a cut before this position separates */
    int64_t *least;  /* the fewest pairs that any cuts ending with this one separate */
    int *earlier;    /* the previous one of those cuts */
} axis;

static bool begin_axis(axis *axis, gwi_run *run, int size)
{
    size_t positions = (size_t)size + 1;
    *axis = (struct axis){size, gwi_alloc_zeroed(run, 2 * positions, sizeof(int64_t))};
    axis->earlier = gwi_alloc(run, positions, sizeof(int));
    axis->least = axis->earlier ? axis->parted + positions : NULL;
    return axis->earlier != NULL;
}

static bool count_parted(const task *task, const axis *rows, const axis *columns)
{
    const gw_grid *cells = task->cells;
    for (int row = 0; row < cells->height && gwi_tick(task->run, (size_t)cells->width / 4); row++) {
        const uint64_t *word = row_words(cells, row);
        for (int i = 0; i < cells->stride; i++, word++) {
            rows->parted[row] += (int64_t)count_bits(*word & word[-cells->stride]);
            for (uint64_t pairs = *word & left_of(word); pairs; pairs &= pairs - 1)
                columns->parted[i * 64 + lowest_bit(pairs)]++;
        }
    }
    return task->run->status == GW_OK;
}

/* A shortest path over the positions. Each cut costs 1 more, so that none is made needlessly. */
static int64_t plan_cuts(const axis *axis, gwi_run *run, int widest)
{
    for (int end = 1; end <= axis->size; end++) {
        int best = MAX(end - widest, 0);
        for (int start = best + 1; start < end; start++)
            best = axis->least[start] < axis->least[best] ? start : best;
        axis->earlier[end] = best;
        axis->least[end] = axis->least[best] + axis->parted[end] + 1;
        gwi_tick(run, (size_t)widest / 4);
    }
    return axis->least[axis->size];
}

/*
 * The narrowest strips that separate hardly more pairs than the widest. A further column doubles
 * the work, so it must save at least a third of the pairs that it would save on an open board.
 */
static int worthwhile_width(const axis *axis, gwi_run *run, int widest)
{
    int64_t parted = plan_cuts(axis, run, widest);
    int width = NARROWEST_STRIP;
    while (plan_cuts(axis, run, width) * 3 * widest > parted * (4 * widest - width))
        width++;
    return width;
}

static bool make_cuts(cuts *cuts, const axis *axis, gwi_run *run, int widest)
{
    plan_cuts(axis, run, widest);
    cuts->count = 0;
    for (int end = axis->size; end; end = axis->earlier[end])
        cuts->count++;
    cuts->ends = gwi_alloc(run, (size_t)cuts->count, sizeof(int));
    for (int end = axis->size, k = cuts->count; cuts->ends && end; end = axis->earlier[end])
        cuts->ends[--k] = end;
    gwi_free(axis->parted);
    gwi_free(axis->earlier);
    return cuts->ends != NULL;
}

bool gwi_cheapest_layout(layout *layout, const task *task, int widest)
{
    gwi_run *run = task->run;
    axis rows, columns;
    if (!begin_axis(&rows, run, task->cells->height) ||
        !begin_axis(&columns, run, task->cells->width) || !count_parted(task, &rows, &columns))
        return false;
    bool sideways = plan_cuts(&rows, run, widest) + plan_cuts(&columns, run, STRIP_LENGTH) <
                    plan_cuts(&columns, run, widest) + plan_cuts(&rows, run, STRIP_LENGTH);
    int width = worthwhile_width(sideways ? &rows : &columns, run, widest);
    *layout = (struct layout){.sideways = sideways};
    return make_cuts(&layout->rows, &rows, run, sideways ? width : STRIP_LENGTH) &&
           make_cuts(&layout->columns, &columns, run, sideways ? STRIP_LENGTH : width);
}

/* Parts of one size, after a first of random size unless one part can hold everything. */
static bool random_cuts(cuts *cuts, searcher *searcher, int size, int widest)
{
    int pitch = widest + 1;
    *cuts = (struct cuts){gwi_alloc(searcher->task->run, (size_t)(size / pitch) + 2, sizeof(int))};
    if (!cuts->ends)
        return false;
    int end = size <= widest ? pitch : random_between(&searcher->random, 1, pitch);
    for (; end <= size; end += pitch)
        cuts->ends[cuts->count++] = end;
    cuts->ends[cuts->count++] = size;
    return true;
}

bool gwi_random_layout(layout *layout, searcher *searcher, int width, bool sideways)
{
    const gw_grid *cells = searcher->task->cells;
    *layout = (struct layout){.sideways = sideways, .gap = 1};
    return random_cuts(&layout->rows, searcher, cells->height, sideways ? width : STRIP_LENGTH) &&
           random_cuts(&layout->columns, searcher, cells->width, sideways ? STRIP_LENGTH : width);
}

void gwi_layout_free(const layout *layout)
{
    gwi_free(layout->rows.ends);
    gwi_free(layout->columns.ends);
}
