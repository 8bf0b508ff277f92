#include "coverage/geometry/index.h"

/* Cells grow until an average segment meets no more than about so many. */
#define CELLS_PER_SEGMENT 4.0
#define SLABS_PER_EDGE 8.0

enum { POINTS_PER_CELL = 4 };

/* The x at which the segment comes nearest to the height y. */
static double x_at(segment line, double y)
{
    double fraction = (y - line.a.y) / (line.b.y - line.a.y);
    return line.a.x + (line.b.x - line.a.x) * MAX(0, MIN(fraction, 1));
}

static void list_cells(gwi_run *run, const cells *cells, segment line, int item, keyed_list *list)
{
    const double slack = 1e-6;
    int first = row_at(cells, MIN(line.a.y, line.b.y)),
        last = row_at(cells, MAX(line.a.y, line.b.y));
    for (int row = first; row <= last; row++) {
        double from = line.a.x, to = line.b.x;
        if (first < last) {
            from = x_at(line, cells->origin.y + row / cells->per_metre - slack);
            to = x_at(line, cells->origin.y + (row + 1) / cells->per_metre + slack);
        }
        int end = column_at(cells, MAX(from, to) + slack);
        for (int column = column_at(cells, MIN(from, to) - slack); column <= end; column++)
            PUSH(run, list, (keyed){row * cells->columns + column, item});
    }
}

bool gwi_index_segments(gwi_run *run, const segment_list *segments, segment_index *index)
{
    box all = empty_box();
    double length = 0;
    for (size_t i = 0; i < segments->count; i++) {
        all = box_with(box_with(all, segments->items[i].a), segments->items[i].b);
        length += distance(segments->items[i].a, segments->items[i].b);
    }
    index->count = segments->count;
    index->cells =
        gwi_cells_over(all, length / CELLS_PER_SEGMENT / (double)(index->count + 1), index->count);
    keyed_list list = {0};
    for (size_t i = 0; i < segments->count && gwi_tick(run, 16); i++)
        list_cells(run, &index->cells, segments->items[i], (int)i, &list);
    return gwi_group(run, &list, cell_count(&index->cells), &index->by_cell);
}

void gwi_find_segments(gwi_run *run, const segment_index *index, box box, nearby *nearby)
{
    const cells *cells = &index->cells;
    nearby->found.count = 0;
    if (!nearby->listed && !(nearby->listed = gwi_alloc_zeroed(run, index->count, sizeof(bool))))
        return;
    int first = column_at(cells, box.low.x), last = column_at(cells, box.high.x);
    for (int row = row_at(cells, box.low.y); row <= row_at(cells, box.high.y); row++) {
        const int *starts = index->by_cell.starts + row * cells->columns;
        for (int i = starts[first]; i < starts[last + 1]; i++) {
            int item = index->by_cell.items[i];
            if (!nearby->listed[item])
                PUSH(run, &nearby->found, item);
            nearby->listed[item] = true;
        }
        gwi_tick(run, 2 + (size_t)(starts[last + 1] - starts[first]));
    }
    for (size_t i = 0; i < nearby->found.count; i++)
        nearby->listed[nearby->found.items[i]] = false;
}

static gw_point point_of(const void *items, size_t size, size_t i)
{
    return *(const gw_point *)((const char *)items + i * size);
}

void *gwi_make_cloud(gwi_run *run, void *items, size_t count, size_t size, cloud *cloud)
{
    box all = empty_box();
    for (size_t i = 0; i < count; i++)
        all = box_with(all, point_of(items, size, i));
    *cloud = (struct cloud){count, gwi_alloc(run, count, sizeof(gw_point)),
                            gwi_cells_over(all, 0, count / POINTS_PER_CELL)};
    keyed_list list = {0};
    groups by_cell;
    if (!RESERVE(run, &list, count))
        return NULL;
    for (size_t i = 0; i < count; i++)
        PUSH(run, &list, (keyed){cell_at(&cloud->cells, point_of(items, size, i)), (int)i});
    if (!gwi_group(run, &list, cell_count(&cloud->cells), &by_cell))
        return NULL;
    char *sorted = gwi_alloc(run, count, size);
    for (size_t i = 0; sorted && i < count && gwi_tick(run, 4); i++) {
        memcpy(sorted + i * size, (char *)items + (size_t)by_cell.items[i] * size, size);
        cloud->points[i] = point_of(sorted, size, i);
    }
    cloud->starts = by_cell.starts;
    gwi_free(by_cell.items);
    gwi_free(items);
    return run->status == GW_OK ? sorted : NULL;
}

bool gwi_make_locator(gwi_run *run, const gw_plan *plan, gw_feature_kind kind, locator *locator)
{
    box all = empty_box();
    double rise = 0;
    for (size_t f = 0; f < plan->feature_count; f++) {
        gw_polygon polygon = plan->features[f].polygon;
        for (size_t r = 0; plan->features[f].kind == kind && r < polygon.count; r++)
            for (size_t i = 0; i < polygon.rings[r].count; i++) {
                segment line = edge_of(polygon.rings[r], i);
                PUSH(run, &locator->edges, (ring_edge){line, (int)f, (int)r});
                all = box_with(all, (gw_point){0, line.a.y});
                rise += magnitude(line.b.y - line.a.y);
            }
    }
    size_t count = locator->edges.count;
    locator->slabs = gwi_cells_over(all, rise / SLABS_PER_EDGE / (double)(count + 1), count);
    keyed_list list = {0};
    for (size_t i = 0; i < count && gwi_tick(run, 16); i++) {
        box edge = box_around(locator->edges.items[i].line, 0);
        int last = row_at(&locator->slabs, edge.high.y);
        for (int slab = row_at(&locator->slabs, edge.low.y); slab <= last; slab++)
            PUSH(run, &list, (keyed){slab, (int)i});
    }
    return gwi_group(run, &list, (size_t)locator->slabs.rows, &locator->by_slab);
}

static int winding_of(segment line, gw_point point)
{
    if ((line.a.y <= point.y) == (line.b.y <= point.y))
        return 0;
    double side = cross(minus(line.b, line.a), minus(point, line.a));
    return line.a.y < line.b.y ? side > 0 : -(side < 0);
}

/* A slab's edges come by feature and ring, so going backwards meets a feature's holes first. */
int gwi_locate(gwi_run *run, const locator *locator, gw_point point)
{
    const int *starts = locator->by_slab.starts + row_at(&locator->slabs, point.y);
    const ring_edge *edges = locator->edges.items;
    const int *items = locator->by_slab.items;
    int in_hole_of = -1;
    gwi_tick(run, 1 + (size_t)(starts[1] - starts[0]) / 2);
    for (int i = starts[1] - 1; i >= starts[0];) {
        int feature = edges[items[i]].feature, ring = edges[items[i]].ring, winding = 0;
        for (; i >= starts[0] && edges[items[i]].feature == feature && edges[items[i]].ring == ring;
             i--)
            winding += winding_of(edges[items[i]].line, point);
        if (winding && ring > 0)
            in_hole_of = feature;
        else if (winding && feature != in_hole_of)
            return feature;
    }
    return -1;
}
