/*
 * How fast boards are read and replies are written, and the memory that reading takes. Times are
 * the least of several runs, in CPU time. A peer is the library alone, on the same bytes.
 */
#include "support/encoders.h"
#include "support/families.h"
#include "support/grids.h"
#include "support/readings.h"
#include "support/require.h"

#include <math.h>
#include <time.h>

enum { SIDE = 2000, ROUNDS = 3, PLAN_HEIGHT = 6000, PLAN_WIDTH = 8000 };

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static double seconds_to_read(const char *query, span body)
{
    double fastest = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        call *call = new_call(GUARDIANS, query, body);
        double start = cpu_seconds();
        REQUIRE(!parsed(call)->error.code);
        fastest = fmin(fastest, cpu_seconds() - start);
        free_call(call);
    }
    return fastest;
}

static double seconds_for(void (*peer)(span), span body)
{
    double fastest = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_seconds();
        peer(body);
        fastest = fmin(fastest, cpu_seconds() - start);
    }
    return fastest;
}

/* The least budget under which the body is read, the body included, to a tenth of a byte. */
static double bytes_a_cell(span body)
{
    double refused = (double)span_length(body) / (double)(SIDE * SIDE), enough = refused + 25.6;
    while (enough - refused > 0.11) {
        double middle = (refused + enough) / 2;
        call *call = new_call(GUARDIANS, "", body);
        call->scope.account.budget->limit = (size_t)(middle * (double)(SIDE * SIDE));
        *(parsed(call)->error.code ? &refused : &enough) = middle;
        free_call(call);
    }
    REQUIRE(enough < (double)span_length(body) / (double)(SIDE * SIDE) + 25);
    return enough;
}

/* ---- Text and JSON ---- */

static void parse_with_jansson(span body)
{
    json_t *root = json_loadb(body.start, span_length(body), 0, NULL);
    REQUIRE(root);
    json_decref(root);
}

/* How rows are written: the grid's start, between cells, between rows, its end, and the cells. */
typedef struct style {
    const char *start, *between_cells, *between_rows, *end, *removed_and_cell;
} style;

static const style arrays = {"[[", ",", "],[", "]]", "01"};

static void put_grid(FILE *out, const gw_grid *cells, style style)
{
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            fputs(column ? style.between_cells : row ? style.between_rows : style.start, out);
            fputc(style.removed_and_cell[gw_grid_get(cells, row, column)], out);
        }
    fputs(style.end, out);
}

static void measure_reading(const char *name, const gw_grid *cells, style style, bool weighted)
{
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    fputs(weighted ? "{\"grid\":" : "", out);
    put_grid(out, cells, style);
    if (weighted)
        put_grid(out, cells, (struct style){",\"weights\":[[", ",", "],[", "]]}", "37"});
    fclose(out);
    span body = span_from(text, length);
    printf("| %s | %.0f | ", name, (double)length / seconds_to_read("", body) / 1e6);
    if (holds_json(body))
        printf("%.0f ", (double)length / seconds_for(parse_with_jansson, body) / 1e6);
    printf("| %.1f |\n", bytes_a_cell(body));
    free(text);
}

static void measure_writing(const char *name, const char *query, const char *body)
{
    double fastest = INFINITY;
    size_t bytes = 0;
    for (int round = 0; round < ROUNDS; round++) {
        call *call = run_call(GUARDIANS, query, body);
        REQUIRE(!call->error.code);
        fastest = fmin(fastest, call->seconds[STAGE_RENDER]);
        bytes = call->reply.length;
        free_call(call);
    }
    printf("| %s | %.0f | | |\n", name, (double)bytes / fastest / 1e6);
}

static void measure_text(void)
{
    gw_grid *cells = family_board("holes35", SIDE, 1);
    char *king = king_in(cells);
    puts("\n| 2000 x 2000 | MB/s | jansson alone, MB/s | bytes a cell, with the body |\n"
         "|---|--:|--:|--:|");
    measure_reading("reading king.in", cells, (style){"2000 2000\n", " ", "\n", "\n", "01"}, false);
    measure_reading("reading a drawing", cells, (style){"", "", "\n", "\n", "#."}, false);
    measure_reading("reading CSV", cells, (style){"", ",", "\r\n", "\r\n", "01"}, false);
    measure_reading("reading JSON row strings", cells, (style){"[\"", "", "\",\"", "\"]", "#."},
                    false);
    measure_reading("reading JSON arrays", cells, arrays, false);
    measure_reading("reading JSON arrays with weights", cells, arrays, true);
    measure_writing("writing text", "format=text", king);
    measure_writing("writing JSON", "", king);
    free(king);
    gw_grid_free(cells);
}

/* ---- Pictures ---- */

/* Rooms with walls 3 pixels thick, and a door in each. The subject is the value of white. */
static unsigned plan_sample(const void *white, int x, int y, int channel)
{
    bool wall = (x % 410 < 3 && y % 330 > 60) || (y % 330 < 3 && x % 410 > 60);
    return wall && channel < 3 ? 0 : *(const unsigned *)white;
}

static void decode_with_libpng(span file)
{
    static uint8_t row[4 * PLAN_WIDTH];
    FILE *in = fmemopen((void *)file.start, span_length(file), "r");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, in);
    png_read_info(png, info);
    png_set_packing(png);
    for (int y = 0; y < PLAN_HEIGHT; y++)
        png_read_row(png, row, NULL);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(in);
}

static void decode_with_libjpeg(span file)
{
    static uint8_t row[3 * PLAN_WIDTH];
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, (const unsigned char *)file.start, span_length(file));
    jpeg_read_header(&jpeg, TRUE);
    jpeg_start_decompress(&jpeg);
    for (int y = 0; y < PLAN_HEIGHT; y++)
        jpeg_read_scanlines(&jpeg, &(JSAMPROW){row}, 1);
    jpeg_destroy_decompress(&jpeg);
}

static void measure_picture(const char *name, span file, void (*decode)(span))
{
    double ours = seconds_to_read("cell=10", file), bare = seconds_for(decode, file);
    printf("| %s | %.0f | %.0f | %.2f |\n", name, 1e3 * ours, 1e3 * bare, ours / bare);
    free_bytes(file);
}

static void measure_png(const char *name, png_kind kind, unsigned white)
{
    raster plan = {PLAN_HEIGHT, PLAN_WIDTH, plan_sample, &white};
    measure_picture(name, encode_png(plan, kind), decode_with_libpng);
}

static void measure_pictures(void)
{
    static const png_color palette[] = {{0, 0, 0}, {255, 255, 255}};
    raster plan = {PLAN_HEIGHT, PLAN_WIDTH, plan_sample, &(unsigned){255}};
    puts("\n| 8000 x 6000, `cell=10` | reading, ms | decoding alone to a byte a sample, ms | ratio "
         "|\n"
         "|---|--:|--:|--:|");
    measure_png("PNG, 1 bit", (png_kind){PNG_COLOR_TYPE_GRAY, 1}, 1);
    measure_png("PNG, grey", (png_kind){PNG_COLOR_TYPE_GRAY, 8}, 255);
    measure_png("PNG, palette",
                (png_kind){PNG_COLOR_TYPE_PALETTE, 8, .colours = 2, .palette = palette}, 1);
    measure_png("PNG, RGB", (png_kind){PNG_COLOR_TYPE_RGB, 8}, 255);
    measure_png("PNG, RGBA", (png_kind){PNG_COLOR_TYPE_RGB_ALPHA, 8}, 255);
    measure_picture("JPEG, colour", encode_jpeg(plan, (jpeg_kind){JCS_RGB}), decode_with_libjpeg);
}

int main(void)
{
    calls_prepare();
    measure_text();
    measure_pictures();
    return 0;
}
