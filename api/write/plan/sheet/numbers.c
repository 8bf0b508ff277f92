/*
 * Devices and their numbers. A map of the page records what is taken. Each number goes to the
 * nearest place around its device that covers no symbol or other number, and few walls.
 */
#include "write/plan/sheet/sheet.h"

#include <math.h>
#include <stdio.h>

#define CELLS_PER_MM 4
#define DIRECTIONS 16
#define RINGS 9

/* What covering one cell costs. A number never covers a cell that is TAKEN. */
enum { FREE, WALL_LINE = 2, LEADER = 12, TAKEN = 255 };

#define FIGURE_SIZE 3.0
#define RING_STEP 1.5

typedef struct page_map {
    uint8_t *cells;
    int width, height;
} page_map;

typedef struct label {
    gw_point centre, half; /* half its width and height */
} label;

static uint8_t *cell_at(const page_map *map, double x, double y)
{
    x *= CELLS_PER_MM;
    y *= CELLS_PER_MM;
    return x >= 0 && x < map->width && y >= 0 && y < map->height
               ? &map->cells[(int)y * map->width + (int)x]
               : NULL;
}

static int steps_along(double length)
{
    return (int)fmin(length * CELLS_PER_MM, 4000) + 1;
}

/* Raises the cells of a line to `mark`, and returns what they cost before. */
static int trace(const page_map *map, gw_point from, gw_point to, uint8_t mark)
{
    int cost = 0, steps = steps_along(hypot(to.x - from.x, to.y - from.y));
    for (int i = 0; i <= steps; i++) {
        uint8_t *cell = cell_at(map, from.x + (to.x - from.x) * i / steps,
                                from.y + (to.y - from.y) * i / steps);
        cost += cell ? *cell : 0;
        if (cell && *cell < mark)
            *cell = mark;
    }
    return cost;
}

/* The same for a box. It returns -1 at once if nothing is marked and a cell is taken. */
static int cover(const page_map *map, gw_point centre, gw_point half, uint8_t mark)
{
    int cost = 0, across = steps_along(2 * half.x), down = steps_along(2 * half.y);
    for (int row = 0; row <= down; row++) {
        for (int column = 0; column <= across; column++) {
            uint8_t *cell = cell_at(map, centre.x + half.x * (2.0 * column / across - 1),
                                    centre.y + half.y * (2.0 * row / down - 1));
            if (mark == FREE && (!cell || *cell == TAKEN))
                return -1;
            cost += cell ? *cell : 0;
            if (cell && *cell < mark)
                *cell = mark;
        }
    }
    return cost;
}

static gw_point shifted(gw_point point, gw_point shift)
{
    return (gw_point){point.x + shift.x, point.y + shift.y};
}

static gw_point place_of(const sheet *sheet, size_t device)
{
    gw_point at = sheet->coverage->devices[device].at;
    return shifted(on_page(sheet, at), shift_at(sheet, at));
}

static void mark_walls(const sheet *sheet, const page_map *map)
{
    const gw_plan *geometry = &sheet->installation->geometry;
    for (size_t i = 0; i < geometry->feature_count; i++) {
        gw_path line = geometry->features[i].line;
        for (size_t j = 1; j < line.count && scope_tick(sheet->out->scope, 256); j++) {
            gw_point shift = shift_at(sheet, line.points[j]);
            trace(map, shifted(on_page(sheet, line.points[j - 1]), shift),
                  shifted(on_page(sheet, line.points[j]), shift), WALL_LINE);
        }
    }
}

static void mark_symbol(const sheet *sheet, const page_map *map, size_t index)
{
    const gw_device *device = &sheet->coverage->devices[index];
    gw_point at = place_of(sheet, index);
    double fov = type_of_device(sheet->installation, index)->fov,
           radius = SYMBOL_RADIUS * sheet->symbol_size;
    cover(map, at, (gw_point){radius * 0.8, radius * 0.8}, TAKEN);
    for (int turn = 0; fov < 360 && turn <= (int)fov; turn += 4)
        trace(map, at,
              toward(at, device->heading - fov / 2 + turn, SECTOR_RADIUS * sheet->symbol_size),
              TAKEN);
}

/* Where a label's centre is when its edge is `gap` from the point. */
static gw_point beside(gw_point at, gw_point half, double heading, double gap)
{
    gw_point unit = toward((gw_point){0, 0}, heading, 1);
    return toward(at, heading,
                  gap + fmin(half.x / fmax(fabs(unit.x), 1e-9), half.y / fmax(fabs(unit.y), 1e-9)));
}

static bool is_in_window(const sheet *sheet, const label *label)
{
    box window = sheet->window;
    return label->centre.x - label->half.x >= window.least.x &&
           label->centre.x + label->half.x <= window.most.x &&
           label->centre.y - label->half.y >= window.least.y &&
           label->centre.y + label->half.y <= window.most.y;
}

/* Returns whether there is a place. A leader that crosses a symbol or a number costs most. */
static bool place_label(const sheet *sheet, const page_map *map, gw_point at, label *best)
{
    double least = INFINITY, nearest = (SYMBOL_RADIUS + 0.45) * sheet->symbol_size;
    label tried = *best;
    for (int ring = 0; ring < RINGS && least > ring * 60; ring++) {
        double gap = nearest + ring * RING_STEP * sheet->symbol_size;
        for (int i = 0; i < DIRECTIONS; i++) {
            double heading = 45 + i * 360.0 / DIRECTIONS;
            tried.centre = beside(at, tried.half, heading, gap);
            int cost =
                is_in_window(sheet, &tried) ? cover(map, tried.centre, tried.half, FREE) : -1;
            if (cost < 0)
                continue;
            cost += ring * 60 +
                    trace(map, toward(at, heading, nearest), toward(at, heading, gap), FREE) / 8;
            if (cost < least) {
                least = cost;
                *best = tried;
            }
        }
    }
    return least < INFINITY;
}

static void draw_label(const sheet *sheet, size_t index, const label *label, span figures)
{
    double size = FIGURE_SIZE * sheet->symbol_size;
    gw_point centre = label->centre, half = label->half;
    buffer_printf(sheet->out,
                  "<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" rx=\"%.2f\" "
                  "fill=\"#fff\" stroke=\"%s\"/>",
                  centre.x - half.x, centre.y - half.y, 2 * half.x, 2 * half.y, 0.3 * size,
                  colour_of(sheet, index));
    write_text(sheet->out, (gw_point){centre.x, centre.y + 0.36 * size}, size, "", figures);
}

static span figures_of(size_t index, char room[24])
{
    return span_from(room, (size_t)snprintf(room, 24, "%zu", index + 1));
}

/* It draws the leaders, which go under everything else. A label with no place has no width. */
static void place_labels(sheet *sheet, const page_map *map, label *labels)
{
    double size = FIGURE_SIZE * sheet->symbol_size;
    char room[24];
    for (size_t i = 0; i < sheet->coverage->device_count && scope_tick(sheet->out->scope, 4096);
         i++) {
        gw_point at = place_of(sheet, i);
        label *label = &labels[i];
        *label = (struct label){
            .half = {fmax(text_width(figures_of(i, room), size) / 2 + 0.18 * size, 0.56 * size),
                     0.56 * size}};
        if (!place_label(sheet, map, at, label)) {
            label->half.x = 0;
            sheet->unnumbered++;
            continue;
        }
        trace(map, at, label->centre, LEADER);
        cover(map, label->centre, (gw_point){label->half.x + 0.2, label->half.y + 0.2}, TAKEN);
        write_point(sheet->out, "<path d=\"M", at);
        write_point(sheet->out, " ", label->centre);
        buffer_printf(sheet->out, "\" stroke=\"%s\"/>\n", colour_of(sheet, i));
    }
}

static void draw_all(sheet *sheet, const page_map *map, label *labels)
{
    const gw_coverage *coverage = sheet->coverage;
    char room[24];
    mark_walls(sheet, map);
    for (size_t i = 0; i < coverage->device_count && scope_tick(sheet->out->scope, 1024); i++)
        mark_symbol(sheet, map, i);
    buffer_printf(
        sheet->out,
        "<g id=\"devices\" stroke-width=\"%.2f\" font-weight=\"bold\" text-anchor=\"middle\">\n",
        0.28 * sheet->symbol_size);
    place_labels(sheet, map, labels);
    for (size_t i = 0; i < coverage->device_count; i++)
        write_symbol(sheet->out, place_of(sheet, i), &coverage->devices[i],
                     type_of_device(sheet->installation, i)->fov, colour_of(sheet, i),
                     sheet->symbol_size);
    for (size_t i = 0; i < coverage->device_count && !sheet->out->scope->error->code; i++)
        if (labels[i].half.x > 0)
            draw_label(sheet, i, &labels[i], figures_of(i, room));
    buffer_puts(sheet->out, "</g>\n");
}

void draw_devices(sheet *sheet)
{
    page_map map = {NULL, (int)sheet->width * CELLS_PER_MM, (int)sheet->height * CELLS_PER_MM};
    buffer cells = {.scope = sheet->out->scope}, labels = cells;
    size_t cell_count = (size_t)map.width * (size_t)map.height;
    if (buffer_room(&cells, cell_count) &&
        buffer_room(&labels, sheet->coverage->device_count * sizeof(label))) {
        map.cells = memset(cells.data, FREE, cell_count);
        draw_all(sheet, &map, (void *)labels.data);
    }
    buffer_free(&cells);
    buffer_free(&labels);
}
