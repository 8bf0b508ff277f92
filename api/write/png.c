/* A paletted PNG of a scene, a row of pixels at a time. */
#include "write/raster.h"
#include "write/write.h"
#include <stdlib.h>

/* The pixels of each glyph at one scale, as indices into a shared palette. */
typedef struct sprites {
    int scale;
    buffer pixels; /* by glyph, then by row */
    uint32_t palette[256];
    int colours;
} sprites;

typedef struct picture {
    scene scene;
    sprites sprites;
    char *glyphs, *pixels; /* one row of each */
} picture;

static int channel(uint32_t colour, int index)
{
    return (int)(colour >> 8 * index & 0xff);
}

/* Adds the colour if it is new. A full palette gives its nearest. */
static int palette_index(sprites *sprites, uint32_t colour)
{
    int nearest = 0, least = INT32_MAX;
    for (int i = 0; i < sprites->colours && least; i++) {
        int distance = 0;
        for (int c = 0; c < 3; c++)
            distance += abs(channel(colour, c) - channel(sprites->palette[i], c));
        nearest = distance < least ? i : nearest;
        least = distance < least ? distance : least;
    }
    if (!least || sprites->colours == COUNT_OF(sprites->palette))
        return nearest;
    sprites->palette[sprites->colours] = colour;
    return sprites->colours++;
}

static bool draw_sprites(sprites *sprites, const sprite_set *set)
{
    int scale = sprites->scale;
    char *pixel = buffer_room(&sprites->pixels, (size_t)(scale * scale) * (size_t)set->glyph_count);
    for (int glyph = 0; pixel && glyph < set->glyph_count; glyph++)
        for (int i = 0; i < scale * scale; i++)
            *pixel++ =
                (char)palette_index(sprites, set->colour_at(glyph, i % scale, i / scale, scale));
    return pixel != NULL;
}

static const char *sprite_row(const sprites *sprites, char glyph, int y)
{
    return sprites->pixels.data + (size_t)((glyph * sprites->scale + y) * sprites->scale);
}

static const uint8_t *pixel_row(void *subject, int y)
{
    const picture *picture = subject;
    int scale = picture->sprites.scale;
    if (y % scale == 0)
        paint_row(&picture->scene, y / scale, picture->glyphs);
    for (int column = 0; column < picture->scene.width; column++)
        memcpy(picture->pixels + column * scale,
               sprite_row(&picture->sprites, picture->glyphs[column], y % scale), (size_t)scale);
    return (const uint8_t *)picture->pixels;
}

bool write_png(buffer *out, scene scene, int scale, const sprite_set *sprites)
{
    scale = scale_for(&scene, scale);
    picture picture = {scene, .sprites = {.scale = scale, .pixels.scope = out->scope}};
    buffer rows = {.scope = out->scope};
    size_t width = (size_t)scene.width;
    if (png_fits(out->scope->error, scene.height, scene.width, scale) &&
        draw_sprites(&picture.sprites, sprites) &&
        buffer_reserve(&rows, width * (size_t)(scale + 1) + CHUNK)) {
        picture.glyphs = rows.data;
        picture.pixels = rows.data + width + CHUNK;
        write_raster(out,
                     &(raster){scene.height * scale, scene.width * scale, PALETTE_PIXELS, &picture,
                               pixel_row, picture.sprites.palette, picture.sprites.colours});
    }
    buffer_free(&rows);
    buffer_free(&picture.sprites.pixels);
    return !out->scope->error->code;
}
