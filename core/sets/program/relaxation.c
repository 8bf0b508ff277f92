/*
 * The linear relaxation of a node, by the primal-dual method of cover/primal_dual.c on lists. The
 * floats only have to be good: the bound is Lagrange's, in integers, and holds for any prices.
 */
#include "sets/program/relaxation.h"

#include "base/numbers.h"
#include "base/real.h"

/* Prices stay below this many units of cost, so that a sum over all entries fits in 63 bits. */
#define DEAREST 4096.0F

/* As an inequality: sign * (its chosen members) >= sign * limit. */
typedef struct live_row {
    int index, end, limit;
    float sign, step, anchor, cap;
} live_row;

bool gwi_relaxation_begin(relaxation *relaxation, const program *program)
{
    gwi_run *run = program->run;
    size_t columns = (size_t)program->column_count, rows = (size_t)program->row_count;
    int64_t heaviest = 1;
    for (size_t i = 0; i < columns; i++)
        heaviest = MAX(heaviest, MAX(program->costs[i], -program->costs[i]));
    *relaxation = (struct relaxation){program, (1 << 30) / heaviest, 1, (float)heaviest};
    relaxation->share = gwi_alloc_zeroed(run, 5 * columns + rows, sizeof(float));
    relaxation->reduced = gwi_alloc(run, columns, sizeof(int64_t));
    relaxation->columns = gwi_alloc(run, columns + (size_t)program->entry_count, sizeof(int));
    relaxation->rows = gwi_alloc(run, rows, sizeof(live_row));
    if (run->status != GW_OK)
        return false;
    relaxation->step = relaxation->share + columns;
    relaxation->anchor = relaxation->step + columns;
    relaxation->load = relaxation->anchor + columns;
    relaxation->reflected = relaxation->load + columns;
    relaxation->price = relaxation->reflected + columns;
    relaxation->members = relaxation->columns + columns;
    return true;
}

void gwi_relaxation_end(relaxation *relaxation)
{
    gwi_free(relaxation->share);
    gwi_free(relaxation->reduced);
    gwi_free(relaxation->columns);
    gwi_free(relaxation->rows);
}

/* A long row such as a budget has a high price, which would take too many short steps to reach. */
static float emphasis_of(const program *program, int row)
{
    int length = program->rows[row].end - row_start(program, row);
    bool spans_all = program->rows[row].most >= 0 && length == program->decisions;
    return spans_all ? (float)program->entry_count / (float)length : 1;
}

static int load_row(relaxation *relaxation, const node *node, int row, int end)
{
    const program *program = relaxation->program;
    int most = program->rows[row].most, start = end;
    bool covers = most < 0;
    if (covers ? node->chosen[row] >= -most : node->chosen[row] + node->undecided[row] <= most)
        return end;
    float emphasis = emphasis_of(program, row);
    for (int k = row_start(program, row); k < program->rows[row].end; k++) {
        int column = program->members[k];
        relaxation->members[end] = column;
        relaxation->step[column] += emphasis;
        end += node->value[column] == UNDECIDED;
    }
    relaxation->rows[relaxation->row_count++] =
        (live_row){row,
                   end,
                   (covers ? -most : most) - node->chosen[row],
                   covers ? 1 : -1,
                   relaxation->balance * emphasis / (float)MAX(end - start, 1),
                   .cap = relaxation->caps ? relaxation->caps[row] : DEAREST};
    return end;
}

void gwi_relaxation_load(relaxation *relaxation, const node *node)
{
    const program *program = relaxation->program;
    relaxation->column_count = relaxation->row_count = 0;
    for (int column = 0; column < program->column_count; column++) {
        relaxation->step[column] = 0;
        if (node->value[column] == UNDECIDED)
            relaxation->columns[relaxation->column_count++] = column;
    }
    int end = 0;
    for (int row = 0; row < program->row_count; row++)
        end = load_row(relaxation, node, row, end);
    for (int i = 0; i < relaxation->column_count; i++) {
        float *step = relaxation->step + relaxation->columns[i];
        *step = 1 / (relaxation->balance * MAX(*step, 0x1p-10F));
    }
    gwi_tick(program->run, (size_t)(end + program->row_count + program->column_count) / 2 + 8);
}

static void move_shares(relaxation *relaxation, float blend)
{
    float per_unit = 1 / relaxation->unit;
    for (int i = 0; i < relaxation->column_count; i++) {
        int column = relaxation->columns[i];
        float cost = (float)relaxation->program->costs[column] * per_unit;
        float share = relaxation->share[column], anchor = relaxation->anchor[column];
        float moved = share + relaxation->step[column] * (relaxation->load[column] - cost);
        moved = MAX(moved, 0.0F);
        relaxation->reflected[column] = 2 * MIN(moved, 1.0F) - share;
        relaxation->share[column] = blend > 0
                                        ? anchor + blend * (relaxation->reflected[column] - anchor)
                                        : MIN(moved, 1.0F);
        relaxation->load[column] = 0;
    }
}

static void spread(const relaxation *relaxation, int start, int end, float amount)
{
    for (int k = start; k < end; k++)
        relaxation->load[relaxation->members[k]] += amount;
}

static float reflected_sum(const relaxation *relaxation, int start, int end)
{
    const float *values = relaxation->reflected;
    const int *member = relaxation->members;
    float even = 0, odd = 0;
    for (; start + 1 < end; start += 2) {
        even += values[member[start]];
        odd += values[member[start + 1]];
    }
    return even + odd + (start < end ? values[member[start]] : 0);
}

static void move_prices(relaxation *relaxation, float blend)
{
    int start = 0;
    for (live_row *row = relaxation->rows; row < relaxation->rows + relaxation->row_count; row++) {
        float *price = relaxation->price + row->index;
        float shortfall = (float)row->limit - reflected_sum(relaxation, start, row->end);
        float moved = *price + row->step * row->sign * shortfall;
        moved = MAX(moved, 0.0F);
        moved = MIN(moved, row->cap);
        *price = blend > 0 ? row->anchor + blend * (2 * moved - *price - row->anchor) : moved;
        spread(relaxation, start, row->end, row->sign * *price);
        start = row->end;
    }
    int work = start / 3 + 2 * relaxation->row_count + relaxation->column_count + 4;
    gwi_tick(relaxation->program->run, (size_t)work);
}

static void restart(relaxation *relaxation)
{
    for (int i = 0; i < relaxation->column_count; i++) {
        int column = relaxation->columns[i];
        relaxation->anchor[column] = relaxation->share[column];
        relaxation->load[column] = 0;
    }
    for (int i = 0, start = 0; i < relaxation->row_count; start = relaxation->rows[i++].end) {
        live_row *row = relaxation->rows + i;
        row->anchor = relaxation->price[row->index];
        spread(relaxation, start, row->end, row->sign * row->anchor);
    }
}

static int64_t exact_bound(relaxation *relaxation, const node *node)
{
    int64_t scale = relaxation->scale, bound = node->cost * scale;
    for (int i = 0; i < relaxation->column_count; i++)
        relaxation->reduced[relaxation->columns[i]] =
            relaxation->program->costs[relaxation->columns[i]] * scale;
    for (int i = 0, k = 0; i < relaxation->row_count; i++) {
        const live_row *row = relaxation->rows + i;
        double price = MAX(relaxation->price[row->index], 0.0F);
        int64_t amount = (int64_t)(row->sign * price * relaxation->unit * (double)scale);
        bound += amount * row->limit;
        for (; k < row->end; k++)
            relaxation->reduced[relaxation->members[k]] -= amount;
    }
    for (int i = 0; i < relaxation->column_count; i++)
        bound += MIN(relaxation->reduced[relaxation->columns[i]], 0);
    return bound;
}

int64_t gwi_relax(relaxation *relaxation, const node *node, int rounds)
{
    restart(relaxation);
    for (int round = 1; round <= rounds && relaxation->program->run->status == GW_OK; round++) {
        float blend = round == rounds ? 0 : (float)round / (float)(round + 1);
        move_shares(relaxation, blend);
        move_prices(relaxation, blend);
    }
    return exact_bound(relaxation, node);
}

float gwi_better_balance(const relaxation *relaxation)
{
    double shares = 0, prices = 0;
    for (int i = 0; i < relaxation->column_count; i++) {
        int column = relaxation->columns[i];
        double moved = relaxation->share[column] - relaxation->anchor[column];
        shares += moved * moved / relaxation->step[column];
    }
    for (const live_row *row = relaxation->rows; row < relaxation->rows + relaxation->row_count;
         row++) {
        double moved = relaxation->price[row->index] - row->anchor;
        prices += moved * moved / row->step;
    }
    double factor = shares > 0 && prices > 0 ? real_root(real_root(prices / shares)) : 1;
    float balance = relaxation->balance * (float)MIN(MAX(factor, 0.25), 4);
    return MIN(MAX(balance, 1e-4F), 100);
}
