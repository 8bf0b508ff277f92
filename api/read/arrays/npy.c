/* NumPy's .npy: a version, the length of a header, a Python dict as the header, and the values. */
#include "read/arrays/samples.h"

#include <inttypes.h>

typedef struct array {
    sample_type type;
    bool by_columns;
    int64_t height, width;
} array;

static bool take_header(span *rest, span *header)
{
    enum { MAGIC = 6, VERSION = 2 };
    if (span_length(*rest) < MAGIC + VERSION + sizeof(uint32_t))
        return false;
    char major = rest->start[MAGIC];
    rest->start += MAGIC + VERSION;
    uint64_t length = take_bits(rest, major == 1 ? 2 : 4, false);
    if (major < 1 || major > 3 || length > span_length(*rest))
        return false;
    *header = span_from(rest->start, length);
    rest->start += length;
    return true;
}

/* The header from the key's value on, or nothing. */
static span value_of(span header, const char *key)
{
    const char *found = span_search(header, span_of(key));
    return span_skip((span){found ? found + strlen(key) : header.end, header.end}, "'\": ");
}

/* Such as <f8 or |b1. */
static bool read_type(span header, array *array)
{
    static const char *const known[] = {"b1", "i1", "i2", "i4", "i8", "u1",
                                        "u2", "u4", "u8", "f2", "f4", "f8"};
    span type = value_of(header, "descr");
    array->type.is_big_endian = take_prefix(&type, ">");
    type = span_skip(type, "<|");
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (take_prefix(&type, known[i])) {
            array->type.kind = known[i][0];
            array->type.size = known[i][1] - '0';
            return span_starts(type, "'") || span_starts(type, "\"");
        }
    return false;
}

static span shape_of(span header)
{
    span rest = value_of(header, "shape");
    return take_prefix(&rest, "(") ? take_until(&rest, ')') : span_from(rest.start, 0);
}

/* Python 2 wrote an L after a long. */
static bool take_side(span *shape, int64_t *side)
{
    span digits = span_trim(take_until(shape, ','));
    return span_to_count(take_until(&digits, 'L'), side);
}

static bool read_header(const reader *reader, span *rest, array *array)
{
    span header;
    if (!take_header(rest, &header))
        return REFUSE(reader, "the header of this .npy file is cut short or broken");
    if (!read_type(header, array))
        return REFUSE(reader, "this .npy file holds no booleans, integers or floats of up to 64 "
                              "bits; convert the array with astype(int)");
    span shape = shape_of(header), order = value_of(header, "fortran_order");
    if (!take_side(&shape, &array->height) || !take_side(&shape, &array->width) ||
        !span_empty(span_trim(shape)))
        return REFUSE(reader, "this .npy array has the shape %s; a board has two dimensions",
                      quote(shape_of(header)).text);
    array->by_columns = span_starts(order, "True");
    return array->by_columns || span_starts(order, "False") ||
           REFUSE(reader, "the header of this .npy file has no fortran_order");
}

bool read_npy(const source *source)
{
    reader *reader = source->reader;
    span rest = source->rest;
    array array = {0};
    if (!read_header(reader, &rest, &array) ||
        !begin_rows(reader, (header){NUMBERS, array.height, array.width,
                                     .precision = precision_of(array.type)}))
        return false;
    int64_t expected = array.height * array.width * array.type.size;
    if ((int64_t)span_length(rest) != expected)
        return REFUSE(reader, "this .npy file declares %" PRId64 " bytes of values, but has %zu",
                      expected, span_length(rest));
    int length = (int)(array.by_columns ? array.height : array.width);
    for (int line = 0; !span_empty(rest) && scope_tick(reader->scope, 4 * (size_t)length); line++)
        for (int i = 0; i < length; i++)
            if (!put_number(reader, array.by_columns ? (place){i, line} : (place){line, i},
                            take_sample(array.type, &rest)))
                return false;
    return end_rows(reader);
}
