/* Numbers the islands of a map, and finds the size, box and centre of each. */
#include "base/numbers.h"
#include "parts/parts.h"

#include <string.h>

static uint32_t *ids_in(const gw_labels *labels, int row)
{
    return labels->ids + (size_t)row * (size_t)labels->width;
}

/* A part's first run begins an island. Its link then holds the id, negated, in place of the size.
 */
static void label_run(gw_labels *labels, int32_t *links, const cell_run *at)
{
    if (links[at->number] < 0) {
        labels->islands[labels->count++] =
            (gw_island){-links[at->number], at->row, at->start, at->row, at->start};
        links[at->number] = (int32_t)-labels->count;
    }
    uint32_t id = (uint32_t)-links[first_of_part(links, at->number)];
    for (int column = at->start; column < at->end; column++)
        ids_in(labels, at->row)[column] = id;
    gw_island *island = &labels->islands[id - 1];
    island->left = MIN(island->left, at->start);
    island->right = MAX(island->right, at->end - 1);
    island->bottom = at->row;
}

static bool label_all(gwi_run *run, const gw_grid *land, gw_labels *labels)
{
    parts parts;
    if (!gwi_link_runs(run, land, &parts) ||
        !(labels->islands = gwi_alloc(run, parts.count, sizeof(gw_island))))
        return false;
    cell_run at = {0};
    for (int row = 0; row < land->height && gwi_tick(run, (size_t)land->width); row++)
        for (at = first_run(land, row, at.number); is_run(&at); next_run(&at))
            label_run(labels, parts.links, &at);
    gwi_free(parts.links);
    return run->status == GW_OK;
}

/* The islands' indices, largest first. A radix sort is stable, and can be stopped in time. */
static uint32_t *order_by_size(gwi_run *run, const gw_island *islands, size_t count)
{
    uint32_t *order = gwi_alloc(run, count, sizeof *order),
             *next = gwi_alloc(run, count, sizeof *next);
    if (!order || !next)
        return NULL;
    for (size_t i = 0; i < count; i++)
        order[i] = (uint32_t)i;
    for (int shift = 0; shift < 32 && gwi_tick(run, 2 * count); shift += 8) {
        size_t start[257] = {0};
        for (size_t i = 0; i < count; i++)
            start[256 - (islands[i].cells >> shift & 255)]++;
        for (int digit = 0; digit < 256; digit++)
            start[digit + 1] += start[digit];
        for (size_t i = 0; i < count; i++)
            next[start[255 - (islands[order[i]].cells >> shift & 255)]++] = order[i];
        memcpy(order, next, count * sizeof *order);
    }
    gwi_free(next);
    return order;
}

static bool renumber(gwi_run *run, gw_labels *labels)
{
    size_t count = (size_t)labels->count;
    uint32_t *order = order_by_size(run, labels->islands, count);
    uint32_t *new_ids = gwi_alloc_zeroed(run, count + 1, sizeof *new_ids);
    gw_island *sorted = gwi_alloc(run, count, sizeof *sorted);
    if (!order || !new_ids || !sorted)
        return false;
    for (size_t i = 0; i < count; i++) {
        sorted[i] = labels->islands[order[i]];
        new_ids[order[i] + 1] = (uint32_t)i + 1;
    }
    for (int row = 0; row < labels->height && gwi_tick(run, (size_t)labels->width); row++)
        for (uint32_t *id = ids_in(labels, row); id < ids_in(labels, row + 1); id++)
            *id = new_ids[*id];
    gwi_free(labels->islands);
    gwi_free(order);
    gwi_free(new_ids);
    labels->islands = sorted;
    return run->status == GW_OK;
}

/* ---- Centres, by the exact distance transform of Meijster, Roerdink and Hesselink (2000) ---- */

/* The water that is nearest in one column, which is the nearest of all from column `from` on. */
typedef struct parabola {
    int64_t column, rise, from;
} parabola;

static int64_t squared_distance(const parabola *to, int64_t column)
{
    return (column - to->column) * (column - to->column) + to->rise * to->rise;
}

/* The lower envelope for a row of `rises`. The rim counts as water. Returns its length. */
static int envelope_of(const uint16_t *rises, int width, parabola *envelope)
{
    int count = 1;
    envelope[0] = (parabola){-1, 0, -1};
    for (int column = 0; column <= width; column++) {
        parabola next = {column, column < width ? rises[column] : 0};
        const parabola *last = &envelope[count - 1];
        for (; squared_distance(last, last->from) > squared_distance(&next, last->from); last--)
            count--;
        int64_t span = 2 * (column - last->column);
        next.from = (squared_distance(&next, 0) - squared_distance(last, 0) + span) / span;
        if (next.from < width)
            envelope[count++] = next;
    }
    return count;
}

/* For each cell, the distance along its column to water or to the rim. */
static uint16_t *measure_rises(gwi_run *run, const gw_labels *labels)
{
    ptrdiff_t width = labels->width, size = labels->height * width;
    uint16_t *rises = gwi_alloc(run, (size_t)size, sizeof *rises);
    for (ptrdiff_t i = 0; rises && i < size; i++)
        rises[i] =
            labels->ids[i] ? (uint16_t)(i < width ? 1 : MIN(rises[i - width] + 1, UINT16_MAX)) : 0;
    for (ptrdiff_t i = size - 1; rises && i >= 0; i--)
        rises[i] = (uint16_t)MIN(rises[i], i + width < size ? rises[i + width] + 1 : 1);
    return rises;
}

static bool find_centres(gwi_run *run, gw_labels *labels)
{
    uint16_t *rises = measure_rises(run, labels);
    parabola *envelope = gwi_alloc(run, (size_t)labels->width + 2, sizeof *envelope);
    int64_t *farthest = gwi_alloc_zeroed(run, (size_t)labels->count + 1, sizeof *farthest);
    if (!rises || !envelope || !farthest)
        return false;
    for (int row = 0; row < labels->height && gwi_tick(run, 4 * (size_t)labels->width); row++) {
        const parabola *nearest = envelope;
        const parabola *end =
            envelope + envelope_of(rises + (ptrdiff_t)row * labels->width, labels->width, envelope);
        for (int column = 0; column < labels->width; column++) {
            nearest += nearest + 1 < end && nearest[1].from <= column;
            uint32_t id = ids_in(labels, row)[column];
            if (squared_distance(nearest, column) <= farthest[id])
                continue;
            farthest[id] = squared_distance(nearest, column);
            labels->islands[id - 1].centre_row = row;
            labels->islands[id - 1].centre_column = column;
        }
    }
    return run->status == GW_OK;
}

gw_status gw_label_islands(const gw_grid *land, const gw_hooks *hooks, gw_labels *labels)
{
    *labels = (gw_labels){0};
    if (!land)
        return GW_INVALID;
    gwi_run run;
    gwi_begin(&run, hooks);
    gw_labels made = {land->height, land->width};
    made.ids = gwi_alloc_zeroed(&run, (size_t)land->height * (size_t)land->width, sizeof(uint32_t));
    if (made.ids && label_all(&run, land, &made) && renumber(&run, &made) &&
        find_centres(&run, &made)) {
        gwi_keep(made.ids);
        gwi_keep(made.islands);
        *labels = made;
    }
    return gwi_end(&run);
}

void gw_labels_free(gw_labels *labels)
{
    gwi_free(labels->ids);
    gwi_free(labels->islands);
    *labels = (gw_labels){0};
}
