/*
 * Sight at a short range, where a table is faster than casting. It holds what walls hide in the two
 * quadrants below the viewer; those above are their mirror images. A quadrant's row of walls is
 * looked up a chunk at a time, so a window takes the same steps whatever walls it holds.
 *
 * Bit 0 of a row is the quadrant's leftmost column. Both quadrants hold the viewer's column.
 */
#include "base/vectors.h"
#include "guardians/windows/windows.h"

#include <stdlib.h>

enum { LEFT, RIGHT, SIDES };
enum { ROWS = TABLED_EXTENT + 1, CHUNK_BITS = 6, CHUNK_VALUES = 1 << CHUNK_BITS };

/* Without this type, gcc joins shadows a row at a time. */
typedef uint16_t eight_rows __attribute__((vector_size(16)));

/* The hidden cells of a quadrant. */
typedef union shadow {
    uint16_t rows[ROWS];
    eight_rows halves[2];
} shadow;

/* The shadows of one row of one quadrant, by the walls of each chunk: 6, 6 and 4 cells. */
struct shadows {
    shadow of_walls[2 * CHUNK_VALUES + 16], of_corner[ROWS];
};

size_t gwi_shadow_bytes(spot extent)
{
    bool tabled = MAX(extent.row, extent.column) <= TABLED_EXTENT;
    return tabled ? SIDES * (size_t)(extent.row + 1) * sizeof(shadows) : 0;
}

static shadow joined(shadow a, shadow b)
{
    return (shadow){.halves = {a.halves[0] | b.halves[0], a.halves[1] | b.halves[1]}};
}

/*
 * Marks the cells that a wall on `cell` hides, and those hidden by two walls that meet at its
 * corner nearest the viewer. A line crosses a cell exactly if the cell has corners on both sides of
 * it.
 */
static void cast_shadows(spot extent, spot cell, int side, shadow *of_wall, shadow *of_corner)
{
    for (int row = cell.row; row <= extent.row; row++) {
        for (int column = cell.column; column <= extent.column; column++) {
            int offset = 2 * (cell.row * column - cell.column * row);
            uint16_t bit = (uint16_t)(1 << (side == LEFT ? extent.column - column : column));
            if (abs(offset) < row + column)
                of_wall->rows[row] |= bit;
            if (offset == column - row)
                of_corner->rows[row] |= bit;
        }
    }
}

static void fill_row(shadows *table, spot extent, int row, int side)
{
    for (int bit = 0; bit <= extent.column; bit++) {
        shadow *chunk = table->of_walls + bit / CHUNK_BITS * CHUNK_VALUES;
        int alone = 1 << bit % CHUNK_BITS;
        spot cell = {row, side == LEFT ? extent.column - bit : bit};
        cast_shadows(extent, cell, side, chunk + alone, table->of_corner + bit);
        for (int others = 1; others < alone; others++)
            chunk[alone + others] = joined(chunk[alone], chunk[others]);
    }
}

void gwi_make_shadows(reach *reach)
{
    size_t bytes = gwi_shadow_bytes(reach->extent);
    reach->shadows = gwi_alloc_zeroed(reach->run, bytes, 1);
    for (int i = 0; reach->shadows && i < SIDES * (reach->extent.row + 1); i++)
        fill_row(reach->shadows + i, reach->extent, i / SIDES, i % SIDES);
    for (int row = 0; row <= reach->extent.row; row++) {
        int half = reach->half_width[row];
        reach->in_range[row] = ((UINT32_C(2) << 2 * half) - 1) << (reach->extent.column - half);
    }
    gwi_tick(reach->run, bytes / 32);
}

/* `walls` holds the quadrant's rows, from the viewer's outwards. */
KERNEL shadow shade_quadrant(const shadows *table, const uint16_t *walls, int rows, int side)
{
    shadow hidden = {{0}};
    unsigned previous = 0;
    for (table += side; rows--; table += SIDES, walls++) {
        unsigned row = *walls, begun = row & ~previous;
        for (unsigned chunk = 0; chunk < 3; chunk++) {
            unsigned value = row >> chunk * CHUNK_BITS & (CHUNK_VALUES - 1);
            hidden = joined(hidden, table->of_walls[chunk * CHUNK_VALUES + value]);
        }
        /* A corner matters only where its other two cells are open, which is rare. */
        unsigned corners = previous & ~row & (side == LEFT ? begun >> 1 : begun << 1);
        for (; corners; corners &= corners - 1)
            hidden = joined(hidden, table->of_corner[lowest_bit(corners)]);
        previous = row;
    }
    return hidden;
}

/* `step` is 1 to go down, and -1 to go up. */
KERNEL void shade_half(reach *reach, spot from, int step, int rows)
{
    int extent = reach->extent.column, shift = from.column - extent - reach->corner.column;
    uint32_t quadrant = (UINT32_C(2) << extent) - 1;
    uint16_t walls[SIDES][ROWS] = {{0}};
    for (int row = 0; row < rows; row++) {
        uint32_t both =
            ~(uint32_t)bits_from(reach->cells, from.row + row * step, from.column - extent);
        walls[LEFT][row] = (uint16_t)(both & quadrant);
        walls[RIGHT][row] = (uint16_t)(both >> extent & quadrant);
    }
    shadow left = shade_quadrant(reach->shadows, walls[LEFT], rows, LEFT);
    shadow right = shade_quadrant(reach->shadows, walls[RIGHT], rows, RIGHT);
    uint64_t(*bits)[ROW_WORDS] = reach->bits + (from.row - reach->corner.row);
    for (int row = 0; row < rows; row++, bits += step) {
        uint32_t hidden = left.rows[row] | (uint32_t)right.rows[row] << extent;
        (*bits)[0] = (uint64_t)(reach->in_range[row] & ~hidden) << shift;
    }
}

void gwi_shade_around(reach *reach, spot from)
{
    reach->first_row = MAX(from.row - reach->extent.row, 0);
    reach->last_row = MIN(from.row + reach->extent.row, reach->cells->height - 1);
    shade_half(reach, from, -1, from.row - reach->first_row + 1);
    shade_half(reach, from, 1, reach->last_row - from.row + 1);
    reach->run->work += 2 * (reach->last_row - reach->first_row + 1);
}
