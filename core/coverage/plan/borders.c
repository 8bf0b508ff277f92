#include "coverage/plan/layout.h"

/* Floors nearer to each other than this are joined: files round their coordinates. */
#define FLOOR_TOLERANCE 0.0005

/* Shorter edges have no direction that can be trusted. */
#define SHORTEST_EDGE 1e-7

static void list_path(gwi_run *run, gw_path path, bool closed, segment_list *edges)
{
    for (size_t i = 0; i + !closed < path.count; i++) {
        segment edge = edge_of(path, i);
        if (distance(edge.a, edge.b) > SHORTEST_EDGE)
            PUSH(run, edges, edge);
    }
}

void gwi_list_edges(gwi_run *run, const gw_feature *feature, segment_list *edges)
{
    list_path(run, feature->line, false, edges);
    for (size_t i = 0; i < feature->polygon.count; i++)
        list_path(run, feature->polygon.rings[i], true, edges);
}

typedef struct floors {
    segment_list edges;
    segment_index index;
    nearby nearby;
    locator locator;
    double_list cuts;
} floors;

static void cut_beside(gwi_run *run, floors *floors, segment edge, gw_point vertex)
{
    gw_point foot = nearest_on(edge, vertex);
    if (distance(foot, vertex) <= FLOOR_TOLERANCE)
        PUSH(run, &floors->cuts, distance(edge.a, foot) / distance(edge.a, edge.b));
}

/* The fractions of an edge between which no other edge meets it. */
static void find_cuts(gwi_run *run, floors *floors, segment edge)
{
    floors->cuts.count = 0;
    PUSH(run, &floors->cuts, 0.0);
    PUSH(run, &floors->cuts, 1.0);
    gwi_find_segments(run, &floors->index, box_around(edge, FLOOR_TOLERANCE), &floors->nearby);
    for (size_t i = 0; i < floors->nearby.found.count && gwi_tick(run, 8); i++) {
        segment other = floors->edges.items[floors->nearby.found.items[i]];
        double fraction;
        if (gwi_crossing(edge, other, &fraction))
            PUSH(run, &floors->cuts, fraction);
        cut_beside(run, floors, edge, other.a);
        cut_beside(run, floors, edge, other.b);
    }
    SORT(&floors->cuts, compare_doubles);
}

static bool has_floor_on_both_sides(gwi_run *run, const floors *floors, segment piece)
{
    gw_point middle = moved(piece.a, minus(piece.b, piece.a), 0.5);
    gw_point left = turned_left(direction_of(piece));
    return gwi_locate(run, &floors->locator, moved(middle, left, FLOOR_TOLERANCE)) >= 0 &&
           gwi_locate(run, &floors->locator, moved(middle, left, -FLOOR_TOLERANCE)) >= 0;
}

static void add_outer_pieces(layout *layout, floors *floors, segment edge)
{
    gwi_run *run = layout->run;
    gw_point from = edge.a;
    bool continues = false;
    find_cuts(run, floors, edge);
    for (size_t i = 0; i < floors->cuts.count && run->status == GW_OK; i++) {
        segment piece = {from, moved(edge.a, minus(edge.b, edge.a), floors->cuts.items[i])};
        if (distance(piece.a, piece.b) <= SHORTEST_EDGE)
            continue;
        bool is_outer = !has_floor_on_both_sides(run, floors, piece);
        if (is_outer && continues)
            layout->lines.items[layout->lines.count - 1].b = piece.b;
        else if (is_outer)
            PUSH(run, &layout->lines, piece);
        continues = is_outer;
        from = piece.b;
    }
}

static void add_floor_edge(layout *layout)
{
    gwi_run *run = layout->run;
    floors floors = {0};
    for (size_t i = 0; i < layout->plan->feature_count; i++)
        if (layout->plan->features[i].kind == GW_FLOOR)
            gwi_list_edges(run, &layout->plan->features[i], &floors.edges);
    if (!gwi_index_segments(run, &floors.edges, &floors.index) ||
        !gwi_make_locator(run, layout->plan, GW_FLOOR, &floors.locator))
        return;
    for (size_t i = 0; i < floors.edges.count && run->status == GW_OK; i++)
        add_outer_pieces(layout, &floors, floors.edges.items[i]);
}

static void name_new_borders(layout *layout, const gw_feature *feature)
{
    for (size_t i = layout->borders.count; i < layout->lines.count; i++)
        PUSH(layout->run, &layout->borders, (border){feature});
}

bool gwi_find_borders(layout *layout)
{
    add_floor_edge(layout);
    name_new_borders(layout, NULL);
    for (size_t i = 0; i < layout->plan->feature_count && gwi_tick(layout->run, 4); i++) {
        const gw_feature *feature = &layout->plan->features[i];
        if (feature->kind == GW_WALL || feature->kind == GW_DOOR)
            gwi_list_edges(layout->run, feature, &layout->lines);
        name_new_borders(layout, feature);
    }
    return gwi_index_segments(layout->run, &layout->lines, &layout->index);
}

int gwi_border_near(layout *layout, gw_point point, double radius)
{
    int nearest = -1;
    gwi_find_segments(layout->run, &layout->index, box_around((segment){point, point}, radius),
                      &layout->nearby);
    for (size_t i = 0; i < layout->nearby.found.count; i++) {
        int border = layout->nearby.found.items[i];
        double gap = distance(nearest_on(layout->lines.items[border], point), point);
        if (gap <= radius) {
            radius = gap;
            nearest = border;
        }
    }
    return nearest;
}

bool gwi_crosses_border(layout *layout, segment path)
{
    double fraction;
    gwi_find_segments(layout->run, &layout->index, box_around(path, 0), &layout->nearby);
    for (size_t i = 0; i < layout->nearby.found.count; i++)
        if (gwi_crossing(path, layout->lines.items[layout->nearby.found.items[i]], &fraction))
            return true;
    return false;
}
