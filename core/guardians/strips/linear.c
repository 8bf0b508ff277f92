/* The linear relaxation, by the primal-dual hybrid gradient method (Chambolle and Pock, 2011). */
#include "guardians/strips/strips.h"

#include "base/numbers.h"

#include <stdlib.h>

enum { NO_CELL = -1, CELLS_PER_PIECE = 1 << 14, PIECES_PER_BATCH = 512 };

static void choose_stencil(linear_program *linear)
{
    const task *task = linear->searcher->task;
    bool corners = reaches_corners(task->clash);
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            bool in_neighbourhood = corners || row == 0 || column == 0;
            bool in_clique = column >= 0 && (row == 0 || (row == 1 && corners));
            if (task->goal == GW_FEWEST ? in_neighbourhood : in_clique)
                linear->steps[linear->stencil_size++] = row * linear->stride + column;
        }
    }
}

static void load_row(const linear_program *linear, int row)
{
    const task task = *linear->searcher->task;
    const gw_grid *cells = task.cells;
    int32_t *weight = linear->weight + cell_index(linear, (spot){row, 0});
    for (int column = -1; column < linear->stride - 1; column++)
        weight[column] = NO_CELL;
    for (int i = 0; i < cells->stride; i++)
        for (uint64_t bits = row_words(cells, row)[i]; bits; bits &= bits - 1)
            weight[i * 64 + lowest_bit(bits)] =
                abs(lane_cost(&task, linear->scale, (spot){row, i * 64 + lowest_bit(bits)}));
}

/* A first price that is already the best one on an open board without weights. */
static int32_t first_price(const linear_program *linear, spot at)
{
    const task *task = linear->searcher->task;
    const int32_t *weight = linear->weight + cell_index(linear, at);
    bool fewest = task->goal == GW_FEWEST;
    if (fewest ? *weight < 0 : (at.column & 1) || (at.row & reaches_corners(task->clash)))
        return 0;
    uint32_t lightest = LANE_UNIT;
    int32_t heaviest = 0;
    for (int k = 0; k < linear->stencil_size; k++) {
        lightest = MIN(lightest, (uint32_t)weight[linear->steps[k]]);
        heaviest = MAX(heaviest, weight[linear->steps[k]]);
    }
    return fewest ? (int32_t)lightest / linear->stencil_size : heaviest;
}

bool gwi_linear_begin(linear_program *linear, searcher *searcher, scale scale)
{
    gwi_run *run = searcher->task->run;
    int height = searcher->task->cells->height, width = searcher->task->cells->width;
    /* A row is a whole number of vectors and its margins, so no vector reaches into the next. */
    *linear =
        (struct linear_program){searcher, scale, .stride = (width + LANES - 1) / LANES * LANES + 2};
    size_t size = (size_t)(height + 2) * (size_t)linear->stride;
    linear->price = gwi_alloc_zeroed(run, size, sizeof(int32_t));
    linear->weight = gwi_alloc_zeroed(run, 3 * size, sizeof(int32_t));
    if (!linear->weight)
        return false;
    linear->share = linear->weight + size;
    linear->ahead = linear->share + size;
    choose_stencil(linear);
    for (int row = -1; row <= height && gwi_tick(run, (size_t)width); row++)
        load_row(linear, row);
    for (spot at = {0, 0}; at.row < height && gwi_tick(run, (size_t)width * 2); at.row++)
        for (at.column = 0; at.column < width; at.column++)
            linear->price[cell_index(linear, at)] = first_price(linear, at);
    return run->status == GW_OK;
}

/* A vector at any place in the arrays. */
typedef lanes unaligned __attribute__((aligned(sizeof(int32_t)), may_alias));

/* Sums `values` over the stencil (direction 1), or over the rules that hold a cell (-1). */
KERNEL void sum_stencil(lanes *sum, const linear_program *linear, const int32_t *values,
                        int direction)
{
    *sum = (lanes){0};
    for (int k = 0; k < linear->stencil_size; k++)
        *sum += *(const unaligned *)(values + direction * linear->steps[k]);
}

/* Keeps a value between 0 and `most`, or makes it 0 where `excluded` is negative. */
KERNEL void limit(lanes *value, int32_t most, const lanes *excluded)
{
    lanes over = *value - most;
    *value = (most + (over & over >> 31)) & ~((*value | *excluded) >> 31);
}

void gwi_bound_by_cells(const linear_program *linear)
{
    const task *task = linear->searcher->task;
    int32_t sign = (int32_t)cost_sign(task);
    int64_t total = 0;
    for (spot at = {0, 0}; at.row < task->cells->height; at.row++) {
        ptrdiff_t index = cell_index(linear, at);
        for (ptrdiff_t end = index + task->cells->width; index < end; index += LANES) {
            lanes sum, weight = *(const unaligned *)(linear->weight + index);
            sum_stencil(&sum, linear, linear->price + index, -1);
            lanes net = sign * (weight - sum);
            net &= (net & ~weight) >> 31;
            for (int lane = 0; lane < LANES; lane++)
                total += sign * linear->price[index + lane] + net[lane];
        }
        if (!gwi_tick(task->run, (size_t)task->cells->width / 2 + 4))
            return;
    }
    gwi_offer_bound(linear->searcher, gwi_unscaled_bound(linear->scale, total));
}

/* The method converges if the product of its two steps is at most 1 / stencil_size^2, which is
 * 2^-step_bits or a little more. It is quickest with the larger step on the shares. */
static int step_bits(const linear_program *linear)
{
    return highest_bit((uint64_t)(linear->stencil_size * linear->stencil_size - 1)) + 1;
}

KERNEL void move_shares(const linear_program *linear, ptrdiff_t index, ptrdiff_t end)
{
    int32_t whole = linear->scale.typical, flip = -(linear->searcher->task->goal == GW_MOST);
    int shift = step_bits(linear) / 2 - 1;
    for (; index < end; index += LANES) {
        unaligned *share = (unaligned *)(linear->share + index);
        lanes sum, weight = *(const unaligned *)(linear->weight + index);
        sum_stencil(&sum, linear, linear->price + index, -1);
        lanes moved = *share + (((sum - weight) ^ flip) >> shift);
        limit(&moved, whole, &weight);
        *(unaligned *)(linear->ahead + index) = moved + moved - *share;
        *share = moved;
    }
}

KERNEL void move_prices(const linear_program *linear, ptrdiff_t index, ptrdiff_t end)
{
    int32_t whole = linear->scale.typical, flip = -(linear->searcher->task->goal == GW_MOST);
    int shift = (step_bits(linear) + 1) / 2 + 1;
    for (; index < end; index += LANES) {
        unaligned *price = (unaligned *)(linear->price + index);
        /* A removed cell needs no defence, but it still anchors a clique. */
        lanes sum, excluded = *(const unaligned *)(linear->weight + index) & ~flip;
        sum_stencil(&sum, linear, linear->ahead + index, 1);
        lanes moved = *price + (((whole - sum) ^ flip) >> shift);
        limit(&moved, LANE_UNIT, &excluded);
        *price = moved;
    }
}

/* Half of a round: it moves all the shares, or all the prices. A piece is a band of rows. */
typedef struct half_round {
    const linear_program *linear;
    bool of_shares;
    int first_row, rows_per_piece;
} half_round;

KERNEL void move_band(const half_round *half, int thread, size_t piece)
{
    const linear_program *linear = half->linear;
    const gw_grid *cells = linear->searcher->task->cells;
    int first = half->first_row + (int)piece * half->rows_per_piece;
    int end = MIN(first + half->rows_per_piece, cells->height);
    const struct linear_program own = *linear; /* which the stores cannot alias */
    for (int row = first; row < end; row++) {
        ptrdiff_t index = cell_index(linear, (spot){row, 0});
        if (half->of_shares)
            move_shares(&own, index, index + cells->width);
        else
            move_prices(&own, index, index + cells->width);
    }
    size_t row_work = (size_t)cells->width * (size_t)(linear->stencil_size + 4) / 60 + 8;
    gwi_tick(linear->searcher->team.runs[thread], (size_t)(end - first) * row_work);
}

static void move_band_portably(void *half, int thread, size_t piece)
{
    move_band(half, thread, piece);
}

VECTOR_TARGET static void move_band_with_vectors(void *half, int thread, size_t piece)
{
    move_band(half, thread, piece);
}

static void move_all(const linear_program *linear, bool shares)
{
    searcher *searcher = linear->searcher;
    const task *task = searcher->task;
    int height = task->cells->height, rows = CELLS_PER_PIECE / task->cells->width + 1;
    piece_of_work *move = uses_vectors(task->problem) ? move_band_with_vectors : move_band_portably;
    for (int row = 0; row < height && gwi_may_search(task->run); row += rows * PIECES_PER_BATCH) {
        size_t pieces = (size_t)MIN((height - row + rows - 1) / rows, PIECES_PER_BATCH);
        gwi_team_run(&searcher->team, pieces, move, &(half_round){linear, shares, row, rows});
    }
}

void gwi_linear_refine(const linear_program *linear, int rounds, int64_t work)
{
    const gwi_run *run = linear->searcher->task->run;
    for (int64_t end = run->work + work; rounds && run->work < end && gwi_may_search(run);
         rounds--) {
        move_all(linear, true);
        move_all(linear, false);
    }
}
