/* The pixels of each glyph at one scale, as indices into a shared palette. */
#ifndef API_SPRITES_H
#define API_SPRITES_H

#include "base/buffer.h"

typedef struct sprites {
    int scale;
    buffer pixels; /* by glyph, then by row */
    uint32_t palette[256];
    int colours;
} sprites;

/* Both need `scale` and `pixels.meter`. The caller frees `pixels`. */
bool draw_board_sprites(sprites *sprites);
bool draw_terrain_sprites(sprites *sprites);

static inline const char *sprite_row(const sprites *sprites, char glyph, int y)
{
    return sprites->pixels.data + (size_t)((glyph * sprites->scale + y) * sprites->scale);
}

#endif
