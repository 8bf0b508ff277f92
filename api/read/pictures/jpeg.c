/* JPEG, through libjpeg-turbo. It is turned as its Exif orientation says, as viewers show it. */
#include "read/pictures/picture.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

/* Each scan of a progressive picture passes over all of it. Encoders write about ten. */
enum { MOST_SCANS = 100, TABLE_BYTES = 64 << 10, BUFFERED_ROWS = 48 };

typedef struct decoder {
    picture picture;
    span bytes;
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf failed;
} decoder;

static void on_error(j_common_ptr jpeg)
{
    decoder *decoder = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        fail_on_malloc(decoder->picture.reader->scope->error);
    REFUSE(decoder->picture.reader, "this JPEG is cut short, corrupt or of a rare kind: %s",
           message);
    longjmp(decoder->failed, 1);
}

/* After a warning, which has level -1, libjpeg would go on and make up the missing pixels. */
static void on_message(j_common_ptr jpeg, int level)
{
    if (level < 0 && jpeg->err->msg_code != JWRN_JFIF_MAJOR)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    decoder *decoder = jpeg->client_data;
    const reader *reader = decoder->picture.reader;
    if (decoder->jpeg.input_scan_number > MOST_SCANS)
        REFUSE(reader, "this JPEG is past the limit of %d scans; save it again", MOST_SCANS);
    if (!scope_tick(reader->scope, decoder->jpeg.image_width))
        longjmp(decoder->failed, 1);
}

/* ---- Exif: a TIFF directory, of which only the orientation matters ---- */

/* Past the end it is 0. */
static size_t number_at(span tiff, size_t offset, size_t size)
{
    size_t number = 0;
    for (size_t i = 0; i < size && offset + size <= span_length(tiff); i++)
        number = number << 8 |
                 (unsigned char)tiff.start[offset + (*tiff.start == 'M' ? i : size - 1 - i)];
    return number;
}

static orientation orientation_in(span tiff)
{
    enum { ORIENTATION_TAG = 0x112, ENTRY_SIZE = 12, VALUE_OFFSET = 8 };
    static const orientation by_value[] = {
        [2] = {.flip_x = true},
        [3] = {.flip_x = true, .flip_y = true},
        [4] = {.flip_y = true},
        [5] = {.transpose = true},
        [6] = {.flip_y = true, .transpose = true},
        [7] = {.flip_x = true, .flip_y = true, .transpose = true},
        [8] = {.flip_x = true, .transpose = true},
    };
    size_t directory = number_at(tiff, 4, 4), value = 0;
    for (size_t i = 0; i < number_at(tiff, directory, 2) && i * ENTRY_SIZE < span_length(tiff);
         i++) {
        size_t entry = directory + 2 + i * ENTRY_SIZE;
        if (number_at(tiff, entry, 2) == ORIENTATION_TAG)
            value = number_at(tiff, entry + VALUE_OFFSET, 2);
    }
    return by_value[value < COUNT_OF(by_value) ? value : 0];
}

/* The whole file is in libjpeg's buffer, so a segment is read where it lies. */
static boolean on_app1(j_decompress_ptr jpeg)
{
    decoder *decoder = jpeg->client_data;
    const JOCTET *at = jpeg->src->next_input_byte;
    size_t length = jpeg->src->bytes_in_buffer < 2 ? 0 : (size_t)at[0] << 8 | at[1];
    if (length < 2 || length > jpeg->src->bytes_in_buffer)
        ERREXIT(jpeg, JERR_BAD_LENGTH);
    span segment = span_from((const char *)at + 2, length - 2);
    if (!decoder->picture.width && span_length(segment) > 6 && span_starts(segment, "Exif"))
        decoder->picture.orientation = orientation_in((span){segment.start + 6, segment.end});
    jpeg->src->skip_input_data(jpeg, (long)length);
    return TRUE;
}

/* ---- Decoding ---- */

/* With several scans, libjpeg keeps every coefficient until the last. */
static size_t decoder_bytes(j_decompress_ptr jpeg)
{
    size_t bytes = TABLE_BYTES + BUFFERED_ROWS * (size_t)jpeg->num_components * jpeg->image_width;
    for (int i = 0; i < jpeg->num_components && jpeg_has_multiple_scans(jpeg); i++)
        bytes += (size_t)jpeg->comp_info[i].width_in_blocks * jpeg->comp_info[i].height_in_blocks *
                 sizeof(JBLOCK);
    return bytes;
}

/* Adobe's programs, and so all others, store the inks inverted: 255 is none. */
static void inks_to_colours(uint8_t *row, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        unsigned black = row[4 * i + 3];
        for (size_t channel = 0; channel < 3; channel++)
            row[3 * i + channel] = (uint8_t)((row[4 * i + channel] * black + 127) / 255);
    }
}

/* libjpeg's grey is the Rec. 601 luma, and asking for it skips the colours' decoding. */
static void read_rows(decoder *decoder)
{
    j_decompress_ptr jpeg = &decoder->jpeg;
    picture *picture = &decoder->picture;
    bool has_inks = jpeg->out_color_space == JCS_CMYK;
    jpeg->out_color_space = has_inks ? JCS_CMYK : JCS_GRAYSCALE;
    picture->format = (pixel_format){has_inks ? 3 : 1, UINT8_MAX};
    if (!begin_picture(picture, jpeg->image_height, jpeg->image_width) ||
        !reserve_for_decoder(picture, decoder_bytes(jpeg)))
        return;
    jpeg_start_decompress(jpeg);
    JSAMPROW row = (JSAMPROW)picture->row.data;
    for (scan_line line = {.step = 1}; line.y < picture->height; line.y++) {
        jpeg_read_scanlines(jpeg, &row, 1);
        if (has_inks)
            inks_to_colours(row, (size_t)picture->width);
        if (!put_pixels(picture, line, row))
            return;
    }
    jpeg_finish_decompress(jpeg);
}

static void decode(decoder *decoder)
{
    j_decompress_ptr jpeg = &decoder->jpeg;
    if (setjmp(decoder->failed))
        return;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_mem_src(jpeg, (const unsigned char *)decoder->bytes.start, span_length(decoder->bytes));
    jpeg_set_marker_processor(jpeg, JPEG_APP0 + 1, on_app1);
    jpeg_read_header(jpeg, TRUE);
    read_rows(decoder);
}

bool read_jpeg(const source *source)
{
    decoder decoder = {picture_for(source->reader), source->rest,
                       .progress.progress_monitor = on_progress};
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.jpeg.client_data = &decoder;
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    decode(&decoder);
    jpeg_destroy_decompress(&decoder.jpeg);
    return end_picture(&decoder.picture);
}
