/* Exif: a TIFF directory, of which only the orientation matters. */
#include "read/pictures/picture.h"

orientation orientation_numbered(size_t value)
{
    static const orientation by_value[] = {
        [2] = {.flip_x = true},
        [3] = {.flip_x = true, .flip_y = true},
        [4] = {.flip_y = true},
        [5] = {.transpose = true},
        [6] = {.flip_y = true, .transpose = true},
        [7] = {.flip_x = true, .flip_y = true, .transpose = true},
        [8] = {.flip_x = true, .transpose = true},
    };
    return by_value[value < COUNT_OF(by_value) ? value : 0];
}

/* Past the end it is 0. */
static size_t number_at(span tiff, size_t offset, size_t size)
{
    size_t number = 0;
    for (size_t i = 0; i < size && offset + size <= span_length(tiff); i++)
        number = number << 8 |
                 (unsigned char)tiff.start[offset + (*tiff.start == 'M' ? i : size - 1 - i)];
    return number;
}

orientation exif_orientation(span exif)
{
    enum { ORIENTATION_TAG = 0x112, ENTRY_SIZE = 12, VALUE_OFFSET = 8, PREFIX = 6 };
    span tiff = exif;
    if (span_starts(exif, "Exif") && span_length(exif) > PREFIX)
        tiff.start += PREFIX;
    size_t directory = number_at(tiff, 4, 4), value = 0;
    for (size_t i = 0; i < number_at(tiff, directory, 2) && i * ENTRY_SIZE < span_length(tiff);
         i++) {
        size_t entry = directory + 2 + i * ENTRY_SIZE;
        if (number_at(tiff, entry, 2) == ORIENTATION_TAG)
            value = number_at(tiff, entry + VALUE_OFFSET, 2);
    }
    return orientation_numbered(value);
}
