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
    bool has_exif; /* viewers go by the first block */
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

/* After any other warning, libjpeg would go on and make up pixels. */
static bool leaves_pixels_whole(int warning)
{
    return warning == JWRN_JFIF_MAJOR || warning == JWRN_ADOBE_XFORM ||
           warning == JWRN_EXTRANEOUS_DATA || warning == JWRN_NOT_SEQUENTIAL;
}

/* A warning has level -1. */
static void on_message(j_common_ptr jpeg, int level)
{
    if (level < 0 && !leaves_pixels_whole(jpeg->err->msg_code))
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

/* The whole file is in libjpeg's buffer, so a segment is read where it lies. */
static boolean on_app1(j_decompress_ptr jpeg)
{
    decoder *decoder = jpeg->client_data;
    const JOCTET *at = jpeg->src->next_input_byte;
    size_t length = jpeg->src->bytes_in_buffer < 2 ? 0 : (size_t)at[0] << 8 | at[1];
    if (length < 2 || length > jpeg->src->bytes_in_buffer)
        ERREXIT(jpeg, JERR_BAD_LENGTH);
    span segment = span_from((const char *)at + 2, length - 2);
    if (!decoder->has_exif && span_starts(segment, "Exif")) {
        decoder->has_exif = true;
        decoder->picture.header.orientation = exif_orientation(segment);
    }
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
    picture->header.format = (pixel_format){has_inks ? 3 : 1, UINT8_MAX};
    if (!begin_picture(picture, jpeg->image_height, jpeg->image_width) ||
        !reserve_for_decoder(picture, decoder_bytes(jpeg)))
        return;
    jpeg_start_decompress(jpeg);
    JSAMPROW row = (JSAMPROW)picture->row.data;
    for (scan_line line = {.step = 1}; line.y < picture->header.height; line.y++) {
        jpeg_read_scanlines(jpeg, &row, 1);
        if (has_inks)
            inks_to_colours(row, (size_t)picture->header.width);
        if (!put_line(picture, line, row))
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
