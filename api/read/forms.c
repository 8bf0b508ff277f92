/*
 * The forms that name themselves. Each is read by its own rules or refused by its name, and never
 * left to the general readers of text, which would take its header for a title.
 */
#include "read/arrays/samples.h"
#include "read/text/text.h"
#include "read/tiff/tiff.h"

#define TO_PNG(extension) "; convert it with: magick plan." extension " plan.png"
#define UNPACK "; unpack it first, and send it with no Content-Encoding"
#define DXF                                                                                        \
    "a DXF drawing; convert it with: ogr2ogr -f GeoJSON plan.geojson plan.dxf, and send that to "  \
    "/coverage (gridward coverage) with units and layers"
#define AS_CSV "; save the rows as CSV"

static const form binary_forms[] = {
    {LITERAL("\x89PNG"), .read = read_png, .is_compressed = true},
    {LITERAL("\xff\xd8\xff"), .read = read_jpeg, .is_compressed = true},
    {.recognises = is_tiff, .read = read_tiff},
    {.recognises = is_raw_netpbm, .read = read_netpbm},
    {LITERAL("\x93NUMPY"), .read = read_npy},
    {LITERAL("%PDF-"),
     .refusal = "a PDF document; convert it with: pdftoppm -png -r 150 -singlefile plan.pdf plan"},
    {LITERAL("RIFF????WEBP"),
     .refusal = "a WebP picture; convert it with: dwebp plan.webp -o plan.png"},
    {LITERAL("GIF8"), .refusal = "a GIF picture" TO_PNG("gif")},
    {LITERAL("BM????\0\0\0\0"), .refusal = "a BMP picture" TO_PNG("bmp")},
    {LITERAL("\0\0\0?ftyp"), .refusal = "a HEIC or AVIF picture" TO_PNG("heic")},
    {LITERAL("P7\nWIDTH"), .refusal = "a PAM picture" TO_PNG("pam")},
    {LITERAL("AC10??\0"),
     .refusal = "a DWG drawing; export it as a PNG picture, or as DXF for ogr2ogr and /coverage"},
    {LITERAL("AutoCAD Binary DXF"), .refusal = DXF},
    {LITERAL("\x1f\x8b"), .refusal = "a gzip file" UNPACK},
    {LITERAL("\3757zXZ"), .refusal = "an xz file" UNPACK},
    {LITERAL("\x28\xb5\x2f\xfd"), .refusal = "a Zstandard file" UNPACK},
    {LITERAL("PK\x03\x04"), .refusal = "a workbook (xlsx, ods), an .npz or another zip file; save "
                                       "the sheet as CSV, or the array with numpy.save"},
    {LITERAL("\xd0\xcf\x11\xe0"), .refusal = "an xls workbook; save the sheet as CSV"},
    {LITERAL("MATLAB ?.? MAT-file"), .refusal = "a MAT-file; use writematrix"},
    {LITERAL("{\\rtf"), .refusal = "an RTF document; save it as plain text"},
    {LITERAL("\xff\xfe\0\0"), .refusal = "UTF-32 text; save it as UTF-8"},
    {LITERAL("\0\0\xfe\xff"), .refusal = "UTF-32 text; save it as UTF-8"},
};

static const form text_forms[] = {
    {.recognises = is_netpbm, .read = read_netpbm},
    {.recognises = is_moving_ai, .read = read_moving_ai},
    {.recognises = is_ascii_grid, .read = read_ascii_grid},
    {.recognises = is_octave, .read = read_octave},
    {.recognises = is_dxf, .refusal = DXF},
    {.recognises = is_ros_map,
     .refusal = "the YAML of a ROS map; send the picture that it names as the board, or both to "
                "/coverage, as its parts frame and picture (gridward coverage map.yaml)"},
    {.recognises = is_printed_occupancy_grid, .refusal = OCCUPANCY_GRID},
    {.recognises = is_king_out, .read = read_king_out},
    {.recognises = is_list_of_guardians,
     .refusal = "a list of guardians, which has no board; send it as pins or start"},
    {LITERAL("IMPOSSIBLE"), .refusal = "the answer IMPOSSIBLE, which has no map"},
    {.recognises = is_svg,
     .refusal = "an SVG picture; convert it with: rsvg-convert plan.svg -o plan.png"},
    {.recognises = is_markup,
     .refusal = "XML or HTML; save a table as CSV, and a Tiled map as JSON (.tmj)"},
    {LITERAL("%%MatrixMarket"), .refusal = "a Matrix Market file" AS_CSV},
    {LITERAL("DSAA\n"), .refusal = "a Surfer grid; convert it with: gdal_translate -of AAIGrid"},
    {LITERAL("/* XPM */"), .refusal = "an XPM picture" TO_PNG("xpm")},
    {.recognises = is_r_matrix,
     .refusal = "a matrix as R prints it; use write.table(m, row.names=FALSE, col.names=FALSE)"},
    {.recognises = is_matlab_matrix,
     .refusal = "a matrix as MATLAB writes it; use writematrix, or write a row on each line"},
    {.recognises = is_json_in_a_string,
     .refusal = "JSON inside a JSON string; encode it only once"},
    {.recognises = is_program_literal,
     .refusal = "an array as a program writes it; send it as JSON, or a row on each line"},
    {.recognises = is_form_field,
     .refusal = "a field of a web form; send the board itself as the body (curl --data-binary "
                "@file), or as a file (curl -F board=@file)"},
    {.recognises = has_joined_lines, .read = fail_on_joined_lines},
};

static bool has_magic(span bytes, span magic)
{
    if (span_length(bytes) < span_length(magic))
        return false;
    for (size_t i = 0; i < span_length(magic); i++)
        if (magic.start[i] != '?' && magic.start[i] != bytes.start[i])
            return false;
    return true;
}

static const form *find_form(const form *forms, size_t count, const source *source)
{
    for (const form *form = forms; form < forms + count; form++)
        if (form->recognises ? form->recognises(source) : has_magic(source->rest, form->magic))
            return form;
    return NULL;
}

const form *binary_form_of(span bytes)
{
    return find_form(binary_forms, COUNT_OF(binary_forms), &(source){.rest = bytes});
}

const form *text_form_of(const source *source)
{
    return find_form(text_forms, COUNT_OF(text_forms), source);
}

bool holds_picture(span bytes)
{
    const form *form = binary_form_of(bytes);
    return form ? form->read == read_png || form->read == read_jpeg || form->read == read_netpbm ||
                      form->read == read_tiff
                : is_netpbm(&(source){.rest = span_trim_start(without_bom(bytes))});
}

bool holds_positions(span bytes)
{
    return is_list_of_guardians(&(source){.rest = without_bom(bytes)});
}

bool is_raster(const input *input)
{
    source source = {.rest = span_trim_start(input->text)};
    return !input->json && (input->binary || is_netpbm(&source) || is_ascii_grid(&source));
}

bool refuse_form(const form *form, error *error)
{
    return fail(error, INVALID_BOARD, "this is %s", form->refusal);
}

bool read_text(reader *reader, span text)
{
    source filled = {reader, span_trim_start(text)};
    reader->text = text;
    const form *form = text_form_of(&filled);
    if (!form)
        return read_plain_text(&(source){reader, text});
    return form->read ? form->read(&filled) : refuse_form(form, reader->scope->error);
}
