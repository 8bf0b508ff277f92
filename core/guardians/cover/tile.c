/* What a visit does with its tile: copies between the whole board and scratch memory. */
#include "guardians/cover/tile.h"

#include <string.h>

enum { CACHE_LINE = 64 };

void *gwi_tile_take(tile *tile, size_t count, size_t size)
{
    char *next = tile->scratch + tile->scratch_used;
    size_t padding = -(uintptr_t)next % CACHE_LINE;
    tile->scratch_used += padding + count * size;
    assert(tile->scratch_used <= tile->scratch_size);
    tile->run->work += (int64_t)(count * size / 128);
    return memset(next + padding, 0, count * size);
}

void *gwi_tile_load(tile *tile, const void *plane, size_t size)
{
    void *local = gwi_tile_take(tile, frame_blocks(&tile->frame), size);
    gwi_copy_blocks(&tile->frame, local, &tile->cover->frame, plane, size, tile->ring);
    return local;
}

void gwi_tile_store(const tile *tile, void *plane, const void *local, size_t size)
{
    gwi_copy_blocks(&tile->cover->frame, plane, &tile->frame, local, size, tile->ring);
}

mask *gwi_tile_core(tile *tile, const mask *set)
{
    mask *core = gwi_tile_take(tile, frame_blocks(&tile->frame), sizeof(mask));
    gwi_copy_blocks(&tile->frame, core, &tile->frame, set, sizeof(mask), tile->core);
    return core;
}

reached gwi_tile_reached(tile *tile, const reached *whole)
{
    uint16_t *count = gwi_tile_load(tile, whole->count, sizeof(uint16_t[BLOCK_CELLS]));
    return (reached){count, gwi_tile_load(tile, whole->none, sizeof(mask))};
}

static void commit_counts(tile *tile, reached *whole, reach *reach, const mask *changed,
                          const mask *after)
{
    size_t used = tile->scratch_used;
    reached local = gwi_tile_reached(tile, whole);
    for (cursor at = {0}; next_in_set(&tile->frame, changed, &at);)
        tile->cover->kernels->change_counts(local.count, local.none, window_of(reach, at.cell),
                                            has_cell(after, at.cell) ? 1 : -1);
    gwi_tile_store(tile, whole->count, local.count, sizeof(uint16_t[BLOCK_CELLS]));
    gwi_tile_store(tile, whole->none, local.none, sizeof(mask));
    tile->scratch_used = used;
}

void gwi_tile_commit(tile *tile, const mask *before, const mask *after)
{
    cover *cover = tile->cover;
    const frame *frame = &tile->frame;
    mask *changed = gwi_tile_take(tile, frame_blocks(frame), sizeof(mask));
    mask *chosen = gwi_tile_load(tile, cover->chosen, sizeof(mask));
    for (size_t i = 0; i < frame_blocks(frame); i++) {
        changed[i] = before[i] ^ after[i];
        chosen[i] ^= changed[i];
    }
    gwi_tile_store(tile, cover->chosen, chosen, sizeof(mask));
    if (cover->defends)
        commit_counts(tile, &cover->defenders, &tile->of_site, changed, after);
    if (cover->clashes)
        commit_counts(tile, &cover->rivals, &tile->of_rival, changed, after);
    cover->placed += gwi_set_size(frame, after) - gwi_set_size(frame, before);
}
