/*
 * Rivers are the paths of least resistance to the water. By the stream power law, a river's slope
 * falls with the square root of the area that it drains. So summing the slopes upstream gives flat
 * valleys, steep sources, and ridges where two basins meet.
 */
#include "islands/terrain/terrain.h"

enum { BUCKETS = 256, NO_CELL = 0, SIDE_WAYS = 4, WAYS = 8, INTO_WATER = WAYS };
enum { LARGEST_AREA = 1023, UNREACHED = 1 << 29, OWN_WEIGHT = 6 };

_Static_assert((MOST_RESISTANCE * 3 + 1) / 2 < BUCKETS, "a step must stay within the buckets");

typedef struct drainage {
    const surface *surface;
    ptrdiff_t steps[WAYS]; /* the sides first */
    uint8_t *outflow;      /* the way to the next cell downstream */
    union {
        uint32_t *links; /* the next cell in the same bucket */
        uint32_t *rises; /* once the rivers are traced: above the water, in no particular unit */
    };
    uint32_t *order; /* the land, each cell after the one that it drains into */
    size_t count, queued;
    uint32_t buckets[BUCKETS];
} drainage;

static void enqueue(drainage *drainage, ptrdiff_t cell, unsigned now, int way)
{
    uint8_t *resistance = drainage->surface->resistance + cell;
    unsigned cost = way < SIDE_WAYS ? *resistance : (*resistance * 3U + 1) / 2;
    uint32_t *bucket = &drainage->buckets[(now + cost) % BUCKETS];
    *resistance = 0;
    drainage->outflow[cell] = (uint8_t)way;
    drainage->links[cell] = *bucket;
    *bucket = (uint32_t)cell;
    drainage->queued++;
}

static void enqueue_coasts(drainage *drainage)
{
    const surface *surface = drainage->surface;
    for (ptrdiff_t cell = 0; cell < (surface->land->height + 2) * surface->stride; cell++) {
        drainage->rises[cell] = UNREACHED;
        if (surface->steepness[cell] && surface->levels[cell] < SIDE_STEP)
            enqueue(drainage, cell, 0, INTO_WATER);
    }
}

/* Dial's algorithm. A cell drains into the first neighbour that reaches it. */
static bool trace_rivers(drainage *drainage)
{
    const surface *surface = drainage->surface;
    enqueue_coasts(drainage);
    for (unsigned now = 0; drainage->count < drainage->queued; now++) {
        uint32_t *bucket = &drainage->buckets[now % BUCKETS];
        for (uint32_t cell = *bucket; cell != NO_CELL; cell = drainage->links[cell]) {
            drainage->order[drainage->count++] = cell;
            for (int way = 0; way < WAYS; way++)
                if (surface->resistance[cell - drainage->steps[way]])
                    enqueue(drainage, cell - drainage->steps[way], now, way);
            if (!gwi_tick(surface->run, 16))
                return false;
        }
        *bucket = NO_CELL;
    }
    return true;
}

/* The area that each cell drains, up to the largest that matters, takes the place of its level. */
static void sum_areas(const drainage *drainage)
{
    uint16_t *areas = drainage->surface->levels;
    for (size_t i = 0; i < drainage->count && gwi_tick(drainage->surface->run, 1); i++)
        areas[drainage->order[i]] = 1;
    for (size_t i = drainage->count; i-- && gwi_tick(drainage->surface->run, 2);) {
        uint32_t cell = drainage->order[i];
        if (drainage->outflow[cell] == INTO_WATER)
            continue;
        uint16_t *below = areas + cell + drainage->steps[drainage->outflow[cell]];
        *below = (uint16_t)MIN(*below + areas[cell], LARGEST_AREA);
    }
}

/* A slope is up to 4 times the steepness, and starts to flatten at an area of about `hillside`. */
static void sum_slopes(const drainage *drainage)
{
    const surface *surface = drainage->surface;
    int64_t hillside = 1 + surface->scale / 8;
    uint8_t factors[LARGEST_AREA + 1];
    for (size_t area = 0; area <= MIN(drainage->count, LARGEST_AREA); area++)
        factors[area] = (uint8_t)square_root(255 * 255 * hillside / (hillside + (int64_t)area));
    for (size_t i = 0; i < drainage->count && gwi_tick(surface->run, 2); i++) {
        uint32_t cell = drainage->order[i];
        uint32_t slope = surface->steepness[cell] * factors[surface->levels[cell]] / 64U + 1;
        int way = drainage->outflow[cell];
        uint32_t rise = way == INTO_WATER
                            ? slope * (SIDE_STEP / 2)
                            : drainage->rises[cell + drainage->steps[way]] +
                                  slope * (way < SIDE_WAYS ? SIDE_STEP : DIAGONAL_STEP);
        drainage->rises[cell] = MIN(rise, UNREACHED - 1);
    }
}

/*
 * Neighbouring basins rise at their own rates. This chamfer pass lowers the cliffs between them. It
 * lets a stream's bed be less steep than a hillside, so that the lowered slopes have gullies too.
 */
static void limit_slopes(const drainage *drainage, int direction)
{
    const surface *surface = drainage->surface;
    int height = surface->land->height, width = surface->land->width;
    ptrdiff_t up = direction * surface->stride;
    uint32_t *rises = drainage->rises;
    for (int i = 0; i < height && gwi_tick(surface->run, (size_t)width); i++) {
        ptrdiff_t cell =
            direction > 0 ? row_start(surface, i) : row_start(surface, height - 1 - i) + width - 1;
        for (int left = width; left--; cell += direction) {
            uint32_t slope = surface->steepness[cell] * (surface->levels[cell] > 3 ? 3U : 7U);
            if (!slope)
                continue;
            uint32_t side = MIN(rises[cell - direction], rises[cell - up]) + slope * SIDE_STEP;
            uint32_t diagonal =
                MIN(rises[cell - up - 1], rises[cell - up + 1]) + slope * DIAGONAL_STEP;
            rises[cell] = MIN(rises[cell], MIN(side, diagonal));
        }
    }
}

/* Averages each cell with the land at its sides. */
static void smooth(const drainage *drainage)
{
    const surface *surface = drainage->surface;
    uint32_t *rises = drainage->rises;
    for (int row = 0;
         row < surface->land->height && gwi_tick(surface->run, (size_t)surface->stride); row++) {
        for (ptrdiff_t cell = row_start(surface, row); cell < row_start(surface, row + 1); cell++) {
            if (!surface->steepness[cell])
                continue;
            uint64_t sum = OWN_WEIGHT * (uint64_t)rises[cell];
            for (int way = 0; way < SIDE_WAYS; way++)
                sum += rises[surface->steepness[cell + drainage->steps[way]]
                                 ? cell + drainage->steps[way]
                                 : cell];
            rises[cell] = (uint32_t)(sum / (OWN_WEIGHT + SIDE_WAYS));
        }
    }
}

static uint32_t highest_rise(const drainage *drainage, ptrdiff_t size)
{
    uint32_t highest = 1;
    for (ptrdiff_t cell = 0; cell < size; cell++)
        highest = MAX(highest, drainage->rises[cell] % UNREACHED);
    return highest;
}

bool gwi_carve_valleys(const surface *surface, int lowest, int highest)
{
    ptrdiff_t stride = surface->stride, size = (surface->land->height + 2) * stride;
    drainage drainage = {
        surface, {-stride, -1, 1, stride, -stride - 1, -stride + 1, stride - 1, stride + 1}};
    drainage.outflow = gwi_alloc(surface->run, (size_t)size, 1);
    drainage.links = gwi_alloc(surface->run, (size_t)size, sizeof(uint32_t));
    drainage.order =
        gwi_alloc(surface->run, (size_t)gw_grid_count(surface->land), sizeof(uint32_t));
    if (!drainage.outflow || !drainage.links || !drainage.order || !trace_rivers(&drainage))
        return false;
    sum_areas(&drainage);
    sum_slopes(&drainage);

    limit_slopes(&drainage, 1);
    limit_slopes(&drainage, -1);
    smooth(&drainage);
    uint64_t factor = ((uint64_t)(highest - lowest) << 32) / highest_rise(&drainage, size);
    for (ptrdiff_t cell = 0; cell < size; cell++)
        if (surface->steepness[cell])
            surface->levels[cell] = (uint16_t)(lowest + (int)(drainage.rises[cell] * factor >> 32));
    gwi_free(drainage.outflow);
    gwi_free(drainage.rises);
    gwi_free(drainage.order);
    return surface->run->status == GW_OK;
}
