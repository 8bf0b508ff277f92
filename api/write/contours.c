#include "write/contours.h"

#include "base/text.h"

#include <stdlib.h>

bool field_open(field *field, buffer *out, int height, int width)
{
    *field = (struct field){out, height, width, width + 2, {out->scope}, {out->scope}};
    size_t size = (size_t)((height + 2) * field->stride);
    if (!buffer_reserve(&field->values, size * sizeof(int16_t)) ||
        !buffer_reserve(&field->traced, size))
        return false;
    for (size_t i = 0; i < size; i++)
        ((int16_t *)field->values.data)[i] = INT16_MIN;
    return true;
}

void field_close(field *field)
{
    buffer_free(&field->values);
    buffer_free(&field->traced);
}

typedef struct point {
    int x, y;
} point;

/* A point is held back, and dropped if the line to the next one passes near enough. */
typedef struct pen {
    buffer *out;
    point written, held;
    int dropped_area; /* twice the area between the line and the points that it has dropped */
} pen;

static void write_step(pen *pen)
{
    char text[2 * (MOST_DIGITS + 1)], *end = text;
    int steps[2] = {pen->held.x - pen->written.x, pen->held.y - pen->written.y};
    for (int i = 0; i < 2; i++) {
        *end++ = steps[i] < 0 ? '-' : ' ';
        end = put_decimal(end, (uint64_t)abs(steps[i]));
    }
    buffer_append(pen->out, span_from(text, (size_t)(end - text)));
    pen->written = pen->held;
    pen->dropped_area = 0;
}

static void line_to(pen *pen, point next)
{
    enum { LONGEST_STEP = 100 * PARTS };
    point held = {pen->held.x - pen->written.x, pen->held.y - pen->written.y};
    point ahead = {next.x - pen->written.x, next.y - pen->written.y};
    int length = abs(ahead.x) + abs(ahead.y);
    pen->dropped_area += held.x * ahead.y - held.y * ahead.x;
    if (abs(pen->dropped_area) > length || length > LONGEST_STEP ||
        length < abs(held.x) + abs(held.y))
        write_step(pen);
    pen->held = next;
}

/* Where the level is crossed on the way from a sample above it to its neighbour below. */
static point crossing(const field *field, int level, point at, point outward)
{
    const int16_t *inside = values_of(field) + at.y * field->stride + at.x;
    int outside = inside[outward.y * field->stride + outward.x];
    int fall = *inside - outside;
    int parts = outside == INT16_MIN ? PARTS : ((*inside - level) * PARTS + fall / 2) / fall;
    return (point){at.x * PARTS + outward.x * parts, at.y * PARTS + outward.y * parts};
}

static bool is_above(const field *field, int level, int x, int y)
{
    return values_of(field)[y * field->stride + x] >= level;
}

/* Goes clockwise along the samples at or above the level, from the top of the one at `start`. */
static void trace_contour(const field *field, int level, point start)
{
    point at = start, way = {1, 0}, first = crossing(field, level, at, (point){0, -1});
    pen pen = {field->out, first, first};
    buffer_printf(pen.out, "M%d %dl", first.x, first.y);
    do {
        point outward = {way.y, -way.x};
        if (way.x > 0)
            field->traced.data[at.y * field->stride + at.x] = true;
        line_to(&pen, crossing(field, level, at, outward));
        if (!is_above(field, level, at.x + way.x, at.y + way.y)) {
            way = (point){-way.y, way.x};
        } else if (!is_above(field, level, at.x + way.x + outward.x, at.y + way.y + outward.y)) {
            at = (point){at.x + way.x, at.y + way.y};
        } else {
            at = (point){at.x + way.x + outward.x, at.y + way.y + outward.y};
            way = outward;
        }
    } while (at.x != start.x || at.y != start.y || way.x != 1);
    write_step(&pen);
    buffer_puts(pen.out, "z");
}

bool trace_level(const field *field, int level)
{
    buffer *out = field->out;
    memset(field->traced.data, 0, (size_t)(field->height * field->stride));
    buffer_puts(out, " d=\"");
    for (int y = 0; y < field->height; y++) {
        size_t before = out->length;
        for (int x = 0; x < field->width; x++)
            if (is_above(field, level, x, y) && !is_above(field, level, x, y - 1) &&
                !field->traced.data[y * field->stride + x])
                trace_contour(field, level, (point){x, y});
        if (!svg_fits(out->scope->error, (int64_t)out->length) ||
            !scope_tick(out->scope, (size_t)field->width + 8 * (out->length - before)))
            return false;
    }
    return buffer_puts(out, "\"/>\n");
}
