/* The pictures of terrain, read back: PNG, SVG, the heightmap, and Tiled's map with its tiles. */
#include "suites.h"

#include "support/calls.h"
#include "support/grids.h"
#include "write/tiles/tiles.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

#define WORLD "h=50&w=70&k=9&style=terrain&seed=2&land=0.55&lakes=1&"

enum { HEIGHT = 50, WIDTH = 70 };

static const drawing *drawing_of(const call *call)
{
    return call->state;
}

/* For the caller to free. libpng takes 16-bit samples as they are, since they are linear. */
static void *decode(span png, unsigned height, unsigned width, png_uint_32 format)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&image, png.start, span_length(png)));
    ck_assert(image.height == height && image.width == width && image.format == format);
    void *pixels = malloc(PNG_IMAGE_SIZE(image));
    ck_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    return pixels;
}

static bool looks_wet(const uint8_t *pixel)
{
    return pixel[2] > pixel[0] + 12 && pixel[2] + 12 > pixel[1];
}

START_TEST(a_heightmap_and_its_raw_form_hold_the_heights)
{
    call *call = run_call(ISLANDS, WORLD "format=heightmap", NULL);
    uint16_t *greys = decode(buffer_span(&call->reply), HEIGHT, WIDTH, PNG_FORMAT_LINEAR_Y);
    struct call *raw = run_call(ISLANDS, WORLD "format=raw", NULL);
    const uint8_t *bytes = (const uint8_t *)raw->reply.data;
    bool same = raw->reply.length == (size_t)2 * HEIGHT * WIDTH;
    for (int cell = 0; same && cell < HEIGHT * WIDTH; cell++)
        same = greys[cell] == drawing_of(call)->terrain.heights[cell] + 32768 &&
               greys[cell] == bytes[2 * cell] + 256 * bytes[2 * cell + 1];
    free_call(raw);
    ck_assert(same);
    free(greys);
    free_call(call);
}
END_TEST

static bool is_near_a_river(const gw_world *world, int cell)
{
    const gw_river *last = &world->rivers[world->river_count - 1];
    bool near = false;
    for (int64_t i = 0; i < last->first + last->count; i++)
        near |= abs(world->river_points[i].row - cell / WIDTH) <= 1 &&
                abs(world->river_points[i].column - cell % WIDTH) <= 1;
    return near;
}

/* Rivers, rock, snow and conifers are bluish too, so only other land is told from water by colour.
 */
START_TEST(a_picture_has_each_cell_in_its_middle_and_light_from_the_top_left)
{
    int scale = _i ? 7 : 1, wrong = 0;
    call *call =
        run_call(ISLANDS, _i ? WORLD "format=png&scale=7" : WORLD "format=png&scale=1", NULL);
    uint8_t *pixels = decode(buffer_span(&call->reply), (unsigned)(HEIGHT * scale),
                             (unsigned)(WIDTH * scale), PNG_FORMAT_RGB);
    const int16_t *heights = drawing_of(call)->terrain.heights;
    double green[2] = {0}, count[2] = {0};
    for (int cell = 0; cell < HEIGHT * WIDTH; cell++) {
        int y = cell / WIDTH * scale + scale / 2, x = cell % WIDTH * scale + scale / 2;
        const uint8_t *pixel = pixels + 3 * (y * WIDTH * scale + x);
        const gw_world *world = &drawing_of(call)->world;
        wrong += world->biomes[cell] < GW_TAIGA && !is_near_a_river(world, cell) &&
                 looks_wet(pixel) != (heights[cell] <= 0);
        if (cell > WIDTH && heights[cell] > 3000 && world->biomes[cell] == GW_GRASSLAND) {
            bool lit = heights[cell] > heights[cell - WIDTH - 1];
            green[lit] += pixel[1];
            count[lit]++;
        }
    }
    ck_assert_int_eq(wrong, 0);
    ck_assert_double_gt(green[true] / count[true], green[false] / count[false] + 20);
    free(pixels);
    free_call(call);
}
END_TEST

/* The area inside path data of the form "Mx yl dx dy ... z", in its own units. */
static double area_of_path(char *data)
{
    double area = 0;
    while (*data++ == 'M') {
        double x = 0, y = 0;
        for (data = strchr(data, 'l') + 1; *data != 'z';) {
            double right = strtod(data, &data), down = strtod(data, &data);
            area += (x * down - y * right) / 2;
            x += right, y += down;
        }
        data++;
    }
    return area;
}

START_TEST(an_svg_has_the_area_of_the_land_and_its_layers)
{
    call *call = new_call(ISLANDS, WORLD "format=svg", span_of(NULL));
    char *svg = finished(call)->reply.data, *coast = strstr(svg, "id=\"land\" d=\"");
    double unit = strtod(strstr(svg, "scale(") + strlen("scale("), NULL);
    ck_assert_double_eq_tol(area_of_path(strchr(coast, 'M')) * unit * unit,
                            (double)gw_grid_count(land_of(call)), 40);
    int layers = 0;
    for (const char *at = svg; (at = strstr(at, " d=\"M")); at++)
        layers++;
    ck_assert_int_ge(layers, 18);
    free_call(call);
}
END_TEST

/* ---- Tiled ---- */

typedef struct tiled {
    json_t *root, *plain, *tiles, *objects, *descriptions;
    int colours[TILE_COUNT][8]; /* 0 for a tile outside the Wang set */
} tiled;

static void load_tiled(tiled *map, const call *call)
{
    json_t *wang_tiles;
    *map = (tiled){json_loads(call->reply.data, 0, NULL)};
    ck_assert(!json_unpack(map->root, "{s[{so}{so}{so}] s[{so s[{so}]}]}", "layers", "data",
                           &map->plain, "data", &map->tiles, "objects", &map->objects, "tilesets",
                           "tiles", &map->descriptions, "wangsets", "wangtiles", &wang_tiles));
    for (size_t i = 0; i < json_array_size(wang_tiles); i++) {
        const json_t *tile = json_array_get(wang_tiles, i);
        for (size_t way = 0; way < 8; way++)
            map->colours[json_integer_value(json_object_get(tile, "tileid"))][way] =
                (int)json_integer_value(json_array_get(json_object_get(tile, "wangid"), way));
    }
}

static int tile_in(const json_t *layer, int cell)
{
    return (int)json_integer_value(json_array_get(layer, (size_t)cell)) - 1;
}

/* Whether the colours along one tile's side, clockwise from `first`, are those of the other's. */
static bool colours_meet(const int one[8], const int other[8], int first)
{
    bool meet = true;
    for (int i = 0; i < 3; i++)
        meet &= !one[0] || !other[0] || one[first + i] == other[(first + 6 - i) % 8];
    return meet;
}

/* Of the pixels along a tile's right or bottom side, those with water on only one side of it. */
static int breaks_between(const uint8_t *pixels, int one, int other, bool below)
{
    enum { ROW = TILE_COLUMNS * TILE_PIXELS };
    int along = below ? 1 : ROW, across = below ? ROW : 1, breaks = 0;
    int first =
        (one / TILE_COLUMNS * ROW + one % TILE_COLUMNS) * TILE_PIXELS + (TILE_PIXELS - 1) * across;
    int second = (other / TILE_COLUMNS * ROW + other % TILE_COLUMNS) * TILE_PIXELS;
    for (int i = 0; i < TILE_PIXELS; i++)
        breaks += looks_wet(pixels + 4 * (first + i * along)) !=
                  looks_wet(pixels + 4 * (second + i * along));
    return breaks;
}

START_TEST(the_tiles_of_a_map_join_in_colours_and_in_pixels)
{
    call *call = run_call(ISLANDS, WORLD "format=tiled", NULL);
    buffer image = {.scope = &call->scope};
    ck_assert(write_terrain_tile_set(&image));
    uint8_t *pixels = decode(buffer_span(&image), TILE_ROWS * TILE_PIXELS,
                             TILE_COLUMNS * TILE_PIXELS, PNG_FORMAT_RGBA);
    tiled map;
    load_tiled(&map, call);
    for (int i = 0; i < 2 * HEIGHT * WIDTH; i++) {
        int cell = i / 2, below = i % 2;
        if (below ? cell / WIDTH == HEIGHT - 1 : cell % WIDTH == WIDTH - 1)
            continue;
        int one = tile_in(map.tiles, cell), other = tile_in(map.tiles, cell + (below ? WIDTH : 1));
        bool is_low = tile_at(one).band <= GRASS_BAND && tile_at(other).band <= GRASS_BAND;
        if (!colours_meet(map.colours[one], map.colours[other], below ? 3 : 1) ||
            (is_low && breaks_between(pixels, one, other, below) > 2))
            ck_abort_msg("tiles %d and %d at cell %d", one, other, cell);
    }
    json_decref(map.root);
    free(pixels);
    buffer_free(&image);
    free_call(call);
}
END_TEST

START_TEST(a_tiled_map_says_where_land_and_islands_are)
{
    call *call = run_call(ISLANDS, WORLD "format=tiled", NULL);
    tiled map;
    load_tiled(&map, call);
    bool right = json_array_size(map.objects) == 9;
    for (int cell = 0; cell < HEIGHT * WIDTH; cell++) {
        int land = gw_grid_get(land_of(call), cell / WIDTH, cell % WIDTH), said = -1;
        json_unpack(json_array_get(map.descriptions, (size_t)tile_in(map.tiles, cell)), "{s[{sb}]}",
                    "properties", "value", &said);
        right &= said == land && tile_in(map.plain, cell) == land;
    }
    for (size_t i = 0; i < 9; i++) {
        const gw_island *island = &drawing_of(call)->labels.islands[i];
        int x = 0, y = 0;
        json_unpack(json_array_get(map.objects, i), "{si si}", "x", &x, "y", &y);
        right &= x / TILE_PIXELS == island->centre_column && y / TILE_PIXELS == island->centre_row;
    }
    ck_assert(right);
    json_decref(map.root);
    free_call(call);
}
END_TEST

/* Whether a point is inside a rectangle, or a right triangle with its corner at its origin. */
static bool collides_with(json_t *shape, double x, double y)
{
    int left, top, width, height, leg_x, leg_y, ignored;
    ck_assert(!json_unpack(shape, "{si si si si}", "x", &left, "y", &top, "width", &width, "height",
                           &height));
    if (!json_unpack(shape, "{s[{si}{si}{si}]}", "polygon", "x", &ignored, "x", &leg_x, "y",
                     &leg_y))
        return (x - left) / leg_x + (y - top) / leg_y < 1;
    return x > left && x < left + width && y > top && y < top + height;
}

START_TEST(collision_shapes_cover_the_water_that_a_tile_shows)
{
    call *call = run_call(ISLANDS, WORLD "format=tiled", NULL);
    buffer image = {.scope = &call->scope};
    ck_assert(write_terrain_tile_set(&image));
    uint8_t *pixels = decode(buffer_span(&image), TILE_ROWS * TILE_PIXELS,
                             TILE_COLUMNS * TILE_PIXELS, PNG_FORMAT_RGBA);
    tiled map;
    load_tiled(&map, call);
    for (int tile = 0; tile < GRASS_BAND * TILES_PER_BAND; tile++) {
        json_t *shapes = NULL;
        json_unpack(json_array_get(map.descriptions, (size_t)tile), "{s{so}}", "objectgroup",
                    "objects", &shapes);
        int wrong = 0;
        for (int i = 0; i < TILE_PIXELS * TILE_PIXELS; i++) {
            int x = i % TILE_PIXELS, y = i / TILE_PIXELS;
            int row = tile / TILE_COLUMNS * TILE_PIXELS + y,
                column = tile % TILE_COLUMNS * TILE_PIXELS + x;
            bool collides = false;
            for (size_t j = 0; j < json_array_size(shapes); j++)
                collides |= collides_with(json_array_get(shapes, j), x + 0.5, y + 0.5);
            wrong +=
                collides != looks_wet(pixels + 4 * (row * TILE_COLUMNS * TILE_PIXELS + column));
        }
        ck_assert_msg(wrong <= 32, "%d pixels of tile %d", wrong, tile);
    }
    json_decref(map.root);
    free(pixels);
    buffer_free(&image);
    free_call(call);
}
END_TEST

/* ---- Biomes, rivers and starts ---- */

#define PLAYED WORLD "starts=3&climate=tropical&"

static json_t *list_at(json_t *root, size_t layer, const char *key)
{
    return json_object_get(json_array_get(json_object_get(root, "layers"), layer), key);
}

static const char *type_of(const tiled *map, int tile)
{
    return json_string_value(
        json_object_get(json_array_get(map->descriptions, (size_t)tile), "type"));
}

static int cell_of(json_t *position)
{
    int row, column;
    ck_assert(!json_unpack(position, "[ii!]", &row, &column));
    return row * WIDTH + column;
}

/* Each side that a river's tile crosses leads to a tile that crosses it too, or into water. */
static bool river_tiles_join(const tiled *map, json_t *tiles, int cell)
{
    bool join = true;
    for (int side = 0; side < 4 && tile_in(tiles, cell) >= 0; side++) {
        int next = cell + sides[side].down * WIDTH + sides[side].right;
        if (tile_in(tiles, cell) % RIVER_SHAPES >> side & 1 && tile_in(map->plain, next))
            join &= tile_in(tiles, next) > 0 &&
                    tile_in(tiles, next) % RIVER_SHAPES >> (side + 2) % 4 & 1;
    }
    return join;
}

START_TEST(a_tiled_map_has_the_biomes_rivers_and_starts_of_the_json)
{
    call *call = run_call(ISLANDS, PLAYED "format=tiled", NULL);
    struct call *data = run_call(ISLANDS, PLAYED "include=biomes,rivers", NULL);
    json_t *reply = json_loads(data->reply.data, 0, NULL), *rows, *legend, *rivers, *starts;
    ck_assert(!json_unpack(reply, "{so so so so}", "biomes", &rows, "legend", &legend, "rivers",
                           &rivers, "starts", &starts));
    tiled map;
    load_tiled(&map, call);
    json_t *river_tiles = list_at(map.root, 5, "data"), *points = list_at(map.root, 6, "objects");
    bool same = json_array_size(rivers) > 2 && json_array_size(points) == 3;
    for (int cell = 0; cell < HEIGHT * WIDTH; cell++) {
        char letter[2] = {
            json_string_value(json_array_get(rows, (size_t)cell / WIDTH))[cell % WIDTH]};
        int tile = tile_in(list_at(map.root, 4, "data"), cell);
        same &= !strcmp(tile < 0 ? "water" : type_of(&map, tile),
                        json_string_value(json_object_get(legend, letter))) &&
                river_tiles_join(&map, river_tiles, cell);
    }
    for (size_t i = 0; i < json_array_size(rivers); i++)
        for (size_t j = 0; j < json_array_size(json_array_get(rivers, i)); j++)
            same &= tile_in(river_tiles, cell_of(json_array_get(json_array_get(rivers, i), j))) >
                    FIRST_RIVER_TILE;
    for (size_t i = 0; i < 3; i++) {
        int x = 0, y = 0;
        json_unpack(json_array_get(points, i), "{si si}", "x", &x, "y", &y);
        same &= y / TILE_PIXELS * WIDTH + x / TILE_PIXELS == cell_of(json_array_get(starts, i));
    }
    ck_assert(same);
    struct call *board = run_call(GUARDIANS, "", call->reply.data);
    ck_assert_msg(!board->error.code, "%s", board->error.detail);
    ck_assert(same_grids(board_of(board)->cells, land_of(call)));
    json_decref(reply);
    json_decref(map.root);
    free_call(board);
    free_call(data);
    free_call(call);
}
END_TEST

static int colour_distance(const uint8_t *pixel, uint32_t colour)
{
    return abs(pixel[0] - (int)(colour >> 16)) + abs(pixel[1] - (int)(colour >> 8 & 255)) +
           abs(pixel[2] - (int)(colour & 255));
}

START_TEST(a_picture_shows_biomes_rivers_and_starts)
{
    enum { SCALE = 9, ROW = 3 * WIDTH * SCALE, MIDDLE = SCALE / 2 * (ROW + 3) };
    call *call = run_call(ISLANDS, PLAYED "format=png&scale=9&include=biomes,rivers", NULL);
    uint8_t *pixels =
        decode(buffer_span(&call->reply), HEIGHT * SCALE, WIDTH * SCALE, PNG_FORMAT_RGB);
    const gw_world *world = &drawing_of(call)->world;
    int mistaken = 0, compared = 0;
    for (int cell = 0; cell < HEIGHT * WIDTH; cell++) {
        const uint8_t *pixel = pixels + MIDDLE + SCALE * (cell / WIDTH * ROW + cell % WIDTH * 3);
        int biome = world->biomes[cell];
        if ((biome != GW_RAINFOREST && biome != GW_SAVANNA) || is_near_a_river(world, cell))
            continue;
        compared++;
        mistaken += (pixel[0] * 4 < pixel[1] * 3) != (biome == GW_RAINFOREST);
    }
    ck_assert_msg(compared > 300 && mistaken < compared / 10, "%d of %d", mistaken, compared);
    for (int64_t i = 0; i < world->river_count; i++) {
        gw_river_point at =
            world->river_points[world->rivers[i].first + world->rivers[i].count - 2];
        const uint8_t *corner = pixels + SCALE * (at.row * ROW + at.column * 3);
        int wet = 0;
        for (int j = 0; j < SCALE * SCALE; j++)
            wet += colour_distance(corner + j / SCALE * ROW + j % SCALE * 3, RIVER_COLOUR) < 60;
        ck_assert_int_gt(wet, SCALE / 2);
    }
    for (int i = 0; i < 3; i++) {
        gw_start at = world->starts[i];
        const uint8_t *middle = pixels + MIDDLE + SCALE * (at.row * ROW + at.column * 3);
        ck_assert(!colour_distance(middle, WHITE) &&
                  !colour_distance(middle + 3 * 6, player_colours[i]));
    }
    free(pixels);
    free_call(call);
}
END_TEST

START_TEST(an_svg_shows_biomes_rivers_and_starts)
{
    call *call = run_call(ISLANDS, PLAYED "format=svg", NULL);
    const gw_world *world = &drawing_of(call)->world;
    char *svg = call->reply.data, marker[80];
    double unit = strtod(strstr(svg, "scale(") + strlen("scale("), NULL), cells = 0;
    for (int cell = 0; cell < HEIGHT * WIDTH; cell++)
        cells += world->biomes[cell] == GW_RAINFOREST;
    ck_assert_double_eq_tol(area_of_path(strchr(strstr(svg, "\"rainforest\""), 'M')) * unit * unit,
                            cells, cells / 20);
    int64_t bends = 0;
    for (const char *at = strstr(svg, "\"rivers\""); (at = strchr(at, 'Q')); at++)
        bends++;
    const gw_river *last = &world->rivers[world->river_count - 1];
    ck_assert_int_eq(bends, last->first + last->count);
    snprintf(marker, sizeof marker, "\"start\" transform=\"translate(%d.5 %d.5)",
             world->starts[2].column, world->starts[2].row);
    assert_contains(svg, marker);
    free_call(call);
}
END_TEST

void add_maps_drawn_tests(TCase *tests)
{
    tcase_add_test(tests, a_heightmap_and_its_raw_form_hold_the_heights);
    tcase_add_loop_test(tests, a_picture_has_each_cell_in_its_middle_and_light_from_the_top_left, 0,
                        2);
    tcase_add_test(tests, an_svg_has_the_area_of_the_land_and_its_layers);
    tcase_add_test(tests, the_tiles_of_a_map_join_in_colours_and_in_pixels);
    tcase_add_test(tests, a_tiled_map_says_where_land_and_islands_are);
    tcase_add_test(tests, collision_shapes_cover_the_water_that_a_tile_shows);
    tcase_add_test(tests, a_tiled_map_has_the_biomes_rivers_and_starts_of_the_json);
    tcase_add_test(tests, a_picture_shows_biomes_rivers_and_starts);
    tcase_add_test(tests, an_svg_shows_biomes_rivers_and_starts);
}
