/*
 * Warmth and moisture choose a cell's plants, as in Whittaker's diagram. Height cools a cell and a
 * river waters it. Snow, bare rock, beach and marsh come before the plants.
 */
#include "islands/world/world.h"

/* Warmth and moisture are in hundredths, and each row and column of `plants` is BAND wide. */
enum { BAND = 40, WARMTHS = 5, MOISTURES = 5 };
enum { SNOW_WARMTH = -112, BEACH_HEIGHT = 700, MARSH_HEIGHT = 1500, CLEARING = 3 };

static const uint8_t plants[WARMTHS][MOISTURES] = {
    {GW_TUNDRA, GW_TUNDRA, GW_TUNDRA, GW_TAIGA, GW_TAIGA},
    {GW_STEPPE, GW_GRASSLAND, GW_GRASSLAND, GW_TAIGA, GW_TAIGA},
    {GW_STEPPE, GW_STEPPE, GW_GRASSLAND, GW_FOREST, GW_FOREST},
    {GW_SAVANNA, GW_SAVANNA, GW_GRASSLAND, GW_FOREST, GW_FOREST},
    {GW_DESERT, GW_SAVANNA, GW_GRASSLAND, GW_FOREST, GW_RAINFOREST},
};

static const struct climate {
    int warmth, moisture;
    int cooling;   /* at the greatest height */
    int tree_line; /* the height from which gentle slopes are bare too */
} climates[] = {[GW_TEMPERATE] = {-6, 22, 135, 18000},
                [GW_TROPICAL] = {100, 58, 90, 25000},
                [GW_ARID] = {105, -66, 70, 16000},
                [GW_POLAR] = {-74, 8, 130, 19000}};

typedef struct ecology {
    const ground *ground;
    const struct climate *climate;
    weather weather;
    uint16_t *from_river; /* a chamfer distance, which starts higher at a smaller river */
    int bank;             /* the distance within which a river waters the land */
    int usual_slope;
} ecology;

static int slope_at(const ground *ground, ptrdiff_t cell)
{
    const int16_t *at = ground->heights + cell;
    int slope = 0;
    for (int way = 0; way < SIDES; way++) {
        int beside = at[ground->steps[way]];
        slope += (int)magnitude(beside ? MAX(beside, 0) - *at : 0);
    }
    return slope;
}

/* The mean over some hundred rows. */
static int usual_slope_of(const ground *ground)
{
    int64_t sum = 1, cells = 1;
    for (int row = 0; row < ground->land->height; row += ground->land->height / 128 + 1) {
        ptrdiff_t first = cell_on(ground, (spot){row, 0});
        for (ptrdiff_t cell = first; cell < first + ground->land->width; cell++) {
            sum += ground->heights[cell] > 0 ? slope_at(ground, cell) : 0;
            cells += ground->heights[cell] > 0;
        }
    }
    return (int)(sum / cells) + 1;
}

static bool measure_banks(ecology *ecology, const gw_world *world)
{
    const ground *ground = ecology->ground;
    uint16_t *distances = gwi_alloc(ground->run, (size_t)ground->size, sizeof *distances);
    if (!distances)
        return false;
    ecology->from_river = distances;
    ecology->bank = (int)(2 * SIDE_STEP + ecology->weather.scale * SIDE_STEP / 9);
    for (ptrdiff_t cell = 0; cell < ground->size; cell++)
        distances[cell] = FAR;
    for (int64_t i = 0; i < river_point_count(world); i++) {
        gw_river_point point = world->river_points[i];
        int64_t half = 4 * ecology->weather.scale;
        distances[cell_on(ground, (spot){point.row, point.column})] =
            (uint16_t)(ecology->bank * half / (half + point.flow) / 2);
    }
    gwi_spread_distances(ground->run, distances, ground->stride,
                         (box){1, 1, ground->land->height, ground->land->width});
    return ground->run->status == GW_OK;
}

static int band_of(int value, int bands)
{
    return (int)clamp(value + BAND * bands / 2, 0, BAND * bands - 1) / BAND;
}

/* Only plants grow in a clearing. */
static gw_biome biome_at(const ecology *ecology, spot at, bool in_clearing)
{
    const ground *ground = ecology->ground;
    const struct climate *climate = ecology->climate;
    ptrdiff_t cell = cell_on(ground, at);
    air air = air_at(&ecology->weather, at);
    int height = ground->heights[cell];
    int steepness = slope_at(ground, cell) * 100 / ecology->usual_slope; /* 100 is usual */
    int watered = MAX(ecology->bank - ecology->from_river[cell], 0) * 150 / ecology->bank;
    int warmth = climate->warmth + air.warmth * 100 / ONE - height * climate->cooling / INT16_MAX;
    int moisture = climate->moisture + air.moisture * 100 / ONE;
    moisture = MAX(moisture + watered / 2, watered * 3 / 2 - 2 * BAND);
    gw_biome plant = plants[band_of(warmth + 10, WARMTHS)][band_of(moisture, MOISTURES)];
    if (in_clearing)
        return plant;
    if (warmth + steepness / 25 < SNOW_WARMTH)
        return GW_SNOW;
    if (height * (150 + MIN(steepness, 400)) > climate->tree_line * 300)
        return GW_ROCK;
    if (height < MARSH_HEIGHT && steepness < 30 && moisture > 2 * BAND)
        return GW_MARSH;
    return height < BEACH_HEIGHT && watered < BAND ? GW_BEACH : plant;
}

static void clear_around(const ecology *ecology, gw_start start, uint8_t *biomes)
{
    const gw_grid *land = ecology->ground->land;
    spot centre = {start.row, start.column};
    for (int row = start.row - CLEARING; row <= start.row + CLEARING; row++)
        for (spot at = {row, start.column - CLEARING}; at.column <= start.column + CLEARING;
             at.column++)
            if (squared_distance(at, centre) < CLEARING * CLEARING)
                biomes[(ptrdiff_t)row * land->width + at.column] =
                    (uint8_t)biome_at(ecology, at, true);
}

bool gwi_assign_biomes(const ground *ground, gw_climate climate, gw_world *world)
{
    const gw_grid *land = ground->land;
    ecology ecology = {ground, &climates[climate], .usual_slope = usual_slope_of(ground)};
    world->biomes = gwi_alloc_zeroed(ground->run, (size_t)land->height, (size_t)land->width);
    if (!world->biomes || !gwi_make_weather(ground, &ecology.weather) ||
        !measure_banks(&ecology, world))
        return false;
    for (ptrdiff_t word = 0; word < word_count(land) && gwi_tick(ground->run, 256); word++) {
        spot first = first_in_word(land, word, 1);
        uint8_t *biomes = world->biomes + (ptrdiff_t)first.row * land->width;
        for (uint64_t bits = land->words[word]; bits; bits &= bits - 1) {
            spot at = {first.row, first.column + lowest_bit(bits)};
            biomes[at.column] = (uint8_t)biome_at(&ecology, at, false);
        }
    }
    for (int i = 0; i < world->start_count; i++)
        clear_around(&ecology, world->starts[i], world->biomes);
    return ground->run->status == GW_OK;
}
