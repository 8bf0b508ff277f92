/*
 * Shadow casting, a row at a time, above and below the viewer. A beam is a closed range of slopes,
 * since a line may graze a corner. Each run of open cells in a row lets part of a beam through.
 *
 * The slopes are fractions with denominators up to 129, so two that differ do so by more than
 * 1 / 129^2. Comparing them with a far smaller tolerance is therefore exact.
 */
#include "base/real.h"
#include "guardians/windows/windows.h"

#define TOLERANCE 1e-9

/* What one row of a cast needs. Columns count from the viewer's. */
typedef struct cast {
    reach *reach;
    spot from;
    int row, previous_row;
    double distance;  /* in rows */
    double near, far; /* the inverse distances of the row's two edges */
    beam *passed;
    int passed_count;
} cast;

/* The first column from `column` that is open, or that is not; past `last` if there is none. */
static inline int next_column(const cast *cast, int column, int last, bool open)
{
    for (; column <= last; column += 64) {
        uint64_t bits = bits_from(cast->reach->cells, cast->row, cast->from.column + column);
        uint64_t found = open ? bits : ~bits;
        if (found)
            return MIN(column + lowest_bit(found), last + 1);
    }
    return last + 1;
}

/*
 * The least steep slope past a wall on the viewer's side of a run that starts `offset` columns
 * away. The line through the wall's corner is blocked if a second wall meets it there.
 */
static double past_inner_wall(const cast *cast, int offset, int column)
{
    bool squeezed = !bit_at(cast->reach->cells, cast->previous_row, cast->from.column + column);
    return (offset - 0.5) * cast->near + (squeezed ? 1000 * TOLERANCE : 0);
}

static inline void shine_through_run(cast *cast, beam beam, int first, int last)
{
    if (first > 0) {
        double low = past_inner_wall(cast, first, first);
        beam.low = MAX(beam.low, low);
    }
    if (last < 0) {
        double high = -past_inner_wall(cast, -last, last);
        beam.high = MIN(beam.high, high);
    }
    /* A line that ends in this row never gets to a wall on the far side of the run. */
    int left = (int)round_up(MAX(beam.low * cast->distance, first) - 100 * TOLERANCE);
    int right = (int)round_down(MIN(beam.high * cast->distance, last) + 100 * TOLERANCE);
    if (left <= right)
        mark_run(cast->reach, cast->row, cast->from.column + left, cast->from.column + right);
    if (first <= 0)
        beam.low = MAX(beam.low, (first - 0.5) * cast->far);
    if (last >= 0)
        beam.high = MIN(beam.high, (last + 0.5) * cast->far);
    if (beam.low <= beam.high + TOLERANCE)
        cast->passed[cast->passed_count++] = beam;
}

/* Cells past the rule's half width act as walls, since no line to a cell in range meets them. */
static inline void shine_on_row(cast *cast, beam beam, int half_width)
{
    double low = beam.low * (cast->distance + (beam.low < 0 ? 0.5 : -0.5));
    double high = beam.high * (cast->distance + (beam.high > 0 ? 0.5 : -0.5));
    if (low > half_width + 1 || high < -half_width - 1)
        return;
    int first = (int)round_down(MAX(low + 0.49, -half_width)),
        last = (int)round_down(MIN(high + 0.51, half_width));
    while ((first = next_column(cast, first, last, true)) <= last) {
        int wall = next_column(cast, first, last, false);
        shine_through_run(cast, beam, first, wall - 1);
        cast->reach->run->work += 8;
        first = wall + 1;
    }
}

/* Returns the last row that it lit. `step` is 1 to go down, and -1 to go up. */
static int cast_half(reach *reach, spot from, beam first, int step)
{
    beam *beams = reach->beams;
    cast cast = {reach, from, from.row, .far = 2, .passed = beams + reach->area};
    int rows = MIN(reach->extent.row, step > 0 ? reach->cells->height - 1 - from.row : from.row);
    int count = 1;
    beams[0] = first;
    for (int distance = 1; distance <= rows && count; distance++) {
        cast.previous_row = cast.row;
        cast.row += step;
        cast.distance = distance;
        cast.near = cast.far;
        cast.far = 1 / (distance + 0.5);
        cast.passed_count = 0;
        for (int i = 0; i < count; i++)
            shine_on_row(&cast, beams[i], reach->half_width[distance]);
        beam *used = beams;
        beams = cast.passed;
        cast.passed = used;
        count = cast.passed_count;
    }
    return cast.row;
}

void gwi_look_around(reach *reach, spot from)
{
    int half_width = reach->half_width[0], first = 0;
    int last = next_column(&(cast){reach, from, from.row}, 0, half_width, false) - 1;
    while (first > -half_width && bit_at(reach->cells, from.row, from.column + first - 1))
        first--;
    mark_run(reach, from.row, from.column + first, from.column + last);
    beam beam = {2 * first - 1, 2 * last + 1};
    reach->first_row = cast_half(reach, from, beam, -1);
    reach->last_row = cast_half(reach, from, beam, 1);
}
