/* The network's arrays, and the flow that it starts with. */
#include "guardians/mincut/network.h"

#include "base/numbers.h"
#include "guardians/matching/matching.h"

#include <stdlib.h>

enum {
    /* Weights are level if neighbours differ on average by under 1 / LEVEL_PART of the mean. */
    LEVEL_PART = 8,
    /* Then a flow of less than 1 / TRICKLE_PART of the mean weight is a trickle. */
    TRICKLE_PART = 4,
    /* Beyond the cells of one colour, a list has room for what one sender's turn appends. */
    LIST_MARGIN = 16
};

/* The mean weight if neighbours weigh nearly the same, or else 0. */
static uint32_t level_weight(const task *task)
{
    const gw_grid *cells = task->cells;
    int64_t total = 0, change = 0, count = 0, previous = 0;
    for (int row = 0; row < cells->height && gwi_tick(task->run, (size_t)cells->width); row++) {
        for (ptrdiff_t j = 0; j < cells->stride; j++) {
            for (uint64_t bits = row_words(cells, row)[j]; bits; bits &= bits - 1) {
                int64_t weight = weight_at(task, row, (int)j * 64 + lowest_bit(bits));
                change += llabs(weight - previous);
                total += previous = weight;
                count++;
            }
        }
    }
    return change < total / LEVEL_PART ? (uint32_t)(total / count) : 0;
}

static bool allocate(network *network, const task *task)
{
    ptrdiff_t stride = (task->cells->width + 1) | 1;
    size_t size = (size_t)((task->cells->height + 4) * stride);
    *network = (struct network){task->run, stride};
    network->nodes = gwi_alloc(task->run, size, sizeof(node));
    network->undecided.cells = gwi_alloc(task->run, size, sizeof(uint32_t));
    size_t room = size / 2 + LIST_MARGIN;
    network->sinks.cells = gwi_alloc(task->run, room, sizeof(uint32_t));
    network->senders.cells = gwi_alloc(task->run, room, sizeof(uint32_t));
    network->scratch[0].cells = gwi_alloc(task->run, room, sizeof(uint32_t));
    network->scratch[1].cells = gwi_alloc(task->run, room, sizeof(uint32_t));
    return task->run->status == GW_OK;
}

/* Every cell starts undecided. */
static void load_row(network *network, const task *task, int row)
{
    const struct task own = *task; /* which the stores cannot alias */
    ptrdiff_t first = cell_at(network, row, 0);
    node *nodes = network->nodes + first;
    cell_list undecided = network->undecided;
    for (int j = 0; j < own.cells->stride; j++) {
        for (uint64_t bits = row_words(own.cells, row)[j]; bits; bits &= bits - 1) {
            int column = j * 64 + lowest_bit(bits);
            nodes[column] = (node){0, (uint32_t)weight_at(&own, row, column)};
            append_if(&undecided, first + column, true);
        }
    }
    network->undecided = undecided;
}

static bool load_weights(network *network, const task *task)
{
    const gw_grid *cells = task->cells;
    for (int row = -2; row < cells->height + 2; row++) {
        node *nodes = network->nodes + cell_at(network, row, 0);
        for (ptrdiff_t column = 0; column < network->stride; column++)
            nodes[column] = (node){UNGUARDED};
        if (row >= 0 && row < cells->height)
            load_row(network, task, row);
        if (!gwi_tick(task->run, (size_t)network->stride))
            return false;
    }
    return true;
}

/* Saturates the edges that lead `way` from these cells. */
static void flow_along(const network *network, const gw_grid *cells, unsigned way)
{
    for (int row = 0; row < cells->height && gwi_tick(network->run, (size_t)cells->width); row++) {
        for (int j = 0; j < cells->stride; j++) {
            for (uint64_t bits = row_words(cells, row)[j]; bits; bits &= bits - 1) {
                node *cell = network->nodes + cell_at(network, row, j * 64 + lowest_bit(bits));
                saturate(cell, cell + step(network->stride, way),
                         flow_at(cell, network->stride, way));
            }
        }
    }
}

static bool flow_greedily(const network *network, const gw_grid *cells)
{
    for (int row = 0; row < cells->height && gwi_tick(network->run, (size_t)cells->width); row++) {
        node *cell = network->nodes + cell_at(network, row, 0), *above = cell - network->stride;
        for (int column = 0; column < cells->width; column++, cell++, above++) {
            saturate(above, cell, &above->flow[BELOW]);
            saturate(cell - 1, cell, &cell[-1].flow[BESIDE]);
        }
    }
    return network->run->status == GW_OK;
}

/*
 * Where weights are level, most of the flow is that of a maximum matching, which is far cheaper to
 * find without them. Where a greedy matching is maximum, the greedy flow does as well.
 */
bool gwi_build_network(network *network, const task *task)
{
    uint32_t level = task->weights ? level_weight(task) : 0;
    dominoes matching = {0};
    if (level && !gwi_greedy_is_maximum(task) && !gwi_find_matching(task, &matching))
        return false;
    if (!allocate(network, task) || !load_weights(network, task))
        return false;
    network->trickle = level / TRICKLE_PART;
    if (matching.across) {
        flow_along(network, matching.across, RIGHT);
        flow_along(network, matching.down, DOWN);
    }
    return flow_greedily(network, task->cells);
}
