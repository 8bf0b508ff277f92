#include "support/grids.h"

#include "support/families.h"
#include "support/require.h"

#include <string.h>

gw_grid *grid_from(const char *rows, const char *set)
{
    int width = (int)strcspn(rows, "/");
    gw_grid *grid = empty_grid(((int)strlen(rows) + 1) / (width + 1), width);
    for (int i = 0; rows[i]; i++)
        gw_grid_set(grid, i / (width + 1), i % (width + 1), strchr(set, rows[i]) != NULL);
    return grid;
}

static char *room_for(const gw_grid *grid)
{
    char *text = malloc(2 * (size_t)gw_grid_height(grid) * (size_t)gw_grid_width(grid) + 32);
    REQUIRE(text);
    return text;
}

char *board_text(const gw_grid *cells, const gw_grid *marks)
{
    char *text = room_for(cells), *end = text;
    for (int row = 0; row < gw_grid_height(cells); row++) {
        for (int column = 0; column < gw_grid_width(cells); column++)
            *end++ =
                "#.G"[gw_grid_get(cells, row, column) + (marks && gw_grid_get(marks, row, column))];
        *end++ = '/';
    }
    end[-1] = '\0';
    return text;
}

char *king_in(const gw_grid *cells)
{
    char *text = room_for(cells);
    char *end = text + snprintf(text, 32, "%d %d\n", gw_grid_height(cells), gw_grid_width(cells));
    for (int row = 0; row < gw_grid_height(cells); row++) {
        for (int column = 0; column < gw_grid_width(cells); column++) {
            *end++ = "01"[gw_grid_get(cells, row, column)];
            *end++ = ' ';
        }
        end[-1] = '\n';
    }
    *end = '\0';
    return text;
}

char *family_king_in(const char *name, int side, uint64_t seed)
{
    gw_grid *cells = family_board(name, side, seed);
    char *text = king_in(cells);
    gw_grid_free(cells);
    return text;
}

bool same_grids(const gw_grid *a, const gw_grid *b)
{
    bool same = gw_grid_height(a) == gw_grid_height(b) && gw_grid_width(a) == gw_grid_width(b);
    for (int row = 0; same && row < gw_grid_height(a); row++)
        same = !memcmp(gw_grid_row(a, row), gw_grid_row(b, row),
                       (size_t)(gw_grid_width(a) + 63) / 64 * 8);
    return same;
}

uint64_t hash_grid(const gw_grid *grid)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (int row = 0; row < gw_grid_height(grid); row++)
        for (int column = 0; column < gw_grid_width(grid); column++)
            hash = (hash ^ gw_grid_get(grid, row, column)) * UINT64_C(0x100000001b3);
    return hash;
}
