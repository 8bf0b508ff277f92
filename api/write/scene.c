#include "write/scene.h"

#define EVERY_BYTE UINT64_C(0x0101010101010101)

/* For each cell of a chunk, the bit of the cell `right` columns on. All is clear off the grid. */
static uint64_t bits_at(const gw_grid *grid, int row, int chunk, int right)
{
    if (!grid || row < 0 || row >= gw_grid_height(grid))
        return 0;
    const uint64_t *word = gw_grid_row(grid, row) + chunk;
    bool last = (chunk + 1) * CHUNK >= gw_grid_width(grid);
    if (right > 0)
        return *word >> right | (last ? 0 : word[1] << (CHUNK - right));
    if (right < 0)
        return *word << -right | (chunk ? word[-1] >> (CHUNK + right) : 0);
    return *word;
}

/* Eight bits as a mask of eight bytes, in the order of memory. */
static uint64_t byte_mask(uint64_t bits)
{
    static const unsigned char bit_of_byte[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint64_t selector;
    memcpy(&selector, bit_of_byte, sizeof selector);
    return ((((bits & 0xff) * EVERY_BYTE & selector) + 0x7f * EVERY_BYTE) >> 7 & EVERY_BYTE) * 0xff;
}

/* In the glyphs whose bits are set, replaces those bits that `part` covers. */
static void put_part(char glyphs[CHUNK], uint64_t bits, unsigned part, unsigned glyph)
{
    for (int first = 0; bits; first += 8, bits >>= 8) {
        uint64_t eight, mask = byte_mask(bits) & part * EVERY_BYTE;
        memcpy(&eight, glyphs + first, sizeof eight);
        eight = (eight & ~mask) | (glyph * EVERY_BYTE & mask);
        memcpy(glyphs + first, &eight, sizeof eight);
    }
}

static void put(char glyphs[CHUNK], uint64_t bits, unsigned glyph)
{
    put_part(glyphs, bits, 0xff, glyph);
}

/* Puts a glyph for each half of every domino: right, left, below and above. */
static void put_dominoes(const call *call, int row, int chunk, char glyphs[CHUNK], unsigned part,
                         const char halves[4])
{
    const gw_placement *placement = &call->placement;
    put_part(glyphs, bits_at(placement->across, row, chunk, 0), part, (unsigned)halves[0]);
    put_part(glyphs, bits_at(placement->across, row, chunk, -1), part, (unsigned)halves[1]);
    put_part(glyphs, bits_at(placement->down, row, chunk, 0), part, (unsigned)halves[2]);
    put_part(glyphs, bits_at(placement->down, row - 1, chunk, 0), part, (unsigned)halves[3]);
}

static void paint_placement(const scene *scene, int row, int chunk, char glyphs[CHUNK])
{
    memset(glyphs, '.', CHUNK);
    put(glyphs, ~gw_grid_row(scene->call->cells, row)[chunk], '#');
    put(glyphs, gw_grid_row(scene->call->placement.guardians, row)[chunk], 'G');
}

static void paint_certificate(const scene *scene, int row, int chunk, char glyphs[CHUNK])
{
    const gw_grid *pins = scene->call->pins;
    memset(glyphs, '.', CHUNK);
    put(glyphs,
        bits_at(pins, row - 1, chunk, 0) | bits_at(pins, row + 1, chunk, 0) |
            bits_at(pins, row, chunk, -1) | bits_at(pins, row, chunk, 1),
        'x');
    put(glyphs, ~bits_at(scene->call->cells, row, chunk, 0), '#');
    put_dominoes(scene->call, row, chunk, glyphs, 0xff, "><v^");
}

static void paint_board(const scene *scene, int row, int chunk, char glyphs[CHUNK])
{
    static const char halves[4] = {TO_RIGHT, TO_LEFT, TO_BELOW, TO_ABOVE};
    const call *call = scene->call;
    memset(glyphs, EMPTY_CELL, CHUNK);
    put(glyphs, ~bits_at(call->cells, row, chunk, 0), REMOVED_CELL);
    put(glyphs, bits_at(call->placement.guardians, row, chunk, 0), GUARDIAN);
    put(glyphs, bits_at(call->pins, row, chunk, 0), PINNED_GUARDIAN);
    put_dominoes(call, row, chunk, glyphs, 0xff ^ FIGURE_MASK, halves);
}

static void paint_map(const scene *scene, int row, int chunk, char glyphs[CHUNK])
{
    memset(glyphs, '.', CHUNK);
    put(glyphs, gw_grid_row(scene->call->map.land, row)[chunk], '#');
}

/* Beach is land with sea at a side. The shallows reach further on a large map. */
static void paint_terrain(const scene *scene, int row, int chunk, char glyphs[CHUNK])
{
    const gw_grid *land = scene->call->map.land;
    int reach = scene->height >= 64 && scene->width >= 64 ? 2 : 1;
    uint64_t near = 0, inland = ~UINT64_C(0);
    for (int down = -reach; down <= reach; down++) {
        for (int right = -reach; right <= reach; right++) {
            int squared = down * down + right * right;
            uint64_t bits = bits_at(land, row + down, chunk, right);
            near |= squared <= reach * reach + 1 ? bits : 0;
            inland &= squared <= 1 ? bits : inland;
        }
    }
    memset(glyphs, DEEP_SEA, CHUNK);
    put(glyphs, near, SHALLOW_SEA);
    put(glyphs, bits_at(land, row, chunk, 0), BEACH);
    put(glyphs, inland, LAND);
}

static scene scene_of(const call *call, const gw_grid *grid, painter *paint)
{
    return (scene){gw_grid_height(grid), gw_grid_width(grid), call, paint};
}

scene placement_scene(const call *call)
{
    return scene_of(call, call->cells, paint_placement);
}

scene certificate_scene(const call *call)
{
    return scene_of(call, call->cells, paint_certificate);
}

scene board_scene(const call *call)
{
    return scene_of(call, call->cells, paint_board);
}

scene map_scene(const call *call)
{
    return scene_of(call, call->map.land, paint_map);
}

scene terrain_scene(const call *call)
{
    return scene_of(call, call->map.land, paint_terrain);
}

void paint_row(const scene *scene, int row, char *glyphs)
{
    for (int chunk = 0; chunk * CHUNK < scene->width; chunk++, glyphs += CHUNK)
        scene->paint(scene, row, chunk, glyphs);
}
