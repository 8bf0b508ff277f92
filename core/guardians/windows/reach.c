/* From a rule to windows: stencils where walls do not matter, and else one window at a time. */
#include "guardians/windows/windows.h"

#include <string.h>

spot gwi_extent_of(rule rule, const gw_grid *cells)
{
    int farthest = gwi_rule_half_width(rule, 0);
    return (spot){MIN(farthest, cells->height - 1), MIN(farthest, cells->width - 1)};
}

/* How many blocks so many cells to each side of one can touch. */
static int blocks_across(int extent)
{
    return (2 * extent + BLOCK_SIDE - 1) / BLOCK_SIDE + 1;
}

int gwi_most_pieces(spot extent)
{
    return blocks_across(extent.row) * blocks_across(extent.column);
}

/* Turns one word of four rows of bits into pieces, and clears it. */
static int gather_word(const reach *reach, uint64_t (*rows)[ROW_WORDS], int word, int offset,
                       const mask *among, piece *out)
{
    uint64_t a = rows[0][word], b = rows[1][word], c = rows[2][word], d = rows[3][word];
    rows[0][word] = rows[1][word] = rows[2][word] = rows[3][word] = 0;
    int count = 0;
    for (uint64_t rest = a | b | c | d; rest;) {
        int shift = lowest_bit(rest) & -BLOCK_SIDE, at = offset + shift / BLOCK_SIDE;
        uint64_t cells = (a >> shift & 15) | (b >> shift & 15) << 4 | (c >> shift & 15) << 8 |
                         (d >> shift & 15) << 12;
        rest &= ~(UINT64_C(15) << shift);
        cells &= among ? among[at] : cells;
        out[count] = (piece){at, (mask)cells};
        count += cells != 0;
        reach->run->work++;
    }
    return count;
}

/* `among` is optional, and points to the block of `from`. The pieces come in the frame's order. */
static int gather_pieces(const reach *reach, spot from, const mask *among, piece *out)
{
    int count = 0, left = (reach->corner.column - (from.column & -BLOCK_SIDE)) / BLOCK_SIDE;
    for (int row = reach->first_row & -BLOCK_SIDE; row <= reach->last_row; row += BLOCK_SIDE) {
        int offset = (row - (from.row & -BLOCK_SIDE)) / BLOCK_SIDE * reach->frame->stride + left;
        for (int word = 0; word < reach->words; word++)
            count += gather_word(reach, reach->bits + (row - reach->corner.row), word,
                                 offset + word * 64 / BLOCK_SIDE, among, out + count);
    }
    return count;
}

static void mark_open_ground(reach *reach, spot from)
{
    reach->first_row = from.row - reach->extent.row;
    reach->last_row = from.row + reach->extent.row;
    for (int rows = -reach->extent.row; rows <= reach->extent.row; rows++) {
        int half = reach->half_width[rows < 0 ? -rows : rows];
        mark_run(reach, from.row + rows, from.column - half, from.column + half);
    }
}

static void mark_window(reach *reach, spot from)
{
    reach->corner = (spot){(from.row - reach->extent.row) & -BLOCK_SIDE,
                           (from.column - reach->extent.column) & -BLOCK_SIDE};
    if (reach->clique)
        gwi_mark_clique(reach, from);
    else if (reach->shadows)
        gwi_shade_around(reach, from);
    else if (reach->rule.walls == GW_SIGHT)
        gwi_look_around(reach, from);
    else if (reach->rule.walls == GW_WALK)
        gwi_walk_around(reach, from);
    else
        mark_open_ground(reach, from);
}

static void make_stencils(reach *reach)
{
    for (int i = 0; i < BLOCK_CELLS && reach->rule.walls == GW_IGNORE; i++) {
        spot from = {i / BLOCK_SIDE, i % BLOCK_SIDE};
        piece *pieces = reach->pieces + i * reach->most_pieces;
        mark_window(reach, from);
        reach->stencils[i] = (window){pieces, gather_pieces(reach, from, NULL, pieces)};
    }
}

double gwi_reach_bytes(rule rule, const gw_grid *cells)
{
    spot extent = gwi_extent_of(rule, cells);
    size_t shadows = rule.walls == GW_SIGHT ? gwi_shadow_bytes(extent) : 0;
    size_t pieces = (size_t)gwi_most_pieces(extent);
    return (double)((1 << 16) + shadows + pieces * sizeof(beam[2 * BLOCK_CELLS]));
}

bool gwi_reach_begin(reach *reach, gwi_run *run, rule rule, const gw_grid *cells,
                     const frame *frame)
{
    spot extent = gwi_extent_of(rule, cells);
    *reach = (struct reach){run, rule, cells, frame, extent};
    reach->last_cell = -1;
    reach->most_pieces = gwi_most_pieces(extent);
    reach->words = (2 * extent.column + BLOCK_SIDE + 63) / 64;
    for (int rows = 0; rows <= extent.row; rows++) {
        reach->half_width[rows] = MIN(gwi_rule_half_width(rule, rows), extent.column);
        reach->area += (rows ? 2 : 1) * (2 * reach->half_width[rows] + 1);
    }
    size_t rows = (size_t)blocks_across(extent.row) * BLOCK_SIDE;
    size_t windows = rule.walls == GW_IGNORE ? BLOCK_CELLS : 1;
    reach->bits = gwi_alloc_zeroed(run, rows, sizeof *reach->bits);
    reach->pieces = gwi_alloc(run, windows * (size_t)reach->most_pieces + 1, sizeof(piece));
    if (rule.walls == GW_SIGHT && gwi_shadow_bytes(extent))
        gwi_make_shadows(reach);
    else if (rule.walls == GW_SIGHT)
        reach->beams = gwi_alloc(run, 2 * (size_t)reach->area, sizeof(beam));
    if (run->status != GW_OK)
        return false;
    make_stencils(reach);
    return true;
}

void gwi_reach_cliques(reach *reach, const clique *clique)
{
    reach->clique = clique;
    make_stencils(reach);
}

void gwi_reach_end(reach *reach)
{
    gwi_free(reach->bits);
    gwi_free(reach->pieces);
    gwi_free(reach->beams);
    gwi_free(reach->shadows);
    gwi_free(reach->index);
    gwi_free(reach->cache);
}

void gwi_reach_cache(reach *reach, const mask *among, size_t capacity)
{
    if (reach->rule.walls == GW_IGNORE)
        return;
    reach->among = among;
    reach->cached = 1;
    reach->capacity = 1 + capacity;
    reach->index = gwi_alloc_zeroed(reach->run, frame_cells(reach->frame), sizeof *reach->index);
    reach->cache = gwi_alloc(reach->run, reach->capacity, sizeof(piece));
    assert(reach->capacity > (size_t)reach->most_pieces + 1);
}

void gwi_reach_forget(reach *reach)
{
    if (reach->cached > 1)
        memset(reach->index, 0, frame_cells(reach->frame) * sizeof *reach->index);
    reach->cached = 1;
}

bool gwi_any_near(const reach *reach, int block, const mask *set)
{
    int rows = round_up_to_block(reach->extent.row) / BLOCK_SIDE,
        columns = round_up_to_block(reach->extent.column) / BLOCK_SIDE;
    mask any = set[block];
    for (int row = -rows; row <= rows && !any; row++, reach->run->work += 1 + columns / 8)
        for (int column = -columns; column <= columns; column++)
            any |= set[block + row * reach->frame->stride + column];
    return any;
}

window gwi_make_window(reach *reach, int cell)
{
    if (cell == reach->last_cell)
        return (window){reach->pieces, reach->last_count, cell >> 4};
    spot from = spot_of(reach->frame, cell);
    assert(bit_at(reach->cells, from.row, from.column));
    mark_window(reach, from);
    if (!reach->index) {
        reach->last_cell = cell;
        reach->last_count = gather_pieces(reach, from, NULL, reach->pieces);
        return (window){reach->pieces, reach->last_count, cell >> 4};
    }
    if (reach->capacity - reach->cached <= (size_t)reach->most_pieces)
        gwi_reach_forget(reach);
    piece *head = reach->cache + reach->cached;
    head->offset = gather_pieces(reach, from, reach->among + (cell >> 4), head + 1);
    reach->index[cell] = (uint32_t)reach->cached;
    reach->cached += (size_t)head->offset + 1;
    return (window){head + 1, head->offset, cell >> 4};
}
