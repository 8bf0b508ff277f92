/*
 * PNG and JPEG. Random bytes are never a picture, so the input is a list of changes to a sound one:
 * two bytes for a place, and one for its new value. A PNG's checksums are then put right.
 */
#include "fuzz/fuzz.h"

#include "support/encoders.h"
#include "support/readings.h"

static unsigned stripes(const void *subject, int x, int y, int channel)
{
    return (unsigned)(x * 37 + y * 91 + channel * 5) & *(const unsigned *)subject;
}

static span sound_picture(unsigned choice)
{
    static const png_color palette[] = {{0, 0, 0}, {255, 255, 255}, {9, 9, 9}, {0, 255, 0}};
    static const png_color_16 one = {.gray = 1};
    static const png_kind pngs[] = {
        {PNG_COLOR_TYPE_GRAY, 2, .transparent = &one},
        {PNG_COLOR_TYPE_RGB_ALPHA, 16, true},
        {PNG_COLOR_TYPE_PALETTE, 4, true, 4, 1, palette, (const png_byte *)"x"}};
    static const jpeg_kind jpegs[] = {
        {JCS_GRAYSCALE, .app1 = LITERAL("Exif\0\0MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0\6\0\0")},
        {JCS_RGB, true},
        {JCS_CMYK}};
    raster raster = {7, 10, stripes, &(unsigned){choice < 3 ? 3 : 255}};
    return choice < 3 ? encode_png(raster, pngs[choice]) : encode_jpeg(raster, jpegs[choice - 3]);
}

static uint32_t crc_of(const uint8_t *bytes, size_t count)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < 8 * count; i++)
        crc = crc >> 1 ^ ((crc ^ (uint32_t)bytes[i / 8] >> i % 8) & 1 ? 0xedb88320 : 0);
    return ~crc;
}

static void mend_checksums(uint8_t *png, size_t size)
{
    for (size_t at = 8, length; at + 12 <= size; at += length + 12) {
        length = png_get_uint_32(png + at);
        if (length > size - at - 12)
            return;
        png_save_uint_32(png + at + 8 + length, crc_of(png + at + 4, length + 4));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const queries[] = {"", "cell=3&invert=1", "cell=64&outside=remove"};
    if (!size)
        return 0;
    prepare_once();
    span picture = sound_picture(data[0] % 6);
    uint8_t *bytes = (uint8_t *)picture.start;
    for (size_t i = 1; i + 3 <= size; i += 3)
        bytes[(size_t)(data[i] << 8 | data[i + 1]) % span_length(picture)] = data[i + 2];
    if (data[0] % 6 < 3)
        mend_checksums(bytes, span_length(picture));
    call *call = new_call(GUARDIANS, queries[data[0] / 6 % 3], picture);
    call->scope.max_cells = 1000;
    require_readable(parsed(call));
    REQUIRE(size > 3 || !call->error.code || strstr(call->error.detail, "change threshold"));
    free_call(call);
    free_bytes(picture);
    return 0;
}
