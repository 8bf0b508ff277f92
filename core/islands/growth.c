/*
 * An island rises from its peak by always taking the highest cell on its coast, so it is connected
 * by edges and stops at an exact size. Height is noise times a slope that falls to nothing at the
 * plot's outline: coasts keep away from channels and from the map's edge while there is room.
 */
#include "islands/atlas.h"

#include "islands/noise.h"

enum { COAST_GAIN = 158, SHORTEST_WAVE = 3, FIRST_CAPACITY = 64 };

typedef struct grower {
    atlas *atlas;
    noise noise;
    int64_t relief; /* how much the noise counts, in 256ths; negative to turn it over */
    int64_t shelf;  /* the depth at which the slope is half way up */
    uint64_t *heap; /* height << 32 | cell, highest first; a cell that enters it loses its depth */
    size_t count, capacity;
} grower;

static int64_t noise_of(const grower *grower, uint32_t cell)
{
    uint32_t stride = (uint32_t)grower->atlas->stride;
    return noise_at(&grower->noise, (int)(cell / stride), (int)(cell % stride));
}

static uint64_t height_of(const grower *grower, uint32_t cell)
{
    int64_t depth = grower->atlas->depth[cell] - DEPTH_UNIT / 2;
    int64_t ground = NOISE_ONE + noise_of(grower, cell) * grower->relief / 256;
    /* Low ground is squeezed but kept in order, so that a full island still has no flat coast. */
    if (ground < NOISE_ONE / 2)
        ground = (int64_t)NOISE_ONE * NOISE_ONE / 4 / (NOISE_ONE - ground);
    return (uint64_t)(ground * 4096 * depth / (depth + grower->shelf));
}

static void sift_up(uint64_t *heap, size_t hole, uint64_t entry)
{
    for (; hole && heap[(hole - 1) / 2] < entry; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

static void offer(grower *grower, uint32_t cell)
{
    if (!grower->atlas->depth[cell])
        return;
    sift_up(grower->heap, grower->count++, height_of(grower, cell) << 32 | cell);
    grower->atlas->depth[cell] = 0;
}

static uint32_t take_highest(grower *grower)
{
    uint64_t *heap = grower->heap;
    uint64_t highest = heap[0];
    size_t count = --grower->count, hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += heap[child + 1] > heap[child];
        heap[hole] = heap[child];
        hole = child;
    }
    sift_up(heap, hole, heap[count]);
    return (uint32_t)highest;
}

static bool make_room(grower *grower)
{
    if (grower->count + 4 <= grower->capacity)
        return true;
    grower->capacity = MAX(2 * grower->capacity, FIRST_CAPACITY);
    grower->heap = gwi_resize(grower->atlas->run, grower->heap, grower->capacity, sizeof(uint64_t));
    return grower->heap != NULL;
}

static void shape_terrain(grower *grower, const plot *plot)
{
    uint64_t *random = &grower->atlas->random;
    int64_t side = square_root(plot->quota);
    int64_t longest = side * random_between(random, 40, 70) / 100 + 2;
    grower->noise = noise_new(random, longest, SHORTEST_WAVE, COAST_GAIN);
    grower->shelf = (side * random_between(random, 40, 90) / 100 + 1) * DEPTH_UNIT;
    grower->relief = noise_of(grower, plot->peak) < 0 ? -170 : 170;
}

static bool grow(grower *grower, const plot *plot, int border, gw_grid *land)
{
    uint32_t stride = (uint32_t)grower->atlas->stride;
    uint32_t cell = plot->peak;
    grower->count = 0;
    grower->atlas->depth[cell] = 0;
    if (plot->quota > 1)
        shape_terrain(grower, plot);
    for (uint32_t size = 1;; size++) {
        set_bit(land, border - 1 + (int)(cell / stride), border - 1 + (int)(cell % stride));
        if (!gwi_tick(grower->atlas->run, 32) || size == plot->quota || !make_room(grower))
            return grower->atlas->run->status == GW_OK;
        offer(grower, cell - stride);
        offer(grower, cell - 1);
        offer(grower, cell + 1);
        offer(grower, cell + stride);
        cell = take_highest(grower);
    }
}

bool gwi_grow_islands(atlas *atlas, int border, gw_grid *land)
{
    grower grower = {.atlas = atlas};
    for (uint32_t i = 0; i < atlas->count; i++)
        if (!grow(&grower, &atlas->plots[i], border, land))
            return false;
    return true;
}
