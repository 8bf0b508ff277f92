#include "guardians/dp/strip.h"

#include <string.h>

bool gwi_strip_place(strip *strip, gwi_run *run, spot corner, int width, int length, bool sideways)
{
    size_t cells = (size_t)width * (size_t)length;
    if (cells > strip->capacity) {
        gwi_free(strip->cost);
        strip->capacity = 0;
        strip->cost = gwi_alloc(run, cells, sizeof(int64_t) + sizeof(uint8_t) + sizeof(bool));
        if (!strip->cost)
            return false;
        strip->kind = (uint8_t *)(strip->cost + cells);
        strip->chosen = (bool *)(strip->kind + cells);
        strip->capacity = cells;
    }
    strip->top = corner.row;
    strip->left = corner.column;
    strip->width = width;
    strip->length = length;
    strip->sideways = sideways;
    memset(strip->kind, CELL_ABSENT, cells);
    return true;
}

void gwi_strip_commit(const strip *strip, gw_grid *guardians)
{
    for (int cell = 0; cell < strip_cells(strip); cell++) {
        if (strip->chosen[cell]) {
            spot at = strip_spot(strip, cell);
            set_bit(guardians, at.row, at.column);
        }
    }
}
