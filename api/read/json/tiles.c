/* The tiles of a Tiled layer: an array of numbers, or base64 of 32-bit ones, perhaps compressed. */
#include "read/arrays/samples.h"
#include "read/json/tiled.h"

#define ZLIB_CONST
#include <zlib.h>

enum { TILE_BYTES = 4, ZLIB_BYTES = 64 << 10, ZLIB_OR_GZIP = MAX_WBITS + 32 };

static bool fail_on_count(const reader *reader, const char *found)
{
    return REFUSE(reader, "the tile layer declares %d rows of %d, but has %s tiles",
                  (int)reader->header.height, (int)reader->header.width, found);
}

static bool read_listed(reader *reader, node data)
{
    int width = (int)reader->header.width;
    items tiles = items_of(data);
    node tile;
    char count[MOST_DIGITS + 1] = "";
    put_decimal(count, tiles.count);
    bool read =
        tiles.count == (size_t)(reader->header.height * width) || fail_on_count(reader, count);
    for (int i = 0; read && take_item(&tiles, &tile); i++) {
        place place = {i / width, i % width};
        json_int_t number = json_is_integer(tile.json) ? json_integer_value(tile.json) : -1;
        read = number >= 0 && number <= UINT32_MAX
                   ? put_number(reader, place, (double)(number & LAST_TILE))
                   : fail_in(reader, place, "this is not the number of a tile");
    }
    return items_close(&tiles);
}

static bool put_row(reader *reader, int row, span bytes)
{
    for (place place = {row}; !span_empty(bytes); place.column++)
        if (!put_number(reader, place, (double)(take_bits(&bytes, TILE_BYTES, false) & LAST_TILE)))
            return false;
    return scope_tick(reader->scope, TILE_BYTES * (size_t)reader->header.width);
}

static bool read_packed(reader *reader, span bytes)
{
    size_t row_bytes = TILE_BYTES * (size_t)reader->header.width;
    size_t expected = row_bytes * (size_t)reader->header.height;
    if (span_length(bytes) != expected)
        return fail_on_count(reader, span_length(bytes) < expected ? "fewer" : "more");
    for (int row = 0; !span_empty(bytes); row++, bytes.start += row_bytes)
        if (!put_row(reader, row, span_from(bytes.start, row_bytes)))
            return false;
    return true;
}

/* It asks for one row more than there are, to reach the end of the stream and its checksum. */
static bool inflate_rows(reader *reader, z_stream *stream, span row_bytes)
{
    for (int row = 0;; row++) {
        stream->next_out = (Bytef *)row_bytes.start;
        stream->avail_out = (uInt)span_length(row_bytes);
        int status = inflate(stream, Z_SYNC_FLUSH);
        if (status == Z_MEM_ERROR)
            return fail_on_malloc(reader->scope->error);
        if (status != Z_STREAM_END && (status != Z_OK || stream->avail_out))
            return REFUSE(reader, "the tile layer's compressed data is cut short or corrupt");
        if (row == reader->header.height)
            return stream->avail_out == span_length(row_bytes) || fail_on_count(reader, "more");
        if (stream->avail_out)
            return fail_on_count(reader, "fewer");
        if (!put_row(reader, row, row_bytes))
            return false;
    }
}

static bool read_deflated(reader *reader, span bytes)
{
    scope *scope = reader->scope;
    size_t row_bytes = TILE_BYTES * (size_t)reader->header.width;
    z_stream stream = {(const Bytef *)bytes.start, (uInt)span_length(bytes)};
    buffer row = {.scope = scope};
    if (!account_reserve(&scope->account, ZLIB_BYTES, scope->error))
        return false;
    bool read = buffer_reserve(&row, row_bytes) &&
                (inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK || fail_on_malloc(scope->error)) &&
                inflate_rows(reader, &stream, span_from(row.data, row_bytes));
    inflateEnd(&stream);
    buffer_free(&row);
    account_release(&scope->account, ZLIB_BYTES);
    return read;
}

static bool decode_base64(const reader *reader, span text, buffer *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (!buffer_reserve(bytes, span_length(text) / 4 * 3 + 2))
        return false;
    uint32_t bits = 0, count = 0;
    for (; !span_empty(text) && *text.start != '='; text.start++) {
        const char *digit = memchr(digits, *text.start, sizeof digits - 1);
        if (!digit && !is_space(*text.start))
            break;
        bits = digit ? bits << 6 | (uint32_t)(digit - digits) : bits;
        if (digit && (count += 6) >= 8)
            bytes->data[bytes->length++] = (char)(bits >> (count -= 8));
    }
    return span_empty(span_skip(text, "= \r\n")) ||
           REFUSE(reader, "the tile layer's data is not base64, from %s on", quote(text).text);
}

static bool read_encoded(reader *reader, span text, span compression)
{
    buffer bytes = {.scope = reader->scope};
    bool read =
        decode_base64(reader, text, &bytes) &&
        (span_empty(compression) ? read_packed : read_deflated)(reader, buffer_span(&bytes));
    buffer_free(&bytes);
    return read;
}

bool read_tile_layer(reader *reader, node layer, int land_tile)
{
    node data = member_of(layer, "data");
    span compression = text_member(layer, "compression");
    if (member_of(layer, "chunks").json)
        return REFUSE(reader, "this Tiled map is infinite; turn that off in the map's properties");
    if (!span_empty(compression) && !span_is(compression, "zlib") && !span_is(compression, "gzip"))
        return REFUSE(reader,
                      "this Tiled layer is compressed with %s; in the map's properties, set Tile "
                      "Layer Format to CSV, zlib or gzip",
                      quote(compression).text);
    header header = {TILES, json_integer_value(member_of(layer, "height").json),
                     json_integer_value(member_of(layer, "width").json), .land_tile = land_tile};
    return begin_rows(reader, header) &&
           (json_is_string(data.json) ? read_encoded(reader, json_span(data.json), compression)
                                      : read_listed(reader, data)) &&
           end_rows(reader);
}
