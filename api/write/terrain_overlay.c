/* Rivers and starts in the pixels of a PNG. */
#include "write/terrain.h"

#include <math.h>

static float coverage(float inside)
{
    return inside < -0.5F ? 0 : inside > 0.5F ? 1 : inside + 0.5F;
}

static river_point along(bend bend, float t, float scale)
{
    float a = (1 - t) * (1 - t) * scale, b = 2 * t * (1 - t) * scale, c = t * t * scale;
    return (river_point){a * bend.from.x + b * bend.control.x + c * bend.to.x,
                         a * bend.from.y + b * bend.control.y + c * bend.to.y,
                         a * bend.from.radius + b * bend.control.radius + c * bend.to.radius +
                             0.15F};
}

/* A straight piece with round ends, in pixels. Returns how many it looked at. */
static size_t cover_piece(uint8_t *cover, int height, int width, river_point from, river_point to)
{
    float reach = fmaxf(from.radius, to.radius) + 1, dx = to.x - from.x, dy = to.y - from.y;
    int top = (int)fmaxf(fminf(from.y, to.y) - reach, 0);
    int left = (int)fmaxf(fminf(from.x, to.x) - reach, 0);
    int bottom = (int)fminf(fmaxf(from.y, to.y) + reach, (float)(height - 1));
    int right = (int)fminf(fmaxf(from.x, to.x) + reach, (float)(width - 1));
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            float u = (float)x + 0.5F - from.x, v = (float)y + 0.5F - from.y;
            float t = limited((u * dx + v * dy) / (dx * dx + dy * dy + 1e-6F), 0, 1);
            u -= t * dx, v -= t * dy;
            float inside = from.radius + t * (to.radius - from.radius) - sqrtf(u * u + v * v);
            uint8_t *pixel = cover + (size_t)y * (size_t)width + x;
            uint8_t part = (uint8_t)(255 * coverage(inside));
            *pixel = part > *pixel ? part : *pixel;
        }
    }
    return (size_t)(4 * reach * reach);
}

bool cover_rivers(buffer *cover, const island_map *map, int scale)
{
    int height = map->height * scale, width = map->width * scale, pieces = 1 + scale / 4;
    if (!buffer_reserve(cover, (size_t)height * (size_t)width))
        return false;
    memset(cover->data, 0, (size_t)height * (size_t)width);
    for (int64_t index = 0; index < map->world->river_count; index++) {
        const gw_river *river = &map->world->rivers[index];
        for (int64_t i = 0; i < river->count; i++) {
            bend bend = bend_of(map, river, i);
            for (int piece = 0; piece < pieces; piece++) {
                river_point from = along(bend, (float)piece / (float)pieces, (float)scale);
                river_point to = along(bend, (float)(piece + 1) / (float)pieces, (float)scale);
                size_t pixels = cover_piece((uint8_t *)cover->data, height, width, from, to);
                if (!scope_tick(cover->scope, 16 * pixels + 64))
                    return false;
            }
        }
    }
    return true;
}

/* ---- Starts ---- */

enum { DIGIT_WIDTH = 3, DIGIT_HEIGHT = 5 };

/* An octal digit for each row, from the top. */
static const uint16_t digits[10] = {075557, 026227, 071747, 071717, 055711,
                                    074717, 074757, 071111, 075757, 075717};

/* Whether the number, in dots of `dot` pixels and centred on the origin, covers a pixel. */
static bool is_in_number(int number, int dot, int x, int y)
{
    int columns = number < 10 ? DIGIT_WIDTH : 2 * DIGIT_WIDTH + 1;
    x += columns * dot / 2, y += DIGIT_HEIGHT * dot / 2;
    if (!dot || x < 0 || x >= columns * dot || y < 0 || y >= DIGIT_HEIGHT * dot)
        return false;
    int column = x / dot % (DIGIT_WIDTH + 1), row = y / dot;
    int digit = number >= 10 && x / dot < DIGIT_WIDTH ? number / 10 : number % 10;
    return column < DIGIT_WIDTH &&
           digits[digit] >> (DIGIT_WIDTH * (DIGIT_HEIGHT - row) - 1 - column) & 1;
}

void draw_starts(const island_map *map, int scale, int y, uint32_t *colours)
{
    float radius = start_radius(map) * (float)scale;
    int reach = (int)radius + 2, dot = (int)(radius / 5.5F);
    for (int i = 0; i < map->world->start_count; i++) {
        gw_start start = map->world->starts[i];
        int middle = start.column * scale + scale / 2, down = y - start.row * scale - scale / 2;
        for (int right = -reach; down >= -reach && down <= reach && right <= reach; right++) {
            if (middle + right < 0 || middle + right >= map->width * scale)
                continue;
            float even = dot % 2 ? 0 : 0.5F; /* the number's middle is then between pixels */
            float inside = radius - hypotf((float)right + even, (float)down + even);
            uint32_t *colour = &colours[middle + right];
            *colour = blend(*colour, SHADOW_COLOUR, 0.5F * coverage(inside + 1));
            *colour = blend(*colour, WHITE, coverage(inside));
            if (!is_in_number(i + 1, dot, right, down))
                *colour = blend(*colour, player_colours[i], coverage(inside - radius / 6));
        }
    }
}
