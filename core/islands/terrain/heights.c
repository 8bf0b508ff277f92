/*
 * Heights for a finished map. The sea gets a shelf along each coast, and banks under groups of
 * islands. The land gets steep ranges and gentle plains, into which valleys.c carves its rivers.
 */
#include "islands/terrain/terrain.h"

enum { DEEPEST = 30000, HIGHEST = 32000, SHORE_HEIGHT = 200 };

/* What varies slowly is sampled at nodes a few cells apart, and interpolated between them. */
typedef enum layer {
    BANK,     /* the share of land nearby */
    SEABED,   /* a noise */
    UPLIFT,   /* ONE along the ranges, and 0 on the plains */
    HARDNESS, /* a noise, along whose zeros the large rivers run */
    LAYERS
} layer;

typedef struct node {
    int16_t layers[LAYERS];
} node;

typedef struct lattice {
    int shift; /* nodes are 1 << shift cells apart */
    int rows, columns;
    node *nodes;
} lattice;

/* A large map of small islands is seen from afar, so it does without the finest relief. */
static bool is_large(const surface *surface)
{
    return (int64_t)surface->land->height * surface->land->width > 256 * 256;
}

/* ---- Distances ---- */

/* Which of a word's cells differ from a neighbour at a side. Bits past the width mean nothing. */
static uint64_t coast_in(const gw_grid *land, int row, int word)
{
    const uint64_t *at = row_words(land, row) + word;
    uint64_t first = word == 0;
    uint64_t last = (uint64_t)(word == (land->width - 1) / 64) << (land->width - 1) % 64;
    return ((*at ^ left_of(at)) & ~first) | ((*at ^ right_of(at)) & ~last) |
           (row > 0 ? *at ^ at[-land->stride] : 0) |
           (row < land->height - 1 ? *at ^ at[land->stride] : 0);
}

/* The rim is no coast, except that a map with no water drains over its last row. */
static void mark_coasts(const surface *surface)
{
    const gw_grid *land = surface->land;
    bool dry = gw_grid_count(land) == (int64_t)land->height * land->width;
    for (ptrdiff_t cell = 0; cell < (land->height + 2) * surface->stride; cell++)
        surface->levels[cell] = FAR;
    for (int row = 0; row < land->height; row++) {
        uint16_t *levels = surface->levels + row_start(surface, row);
        for (int first = 0; first < land->width; first += 64) {
            uint64_t bits =
                dry && row == land->height - 1 ? UINT64_MAX : coast_in(land, row, first / 64);
            for (; bits && first + lowest_bit(bits) < land->width; bits &= bits - 1)
                levels[first + lowest_bit(bits)] = SIDE_STEP / 2;
        }
    }
}

static int64_t measure_scale(const surface *surface)
{
    const gw_grid *land = surface->land;
    int farthest = SIDE_STEP;
    for (int row = 0; row < land->height && gwi_tick(surface->run, (size_t)land->width / 4);
         row++) {
        const uint16_t *levels = surface->levels + row_start(surface, row);
        for (int word = 0; word < land->stride; word++)
            for (uint64_t bits = row_words(land, row)[word]; bits; bits &= bits - 1)
                farthest = MAX(farthest, levels[word * 64 + lowest_bit(bits)]);
    }
    return MIN(farthest / SIDE_STEP, MAX(land->height, land->width) / 4 + 1);
}

/* ---- The lattice ---- */

static node node_at(const surface *surface, int row, int column, int octaves)
{
    const gw_grid *land = surface->land;
    int64_t wave = 3 * (surface->scale + 4);
    phase at = {column * (int64_t)ONE / wave, row * (int64_t)ONE / wave};
    int32_t seabed =
        gwi_fractal(surface->seed, (phase){at.x / 2, at.y / 2}, octaves + 1, ONE * 55 / 100);
    phase broad = {at.x * 3 / 4 + seabed / 8, at.y * 3 / 4}, fine = {at.x * 3, at.y * 3};
    int32_t range = gwi_fractal(surface->seed + 16, broad, 2, ONE / 3);
    int32_t hardness = gwi_fractal(surface->seed + 32, fine, MAX(octaves - 2, 1), ONE * 70 / 100);
    bool on_land = bit_at(land, MIN(row, land->height - 1), MIN(column, land->width - 1));
    return (node){{[BANK] = on_land ? ONE : 0,
                   [SEABED] = (int16_t)seabed,
                   [UPLIFT] = (int16_t)ramp(-magnitude(range), -ONE * 65 / 100, 0),
                   [HARDNESS] = (int16_t)hardness}};
}

/* An exponential blur along a line of nodes, in the direction of `step`. */
static void blur_banks(node *first, int count, ptrdiff_t step, int64_t part)
{
    int64_t level = first->layers[BANK] * ONE;
    for (int i = 0; i < count; i++) {
        level = mix(level, first[i * step].layers[BANK] * ONE, part);
        first[i * step].layers[BANK] = (int16_t)(level >> ONE_BITS);
    }
}

/* Twice in each direction, which is nearly a Gaussian blur of half the scale. */
static void spread_banks(const surface *surface, const lattice *lattice)
{
    int rows = lattice->rows, columns = lattice->columns;
    int64_t part = MIN(((int64_t)ONE << lattice->shift) * 4 / (surface->scale + 8), ONE);
    for (int pass = 0; pass < 4; pass++) {
        bool back = pass % 2;
        for (int row = 0; row < rows && gwi_tick(surface->run, (size_t)columns); row++)
            blur_banks(lattice->nodes + row * columns + back * (columns - 1), columns,
                       back ? -1 : 1, part);
        for (int column = 0; column < columns && gwi_tick(surface->run, (size_t)rows); column++)
            blur_banks(lattice->nodes + back * (rows - 1) * columns + column, rows,
                       back ? -columns : columns, part);
    }
}

static bool sample_lattice(const surface *surface, lattice *lattice)
{

    int shift = surface->scale >= 100 ? 3 : surface->scale >= 24 || is_large(surface) ? 2 : 1;
    int octaves = highest_bit((uint64_t)(surface->scale + 4) >> shift);
    int rows = (surface->land->height >> shift) + 2, columns = (surface->land->width >> shift) + 2;
    node *nodes = gwi_alloc(surface->run, (size_t)rows * (size_t)columns, sizeof *nodes);
    if (!nodes)
        return false;
    *lattice = (struct lattice){shift, rows, columns, nodes};
    for (int row = 0; row < rows && gwi_tick(surface->run, 16 * (size_t)columns); row++)
        for (int column = 0; column < columns; column++)
            *nodes++ = node_at(surface, row << shift, column << shift, octaves);
    spread_banks(surface, lattice);
    return surface->run->status == GW_OK;
}

static inline int32_t sample(const lattice *lattice, layer layer, spot at)
{
    int shift = lattice->shift, side = 1 << shift;
    int down = at.row & (side - 1), right = at.column & (side - 1);
    const node *above =
        lattice->nodes + (at.row >> shift) * lattice->columns + (at.column >> shift);
    const node *below = above + lattice->columns;
    int32_t top = above[0].layers[layer] * (side - right) + above[1].layers[layer] * right;
    int32_t bottom = below[0].layers[layer] * (side - right) + below[1].layers[layer] * right;
    return (top * (side - down) + bottom * down) >> 2 * shift;
}

/* ---- Sea and land ---- */

/* Rises from 0 towards ONE, and is half way at `half`. */
static inline int64_t saturate(int64_t value, int64_t half)
{
    return (uint32_t)(value * ONE) / (uint32_t)(value + half);
}

/* The shelf falls to a fifth of the full depth. The rest comes farther out, and less on a bank. */
static uint16_t depth_at(const surface *surface, const lattice *lattice, spot at, int distance)
{
    int64_t seabed = sample(lattice, SEABED, at), shelf = SIDE_STEP + surface->scale / 5;
    int64_t open = ONE - saturate(sample(lattice, BANK, at), ONE / 8) * 9 / 8;
    int64_t abyss = clamp(ONE * 15 / 100 + open * 6 / 10 + seabed / 5, 0, ONE * 3 / 4);
    int64_t depth = saturate(distance, shelf) * (ONE * 22 / 100 + seabed / 12) +
                    saturate(distance, 4 * shelf) * abyss;
    return (uint16_t)clamp(depth * DEEPEST >> 2 * ONE_BITS, 1, DEEPEST);
}

/* Ranges fade towards the coast, but less on a rough map. Lone islets are steep, to have a hill. */
static uint8_t steepness_at(const surface *surface, const lattice *lattice, spot at, int distance)
{
    enum { PLAIN = 18, RANGE = 170, ISLET = 65 };
    int64_t uplift = sample(lattice, UPLIFT, at), lone = ONE - sample(lattice, BANK, at);
    int64_t inland = mix(saturate(distance, surface->scale + 4), ONE, surface->roughness / 3);
    int64_t range = (uplift * uplift >> ONE_BITS) * inland >> ONE_BITS;
    return (uint8_t)(PLAIN + (range * RANGE + (lone * lone >> ONE_BITS) * ISLET) / ONE);
}

/* It differs at random from cell to cell, so that rivers branch and do not run along the grid. */
static uint8_t resistance_at(const surface *surface, const lattice *lattice, spot at)
{
    int64_t hardness = magnitude(sample(lattice, HARDNESS, at)) + ONE / 16;
    uint32_t key = surface->seed + (uint32_t)at.column * KEY_ACROSS + (uint32_t)at.row * KEY_DOWN;
    return (uint8_t)MIN(1 + hardness * ((hash_of(key) >> 24) + 16) / ONE, MOST_RESISTANCE);
}

static bool shape_cells(const surface *surface)
{
    const gw_grid *land = surface->land;
    lattice lattice;
    if (!sample_lattice(surface, &lattice))
        return false;
    for (int row = 0; row < land->height && gwi_tick(surface->run, 4 * (size_t)land->width);
         row++) {
        ptrdiff_t cell = row_start(surface, row);
        for (spot at = {row, 0}; at.column < land->width; at.column++, cell++) {
            if (bit_at(land, row, at.column)) {
                surface->steepness[cell] =
                    steepness_at(surface, &lattice, at, surface->levels[cell]);
                surface->resistance[cell] = resistance_at(surface, &lattice, at);
            } else {
                surface->levels[cell] = depth_at(surface, &lattice, at, surface->levels[cell]);
            }
        }
    }
    gwi_free(lattice.nodes);
    return surface->run->status == GW_OK;
}

/* The smaller the islands, the lower the peaks. Land with no room for rivers just slopes up. */
static bool raise_land(const surface *surface)
{
    if (surface->scale > (is_large(surface) ? 5 : 2))
        return gwi_carve_valleys(surface, SHORE_HEIGHT,
                                 (int)(HIGHEST * saturate(surface->scale, 3) / ONE));
    for (ptrdiff_t cell = 0; cell < (surface->land->height + 2) * surface->stride; cell++) {
        int distance = MIN(surface->levels[cell], 6 * SIDE_STEP),
            steepness = surface->steepness[cell];
        int height = SHORE_HEIGHT + distance * (3 * steepness + surface->resistance[cell]);
        surface->levels[cell] = steepness ? (uint16_t)height : surface->levels[cell];
    }
    return true;
}

/* Signs the levels and drops their margin, in place. */
static int16_t *to_heights(const surface *surface)
{
    int16_t *heights = (int16_t *)surface->levels, *next = heights;
    for (int row = 0; row < surface->land->height; row++) {
        ptrdiff_t first = row_start(surface, row);
        for (ptrdiff_t cell = first; cell < first + surface->land->width; cell++)
            *next++ = (int16_t)(surface->steepness[cell] ? surface->levels[cell]
                                                         : -surface->levels[cell]);
    }
    return heights;
}

int16_t *gwi_derive_heights(gwi_run *run, const gw_grid *land, uint64_t seed, int roughness)
{
    surface surface = {run, land, land->width + 2, (uint32_t)random_next(&seed), roughness};
    size_t size = (size_t)(land->height + 2) * (size_t)surface.stride;
    surface.levels = gwi_alloc(run, size, sizeof *surface.levels);
    surface.steepness = gwi_alloc_zeroed(run, size, 1);
    surface.resistance = gwi_alloc_zeroed(run, size, 1);
    if (!surface.levels || !surface.steepness || !surface.resistance)
        return NULL;
    mark_coasts(&surface);
    gwi_spread_distances(run, surface.levels, surface.stride,
                         (box){1, 1, land->height, land->width});
    surface.scale = measure_scale(&surface);
    int16_t *heights = shape_cells(&surface) && raise_land(&surface) ? to_heights(&surface) : NULL;
    gwi_free(surface.steepness);
    gwi_free(surface.resistance);
    return heights;
}
