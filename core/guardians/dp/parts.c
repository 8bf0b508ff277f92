#include "guardians/dp/parts.h"

#include "base/numbers.h"

bool gwi_parts_begin(parts *parts, const task *task)
{
    *parts = (struct parts){.task = task, .unvisited = gwi_grid_copy(task->run, task->cells)};
    size_t count = (size_t)gw_grid_count(task->cells);
    parts->cells = gwi_alloc(task->run, count, sizeof *parts->cells);
    parts->children = gwi_alloc(task->run, count, sizeof *parts->children);
    return task->run->status == GW_OK;
}

void gwi_parts_end(parts *parts)
{
    gwi_free(parts->unvisited);
    gwi_free(parts->cells);
    gwi_free(parts->children);
}

/* Lists the cell if it is new. Returns whether there is one. */
static inline bool visit(parts *parts, int row, int column)
{
    if (!bit_at(parts->unvisited, row, column))
        return bit_at(parts->task->cells, row, column);
    clear_bit(parts->unvisited, row, column);
    parts->cells[parts->count++] = (uint32_t)row << 16 | (uint32_t)column;
    return true;
}

/* `start` is the part's first cell in reading order. */
static bool flood(parts *parts, spot start)
{
    size_t neighbours = 0; /* each pair counts twice */
    parts->count = parts->longest_queue = 0;
    parts->low = parts->high = start;
    visit(parts, start.row, start.column);
    for (size_t i = 0; i < parts->count && gwi_tick(parts->task->run, 4); i++) {
        spot at = part_cell(parts, i);
        size_t before = parts->count;
        parts->low.column = MIN(parts->low.column, at.column);
        parts->high = (spot){MAX(parts->high.row, at.row), MAX(parts->high.column, at.column)};
        for (int side = -1; side <= 1; side += 2) {
            neighbours += visit(parts, at.row, at.column + side);
            neighbours += visit(parts, at.row + side, at.column);
            if (reaches_corners(parts->task->clash)) {
                neighbours += visit(parts, at.row + side, at.column - 1);
                neighbours += visit(parts, at.row + side, at.column + 1);
            }
        }
        parts->children[i] = (uint8_t)(parts->count - before);
        parts->longest_queue = MAX(parts->longest_queue, before - i);
    }
    parts->is_tree = neighbours / 2 + 1 == parts->count;
    return parts->task->run->status == GW_OK;
}

bool gwi_parts_next(parts *parts)
{
    const gw_grid *grid = parts->unvisited;
    for (; parts->task->run->status == GW_OK && parts->next_word < word_count(grid);
         parts->next_word++) {
        ptrdiff_t i = parts->next_word;
        if (grid->words[i])
            return flood(parts, first_in_word(grid, i, grid->words[i]));
    }
    return false;
}

bool gwi_part_to_strip(const parts *parts, sweeper *sweeper)
{
    const task *task = parts->task;
    int rows = parts->high.row - parts->low.row + 1;
    int columns = parts->high.column - parts->low.column + 1;
    strip strip = sweeper->strip =
        (struct strip){parts->low, MIN(rows, columns), MAX(rows, columns), rows < columns};
    if (strip.width > STRIP_MAX_WIDTH)
        return false;
    size_t cells = (size_t)cells_to_sweep(sweeper);
    sweeper->cost =
        with_capacity(task->run, sweeper->cost, &sweeper->cost_capacity, cells, sizeof(int64_t));
    if (!sweeper->cost)
        return false;
    for (size_t cell = 0; cell < cells; cell++)
        sweeper->cost[cell] = ABSENT;
    for (size_t i = 0; i < parts->count; i++) {
        spot at = part_cell(parts, i);
        int row = at.row - strip.corner.row, column = at.column - strip.corner.column;
        int cell = strip.sideways ? column * strip.width + row : row * strip.width + column;
        sweeper->cost[cell] = cost_sign(task) * weight_at(task, at.row, at.column);
    }
    return true;
}

void gwi_part_mark(const parts *parts, gw_grid *grid)
{
    for (size_t i = 0; i < parts->count; i++) {
        spot at = part_cell(parts, i);
        set_bit(grid, at.row, at.column);
    }
}
