/*
 * Windows: the cells that a rule reaches from one cell, without a list of cell pairs.
 *
 * A frame cuts a rectangle into blocks of 4 x 4 cells. A set of cells is then one 16-bit mask for
 * each block, and a plane of values has a block's sixteen values side by side, as one vector. A
 * window is a list of blocks with a mask for each. Rules are symmetric, so the same window gives
 * the cells that a site defends and the sites that defend a cell.
 */
#ifndef GRIDWARD_WINDOWS_H
#define GRIDWARD_WINDOWS_H

#include "base/numbers.h"
#include "guardians/rule.h"

enum { BLOCK_SIDE = 4, BLOCK_CELLS = 16 };

/* Bit 4 * row + column is that cell of a block. */
typedef uint16_t mask;

/* Rows and columns of the board. The bottom and right ones are not included. */
typedef struct box {
    int top, left, bottom, right;
} box;

/* Numbers cells as 16 * block + bit. Its corner is a multiple of 4, and may be off the board. */
typedef struct frame {
    int top, left;
    int rows, stride; /* in blocks */
} frame;

typedef struct piece {
    int32_t offset; /* in blocks, from the window's base */
    mask cells;
} piece;

/* Without walls it is a shared stencil, which may hold cells that are removed or off the board. */
typedef struct window {
    const piece *pieces;
    int count;
    int base;
} window;

static inline int round_up_to_block(int cells)
{
    return (cells + BLOCK_SIDE - 1) & -BLOCK_SIDE;
}

static inline size_t frame_blocks(const frame *frame)
{
    return (size_t)frame->rows * (size_t)frame->stride;
}

static inline size_t frame_cells(const frame *frame)
{
    return frame_blocks(frame) * BLOCK_CELLS;
}

static inline int cell_at(const frame *frame, int row, int column)
{
    int down = row - frame->top, across = column - frame->left;
    return ((down >> 2) * frame->stride + (across >> 2)) * BLOCK_CELLS + (down & 3) * 4 +
           (across & 3);
}

static inline spot spot_of(const frame *frame, int cell)
{
    int block = cell >> 4;
    return (spot){frame->top + block / frame->stride * 4 + (cell >> 2 & 3),
                  frame->left + block % frame->stride * 4 + (cell & 3)};
}

static inline bool has_cell(const mask *set, int cell)
{
    return set[cell >> 4] >> (cell & 15) & 1;
}

static inline void add_cell(mask *set, int cell)
{
    set[cell >> 4] |= (mask)(1U << (cell & 15));
}

static inline void drop_cell(mask *set, int cell)
{
    set[cell >> 4] &= (mask) ~(1U << (cell & 15));
}

static inline int mask_size(unsigned cells)
{
    cells -= cells >> 1 & 0x5555;
    cells = (cells & 0x3333) + (cells >> 2 & 0x3333);
    cells = (cells + (cells >> 4)) & 0x0f0f;
    return (int)((cells + (cells >> 8)) & 31);
}

/* One of some cells of a block, by the lowest 8 bits of a random number. */
static inline int random_cell(int block, unsigned cells, uint64_t random)
{
    for (int skip = mask_size(cells) * (int)(random & 255) >> 8; skip; skip--)
        cells &= cells - 1;
    return block * BLOCK_CELLS + lowest_bit(cells);
}

static inline int block_of(window window, int piece)
{
    return window.base + window.pieces[piece].offset;
}

/* The cells of one piece that are in a set. */
static inline unsigned piece_in(window window, int piece, const mask *set)
{
    return window.pieces[piece].cells & set[block_of(window, piece)];
}

/* An iterator over cells. It reads each block's mask as it gets there. */
typedef struct cursor {
    int next, block;
    unsigned rest;
    int cell;
} cursor;

static inline bool take_lowest(cursor *at)
{
    at->cell = at->block * BLOCK_CELLS + lowest_bit(at->rest);
    at->rest &= at->rest - 1;
    return true;
}

/* Moves a cursor that began as zero to the next cell of the window that is in the set. */
static inline bool next_in_window(window window, const mask *set, cursor *at)
{
    for (; !at->rest; at->next++) {
        if (at->next == window.count)
            return false;
        at->block = block_of(window, at->next);
        at->rest = piece_in(window, at->next, set);
    }
    return take_lowest(at);
}

/* The same over a whole frame. */
static inline bool next_in_set(const frame *frame, const mask *set, cursor *at)
{
    for (; !at->rest; at->next++) {
        if (at->next == frame->rows * frame->stride)
            return false;
        at->block = at->next;
        at->rest = set[at->next];
    }
    return take_lowest(at);
}

static inline int count_in_window(window window, const mask *set)
{
    int count = 0;
    for (int i = 0; i < window.count; i++)
        count += mask_size(piece_in(window, i, set));
    return count;
}

/* The first cell of the window that is in the set, or -1. */
static inline int first_in_window(window window, const mask *set)
{
    cursor at = {0};
    return next_in_window(window, set, &at) ? at.cell : -1;
}

static inline void add_window(mask *set, window window)
{
    for (int i = 0; i < window.count; i++)
        set[block_of(window, i)] |= window.pieces[i].cells;
}

static inline void drop_window(mask *set, window window)
{
    for (int i = 0; i < window.count; i++)
        set[block_of(window, i)] &= (mask)~window.pieces[i].cells;
}

/* ---- frame.c ---- */

/* A frame over a box whose corner is a multiple of 4, with a margin of rows and of columns. */
frame gwi_frame_around(box inside, spot margin);

mask *gwi_set_new(gwi_run *run, const frame *frame);
int64_t gwi_set_size(const frame *frame, const mask *set);

/* The cells of a grid, as a set of a frame that holds all of it. */
mask *gwi_set_of_grid(gwi_run *run, const frame *frame, const gw_grid *grid);

/* Rewrites a box of the grid with the cells of either set. The box starts at a multiple of 4. */
void gwi_sets_to_grid(const frame *frame, const mask *first, const mask *second, box box,
                      gw_grid *grid);

/* Copies the blocks of a box, of `size` bytes each, between frames that both hold it. */
void gwi_copy_blocks(const frame *to_frame, void *to, const frame *from_frame, const void *from,
                     size_t size, box box);

/* ---- reach.c: makes and caches windows ---- */

enum { ROW_WORDS = (2 * GW_MAX_RADIUS + BLOCK_SIDE + 63) / 64 };

/* The slopes, in columns for each row, of the lines of sight that are still clear. */
typedef struct beam {
    double low, high;
} beam;

/* Sight as far as this comes from a table of shadows. */
enum { TABLED_EXTENT = 15 };
typedef struct shadows shadows;

enum { CLIQUE_EXTENT = GW_MAX_RADIUS / 2 };

typedef struct column_range {
    int first, last;
} column_range;

/* Cells that all reach each other on open ground, as offsets from one. Each row holds column 0. */
typedef struct clique {
    int size, top, bottom;
    column_range rows[2 * CLIQUE_EXTENT + 1]; /* from CLIQUE_EXTENT above the anchor */
} clique;

/* Makes the windows of one rule in one frame. */
typedef struct reach {
    gwi_run *run;
    rule rule;
    const gw_grid *cells;
    const frame *frame; /* it may move, but keeps its size */
    spot extent;        /* the most rows and columns that a window reaches */
    int half_width[GW_MAX_RADIUS + 1];
    int area;             /* the most cells in a window */
    int most_pieces;      /* likewise */
    const clique *clique; /* if set, a window is a clique, not all that the cell reaches */
    /* Without walls: the window of each cell of a block. */
    window stencils[BLOCK_CELLS];
    /* With walls: the window being made, as rows of bits from `corner`, and then as pieces. */
    spot corner;
    int words;
    uint64_t (*bits)[ROW_WORDS];
    int first_row, last_row; /* those of `bits` that are in use */
    beam *beams;
    shadows *shadows;
    uint32_t in_range[TABLED_EXTENT + 1]; /* with shadows: by row, the columns within the radius */
    piece *pieces;
    int last_cell, last_count; /* without a cache: whose window `pieces` holds, and its length */
    /* Optional: windows keep only the cells of this set, and are cached. */
    const mask *among;
    uint32_t *index; /* by cell: where its window is in `cache`, or 0 */
    piece *cache;    /* each window's pieces follow one whose offset is their count */
    size_t cached, capacity;
} reach;

spot gwi_extent_of(rule rule, const gw_grid *cells);
int gwi_most_pieces(spot extent);

/* The most that a reach holds, apart from its cache. */
double gwi_reach_bytes(rule rule, const gw_grid *cells);

/* The frame must have a margin of the rule's extent around every cell that is asked about. */
bool gwi_reach_begin(reach *reach, gwi_run *run, rule rule, const gw_grid *cells,
                     const frame *frame);

/* From now on a cell's window is this clique, anchored there. */
void gwi_reach_cliques(reach *reach, const clique *clique);

void gwi_reach_end(reach *reach);

/* Adds a cache of up to so many pieces. It is emptied when it is full. */
void gwi_reach_cache(reach *reach, const mask *among, size_t capacity);

/* Call it when the frame has moved, or `among` has gained cells. */
void gwi_reach_forget(reach *reach);

/* Whether a set has a cell in the box that the windows of a block can reach. It makes no window. */
bool gwi_any_near(const reach *reach, int block, const mask *set);

window gwi_make_window(reach *reach, int cell);

/* The window of a cell that is not removed. It is valid until the next one is asked for. */
static inline window window_of(reach *reach, int cell)
{
    window found;
    if (reach->rule.walls == GW_IGNORE) {
        found = reach->stencils[cell & 15];
        found.base = cell >> 4;
    } else if (reach->index && reach->index[cell]) {
        const piece *head = reach->cache + reach->index[cell];
        found = (window){head + 1, head->offset, cell >> 4};
    } else {
        found = gwi_make_window(reach, cell);
    }
    /* This counts the work of one loop over the window, so that callers need not. */
    reach->run->work += 1 + found.count / 4;
    return found;
}

clique gwi_large_clique(const reach *reach);

/* The size of the table of shadows, or 0 if sight so far is not tabled. */
size_t gwi_shadow_bytes(spot extent);
void gwi_make_shadows(reach *reach);

/* ---- sight.c, shadows.c, walk.c, clique.c: each sets `bits`, `first_row` and `last_row` ---- */

void gwi_look_around(reach *reach, spot from);
void gwi_shade_around(reach *reach, spot from);
void gwi_walk_around(reach *reach, spot from);
void gwi_mark_clique(reach *reach, spot anchor);

/* Sets these columns of one row of the window being made. */
static inline void mark_run(reach *reach, int row, int first, int last)
{
    uint64_t *bits = reach->bits[row - reach->corner.row];
    first -= reach->corner.column;
    last -= reach->corner.column;
    for (; first >> 6 < last >> 6; first = (first | 63) + 1)
        bits[first >> 6] |= UINT64_MAX << (first & 63);
    bits[last >> 6] |= UINT64_MAX << (first & 63) & UINT64_MAX >> (63 - (last & 63));
}

/* 64 cells of a row of the board, from a column that may lie outside it. */
static inline uint64_t bits_from(const gw_grid *cells, int row, int column)
{
    if (column < 0)
        return column <= -64 ? 0 : row_words(cells, row)[0] << -column;
    if (column >= cells->width)
        return 0;
    const uint64_t *word = row_words(cells, row) + (column >> 6);
    uint64_t next = column >> 6 < cells->stride - 1 ? word[1] : 0;
    return word[0] >> (column & 63) | next << 1 << (63 - (column & 63));
}

#endif
