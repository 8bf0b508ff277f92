#include "media.h"

#include "base/text.h"

/* A format with no `type` is chosen only by name. */
static const struct media {
    const char *type, *wildcard, *content_type;
} media[] = {
    [FORMAT_JSON] = {"application/json", "application/*", "application/json"},
    [FORMAT_TEXT] = {"text/plain", "text/*", "text/plain; charset=utf-8"},
    [FORMAT_SVG] = {"image/svg+xml", "image/*", "image/svg+xml"},
    [FORMAT_PNG] = {"image/png", "image/*", "image/png"},
    [FORMAT_CSV] = {"text/csv", "text/*", "text/csv; charset=utf-8"},
    [FORMAT_EVENTS] = {"text/event-stream", "text/*", "text/event-stream"},
    [FORMAT_TILED] = {.content_type = "application/json"},
    [FORMAT_GEOJSON] = {"application/geo+json", "application/*", "application/geo+json"},
    [FORMAT_HEIGHTMAP] = {.content_type = "image/png"},
    [FORMAT_RAW] = {.content_type = "application/octet-stream"},
};

const char *content_type_of(format format)
{
    return media[format].content_type;
}

static double quality_in(span options)
{
    while (!span_empty(options)) {
        span value = take_until(&options, ';');
        double quality;
        if (span_is_any_case(span_trim(take_until(&value, '=')), "q"))
            return read_decimal(span_trim(value), &quality) && quality <= 1 ? quality : 0;
    }
    return 1;
}

/* The most specific range that covers the format decides (RFC 9110, section 12.5.1). */
static double quality_of(format format, span accept)
{
    double quality = 0;
    for (int best = 0; !span_empty(accept);) {
        span options = take_until(&accept, ',');
        span range = span_trim(take_until(&options, ';'));
        int precision = 3 * span_is_any_case(range, media[format].type) +
                        2 * span_is_any_case(range, media[format].wildcard) + span_is(range, "*/*");
        if (precision > best) {
            best = precision;
            quality = quality_in(options);
        }
    }
    return quality;
}

format negotiate(const parameter *offered, span accept)
{
    format best = (format)offered->choices[0].value;
    double highest = quality_of(best, accept);
    for (const choice *other = offered->choices + 1; other->name && highest < 1; other++) {
        double quality = media[other->value].type ? quality_of((format)other->value, accept) : 0;
        if (quality > highest) {
            best = (format)other->value;
            highest = quality;
        }
    }
    return best;
}
