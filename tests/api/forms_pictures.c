/* Pictures and NumPy arrays as boards. */
#include "suites.h"

#include "support/encoders.h"
#include "support/families.h"
#include "support/grids.h"
#include "support/readings.h"

#include <stdlib.h>

static void assert_board(const char *query, span body, const char *expected)
{
    call *call = read_body(query, body);
    ck_assert_str_eq(call->error.detail, "");
    char *board = board_text(board_of(call)->cells, NULL);
    ck_assert_str_eq(board, expected);
    free(board);
    free_call(call);
}

static void assert_refused_with(const char *query, span body, error_code code, const char *detail)
{
    call *call = read_body(query, body);
    assert_contains(call->error.detail, detail);
    ck_assert_int_eq(call->error.code, code);
    free_call(call);
}

static void assert_refused(span body, error_code code, const char *detail)
{
    assert_refused_with("", body, code, detail);
}

/* ---- PNG: every colour type and depth, against the rule in fractions ---- */

static const png_color palette[] = {{0, 0, 0}, {255, 255, 255}, {255, 240, 0}, {0, 255, 255}};
static const png_byte alphas[] = {40, 255, 255};

static const png_kind png_kinds[] = {
    {PNG_COLOR_TYPE_GRAY, 1},
    {PNG_COLOR_TYPE_GRAY, 2},
    {PNG_COLOR_TYPE_GRAY, 4},
    {PNG_COLOR_TYPE_GRAY, 8},
    {PNG_COLOR_TYPE_GRAY, 16},
    {PNG_COLOR_TYPE_GRAY, 2, .transparent = &(const png_color_16){.gray = 1}},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 8},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 16},
    {PNG_COLOR_TYPE_RGB, 8},
    {PNG_COLOR_TYPE_RGB, 16},
    {PNG_COLOR_TYPE_RGB_ALPHA, 8},
    {PNG_COLOR_TYPE_RGB_ALPHA, 16},
    {PNG_COLOR_TYPE_PALETTE, 1, .palette = palette, .colours = 2},
    {PNG_COLOR_TYPE_PALETTE, 2, .palette = palette, .colours = 4},
    {PNG_COLOR_TYPE_PALETTE, 4, .palette = palette, .colours = 4},
    {PNG_COLOR_TYPE_PALETTE, 8, .palette = palette, .colours = 4, .alphas = alphas,
     .alpha_count = 3},
};

static unsigned random_sample(const void *subject, int x, int y, int channel)
{
    const png_kind *kind = subject;
    uint64_t state = (uint64_t)(x << 16 | y << 4 | channel) * UINT64_C(0x9e3779b97f4a7c15);
    return random_below(&state, kind->palette ? (uint32_t)kind->colours : 1U << kind->depth);
}

static double grey_level(const png_kind *kind, int x, int y)
{
    double white = (1 << kind->depth) - 1, value[4];
    unsigned first = random_sample(kind, x, y, 0);
    for (int i = 0; i < 4; i++)
        value[i] = random_sample(kind, x, y, i) / white;
    bool coloured = kind->colour_type & PNG_COLOR_MASK_COLOR;
    double alpha = kind->colour_type & PNG_COLOR_MASK_ALPHA ? value[coloured ? 3 : 1]
                   : kind->transparent                      ? first != kind->transparent->gray
                   : (int)first < kind->alpha_count         ? kind->alphas[first] / 255.0
                                                            : 1;
    if (kind->palette) {
        value[0] = palette[first].red / 255.0;
        value[1] = palette[first].green / 255.0;
        value[2] = palette[first].blue / 255.0;
    }
    double grey = coloured ? 0.299 * value[0] + 0.587 * value[1] + 0.114 * value[2] : value[0];
    return grey * alpha + 1 - alpha;
}

static void check_png(png_kind kind, raster raster, int cell, bool invert, double threshold)
{
    gw_grid *dark = empty_grid((raster.height + cell - 1) / cell, (raster.width + cell - 1) / cell);
    for (int y = 0; y < raster.height; y++)
        for (int x = 0; x < raster.width; x++)
            if ((grey_level(&kind, x, y) < threshold) != invert)
                gw_grid_set(dark, y / cell, x / cell, true);
    char query[64], *expected = board_text(dark, NULL);
    for (char *c = expected; *c; c++)
        *c = (char)(*c == '/' ? '/' : '.' + '#' - *c);
    snprintf(query, sizeof query, "cell=%d&invert=%d&threshold=%f", cell, invert, threshold);
    span png = encode_png(raster, kind);
    if (strchr(expected, '.'))
        assert_board(query, png, expected);
    else
        assert_refused_with(query, png, INVALID_BOARD, "change threshold");
    free_bytes(png);
    free(expected);
    gw_grid_free(dark);
}

START_TEST(every_kind_of_png_is_read)
{
    uint64_t random = 1;
    for (size_t i = 0; i < 12 * COUNT_OF(png_kinds); i++) {
        png_kind kind = png_kinds[i / 12];
        kind.interlaced = i % 2;
        raster raster = {1 + (int)random_below(&random, 12),
                         1 + (int)random_below(&random, i % 4 ? 70 : 4), random_sample, &kind};
        int cell = 1 + (int)(i / 2 % 3);
        bool invert = i % 12 >= 6;
        double low = cell > 1 ? 0.150001 : 0.450001;
        check_png(kind, raster, cell, invert, invert ? 1 - low : low);
    }
}
END_TEST

static unsigned last_index(const void *subject, int x, int y, int channel)
{
    (void)subject;
    return (unsigned)(x + y + channel) % 4;
}

START_TEST(an_index_past_the_palette_is_refused)
{
    png_kind kind = {PNG_COLOR_TYPE_PALETTE, 2, .palette = palette, .colours = 3};
    span png = encode_png((raster){1, 4, last_index}, kind);
    assert_refused(png, INVALID_BOARD, "no colour");
    free_bytes(png);
}
END_TEST

/* ---- JPEG: squares of 16 pixels, which it keeps well ---- */

static unsigned block_sample(const void *subject, int x, int y, int channel)
{
    (void)subject;
    (void)channel;
    return y < 16 && x < 32 ? 0 : 255;
}

static const raster blocks = {32, 48, block_sample};

START_TEST(every_kind_of_jpeg_is_read)
{
    static const J_COLOR_SPACE spaces[] = {JCS_GRAYSCALE, JCS_RGB, JCS_CMYK};
    for (int i = 0; i < 6; i++) {
        span jpeg = encode_jpeg(blocks, (jpeg_kind){spaces[i / 2], i % 2});
        assert_board("cell=16", jpeg, "##./...");
        free_bytes(jpeg);
    }
}
END_TEST

START_TEST(a_jpeg_is_turned_as_exif_says)
{
    static const char *const shown[] = {"##./...",  ".##/...",  ".../.##",  ".../##.",
                                        "#./#./..", ".#/.#/..", "../.#/.#", "../#./#."};
    char big[] = "Exif\0\0MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0?\0\0\0\0\0";
    char little[] = "Exif\0\0II*\0\x08\0\0\0\1\0\x12\x01\3\0\1\0\0\0?\0\0\0\0\0\0";
    for (int i = 0; i < 8; i++) {
        big[25] = little[24] = (char)(i + 1);
        span exif = span_from(i % 2 ? big : little, sizeof big);
        span jpeg = encode_jpeg(blocks, (jpeg_kind){JCS_GRAYSCALE, .app1 = exif});
        assert_board("cell=16", jpeg, shown[i]);
        free_bytes(jpeg);
    }
}
END_TEST

/* Frees `file`, and gives it with `added` before its byte `at`. */
static span spliced(span file, size_t at, span added)
{
    char *bytes = malloc(span_length(file) + span_length(added));
    char *end = mempcpy(mempcpy(bytes, file.start, at), added.start, span_length(added));
    end = mempcpy(end, file.start + at, span_length(file) - at);
    free_bytes(file);
    return (span){bytes, end};
}

#define TURNED "MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0"

START_TEST(the_first_exif_block_of_a_jpeg_counts)
{
    span plain = encode_jpeg(
        blocks, (jpeg_kind){JCS_GRAYSCALE, .app1 = LITERAL("Exif\0\0MM\0*\0\0\0\x08\0\0")});
    span jpeg = spliced(plain, 2,
                        (span)LITERAL("\xff\xe1\0\x22"
                                      "Exif\0\0" TURNED));
    assert_board("cell=16", jpeg, ".#/.#/..");
    free_bytes(jpeg);
}
END_TEST

START_TEST(a_png_is_turned_wherever_its_exif_stands)
{
    enum { AFTER_HEADER = 33, END = 12 };
    for (int i = 0; i < 2; i++) {
        span png = encode_png(blocks, (png_kind){PNG_COLOR_TYPE_GRAY, 8, i});
        png = spliced(png, i ? span_length(png) - END : AFTER_HEADER,
                      (span)LITERAL("\0\0\0\x1a"
                                    "eXIf" TURNED "\xd6\x67\x4b\x69"));
        assert_board("cell=16", png, ".#/.#/..");
        free_bytes(png);
    }
}
END_TEST

/* Cameras pad before the last marker, and some phones leave a scan's unused fields at 0. */
START_TEST(a_jpeg_is_read_in_spite_of_a_harmless_warning)
{
    enum { LAST_COEFFICIENT = 8 };
    span jpeg = encode_jpeg(blocks, (jpeg_kind){JCS_GRAYSCALE});
    jpeg = spliced(jpeg, span_length(jpeg) - 2, span_of("more padding than a decoder reads ahead"));
    assert_board("cell=16", jpeg, "##./...");
    ((char *)span_search(jpeg, span_of("\xff\xda")))[LAST_COEFFICIENT] = 0;
    assert_board("cell=16", jpeg, "##./...");
    free_bytes(jpeg);
}
END_TEST

/* ---- Netpbm and NumPy ---- */

#define NPY(header, values) LITERAL("\x93NUMPY\1\0\x40\0" header "\n" values)
#define NPY_2_BY_2(type, order, values)                                                            \
    NPY("{'descr': '" type "', 'fortran_order': " order " 'shape': (2, 2), }    ", values)

static const struct {
    span body;
    const char *board, *query;
} readable[] = {
    {LITERAL("P4\n9 2\n\x80\x80\x7f\x7f"), "#.......#/.#######."},
    {LITERAL("P5 # ROS\n4 1 255\n\xfe\xcd\xcf\xce"), ".#.#"},
    {LITERAL("P5 4 1 255#c\n\n\r \xff"), "###."},
    {LITERAL("P5 2 1 1000 \x03\x2a\x03\x29"), ".#"},
    {LITERAL("P5 2 1 100 \x51\x50"), ".#"},
    {LITERAL("P6 2 1 255\n\xff\xff\0\0\xff\xff"), ".#"},
    {LITERAL("P3 2 1 65535 65535 65535 0  0 65535 65535\n"), ".#"},
    {LITERAL("P2 3 1 4 0 1 4"), "...", "threshold=0"},
    {LITERAL("P2 3 1 4 0 3 4"), "##.", "threshold=1"},
    {LITERAL("P1 3 3 000 000 001"), "../.#", "cell=2"},
    {NPY_2_BY_2("|b1", "False,", "\1\1\0\1"), "../#."},
    {NPY_2_BY_2("|u1", "True, ", "\1\1\0\1"), ".#/.."},
    {NPY_2_BY_2("|i1", "False,", "\xff\1\0\x80"), ".#/#.", "open_values=-128..-1"},
    {NPY_2_BY_2(">i2", "False,", "\0\1\1\0\xff\xfe\0\0"), ".#/.#", "open_values=1,-2"},
    {NPY_2_BY_2("<u4", "False,", "\1\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0"), ".#/#."},
    {NPY_2_BY_2("<f2", "False,", "\0\x3c\0\x80\0\x38\0\x7e"), ".#/.#", "open_values=0.5..1"},
    {NPY_2_BY_2("<f4", "False,", "\0\0\x80\x3f\0\0\0\0\0\0\0\x80\0\0\x80\x3f"), ".#/#."},
    {NPY_2_BY_2(">f8", "False,",
                "\x3f\xf0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x3f\xf0\0\0\0\0\0\0"),
     ".#/#."},
    {NPY_2_BY_2("<f4", "False,", "\0\0\0\0\xcd\xcc\xcc\x3d\xce\xcc\xcc\x3d\0\0\x80\x7f"), "../##",
     "open_values=0..0.1"},
    {NPY_2_BY_2("<f2", "False,", "\x66\x2e\x67\x2e\2\0\0\x7c"), ".#/.#",
     "open_values=0.1,1e-7,7e4..1e9"},
    {LITERAL("\x93NUMPY\2\0\x35\0\0\0{'shape':(1L,1L),'fortran_order':False,'descr':'<i8'}"
             "\1\0\0\0\0\0\0\0"),
     "."},
};

START_TEST(raw_forms_are_read)
{
    for (size_t i = 0; i < COUNT_OF(readable); i++)
        assert_board(readable[i].query, readable[i].body, readable[i].board);
}
END_TEST

static const struct {
    span body;
    const char *detail;
    error_code code;
} refused[] = {
    {LITERAL("P5 2 1 255\n\xff\xff\xff"), "has more", INVALID_BOARD},
    {LITERAL("P1 2 1 0 0 0"), "has more", INVALID_BOARD},
    {LITERAL("P2 2 1 9 1"), "has fewer", INVALID_BOARD},
    {LITERAL("P2 1 1 9 10"), "its maximum", INVALID_BOARD},
    {LITERAL("P5 1 1 9 \xff"), "its maximum", INVALID_BOARD},
    {LITERAL("P2 2 1 255 0 1"),
     "no light cell; change threshold, or swap light and dark with invert", INVALID_BOARD},
    {LITERAL("P5 1 1 0 \0"), "value of white", INVALID_BOARD},
    {LITERAL("P5 0 1 255 "), "at least 1 row", INVALID_BOARD},
    {LITERAL("P4 20000 20000\n"), "20000 x 20000 pixels", PICTURE_TOO_LARGE},
    {LITERAL("P4 1 99999999999999999999\n"), "pixels a side", PICTURE_TOO_LARGE},
    {LITERAL("P4 8000 6000\n"), "cell=", TOO_MANY_CELLS},
    {LITERAL("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\1\x86\xa0\0\1\x86\xa0\x08\0\0\0\0\x8d\x39\x54\x14"
             "\0\0\0\1IDAT"),
     "100000 x 100000 pixels", PICTURE_TOO_LARGE},
    {NPY_2_BY_2("|u1", "False,", "\1\2\0\1"), "row 1, column 2: unknown value '2'", INVALID_BOARD},
    {NPY_2_BY_2("|u1", "False,", "\1\1\0\1\1"), "has 5", INVALID_BOARD},
    {NPY_2_BY_2("<U1", "False,", ""), "astype", INVALID_BOARD},
    {NPY("{'descr': '|u1', 'fortran_order': False, 'shape': (1, 1, 1), } ", "\1"), "two dimensions",
     INVALID_BOARD},
};

START_TEST(raw_faults_are_named)
{
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_refused(refused[i].body, refused[i].code, refused[i].detail);
}
END_TEST

/* ---- Damage ---- */

static void assert_every_prefix_is_refused(span file)
{
    for (size_t length = 1; length < span_length(file); length++) {
        call *call = read_body("", span_from(file.start, length));
        ck_assert_msg(call->error.code == INVALID_BOARD, "%zu bytes are read", length);
        free_call(call);
    }
}

START_TEST(half_a_file_is_never_a_board)
{
    span files[] = {encode_png(blocks, (png_kind){PNG_COLOR_TYPE_GRAY, 8}),
                    encode_png(blocks, (png_kind){PNG_COLOR_TYPE_RGB, 8, true}),
                    encode_jpeg(blocks, (jpeg_kind){JCS_GRAYSCALE}),
                    encode_jpeg(blocks, (jpeg_kind){JCS_RGB, true})};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_every_prefix_is_refused(files[i]);
        free_bytes(files[i]);
    }
    assert_every_prefix_is_refused((span)LITERAL("P6 2 1 255\n\xff\xff\0\0\xff\xff"));
    assert_every_prefix_is_refused((span)NPY_2_BY_2("|b1", "False,", "\1\1\0\1"));
}
END_TEST

START_TEST(a_png_with_any_byte_changed_is_refused)
{
    span png = encode_png(blocks, (png_kind){PNG_COLOR_TYPE_GRAY, 8});
    for (char *c = (char *)png.start; c < png.end; c++) {
        *c ^= 4;
        call *call = read_body("", png);
        ck_assert_msg(call->error.code, "byte %td may change", c - png.start);
        free_call(call);
        *c ^= 4;
    }
    free_bytes(png);
}
END_TEST

START_TEST(a_picture_is_read_or_refused_under_any_budget)
{
    span files[] = {encode_png(blocks, (png_kind){PNG_COLOR_TYPE_GRAY, 8}),
                    encode_jpeg(blocks, (jpeg_kind){JCS_RGB, true})};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        size_t spare = 0;
        for (bool done = false; !done; spare += 16 + spare / 8) {
            call *call = new_call(GUARDIANS, "cell=16&min_part=2", files[i]);
            call->scope.account.budget->limit = call->scope.account.held + spare;
            done = !parsed(call)->error.code;
            ck_assert(done ? gw_grid_count(board_of(call)->cells) == 4
                           : call->error.code == TOO_MUCH_MEMORY);
            free_call(call);
        }
        ck_assert_uint_gt(spare, 64 << 10); /* the library's own memory is charged */
        free_bytes(files[i]);
    }
}
END_TEST

void add_forms_pictures_tests(TCase *tests)
{
    tcase_add_test(tests, every_kind_of_png_is_read);
    tcase_add_test(tests, an_index_past_the_palette_is_refused);
    tcase_add_test(tests, every_kind_of_jpeg_is_read);
    tcase_add_test(tests, a_jpeg_is_turned_as_exif_says);
    tcase_add_test(tests, the_first_exif_block_of_a_jpeg_counts);
    tcase_add_test(tests, a_png_is_turned_wherever_its_exif_stands);
    tcase_add_test(tests, a_jpeg_is_read_in_spite_of_a_harmless_warning);
    tcase_add_test(tests, raw_forms_are_read);
    tcase_add_test(tests, raw_faults_are_named);
    tcase_add_test(tests, half_a_file_is_never_a_board);
    tcase_add_test(tests, a_png_with_any_byte_changed_is_refused);
    tcase_add_test(tests, a_picture_is_read_or_refused_under_any_budget);
}
