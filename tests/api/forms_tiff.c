/* TIFFs, written by libtiff: as boards, as layers and as rasters with a frame. */
#include "suites.h"

#include "read/raster.h"
#include "support/grids.h"
#include "support/readings.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <tiffio.h>
#include <unistd.h>

/* Neither side is a multiple of a tile's, a strip's or a byte's. */
enum { HEIGHT = 21, WIDTH = 37, TILE = 16, STRIP = 8, MOST_BYTES = 1 << 16 };

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is that of the table below
typedef struct kind {
    int bits, photometric, compression;
    double cell[4], wall[4]; /* their samples */
    const char *query;
    int format, samples, alpha, orientation;
    bool by_planes;
    void (*add_tags)(TIFF *tiff);
} kind;

static bool is_cell(int y, int x)
{
    return (x / 8 + y / 8 * 2) % 3 != 1;
}

static void put_sample(const kind *kind, uint8_t *row, int index, double value)
{
    if (kind->format == SAMPLEFORMAT_IEEEFP && kind->bits == 32)
        ((float *)(void *)row)[index] = (float)value;
    else if (kind->bits == 64)
        ((double *)(void *)row)[index] = value;
    else if (kind->bits == 32)
        ((int32_t *)(void *)row)[index] = (int32_t)value;
    else if (kind->bits == 16)
        ((uint16_t *)(void *)row)[index] = (uint16_t)(int)value;
    else
        for (int i = 0, at = index * kind->bits; i < kind->bits; i++, at++)
            row[at / 8] |= (uint8_t)(((int)value >> (kind->bits - 1 - i) & 1) << (7 - at % 8));
}

static void write_block(TIFF *tiff, const kind *kind, int top, int left, int plane)
{
    _Alignas(double) uint8_t block[TILE * WIDTH * 8] = {0};
    bool tiled = TIFFIsTiled(tiff);
    int rows = tiled ? TILE : top + STRIP < HEIGHT ? STRIP : HEIGHT - top;
    int samples = kind->by_planes ? 1 : kind->samples, columns = tiled ? TILE : WIDTH;
    ptrdiff_t row_bytes = (columns * samples * kind->bits + 7) / 8;
    for (int y = 0; y < rows; y++)
        for (int i = 0; i < columns * samples; i++)
            put_sample(kind, block + y * row_bytes, i,
                       (is_cell(top + y, left + i / samples) ? kind->cell
                                                             : kind->wall)[plane + i % samples]);
    uint32_t x = (uint32_t)left, y = (uint32_t)top;
    ck_assert_int_gt(tiled ? TIFFWriteTile(tiff, block, x, y, 0, (uint16_t)plane)
                           : TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, y, (uint16_t)plane),
                                                   block, rows * row_bytes),
                     0);
}

static void write_page(TIFF *tiff, kind kind, bool tiled)
{
    static const uint16_t white_first[256] = {65535};
    kind.samples += !kind.samples;
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, HEIGHT);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, WIDTH);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, kind.bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, kind.samples);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, kind.format ? kind.format : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, kind.photometric);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, kind.compression);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG + kind.by_planes);
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, kind.orientation + !kind.orientation);
    TIFFSetField(tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, tiled ? TILE : STRIP);
    if (tiled)
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, TILE);
    if (kind.alpha)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){(uint16_t)kind.alpha});
    if (kind.photometric == PHOTOMETRIC_PALETTE)
        TIFFSetField(tiff, TIFFTAG_COLORMAP, white_first, white_first, white_first);
    if (kind.add_tags)
        kind.add_tags(tiff);
    for (int plane = 0; plane < (kind.by_planes ? kind.samples : 1); plane++)
        for (int top = 0; top < HEIGHT; top += tiled ? TILE : STRIP)
            for (int left = 0; left < WIDTH; left += tiled ? TILE : WIDTH)
                write_block(tiff, &kind, top, left, plane);
    TIFFWriteDirectory(tiff);
}

/* The bytes last until the next call. `mode` is libtiff's: b for big-endian, 8 for BigTIFF. */
static span encode_pages(const kind *pages, size_t count, const char *mode, bool tiled)
{
    static char bytes[MOST_BYTES];
    int file = memfd_create("tiff", 0);
    TIFF *tiff = TIFFFdOpen(dup(file), "tiff", mode);
    for (size_t i = 0; i < count; i++)
        write_page(tiff, pages[i], tiled);
    TIFFClose(tiff);
    ssize_t length = pread(file, bytes, sizeof bytes, 0);
    close(file);
    return span_from(bytes, (size_t)length);
}

static span encode(kind kind)
{
    return encode_pages(&kind, 1, "w", false);
}

static void add_tag(TIFF *tiff, uint32_t tag, TIFFDataType type, uint32_t count, const void *values)
{
    TIFFFieldInfo field = {tag,          TIFF_VARIABLE2, TIFF_VARIABLE2, type,
                           FIELD_CUSTOM, true,           true,           (char *)"geo"};
    TIFFMergeFieldInfo(tiff, &field, 1);
    TIFFSetField(tiff, tag, count, values);
}

static void add_no_data(TIFF *tiff)
{
    add_tag(tiff, 42113, TIFF_ASCII, sizeof "-9999.9", "-9999.9");
}

static void add_no_byte(TIFF *tiff)
{
    add_tag(tiff, 42113, TIFF_ASCII, sizeof "255", "255");
}

static void mark_as_overview(TIFF *tiff)
{
    TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE);
}

static void mark_as_mask(TIFF *tiff)
{
    TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_MASK);
}

#define GREY PHOTOMETRIC_MINISBLACK
#define DEFLATE COMPRESSION_ADOBE_DEFLATE
#define STRAIGHT EXTRASAMPLE_UNASSALPHA

static const kind kinds[] = {
    {1, PHOTOMETRIC_MINISWHITE, COMPRESSION_CCITTFAX4, {0}, {1}},
    {1, GREY, COMPRESSION_PACKBITS, {1}, {0}},
    {4, GREY, COMPRESSION_NONE, {13}, {12}},
    {8, GREY, COMPRESSION_LZW, {207}, {206}},
    {8, GREY, COMPRESSION_JPEG, {255}, {0}},
    {8, PHOTOMETRIC_MINISWHITE, DEFLATE, {200}, {10}, "invert=1"},
    {8, PHOTOMETRIC_PALETTE, DEFLATE, {0}, {1}},
    {8, PHOTOMETRIC_RGB, DEFLATE, {255, 240, 0}, {0, 255, 255}, .samples = 3},
    {16,
     PHOTOMETRIC_RGB,
     DEFLATE,
     {65535, 65535, 0},
     {0, 65535, 65535},
     .samples = 3,
     .by_planes = true},
    {16, PHOTOMETRIC_RGB, DEFLATE, {0, 0, 0, 0}, {0, 0, 0, 65535}, .samples = 4, .alpha = STRAIGHT},
    {8, PHOTOMETRIC_SEPARATED, DEFLATE, {0, 0, 255, 0}, {0, 0, 0, 99}, .samples = 4},
    /* On white these are 215 and 195, so multiplying by alpha once too few or too many shows. */
    {8,
     PHOTOMETRIC_RGB,
     DEFLATE,
     {175, 175, 175, 128},
     {135, 135, 135, 128},
     .samples = 4,
     .alpha = STRAIGHT},
    {8, GREY, DEFLATE, {175, 128}, {135, 128}, .samples = 2, .alpha = STRAIGHT},
    {8, GREY, DEFLATE, {175, 128}, {135, 128}, .samples = 2, .alpha = STRAIGHT, .by_planes = true},
    {8, GREY, DEFLATE, {88, 128}, {68, 128}, .samples = 2, .alpha = EXTRASAMPLE_ASSOCALPHA},
    /* Arrays. */
    {8, GREY, COMPRESSION_NONE, {1}, {0}},
    {8, GREY, DEFLATE, {1}, {255}, .add_tags = add_no_byte},
    {8, GREY, DEFLATE, {41}, {42}, "open_values=41"},
    {12, GREY, DEFLATE, {2741}, {2740}, "open_values=2741"},
    {16, GREY, COMPRESSION_LZW, {1}, {0}},
    {16, GREY, DEFLATE, {-300}, {300}, "open_values=-300", SAMPLEFORMAT_INT},
    {16, GREY, DEFLATE, {1, 255}, {1, 0}, "", SAMPLEFORMAT_INT, 2, STRAIGHT},
    {32, GREY, DEFLATE, {16777217}, {16777216}, "open_values=16777217", SAMPLEFORMAT_INT},
    {32,
     GREY,
     DEFLATE,
     {0.1},
     {-9999.9},
     "open_values=-1e9..0.1",
     SAMPLEFORMAT_IEEEFP,
     .add_tags = add_no_data},
    {64, GREY, DEFLATE, {0.1}, {0.1F}, "open_values=0..0.1", SAMPLEFORMAT_IEEEFP},
};

static void assert_pattern(const call *call)
{
    ck_assert_str_eq(call->error.detail, "");
    const gw_grid *cells = board_of(call)->cells;
    ck_assert(gw_grid_height(cells) == HEIGHT && gw_grid_width(cells) == WIDTH);
    int wrong = 0;
    for (int i = 0; i < HEIGHT * WIDTH; i++)
        wrong += gw_grid_get(cells, i / WIDTH, i % WIDTH) != is_cell(i / WIDTH, i % WIDTH);
    ck_assert_int_eq(wrong, 0);
}

START_TEST(every_kind_is_read_in_strips_and_in_tiles)
{
    static const char *const modes[] = {"wl", "wb", "wb8", "wl8"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        call *call = read_body(kinds[_i].query, encode_pages(&kinds[_i], 1, modes[i], i % 2));
        assert_pattern(call);
        free_call(call);
    }
}
END_TEST

START_TEST(a_picture_is_turned_as_its_tag_says)
{
    for (int i = 0; i < 2; i++) {
        kind turned = kinds[i ? 7 : 0];
        turned.orientation = ORIENTATION_RIGHTTOP;
        call *call = read_body("", encode(turned));
        int wrong = 0;
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                wrong += gw_grid_get(board_of(call)->cells, x, HEIGHT - 1 - y) != is_cell(y, x);
        ck_assert_int_eq(wrong, 0);
        free_call(call);
    }
}
END_TEST

static void assert_refused(const char *query, span body, error_code code, const char *detail)
{
    call *call = read_body(query, body);
    assert_contains(call->error.detail, detail);
    ck_assert_int_eq(call->error.code, code);
    free_call(call);
}

START_TEST(what_is_no_one_board_is_refused)
{
    kind pages[] = {kinds[0], kinds[0]};
    assert_refused("", encode_pages(pages, 2, "w", false), INVALID_BOARD, "several pages");
    pages[1].add_tags = mark_as_overview;
    call *call = read_body("", encode_pages(pages, 2, "w", false));
    assert_pattern(call);
    free_call(call);
    pages[0] = (kind){16, GREY, DEFLATE, {1}};
    pages[1].add_tags = mark_as_mask;
    assert_refused("", encode_pages(pages, 2, "w", false), INVALID_BOARD, "by a mask");
    assert_refused("", encode((kind){16, GREY, DEFLATE, .samples = 2}), INVALID_BOARD, "2 bands");
    assert_refused("", encode((kind){16, GREY, DEFLATE, {7}}), INVALID_BOARD, "open_values");
    assert_refused("", encode((kind){8, GREY, DEFLATE, {7}}), INVALID_BOARD, "no light cell");
    assert_refused("cell=2", encode((kind){8, GREY, DEFLATE, {1}}), CONFLICTING_PARAMETERS,
                   "apply to pictures");
}
END_TEST

/* A page of these 32-bit tags, whose one strip is the file's first byte. */
static span declared(uint32_t height, uint32_t width, uint32_t tile)
{
    static uint16_t file[4 + 1 + 7 * 6 + 2];
    const uint32_t tags[][2] = {{256, width}, {257, height}, {259, COMPRESSION_CCITTFAX4},
                                {273, 8},     {279, 1},      {322, tile},
                                {323, tile}};
    memcpy(file, (uint16_t[]){'I' << 8 | 'I', 42, 8, 0, tile ? 7 : 5}, 10);
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        memcpy(file + 5 + 6 * i, (uint32_t[]){tags[i][0] | TIFF_LONG << 16, 1, tags[i][1]}, 12);
    return span_from((const char *)file, sizeof file);
}

START_TEST(sizes_are_checked_before_decoding)
{
    assert_refused("", declared(20000, 30000, 0), PICTURE_TOO_LARGE, "30000 x 20000 pixels");
    assert_refused("", declared(6000, 8000, 0), TOO_MANY_CELLS, "cell=");
    assert_refused("", declared(16, 16, 32768), PICTURE_TOO_LARGE, "far past its edges");
    assert_refused("", declared(16, 16, 0), INVALID_BOARD, "corrupt");
}
END_TEST

/* Each tag's data is the whole file, and libtiff would keep a copy for each. */
START_TEST(tags_that_share_their_data_are_refused)
{
    enum { TAGS = 1000 };
    static uint16_t file[4 + 1 + TAGS * 6 + 2];
    span page = declared(16, 16, 0);
    memcpy(file, page.start, span_length(page));
    file[4] = TAGS;
    for (size_t i = 5; i < TAGS; i++)
        memcpy(file + 5 + 6 * i,
               (uint32_t[]){(60000 + (uint32_t)i) | TIFF_BYTE << 16, sizeof file, 0}, 12);
    assert_refused("", span_from((char *)file, sizeof file), INVALID_BOARD, "share their data");
}
END_TEST

/* libtiff writes the tags last, so a file that is cut anywhere lacks some. */
START_TEST(a_tiff_that_is_cut_short_is_refused)
{
    span whole = encode((kind){8, GREY, DEFLATE, {1}, .add_tags = add_no_data});
    for (size_t length = 4; length < span_length(whole); length++)
        assert_refused("", span_from(whole.start, length), INVALID_BOARD, "this TIFF");
}
END_TEST

START_TEST(bytes_are_weights)
{
    span file = encode((kind){8, GREY, DEFLATE, {200}, {255}, .add_tags = add_no_byte});
    call *call = parsed(with_part(new_call(GUARDIANS, "", file), "weights", file));
    ck_assert_str_eq(call->error.detail, "");
    const uint32_t *weights = (const void *)placing_of(call)->task.weights.data;
    ck_assert(weights[0] == 200 && weights[8] == 0);
    free_call(call);
}
END_TEST

/* ---- Frames ---- */

static void add_frame(TIFF *tiff, const uint16_t *keys, uint32_t count, double top)
{
    add_tag(tiff, 33550, TIFF_DOUBLE, 3, (double[]){0.5, 0.5, 0});
    add_tag(tiff, 33922, TIFF_DOUBLE, 6, (double[]){2, 4, 0, 11, top - 2, 0});
    add_tag(tiff, 34735, TIFF_SHORT, count, keys);
    add_no_data(tiff);
}

static void in_degrees(TIFF *tiff)
{
    static const uint16_t keys[] = {1, 1, 0, 2, 1024, 0, 1, 2, 2048, 0, 1, 4326};
    add_frame(tiff, keys, COUNT_OF(keys), 65.25);
}

static void in_feet_at_points(TIFF *tiff)
{
    static const uint16_t keys[] = {1, 1, 0,    4, 1024, 0,    1,    1, 1025, 0,
                                    1, 2, 3072, 0, 1,    2222, 3076, 0, 1,    9002};
    add_frame(tiff, keys, COUNT_OF(keys), 100);
}

static void turned_in_web_mercator(TIFF *tiff)
{
    add_tag(tiff, 34264, TIFF_DOUBLE, 16, (double[16]){3, 4, 0, 10, 4, -3, 0, 20, [15] = 1});
    add_tag(tiff, 34735, TIFF_SHORT, 8, (uint16_t[]){1, 1, 0, 1, 3072, 0, 1, 3857});
    add_no_data(tiff);
}

static void in_tenths_of_feet(TIFF *tiff)
{
    static const char items[] = "<Item role=\"scale\">0.1</Item><Item role=\"unittype\">ft</Item>";
    add_tag(tiff, 42112, TIFF_ASCII, sizeof items, items);
    add_no_data(tiff);
}

static void in_half_feet_above_a_datum(TIFF *tiff)
{
    add_tag(tiff, 33550, TIFF_DOUBLE, 3, (double[]){1, 1, 0.5});
    add_tag(tiff, 34735, TIFF_SHORT, 8, (uint16_t[]){1, 1, 1, 1, 4096, 0, 1, 8228});
    add_no_data(tiff);
}

static const struct {
    void (*add_tags)(TIFF *tiff);
    georeference frame;
    const char *refusal; /* of a radius */
} frames[] = {
    {in_degrees, {true, {10, 65.25}, {0.5, 0}, {0, -0.5}, GEOGRAPHIC, 4326}, "2 times as high"},
    {in_feet_at_points, {true, {9.75, 100.25}, {0.5, 0}, {0, -0.5}, PROJECTED, 2222, 0.3048}, ""},
    {turned_in_web_mercator, {true, {10, 20}, {3, 4}, {4, -3}, WEB_MERCATOR, 3857}, ""},
    {add_no_data, {false}, ""},
    {in_tenths_of_feet, {.height_metres = 0.03048}, ""},
    {in_half_feet_above_a_datum, {.height_metres = 0.1524}, ""},
};

START_TEST(a_geotiff_has_a_frame)
{
    span file = encode((kind){32,
                              GREY,
                              DEFLATE,
                              {1},
                              {-9999.9},
                              "",
                              SAMPLEFORMAT_IEEEFP,
                              .add_tags = frames[_i].add_tags});
    call *call = read_body("goal=fewest&radius=2", file);
    assert_contains(call->error.detail, frames[_i].refusal);
    ck_assert_int_eq(call->error.code, *frames[_i].refusal ? CONFLICTING_PARAMETERS : NO_ERROR);
    free_call(call);

    error error = {0};
    scope scope = scope_without_limits(&error);
    input input;
    raster raster;
    ck_assert(input_open(&input, &scope, file) && is_raster(&input));
    ck_assert(read_raster(&scope, &input, LUMA_ON_WHITE, &raster));
    const georeference *found = &raster.frame, *right = &frames[_i].frame;
    ck_assert(found->is_given == right->is_given && found->projection == right->projection);
    ck_assert(found->epsg == right->epsg && found->unit_metres == right->unit_metres);
    ck_assert_double_eq_tol(found->height_metres,
                            right->height_metres > 0 ? right->height_metres : 1, 1e-9);
    ck_assert(found->origin.x == right->origin.x && found->origin.y == right->origin.y);
    ck_assert(found->column.x == right->column.x && found->column.y == right->column.y);
    ck_assert(found->row.x == right->row.x && found->row.y == right->row.y);
    ck_assert(raster.numbers[0] == 1 && isnan(raster.numbers[8]));
    raster_free(&raster);
    input_close(&input);
}
END_TEST

/* What a TIFF's own tags mean for a plan. */
static const struct {
    kind kind;
    const char *query, *said;
} plans[] = {
    {{16, GREY, DEFLATE, {1}, {2}, .add_tags = in_feet_at_points}, "", "EPSG::2222"},
    {{16, GREY, DEFLATE, {1}, {2}, .add_tags = in_feet_at_points}, "units=m", "unit is 0.3048 m"},
    {{16, GREY, DEFLATE, {65535}, {0}}, "resolution=0.1", "walls"},
    {{16, GREY, DEFLATE, {65535}, {0}}, "resolution=30", "-a_nodata 65535"},
};

START_TEST(a_tiff_is_a_plan)
{
    call *call = finished(new_call(&plan_operation, plans[_i].query, encode(plans[_i].kind)));
    assert_contains(call->error.code ? call->error.detail : call->reply.data, plans[_i].said);
    free_call(call);
}
END_TEST

START_TEST(a_raster_is_turned_and_keeps_its_alpha_if_asked)
{
    kind kind = {8,
                 PHOTOMETRIC_RGB,
                 DEFLATE,
                 {255, 0, 0, 255},
                 {0, 0, 0, 51},
                 .samples = 4,
                 .alpha = STRAIGHT,
                 .orientation = ORIENTATION_RIGHTTOP};
    error error = {0};
    scope scope = scope_without_limits(&error);
    input input;
    raster luma, mean;
    ck_assert(input_open(&input, &scope, encode(kind)));
    ck_assert(read_raster(&scope, &input, LUMA_ON_WHITE, &luma) && !luma.alpha);
    ck_assert(read_raster(&scope, &input, MEAN_AND_ALPHA, &mean) && mean.height == WIDTH);
    ck_assert(luma.is_turned);
    int wrong = 0;
    for (int i = 0; i < HEIGHT * WIDTH; i++) {
        bool cell = is_cell(HEIGHT - 1 - i % HEIGHT, i / HEIGHT);
        wrong += luma.grey[i] != (cell ? 76 : 204) || mean.grey[i] != (cell ? 85 : 0) ||
                 mean.alpha[i] != (cell ? 255 : 51);
    }
    ck_assert_int_eq(wrong, 0);
    raster_free(&luma);
    raster_free(&mean);
    input_close(&input);
}
END_TEST

void add_forms_tiff_tests(TCase *tests)
{
    ADD_TABLE(tests, every_kind_is_read_in_strips_and_in_tiles, kinds);
    tcase_add_test(tests, a_picture_is_turned_as_its_tag_says);
    tcase_add_test(tests, what_is_no_one_board_is_refused);
    tcase_add_test(tests, sizes_are_checked_before_decoding);
    tcase_add_test(tests, a_tiff_that_is_cut_short_is_refused);
    tcase_add_test(tests, tags_that_share_their_data_are_refused);
    tcase_add_test(tests, bytes_are_weights);
    ADD_TABLE(tests, a_geotiff_has_a_frame, frames);
    ADD_TABLE(tests, a_tiff_is_a_plan, plans);
    tcase_add_test(tests, a_raster_is_turned_and_keeps_its_alpha_if_asked);
}
