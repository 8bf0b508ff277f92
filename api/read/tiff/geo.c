/* Where a GeoTIFF lies, by the tags and keys of OGC GeoTIFF 1.1, and GDAL's two tags. */
#include "read/text/text.h"
#include "read/tiff/file.h"

enum {
    PIXEL_SCALE_TAG = 33550,
    TIE_POINT_TAG = 33922,
    TRANSFORMATION_TAG = 34264,
    KEYS_TAG = 34735,
    DOUBLES_TAG = 34736,
    TEXTS_TAG = 34737,
    METADATA_TAG = 42112,
    NO_DATA_TAG = 42113
};

enum {
    MODEL_KEY = 1024,
    RASTER_KEY = 1025,
    GEOGRAPHIC_KEY = 2048,
    PROJECTED_KEY = 3072,
    UNIT_KEY = 3076,
    UNIT_SIZE_KEY = 3077,
    VERTICAL_KEY = 4096,
    VERTICAL_UNIT_KEY = 4099
};

enum { MODEL_PROJECTED = 1, MODEL_GEOGRAPHIC = 2, PIXEL_IS_POINT = 2, USER_DEFINED = 32767 };

enum { METRE = 9001, FOOT, SURVEY_FOOT };

typedef struct tag_values {
    const void *values;
    uint32_t count;
} tag_values;

/* libtiff keeps a tag that it does not know with a count of 32 bits. It may come to know these. */
static tag_values values_of(const tiff_file *file, uint32_t tag, TIFFDataType type)
{
    const TIFFField *field = TIFFFindField(file->tiff, tag, TIFF_ANY);
    tag_values found = {0};
    uint16_t count = 0;
    if (!field || TIFFFieldDataType(field) != type)
        return found;
    if (TIFFFieldSetGetCountSize(field) == sizeof found.count)
        TIFFGetField(file->tiff, tag, &found.count, &found.values);
    else if (TIFFFieldPassCount(field) && TIFFGetField(file->tiff, tag, &count, &found.values))
        found.count = count;
    else if (type == TIFF_ASCII && !TIFFFieldPassCount(field) &&
             TIFFGetField(file->tiff, tag, &found.values))
        found.count = (uint32_t)strlen(found.values);
    return found;
}

static span text_of(const tiff_file *file, uint32_t tag)
{
    tag_values found = values_of(file, tag, TIFF_ASCII);
    span text = span_from(found.values, found.count);
    return take_until(&text, '\0');
}

bool tiff_no_data(const tiff_file *file, double *marker)
{
    return read_number(span_trim(text_of(file, NO_DATA_TAG)), marker);
}

/* A key is four shorts: its number, a tag or 0, a count, and an index in that tag or the value. */
static const uint16_t *find_key(const tiff_file *file, unsigned number, unsigned tag)
{
    tag_values keys = values_of(file, KEYS_TAG, TIFF_SHORT);
    for (size_t i = 1; i < keys.count / 4; i++) {
        const uint16_t *key = (const uint16_t *)keys.values + 4 * i;
        if (key[0] == number && key[1] == tag)
            return &key[3];
    }
    return NULL;
}

/* Both give 0 for a key that is missing. */
static int key_of(const tiff_file *file, unsigned number)
{
    const uint16_t *value = find_key(file, number, 0);
    return value ? *value : 0;
}

static double double_key_of(const tiff_file *file, unsigned number)
{
    const uint16_t *index = find_key(file, number, DOUBLES_TAG);
    tag_values doubles = values_of(file, DOUBLES_TAG, TIFF_DOUBLE);
    return index && *index < doubles.count ? ((const double *)doubles.values)[*index] : 0;
}

static double metres_in(int unit)
{
    return unit == METRE ? 1 : unit == FOOT ? 0.3048 : unit == SURVEY_FOOT ? 1200.0 / 3937 : 0;
}

/* The text of an element such as <Item name="SCALE" sample="0" role="scale">0.1</Item>. */
static span band_item(const tiff_file *file, const char *role)
{
    span text = text_of(file, METADATA_TAG);
    const char *found = span_search(text, span_of(role));
    span rest = {found ? found : text.end, text.end};
    take_until(&rest, '>');
    return span_trim(take_until(&rest, '<'));
}

/* A vertical system implies its unit, so GeoTIFF 1.1 leaves that out. These are all in feet. */
static int height_unit(const tiff_file *file)
{
    static const int in_feet[] = {5702, 5754, 6130, 6131, 6132, 6360, 8050, 8052, 8228};
    span name = band_item(file, "role=\"unittype\"");
    bool is_foot = span_is_any_case(name, "ft") || span_is_any_case(name, "feet") ||
                   span_is_any_case(name, "ftUS") || span_search(name, span_of("oot"));
    for (size_t i = 0; i < COUNT_OF(in_feet); i++)
        is_foot |= key_of(file, VERTICAL_KEY) == in_feet[i];
    int unit = key_of(file, VERTICAL_UNIT_KEY);
    return metres_in(unit) > 0 ? unit : is_foot ? FOOT : METRE;
}

/* With a vertical system, GDAL keeps the scale in the third of the pixel's. An offset hides
 * nothing. */
static double height_scale(const tiff_file *file)
{
    tag_values pixel = values_of(file, PIXEL_SCALE_TAG, TIFF_DOUBLE);
    double scale = 0;
    if (!read_signed(band_item(file, "role=\"scale\""), &scale) && pixel.count >= 3 &&
        key_of(file, VERTICAL_KEY))
        scale = ((const double *)pixel.values)[2];
    return isnormal(scale) ? scale : 1;
}

/* Esri's programs and older ones give it no code, but name it. */
static bool is_web_mercator(const tiff_file *file, int epsg)
{
    static const char *const names[] = {"Pseudo-Mercator", "Pseudo_Mercator", "Web_Mercator",
                                        "Popular Visualisation"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (span_search(text_of(file, TEXTS_TAG), span_of(names[i])))
            return true;
    return is_mercator_code(epsg);
}

static void read_projection(const tiff_file *file, georeference *frame)
{
    int model = key_of(file, MODEL_KEY), unit = key_of(file, UNIT_KEY);
    int code = key_of(file, model == MODEL_GEOGRAPHIC ? GEOGRAPHIC_KEY : PROJECTED_KEY);
    frame->epsg = code < USER_DEFINED ? code : 0;
    frame->height_metres = height_scale(file) * metres_in(height_unit(file));
    if (model == MODEL_GEOGRAPHIC) {
        frame->projection = GEOGRAPHIC;
        return;
    }
    frame->unit_metres =
        unit == USER_DEFINED ? double_key_of(file, UNIT_SIZE_KEY) : metres_in(unit);
    if (is_web_mercator(file, frame->epsg))
        frame->projection = WEB_MERCATOR;
    else if (model == MODEL_PROJECTED || frame->epsg)
        frame->projection = PROJECTED;
}

static georeference read_transformation(const tiff_file *file)
{
    tag_values matrix = values_of(file, TRANSFORMATION_TAG, TIFF_DOUBLE);
    tag_values scale = values_of(file, PIXEL_SCALE_TAG, TIFF_DOUBLE);
    tag_values tie = values_of(file, TIE_POINT_TAG, TIFF_DOUBLE);
    const double *m = matrix.values, *s = scale.values, *t = tie.values;
    if (scale.count >= 2 && tie.count >= 6)
        return (georeference){
            true, {t[3] - t[0] * s[0], t[4] + t[1] * s[1]}, {s[0], 0}, {0, -s[1]}};
    if (matrix.count == 16)
        return (georeference){true, {m[3], m[7]}, {m[0], m[4]}, {m[1], m[5]}};
    return (georeference){0};
}

georeference tiff_frame(const tiff_file *file)
{
    georeference frame = read_transformation(file);
    if (key_of(file, RASTER_KEY) == PIXEL_IS_POINT) {
        frame.origin.x -= (frame.column.x + frame.row.x) / 2;
        frame.origin.y -= (frame.column.y + frame.row.y) / 2;
    }
    read_projection(file, &frame);
    return frame;
}
